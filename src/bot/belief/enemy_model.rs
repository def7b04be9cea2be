//! A model of how opponents play: the chance of each thing that an enemy pac can do in one turn.
//!
//! It describes no bot in particular. Pacs head for food, rarely turn back, use SPEED when they
//! can, and react to a pac that they see nearby. Nothing legal has a chance of 0.

use super::assumptions::Assumptions;
use crate::bot::branchless::{larger, select};
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::geometry::short_ways::ShortWay;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::command::Command;
use crate::game::pac::{Pac, PacType, Player};
use crate::game::path::Stride;
use crate::game::step::Walker;

/// When a pac looks ahead for food, each cell counts for this share of the one before.
const FADING: f64 = 0.9;
/// The appeal of a way without food, where a pellet adds 1.
const BARE_APPEAL: f64 = 0.6;
/// These multiply the appeal of a step.
const INTO_DEAD_END: f64 = 0.5;
const TOWARDS_PREY: f64 = 2.0;
const AWAY_FROM_PREDATOR: f64 = 25.0;
/// The chance that a pac with nobody to face uses SPEED when it can.
const SPEEDING: f64 = 0.85;
/// The chance that a pac stands still, and that a fast one takes a single step.
const STANDING: f64 = 0.012;
const SINGLE_STEP: f64 = 0.06;
/// A pac reacts to one of ours that is at most this far away.
const REACTION_RANGE: usize = 4;

/// What a pac does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PacAction {
    /// An empty stride is standing still.
    Walk(Stride),
    Speed,
    Switch(PacType),
}

impl PacAction {
    pub fn stride(self) -> Stride {
        match self {
            Self::Walk(stride) => stride,
            _ => Stride::default(),
        }
    }

    /// `pac` with this action begun: its ability used, or its stride ahead of it.
    pub fn begin(self, player: Player, pac: Pac) -> Walker {
        let mut walker = Walker::new(player, pac, self.stride(), 0);
        match self {
            Self::Walk(_) => None,
            Self::Speed => walker.start_command(Command::Speed),
            Self::Switch(kind) => walker.start_command(Command::Switch(kind)),
        };
        walker
    }
}

/// What the model knows about one enemy: the food and the pac that it may react to.
#[derive(Clone, Copy)]
pub struct EnemyModel<'a> {
    pub tables: &'a MazeTables,
    pub assumptions: &'a Assumptions,
    /// The chance of a pellet on each cell, unless this enemy has `eaten` it.
    pub food: &'a CellMap<f64>,
    pub eaten: &'a CellSet,
    /// What distant food multiplies the appeal of a step onto each cell by.
    pub attraction: Option<&'a CellMap<f64>>,
    /// The super pellet that it is thought to be fetching.
    pub goal: Option<Cell>,
    /// The pac of ours that it reacts to.
    pub facing: Option<Pac>,
}

/// The nearest of `ours` that an `enemy` would react to.
pub fn faced_by(tables: &MazeTables, enemy: &Pac, ours: &[Pac]) -> Option<Pac> {
    let distance = |pac: &Pac| tables.distance(enemy.cell, pac.cell);
    ours.iter().copied().filter(|pac| distance(pac) <= REACTION_RANGE).min_by_key(distance)
}

