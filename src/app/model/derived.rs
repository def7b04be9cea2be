//! Results that follow from the state, and are worked out as tasks whenever that changes.

use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::Context;

use super::log::{log_lines, LogFilter};
use super::match_list::{read_rows, MatchRow, Query, RowsKey, Table};
use super::shared::Shared;
use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::{changes_by_weights, Change};
use crate::analysis::what_if::flips::{Flip, Probe};
use crate::analysis::what_if::pins::Pins;
use crate::app::tasks::cached::Cached;
use crate::app::tasks::task::Reporter;
use crate::bot::weights::{WeightSpec, Weights};
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// A frame waits this long for the shown turn, so that a quick answer appears with the edit that caused it.
const EXPLANATION_WAIT: Duration = Duration::from_millis(12);

pub struct Derived {
    /// It has no value for a turn whose input is missing.
    pub explanation: Cached<(Shared<Study>, Question), Option<TurnExplanation>>,
    pub changes: Cached<(Shared<Study>, Weights), Vec<Change>>,
    pub flips: Cached<FlipsKey, Vec<Vec<Flip>>>,
    /// The command that each pinned pac gives.
    pub pins: Cached<(Shared<Pins>, Weights), Vec<Result<Command>>>,
    pub log: Cached<(Shared<Study>, LogFilter), Vec<(Turn, String)>>,
    pub match_rows: Cached<RowsKey, Shared<Vec<MatchRow>>>,
    pub match_table: Cached<(Shared<Vec<MatchRow>>, Query), Table>,
}

/// What the views want to know now. `None` means that nobody is asking.
pub struct Wanted {
    pub study: Shared<Study>,
    pub question: Question,
    pub flips: Option<(PacId, Vec<&'static WeightSpec>)>,
    pub pins: Option<(Shared<Pins>, Weights)>,
    pub log: Option<LogFilter>,
    pub match_rows: Option<RowsKey>,
    pub match_query: Query,
}

#[derive(Clone, PartialEq)]
pub struct FlipsKey {
    pub study: Shared<Study>,
    pub question: Question,
    pub pac: PacId,
    pub specs: Vec<&'static WeightSpec>,
}

impl Derived {
    pub fn new(ctx: &Context) -> Self {
        Self {
            explanation: Cached::new(ctx),
            changes: Cached::new(ctx),
            flips: Cached::new(ctx),
            pins: Cached::new(ctx),
            log: Cached::new(ctx),
            match_rows: Cached::new(ctx),
            match_table: Cached::new(ctx),
        }
    }

    /// Starts the work that is wanted, takes in what has arrived, and gives the errors among that.
    pub fn follow(&mut self, wanted: Wanted) -> Vec<anyhow::Error> {
        let Wanted { study, question, flips, pins, log, match_rows, match_query } = wanted;
        let flips = flips.map(|(pac, specs)| FlipsKey {
            study: study.clone(),
            question: Question { through: None, ..question.clone() },
            pac,
            specs,
        });
        let changes = question.weights.clone().map(|weights| (study.clone(), weights));
        self.log.follow(log.map(|filter| (study.clone(), filter)), |(study, filter), _| {
            Ok(log_lines(study, filter))
        });
        let explanation = (study, question);
        let wait =
            if self.explanation.wanted() == Some(&explanation) { Duration::ZERO } else { EXPLANATION_WAIT };

        self.explanation
            .follow(Some(explanation), |(study, question), _| Ok(TurnExplanation::new(study, question)));
        let explained = self.explanation.poll(wait).context("cannot explain this turn");
        self.changes.follow(changes, |(study, weights), reporter| {
            changes_by_weights(study, weights, &reporter.progress)
        });
        self.flips.follow(flips, find_flips);
        self.pins.follow(pins, |(pins, weights), reporter| {
            pins.pins.iter().map(|pin| reporter.progress.check().map(|()| pin.command(weights))).collect()
        });
        self.match_rows.follow(match_rows, read_rows);
        let listed = self.match_rows.poll(Duration::ZERO).context("cannot list the matches");
        let table = self.match_rows.get(|_| true).map(|rows| (rows.clone(), match_query));
        self.match_table.follow(table, |(rows, query), _| Ok(Table::new(rows, query)));

        let results = [
            explained,
            listed,
            self.log.poll(Duration::ZERO).context("cannot list the log"),
            self.changes.poll(Duration::ZERO).context("cannot search the match again"),
            self.flips.poll(Duration::ZERO).context("cannot find the weights that decide this move"),
            self.pins.poll(Duration::ZERO).context("cannot check the pins"),
            self.match_table.poll(Duration::ZERO).context("cannot sort the matches"),
        ];
        results.into_iter().filter_map(Result::err).collect()
    }

    pub fn is_busy(&self) -> bool {
        let progress = [
            self.explanation.progress(),
            self.changes.progress(),
            self.flips.progress(),
            self.pins.progress(),
            self.log.progress(),
            self.match_rows.progress(),
            self.match_table.progress(),
        ];
        progress.iter().any(Option::is_some)
    }
}

fn find_flips(key: &FlipsKey, reporter: &mut Reporter<Vec<Vec<Flip>>>) -> Result<Vec<Vec<Flip>>> {
    let FlipsKey { study, question: Question { turn, weights, position, .. }, pac, specs } = key;
    let weights = weights.as_ref().unwrap_or_else(|| study.weights_at(*turn));
    let probe = Probe { study, turn: *turn, pac: *pac, weights, edits: position };
    specs.iter().map(|spec| probe.flips(spec, &reporter.progress)).collect()
}
