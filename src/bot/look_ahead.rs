//! Weighs the openings of a fight against each other: the pellets that each leads to, and its odds.

use super::decision::{Choice, Rule, Verdict, Weighed};
use super::fight::Opening;
use super::route::{Query, Route};
use super::search::Context;
use super::situation::Situation;
use crate::game::command::Command;

/// Openings whose odds differ by fewer points than this are left to the other rules.
const NEGLIGIBLE: f64 = 0.03;

/// The best opening of the fight, if there is anything at stake. `best` is the best route of all.
pub fn look_ahead(situation: &Situation<'_>, context: &Context, best: &Route) -> Option<Choice> {
    let openings = &situation.fight.openings;
    let stakes = || openings.iter().map(|opening| situation.stake(opening, best));
    let spread = stakes().reduce(f64::max)? - stakes().reduce(f64::min)?;
    if spread < NEGLIGIBLE && !openings.iter().any(|opening| opening.is_deadly) {
        return None;
    }
    let weigh = |&opening: &Opening| {
        let (harvest, route) = situation.harvest(context, &opening, best)?;
        Some((Weighed { opening, harvest, worth: harvest + situation.stake(&opening, best) }, route))
    };
    let mut weighed: Vec<(Weighed, Route)> = openings.iter().filter_map(weigh).collect();
    let is_shunned = |option: &Weighed| situation.params.safety_first && option.opening.is_deadly;
    weighed.sort_by(|(a, _), (b, _)| is_shunned(a).cmp(&is_shunned(b)).then(b.worth.total_cmp(&a.worth)));
    let (options, routes): (Vec<Weighed>, Vec<Route>) = weighed.into_iter().unzip();
    let (command, route) = (options.first()?.opening.command, routes.into_iter().next()?);
    Some(Choice {
        command,
        route,
        rule: Rule::LookAhead(Verdict { enemies: situation.fight.enemies.clone(), options }),
    })
}

impl Situation<'_> {
    /// What the odds of `opening` come to in points.
    fn stake(&self, Opening { odds, .. }: &Opening, best: &Route) -> f64 {
        let params = self.params;
        self.memory.pac_worth() * (odds.kill * params.kill_gain - odds.death * params.death_cost)
            - odds.blocked * params.block_cost * best.score
    }

    fn harvest(&self, context: &Context, opening: &Opening, best: &Route) -> Option<(f64, Route)> {
        let stride = opening.act.stride();
        let cells = stride.cells();
        let harvest = match opening.command {
            Command::Wait => best.score * (1.0 - self.params.block_cost),
            Command::Speed => best.score * (1.0 + self.params.speed_bonus),
            Command::Switch(_) => best.score * (1.0 - self.params.switch_cost),
            Command::Move(_) => {
                let route = match best.cells.starts_with(cells) {
                    true => best.clone(),
                    false => context
                        .search(&self.memory.atlas, Query { starting_with: cells, ..Query::default() })?,
                };
                let lost_steps = (self.pac.stride() - cells.len()) as f64;
                return Some((
                    route.score - route.score.abs() * lost_steps * self.params.block_cost / 2.0,
                    route,
                ));
            }
        };
        Some((harvest, best.clone()))
    }
}
