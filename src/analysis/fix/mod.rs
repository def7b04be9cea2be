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

pub struct FixSearch<'a> {
    pub probe: Probe<'a>,
    pub wanted: Move,
    pub pins: &'a [Pin],
    /// For a program. The linked engine's work is bounded by counts, so its answer is the same
    /// everywhere.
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

/// New values for one or two weights.
type Edit<'a> = Vec<(&'a Weight, f64)>;

impl<'a> FixSearch<'a> {
    pub fn run(&self, progress: &Progress) -> Result<FixReport> {
        let (pac, wanted) = (self.pac()?, self.wanted);
        let without_fix =
            |obstacle| Ok(FixReport { obstacle: Some(obstacle), ..FixReport::default() });
        if let Err(impossible) = wanted.check(&self.probe.position.study.tables.maze, &pac) {
            return without_fix(format!("No weight can help, since {impossible}."));
        }
        self.probe.engine.table().ensure_any()?;
        let within = |share| match self.probe.engine.as_program() {
            Some(_) => progress.child_within(self.budget.mul_f64(share)),
            None => progress.child(),
        };
        let (searching, ranking) = (within(SEARCH_SHARE), within(1.0));
        let now = self.probe.decide(self.probe.values, progress)?;
        if self.is_wanted(now.orders[pac.id]) {
            return without_fix(format!(
                "No edit is needed: pac {} is given {} already.",
                pac.id, now.orders[pac.id]
            ));
        }

        let mut edits = Vec::new();
        let searched = self.search(&now, &mut edits, &searching, progress);
        let mut ran_out_of_time = is_out_of_time(searched, &searching, progress)?;
        edits.sort_by(|a, b| self.size(a).total_cmp(&self.size(b)));
        edits.truncate(MAX_FIXES);

        let mut fixes = Vec::new();
        ran_out_of_time |= is_out_of_time(
            self.assess(&edits, &mut fixes, &ranking, progress),
            &ranking,
            progress,
        )?;
        fixes.sort_by_key(|fix| (fix.broken_pins.len(), fix.changes));
        let obstacle =
            fixes.is_empty().then(|| obstacle(&self.probe, wanted, &now, ran_out_of_time));
        Ok(FixReport { fixes, obstacle, ran_out_of_time })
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
        if now.evidence.is_none() {
            // A slow program may have time for no more than the ends of each range.
            let ends = table.iter().flat_map(|weight| self.ends(weight)).map(|end| vec![end]);
            self.try_each(ends, usize::MAX, edits, searching, Ok)?;
        }
        let (mut ends, mut scanned) = (Vec::new(), 0);
        let scan = |weight| Ok((weight, self.probe.stretches(weight, now, searching)?));
        run_in_order(self.jobs, table.iter(), scan, |(weight, stretches)| {
            scanned += 1;
            progress.set(scanned, table.0.len() + MAX_FIXES);
            if let Some(stretches) = stretches {
                edits.retain(|edit| edit[0].0 != weight);
                edits.extend(
                    self.nearest_wanted(weight, &stretches).map(|value| vec![(weight, value)]),
                );
                let flips_at = |&(_, end): &(&Weight, f64)| {
                    let is_there = |stretch: &&Stretch| stretch.nearest(end) == end;
                    stretches
                        .iter()
                        .filter(is_there)
                        .any(|stretch| stretch.command != now.orders[self.probe.pac])
                };
                ends.extend(self.ends(weight).map(|end| (flips_at(&end), end)));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        if !edits.is_empty() {
            return Ok(());
        }
        // An end that gives some other command has removed one obstacle already, so its pairs come
        // first.
        ends.sort_by_key(|&(flips, _)| !flips);
        let pairs_from = |first: usize| {
            ends[first + 1..].iter().map(|second| vec![ends[first].1, second.1]).collect::<Vec<_>>()
        };
        let pairs = (0..ends.len()).flat_map(pairs_from).filter(|pair| pair[0].0 != pair[1].0);
        self.try_each(pairs.take(MAX_PAIR_TRIES), ENOUGH_PAIRS, edits, searching, |pair| {
            self.shrunk(pair, searching)
        })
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
        let attempt =
            |edit: Edit<'a>| self.works(&edit, progress)?.then(|| refine(edit)).transpose();
        run_in_order(self.jobs, candidates, attempt, |edit| {
            edits.extend(edit);
            Ok(if edits.len() < enough {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            })
        })
    }

    /// Moves each weight of an edit back towards its present value, as far as the edit still works.
    fn shrunk(&self, mut edit: Edit<'a>, progress: &Progress) -> Result<Edit<'a>> {
        for index in 0..edit.len() {
            let (weight, mut working) = edit[index];
            let mut failing = weight.value_in(self.probe.values);
            for _ in 0..HALVINGS {
                let Some(middle) = between(weight, failing, working) else { break };
                edit[index].1 = middle;
                if self.works(&edit, progress)? {
                    working = middle;
                } else {
                    failing = middle;
                }
            }
            edit[index].1 = working;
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
        let Probe { engine, values, position, .. } = self.probe;
        let inputs = Inputs::of(position.study);
        let run = |(index, set): (usize, Values)| {
            let (values, progress) =
                (values.overlaid(&set), if index < 2 { progress } else { ranking });
            let holds = |pin: &Pin| Ok(pin.demand.allows(pin.command(engine, &values, progress)?));
            let held = self.pins.iter().map(holds).collect::<Result<Vec<bool>>>()?;
            Ok((set, engine.orders(&inputs, &values, progress)?, held))
        };
        let sets =
            std::iter::once(Values::default()).chain(edits.iter().map(|edit| values_of(edit)));
        let mut unedited: Option<(Vec<Orders>, Vec<bool>)> = None;
        run_in_order(self.jobs, sets.enumerate(), run, |(set, orders, held)| {
            match &unedited {
                None => unedited = Some((orders, held)),
                Some((old_orders, old_held)) => {
                    let changed = |(old, new): (&Orders, &Orders)| {
                        PacId::ALL.iter().filter(|&&id| old[id] != new[id]).count()
                    };
                    let broken_pins =
                        (0..held.len()).filter(|&pin| old_held[pin] && !held[pin]).collect();
                    fixes.push(Fix {
                        set,
                        changes: old_orders.iter().zip(&orders).map(changed).sum(),
                        broken_pins,
                    });
                }
            }
            Ok(ControlFlow::Continue(()))
        })
    }

    fn nearest_wanted(&self, weight: &Weight, stretches: &[Stretch]) -> Option<f64> {
        let current = weight.value_in(self.probe.values);
        let wanted = stretches.iter().filter(|stretch| self.is_wanted(stretch.command));
        wanted
            .map(|stretch| stretch.nearest(current))
            .min_by(|a, b| (a - current).abs().total_cmp(&(b - current).abs()))
    }

    fn ends(&self, weight: &'a Weight) -> impl Iterator<Item = (&'a Weight, f64)> {
        let current = weight.value_in(self.probe.values);
        [weight.min, weight.max]
            .into_iter()
            .filter(move |&end| end != current)
            .map(move |end| (weight, end))
    }

    /// In shares of the weights' ranges. A switch has no smaller edit, so it counts as a middling
    /// one.
    fn size(&self, edit: &Edit<'_>) -> f64 {
        let size = |&(weight, value): &(&Weight, f64)| match weight.kind {
            Kind::Switch => 0.25,
            _ => (value - weight.value_in(self.probe.values)).abs() / weight.span(),
        };
        edit.iter().map(size).sum()
    }

    fn works(&self, edit: &Edit<'_>, progress: &Progress) -> Result<bool> {
        let decided = self.probe.decide(&self.probe.values.overlaid(&values_of(edit)), progress)?;
        Ok(self.is_wanted(decided.orders[self.probe.pac]))
    }

    fn is_wanted(&self, command: Command) -> bool {
        self.pac().is_ok_and(|pac| {
            self.wanted.is_made_by(&self.probe.position.study.tables.maze, &pac, command)
        })
    }

    fn pac(&self) -> Result<Pac> {
        let Probe { position, pac: id, .. } = self.probe;
        let pac = position.input()?.my_pacs().find(|pac| pac.id == id);
        pac.with_context(|| {
            format!(
                "player {} has no living pac {id} on turn {}",
                position.study.side.index(),
                position.turn
            )
        })
    }
}

fn values_of(edit: &Edit<'_>) -> Values {
    Values(edit.iter().map(|(weight, value)| (weight.name.clone(), *value)).collect())
}

/// Whether `work` ended because its time was up. Any other failure is passed on.
fn is_out_of_time(work: Result<()>, timed: &Progress, progress: &Progress) -> Result<bool> {
    progress.check()?;
    work.map(|()| false).or_else(|error| if timed.is_cancelled() { Ok(true) } else { Err(error) })
}
