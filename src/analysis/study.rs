//! One side of a replay with every turn searched again, as recorded. All other analysis starts from it.

use std::fmt;
use std::sync::Arc;

use super::fate::{outcomes, Outcome};
use crate::bot::atlas::Atlas;
use crate::bot::decision::Decision;
use crate::bot::memory::Memory;
use crate::bot::params::Params;
use crate::bot::plan::{plan, Plan};
use crate::game::pac::{PacId, Player};
use crate::replay::preset::default_params;
use crate::replay::{LoggedPlan, Replay, ViewTurn};

pub struct Study {
    pub replay: Arc<Replay>,
    pub side: Player,
    pub atlas: Arc<Atlas>,
    /// By turn, from the first. A turn whose input is missing has none.
    reruns: Vec<Option<Rerun>>,
    outcomes: Vec<Vec<Outcome>>,
}

/// What today's engine makes of one turn.
#[derive(Clone, Debug)]
pub struct Rerun {
    pub params: Arc<Params>,
    pub memory: Memory,
    pub plan: Plan,
}

impl Rerun {
    pub fn new(memory: Memory, params: Arc<Params>) -> Self {
        Self { plan: plan(&memory, &params), memory, params }
    }
}

/// Whether today's engine does what the log says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reproduction {
    Matches,
    DiffersFrom(usize),
    /// It matches up to a gap in the log, and cannot be expected to from this turn on.
    ApproximateFrom(usize),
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
        let atlas = Arc::new(Atlas::new(replay.maze.clone()));
        let outcomes = (1..=replay.turn_count()).map(|turn| outcomes(&replay, &atlas, side, turn)).collect();
        let mut study = Self { replay, side, atlas, reruns: Vec::new(), outcomes };
        study.reruns = study.rerun_as_recorded();
        study
    }

    /// A branch changes parameters midway. Each stretch is searched as if its own had always been in force.
    fn rerun_as_recorded(&self) -> Vec<Option<Rerun>> {
        let first_logged = self.view_turns().iter().find_map(|turn| turn.params.clone());
        let mut params = first_logged.unwrap_or_else(|| Arc::new(default_params()));
        let mut memory = Memory::new(self.atlas.clone());
        let rerun = |(turn, entry): (usize, &ViewTurn)| {
            if let Some(logged) = entry.params.as_ref().filter(|logged| **logged != params) {
                params = logged.clone();
                memory = self.remember(turn - 1, &params);
            }
            self.observe(&mut memory, turn, &params).then(|| Rerun::new(memory.clone(), params.clone()))
        };
        (1..).zip(self.view_turns()).map(rerun).collect()
    }

    pub fn view_turns(&self) -> &[ViewTurn] {
        self.replay.views[self.side].as_ref().map_or(&[], |view| &view.turns)
    }

    pub fn view_turn(&self, turn: usize) -> Option<&ViewTurn> {
        self.replay.view_turn(self.side, turn)
    }

    /// Whether our engine played this side.
    pub fn is_ours(&self) -> bool {
        self.replay.views[self.side].as_ref().is_some_and(|view| view.engine.is_some())
    }

    pub fn rerun(&self, turn: usize) -> Option<&Rerun> {
        self.reruns.get(turn.checked_sub(1)?)?.as_ref()
    }

    /// Every turn that could be searched again, with its number.
    pub fn reruns(&self) -> impl Iterator<Item = (usize, &Rerun)> {
        (1..).zip(&self.reruns).filter_map(|(turn, rerun)| Some((turn, rerun.as_ref()?)))
    }

    /// The parameters in force on `turn`, or on the nearest turn that is known.
    pub fn params_at(&self, turn: usize) -> &Params {
        let nearest = self.reruns().min_by_key(|(known, _)| known.abs_diff(turn));
        nearest.map_or(&Params::CLASSIC, |(_, rerun)| &rerun.params)
    }

    /// What came of `turn` for each living pac of this side.
    pub fn outcomes(&self, turn: usize) -> &[Outcome] {
        self.outcomes.get(turn.wrapping_sub(1)).map_or(&[], Vec::as_slice)
    }

    pub fn outcome(&self, turn: usize, pac: PacId) -> Option<&Outcome> {
        self.outcomes(turn).iter().find(|outcome| outcome.pac.id == pac)
    }

    /// Feeds the recorded input of `turn` to `memory`, and says whether there was any.
    pub fn observe(&self, memory: &mut Memory, turn: usize, params: &Params) -> bool {
        let Some(observation) = self.replay.observation(self.side, turn) else { return false };
        let sent = self.view_turn(turn - 1).and_then(|before| before.orders).unwrap_or_default();
        memory.observe(turn, observation, &sent, params);
        true
    }

    /// The memory on `turn`, had the match gone as recorded with `params` in force.
    pub fn remember(&self, turn: usize, params: &Params) -> Memory {
        let mut memory = Memory::new(self.atlas.clone());
        for turn in 1..=turn {
            self.observe(&mut memory, turn, params);
        }
        memory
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
            (Some(turn), Some(after_gap)) if turn >= after_gap => Reproduction::ApproximateFrom(after_gap),
            (Some(turn), _) => Reproduction::DiffersFrom(turn),
        }
    }

    /// Whether the engine gives every command, route and score that was logged on `turn`.
    fn reproduces(&self, turn: usize) -> bool {
        let (Some(entry), Some(rerun)) = (self.view_turn(turn), self.rerun(turn)) else { return false };
        let is_found =
            |logged: &LoggedPlan| rerun.plan.decision(logged.pac).is_some_and(|found| agrees(logged, found));
        self.is_ours() && entry.plans.iter().all(is_found)
    }

    /// The first turn after a gap. From there on the memory may not be what the bot had.
    pub fn approximate_from(&self) -> Option<usize> {
        (1..).zip(self.reruns()).find(|(count, (turn, _))| count != turn).map(|(_, (turn, _))| turn)
    }
}

fn agrees(logged: &LoggedPlan, decision: &Decision) -> bool {
    logged.command.is_none_or(|command| command == decision.command)
        && logged.route.as_ref().is_none_or(|cells| *cells == decision.route.cells)
        && logged.score.is_none_or(|score| score == decision.route.score)
}
