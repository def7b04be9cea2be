//! All that bears on one pac's decision, apart from the decisions of its team-mates.

use super::encounter::{encounters, Encounter};
use super::super_pellets::Assignment;
use super::traffic::{traffic, Traffic};
use crate::bot::belief::forecast::Forecast;
use crate::bot::belief::memory::Memory;
use crate::bot::combat::fight::Fight;
use crate::bot::weights::Weights;
use crate::game::cell::CellMap;
use crate::game::pac::Pac;

pub struct Situation<'a> {
    pub memory: &'a Memory,
    pub pac: &'a Pac,
    pub assignments: &'a [Assignment],
    pub weights: &'a Weights,
    pub encounters: Vec<Encounter>,
    /// Empty without a forecast.
    pub traffic: CellMap<Traffic>,
    pub fight: Fight,
}

impl<'a> Situation<'a> {
    pub fn assess(
        memory: &'a Memory,
        pac: &'a Pac,
        forecast: &Forecast,
        assignments: &'a [Assignment],
        weights: &'a Weights,
    ) -> Self {
        Self {
            memory,
            pac,
            assignments,
            weights,
            encounters: encounters(memory, pac, weights),
            traffic: traffic(memory, forecast, pac),
            fight: if weights.look_ahead {
                Fight::predict(memory, forecast, pac, weights)
            } else {
                Fight::default()
            },
        }
    }
}
