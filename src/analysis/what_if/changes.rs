//! Which moves change: an engine is given the input of a recorded side again, and its commands are
//! compared. It is the same for the linked engine and for a program.

use std::sync::Arc;
use std::thread;

use anyhow::{anyhow, Result};
use serde::Serialize;

use super::engine::{Engine, Inputs, Values};
use crate::analysis::study::Study;
use crate::analysis::words::count;
use crate::game::command::{Command, Orders};
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::{Problem, ViewTurn};
use crate::support::progress::Progress;

/// A log with a flaw in every record says so this often, and then counts.
const MAX_PROBLEMS: usize = 5;

/// A command that would be different.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Change {
    pub turn: Turn,
    pub pac: PacId,
    pub from: Command,
    pub to: Command,
}

/// What an engine's commands are compared with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reference {
    /// The commands in the file.
    Recorded,
    /// Those that today's linked engine gives with the recorded weights. Only an edit of the
    /// weights then shows as a change, whoever played.
    Unedited,
}

/// A re-run, whole or so far. It is cheap to copy.
#[derive(Clone, Debug, Default)]
pub struct SideRerun {
    /// What the engine answered and logged, in order.
    pub turns: Vec<(Turn, Arc<ViewTurn>)>,
    /// The commands that differ from the reference.
    pub changes: Vec<Change>,
    /// How many commands could be compared.
    pub compared: usize,
    /// From here on the engine may believe in a past that did not happen.
    pub approximate_from: Option<Turn>,
    /// The first turn on which a second run of the same program gave other commands.
    pub disagrees_from: Option<Turn>,
    /// The flaws in its debug records.
    pub problems: Vec<Problem>,
}

/// Runs `engine` over the side of `study`, showing `watch` the result after each turn.
///
/// An engine that may not repeat itself is run twice, side by side, since its changes mean little
/// if it does not.
pub fn rerun_side(
    study: &Study,
    engine: &Engine,
    values: &Values,
    reference: Reference,
    progress: &Progress,
    mut watch: impl FnMut(&SideRerun),
) -> Result<SideRerun> {
    let inputs = Inputs::of(study);
    let abilities = engine.abilities();
    let second_progress = progress.child();
    let mut rerun = SideRerun::default();
    thread::scope(|scope| {
        let second_run = (!abilities.is_repeatable)
            .then(|| scope.spawn(|| engine.orders(&inputs, values, &second_progress)));
        let problems = engine.run(&inputs, values, progress, &mut |turn, answered| {
            let follows_gap = turn.index() != rerun.turns.len();
            if follows_gap || (!abilities.knows_what_was_sent && !rerun.changes.is_empty()) {
                rerun.approximate_from.get_or_insert(turn);
            }
            rerun.add(study, reference, turn, answered);
            progress.set(rerun.turns.len(), inputs.turns.len());
            watch(&rerun);
        });
        rerun.problems = counted(problems.inspect_err(|_| second_progress.cancel())?);
        if let Some(second_run) = second_run {
            let orders = second_run.join().map_err(|_| anyhow!("the second run has crashed"))?;
            progress.check()?;
            match orders {
                Ok(orders) => rerun.disagrees_from = rerun.first_difference(&orders),
                Err(error) => {
                    rerun.problems.push(Problem::new(format!("on a second run, {error:#}")))
                }
            }
        }
        Ok(rerun)
    })
}

/// Where today's linked engine gives another command than it logged. The study has searched every
/// turn already, so nothing is run.
pub fn changes_by_engine(study: &Study) -> Vec<Change> {
    let mut changes = Vec::new();
    let after_gap = study.approximate_from();
    for (turn, rerun) in study.reruns() {
        if !study.is_built_in() || after_gap.is_some_and(|after_gap| turn >= after_gap) {
            break;
        }
        for decision in &rerun.plan.decisions {
            let pac = decision.pac.id;
            let logged = study.view_turn(turn).and_then(|entry| entry.plan(pac)?.command);
            if let Some(from) = logged.filter(|&logged| logged != decision.command) {
                changes.push(Change { turn, pac, from, to: decision.command });
            }
        }
    }
    changes
}

impl Reference {
    fn command(self, study: &Study, turn: Turn, pac: PacId) -> Option<Command> {
        match self {
            Self::Recorded => recorded_command(study, turn, pac),
            Self::Unedited => Some(study.rerun(turn)?.plan.decision(pac)?.command),
        }
    }
}

impl SideRerun {
    pub fn turn(&self, turn: Turn) -> Option<&ViewTurn> {
        let index = self.turns.binary_search_by_key(&turn, |(turn, _)| *turn).ok()?;
        Some(&self.turns[index].1)
    }

    /// What the reader must know before trusting the changes, a sentence each.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if let Some(turn) = self.disagrees_from {
            caveats.push(format!(
                "The bot disagrees with itself: two runs on the same input differ from turn \
                 {turn}, so a change may be chance. It may use a clock, unseeded random numbers or \
                 uninitialised memory."
            ));
        }
        if let Some(turn) = self.approximate_from {
            caveats.push(format!(
                "Turns from {turn} on are approximate: the bot may remember a past that did not \
                 happen."
            ));
        }
        caveats
    }

    fn add(&mut self, study: &Study, reference: Reference, turn: Turn, answered: ViewTurn) {
        if let (Some(orders), Some(input)) = (answered.orders, &answered.observation) {
            for pac in input.my_pacs().map(|pac| pac.id) {
                let Some(from) = reference.command(study, turn, pac) else { continue };
                self.compared += 1;
                if from != orders[pac] {
                    self.changes.push(Change { turn, pac, from, to: orders[pac] });
                }
            }
        }
        self.turns.push((turn, Arc::new(answered)));
    }

    fn first_difference(&self, others: &[Orders]) -> Option<Turn> {
        for ((turn, answered), other) in self.turns.iter().zip(others) {
            if answered.orders.as_ref() != Some(other) {
                return Some(*turn);
            }
        }
        None
    }
}

/// A log knows only the commands that its records give.
fn recorded_command(study: &Study, turn: Turn, pac: PacId) -> Option<Command> {
    let entry = study.view_turn(turn).filter(|entry| entry.answer.is_some())?;
    let logs_commands = entry.plans.iter().any(|plan| plan.command.is_some());
    if study.replay.truth.is_none() && logs_commands {
        entry.plan(pac)?.command?;
    }
    Some(entry.orders?[pac])
}

fn counted(mut problems: Vec<Problem>) -> Vec<Problem> {
    if problems.len() > MAX_PROBLEMS {
        let surplus = count(problems.len() - MAX_PROBLEMS, "more flaw");
        problems.truncate(MAX_PROBLEMS);
        problems.push(Problem::new(format!("its records have {surplus}")));
    }
    problems
}
