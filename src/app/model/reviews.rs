//! The reviews that the window shows: of the side shown, of one pac's options, and of many losses
//! at once.

use anyhow::Result;

use super::match_list::MatchRow;
use super::open_match::OpenMatch;
use super::settings::Preferences;
use super::shared::Shared;
use crate::analysis::review::moment::Moment;
use crate::analysis::review::options::{option_chances, OptionChance};
use crate::analysis::review::recurring::{rank, Recurring};
use crate::analysis::review::Review;
use crate::analysis::study::Study;
use crate::app::tasks::cache::{Answer, Query};
use crate::app::tasks::task::Reporter;
use crate::bot::forced_move::Move;
use crate::game::league::League;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::thread_pool::{background_jobs, core_count};

/// The review of the side shown, and where the cursor is in it.
pub struct ShownReview {
    /// Whether this side is reviewed, by the user's preference or at their request.
    pub is_wanted: bool,
    pub answer: Answer<Review>,
    /// The place among the moments of the one that the cursor is on.
    pub place: Option<usize>,
    /// What the review has found to be better than the selected pac's move.
    pub better_move: Option<Move>,
}

impl ShownReview {
    pub fn new(open: &OpenMatch, preferences: &Preferences) -> Self {
        let query = ReviewSide(open.side().study.clone());
        let is_wanted = preferences.analyses_unasked
            || open.view.review_request.as_ref() == Some(&query.0)
            || open.cache.peek(&query).is_some();
        let answer = if is_wanted { open.cache.ask(query) } else { Answer::default() };
        let mut review = Self { is_wanted, answer, place: None, better_move: None };

        let cursor = open.cursor();
        review.place = review.moments().iter().position(|moment| {
            (moment.turn..=moment.last_turn).contains(&cursor.turn)
                && moment.pac.is_none_or(|pac| cursor.pac == Some(pac))
        });
        if open.position_edits().is_empty() {
            review.better_move = review.moment().and_then(|moment| moment.better);
        }
        review
    }

    /// Costliest first.
    pub fn moments(&self) -> &[Moment] {
        self.answer.value().map_or(&[], |review| &review.moments)
    }

    /// The moment that the cursor is on.
    pub fn moment(&self) -> Option<&Moment> {
        self.moments().get(self.place?)
    }
}

#[derive(Clone, PartialEq)]
pub struct ReviewSide(pub Shared<Study>);

impl Query for ReviewSide {
    type Value = Review;
    /// Going back to a line or a side does not start again.
    const KEPT: usize = 8;

    fn compute(&self, reporter: &mut Reporter<Review>) -> Result<Review> {
        let progress = reporter.progress.clone();
        Review::new(&self.0, core_count(), &progress, |provisional| {
            reporter.offer(|| provisional.clone());
        })
    }
}

/// The win chance after each option of one pac on one turn.
#[derive(Clone, PartialEq)]
pub struct PlayOptionsOut {
    pub study: Shared<Study>,
    pub turn: Turn,
    pub pac: PacId,
    /// The review's move, which need not be one of the usual options.
    pub better: Option<Move>,
}

impl Query for PlayOptionsOut {
    type Value = Vec<OptionChance>;

    fn compute(&self, reporter: &mut Reporter<Self::Value>) -> Result<Self::Value> {
        let Self { study, turn, pac, better } = self;
        option_chances(study, *turn, *pac, *better, background_jobs(), &reporter.progress)
    }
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

pub fn rank_losses(losses: &Losses, reporter: &mut Reporter<Ranking>) -> Result<Ranking> {
    let mut ranking = Ranking::default();
    let mut reviews = Vec::new();
    let mut file = None;
    for (done, row) in losses.rows.iter().enumerate() {
        reporter.progress.set(done, losses.rows.len());
        let progress = reporter.progress.child();
        let loaded = row.source.clone().load(file.take(), losses.league, &progress);
        let review = loaded.and_then(|loaded| {
            file = loaded.file;
            let original = &loaded.tree.original;
            Review::new(&original.side(original.home()).study, core_count(), &progress, |_| ())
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
