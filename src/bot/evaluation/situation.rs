//! All that bears on one pac's decision, apart from the decisions of its team-mates.

use std::cell::OnceCell;
use std::sync::Arc;

use super::encounter::{encounters, Encounter};
use super::lateness::Lateness;
use super::mate_shares::MateShares;
use super::super_pellets::Assignment;
use super::traffic::{traffic, Traffic};
use super::value_map::ValueMap;
use crate::bot::belief::forecast::Forecast;
use crate::bot::belief::memory::Memory;
use crate::bot::combat::fight::Fight;
use crate::bot::weights::Weights;
use crate::game::pac::{Pac, PacId};

pub struct Situation<'a> {
    pub memory: &'a Memory,
    pub pac: &'a Pac,
    pub assignments: &'a [Assignment],
    pub weights: &'a Weights,
    pub encounters: Vec<Encounter>,
    pub traffic: Traffic,
    pub mate_shares: Vec<(PacId, MateShares)>,
    pub lateness: Option<Arc<Lateness>>,
    pub fight: Fight,
    /// The part of the value map that every planning pass shares.
    pub(super) own_totals: OnceCell<ValueMap>,
}

impl<'a> Situation<'a> {
    pub fn assess(
        memory: &'a Memory,
        pac: &'a Pac,
        forecast: &Forecast,
        assignments: &'a [Assignment],
        weights: &'a Weights,
    ) -> Self {
        let mates = memory.pacs.iter().filter(|mate| mate.id != pac.id);
        Self {
            memory,
            pac,
            assignments,
            weights,
            encounters: encounters(memory, pac, weights),
            traffic: traffic(memory, forecast, pac, weights),
            mate_shares: mates
                .map(|mate| (mate.id, MateShares::new(&memory.tables, pac, mate, weights)))
                .collect(),
            lateness: if weights.too_late > 0.0 {
                Some(Arc::new(Lateness::new(&memory.tables, forecast, pac, weights)))
            } else {
                None
            },
            fight: if weights.look_ahead {
                Fight::predict(memory, forecast, pac, weights)
            } else {
                Fight::default()
            },
            own_totals: OnceCell::new(),
        }
    }
}
