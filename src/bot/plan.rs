//! Plans one turn for the whole team, pac by pac.

use std::cmp::Reverse;

use super::barrier::barriers;
use super::fight::Fight;
use super::forecast::Forecast;
use super::memory::Memory;
use super::outlook::{traffic, Traffic};
use super::pace::{step_weights, Pace, StepWeights};
use super::params::Params;
use super::rings::{encounters, Encounter};
use super::route::Route;
use super::search::Context;
use super::supers::{self, Errand};
use super::tactics::{Choice, Rule, Tactics};
use super::value::ValueMap;
use crate::game::cell::{Cell, CellMap};
use crate::game::command::{answer_line, Command, Orders};
use crate::game::pac::{Pac, PacId};

/// A decision for each living pac, in id order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub decisions: Vec<Decision>,
}

/// What one pac does, with all that is needed to explain it.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub pac: Pac,
    pub command: Command,
    /// Where it means to go, even if this turn is spent on an ability.
    pub route: Route,
    pub rule: Rule,
    pub encounters: Vec<Encounter>,
    pub context: Context,
}

pub fn plan(memory: &Memory, params: &Params) -> Plan {
    let forecast = if params.needs_forecast() { Forecast::new(memory) } else { Forecast::default() };
    let errands = supers::assign(memory, &forecast, params);
    let survey = |pac| Situation::survey(memory, pac, &forecast, &errands, params);
    let mut team: Vec<Situation<'_>> = memory.pacs.iter().map(survey).collect();
    if params.best_first {
        team.sort_by_cached_key(|situation| Reverse(situation.decide(&[]).route.score.max(0.0).to_bits()));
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
        decisions.push(situation.decide(&decisions));
    }
    decisions.sort_by_key(|decision| decision.pac.id);
    Plan { decisions }
}

/// All that bears on one pac's decision, apart from the decisions of its team-mates.
pub(super) struct Situation<'a> {
    pub memory: &'a Memory,
    pub pac: &'a Pac,
    pub errands: &'a [Errand],
    pub params: &'a Params,
    pub encounters: Vec<Encounter>,
    step_weights: StepWeights,
    /// Empty without a forecast.
    pub traffic: CellMap<Traffic>,
    fight: Fight,
}

impl<'a> Situation<'a> {
    fn survey(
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
            step_weights: step_weights(params.count_turns.then(|| Pace::of(pac)).as_ref(), params),
            traffic: traffic(memory, forecast, pac),
            fight: if params.look_ahead {
                Fight::foresee(memory, forecast, pac, params)
            } else {
                Fight::default()
            },
        }
    }

    fn decide(&self, mates: &[Decision]) -> Decision {
        let Self { memory, pac, params, ref encounters, ref fight, .. } = *self;
        let (values, barriers) = (ValueMap::build(self, mates), barriers(memory, pac, mates, params));
        let context = Context::new(&memory.atlas, pac.cell, values, barriers, self.step_weights, params);
        let Choice { command, route, rule } =
            Tactics { memory, pac, encounters, fight, context: &context, params }.choose();
        Decision { pac: *pac, command, route, rule, encounters: encounters.clone(), context }
    }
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

impl Decision {
    /// The cells that the pac starts to walk now: its route, unless it stays where it is this turn.
    pub fn intended_walk(&self) -> &[Cell] {
        match self.command {
            Command::Move(_) => &self.route.cells,
            _ => &[],
        }
    }
}
