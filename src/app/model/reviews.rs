//! The reviews that the window shows: of the side shown, of one pac's options, and of many losses
//! at once.

use std::sync::Arc;

use anyhow::Result;

use super::document::line::Outline;
use super::match_list::MatchRow;
use super::open_match::OpenMatch;
use super::settings::Preferences;
use super::shared::Shared;
use crate::analysis::review::moment::Moment;
use crate::analysis::review::options::Options;
use crate::analysis::review::playout::Playouts;
use crate::analysis::review::recurring::{rank, Recurring};
use crate::analysis::review::{Effort, Review};
use crate::analysis::study::Study;
use crate::app::tasks::cache::{Answer, Query};
use crate::app::tasks::task::Reporter;
use crate::bot::forced_move::Move;
use crate::game::league::League;
use crate::game::maze::Maze;
use crate::game::pac::{PacId, PerPlayer, Player};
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
        let moments = review.moments();
        let is_of_pac = |moment: &Moment| moment.pac.is_none_or(|pac| cursor.pac == Some(pac));
        let starting_here =
            moments.iter().position(|one| one.turn == cursor.turn && is_of_pac(one));
        let lasting = moments.iter().position(|one| one.covers(cursor.turn) && is_of_pac(one));
        review.place = starting_here.or(lasting);
        if let (Some(found), Some(pac)) = (review.answer.value(), cursor.pac) {
            if open.position_edits().is_empty() {
                review.better_move = found.better_move(cursor.turn, pac);
            }
        }
        review
    }

    /// In the order in which they were confirmed, which is about that of their cost.
    pub fn moments(&self) -> &[Moment] {
        self.answer.value().map_or(&[], |review| &review.moments)
    }

    /// The win chance of the line shown.
    pub fn win_chances(&self, open: &OpenMatch) -> Vec<(Turn, f64)> {
        reviewed_chances(&open.line().outline, open.cursor().side, self.answer.value())
    }

    /// The moment that the cursor is on.
    pub fn moment(&self) -> Option<&Moment> {
        self.moments().get(self.place?)
    }
}

/// The win chance on each known turn of a line, and then its result. The review's is the better
/// where there is one, since it passes through what was measured.
pub fn reviewed_chances(
    outline: &Outline,
    side: Player,
    review: Option<&Review>,
) -> Vec<(Turn, f64)> {
    let reviewed = |turn: Turn| *review?.win_chance.get(turn.index())?;
    let chances = outline.win_chances(side);
    chances.map(|(turn, chance)| (turn, reviewed(turn).unwrap_or(chance))).collect()
}

#[derive(Clone, PartialEq)]
pub struct ReviewSide(pub Shared<Study>);

impl Query for ReviewSide {
    type Value = Review;
    /// Going back to a line or a side does not start again.
    const ANSWERS_KEPT: usize = 8;

    fn compute(&self, reporter: &mut Reporter<Review>) -> Result<Review> {
        let progress = reporter.progress.clone();
        Review::new(&self.0, Effort::Full, core_count(), &progress, |partial| {
            reporter.offer(|| partial.clone());
        })
    }
}

/// The price of each option of one pac on one turn.
#[derive(Clone, PartialEq)]
pub struct PlayOptionsOut {
    pub study: Shared<Study>,
    pub turn: Turn,
    pub pac: PacId,
    /// The review's move, which need not be one of the usual options.
    pub better: Option<Move>,
    /// That of the review, so that a move has the same price in both.
    pub effort: Effort,
}

impl Query for PlayOptionsOut {
    type Value = Options;
    const ANSWERS_KEPT: usize = 64;

    fn compute(&self, reporter: &mut Reporter<Options>) -> Result<Options> {
        let playouts =
            Playouts::new(&self.study, self.effort, background_jobs(), &reporter.progress);
        Options::new(&playouts, self.turn, self.pac, self.better)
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
    /// One for each of those.
    reviews: Vec<(Fingerprint, Arc<Review>)>,
    /// Why each of the others could not be reviewed.
    pub failures: Vec<String>,
}

impl Ranking {
    /// The review that was made of this side, if that is one of these losses.
    pub fn review_of(&self, study: &Study) -> Option<&Arc<Review>> {
        let (_, review) = self.reviews.iter().find(|(reviewed, _)| reviewed.is_of(study))?;
        Some(review)
    }
}

/// Tells one side of one match from all others, however often its file is read.
#[derive(Clone)]
struct Fingerprint {
    side: Player,
    maze: Arc<Maze>,
    answers: Vec<Option<String>>,
    scores: PerPlayer<u16>,
}

impl Fingerprint {
    fn new(study: &Study) -> Self {
        Self {
            side: study.side,
            maze: study.replay.maze.clone(),
            answers: study.view_turns().iter().map(|turn| turn.answer.clone()).collect(),
            scores: study.replay.scores(),
        }
    }

    fn is_of(&self, study: &Study) -> bool {
        self.side == study.side
            && self.scores == study.replay.scores()
            && self.answers.iter().eq(study.view_turns().iter().map(|turn| &turn.answer))
            && self.maze == study.replay.maze
    }
}

pub fn rank_losses(losses: &Losses, reporter: &mut Reporter<Ranking>) -> Result<Ranking> {
    let mut ranking = Ranking::default();
    let mut file = None;
    for (done, row) in losses.rows.iter().enumerate() {
        reporter.progress.set(done, losses.rows.len());
        let progress = reporter.progress.child();
        let loaded = row.source.clone().load(file.take(), losses.league, &progress);
        let review = loaded.and_then(|loaded| {
            file = loaded.file;
            let original = &loaded.tree.original;
            let study = &original.side(original.home()).study;
            let review = Review::new(study, Effort::Brief, core_count(), &progress, |_| ())?;
            Ok((Fingerprint::new(study), Arc::new(review)))
        });
        reporter.progress.check()?;
        match review {
            Ok(review) => {
                ranking.reviews.push(review);
                ranking.reviewed.push(row.clone());
                ranking.themes =
                    rank(ranking.reviews.iter().map(|(_, review)| &review.moments[..]));
            }
            Err(error) => ranking.failures.push(format!("{}: {error:#}", row.name)),
        }
        reporter.offer(|| ranking.clone());
    }
    Ok(ranking)
}
