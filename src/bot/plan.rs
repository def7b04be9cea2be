//! Plans one turn for the whole team, pac by pac.

use super::barrier::barriers;
use super::memory::Memory;
use super::params::Params;
use super::rings::{encounters, Encounter};
use super::search::{Context, Route};
use super::supers::{self, Errand};
use super::tactics::{Choice, Rule, Tactics};
use super::value::ValueMap;
use crate::game::cell::Cell;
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
    let errands = supers::assign(memory);
    let mut decisions = Vec::with_capacity(memory.pacs.len());
    for pac in &memory.pacs {
        decisions.push(decide(memory, pac, &errands, &decisions, params));
    }
    Plan { decisions }
}

fn decide(memory: &Memory, pac: &Pac, errands: &[Errand], earlier: &[Decision], params: &Params) -> Decision {
    let encounters = encounters(memory, pac, params);
    let values = ValueMap::build(memory, pac, errands, earlier, &encounters, params);
    let context =
        Context::new(&memory.atlas, pac.cell, values, barriers(memory, pac, earlier, params), params);
    let Choice { command, route, rule } =
        Tactics { memory, pac, encounters: &encounters, context: &context, params }.choose();
    Decision { pac: *pac, command, route, rule, encounters, context }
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
