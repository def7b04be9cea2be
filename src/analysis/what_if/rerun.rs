//! Gives an engine the input of a recorded side again, and finds the commands that come out
//! differently.

use std::sync::Arc;
use std::thread;

use anyhow::{anyhow, Result};

use super::changes::Change;
use super::engine::{Engine, Inputs, Values};
use crate::analysis::study::Study;
use crate::analysis::words::count;
use crate::game::command::Orders;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::replay::{LoggedPlan, Problem, ViewTurn};
use crate::support::progress::Progress;

/// A log with a flaw in every record says so this often, and then counts.
const MAX_PROBLEMS: usize = 5;

/// A re-run, whole or so far. It is cheap to copy.
#[derive(Clone, Debug, Default)]
pub struct SideRerun {
    /// What the engine answered and logged, in order.
    pub turns: Vec<(Turn, Arc<ViewTurn>)>,
    /// The commands that differ from the recorded ones.
    pub changes: Vec<Change>,
    /// How many commands were recorded, and so could be compared.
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
/// A program is run twice, side by side, since its changes mean little if it does not agree with
/// itself.
pub fn rerun_side(
    study: &Study,
    engine: &Engine,
    values: &Values,
    progress: &Progress,
    mut watch: impl FnMut(&SideRerun),
) -> Result<SideRerun> {
    let (inputs, is_program) = (Inputs::of(study), engine.as_program().is_some());
    let (mut rerun, second_progress) = (SideRerun::default(), progress.child());
    thread::scope(|scope| {
        let second =
            is_program.then(|| scope.spawn(|| engine.orders(&inputs, values, &second_progress)));
        let run = engine.run(&inputs, values, progress, &mut |turn, answered| {
            rerun.add(study, turn, answered, is_program);
            progress.set(rerun.turns.len(), inputs.turns.len());
            watch(&rerun);
        });
        rerun.problems = counted(run.inspect_err(|_| second_progress.cancel())?);
        if let Some(second) = second {
            let second = second.join().map_err(|_| anyhow!("the second run has crashed"))?;
            progress.check()?;
            match second {
                Ok(orders) => rerun.disagrees_from = rerun.first_difference(&orders),
                Err(error) => {
                    rerun.problems.push(Problem::new(format!("on a second run, {error:#}")))
                }
            }
        }
        Ok(rerun)
    })
}

impl SideRerun {
    pub fn turn(&self, turn: Turn) -> Option<&ViewTurn> {
        let index = self.turns.binary_search_by_key(&turn, |(turn, _)| *turn).ok()?;
        Some(&self.turns[index].1)
    }

    pub fn plan(&self, turn: Turn, pac: PacId) -> Option<&LoggedPlan> {
        self.turn(turn)?.plan(pac)
    }

    /// What the reader must know before trusting the changes, a sentence each.
    pub fn caveats(&self) -> Vec<String> {
        let disagreement = self.disagrees_from.map(|turn| {
            format!(
                "The bot disagrees with itself: two runs on the same input differ from turn {turn}, so a change \
                 may be chance. It may use a clock, unseeded random numbers or uninitialised memory."
            )
        });
        let approximation = self.approximate_from.map(|turn| {
            format!("Turns from {turn} on are approximate: the bot may remember a past that did not happen.")
        });
        disagreement.into_iter().chain(approximation).collect()
    }

    fn add(&mut self, study: &Study, turn: Turn, answered: ViewTurn, believes_its_answers: bool) {
        let recorded =
            study.view_turn(turn).and_then(|entry| entry.answer.as_ref().and(entry.orders));
        let follows_gap = turn.index() != self.turns.len();
        if follows_gap || (believes_its_answers && !self.changes.is_empty()) {
            self.approximate_from.get_or_insert(turn);
        }
        if let (Some(recorded), Some(orders), Some(input)) =
            (recorded, answered.orders, &answered.observation)
        {
            for pac in
                input.my_pacs().map(|pac| pac.id).filter(|&pac| is_recorded(study, turn, pac))
            {
                let (from, to) = (recorded[pac], orders[pac]);
                self.changes.extend((from != to).then_some(Change { turn, pac, from, to }));
                self.compared += 1;
            }
        }
        self.turns.push((turn, Arc::new(answered)));
    }

    fn first_difference(&self, others: &[Orders]) -> Option<Turn> {
        let mut pairs = self.turns.iter().zip(others);
        pairs
            .find(|((_, answered), other)| answered.orders.as_ref() != Some(other))
            .map(|((turn, _), _)| *turn)
    }
}

/// A log knows only the commands that its records give.
fn is_recorded(study: &Study, turn: Turn, pac: PacId) -> bool {
    let plans = study.view_turn(turn).map_or(&[][..], |entry| &entry.plans);
    let mut commanded = plans.iter().filter(|plan| plan.command.is_some()).peekable();
    study.replay.truth.is_some()
        || commanded.peek().is_none()
        || commanded.any(|plan| plan.pac == pac)
}

fn counted(mut problems: Vec<Problem>) -> Vec<Problem> {
    let surplus = problems.split_off(problems.len().min(MAX_PROBLEMS)).len();
    problems.extend(
        (surplus > 0)
            .then(|| Problem::new(format!("its records have {}", count(surplus, "more flaw")))),
    );
    problems
}
