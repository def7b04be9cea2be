//! One side of a replay with every turn searched again, as recorded. All other analysis starts from
//! it.

use std::sync::Arc;

use anyhow::{bail, Result};

use super::dead_enemies;
use super::pac_turn::{pac_turns, PacTurn};
use super::reproduction::Agreement;
pub use super::reproduction::Reproduction;
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::team::{plan, Plan};
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::command::Orders;
use crate::game::pac::{Pac, PacId, Player};
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;
use crate::replay::{Replay, ViewTurn};

pub struct Study {
    pub replay: Arc<Replay>,
    pub side: Player,
    pub tables: Arc<MazeTables>,
    /// By turn, from the first. A turn whose input is missing has none.
    reruns: Vec<Option<Rerun>>,
    pac_turns: Vec<Vec<PacTurn>>,
    dead_enemies: Vec<Vec<Pac>>,
    /// Empty if another bot played.
    agreements: Vec<Agreement>,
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

impl Study {
    pub fn new(replay: Arc<Replay>, side: Player) -> Self {
        let tables = Arc::new(MazeTables::new(replay.maze.clone()));
        let mut study = Self {
            reruns: Vec::new(),
            pac_turns: replay.turns().map(|turn| pac_turns(&replay, &tables, side, turn)).collect(),
            dead_enemies: dead_enemies::by_turn(&replay, &tables, side),
            agreements: Vec::new(),
            replay,
            side,
            tables,
        };
        study.reruns = study.rerun_as_recorded();
        if study.is_built_in() {
            for turn in study.replay.turns() {
                let plan = study.rerun(turn).map(|rerun| &rerun.plan);
                study.agreements.push(Agreement::of(&study.replay, side, turn, plan));
            }
        }
        study
    }

    /// A branch changes weights midway. Each stretch is searched as if its own had always been in
    /// force.
    fn rerun_as_recorded(&self) -> Vec<Option<Rerun>> {
        let first_logged = self.view_turns().iter().find_map(|turn| turn.weights.clone());
        let mut weights = first_logged.unwrap_or_else(|| Arc::new(default_weights()));
        let mut memory = Memory::new(self.tables.clone());
        let mut reruns = Vec::new();
        for (turn, entry) in Turn::all().zip(self.view_turns()) {
            if let Some(logged) = entry.weights.as_ref().filter(|logged| **logged != weights) {
                weights = logged.clone();
                memory = self.memory_before(turn, &weights);
            }
            let has_input = self.observe(&mut memory, turn, &weights);
            reruns.push(has_input.then(|| Rerun::new(memory.clone(), weights.clone())));
        }
        reruns
    }

    pub fn view_turns(&self) -> &[ViewTurn] {
        self.replay.views[self.side].as_ref().map_or(&[], |view| &view.turns)
    }

    pub fn view_turn(&self, turn: Turn) -> Option<&ViewTurn> {
        self.replay.view_turn(self.side, turn)
    }

    /// Whether the built-in engine played this side.
    pub fn is_built_in(&self) -> bool {
        self.replay.views[self.side].as_ref().is_some_and(|view| view.engine.is_some())
    }

    /// Whether this is a branch that begins on `turn` by overriding the command of `pac`.
    pub fn is_forced(&self, turn: Turn, pac: PacId) -> bool {
        let fork = self.replay.truth.as_ref().and_then(|truth| truth.record.fork.as_ref());
        let Some(fork) = fork else { return false };
        let forces_pac = fork.forced.is_some_and(|forced| forced.pac == pac);
        forces_pac && fork.turn == turn && fork.player == self.side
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

    /// Like [`Self::pac_turn`]. The error says whether the turn is missing or the pac is.
    pub fn living_pac(&self, turn: Turn, pac: PacId) -> Result<&PacTurn> {
        if let Some(pac_turn) = self.pac_turn(turn, pac) {
            return Ok(pac_turn);
        }
        if turn > self.replay.last_turn() {
            bail!("there is no turn {turn}; the last is turn {}", self.replay.last_turn());
        }
        if self.replay.observation(self.side, turn).is_none() {
            bail!("the file lacks the input of turn {turn}");
        }
        bail!("player {} has no living pac {pac} on turn {turn}", self.side.index())
    }

    /// The enemies that the file shows to be dead when `turn` begins, in any league.
    ///
    /// The engine may still track them, since only the highest league tells it.
    pub fn dead_enemies(&self, turn: Turn) -> &[Pac] {
        self.dead_enemies.get(turn.index()).map_or(&[], Vec::as_slice)
    }

    pub fn is_enemy_dead(&self, turn: Turn, enemy: PacId) -> bool {
        self.dead_enemies(turn).iter().any(|dead| dead.id == enemy)
    }

    /// Feeds the recorded input of `turn` to `memory`, and says whether there was any.
    pub fn observe(&self, memory: &mut Memory, turn: Turn, weights: &Weights) -> bool {
        let Some(entry) = self.view_turn(turn) else { return false };
        let Some(observation) = &entry.observation else { return false };
        memory.observe(self.engine_turn(turn), observation, &self.sent_before(turn), weights);
        for edit in &entry.edits {
            edit.apply(memory);
        }
        true
    }

    /// The number under which the engine is given `turn`. On its first turn it would take the
    /// enemies to stand opposite their twins, so a position from mid-game comes as the second.
    pub fn engine_turn(&self, turn: Turn) -> Turn {
        if self.replay.starts_midway()
            && (!self.is_built_in() || self.replay.drawn_start().is_some())
        {
            turn.next()
        } else {
            turn
        }
    }

    /// The commands that went out on the turn before `turn`.
    fn sent_before(&self, turn: Turn) -> Orders {
        turn.previous().and_then(|before| self.view_turn(before)?.orders).unwrap_or_default()
    }

    /// The memory before the input of `turn`, had the match gone as recorded with `weights` in
    /// force.
    fn memory_before(&self, turn: Turn, weights: &Weights) -> Memory {
        if let Some(recorded) = turn.previous().and_then(|before| self.rerun(before)) {
            if weights.remembers_like(&recorded.weights) {
                return recorded.memory.clone();
            }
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
        if self.is_built_in() {
            Reproduction::of(&self.agreements)
        } else {
            Reproduction::Foreign
        }
    }

    /// Whether today's engine may give its reasons for `turn` as those of the bot that played.
    ///
    /// An engine that differs anywhere is another engine, even where it gives the same command.
    pub fn is_reproduced(&self, turn: Turn) -> bool {
        self.agreements.get(turn.index()) == Some(&Agreement::Same)
            && !matches!(self.reproduction(), Reproduction::DiffersFrom(_))
    }

    /// The first turn after a gap. From there on the memory may not be what the bot had.
    pub fn approximate_from(&self) -> Option<Turn> {
        let gap = self.reruns.iter().position(Option::is_none)?;
        self.reruns().map(|(turn, _)| turn).find(|turn| turn.index() > gap)
    }
}
