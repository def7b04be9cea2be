//! The engine: it *observes* each turn into a [`Memory`], then *plans* from that memory and its parameters.
//!
//! A plan is a pure function of those two. It uses no clock, no hash order, no earlier plan and no
//! platform maths, so any turn can be searched again, exactly, on any machine. Like `game`, this module uses
//! `std` alone, and items marked `cfg(not(submission))` are left out of the submitted file.

pub mod atlas;
pub mod barrier;
mod bound;
pub mod channel;
pub mod chase;
pub mod decision;
pub mod duel;
pub mod fight;
pub mod forecast;
pub mod habits;
mod look_ahead;
pub mod memory;
mod observe;
mod outlook;
pub mod pace;
pub mod params;
pub mod plan;
pub mod rings;
pub mod route;
pub mod search;
mod situation;
pub mod stdio;
mod supers;
mod tactics;
mod terms;
pub mod track;
mod tracking;
pub mod value;
mod walk;

#[cfg(not(submission))]
pub mod exhaustive;
#[cfg(test)]
pub mod tests;

use std::sync::Arc;

use crate::game::command::Orders;
use crate::game::observation::Observation;
use atlas::Atlas;
use memory::Memory;
use params::Params;
use plan::Plan;

/// The engine as one player of one match.
#[derive(Clone)]
pub struct Bot {
    pub params: Params,
    pub memory: Memory,
    /// The commands that went out last turn. Whoever overrides a plan corrects them.
    pub sent: Orders,
}

impl Bot {
    pub fn new(atlas: Arc<Atlas>, params: Params) -> Self {
        Self { params, memory: Memory::new(atlas), sent: Orders::default() }
    }

    /// Takes in the next turn's input.
    pub fn observe(&mut self, observation: &Observation) {
        self.memory.observe(self.memory.turn + 1, observation, &self.sent, &self.params);
    }

    /// Takes in the next turn's input and plans that turn.
    pub fn play(&mut self, observation: &Observation) -> Plan {
        self.observe(observation);
        let plan = plan::plan(&self.memory, &self.params);
        self.sent = plan.orders();
        plan
    }
}
