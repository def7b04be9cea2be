//! Starting and stopping reviews, and going to their moments.

use anyhow::Result;

use super::Control;
use crate::analysis::review::moment::MomentKind;
use crate::app::model::reviews::Losses;
use crate::app::model::settings::Tab;
use crate::app::model::shared::Shared;
use crate::game::turn::Turn;

impl Control {
    pub(super) fn follow_reviews(&mut self) -> Result<()> {
        let state = &mut self.state;
        let (study, is_still) = (state.side().study.clone(), state.playback.is_none());
        let options = state.options_key().filter(|_| state.is_analysing());
        let has_finished =
            state.reviews.follow(&study, state.preferences.analyses_unasked, options)?;

        // Somebody who is still at the start, and looking at the review, is waiting to be shown the
        // mistake.
        let is_waiting = is_still
            && state.cursor.turn == Turn::FIRST
            && state.preferences.tab == Some(Tab::Review);
        if has_finished && is_waiting && self.dialog.is_none() && state.position_edits().is_empty()
        {
            let mistake =
                state.moments().iter().position(|moment| moment.kind() == MomentKind::Mistake);
            self.show_moment(mistake.unwrap_or(0));
        }
        Ok(())
    }

    pub(super) fn start_review(&mut self) {
        self.state.reviews.start(self.state.side().study.clone());
        self.state.preferences.tab = Some(Tab::Review);
    }

    pub(super) fn review_losses(&mut self) {
        let state = &mut self.state;
        let rows = state.match_table().map(|table| table.shown_losses().cloned().collect());
        state.reviews.start_on_losses(Losses {
            rows: Shared::new(rows.unwrap_or_default()),
            league: state.league,
        });
        state.preferences.tab = Some(Tab::Recurring);
    }

    /// Goes `step` places along the list of moments, and round its ends.
    pub(super) fn step_through_moments(&mut self, step: isize) {
        let count = self.state.moments().len() as isize;
        let place =
            self.state.shown_moment().map_or(0, |here| (here as isize + step).rem_euclid(count));
        self.show_moment(place as usize);
        self.state.preferences.tab = Some(Tab::Review);
    }

    fn show_moment(&mut self, place: usize) {
        if let Some(moment) = self.state.moments().get(place) {
            self.jump_to(Some((moment.turn, moment.pac.or(self.state.cursor.pac))));
        }
    }
}
