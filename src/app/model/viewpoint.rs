//! One moment of one line, as one side sees it. It is all that the board depends on.

use super::document::line::{Line, Side};
use super::options::Alternative;
use super::settings::Preferences;
use super::shown::Shown;
use super::view::Cursor;
use crate::analysis::explain::explanation::{PacExplanation, TurnExplanation};
use crate::analysis::explain::search_layer::SearchLayer;
use crate::analysis::study::{Rerun, Study};
use crate::game::board::Board;
use crate::replay::{LoggedBelief, ViewTurn};

pub struct Viewpoint<'a> {
    pub line: &'a Line,
    pub cursor: Cursor,
    pub preferences: &'a Preferences,
    pub explanation: Option<&'a TurnExplanation>,
    /// What the attached bot answers and logs.
    pub bot_turn: Option<&'a ViewTurn>,
    pub alternative: Option<Alternative>,
    pub search: Option<&'a SearchLayer>,
    pub shows_truth: bool,
    /// How far an animation is through the turn, from 0 to 1.
    pub playback: Option<f32>,
    /// Another line, whose pacs are drawn as outlines.
    pub compared: Option<&'a Line>,
}

impl<'a> Viewpoint<'a> {
    pub fn of(shown: &'a Shown<'_>) -> Self {
        let view = &shown.open.view;
        Self {
            line: view.line(),
            cursor: shown.cursor,
            preferences: shown.preferences,
            explanation: shown.turn_explanation(),
            bot_turn: shown.bot_turn(),
            alternative: shown.drawn_alternative(),
            search: None,
            shows_truth: shown.shows_truth(),
            playback: view.playback,
            compared: view.compared.as_ref().map(|(_, line)| &**line),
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
