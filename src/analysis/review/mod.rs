//! Reviews a match for one side: how its chance of winning went, and which decisions cost most.
//!
//! A move's cost is measured by playing the match to its end, with that move and with a better one.
//! `docs/review.md` has the method. Every random number comes from a fixed seed, so a review is the
//! same on any number of threads.

pub mod account;
pub mod belief;
mod candidates;
mod effect;
pub mod estimate;
pub mod example;
mod fitted;
pub mod moment;
pub mod options;
pub mod players;
pub mod playout;
pub mod price;
pub mod recurring;
mod screening;
mod summary;
mod waste;
pub mod win_chance;

#[cfg(test)]
mod tests;

use std::num::NonZeroUsize;

use anyhow::Result;

use super::study::Study;
use crate::bot::forced_move::Move;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::progress::Progress;
use account::Account;
use moment::Moment;
pub use playout::Effort;
use playout::Playouts;
use waste::Waste;

/// The share of a review's work that goes into choosing the moves to price, in per cent.
const SCREENING_SHARE: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    pub summary: String,
    /// At the start of each turn whose input is known. Once the review is finished, it passes
    /// through the chance that was measured at each moment.
    pub win_chance: Vec<Option<f64>>,
    /// In the order in which they were confirmed. One that is here stays, and keeps its place.
    pub moments: Vec<Moment>,
    /// `None` if the file lacks some of the match before its last turn.
    pub account: Option<Account>,
    /// Without the truth, everything rests on what the side could know, and bad luck cannot be
    /// told.
    pub has_truth: bool,
    pub effort: Effort,
    /// Until it is, more moments may come.
    pub is_finished: bool,
}

impl Review {
    /// Reviews the studied side, and shows `on_partial` the curve and then each new moment.
    pub fn new(
        study: &Study,
        effort: Effort,
        threads: NonZeroUsize,
        progress: &Progress,
        mut on_partial: impl FnMut(&Self),
    ) -> Result<Self> {
        let account = Account::new(study);
        let mut review = Self {
            summary: summary::so_far(study, account.as_ref()),
            win_chance: win_chance::win_chances(study),
            moments: Vec::new(),
            account,
            has_truth: study.replay.truth.is_some(),
            effort,
            is_finished: false,
        };
        on_partial(&review);

        let playouts = Playouts::new(study, effort, threads, progress);
        if let Some(forfeit) = Moment::forfeit(&playouts)? {
            review.moments.push(forfeit);
            on_partial(&review);
        }
        let waste = Waste::find(study);
        let is_part_of_waste = |turn, pac| waste.is_within_stretch(turn, pac);
        let candidates = candidates::find(&playouts, &review.win_chance, is_part_of_waste)?;
        let report_screening = |share: f64| {
            progress.set((share * SCREENING_SHARE as f64) as usize, 100);
        };
        let suspects = screening::narrow(&playouts, candidates, report_screening)?;
        for (index, &suspect) in suspects.iter().enumerate() {
            progress.set(SCREENING_SHARE + (100 - SCREENING_SHARE) * index / suspects.len(), 100);
            if index > 0 && playouts.has_spent_budget() {
                break;
            }
            let Some(moment) = Moment::confirm(&playouts, suspect)? else { continue };
            if !review.moments.iter().any(|known| known.tells_the_same_as(&moment)) {
                review.moments.push(moment);
                on_partial(&review);
            }
        }
        let unpriced = waste.into_unpriced(&review.moments);
        review.moments.extend(unpriced);
        review.summary = summary::finished(study, review.account.as_ref(), &review.moments);
        // Of two moments on one turn, the one that was confirmed first counts.
        let measured = review.moments.iter().rev().filter_map(Moment::measured_chance);
        win_chance::pass_through(&mut review.win_chance, &Vec::from_iter(measured));
        review.is_finished = true;
        progress.set(1, 1);
        Ok(review)
    }

    /// The move that was confirmed to be better than what `pac` did on `turn`.
    pub fn better_move(&self, turn: Turn, pac: PacId) -> Option<Move> {
        let is_there = |moment: &&Moment| moment.turn == turn && moment.pac == Some(pac);
        self.moments.iter().filter(is_there).find_map(Moment::better)
    }

    /// A forfeit, then the other moments by their cost, then those that have no price.
    pub fn costliest_first(&self) -> Vec<&Moment> {
        let mut moments: Vec<&Moment> = self.moments.iter().collect();
        moments.sort_by(|a, b| a.compare_by_gravity(b));
        moments
    }
}
