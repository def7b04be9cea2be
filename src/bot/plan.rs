//! Plans one turn for the whole team, pac by pac.

use std::cmp::Reverse;

use super::decision::{Choice, Decision};
use super::forecast::Forecast;
use super::memory::Memory;
use super::params::Params;
use super::search::Context;
use super::situation::Situation;
use super::{supers, tactics, terms};
use crate::game::command::{answer_line, Orders};
use crate::game::pac::PacId;

/// A decision for each living pac, in id order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub decisions: Vec<Decision>,
}

pub fn plan(memory: &Memory, params: &Params) -> Plan {
    let forecast = if params.needs_forecast() { Forecast::new(memory) } else { Forecast::default() };
    let errands = supers::assign(memory, &forecast, params);
    let survey = |pac| Situation::survey(memory, pac, &forecast, &errands, params);
    let mut team: Vec<Situation<'_>> = memory.pacs.iter().map(survey).collect();
    if params.best_first {
        team.sort_by_cached_key(|situation| Reverse(decide(situation, &[]).route.score.max(0.0).to_bits()));
    }
    if params.threatened_first {
        team.sort_by(|a, b| b.fight.threat().total_cmp(&a.fight.threat()));
    }
    // The decisions are a queue: to plan a pac again, its old one leaves at the front.
    let mut decisions = Vec::with_capacity(team.len());
    for situation in team.iter().cycle().take(team.len() * (1 + params.replans)) {
        if decisions.len() == team.len() {
            decisions.remove(0);
        }
        decisions.push(decide(situation, &decisions));
    }
    decisions.sort_by_key(|decision| decision.pac.id);
    Plan { decisions }
}

/// The decision of a pac in this `situation`, given what its `mates` have decided this turn.
fn decide(situation: &Situation<'_>, mates: &[Decision]) -> Decision {
    let Situation { memory, pac, params, .. } = *situation;
    let (values, barriers) = (terms::value_map(situation, mates), situation.barriers(mates));
    let context = Context::new(&memory.atlas, pac.cell, values, barriers, params);
    let Choice { command, route, rule } = tactics::choose(situation, &context);
    Decision { pac: *pac, command, route, rule, encounters: situation.encounters.clone(), context }
}

impl Plan {
    pub fn decision(&self, id: PacId) -> Option<&Decision> {
        self.decisions.iter().find(|decision| decision.pac.id == id)
    }

    pub fn orders(&self) -> Orders {
        let mut orders = Orders::default();
        for decision in &self.decisions {
            orders[decision.pac.id] = decision.command;
        }
        orders
    }

    /// The line to send to the referee, without its line end.
    pub fn answer(&self) -> String {
        answer_line(self.decisions.iter().map(|decision| decision.pac.id), &self.orders())
    }
}
