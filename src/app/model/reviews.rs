//! The reviews that the window shows: of the side shown, of one pac's options, and of many losses
//! at once.

use std::time::Duration;

use anyhow::{Context as _, Result};
use egui::Context;

use super::derived::Decision;
use super::match_list::MatchRow;
use super::shared::Shared;
use super::State;
use crate::analysis::review::moment::Moment;
use crate::analysis::review::options::{option_chances, OptionChance};
use crate::analysis::review::recurring::{rank, Recurring};
use crate::analysis::review::Review;
use crate::analysis::study::Study;
use crate::app::tasks::cached::Cached;
use crate::app::tasks::task::Reporter;
use crate::bot::forced_move::Move;
use crate::game::league::League;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::thread_pool::{background_jobs, core_count};

/// So many finished reviews are kept, so that going back to a line or a side does not start again.
const MOST_KEPT: usize = 8;

pub struct Reviews {
    pub side: Cached<Shared<Study>, Review>,
    pub options: Cached<OptionsKey, Vec<OptionChance>>,
    pub losses: Cached<Losses, Ranking>,
    /// Oldest first.
    finished: Vec<(Shared<Study>, Review)>,
}

/// One pac on one turn.
#[derive(Clone, PartialEq)]
pub struct OptionsKey {
    pub study: Shared<Study>,
    pub turn: Turn,
    pub pac: PacId,
    /// The review's move, which need not be one of the usual options.
    pub better: Option<Move>,
}

/// The lost matches of the table, as it was when their review was asked for.
#[derive(Clone, PartialEq)]
pub struct Losses {
    pub rows: Shared<Vec<MatchRow>>,
    pub league: Option<League>,
}

/// What recurs in the losses that have been reviewed so far.
#[derive(Clone, Default)]
pub struct Ranking {
    /// An example's index is into `reviewed`.
    pub themes: Vec<Recurring>,
    pub reviewed: Vec<MatchRow>,
    /// Why each of the others could not be reviewed.
    pub failures: Vec<String>,
}

impl Reviews {
    pub fn new(ctx: &Context) -> Self {
        Self {
            side: Cached::new(ctx),
            options: Cached::new(ctx),
            losses: Cached::new(ctx),
            finished: Vec::new(),
        }
    }

    /// The review of `study`, which may be provisional.
    pub fn of(&self, study: &Shared<Study>) -> Option<&Review> {
        self.finished_for(study).or_else(|| self.side.get(|reviewed| reviewed == study))
    }

    fn finished_for(&self, study: &Shared<Study>) -> Option<&Review> {
        self.finished.iter().find(|(reviewed, _)| reviewed == study).map(|(_, review)| review)
    }

    pub fn start(&mut self, study: Shared<Study>) {
        self.side.restart(study, review_side);
    }

    pub fn start_on_losses(&mut self, losses: Losses) {
        self.losses.restart(losses, rank_losses);
    }

    /// Reviews `study` if that is wanted, and plays `options` out. Says whether the review has just
    /// been finished.
    pub fn follow(
        &mut self,
        study: &Shared<Study>,
        starts_by_itself: bool,
        options: Option<OptionsKey>,
    ) -> Result<bool> {
        let is_finished = self.finished_for(study).is_some();
        let is_wanted = !is_finished && (starts_by_itself || self.side.wanted() == Some(study));
        self.side.follow(is_wanted.then(|| study.clone()), review_side);
        self.options.follow(options, |OptionsKey { study, turn, pac, better }, reporter| {
            option_chances(study, *turn, *pac, *better, background_jobs(), &reporter.progress)
        });

        self.options.poll(Duration::ZERO).context("cannot play the options out")?;
        self.losses.poll(Duration::ZERO).context("cannot review the losses")?;
        let has_finished = self.side.poll(Duration::ZERO).context("cannot review the match")?;
        if let Some(review) = self.side.complete(study).filter(|_| has_finished) {
            self.finished.push((study.clone(), review.clone()));
            self.finished.drain(..self.finished.len().saturating_sub(MOST_KEPT));
        }
        Ok(has_finished)
    }

    pub fn is_busy(&self) -> bool {
        [self.side.progress(), self.options.progress(), self.losses.progress()]
            .iter()
            .any(Option::is_some)
    }
}

fn review_side(study: &Shared<Study>, reporter: &mut Reporter<Review>) -> Result<Review> {
    let progress = reporter.progress.clone();
    Review::new(study, core_count(), &progress, |provisional| {
        reporter.offer(|| provisional.clone())
    })
}

fn rank_losses(
    Losses { rows, league }: &Losses,
    reporter: &mut Reporter<Ranking>,
) -> Result<Ranking> {
    let (mut ranking, mut reviews, mut file) = (Ranking::default(), Vec::new(), None);
    for (done, row) in rows.iter().enumerate() {
        reporter.progress.set(done, rows.len());
        let progress = reporter.progress.child();
        let review = row.origin.clone().load(file.take(), *league, &progress).and_then(|tree| {
            file = tree.file;
            Review::new(
                &tree.original.side(tree.original.home()).study,
                core_count(),
                &progress,
                |_| (),
            )
        });
        reporter.progress.check()?;
        match review {
            Ok(review) => {
                reviews.push(review);
                ranking.reviewed.push(row.clone());
                ranking.themes = rank(&reviews);
            }
            Err(error) => ranking.failures.push(format!("{}: {error:#}", row.name)),
        }
        reporter.offer(|| ranking.clone());
    }
    Ok(ranking)
}

impl State {
    pub fn review(&self) -> Option<&Review> {
        self.reviews.of(&self.side().study)
    }

    /// Whether the selected pac's options and weights are tried out.
    pub fn is_analysing(&self) -> bool {
        self.playback.is_none() && (self.preferences.analyses_unasked || self.review().is_some())
    }

    /// Costliest first.
    pub fn moments(&self) -> &[Moment] {
        self.review().map_or(&[], |review| &review.moments)
    }

    /// The place among [`Self::moments`] of the one that the cursor is on.
    pub fn shown_moment(&self) -> Option<usize> {
        self.moments().iter().position(|moment| {
            (moment.turn..=moment.last_turn).contains(&self.cursor.turn)
                && moment.pac.is_none_or(|pac| self.cursor.pac == Some(pac))
        })
    }

    /// What the review has found to be better than the selected pac's move.
    pub fn better_move(&self) -> Option<Move> {
        self.moments()[self.shown_moment()?].better.filter(|_| self.position_edits().is_empty())
    }

    /// The selected pac's options, unless the position has been edited.
    pub fn options_key(&self) -> Option<OptionsKey> {
        let Decision { study, turn, pac, .. } =
            self.decision().filter(|decision| decision.position.is_empty())?;
        Some(OptionsKey { study, turn, pac, better: self.better_move() })
    }

    /// The win chance after each of those options, once they have been played out.
    pub fn option_chances(&self) -> &[OptionChance] {
        self.reviews
            .options
            .get(|key| self.options_key().as_ref() == Some(key))
            .map_or(&[], Vec::as_slice)
    }
}
