//! Reviews a match for one side: how its chance of winning went, and which decisions cost most.
//!
//! `docs/review.md` has the method and what it measures. Every random number comes from a fixed seed, so a review
//! is the same on any number of threads.

pub mod account;
mod belief;
mod candidates;
pub mod estimate;
mod harvest;
mod left_pellets;
mod misfortune;
pub mod moment;
pub mod options;
mod price;
pub mod recurring;
mod rollout;
mod second_opinion;
mod summary;
mod suspects;
mod trial;
mod waste;
pub mod win_chance;

#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

use anyhow::Result;

use super::study::Study;
use crate::support::progress::Progress;
use account::Account;
use moment::Moment;
use price::Prices;
use rollout::Rollouts;
use win_chance::Positions;

/// A review has at most so many moments, and none that costs less than this.
const MOST_MOMENTS: usize = 6;
const LEAST_COST: f64 = 0.03;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub summary: String,
    /// At the start of each turn.
    pub win_chance: Vec<f64>,
    /// Costliest first.
    pub moments: Vec<Moment>,
    pub account: Account,
    /// Without the truth, everything rests on what the side could know, and bad luck cannot be
    /// told.
    pub has_truth: bool,
    /// More moments may come, and push these out.
    pub is_provisional: bool,
}

impl Review {
    /// Reviews the studied side, and shows `on_provisional` each result on the way.
    pub fn new(
        study: &Study,
        threads: NonZeroUsize,
        progress: &Progress,
        mut on_provisional: impl FnMut(&Self),
    ) -> Result<Self> {
        let positions = Positions::new(study);
        let mut review = Self {
            summary: String::new(),
            win_chance: positions.win_chances(),
            moments: Vec::new(),
            account: Account::new(study),
            has_truth: study.replay.truth.is_some(),
            is_provisional: true,
        };
        let forfeit = Moment::forfeit(study, &review.win_chance);
        review.add(study, waste::find(study, &positions).into_iter().chain(forfeit));
        on_provisional(&review);

        let rollouts = Rollouts::new(study, threads, progress);
        let prices = Prices::new(&rollouts, &positions)?;
        review.add(study, left_pellets::find(&prices));
        let suspects = suspects::find(&rollouts, candidates::find(&prices, &review.win_chance))?;
        for (index, suspect) in suspects.iter().enumerate() {
            progress.set(2 * suspects.len() + index, 3 * suspects.len());
            if let Some(moment) = trial::confirm(&rollouts, suspect)? {
                let cost = moment.cost.out_of(review.win_chance[moment.turn.index()]);
                review.add(study, [Moment { cost, ..moment }]);
                on_provisional(&review);
            }
        }
        progress.set(1, 1);
        review.is_provisional = false;
        review.add(study, []);
        Ok(review)
    }

    /// Takes in more moments, and keeps the costliest.
    fn add(&mut self, study: &Study, moments: impl IntoIterator<Item = Moment>) {
        for moment in moments.into_iter().filter(|moment| moment.cost.mean >= LEAST_COST) {
            // One slip is one moment.
            let gives_way = |known: &Moment| {
                !known.overlaps(&moment, study) || known.cost.mean < moment.cost.mean
            };
            if self.moments.iter().all(gives_way) {
                self.moments.retain(|known| !known.overlaps(&moment, study));
                self.moments.push(moment);
            }
        }
        self.moments.sort_by(|a, b| b.cost.mean.total_cmp(&a.cost.mean));
        self.moments.truncate(MOST_MOMENTS);
        self.summary = summary::write(study, self);
    }
}
