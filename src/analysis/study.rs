//! One side of a replay with every turn searched again, as recorded. All other analysis starts from
//! it.

use std::fmt;
use std::sync::Arc;

use super::pac_turn::{pac_turns, PacTurn};
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::{plan, Plan};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::command::Orders;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;
use crate::replay::{LoggedPlan, Replay, ViewTurn};

pub struct Study {
    pub replay: Arc<Replay>,
    pub side: Player,
    pub tables: Arc<MazeTables>,
    /// By turn, from the first. A turn whose input is missing has none.
    reruns: Vec<Option<Rerun>>,
    pac_turns: Vec<Vec<PacTurn>>,
}

/// What today's engine makes of one turn.
#[derive(Clone, Debug)]
pub struct Rerun {
    pub weights: Arc<Weights>,
    pub memory: Memory,
    pub plan: Plan,
}

impl Rerun {
    pub fn new(memory: Memory, weights: Arc<Weights>) -> Self {
        Self { plan: plan(&memory, &weights), memory, weights }
    }
}

/// Whether today's engine does what the log says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reproduction {
    Matches,
    DiffersFrom(Turn),
    /// It matches up to a gap in the log, and cannot be expected to from this turn on.
    ApproximateFrom(Turn),
    /// Another bot played, so there is nothing to reproduce.
    Foreign,
}

impl fmt::Display for Reproduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Matches => f.write_str("reproduces"),
            Self::DiffersFrom(turn) => write!(f, "differs from turn {turn}"),
            Self::ApproximateFrom(turn) => write!(f, "approximate from turn {turn}"),
            Self::Foreign => f.write_str("not this engine"),
        }
    }
}

impl Study {
    pub fn new(replay: Arc<Replay>, side: Player) -> Self {
        let tables = Arc::new(MazeTables::new(replay.maze.clone()));
        let pac_turns = Turn::first(replay.turn_count())
            .map(|turn| pac_turns(&replay, &tables, side, turn))
            .collect();
        let mut study = Self { replay, side, tables, reruns: Vec::new(), pac_turns };
        study.reruns = study.rerun_as_recorded();
        study
    }

    /// A branch changes weights midway. Each stretch is searched as if its own had always been in
    /// force.
    fn rerun_as_recorded(&self) -> Vec<Option<Rerun>> {
        let first_logged = self.view_turns().iter().find_map(|turn| turn.weights.clone());
        let mut weights = first_logged.unwrap_or_else(|| Arc::new(default_weights()));
        let mut memory = Memory::new(self.tables.clone());
        let rerun = |(turn, entry): (Turn, &ViewTurn)| {
            if let Some(logged) = entry.weights.as_ref().filter(|logged| **logged != weights) {
                weights = logged.clone();
                memory = self.memory_before(turn, &weights);
            }
            self.observe(&mut memory, turn, &weights)
                .then(|| Rerun::new(memory.clone(), weights.clone()))
        };
        Turn::all().zip(self.view_turns()).map(rerun).collect()
    }

    pub fn view_turns(&self) -> &[ViewTurn] {
        self.replay.views[self.side].as_ref().map_or(&[], |view| &view.turns)
    }

    pub fn view_turn(&self, turn: Turn) -> Option<&ViewTurn> {
        self.replay.view_turn(self.side, turn)
    }

    /// Whether our engine played this side.
    pub fn is_ours(&self) -> bool {
        self.replay.views[self.side].as_ref().is_some_and(|view| view.engine.is_some())
    }

    /// Whether this is a branch that begins on `turn` by overriding the command of `pac`.
    pub fn is_forced(&self, turn: Turn, pac: PacId) -> bool {
        let fork = self.replay.truth.as_ref().and_then(|truth| truth.record.fork.as_ref());
        fork.filter(|fork| (fork.turn, fork.player) == (turn, self.side))
            .and_then(|fork| fork.forced)
            .is_some_and(|forced| forced.pac == pac)
    }

    pub fn rerun(&self, turn: Turn) -> Option<&Rerun> {
        self.reruns.get(turn.index())?.as_ref()
    }

    /// Every turn that could be searched again, with its number.
    pub fn reruns(&self) -> impl Iterator<Item = (Turn, &Rerun)> {
        Turn::all().zip(&self.reruns).filter_map(|(turn, rerun)| Some((turn, rerun.as_ref()?)))
    }

