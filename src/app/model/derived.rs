//! Results that follow from the state, and are worked out as tasks whenever that changes.

use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::Context;

use super::log::{log_lines, LogFilter, LogLine};
use super::match_list::{read_rows, MatchRow, Query, RowsKey, Table};
use super::shared::Shared;
use crate::analysis::explain::explanation::{Question, TurnExplanation};
use crate::analysis::explain::search_layer::SearchLayer;
use crate::analysis::fix::{FixReport, FixSearch};
use crate::analysis::study::Study;
use crate::analysis::what_if::changes::{changes_by_weights, rerun_turn, Change};
use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::what_if::flips::{Flip, Probe};
use crate::analysis::what_if::pins::{Pin, Pins};
use crate::analysis::what_if::position::{EditedTurn, PositionEdit};
use crate::analysis::what_if::rerun::{rerun_side, SideRerun};
use crate::app::tasks::cached::Cached;
use crate::app::tasks::task::Reporter;
use crate::bot::forced_move::Move;
use crate::bot::weights::Weights;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::ViewTurn;
use crate::support::thread_pool::{background_jobs, core_count};

/// A frame waits this long for the shown turn, so that a quick answer appears with the edit that
/// caused it.
const EXPLANATION_WAIT: Duration = Duration::from_millis(12);
/// How long a program is given in the search for a fix.
const FIX_BUDGET: Duration = Duration::from_secs(10);

pub struct Derived {
    /// It has no value for a turn whose input is missing.
    pub explanation: Cached<(Shared<Study>, Question), Option<TurnExplanation>>,
    pub search_layer: Cached<(Decision, Option<Weights>), SearchLayer>,
    pub changes: Cached<(Shared<Study>, Weights), Vec<Change>>,
    pub bot_rerun: Cached<(Shared<Study>, Setup), SideRerun>,
    pub bot_on_edited_position: Cached<(Decision, Setup), ViewTurn>,
    pub flips: Cached<(Decision, Setup), Vec<Flip>>,
    pub fixes: Cached<FixRequest, FixReport>,
    /// The command that each pinned pac gives, if its pin is for this kind of engine.
    pub pins: Cached<(Shared<Pins>, Setup), PinCommands>,
    pub log: Cached<(Shared<Study>, LogFilter), Vec<LogLine>>,
    pub match_rows: Cached<RowsKey, Shared<Vec<MatchRow>>>,
    pub match_table: Cached<(Shared<Vec<MatchRow>>, Query), Table>,
}

/// What the views want to know now. `None` means that nobody is asking.
pub struct Wanted {
    pub study: Shared<Study>,
    pub question: Question,
    pub setup: Setup,
    pub decision: Option<Decision>,
    pub search_layer: bool,
    pub flips: Option<(Decision, Setup)>,
    pub fixes: Option<FixRequest>,
    pub pins: Option<Shared<Pins>>,
    pub log: Option<LogFilter>,
    pub match_rows: Option<RowsKey>,
    pub match_query: Query,
}

/// An engine with values for its weights.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub engine: Engine,
    pub values: Values,
}

/// One pac on one turn, perhaps in an edited position.
#[derive(Clone, PartialEq)]
pub struct Decision {
    pub study: Shared<Study>,
    pub turn: Turn,
    pub pac: PacId,
    pub position: Vec<PositionEdit>,
}

/// Asks for the edits that make a pac choose another move.
#[derive(Clone, PartialEq)]
pub struct FixRequest {
    pub decision: Decision,
    pub setup: Setup,
    pub wanted: Move,
    pub pins: Vec<Pin>,
}

impl Derived {
    pub fn new(ctx: &Context) -> Self {
        Self {
            explanation: Cached::new(ctx),
            search_layer: Cached::new(ctx),
            changes: Cached::new(ctx),
            bot_rerun: Cached::new(ctx),
            bot_on_edited_position: Cached::new(ctx),
            flips: Cached::new(ctx),
            fixes: Cached::new(ctx),
            pins: Cached::new(ctx),
            log: Cached::new(ctx),
            match_rows: Cached::new(ctx),
            match_table: Cached::new(ctx),
        }
    }

