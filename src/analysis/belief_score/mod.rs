//! Scores the belief that a bot has logged, beside that of our tracker on the same input, and finds
//! its errors.

mod facts;
mod words;

use std::cmp::Reverse;
use std::sync::Arc;

use crate::bot::belief::forecast::enemy_chances;
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellMap, CellSet, Pos};
use crate::game::command::Orders;
use crate::game::observation::{Observation, SUPER_POINTS};
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;
use crate::replay::{LoggedBelief, Replay};
use facts::Facts;

/// A smaller chance is taken for a floor that the bot keeps under its doubts, and not for a belief.
const LEAST_BELIEF: f64 = 0.05;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BeliefScore {
    /// The turns that have a belief.
    pub turns: usize,
    pub pellets: SquaredErrors,
    pub enemies: SquaredErrors,
    /// The kinds of error that it made, the most frequent first.
    pub errors: Vec<Errors>,
}

/// Sums of (chance - truth)² over cells and turns. For a belief in certainties, that is the number
/// of cells on which it is wrong. Only a file with the truth has any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SquaredErrors {
    turns: usize,
    bot: f64,
    tracker: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    PelletOnEmptyCell,
    PelletInSightDoubted,
    PelletWrittenOff,
    EnemyOnEmptyCell,
    EnemyOutOfReach,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Errors {
    pub kind: ErrorKind,
    /// One for each cell on each turn.
    pub count: usize,
    /// One for each turn with such an error, in order.
    pub occasions: Vec<Occasion>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Occasion {
    /// Its number, in a score of several games.
    pub game: Option<usize>,
    pub turn: Turn,
    /// The first of the wrong cells.
    pub place: Pos,
}

impl ErrorKind {
    /// Its name in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::PelletOnEmptyCell => "pellet_on_empty_cell",
            Self::PelletInSightDoubted => "pellet_in_sight_doubted",
            Self::PelletWrittenOff => "pellet_written_off",
            Self::EnemyOnEmptyCell => "enemy_on_empty_cell",
            Self::EnemyOutOfReach => "enemy_out_of_reach",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::PelletOnEmptyCell => "A pellet believed in on a cell seen empty",
            Self::PelletInSightDoubted => "A pellet in sight given less than an even chance",
            Self::PelletWrittenOff => "A hidden pellet given no chance, although it is there",
            Self::EnemyOnEmptyCell => "An enemy placed on a cell in sight that has none",
            Self::EnemyOutOfReach => "An enemy placed where none can have got to",
        }
    }
}

impl SquaredErrors {
    /// The bot's error a turn, and our tracker's.
    pub fn means(&self) -> Option<(f64, f64)> {
        let turns = self.turns as f64;
        (self.turns > 0).then(|| (self.bot / turns, self.tracker / turns))
    }

    /// Adds one turn. `truth` says of each cell that counts whether the thing is there.
    fn add_turn(
        &mut self,
        bot: &CellMap<f64>,
        tracker: &CellMap<f64>,
        truth: impl Iterator<Item = (Cell, bool)>,
    ) {
        self.turns += 1;
        for (cell, is_there) in truth {
            self.bot += (bot[cell] - f64::from(is_there)).powi(2);
            self.tracker += (tracker[cell] - f64::from(is_there)).powi(2);
        }
    }

    fn add(&mut self, other: Self) {
        self.turns += other.turns;
        self.bot += other.bot;
        self.tracker += other.tracker;
    }
}

impl BeliefScore {
    /// `None` if `side` has logged no belief.
    pub fn of(replay: &Replay, side: Player) -> Option<Self> {
        let turns = &replay.views[side].as_ref()?.turns;
        if turns.iter().all(|entry| entry.belief.is_none()) {
            return None;
        }
        let weights = default_weights();
        let mut memory = Memory::new(Arc::new(MazeTables::new(replay.maze.clone())));
        let mut facts = Facts::new(memory.tables.clone());
        let mut sent = Orders::default();
        let mut score = Self::default();
        for (turn, entry) in Turn::all().zip(turns) {
            let Some(seen) = &entry.observation else { continue };
            memory.observe(turn, seen, &sent, &weights);
            sent = entry.orders.unwrap_or_default();
            if turn == Turn::FIRST && !replay.starts_midway() {
                facts.note_starts(seen);
            }
            facts.note(turn, seen);
            let Some(belief) = &entry.belief else { continue };
            score.turns += 1;
            score.check_against_input(turn, belief, seen, &facts);
            if let Some(truth) = replay.true_turn(turn) {
                score.check_against_truth(turn, belief, truth.game.board(), side, &memory, &facts);
            }
        }
        score.errors.sort_by_key(|errors| Reverse(errors.count));
        Some(score)
    }