    /// The weights in force on `turn`, or on the nearest turn that is known.
    pub fn weights_at(&self, turn: Turn) -> &Weights {
        let nearest = self.reruns().min_by_key(|(known, _)| known.index().abs_diff(turn.index()));
        nearest.map_or(&Weights::CLASSIC, |(_, rerun)| &rerun.weights)
    }

    /// What came of `turn` for each living pac of this side.
    pub fn pac_turns(&self, turn: Turn) -> &[PacTurn] {
        self.pac_turns.get(turn.index()).map_or(&[], Vec::as_slice)
    }

    pub fn pac_turn(&self, turn: Turn, pac: PacId) -> Option<&PacTurn> {
        self.pac_turns(turn).iter().find(|pac_turn| pac_turn.pac.id == pac)
    }

    /// Feeds the recorded input of `turn` to `memory`, and says whether there was any.
    pub fn observe(&self, memory: &mut Memory, turn: Turn, weights: &Weights) -> bool {
        let Some(observation) = self.replay.observation(self.side, turn) else { return false };
        memory.observe(turn, observation, &self.sent_before(turn), weights);
        self.view_turn(turn)
            .iter()
            .flat_map(|entry| &entry.edits)
            .for_each(|edit| edit.apply(memory));
        true
    }

    /// The commands that went out on the turn before `turn`.
    fn sent_before(&self, turn: Turn) -> Orders {
        turn.previous().and_then(|before| self.view_turn(before)?.orders).unwrap_or_default()
    }

    /// The memory before the input of `turn`, had the match gone as recorded with `weights` in
    /// force.
    fn memory_before(&self, turn: Turn, weights: &Weights) -> Memory {
        let recorded = turn.previous().and_then(|before| self.rerun(before));
        if let Some(recorded) =
            recorded.filter(|recorded| weights.remembers_like(&recorded.weights))
        {
            return recorded.memory.clone();
        }
        let mut memory = Memory::new(self.tables.clone());
        for earlier in Turn::first(turn.index()) {
            self.observe(&mut memory, earlier, weights);
        }
        memory
    }

    /// The memory after the input of `turn`, had the match gone as recorded with `weights` in
    /// force.
    pub fn memory_on(&self, turn: Turn, weights: &Weights) -> Memory {
        self.memory_before(turn.next(), weights)
    }

    /// The engine with `weights`, ready to be given the input of `turn`.
    pub fn bot_before(&self, turn: Turn, weights: &Weights) -> Bot {
        Bot {
            weights: weights.clone(),
            memory: self.memory_before(turn, weights),
            sent: self.sent_before(turn),
        }
    }

    pub fn reproduction(&self) -> Reproduction {
        if !self.is_ours() {
            return Reproduction::Foreign;
        }
        match (
            self.reruns().map(|(turn, _)| turn).find(|&turn| !self.reproduces(turn)),
            self.approximate_from(),
        ) {
            (None, _) => Reproduction::Matches,
            (Some(turn), Some(after_gap)) if turn >= after_gap => {
                Reproduction::ApproximateFrom(after_gap)
            }
            (Some(turn), _) => Reproduction::DiffersFrom(turn),
        }
    }

    /// Whether the engine gives every command, route and score that was logged on `turn`.
    fn reproduces(&self, turn: Turn) -> bool {
        let (Some(entry), Some(rerun)) = (self.view_turn(turn), self.rerun(turn)) else {
            return false;
        };
        let is_found = |logged: &LoggedPlan| {
            rerun.plan.decision(logged.pac).is_some_and(|found| agrees(logged, found))
        };
        self.is_ours() && entry.plans.iter().all(is_found)
    }

    /// The first turn after a gap. From there on the memory may not be what the bot had.
    pub fn approximate_from(&self) -> Option<Turn> {
        Turn::all()
            .zip(self.reruns())
            .find(|(due, (turn, _))| due != turn)
            .map(|(_, (turn, _))| turn)
    }
}

fn agrees(logged: &LoggedPlan, decision: &Decision) -> bool {
    logged.command.is_none_or(|command| command == decision.command)
        && logged.route.as_ref().is_none_or(|cells| *cells == decision.route.cells)
        && logged.score.is_none_or(|score| score == decision.route.score)
}
