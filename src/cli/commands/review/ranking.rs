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
    lost_steps: usize,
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
        let ranked = rank(reviews.iter().map(|(_, review)| review.moments.as_slice()));
        let recurring = ranked.iter().map(|recurring| ThemeReport::new(reviews, recurring));
        Self { matches: reviews.len(), recurring: recurring.collect() }
    }
}

impl<'a> ThemeReport<'a> {
    fn new(reviews: &'a [(Source, Review)], recurring: &Recurring) -> Self {
        let &Recurring { kind, theme, total_cost, lost_steps, .. } = recurring;
        let mut examples = Vec::new();
        for (index, moment) in &recurring.examples {
            let (source, _) = &reviews[*index];
            examples.push(Example { source, moment: MomentReport::new(moment) });
        }
        Self { theme, kind, label: theme.label(), total_cost, lost_steps, examples }
    }
}

impl fmt::Display for Ranking<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "What cost most in {} reviewed, in points of win chance", self.matches)?;
        for ThemeReport { kind, label, total_cost, lost_steps, examples, .. } in &self.recurring {
            let mut details = vec![kind.label().to_lowercase(), count(examples.len(), "moment")];
            if *lost_steps > 0 {
                details.push(format!("{} with no price", count(*lost_steps, "step")));
            }
            let is_priced = examples.iter().any(|example| example.moment.playouts > 0);
            let total = if is_priced { format!("{:.0}", 100.0 * total_cost) } else { "-".into() };
            write!(f, "\n{total:>6}  {label} ({})", details.join(", "))?;
            for Example { source, moment } in examples.iter().take(EXAMPLES_SHOWN) {
                let MomentReport { figure, turn, text, .. } = moment;
                write!(f, "\n{figure:>16}  {source}, turn {turn}: {}", inline(text))?;
            }
        }
        Ok(())
    }
}
