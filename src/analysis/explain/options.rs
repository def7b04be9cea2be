//! What a pac could do on a turn, what each option scores, and what separates two of them.

use std::collections::BTreeMap;

use super::factor::Factor;
use super::ledger::{Alternative, Ledger};
use super::reasoning::Reasoning;
use crate::analysis::words::{count, Phrase};
use crate::bot::combat::fight::Odds;
use crate::bot::forced_move::Move;
use crate::bot::plan::decision::{Rule, ScoredCandidate};
use crate::bot::search::route::Route;
use crate::bot::search::searcher::Searcher;
use crate::game::command::Command;
use crate::game::pac::PacType;

/// A direction, waiting, or an ability.
#[derive(Clone, Debug, PartialEq)]
pub struct PacOption {
    pub action: Move,
    pub is_chosen: bool,
    /// What the engine makes of it, or why it gives it no score.
    pub valuation: Result<Valuation, Phrase>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Valuation {
    pub command: Command,
    /// After an ability, and after a wait in a fight, it is walked from the next turn on.
    pub route: Route,
    pub ledger: Ledger,
    /// The look-ahead's worth where that ran, and otherwise the route's score.
    pub score: f64,
    /// They add up to the score.
    pub parts: BTreeMap<Factor, f64>,
    /// Where the look-ahead ran.
    pub odds: Option<Odds>,
    /// An enemy in sight can kill the pac, so this is a last resort whatever it scores.
    pub is_ruled_out: bool,
}

/// One option against another.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// By how much the first scores more. It is below 0 where a rule outranks the score.
    pub margin: f64,
    /// What each factor adds to the margin, from most in favour of the first to most against.
    pub terms: Vec<(Factor, f64)>,
}

impl PacOption {
    /// Its score, below which come the options that have none.
    fn rank(&self) -> f64 {
        self.valuation.as_ref().map_or(f64::MIN, |valued| valued.score)
    }

    /// `left`, `wait`, `SPEED`, `SWITCH ROCK`.
    pub fn label(&self) -> String {
        match self.action {
            Move::WAIT => "wait".to_owned(),
            action => action.to_string(),
        }
    }
}

impl Valuation {
    pub fn part(&self, factor: Factor) -> f64 {
        self.parts.get(&factor).copied().unwrap_or(0.0)
    }

    pub fn compared_with(&self, other: &Self) -> Comparison {
        let factors = self.parts.keys().chain(other.parts.keys());
        let differences: BTreeMap<Factor, f64> =
            factors.map(|&factor| (factor, self.part(factor) - other.part(factor))).collect();
        let mut terms: Vec<_> =
            differences.into_iter().filter(|&(_, amount)| amount != 0.0).collect();
        terms.sort_by(|a, b| b.1.total_cmp(&a.1));
        Comparison { margin: self.score - other.score, terms }
    }
}

impl Reasoning<'_> {
    /// Every option: the chosen one, then the others from best to worst, then those with no score.
    pub fn options(&self) -> Vec<PacOption> {
        let pac = &self.decision.pac;
        let mut actions: Vec<(Move, Option<&Alternative>)> =
            self.by_direction.iter().map(|(way, best)| (Move::Go(*way), Some(best))).collect();
        actions.push((Move::WAIT, None));
        if pac.kind != PacType::Neutral {
            actions.push((Move::Command(Command::Speed), None));
            for kind in PacType::HANDS.into_iter().filter(|&kind| kind != pac.kind) {
                actions.push((Move::Command(Command::Switch(kind)), None));
            }
        }
        let mut options = Vec::new();
        for (action, best) in actions {
            let is_chosen = action.is_made_by(self.maze(), pac, self.decision.command);
            options.push(PacOption { action, is_chosen, valuation: self.valuation(action, best) });
        }
        options.sort_by(|a, b| b.is_chosen.cmp(&a.is_chosen).then(b.rank().total_cmp(&a.rank())));
        options
    }

    /// `best` is the best route that way, if `action` is a direction.
    fn valuation(&self, action: Move, best: Option<&Alternative>) -> Result<Valuation, Phrase> {
        let decision = self.decision;
        let pac = &self.decision.pac;
        let makes_it = |command| action.is_made_by(self.maze(), pac, command);
        if let Some(valued) = self.looked_ahead(makes_it) {
            return Ok(valued);
        }
        if makes_it(decision.command) && action != Move::WAIT {
            return Ok(self.value_route(decision.command, decision.route.clone()));
        }
        let why_not = match (action, best.cloned()) {
            (_, Some(route)) => return route.map(|route| self.value_walk(route)),
            (Move::WAIT, _) => return Ok(self.value_route(Command::Wait, Route::default())),
            _ if pac.cooldown > 0 => format!("ready in {}", count(pac.cooldown.into(), "turn")),
            (Move::Command(Command::Speed), _) if !self.situation.weights.use_speed => {
                "use_speed is off".into()
            }
            (Move::Command(Command::Speed), _) => "another rule comes first".into(),
            _ => "used only in a fight".into(),
        };
        Err(Phrase::new(why_not, []))
    }

    /// The look-ahead's best command of those that are `wanted`, if it decided this turn.
    pub fn looked_ahead(&self, wanted: impl Fn(Command) -> bool) -> Option<Valuation> {
        let Rule::LookAhead(look_ahead) = &self.decision.rule else { return None };
        let &ScoredCandidate { candidate, route_score, worth } =
            look_ahead.options.iter().find(|option| wanted(option.candidate.command))?;
        let mut searcher = Searcher::new(&self.situation.memory.tables, &self.decision.problem);
        let (_, route) = self.situation.route_score(&mut searcher, &candidate, &self.best)?;
        let for_command = match candidate.command {
            Command::Wait => Factor::Waiting,
            Command::Move(_) => Factor::ShortStep,
            Command::Speed => Factor::Speed,
            Command::Switch(_) => Factor::Switch,
        };
        let Odds { death, kill, blocked } = candidate.odds;
        let none = Odds::default();
        let stake = |odds| self.situation.stake(odds, &self.best);
        let mut valued = self.value_route(candidate.command, route);
        valued.parts.extend([
            (for_command, route_score - valued.score),
            (Factor::Death, stake(Odds { death, ..none })),
            (Factor::Kill, stake(Odds { kill, ..none })),
            (Factor::Block, stake(Odds { blocked, ..none })),
        ]);
        valued.parts.retain(|_, amount| *amount != 0.0);
        let is_ruled_out = self.situation.rules_out(&candidate);
        Some(Valuation { score: worth, odds: Some(candidate.odds), is_ruled_out, ..valued })
    }

    /// A route that the pac starts on at once, by its own score.
    pub fn value_walk(&self, route: Route) -> Valuation {
        let choice = self.situation.follow(route);
        self.value_route(choice.command, choice.route)
    }

    fn value_route(&self, command: Command, route: Route) -> Valuation {
        let ledger = Ledger::new(&self.decision.problem, &route);
        let mut parts = BTreeMap::new();
        for step in &ledger.steps {
            let has_super = self.situation.memory.supers.contains(&step.cell);
            for &(term, amount) in &step.terms {
                *parts.entry(Factor::of(term, amount, has_super)).or_default() +=
                    amount * step.weight * ledger.factor;
            }
        }
        Valuation {
            command,
            score: route.score,
            route,
            ledger,
            parts,
            odds: None,
            is_ruled_out: false,
        }
    }
}
