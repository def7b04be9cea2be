//! The engine: it *observes* each turn into a [`Memory`], then *plans* from that memory and its
//! weights.
//!
//! A plan is a pure function of those two. It uses no clock, no hash order, no earlier plan and no
//! platform maths, so any turn can be searched again, exactly, on any machine. Like `game`, this
//! module uses `std` alone, and items marked `cfg(not(submission))` are left out of the submitted
//! file.

pub mod belief;
mod branchless;
pub mod combat;
pub mod evaluation;
#[cfg(not(submission))]
pub mod forced_move;
pub mod geometry;
pub mod io;
pub mod plan;
pub mod search;
pub mod weights;

#[cfg(test)]
pub mod tests;

use std::sync::Arc;

use crate::game::command::Orders;
use crate::game::observation::Observation;
use belief::memory::Memory;
use geometry::maze_tables::MazeTables;
use plan::team::Plan;
use weights::Weights;

/// The engine as one player of one match.
#[derive(Clone)]
pub struct Bot {
    pub weights: Weights,
    pub memory: Memory,
    /// The commands that went out last turn. Whoever overrides a plan corrects them.
    pub sent: Orders,
}

impl Bot {
    pub fn new(tables: Arc<MazeTables>, weights: Weights) -> Self {
        Self { weights, memory: Memory::new(tables), sent: Orders::default() }
    }

    /// Takes in the next turn's input.
    pub fn observe(&mut self, observation: &Observation) {
        self.memory.observe(self.memory.next_turn(), observation, &self.sent, &self.weights);
    }

    /// Takes in the next turn's input and plans that turn.
    pub fn play(&mut self, observation: &Observation) -> Plan {
        self.observe(observation);
        let plan = plan::team::plan(&self.memory, &self.weights);
        self.sent = plan.orders();
        plan
    }
}
