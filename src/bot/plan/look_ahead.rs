//! Weighs the candidates of a fight against each other: the pellets that each leads to, and its
//! odds.

use super::decision::{Choice, LookAhead, Rule, ScoredCandidate};
use crate::bot::combat::fight::{Candidate, Odds};
use crate::bot::evaluation::situation::Situation;
use crate::bot::search::route::Route;
use crate::bot::search::searcher::Searcher;
use crate::game::command::Command;

/// Candidates whose odds differ by fewer points than this are left to the other rules.
const NEGLIGIBLE: f64 = 0.03;

/// The best candidate of the fight, if there is anything at stake. `best` is the best route of all.
pub fn look_ahead(
    situation: &Situation<'_>,
    searcher: &mut Searcher<'_>,
    best: &Route,
) -> Option<Choice> {
    let candidates = &situation.fight.candidates;
    let stakes = || candidates.iter().map(|candidate| situation.stake(candidate.odds, best));
    let spread = stakes().reduce(f64::max)? - stakes().reduce(f64::min)?;
    if spread < NEGLIGIBLE && !candidates.iter().any(|candidate| candidate.is_deadly) {
        return None;
    }
    let mut weighed = Vec::with_capacity(candidates.len());
    for &candidate in candidates {
        if let Some((route_score, route)) = situation.route_score(searcher, &candidate, best) {
            let worth = route_score + situation.stake(candidate.odds, best);
            weighed.push((ScoredCandidate { candidate, route_score, worth }, route));
        }
    }
    let is_ruled_out = |option: &ScoredCandidate| situation.rules_out(&option.candidate);
    weighed.sort_by(|(a, _), (b, _)| {
        is_ruled_out(a).cmp(&is_ruled_out(b)).then(b.worth.total_cmp(&a.worth))
    });
    let (options, routes): (Vec<ScoredCandidate>, Vec<Route>) = weighed.into_iter().unzip();
    let command = options.first()?.candidate.command;
    let route = routes.into_iter().next()?;
    Some(Choice {
        command,
        route,
        rule: Rule::LookAhead(LookAhead { enemies: situation.fight.enemies.clone(), options }),
    })
}

impl Situation<'_> {
    /// Whether `candidate` is taken only if there is no safe one, whatever it is worth.
    pub fn rules_out(&self, candidate: &Candidate) -> bool {
        self.weights.safety_first && candidate.is_deadly
    }

    /// What `odds` come to in points.
    pub fn stake(&self, odds: Odds, best: &Route) -> f64 {
        let weights = self.weights;
        self.memory.pac_worth() * (odds.kill * weights.kill_gain - odds.death * weights.death_cost)
            - odds.blocked * weights.block_cost * best.score
    }

    /// The best route that follows `candidate`, and its score with the cost or gain of the command.
    pub fn route_score(
        &self,
        searcher: &mut Searcher<'_>,
        candidate: &Candidate,
        best: &Route,
    ) -> Option<(f64, Route)> {
        let stride = candidate.action.stride();
        let cells = stride.cells();
        let route_score = match candidate.command {
            Command::Wait => best.score * (1.0 - self.weights.block_cost),
            Command::Speed => best.score * (1.0 + self.weights.speed_bonus),
            Command::Switch(_) => best.score * (1.0 - self.weights.switch_cost),
            Command::Move(_) => {
                let route = searcher.best_starting_with(cells, best)?;
                let lost_steps = (self.pac.stride() - cells.len()) as f64;
                let loss = route.score.abs() * lost_steps * self.weights.block_cost / 2.0;
                return Some((route.score - loss, route));
            }
        };
        Some((route_score, best.clone()))
    }
}