    /// Adds the `score` of the game with this `number`.
    pub fn add_game(&mut self, number: usize, score: Self) {
        self.turns += score.turns;
        self.pellets.add(score.pellets);
        self.enemies.add(score.enemies);
        for Errors { kind, count, occasions } in score.errors {
            let errors = self.errors_of(kind);
            errors.count += count;
            let numbered = occasions.into_iter().map(|at| Occasion { game: Some(number), ..at });
            errors.occasions.extend(numbered);
        }
        self.errors.sort_by_key(|errors| Reverse(errors.count));
    }

    /// Finds the errors that the bot's own input shows.
    fn check_against_input(
        &mut self,
        turn: Turn,
        belief: &LoggedBelief,
        seen: &Observation,
        facts: &Facts,
    ) {
        if let Some(chances) = &belief.pellets {
            let phantoms = believed(chances).filter(|&cell| facts.is_seen_empty[cell]);
            self.note(ErrorKind::PelletOnEmptyCell, turn, phantoms, facts);
            let doubted = seen.pellets.iter().copied().filter(|&cell| chances[cell] < 0.5);
            self.note(ErrorKind::PelletInSightDoubted, turn, doubted, facts);
        }
        if let Some(chances) = &belief.enemies {
            let (in_sight, hidden): (Vec<Cell>, Vec<Cell>) =
                believed(chances).partition(|&cell| facts.sight.contains(cell));
            let is_empty = |cell: &Cell| seen.enemies().all(|enemy| enemy.cell != *cell);
            self.note(
                ErrorKind::EnemyOnEmptyCell,
                turn,
                in_sight.into_iter().filter(is_empty),
                facts,
            );
            let too_far = hidden.into_iter().filter(|&cell| !facts.is_in_reach(turn, cell));
            self.note(ErrorKind::EnemyOutOfReach, turn, too_far, facts);
        }
    }

    fn check_against_truth(
        &mut self,
        turn: Turn,
        belief: &LoggedBelief,
        board: &Board,
        side: Player,
        tracker: &Memory,
        facts: &Facts,
    ) {
        let hidden = || tracker.tables.maze.cells().filter(|&cell| !facts.sight.contains(cell));
        if let Some(chances) = &belief.pellets {
            // A bot may or may not count a super pellet, which is always in sight, as a pellet.
            let cells = board.points.entries().filter(|(_, &points)| points != SUPER_POINTS);
            let truth = cells.map(|(cell, &points)| (cell, points > 0));
            self.pellets.add_turn(chances, &tracker.pellet_chances(), truth);
            let missed = hidden().filter(|&cell| board.points[cell] == 1 && chances[cell] == 0.0);
            self.note(ErrorKind::PelletWrittenOff, turn, missed, facts);
        }
        if let Some(chances) = &belief.enemies {
            let living = board.teams[side.opponent()].iter().filter(|pac| pac.is_alive());
            let occupied: CellSet = living.map(|pac| pac.cell).collect();
            let truth = hidden().map(|cell| (cell, occupied.contains(cell)));
            self.enemies.add_turn(chances, &enemy_chances(tracker), truth);
        }
    }

    fn note(
        &mut self,
        kind: ErrorKind,
        turn: Turn,
        mut cells: impl Iterator<Item = Cell>,
        facts: &Facts,
    ) {
        let Some(first) = cells.next() else { return };
        let errors = self.errors_of(kind);
        errors.count += 1 + cells.count();
        errors.occasions.push(Occasion { game: None, turn, place: facts.tables.maze.pos(first) });
    }

    fn errors_of(&mut self, kind: ErrorKind) -> &mut Errors {
        let known = self.errors.iter().position(|errors| errors.kind == kind);
        if known.is_none() {
            self.errors.push(Errors { kind, count: 0, occasions: Vec::new() });
        }
        let index = known.unwrap_or(self.errors.len() - 1);
        &mut self.errors[index]
    }
}

fn believed(chances: &CellMap<f64>) -> impl Iterator<Item = Cell> + '_ {
    chances.entries().filter(|(_, &chance)| chance >= LEAST_BELIEF).map(|(cell, _)| cell)
}
