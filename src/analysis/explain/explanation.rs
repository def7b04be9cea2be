//! Everything that is said about one turn of a match, gathered in one go.

use super::blocked::blocked_ways;
use super::enemies::{guesses, EnemyGuess};
use super::fight_matrix::FightMatrix;
use super::ledger::{by_search, search_name, through, Alternative, Ledger};
use super::names::rule_name;
use super::options::{Comparison, PacOption};
use super::reasoning::Reasoning;
use super::verdict::{self, Verdict};
use super::ways_out::WayOut;
use crate::analysis::study::{Rerun, Study};
use crate::analysis::what_if::position::{rerun_turn, PositionEdit};
use crate::analysis::words::Phrase;
use crate::bot::belief::forecast::Forecast;
use crate::bot::evaluation::super_pellets::Assignment;
use crate::bot::weights::Weights;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// A turn, and what is to be imagined different about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub turn: Turn,
    pub weights: Option<Weights>,
    pub position: Vec<PositionEdit>,
    /// "Why not there?"
    pub through: Option<Cell>,
}

pub struct TurnExplanation {
    /// The turn searched again with the edits, if there are any.
    pub what_if: Option<Rerun>,
    /// One for each living pac, in id order.
    pub pacs: Vec<PacExplanation>,
    pub enemies: Vec<EnemyGuess>,
    /// The order in which the pacs were planned.
    pub order: Vec<PacId>,
    /// Each pac's super pellets, in the order in which it is to fetch them. Nobody is sent to a
    /// lost race.
    pub assignments: Vec<Assignment>,
}

/// What one pac did, and how the engine decides for it with any edits in force.
pub struct PacExplanation {
    pub pac: PacId,
    pub happened: Verdict,
    /// Whose thinking the rest is.
    pub standing: Standing,
    /// What the engine would do, unless that is simply what happened.
    pub would: Option<Verdict>,
    pub command: Command,
    pub rule: &'static str,
    pub evidence: Vec<Phrase>,
    pub ledger: Ledger,
    /// The chosen one first.
    pub options: Vec<PacOption>,
    /// What shuts each way out, if the engine has the pac stand still.
    pub ways_out: Vec<WayOut>,
    /// The same if the pac, as it was played, was blocked on its first step.
    pub blocked_ways: Vec<WayOut>,
    pub fight: Option<FightMatrix>,
    /// The best route in each direction and of each search, by name.
    pub alternatives: Vec<(&'static str, Alternative)>,
    pub through: Option<(Cell, Alternative)>,
}

/// How the engine's decision stands to what was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    AsPlayed,
    Edited,
    /// Our engine played, but the pac was forced, or the engine has changed since.
    Unplayed,
    /// Somebody else's bot played.
    SecondOpinion,
}

impl Standing {
    /// The heading over the engine's verdict and options.
    pub fn label(self) -> &'static str {
        match self {
            Self::AsPlayed => "As played",
            Self::Edited => "With your edits",
            Self::Unplayed => "Left to itself",
            Self::SecondOpinion => "Second opinion, from pacscope's engine",
        }
    }
}

impl Question {
    pub fn is_what_if(&self) -> bool {
        self.weights.is_some() || !self.position.is_empty()
    }
}

impl TurnExplanation {
    /// `None` if the turn's input is missing.
    pub fn new(study: &Study, question: &Question) -> Option<Self> {
        let Question { turn, weights: edited, position, .. } = question;
        let recorded = study.rerun(*turn)?;
        let weights = edited.as_ref().unwrap_or(&recorded.weights);
        let what_if =
            question.is_what_if().then(|| rerun_turn(study, *turn, weights, position)).flatten();
        let rerun = what_if.as_ref().unwrap_or(recorded);
        let forecast = Forecast::if_needed(&rerun.memory, weights);
        let pacs = rerun.plan.decisions.iter().filter_map(|decision| {
            PacExplanation::new(study, question, Reasoning::new(rerun, &forecast, decision))
        });
        Some(Self {
            pacs: pacs.collect(),
            enemies: guesses(study, *turn, &rerun.memory),
            order: rerun.plan.order.clone(),
            assignments: rerun.plan.assignments.clone(),
            what_if,
        })
    }

    pub fn pac(&self, id: PacId) -> Option<&PacExplanation> {
        self.pacs.iter().find(|explanation| explanation.pac == id)
    }
}

impl PacExplanation {
    fn new(study: &Study, question: &Question, reasoning: Reasoning<'_>) -> Option<Self> {
        let tables = &*study.tables;
        let decision = reasoning.decision;
        let turn = question.turn;
        let pac = decision.pac.id;
        let pac_turn = study.pac_turn(turn, decision.pac.id)?;
        let standing = match verdict::own_decision(study, turn, pac_turn) {
            _ if !study.is_built_in() => Standing::SecondOpinion,
            _ if question.is_what_if() => Standing::Edited,
            Some(_) => Standing::AsPlayed,
            None => Standing::Unplayed,
        };
        let (happened, would) = match standing {
            Standing::AsPlayed => {
                (verdict::of_pac_turn(study, turn, pac_turn, Some(reasoning.reason())), None)
            }
            _ => (verdict::of_turn(study, turn, pac)?, Some(verdict::of_decision(&reasoning))),
        };
        let options = reasoning.options();
        let own_options = if standing == Standing::AsPlayed { &options[..] } else { &[] };
        let directions =
            reasoning.by_direction.iter().map(|(direction, best)| (direction.name(), best.clone()));
        let searches = by_search(tables, decision)
            .into_iter()
            .map(|(search, best)| (search_name(search), best));
        Some(Self {
            pac,
            happened,
            standing,
            would,
            command: decision.command,
            rule: rule_name(&decision.rule),
            evidence: reasoning.details(),
            ledger: Ledger::new(&decision.problem, &decision.route),
            ways_out: reasoning.ways_out(),
            blocked_ways: blocked_ways(study, turn, pac_turn, own_options, &decision.rule),
            options,
            alternatives: directions.chain(searches).collect(),
            through: question.through.map(|cell| (cell, through(tables, decision, cell))),
            fight: reasoning.fight,
        })
    }

    /// The chosen option against `other`. `None` if that has no score.
    pub fn compare(&self, other: &PacOption) -> Option<Comparison> {
        let chosen = self.options.first()?.valuation.as_ref().ok()?;
        Some(chosen.compared_with(other.valuation.as_ref().ok()?))
    }

    /// What the engine does or would do.
    pub fn engine_verdict(&self) -> &Verdict {
        self.would.as_ref().unwrap_or(&self.happened)
    }
}
