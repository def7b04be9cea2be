//! Moving about in a match: stepping, jumping, playing, and changing sides.

use super::Control;
use crate::app::model::match_tree::{Cursor, LineId};
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

/// A turn to jump to, and the pac to select there.
type Stop = (Turn, Option<PacId>);

/// After a stall, the animation moves on by at most this many seconds.
const LONGEST_FRAME_SECS: f32 = 0.1;

impl Control {
    pub(super) fn go_to(&mut self, turn: Turn) {
        self.state.playback = None;
        self.move_cursor(Cursor { turn, ..self.state.cursor });
    }

    pub(super) fn select(&mut self, pac: PacId) {
        self.state.cursor =
            Cursor { pac: Some(pac), probe: None, option: None, ..self.state.cursor };
    }

    pub(super) fn take_side(&mut self, side: Player) {
        self.move_cursor(Cursor { side, ..self.state.cursor });
    }

    pub(super) fn show_line(&mut self, line: LineId) {
        self.state.compared_line.take_if(|compared| *compared == line);
        self.move_cursor(Cursor { line, ..self.state.cursor });
    }

    pub(super) fn show_next_line(&mut self) {
        let later =
            self.state.tree.line_ids().skip_while(|&id| id != self.state.cursor.line).nth(1);
        self.show_line(later.unwrap_or(LineId::ORIGINAL));
    }

    fn move_cursor(&mut self, cursor: Cursor) {
        // News has been read by the time the user moves on. An error stays until it is dismissed.
        self.state.notice.take_if(|notice| !notice.is_error);
        self.state.cursor = self.state.tree.fitted(cursor);
    }

    pub(super) fn clear_selection(&mut self) {
        let state = &mut self.state;
        if state.notice.take().is_none()
            && state.cursor.probe.take().is_none()
            && state.cursor.option.take().is_none()
        {
            state.cursor.pac = None;
        }
    }

    pub(super) fn toggle_playback(&mut self) {
        if self.state.playback.take().is_none() {
            let is_at_end = self.state.cursor.turn == self.state.line().end();
            self.go_to(if is_at_end { Turn::FIRST } else { self.state.cursor.turn });
            self.state.playback = Some(0.0);
        }
    }

    pub(super) fn animate(&mut self) {
        let Some(phase) = self.state.playback else { return };
        let seconds = self.ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECS);
        let phase = phase + seconds * self.state.preferences.turns_per_second.max(0.1);
        let turn = self.state.cursor.turn.offset(phase as isize);
        self.go_to(turn);
        self.state.playback = (turn < self.state.line().end()).then_some(phase.fract());
        self.ctx.request_repaint();
    }

    pub(super) fn incident_stops(&self) -> Vec<Stop> {
        self.state
            .side()
            .incidents
            .iter()
            .map(|incident| (incident.turn, incident.pac.or(self.state.cursor.pac)))
            .collect()
    }

    pub(super) fn change_stops(&self) -> Vec<Stop> {
        self.state.changes().map(|change| (change.turn, Some(change.pac))).collect()
    }

    /// Goes to the next stop, or round to the first.
    pub(super) fn jump_forward(&mut self, stops: Vec<Stop>) {
        let later = stops.iter().filter(|&&stop| stop > self.here()).min();
        self.jump_to(later.or(stops.iter().min()).copied());
    }

    /// Goes to the stop before, or round to the last.
    pub(super) fn jump_back(&mut self, stops: Vec<Stop>) {
        let earlier = stops.iter().filter(|&&stop| stop < self.here()).max();
        self.jump_to(earlier.or(stops.iter().max()).copied());
    }

    fn here(&self) -> Stop {
        (self.state.cursor.turn, self.state.cursor.pac)
    }

    pub(super) fn jump_to(&mut self, stop: Option<Stop>) {
        if let Some((turn, pac)) = stop {
            self.state.cursor.pac = pac;
            self.go_to(turn);
        }
    }
}
