//! What `review` says about many matches: the themes that recur, each with its examples.

use std::fmt;

use serde::Serialize;

use super::report::{MomentReport, Source};
use crate::analysis::review::moment::{MomentKind, Theme};
use crate::analysis::review::recurring::{rank, Recurring};
use crate::analysis::review::Review;
use crate::analysis::words::count;
use crate::support::label::inline;

/// The text gives so many examples of a theme. The JSON has them all.
const EXAMPLES_SHOWN: usize = 3;

#[derive(Serialize)]
pub struct Ranking<'a> {
    matches: usize,
    recurring: Vec<ThemeReport<'a>>,
}

#[derive(Serialize)]
struct ThemeReport<'a> {
    theme: Theme,
    kind: MomentKind,
    label: &'static str,
    total_cost: f64,
    examples: Vec<Example<'a>>,
}

#[derive(Serialize)]
struct Example<'a> {
    #[serde(flatten)]
    source: &'a Source,
    #[serde(flatten)]
    moment: MomentReport,
}

impl<'a> Ranking<'a> {
    pub fn new(reviews: &'a [(Source, Review)]) -> Self {
        let report = |Recurring { theme, total_cost, examples }: Recurring| {
            let examples = examples.iter().map(|(index, moment)| Example {
                source: &reviews[*index].0,
                moment: MomentReport::new(moment),
            });
            ThemeReport {
                theme,
                kind: theme.kind(),
                label: theme.label(),
                total_cost,
                examples: examples.collect(),
            }
        };
        let ranked = rank(reviews.iter().map(|(_, review)| review));
        Self { matches: reviews.len(), recurring: ranked.into_iter().map(report).collect() }
    }
}

impl fmt::Display for Ranking<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "What cost most in {} reviewed, in points of win chance", self.matches)?;
        for ThemeReport { kind, label, total_cost, examples, .. } in &self.recurring {
            let (kind, moments) = (kind.label().to_lowercase(), count(examples.len(), "moment"));
            write!(f, "\n{:>6.0}  {label} ({kind}, {moments})", 100.0 * total_cost)?;
            for Example { source, moment } in examples.iter().take(EXAMPLES_SHOWN) {
                write!(
                    f,
                    "\n{:>12.0}  {source}, turn {}: {}",
                    100.0 * moment.cost,
                    moment.turn,
                    inline(&moment.text)
                )?;
            }
        }
        Ok(())
    }
}
