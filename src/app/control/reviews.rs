//! Starting and stopping reviews, and going to their moments.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Control;
use crate::analysis::review::example::Example;
use crate::analysis::review::playout::{Choice, Effort, Playouts};
use crate::app::action::{Action, Job, PlayedBranch};
use crate::app::model::document::annotations::Branch;
use crate::app::model::document::stored_line::StoredLine;
use crate::app::model::reviews::{rank_losses, Losses, ReviewSide};
use crate::app::model::settings::Tab;
use crate::app::model::shared::Shared;

impl Control {
    pub(super) fn start_review(&mut self) {
        let open = &mut self.state.open;
        open.view.review_request = Some(open.side().study.clone());
        open.cache.retry::<ReviewSide>();
        self.state.preferences.tab = Some(Tab::Review);
    }

    pub(super) fn review_losses(&mut self) {
        let library = &mut self.state.library;
        let Some(table) = library.table() else { return };
        let rows = Shared::new(table.shown_losses().cloned().collect());
        library.losses.start(Losses { rows, league: library.league }, rank_losses);
        self.state.preferences.tab = Some(Tab::Recurring);
    }

    pub(super) fn follow_review_of_losses(&mut self) -> Result<()> {
        self.state.library.losses.poll(Duration::ZERO).context("cannot review the losses")?;
        let open = &self.state.open;
        let Some(ranking) = self.state.library.losses.result() else { return Ok(()) };
        let query = ReviewSide(open.side().study.clone());
        if open.cache.peek(&query).is_none() {
            if let Some(review) = ranking.value.review_of(open.study()) {
                open.cache.provide(query, review.clone());
            }
        }
        Ok(())
    }

    /// Adds one of the playouts behind a price as a line.
    pub(super) fn watch_playout(&mut self, example: Example) {
        let open = &self.state.open;
        let study = open.side().study.clone();
        let parent_id =
            open.tree().owner_of_position(open.cursor().line, example.continuation.turn);
        let parent = open.tree().handle(parent_id);
        let ancestors = open.tree().annotations.ancestry(parent_id);
        let values = self.state.what_if().played;
        let name = match example.continuation.choice {
            Choice::Instead(pac, action) => format!("a playout of pac {pac} {action}"),
            Choice::AsPlayed(_) | Choice::Answered => "a playout".to_owned(),
        };
        self.jobs.enqueue(Job::PlayingOn, Some(open.document.id), move |progress| {
            let playouts = Playouts::new(&study, Effort::Full, NonZeroUsize::MIN, progress);
            let replay = example.record(&playouts)?.rebuild()?;
            let stored = StoredLine::new(parent, &replay)?;
            let line = stored.study_from(replay);
            let branch = Branch::new(parent_id, name, values, stored);
            Ok(vec![Action::AddBranch(Box::new(PlayedBranch { branch, line, ancestors }))])
        });
    }

    /// Goes `step` places along the list of moments, and round its ends.
    pub(super) fn step_through_moments(&mut self, step: isize) {
        let review = self.state.shown().review;
        let count = review.moments().len() as isize;
        let place = review.place.map_or(0, |here| (here as isize + step).rem_euclid(count));
        if let Some(moment) = review.moments().get(place as usize) {
            self.jump_to(moment.turn, moment.pac.or(self.state.open.cursor().pac));
        }
        self.state.preferences.tab = Some(Tab::Review);
    }
}
