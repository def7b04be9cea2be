//! Finds what shuts one way out of a pac that stands still.
//!
//! The decision is made again with suspects taken away. The cause is a smallest set of them without
//! which that way beats standing, so each cause that is named is needed, and together they suffice.

use super::reasoning::Reasoning;
use crate::bot::combat::fight::Candidate;
use crate::bot::evaluation::value_map::{Term, ValueMap};
use crate::bot::plan::decision::Rule;
use crate::bot::search::barrier::Reason;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::{Query, Route};
use crate::bot::search::searcher::Searcher;
use crate::game::cell::Cell;
use crate::game::command::Command;

/// Terms that cancel leave a rounding error, which is no gain.
const LEAST_GAIN: f64 = 1e-9;

/// Something that can keep a pac from taking a way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// All the barriers with this reason.
    Barriers(Reason),
    /// What this term takes from the cells on the way.
    Term(Term),
    /// The rule that has a pac wait out a duel.
    DuelRule,
    /// The look-ahead's chance of dying on this way.
    Death,
    /// Its chance of being blocked on it.
    Block,
    /// Its chance of a kill by standing still.
    KillByWaiting,
    /// Standing counts as a late start on the best route, and that goes another way.
    BetterWay,
}

impl Obstacle {
    /// How the names of the weights that set it begin.
    pub fn weight_prefixes(self) -> &'static [&'static str] {
        match self {
            Self::Barriers(Reason::LeftDuel) | Self::DuelRule => &["duel"],
            Self::Barriers(Reason::ReservedBy(_)) => &["reserve_steps"],
            Self::Death => &["death_cost", "safety_first", "caution", "trap_risk", "blind_"],
            Self::Block | Self::BetterWay => &["block_cost"],
            Self::KillByWaiting => &["kill_gain", "trap_gain"],
            Self::Term(Term::Enemy(_)) => &["predator_", "equal_", "prey_", "ghost_"],
            Self::Term(Term::Claim(_)) => &["claim_strength"],
            Self::Term(Term::Mate(_)) => &["mate_", "turf"],
            Self::Term(Term::Pellet) => &[],
            Self::Term(Term::Doubt) => &["doubt"],
            Self::Term(Term::Rival) => &["rival", "contest"],
            Self::Term(Term::TooLate) => &["too_late"],
            Self::Term(Term::CanWait) => &["can_wait"],
            Self::Term(Term::Territory) => &["territory"],
            Self::Term(Term::DeadEnd) => &["dead_end"],
            Self::Term(Term::Danger) => &["danger"],
            Self::Term(Term::Ambush) => &["ambush"],
        }
    }
}

/// Why one way out is shut.
pub struct Shut {
    /// Empty if nothing can be taken away to open it, because it leads to nothing of value.
    pub obstacles: Vec<Obstacle>,
    /// The route that the pac would take that way without them.
    pub route: Option<Route>,
}

/// A route that beats standing still.
struct Opening {
    route: Route,
    /// How much more it is worth than standing.
    lead: f64,
}

