//! What came of each pac's turn, as the referee knows it, whoever's bot it is.
//!
//! With the truth this is read from the referee's events. A log has none, so the referee's own step
//! is run on the team alone, and whatever the next input contradicts is put down to an enemy.

use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::cell::Cell;
use crate::game::command::{Command, Orders};
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{Pac, PacId, PacRef, PacType, Player};
use crate::game::path::Stride;
use crate::game::step::{begin_second_step, resolve_step, Event, EventKind, NoEffect, Walker};
use crate::game::turn::Turn;
use crate::replay::Replay;

#[derive(Clone, Debug, PartialEq)]
pub struct PacTurn {
    /// The pac at the moment of decision.
    pub pac: Pac,
    pub command: Option<Command>,
    pub result: CommandResult,
    /// The cells that it entered.
    pub walked: Vec<Cell>,
    pub death: Option<Death>,
    /// Whether this is only what its command would do with nobody in the way, because the file ends
    /// here.
    pub is_predicted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommandResult {
    /// It went as far as its command asked, or died on the way.
    Moved,
    /// It was stopped, though a fast pac may have entered one cell.
    Blocked {
        by: Blocker,
        at: Cell,
    },
    Used(Command),
    Ignored(NoEffect),
    /// Its player timed out, or was disqualified before commanding it.
    Out,
    /// It stayed, and the file does not hold its command.
    Unrecorded,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Mate(PacId),
    /// A log does not say which, if the enemy stayed out of sight.
    Enemy(Option<PacId>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Death {
    pub at: Cell,
    pub killer: Option<PacId>,
}

/// The outcome of `turn` for each pac of `side` that began it alive.
pub fn pac_turns(replay: &Replay, tables: &MazeTables, side: Player, turn: Turn) -> Vec<PacTurn> {
    let Some(entry) = replay.view_turn(side, turn) else { return Vec::new() };
    let Some(observation) = &entry.observation else { return Vec::new() };
    let command = |pac: Pac| entry.orders.map(|orders| orders[pac.id]);
    let read = |events: &[Event], pac| read_events(events, side, pac, command(pac));

    if let Some(truth) = replay.true_turn(turn) {
        let events: Vec<Event> = truth.report.events().copied().collect();
        let is_out = entry.answer.is_none() || truth.report.answers[side].invalid.is_some();
        let mut pac_turns = Vec::new();
        for pac in observation.my_pacs() {
            let mut pac_turn = read(&events, pac);
            if is_out && pac_turn.command == Some(Command::Wait) {
                pac_turn.result = CommandResult::Out;
            }
            pac_turns.push(pac_turn);
        }
        return pac_turns;
    }

    let events = match &entry.orders {
        Some(orders) => play_alone(tables, side, observation, orders),
        None => Vec::new(),
    };
    let mut pac_turns: Vec<PacTurn> = observation.my_pacs().map(|pac| read(&events, pac)).collect();
    for pac_turn in &mut pac_turns {
        match replay.observation(side, turn.next()) {
            Some(next) => pac_turn.correct(tables, observation, next),
            None => pac_turn.is_predicted = true,
        }
    }
    pac_turns
}

/// One command for each thing that `pac` can do in a turn.
pub fn possible_commands(tables: &MazeTables, pac: &Pac) -> Vec<Command> {
    let mut commands = vec![Command::Wait];
    for &cell in &tables.within(pac.cell, pac.stride())[1..] {
        commands.push(Command::Move(tables.maze.pos(cell)));
    }
    if pac.ability_ready() {
        let other_types = PacType::HANDS.into_iter().filter(|&kind| kind != pac.kind);
        commands.extend(other_types.map(Command::Switch));
        commands.push(Command::Speed);
    }
    commands
}

fn read_events(events: &[Event], player: Player, pac: Pac, command: Option<Command>) -> PacTurn {
    let result = if command.is_some() { CommandResult::Moved } else { CommandResult::Unrecorded };
    let mut pac_turn =
        PacTurn { pac, command, result, walked: Vec::new(), death: None, is_predicted: false };
    for event in events.iter().filter(|event| event.pac == PacRef { player, id: pac.id }) {
        match event.what {
            EventKind::Used(command) => pac_turn.result = CommandResult::Used(command),
            EventKind::Ignored(why) => pac_turn.result = CommandResult::Ignored(why),
            EventKind::Moved { to, .. } => pac_turn.walked.push(to),
            EventKind::Blocked { by, at } => {
                let by = if by.player == player {
                    Blocker::Mate(by.id)
                } else {
                    Blocker::Enemy(Some(by.id))
                };
                pac_turn.result = CommandResult::Blocked { by, at };
            }
            EventKind::Killed { by, at } => {
                pac_turn.death = Some(Death { at, killer: Some(by.id) })
            }
            EventKind::Ate { .. } => {}
        }
    }
    pac_turn
}

/// The events of a turn on which the team had the board to itself.
fn play_alone(
    tables: &MazeTables,
    side: Player,
    observation: &Observation,
    orders: &Orders,
) -> Vec<Event> {
    let mut events = Vec::new();
    let mut walkers = Vec::new();
    for pac in observation.my_pacs() {
        let command = orders[pac.id];
        let mut walker = Walker::new(side, pac, Stride::of(&tables.maze, &pac, command), 0);
        if let Some(what) = walker.start_command(command) {
            events.push(Event { pac: walker.name(), what });
        }
        walkers.push(walker);
    }
    resolve_step(&mut walkers, &mut |event| events.push(event));
    if begin_second_step(&mut walkers) {
        resolve_step(&mut walkers, &mut |event| events.push(event));
    }
    events
}

impl PacTurn {
    /// Where the pac ended the turn.
    pub fn end(&self) -> Cell {
        self.walked.last().copied().unwrap_or(self.pac.cell)
    }

    /// For each step, the cell that it left and the cell that it entered.
    pub fn steps(&self) -> impl Iterator<Item = (Cell, Cell)> + '_ {
        let entered = self.walked.iter().copied();
        std::iter::once(self.pac.cell).chain(entered.clone()).zip(entered)
    }

    /// Its command or, in a file that has none, one that does what it was seen to do.
    pub fn given_command(&self, maze: &Maze) -> Option<Command> {
        self.command.or(match self.result {
            _ if self.is_predicted => None,
            CommandResult::Used(ability) => Some(ability),
            _ if self.walked.is_empty() => Some(Command::Wait),
            _ => Some(Command::Move(maze.pos(self.end()))),
        })
    }

    /// Brings a predicted outcome into line with the `next` input.
    fn correct(&mut self, tables: &MazeTables, now: &Observation, next: &Observation) {
        let Some(after) = next.my_pacs().find(|pac| pac.id == self.pac.id) else {
            let corpse = next.pacs.iter().find(|seen| seen.mine && seen.pac.id == self.pac.id);
            let at = corpse.map_or(self.end(), |seen| seen.pac.cell);
            self.walked = tables.path(self.pac.cell, at).take(2).collect();
            // The killer may have left the team's sight with its victim.
            let mut predators = now.enemies().filter(|enemy| enemy.kind.beats(self.pac.kind));
            let suspect = predators.find(|enemy| tables.distance(enemy.cell, at) <= enemy.stride());
            let killer = enemy_beside(tables, next, at).or(suspect.map(|enemy| enemy.id));
            self.death = Some(Death { at, killer });
            return;
        };
        if let Some(at) = Stride::along(&self.walked, 2).next_after(self.pac.cell, after.cell) {
            let mate = next.my_pacs().find(|mate| mate.cell == at);
            let by = mate.map_or(Blocker::Enemy(enemy_beside(tables, next, at)), |mate| {
                Blocker::Mate(mate.id)
            });
            self.result = CommandResult::Blocked { by, at };
        }
        self.walked = tables.path(self.pac.cell, after.cell).take(2).collect();
        if self.result == CommandResult::Unrecorded && !self.walked.is_empty() {
            self.result = CommandResult::Moved;
        } else if self.result == CommandResult::Unrecorded && after.cooldown > self.pac.cooldown {
            let has_switched = after.kind != self.pac.kind;
            let ability = if has_switched { Command::Switch(after.kind) } else { Command::Speed };
            self.result = CommandResult::Used(ability);
        }
    }
}

/// The nearest enemy in sight that is on `cell` or next to it.
fn enemy_beside(tables: &MazeTables, seen: &Observation, cell: Cell) -> Option<PacId> {
    let distance = |enemy: &Pac| tables.distance(cell, enemy.cell);
    let nearest = seen.enemies().min_by_key(distance)?;
    (distance(&nearest) <= 1).then_some(nearest.id)
}
