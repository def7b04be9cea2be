//! Everything that is said about one moment of a match, gathered in one go.

use super::evidence::{details, rule_name, Phrase};
use super::ledger::{by_direction, by_search, search_name, through, Alternative, Ledger};
use super::verdict::{self, Verdict};
use crate::analysis::study::{Rerun, Study};
use crate::analysis::what_if::changes::rerun_turn;
use crate::analysis::what_if::position::PositionEdit;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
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
}

/// What one pac did, and how the engine decides for it with any edits in force.
pub struct PacExplanation {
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

impl TurnExplanation {
    /// `None` if the turn's input is missing.
    pub fn new(study: &Study, question: &Question) -> Option<Self> {
        let Question { turn, weights: edited, position, .. } = question;
        let recorded = study.rerun(*turn)?;
        let weights = edited.as_ref().unwrap_or(&recorded.weights);
        let what_if = question.is_what_if().then(|| rerun_turn(study, *turn, weights, position)).flatten();
        let decisions = &what_if.as_ref().unwrap_or(recorded).plan.decisions;
        let pacs =
            decisions.iter().filter_map(|decision| PacExplanation::new(study, question, decision)).collect();
        Some(Self { what_if, pacs })
    }

    pub fn pac(&self, id: PacId) -> Option<&PacExplanation> {
        self.pacs.iter().find(|explanation| explanation.pac == id)
    }
}

impl PacExplanation {
    fn new(study: &Study, question: &Question, decision: &Decision) -> Option<Self> {
        let (tables, pac, turn) = (&*study.tables, decision.pac.id, question.turn);
        let is_as_played = !question.is_what_if()
            && verdict::own_decision(study, turn, study.pac_turn(turn, pac)?).is_some();
        Some(Self {
            pac,
            happened: verdict::of_turn(study, turn, pac)?,
            would: (!is_as_played).then(|| verdict::of_decision(tables, decision)),
            command: decision.command,
            rule: rule_name(&decision.rule),
            evidence: details(&tables.maze, decision),
            ledger: Ledger::new(&decision.problem, &decision.route),
            alternatives: alternatives(tables, decision),
            through: question.through.map(|cell| (cell, through(tables, decision, cell))),
        })
    }
}

fn alternatives(tables: &MazeTables, decision: &Decision) -> Vec<(&'static str, Alternative)> {
    let directions =
        by_direction(tables, decision).into_iter().map(|(direction, best)| (direction.name(), best));
    directions
        .chain(by_search(tables, decision).into_iter().map(|(search, best)| (search_name(search), best)))
        .collect()
}
