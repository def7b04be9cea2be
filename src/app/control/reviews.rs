//! Starting and stopping reviews, and going to their moments.

use std::time::Duration;

use anyhow::{Context, Result};

use super::Control;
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
        Ok(())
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
