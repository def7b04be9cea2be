//! Everything that is said about one moment of a match, gathered in one go.

use super::evidence::{details, rule_name, Phrase};
use super::ledger::{by_direction, by_search, search_name, through, Alternative, Ledger};
use super::position::PositionEdit;
use super::study::{Rerun, Study};
use super::verdict::{self, Verdict};
use super::what_if::rerun_turn;
use crate::bot::atlas::Atlas;
use crate::bot::decision::Decision;
use crate::bot::params::Params;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::pac::PacId;

/// A turn, and what is to be imagined different about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Question {
    pub turn: usize,
    pub weights: Option<Params>,
    pub position: Vec<PositionEdit>,
    /// "Why not there?"
    pub through: Option<Cell>,
}

pub struct Insight {
    /// The turn searched again with the edits, if there are any.
    pub what_if: Option<Rerun>,
    /// One for each living pac, in id order.
    pub pacs: Vec<Explanation>,
}

/// What one pac did, and how the engine decides for it with any edits in force.
pub struct Explanation {
    pub pac: PacId,
    pub happened: Verdict,
    /// What the engine would do, unless that is simply what happened.
    pub would: Option<Verdict>,
    pub command: Command,
    pub rule: &'static str,
    pub evidence: Vec<Phrase>,
    pub ledger: Ledger,
    /// The best route in each direction and of each search, by name.
    pub alternatives: Vec<(&'static str, Alternative)>,
    pub through: Option<(Cell, Alternative)>,
}

impl Question {
    pub fn is_what_if(&self) -> bool {
        self.weights.is_some() || !self.position.is_empty()
    }
}

impl Insight {
    /// `None` if the turn's input is missing.
    pub fn new(study: &Study, question: &Question) -> Option<Self> {
        let Question { turn, weights, position, .. } = question;
        let recorded = study.rerun(*turn)?;
        let params = weights.as_ref().unwrap_or(&recorded.params);
        let what_if = question.is_what_if().then(|| rerun_turn(study, *turn, params, position)).flatten();
        let decisions = &what_if.as_ref().unwrap_or(recorded).plan.decisions;
        let pacs =
            decisions.iter().filter_map(|decision| Explanation::new(study, question, decision)).collect();
        Some(Self { what_if, pacs })
    }

    pub fn pac(&self, id: PacId) -> Option<&Explanation> {
        self.pacs.iter().find(|explanation| explanation.pac == id)
    }
}

impl Explanation {
    fn new(study: &Study, question: &Question, decision: &Decision) -> Option<Self> {
        let (atlas, pac, turn) = (&*study.atlas, decision.pac.id, question.turn);
        let is_as_played =
            !question.is_what_if() && verdict::own_decision(study, turn, study.outcome(turn, pac)?).is_some();
        Some(Self {
            pac,
            happened: verdict::of_turn(study, turn, pac)?,
            would: (!is_as_played).then(|| verdict::of_decision(atlas, decision)),
            command: decision.command,
            rule: rule_name(&decision.rule),
            evidence: details(&atlas.maze, decision),
            ledger: Ledger::new(&decision.context, &decision.route),
            alternatives: alternatives(atlas, decision),
            through: question.through.map(|cell| (cell, through(atlas, decision, cell))),
        })
    }
}

fn alternatives(atlas: &Atlas, decision: &Decision) -> Vec<(&'static str, Alternative)> {
    let directions =
        by_direction(atlas, decision).into_iter().map(|(direction, best)| (direction.name(), best));
    directions
        .chain(by_search(atlas, decision).into_iter().map(|(search, best)| (search_name(search), best)))
        .collect()
}