    /// Starts the work that is wanted, takes in what has arrived, and gives the errors that no
    /// panel shows.
    pub fn follow(&mut self, wanted: Wanted) -> Vec<anyhow::Error> {
        let Wanted { study, question, setup, decision, .. } = wanted;
        let (weights, is_program) = (question.weights.clone(), setup.engine.as_program().is_some());

        let asked = (study.clone(), question);
        let wait = if self.explanation.wanted() == Some(&asked) {
            Duration::ZERO
        } else {
            EXPLANATION_WAIT
        };
        self.explanation
            .follow(Some(asked), |(study, question), _| Ok(TurnExplanation::new(study, question)));
        let explained = self.explanation.poll(wait).context("cannot explain this turn");

        let searched = decision.clone().filter(|_| wanted.search_layer);
        self.search_layer
            .follow(searched.map(|decision| (decision, weights.clone())), search_layer);
        self.changes.follow(
            weights.map(|weights| (study.clone(), weights)),
            |(study, weights), reporter| changes_by_weights(study, weights, &reporter.progress),
        );
        self.bot_rerun.follow(
            is_program.then(|| (study.clone(), setup.clone())),
            |(study, setup), reporter| {
                let progress = reporter.progress.clone();
                rerun_side(study, &setup.engine, &setup.values, &progress, |so_far| {
                    reporter.offer(|| so_far.clone())
                })
            },
        );
        let edited = decision.filter(|decision| is_program && !decision.position.is_empty());
        self.bot_on_edited_position
            .follow(edited.map(|decision| (decision, setup.clone())), last_answer);
        self.flips.follow(wanted.flips, |(decision, setup), reporter| {
            let progress = reporter.progress.clone();
            decision
                .probe(setup)
                .flips(background_jobs(), &progress, |so_far| reporter.offer(|| so_far.to_vec()))
        });
        self.fixes.follow(
            wanted.fixes,
            |FixRequest { decision, setup, wanted, pins }, reporter| {
                let search = FixSearch {
                    probe: decision.probe(setup),
                    wanted: *wanted,
                    pins,
                    budget: FIX_BUDGET,
                    jobs: core_count(),
                };
                search.run(&reporter.progress)
            },
        );
        self.pins.follow(wanted.pins.map(|pins| (pins, setup)), pin_commands);
        self.log.follow(wanted.log.map(|filter| (study, filter)), |(study, filter), _| {
            Ok(log_lines(study, filter))
        });
        self.match_rows.follow(wanted.match_rows, read_rows);
        let listed = self.match_rows.poll(Duration::ZERO).context("cannot list the matches");
        let table = self.match_rows.get(|_| true).map(|rows| (rows.clone(), wanted.match_query));
        self.match_table.follow(table, |(rows, query), _| Ok(Table::new(rows, query)));

        // The weights panel shows these failures where the results would be.
        for shown_in_place in [
            self.bot_rerun.poll(Duration::ZERO),
            self.flips.poll(Duration::ZERO),
            self.fixes.poll(Duration::ZERO),
        ] {
            drop(shown_in_place);
        }
        let results = [
            explained,
            listed,
            self.search_layer.poll(Duration::ZERO).context("cannot draw the search"),
            self.changes.poll(Duration::ZERO).context("cannot search the match again"),
            self.bot_on_edited_position
                .poll(Duration::ZERO)
                .context("cannot ask the bot about this position"),
            self.pins.poll(Duration::ZERO).context("cannot check the pins"),
            self.log.poll(Duration::ZERO).context("cannot list the log"),
            self.match_table.poll(Duration::ZERO).context("cannot sort the matches"),
        ];
        results.into_iter().filter_map(Result::err).collect()
    }

    pub fn is_busy(&self) -> bool {
        let progress = [
            self.explanation.progress(),
            self.search_layer.progress(),
            self.changes.progress(),
            self.bot_rerun.progress(),
            self.bot_on_edited_position.progress(),
            self.flips.progress(),
            self.fixes.progress(),
            self.pins.progress(),
            self.log.progress(),
            self.match_rows.progress(),
            self.match_table.progress(),
        ];
        progress.iter().any(Option::is_some)
    }
}

impl Decision {
    fn edited_turn(&self) -> EditedTurn<'_> {
        EditedTurn { study: &self.study, turn: self.turn, edits: &self.position }
    }

    fn probe<'a>(&'a self, setup: &'a Setup) -> Probe<'a> {
        Probe {
            engine: &setup.engine,
            position: self.edited_turn(),
            pac: self.pac,
            values: &setup.values,
        }
    }
}

fn search_layer(
    (decision, weights): &(Decision, Option<Weights>),
    _: &mut Reporter<SearchLayer>,
) -> Result<SearchLayer> {
    let Decision { study, turn, pac, position } = decision;
    let rerun =
        rerun_turn(study, *turn, weights.as_ref().unwrap_or(study.weights_at(*turn)), position);
    let decided = rerun
        .as_ref()
        .and_then(|rerun| rerun.plan.decision(*pac))
        .context("the pac is not alive")?;
    Ok(SearchLayer::new(&study.tables, decided))
}

fn last_answer(
    (decision, setup): &(Decision, Setup),
    reporter: &mut Reporter<ViewTurn>,
) -> Result<ViewTurn> {
    let mut last = ViewTurn::default();
    setup.engine.run(
        &decision.edited_turn().inputs()?,
        &setup.values,
        &reporter.progress,
        &mut |_, answered| last = answered,
    )?;
    Ok(last)
}

type PinCommands = Vec<Option<Result<Command>>>;

fn pin_commands(
    (pins, setup): &(Shared<Pins>, Setup),
    reporter: &mut Reporter<PinCommands>,
) -> Result<PinCommands> {
    let is_program = setup.engine.as_program().is_some();
    let command = |pin: &Pin| {
        (pin.is_foreign == is_program)
            .then(|| pin.command(&setup.engine, &setup.values, &reporter.progress))
    };
    let commands = pins.pins.iter().map(command).collect();
    reporter.progress.check().map(|()| commands)
}
