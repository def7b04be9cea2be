//! Moving about in a match: stepping, jumping, playing, and changing lines.

use super::Control;
use crate::app::action::{Action, Job};
use crate::app::model::document::annotations::LineId;
use crate::app::model::document::line::Line;
use crate::app::model::shared::Shared;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// A turn to jump to, and the pac to select there.
type Stop = (Turn, Option<PacId>);

/// After a stall, the animation moves on by at most this many seconds.
const LONGEST_FRAME_SECS: f32 = 0.1;

impl Control {
    pub(super) fn go_to(&mut self, turn: Turn) {
        // News has been read by the time the user moves on. An error stays until it is dismissed.
        self.state.notice.take_if(|notice| !notice.is_error);
        let view = &mut self.state.open.view;
        view.playback = None;
        view.go_to(turn);
    }

    pub(super) fn jump_to(&mut self, turn: Turn, pac: Option<PacId>) {
        self.state.open.view.select(pac);
        self.go_to(turn);
    }

    pub(super) fn show_line(&mut self, id: LineId, turn: Option<Turn>) {
        let Some(line) = self.studied_line(id, Action::ShowLine(id, turn)) else { return };
        self.state.open.view.show_line(id, line);
        if let Some(turn) = turn {
            self.go_to(turn);
        }
    }

    pub(super) fn show_next_line(&mut self) {
        let open = &self.state.open;
        let later = open.tree().line_ids().skip_while(|&id| id != open.cursor().line).nth(1);
        self.show_line(later.unwrap_or(LineId::ORIGINAL), None);
    }

    pub(super) fn compare_line(&mut self, id: Option<LineId>) {
        self.state.open.view.compared = id.and_then(|id| {
            let line = self.studied_line(id, Action::CompareLine(Some(id)))?;
            Some((id, line))
        });
    }

    /// A branch is compared with its parent, and the original with the newest branch.
    pub(super) fn toggle_comparison(&mut self) {
        let open = &self.state.open;
        let other = match open.tree().branch(open.cursor().line) {
            _ if open.view.compared.is_some() => None,
            Some(branch) => Some(branch.parent),
            None => open.tree().line_ids().last(),
        };
        self.compare_line(other);
    }

    /// The line, if it is ready. If not, it is studied and then `retry` is applied.
    fn studied_line(&mut self, id: LineId, retry: Action) -> Option<Shared<Line>> {
        let document = &self.state.open.document;
        if id != LineId::ORIGINAL {
            document.tree.branch(id)?;
        }
        let handle = document.tree.handle(id);
        self.jobs.cancel(Job::StudyingLine);
        let line = handle.if_studied();
        if line.is_none() {
            self.jobs.enqueue(Job::StudyingLine, Some(document.id), move |_| {
                Ok(vec![Action::LineStudied(handle.study()?, Box::new(retry))])
            });
        }
        line
    }

    /// Lets go of one thing, the most recent kind first.
    pub(super) fn clear_selection(&mut self) {
        let view = &mut self.state.open.view;
        if self.state.notice.is_some() {
            self.state.notice = None;
        } else if view.search.picked.is_some() {
            view.search.picked = None;
        } else if view.cursor().probe.is_some() {
            view.probe(None);
        } else if view.cursor().option.is_some() {
            view.pick(None);
        } else {
            view.select(None);
        }
    }

    pub(super) fn toggle_playback(&mut self) {
        let view = &mut self.state.open.view;
        if view.playback.take().is_some() {
            return;
        }
        let turn = view.cursor().turn;
        let start = if turn == view.line().end() { Turn::FIRST } else { turn };
        self.go_to(start);
        self.state.open.view.playback = Some(0.0);
    }

    /// A form stops the playback, since it acts on the turn on which it was opened.
    pub(super) fn animate(&mut self) {
        let view = &mut self.state.open.view;
        if self.dialog.is_some() {
            view.playback = None;
        }
        let Some(phase) = view.playback else { return };
        let seconds = self.ctx.input(|input| input.stable_dt).min(LONGEST_FRAME_SECS);
        let phase = phase + seconds * self.state.preferences.turns_per_second.max(0.1);
        let turn = view.cursor().turn.offset(phase as isize);
        view.go_to(turn);
        view.playback = (turn < view.line().end()).then_some(phase.fract());
        self.ctx.request_repaint();
    }

    pub(super) fn incident_stops(&self) -> Vec<Stop> {
        let selected = self.state.open.cursor().pac;
        let incidents = &self.state.open.side().incidents;
        incidents.iter().map(|incident| (incident.turn, incident.pac.or(selected))).collect()
    }

    pub(super) fn change_stops(&self) -> Vec<Stop> {
        self.state.shown().changes().map(|change| (change.turn, Some(change.pac))).collect()
    }

    /// Goes to the next stop, or round to the first.
    pub(super) fn jump_forward(&mut self, stops: Vec<Stop>) {
        let later = stops.iter().filter(|&&stop| stop > self.here()).min();
        if let Some(&(turn, pac)) = later.or(stops.iter().min()) {
            self.jump_to(turn, pac);
        }
    }

    /// Goes to the stop before, or round to the last.
    pub(super) fn jump_back(&mut self, stops: Vec<Stop>) {
        let earlier = stops.iter().filter(|&&stop| stop < self.here()).max();
        if let Some(&(turn, pac)) = earlier.or(stops.iter().max()) {
            self.jump_to(turn, pac);
        }
    }

    fn here(&self) -> Stop {
        let cursor = self.state.open.cursor();
        (cursor.turn, cursor.pac)
    }
}
