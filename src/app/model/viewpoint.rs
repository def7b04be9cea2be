//! One moment of one line, as one side sees it. It is all that the board depends on.

use std::sync::Arc;

use super::document::line::{Line, Side};
use super::heat_scale::HeatScale;
use super::option_rows::{Alternative, OptionRow};
use super::settings::Preferences;
use super::shown::Shown;
use super::view::Cursor;
use crate::analysis::explain::explanation::{PacExplanation, TurnExplanation};
use crate::analysis::explain::ways_out::WayOut;
use crate::analysis::study::{Rerun, Study};
use crate::game::board::Board;
use crate::replay::{LoggedBelief, ViewTurn};

pub struct Viewpoint<'a> {
    pub line: &'a Line,
    pub cursor: Cursor,
    pub preferences: &'a Preferences,
    pub shows_truth: bool,
    /// Whether the linked engine's thinking is shown, and not only what another bot logged.
    pub shows_engine: bool,
    /// How far an animation is through the turn, from 0 to 1.
    pub playback: Option<f32>,
    /// With none, the heat is fitted to this turn alone.
    pub heat_scale: Option<Arc<HeatScale>>,
    pub explanation: Option<&'a TurnExplanation>,
    /// What the attached bot answers and logs.
    pub bot_turn: Option<&'a ViewTurn>,
    pub options: Vec<OptionRow<'a>>,
    pub ways_out: &'a [WayOut],
    pub alternative: Option<Alternative>,
}

impl<'a> Viewpoint<'a> {
    /// The turn as it was played, with no edits and no reasons.
    pub fn as_played(line: &'a Line, cursor: Cursor, preferences: &'a Preferences) -> Self {
        let turn = cursor.turn.min(line.end());
        let wants_truth = preferences.shows_truth || turn > line.replay.last_turn();
        Self {
            line,
            cursor: Cursor { turn, ..cursor },
            preferences,
            shows_truth: wants_truth && line.true_board(turn).is_some(),
            shows_engine: line.side(cursor.side).study.is_built_in(),
            playback: None,
            heat_scale: None,
            explanation: None,
            bot_turn: None,
            options: Vec::new(),
            ways_out: &[],
            alternative: None,
        }
    }

    pub fn of(shown: &'a Shown<'_>) -> Self {
        Self {
            shows_truth: shown.shows_truth(),
            shows_engine: shown.shows_engine(),
            playback: shown.open.view.playback,
            explanation: shown.turn_explanation(),
            bot_turn: shown.bot_turn(),
            options: shown.options(),
            ways_out: shown.ways_out(),
            alternative: shown.drawn_alternative(),
            ..Self::as_played(shown.open.line(), shown.cursor, shown.preferences)
        }
    }

    pub fn side(&self) -> &'a Side {
        self.line.side(self.cursor.side)
    }

    pub fn study(&self) -> &'a Study {
        &self.side().study
    }

    pub fn what_if(&self) -> Option<&'a Rerun> {
        self.explanation?.what_if.as_ref()
    }

    /// The linked engine's view of the turn, with any edits.
    pub fn rerun(&self) -> Option<&'a Rerun> {
        self.what_if().or_else(|| self.study().rerun(self.cursor.turn))
    }

    /// What the bot itself logged that it believes. An edit shows the linked engine's belief
    /// instead.
    pub fn own_belief(&self) -> Option<&'a LoggedBelief> {
        if self.what_if().is_some() {
            return None;
        }
        let mut records = self.study().view_turn(self.cursor.turn).into_iter().chain(self.bot_turn);
        records.find_map(|record| record.belief.as_deref())
    }

    pub fn selected(&self) -> Option<&'a PacExplanation> {
        self.explanation?.pac(self.cursor.pac?)
    }

    pub fn true_board(&self) -> Option<&'a Board> {
        self.line.true_board(self.cursor.turn)
    }
}
