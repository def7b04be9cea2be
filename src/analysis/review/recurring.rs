//! Ranks the themes that recur over many reviews, which tells an author what to work on.

use std::collections::BTreeMap;

use super::moment::{Moment, Theme};
use super::Review;

#[derive(Clone, Debug, PartialEq)]
pub struct Recurring {
    pub theme: Theme,
    /// The sum of its moments' costs.
    pub total_cost: f64,
    /// Each moment with the index of its review, costliest first.
    pub examples: Vec<(usize, Moment)>,
}

/// The themes of these reviews' moments, costliest first.
pub fn rank<'a>(reviews: impl IntoIterator<Item = &'a Review>) -> Vec<Recurring> {
    let mut by_theme: BTreeMap<Theme, Vec<(usize, Moment)>> = BTreeMap::new();
    for (index, review) in reviews.into_iter().enumerate() {
        for moment in &review.moments {
            by_theme.entry(moment.theme).or_default().push((index, moment.clone()));
        }
    }
    let recurring = |(theme, mut examples): (Theme, Vec<(usize, Moment)>)| {
        examples.sort_by(|a, b| b.1.cost.mean.total_cmp(&a.1.cost.mean));
        Recurring {
            theme,
            total_cost: examples.iter().map(|(_, moment)| moment.cost.mean).sum(),
            examples,
        }
    };
    let mut ranking: Vec<Recurring> = by_theme.into_iter().map(recurring).collect();
    ranking.sort_by(|a, b| b.total_cost.total_cmp(&a.total_cost));
    ranking
}
