//! Plans one turn for the whole team, pac by pac.

use super::choose_command;
use super::decision::{Choice, Decision};
use super::reservations::barriers;
use crate::bot::belief::forecast::Forecast;
use crate::bot::belief::memory::Memory;
use crate::bot::evaluation::situation::Situation;
use crate::bot::evaluation::super_pellets::{self, Assignment};
use crate::bot::evaluation::terms;
use crate::bot::search::problem::SearchProblem;
use crate::bot::weights::Weights;
use crate::game::command::{answer_line, Orders};
use crate::game::pac::PacId;

/// A decision for each living pac, in id order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub decisions: Vec<Decision>,
    /// The order in which the pacs were planned. Each makes way for those before it.
    pub order: Vec<PacId>,
    pub assignments: Vec<Assignment>,
}

pub fn plan(memory: &Memory, weights: &Weights) -> Plan {
    plan_team(memory, weights, true)
}

/// The same plan, faster, with value maps that hold only their totals. It cannot be explained.
#[cfg(not(submission))]
pub fn quick_plan(memory: &Memory, weights: &Weights) -> Plan {
    plan_team(memory, weights, false)
}

fn plan_team(memory: &Memory, weights: &Weights, keeps_terms: bool) -> Plan {
    let forecast = Forecast::if_needed(memory, weights);
    let assignments = super_pellets::assign(memory, &forecast, weights);
    let assess = |pac| Situation::assess(memory, pac, &forecast, &assignments, weights);
    let mut team: Vec<Situation<'_>> = memory.pacs.iter().map(assess).collect();
    if weights.best_first {
        team = best_route_first(team);
    }
    if weights.threatened_first {
        team.sort_by(|a, b| b.fight.threat().total_cmp(&a.fight.threat()));
    }

    let mut decisions: Vec<Decision> = Vec::with_capacity(team.len());
    for pass in 0..=weights.replans {
        for situation in &team {
            // On a later pass, the pac's earlier decision makes way for its new one.
            let place = decisions.iter().position(|decision| decision.pac.id == situation.pac.id);
            let earlier = place.map(|place| decisions.remove(place));
            let problem = problem(situation, &decisions, keeps_terms && pass == weights.replans);
            decisions.push(match earlier {
                Some(earlier) if earlier.problem == problem => earlier,
                _ => decide(situation, problem),
            });
        }
    }
    let order = decisions.iter().map(|decision| decision.pac.id).collect();
    decisions.sort_by_key(|decision| decision.pac.id);
    Plan { decisions, order, assignments }
}

/// Orders the team by the score that each pac would get with the board to itself.
fn best_route_first(team: Vec<Situation<'_>>) -> Vec<Situation<'_>> {
    let mut scored = Vec::with_capacity(team.len());
    for situation in team {
        let alone = decide(&situation, problem(&situation, &[], false));
        scored.push((alone.route.score.max(0.0), situation));
    }
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    scored.into_iter().map(|(_, situation)| situation).collect()
}

/// What a pac in this `situation` has to search, given what its `mates` have decided this turn.
fn problem(situation: &Situation<'_>, mates: &[Decision], keeps_terms: bool) -> SearchProblem {
    let Situation { memory, pac, weights, .. } = *situation;
    let claims: Vec<_> = mates.iter().map(Decision::claim).collect();
    let values = terms::value_map(situation, &claims, keeps_terms);
    let mut problem =
        SearchProblem::new(&memory.tables, pac.cell, values, barriers(situation, mates), weights);
    problem.lateness.clone_from(&situation.lateness);
    problem
}

fn decide(situation: &Situation<'_>, problem: SearchProblem) -> Decision {
    let Choice { command, route, rule } = choose_command::choose(situation, &problem);
    Decision {
        pac: *situation.pac,
        command,
        route,
        rule,
        encounters: situation.encounters.clone(),
        problem,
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
