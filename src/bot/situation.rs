//! All that bears on one pac's decision, apart from the decisions of its team-mates.

use super::atlas::MAX_DEPTH;
use super::barrier::{Barrier, Reason};
use super::decision::Decision;
use super::fight::Fight;
use super::forecast::Forecast;
use super::memory::Memory;
use super::outlook::{traffic, Traffic};
use super::params::Params;
use super::rings::{encounters, Encounter};
use super::supers::Errand;
use crate::game::cell::CellMap;
use crate::game::pac::Pac;

pub struct Situation<'a> {
    pub memory: &'a Memory,
    pub pac: &'a Pac,
    pub errands: &'a [Errand],
    pub params: &'a Params,
    pub encounters: Vec<Encounter>,
    /// Empty without a forecast.
    pub traffic: CellMap<Traffic>,
    pub fight: Fight,
}

impl<'a> Situation<'a> {
    pub fn survey(
        memory: &'a Memory,
        pac: &'a Pac,
        forecast: &Forecast,
        errands: &'a [Errand],
        params: &'a Params,
    ) -> Self {
        Self {
            memory,
            pac,
            errands,
            params,
            encounters: encounters(memory, pac, params),
            traffic: traffic(memory, forecast, pac),
            fight: if params.look_ahead {
                Fight::foresee(memory, forecast, pac, params)
            } else {
                Fight::default()
            },
        }
    }

    /// The barriers that the pac faces, given what the `earlier` pacs have decided this turn.
    pub fn barriers(&self, earlier: &[Decision]) -> Vec<Barrier> {
        let last_step = self.params.reserve_steps;
        let mut barriers = Vec::new();
        for mate in earlier {
            let reason = Reason::ReservedBy(mate.pac.id);
            let walk = std::iter::once(&mate.pac.cell).chain(mate.intended_walk()).take(last_step + 1);
            barriers.extend(walk.enumerate().map(|(first_step, &cell)| Barrier {
                cell,
                first_step,
                last_step,
                reason,
            }));
        }
        if let Some(cell) = self.memory.duels[self.pac.id].and_then(|duel| duel.keep_off()) {
            barriers.push(Barrier { cell, first_step: 1, last_step: MAX_DEPTH, reason: Reason::LeftDuel });
        }
        barriers
    }
}
