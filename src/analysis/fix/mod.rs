//! Searches for the smallest edits of one or two weights that make an engine choose a wanted move.

mod obstacle;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};

use crate::analysis::what_if::engine::{Decided, Inputs, Values, Weight};
use crate::analysis::what_if::flips::{between, Probe, Stretch};
use crate::analysis::what_if::pins::Pin;
use crate::bot::forced_move::Move;
use crate::bot::weights::Kind;
use crate::game::command::{Command, Orders};
use crate::game::pac::{Pac, PacId};
use crate::support::progress::Progress;
use crate::support::thread_pool::run_in_order;
use obstacle::obstacle;

/// How many of the smallest edits are run over the whole match, to be ranked.
const MAX_FIXES: usize = 8;
/// How many edits of two weights are tried, and how many that work are enough.
const MAX_PAIR_TRIES: usize = 600;
const ENOUGH_PAIRS: usize = 3;
/// How often each weight of a pair is moved halfway back.
const HALVINGS: usize = 6;
/// The share of a time budget that goes to finding edits. The rest is for ranking them.
const SEARCH_SHARE: f64 = 0.7;
/// A switch has no smaller edit, so it counts as one of this share of a range.
const SWITCH_SIZE: f64 = 0.25;

pub struct FixSearch<'a> {
    pub probe: Probe<'a>,
    pub wanted: Move,
    pub pins: &'a [Pin],
    /// For an engine that is not quick. A quick one's work is bounded by counts, so its answer is
    /// the same everywhere.
    pub budget: Duration,
    pub jobs: NonZeroUsize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// The one or two values to lay over the others.
    pub set: Values,
    /// How many commands of the match change, the wanted one included.
    pub changes: usize,
    /// The pins, by index, that hold without the edit and not with it.
    pub broken_pins: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FixReport {
    /// Those that break the fewest pins come first, then those that change the fewest commands.
    pub fixes: Vec<Fix>,
    /// Why there is none, in a sentence or two.
    pub obstacle: Option<String>,
    /// Whether the time budget cut the search short.
    pub ran_out_of_time: bool,
}

/// One weight at another value.
#[derive(Clone, Copy)]
struct Setting<'a> {
    weight: &'a Weight,
    value: f64,
}

/// New values for one or two weights.
type Edit<'a> = Vec<Setting<'a>>;

/// What the whole match and the pins come to under one edit.
struct Outcome {
    orders: Vec<Orders>,
    held_pins: Vec<bool>,
}

impl FixReport {
    fn without_fix(obstacle: String) -> Self {
        Self { obstacle: Some(obstacle), ..Self::default() }
    }
}

impl<'a> FixSearch<'a> {
    pub fn run(&self, progress: &Progress) -> Result<FixReport> {
        let pac = self.pac()?;
        if let Err(impossible) = self.wanted.check(&self.probe.position.study.tables.maze, &pac) {
            return Ok(FixReport::without_fix(format!("No weight can help, since {impossible}.")));
        }
        self.probe.engine.table().ensure_any()?;
        let searching = self.within(SEARCH_SHARE, progress);
        let ranking = self.within(1.0, progress);
        let now = self.probe.decide(self.probe.values, progress)?;
        let command = now.orders[pac.id];
        if self.is_wanted(command) {
            let obstacle = format!("No edit is needed: pac {} is given {command} already.", pac.id);
            return Ok(FixReport::without_fix(obstacle));
        }

        let mut report = FixReport::default();
        let mut edits = Vec::new();
        let searched = self.search(&now, &mut edits, &searching, progress);
        report.ran_out_of_time = is_out_of_time(searched, &searching, progress)?;
        edits.sort_by(|a, b| self.size(a).total_cmp(&self.size(b)));
        edits.truncate(MAX_FIXES);

        let assessed = self.assess(&edits, &mut report.fixes, &ranking, progress);
        report.ran_out_of_time |= is_out_of_time(assessed, &ranking, progress)?;
        report.fixes.sort_by_key(|fix| (fix.broken_pins.len(), fix.changes));
        if report.fixes.is_empty() {
            report.obstacle =
                Some(obstacle(&self.probe, self.wanted, &now, report.ran_out_of_time));
        }
        Ok(report)
    }