impl Reasoning<'_> {
    /// What shuts the way that begins with the cell `first`.
    pub fn obstacles(&self, first: Cell) -> Shut {
        let suspects = self.suspects();
        let Some(Opening { route, .. }) = self.opening_without(&suspects, first) else {
            return Shut { obstacles: Vec::new(), route: None };
        };
        let singles = suspects.iter().map(|&suspect| vec![suspect]);
        let pairs = suspects.iter().enumerate().flat_map(|(index, &one)| {
            suspects[index + 1..].iter().map(move |&other| vec![one, other])
        });
        if let Some(shut) =
            self.best_opening(singles, first).or_else(|| self.best_opening(pairs, first))
        {
            return shut;
        }
        let mut shut = Shut { obstacles: suspects.clone(), route: Some(route) };
        for suspect in suspects {
            let mut fewer = shut.obstacles.clone();
            fewer.retain(|&other| other != suspect);
            if let Some(Opening { route, .. }) = self.opening_without(&fewer, first) {
                shut = Shut { obstacles: fewer, route: Some(route) };
            }
        }
        shut
    }

    /// Of the `sets` that open the way, the one that it gains most from. That another way is
    /// better is the last resort, since it holds of nearly every way.
    fn best_opening(&self, sets: impl Iterator<Item = Vec<Obstacle>>, first: Cell) -> Option<Shut> {
        let mut best: Option<((bool, f64), Shut)> = None;
        for obstacles in sets {
            let Some(Opening { route, lead }) = self.opening_without(&obstacles, first) else {
                continue;
            };
            let rank = (!obstacles.contains(&Obstacle::BetterWay), lead);
            if best.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
                best = Some((rank, Shut { obstacles, route: Some(route) }));
            }
        }
        best.map(|(_, shut)| shut)
    }

    fn suspects(&self) -> Vec<Obstacle> {
        let problem = &self.decision.problem;
        let mut suspects = Vec::new();
        for barrier in &problem.barriers {
            if !suspects.contains(&Obstacle::Barriers(barrier.reason)) {
                suspects.push(Obstacle::Barriers(barrier.reason));
            }
        }
        match self.decision.rule {
            // It weighs each route against the best of all, so no single term decides.
            Rule::LookAhead(_) => {
                use Obstacle::{BetterWay, Block, Death, KillByWaiting};
                suspects.extend([Death, Block, KillByWaiting, BetterWay]);
                return suspects;
            }
            Rule::Duel(..) => suspects.push(Obstacle::DuelRule),
            _ => {}
        }
        for layer in problem.values.layers() {
            if layer.amounts.iter().any(|&(_, amount)| amount < 0.0) {
                suspects.push(Obstacle::Term(layer.term));
            }
        }
        if problem.lateness.is_some() {
            suspects.push(Obstacle::Term(Term::TooLate));
        }
        suspects
    }

    /// The route by `first` that beats standing once `removed` are gone, if there is one.
    fn opening_without(&self, removed: &[Obstacle], first: Cell) -> Option<Opening> {
        let mut problem = without(&self.decision.problem, removed);
        match self.decision.rule {
            Rule::LookAhead(_) => return self.opening_in_fight(&problem, removed, first),
            Rule::Duel(..) if !removed.contains(&Obstacle::DuelRule) => return None,
            _ => {}
        }
        // A route that comes back over the pac's own cell really goes another way.
        problem.close(problem.start);
        let query = Query { starting_with: &[first], ..Query::default() };
        let route = problem.search(self.tables(), query)?;
        (route.score > LEAST_GAIN).then_some(Opening { lead: route.score, route })
    }

    fn opening_in_fight(
        &self,
        problem: &SearchProblem,
        removed: &[Obstacle],
        first: Cell,
    ) -> Option<Opening> {
        let situation = &self.situation;
        let mut searcher = Searcher::new(self.tables(), problem);
        let best = searcher.best_route();
        let mut standing = None;
        let mut going: Option<((bool, f64), Route)> = None;
        for candidate in &situation.fight.candidates {
            let is_this_way = candidate.action.stride().cells().first() == Some(&first);
            if !is_this_way && candidate.command != Command::Wait {
                continue;
            }
            let candidate = relieved(*candidate, removed);
            let Some((mut score, route)) = situation.route_score(&mut searcher, &candidate, &best)
            else {
                continue;
            };
            if is_this_way && removed.contains(&Obstacle::BetterWay) {
                score = score.max(best.score);
            }
            let rank =
                (!situation.rules_out(&candidate), score + situation.stake(candidate.odds, &best));
            if !is_this_way {
                standing = Some(rank);
            } else if going.as_ref().is_none_or(|(best_rank, _)| rank > *best_rank) {
                going = Some((rank, route));
            }
        }
        let (rank, route) = going?;
        let (_, score) = rank;
        let lead = score - standing.map_or(0.0, |(_, score)| score);
        standing.is_none_or(|standing| rank > standing).then_some(Opening { route, lead })
    }
}

fn without(problem: &SearchProblem, removed: &[Obstacle]) -> SearchProblem {
    let mut eased = problem.clone();
    eased.barriers.retain(|barrier| !removed.contains(&Obstacle::Barriers(barrier.reason)));
    if removed.contains(&Obstacle::Term(Term::TooLate)) {
        eased.lateness = None;
    }
    let mut values = problem.values.total().clone();
    values.fill(0.0);
    for layer in problem.values.layers() {
        if !removed.contains(&Obstacle::Term(layer.term)) {
            for &(cell, amount) in &layer.amounts {
                values[cell] += amount;
            }
        }
    }
    eased.values = ValueMap::of_pellets(&values);
    eased
}

/// A command of the look-ahead, without the odds that are `removed`.
fn relieved(mut candidate: Candidate, removed: &[Obstacle]) -> Candidate {
    if candidate.command == Command::Wait {
        if removed.contains(&Obstacle::KillByWaiting) {
            candidate.odds.kill = 0.0;
        }
        return candidate;
    }
    if removed.contains(&Obstacle::Death) {
        candidate.odds.death = 0.0;
        candidate.is_deadly = false;
    }
    if removed.contains(&Obstacle::Block) {
        candidate.odds.blocked = 0.0;
    }
    candidate
}
