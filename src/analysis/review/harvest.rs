//! Plays the quiet end of a rollout: both teams gather pellets, with no fog and no fights.
//!
//! A fight many turns ahead is a lottery that no stand-in predicts, and its noise would drown every
//! quiet mistake.

use super::belief::fraction;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::board::Board;
use crate::game::cell::{Cell, CellMap};
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacRef, PerPlayer, Player, BOOST_TURNS, COOLDOWN_TURNS};
use crate::game::random::Random;

/// A pac looks so many cells ahead, and each counts for this share of the one before.
const FORESIGHT: usize = 6;
const DISCOUNT: f64 = 0.85;
/// What is left of a pellet's value if another pac is nearer to it.
const CONTESTED: f64 = 0.35;
/// Each pellet is valued up to this much more, at random, so that no two harvests are alike.
const TASTE: f64 = 1.5;
/// The chance that a pac loses a step, as real ones do. Without it, a race that is won by one cell
/// would be certain.
const HELD_UP: f64 = 0.15;
/// The pull of a super pellet that a pac can win, which outweighs any row of pellets.
const SUPER_PULL: f64 = 10.0;

struct Harvest<'a> {
    tables: &'a MazeTables,
    board: Board,
    values: CellMap<f64>,
    supers: Vec<Cell>,
    supers_taken: PerPlayer<usize>,
    /// The living pacs in the order in which they move.
    pacs: Vec<(Player, Pac)>,
}

/// The board after so many `turns`, and how many super pellets each player took.
pub fn harvest(
    tables: &MazeTables,
    board: &Board,
    turns: usize,
    random: &mut Random,
) -> (Board, PerPlayer<usize>) {
    let mut pacs: Vec<(Player, Pac)> = board.pacs().filter(|(_, pac)| pac.is_alive()).collect();
    if random.below(2) == 1 {
        pacs.reverse();
    }
    let values = board
        .points
        .iter()
        .map(|&points| f64::from(points.min(1)) * (1.0 + TASTE * fraction(random)));
    let supers =
        board.points.entries().filter(|(_, &points)| points == SUPER_POINTS).map(|(cell, _)| cell);
    let mut harvest = Harvest {
        tables,
        board: board.clone(),
        values: values.collect(),
        supers: supers.collect(),
        supers_taken: PerPlayer::default(),
        pacs,
    };
    for _ in 0..turns {
        harvest.play_turn(random);
    }
    for &(player, pac) in &harvest.pacs {
        harvest.board.teams[player][pac.id.index()] = pac;
    }
    (harvest.board, harvest.supers_taken)
}

impl Harvest<'_> {
    fn play_turn(&mut self, random: &mut Random) {
        for step in 0..2 {
            for index in 0..self.pacs.len() {
                let (_, pac) = self.pacs[index];
                let is_held_up = fraction(random) < HELD_UP;
                if !is_held_up && !pac.ability_ready() && step < pac.stride() {
                    self.step(index);
                }
            }
        }
        for (_, pac) in &mut self.pacs {
            if pac.ability_ready() {
                (pac.boost, pac.cooldown) = (BOOST_TURNS + 1, COOLDOWN_TURNS);
            }
            pac.tick();
        }
    }

    fn step(&mut self, index: usize) {
        let (player, pac) = self.pacs[index];
        let (name, tables) = (PacRef { player, id: pac.id }, self.tables);
        let towards = |goal: Cell| tables.path(pac.cell, goal).next();
        let to_super = self.own_super(name, pac.cell).and_then(towards);
        let appeal = |&next: &Cell| {
            (
                self.gain(name, pac.cell, next, 1) + SUPER_PULL * f64::from(Some(next) == to_super),
                next,
            )
        };
        let best =
            tables.maze.neighbours(pac.cell).iter().map(appeal).max_by(|a, b| a.0.total_cmp(&b.0));
        let far_pellet = || {
            let mut pellets = tables
                .within(pac.cell, tables.maze.cell_count())
                .iter()
                .copied()
                .filter(|&cell| self.values[cell] > 0.0);
            let is_own =
                |&cell: &Cell| !self.is_contested(name, cell, tables.distance(pac.cell, cell));
            pellets.clone().find(is_own).or(pellets.next())
        };
        let near = best.filter(|&(appeal, _)| appeal > 0.0).map(|(_, next)| next);
        let Some(next) = near.or_else(|| towards(far_pellet()?)) else { return };
        self.pacs[index].1.cell = next;
        self.supers_taken[player] += usize::from(self.supers.contains(&next));
        self.board.scores[player] += u16::from(std::mem::take(&mut self.board.points[next]));
        self.values[next] = 0.0;
        self.supers.retain(|&cell| cell != next);
    }

    /// The nearest super pellet to which no other pac is nearer.
    fn own_super(&self, name: PacRef, here: Cell) -> Option<Cell> {
        let distance = |cell| self.tables.distance(here, cell);
        let own = self
            .supers
            .iter()
            .copied()
            .filter(|&cell| !self.is_contested(name, cell, distance(cell)));
        own.min_by_key(|&cell| distance(cell))
    }

    fn is_contested(&self, name: PacRef, cell: Cell, distance: usize) -> bool {
        let is_other = |player, pac: &Pac| PacRef { player, id: pac.id } != name;
        self.pacs.iter().any(|(player, pac)| {
            self.tables.distance(cell, pac.cell) < distance && is_other(*player, pac)
        })
    }

    /// The value of the best way on that enters `cell` from `from` as its `step`.
    fn gain(&self, name: PacRef, from: Cell, cell: Cell, step: usize) -> f64 {
        let share = if self.values[cell] > 0.0 && self.is_contested(name, cell, step) {
            CONTESTED
        } else {
            1.0
        };
        let onward = self
            .tables
            .maze
            .neighbours(cell)
            .iter()
            .filter(|&&next| next != from && step < FORESIGHT);
        share * self.values[cell]
            + DISCOUNT
                * onward.map(|&next| self.gain(name, cell, next, step + 1)).fold(0.0, f64::max)
    }
}
