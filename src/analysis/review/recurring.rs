//! Ranks the themes that recur over many reviews, which tells an author what to work on.

use std::collections::BTreeMap;

use super::moment::{Moment, MomentKind, Theme};

#[derive(Clone, Debug, PartialEq)]
pub struct Recurring {
    pub kind: MomentKind,
    pub theme: Theme,
    /// The sum of its moments' prices.
    pub total_cost: f64,
    /// The steps of those that have none.
    pub lost_steps: usize,
    /// Each moment with the index of its review, costliest first.
    pub examples: Vec<(usize, Moment)>,
}

/// The themes of these reviews' moments, costliest first.
pub fn rank<'a>(reviews: impl IntoIterator<Item = &'a [Moment]>) -> Vec<Recurring> {
    let mut by_theme: BTreeMap<_, Vec<(usize, Moment)>> = BTreeMap::new();
    for (index, moments) in reviews.into_iter().enumerate() {
        for moment in moments {
            by_theme.entry((moment.kind, moment.theme)).or_default().push((index, moment.clone()));
        }
    }
    let mut ranking = Vec::new();
    for ((kind, theme), mut examples) in by_theme {
        examples.sort_by(|(_, a), (_, b)| a.compare_by_gravity(b));
        let total_cost = examples.iter().map(|(_, moment)| moment.priced_cost()).sum();
        let lost_steps = examples.iter().map(|(_, moment)| moment.lost_steps()).sum();
        ranking.push(Recurring { kind, theme, total_cost, lost_steps, examples });
    }
    ranking.sort_by(|a, b| {
        b.total_cost.total_cmp(&a.total_cost).then(b.lost_steps.cmp(&a.lost_steps))
    });
    ranking
}