    /// A handle that cancels itself after this `share` of the budget, if the engine needs a budget.
    fn within(&self, share: f64, progress: &Progress) -> Progress {
        if self.probe.engine.abilities().is_quick {
            return progress.child();
        }
        progress.child_within(self.budget.mul_f64(share))
    }

    /// Adds the edits that work. Two weights are tried only if no single one does.
    fn search(
        &self,
        now: &Decided,
        edits: &mut Vec<Edit<'a>>,
        searching: &Progress,
        progress: &Progress,
    ) -> Result<()> {
        let table = self.probe.engine.table();
        if !self.probe.engine.abilities().is_quick {
            // A slow program may have time for no more than the ends of each range.
            let ends = table.iter().flat_map(|weight| self.ends(weight)).map(|end| vec![end]);
            self.try_each(ends, usize::MAX, edits, searching, Ok)?;
        }
        // An end that gives some other command has removed one obstacle already.
        let mut flipping_ends = Vec::new();
        let mut other_ends = Vec::new();
        let mut scanned = 0;
        let scan = |weight| Ok((weight, self.probe.stretches(weight, now, searching)?));
        run_in_order(self.jobs, table.iter(), scan, |(weight, stretches)| {
            scanned += 1;
            progress.set(scanned, table.0.len() + MAX_FIXES);
            let Some(stretches) = stretches else { return Ok(ControlFlow::Continue(())) };
            edits.retain(|edit| edit[0].weight != weight);
            if let Some(value) = self.nearest_wanted(weight, &stretches) {
                edits.push(vec![Setting { weight, value }]);
            }
            for end in self.ends(weight) {
                let there =
                    stretches.iter().find(|stretch| stretch.nearest(end.value) == end.value);
                if there.is_some_and(|stretch| stretch.command != now.orders[self.probe.pac]) {
                    flipping_ends.push(end);
                } else {
                    other_ends.push(end);
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if !edits.is_empty() {
            return Ok(());
        }
        let pairs = pairs_of(&[flipping_ends, other_ends].concat());
        let shrink = |pair| self.shrunk(pair, searching);
        self.try_each(pairs.into_iter(), ENOUGH_PAIRS, edits, searching, shrink)
    }

    /// Adds those of `candidates` that work, each after `refine`, until there are `enough`.
    fn try_each(
        &self,
        candidates: impl Iterator<Item = Edit<'a>> + Send,
        enough: usize,
        edits: &mut Vec<Edit<'a>>,
        progress: &Progress,
        refine: impl Fn(Edit<'a>) -> Result<Edit<'a>> + Sync,
    ) -> Result<()> {
        run_in_order(
            self.jobs,
            candidates,
            |edit| if self.works(&edit, progress)? { refine(edit).map(Some) } else { Ok(None) },
            |edit| {
                edits.extend(edit);
                if edits.len() >= enough {
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    /// Moves each weight of an edit back towards its present value, as far as the edit still works.
    fn shrunk(&self, mut edit: Edit<'a>, progress: &Progress) -> Result<Edit<'a>> {
        for index in 0..edit.len() {
            let Setting { weight, value: mut working } = edit[index];
            let mut failing = weight.value_in(self.probe.values);
            for _ in 0..HALVINGS {
                let Some(middle) = between(weight, failing, working) else { break };
                edit[index].value = middle;
                if self.works(&edit, progress)? {
                    working = middle;
                } else {
                    failing = middle;
                }
            }
            edit[index].value = working;
        }
        Ok(edit)
    }

    /// Runs the whole match and the pins with each edit. The first is finished even past the time
    /// budget.
    fn assess(
        &self,
        edits: &[Edit<'a>],
        fixes: &mut Vec<Fix>,
        ranking: &Progress,
        progress: &Progress,
    ) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let unedited = self.outcome(&Values::default(), progress)?;
        run_in_order(
            self.jobs,
            edits.iter().map(values_of).enumerate(),
            |(index, set)| {
                let edited = self.outcome(&set, if index == 0 { progress } else { ranking })?;
                Ok(unedited.fix_to(&edited, set))
            },
            |fix| {
                fixes.push(fix);
                Ok(ControlFlow::Continue(()))
            },
        )
    }

    fn outcome(&self, set: &Values, progress: &Progress) -> Result<Outcome> {
        let Probe { engine, values, position, .. } = self.probe;
        let values = values.overlaid(set);
        let mut held_pins = Vec::new();
        for pin in self.pins {
            held_pins.push(pin.demand.allows(pin.command(engine, &values, progress)?));
        }
        let orders = engine.orders(&Inputs::of(position.study), &values, progress)?;
        Ok(Outcome { orders, held_pins })
    }

    fn nearest_wanted(&self, weight: &Weight, stretches: &[Stretch]) -> Option<f64> {
        let current = weight.value_in(self.probe.values);
        let wanted = stretches.iter().filter(|stretch| self.is_wanted(stretch.command));
        wanted
            .map(|stretch| stretch.nearest(current))
            .min_by(|a, b| (a - current).abs().total_cmp(&(b - current).abs()))
    }

    fn ends(&self, weight: &'a Weight) -> impl Iterator<Item = Setting<'a>> {
        let current = weight.value_in(self.probe.values);
        let others = [weight.min, weight.max].into_iter().filter(move |&end| end != current);
        others.map(move |value| Setting { weight, value })
    }

    /// In shares of the weights' ranges.
    fn size(&self, edit: &Edit<'_>) -> f64 {
        let mut size = 0.0;
        for Setting { weight, value } in edit {
            size += match weight.kind {
                Kind::Switch => SWITCH_SIZE,
                _ => (value - weight.value_in(self.probe.values)).abs() / weight.span(),
            };
        }
        size
    }

    fn works(&self, edit: &Edit<'_>, progress: &Progress) -> Result<bool> {
        let decided = self.probe.decide(&self.probe.values.overlaid(&values_of(edit)), progress)?;
        Ok(self.is_wanted(decided.orders[self.probe.pac]))
    }

    fn is_wanted(&self, command: Command) -> bool {
        let maze = &self.probe.position.study.tables.maze;
        self.pac().is_ok_and(|pac| self.wanted.is_made_by(maze, &pac, command))
    }

    fn pac(&self) -> Result<Pac> {
        let Probe { position, pac: id, .. } = self.probe;
        position.study.living_pac(position.turn, id)?;
        let pac = position.input()?.my_pacs().find(|pac| pac.id == id);
        pac.with_context(|| format!("pac {id} is not in the edited position"))
    }
}

impl Outcome {
    /// The fix that `set` is, given that it turns this outcome into `edited`.
    fn fix_to(&self, edited: &Self, set: Values) -> Fix {
        let mut changes = 0;
        for (old, new) in self.orders.iter().zip(&edited.orders) {
            changes += PacId::ALL.iter().filter(|&&id| old[id] != new[id]).count();
        }
        let pins = 0..self.held_pins.len();
        let broken_pins = pins.filter(|&pin| self.held_pins[pin] && !edited.held_pins[pin]);
        Fix { set, changes, broken_pins: broken_pins.collect() }
    }
}

/// The first [`MAX_PAIR_TRIES`] pairs of settings of two different weights.
fn pairs_of<'a>(settings: &[Setting<'a>]) -> Vec<Edit<'a>> {
    let mut pairs = Vec::new();
    for (index, &first) in settings.iter().enumerate() {
        let seconds = settings[index + 1..].iter().filter(|second| second.weight != first.weight);
        pairs.extend(seconds.map(|&second| vec![first, second]));
    }
    pairs.truncate(MAX_PAIR_TRIES);
    pairs
}

fn values_of(edit: &Edit<'_>) -> Values {
    Values(edit.iter().map(|setting| (setting.weight.name.clone(), setting.value)).collect())
}

/// Whether `work` ended because its time was up. Any other failure is passed on.
fn is_out_of_time(work: Result<()>, timed: &Progress, progress: &Progress) -> Result<bool> {
    progress.check()?;
    match work {
        Ok(()) => Ok(false),
        Err(_) if timed.is_cancelled() => Ok(true),
        Err(error) => Err(error),
    }
}
