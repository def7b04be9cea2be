//! The open match: its document, the user's view of it, and what has been worked out about it.

use egui::Context;

use super::document::annotations::TurnPlace;
use super::document::line::{Line, Side};
use super::document::tree::MatchTree;
use super::document::Document;
use super::setup::Seat;
use super::view::{Cursor, View};
use crate::analysis::study::Study;
use crate::analysis::what_if::position::PositionEdit;
use crate::app::tasks::cache::Cache;
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::replay::Replay;

pub struct OpenMatch {
    pub document: Document,
    pub view: View,
    pub cache: Cache,
}

impl OpenMatch {
    pub fn new(ctx: &Context, document: Document, view: View) -> Self {
        Self { document, view, cache: Cache::new(ctx) }
    }

    pub fn tree(&self) -> &MatchTree {
        &self.document.tree
    }

    pub fn cursor(&self) -> Cursor {
        self.view.cursor()
    }

    /// The line that is shown.
    pub fn line(&self) -> &Line {
        self.view.line()
    }

    pub fn replay(&self) -> &Replay {
        &self.line().replay
    }

    pub fn side(&self) -> &Side {
        self.line().side(self.cursor().side)
    }

    pub fn study(&self) -> &Study {
        &self.side().study
    }

    /// Whether the side shown is the user's.
    pub fn is_home_side(&self) -> bool {
        self.cursor().side == self.line().home()
    }

    /// Whose weight edits are saved with this match.
    pub fn home_seat(&self) -> Seat {
        if self.view.bot_side == Some(self.line().home()) {
            Seat::Bot
        } else {
            Seat::Home
        }
    }

    pub fn is_at_final_position(&self) -> bool {
        self.cursor().turn > self.replay().last_turn()
    }

    pub fn place(&self) -> TurnPlace {
        let Cursor { line, side, turn, .. } = self.cursor();
        TurnPlace { line, side, turn }
    }

    /// The edits to the position of the shown turn.
    pub fn position_edits(&self) -> &[PositionEdit] {
        self.tree().annotations.position_edits(self.place())
    }

    /// The points on the board at the start of the shown turn.
    pub fn points_left(&self) -> Option<usize> {
        let turn = self.cursor().turn;
        match self.line().true_board(turn) {
            Some(board) => Some(board.points_left().into()),
            None => Some(self.study().rerun(turn)?.memory.points_left()),
        }
    }

    /// What the selected pac was told on the shown turn.
    pub fn played_command(&self) -> Option<Command> {
        self.study().pac_turn(self.cursor().turn, self.cursor().pac?)?.command
    }

    pub fn played_move(&self) -> Option<Move> {
        let pac_turn = self.study().pac_turn(self.cursor().turn, self.cursor().pac?)?;
        Some(Move::of(&self.replay().maze, &pac_turn.pac, pac_turn.command?))
    }
}