impl EnemyModel<'_> {
    /// Gives `each` every action of `pac`, which came from `from`, with its chance.
    pub fn actions(&self, pac: &Pac, from: Cell, mut each: impl FnMut(PacAction, f64)) {
        let walking = if pac.ability_ready() { 1.0 - self.abilities(pac, &mut each) } else { 1.0 };
        each(PacAction::Walk(Stride::default()), walking * STANDING);
        for (first, chance) in self.steps(pac, pac.cell, from) {
            let stride = Stride::default().then(first);
            let chance = chance * walking * (1.0 - STANDING);
            if !pac.is_fast() {
                each(PacAction::Walk(stride), chance);
                continue;
            }
            let mut single = SINGLE_STEP;
            for (second, onward) in self.steps(pac, first, pac.cell) {
                // No MOVE leads out and back, so a pac that wants to turn stops after one step.
                if second == pac.cell {
                    single += onward * (1.0 - SINGLE_STEP);
                } else {
                    each(
                        PacAction::Walk(stride.then(second)),
                        chance * onward * (1.0 - SINGLE_STEP),
                    );
                }
            }
            each(PacAction::Walk(stride), chance * single);
        }
    }

    /// Gives `each` the abilities of `pac`, and returns their joint chance.
    fn abilities(&self, pac: &Pac, each: &mut impl FnMut(PacAction, f64)) -> f64 {
        let Some(ours) = self.facing else {
            each(PacAction::Speed, SPEEDING);
            return SPEEDING;
        };
        let is_close = self.tables.distance(pac.cell, ours.cell) <= 2;
        let mut total = if is_close { 0.25 } else { 0.55 };
        each(PacAction::Speed, total);
        for kind in PacType::HANDS.into_iter().filter(|&kind| kind != pac.kind) {
            let chance = match (kind.beats(ours.kind), is_close) {
                (true, true) => 0.5,
                (true, false) => 0.2,
                (false, _) => 0.02,
            };
            each(PacAction::Switch(kind), chance);
            total += chance;
        }
        total
    }

    /// The chance of each step that `pac` can take from `here`, having come from `from`.
    pub fn steps(
        &self,
        pac: &Pac,
        here: Cell,
        from: Cell,
    ) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.steps_by_food(pac, here, from, self.food_by_exit(here))
    }

    /// The same, given [`Self::food_by_exit`].
    #[inline(always)]
    pub fn steps_by_food(
        &self,
        pac: &Pac,
        here: Cell,
        from: Cell,
        food: [f64; 4],
    ) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let tables = self.tables;
        let exits = tables.maze.padded_neighbours(here);
        let nears = |goal, next| tables.distance(goal, next) < tables.distance(goal, here);
        let mut appeals = food;
        if let Some(attraction) = self.attraction {
            for (appeal, next) in appeals.iter_mut().zip(exits) {
                *appeal *= attraction[next];
            }
        }
        if tables.dead_end_depth(here) == 0 {
            scale(&mut appeals, exits, INTO_DEAD_END, |next| tables.dead_end_depth(next) == 1);
        }
        if let Some(goal) = self.goal {
            scale(&mut appeals, exits, self.assumptions.towards_goal, |next| nears(goal, next));
        }
        if let Some(ours) = self.facing {
            if ours.kind.beats(pac.kind) {
                scale(&mut appeals, exits, AWAY_FROM_PREDATOR, |next| !nears(ours.cell, next));
            } else if pac.kind.beats(ours.kind) {
                scale(&mut appeals, exits, TOWARDS_PREY, |next| nears(ours.cell, next));
            }
        }
        scale(&mut appeals, exits, self.assumptions.turning_back, |next| next == from);
        let total: f64 = appeals.iter().sum();
        tables.maze.neighbours(here).iter().copied().zip(appeals.map(|appeal| appeal / total))
    }

    /// For each exit of `here`, the appeal of the food on the best way of three cells that begins
    /// with it.
    pub fn food_by_exit(&self, here: Cell) -> [f64; 4] {
        let mut appeals = [0.0; 4];
        for &ShortWay { exit, cells: [first, second, third] } in self.tables.short_ways(here) {
            let beyond = self.food_on(second) + faded(second, third, self.food_on(third));
            let food = self.food_on(first) + faded(first, second, beyond);
            let best = &mut appeals[usize::from(exit)];
            *best = larger(*best, BARE_APPEAL + food);
        }
        appeals.map(|appeal| self.assumptions.food_appeal(appeal))
    }

    pub fn food_on(&self, cell: Cell) -> f64 {
        self.food[cell] * f64::from(!self.eaten.contains(cell))
    }
}

/// Multiplies by `factor` the appeal of each exit that it `applies` to.
#[inline(always)]
fn scale(appeals: &mut [f64; 4], exits: [Cell; 4], factor: f64, applies: impl Fn(Cell) -> bool) {
    for (appeal, next) in appeals.iter_mut().zip(exits) {
        *appeal *= select(applies(next), factor, 1.0);
    }
}

/// What the `food` on the cell `to` counts for on the cell before. A repeated cell adds nothing.
fn faded(from: Cell, to: Cell, food: f64) -> f64 {
    FADING * f64::from(from != to) * larger(food, 0.0)
}
