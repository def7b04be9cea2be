//! The window's state: what is open, where the user is in it, and what they have edited.

pub mod bot;
pub mod derived;
pub mod dialog;
pub mod edits;
pub mod experiments;
pub mod heat;
pub mod line;
pub mod log;
pub mod match_list;
pub mod match_tree;
pub mod options;
pub mod result;
pub mod reviews;
pub mod scene;
pub mod settings;
pub mod shared;
pub mod source;
pub mod tree_file;
pub mod viewpoint;
mod what_if;

use std::path::PathBuf;

use egui::util::undoer::Undoer;
use egui::Context;

use crate::analysis::explain::explanation::TurnExplanation;
use crate::analysis::explain::search_layer::SearchLayer;
use crate::analysis::study::{Rerun, Study};
use crate::analysis::what_if::pins::Pins;
use crate::game::cell::Cell;
use crate::game::league::League;
use crate::game::pac::Pac;
use crate::replay::{Replay, ViewTurn};
use bot::AttachedBot;
use derived::{Derived, FixRequest};
use edits::{Edits, UndoStep};
use experiments::Experiments;
use line::{Line, Side};
use log::LogFilter;
use match_list::{Listing, Origin, Query, Table};
use match_tree::{Cursor, LineId, MatchTree};
use reviews::Reviews;
use settings::{Place, Preferences, Settings};
use shared::Shared;
use source::Source;
use viewpoint::Viewpoint;

pub struct State {
    pub tree: MatchTree,
    /// Tells this match from those that were open before it.
    pub match_id: MatchId,
    /// The file in which this match's lines and notes are kept, once it has any.
    pub autosave: Option<PathBuf>,
    pub cursor: Cursor,
    /// The line whose pacs are drawn beside those of the shown one.
    pub compared_line: Option<LineId>,
    /// How far the animation is through the turn, from 0 to 1, while it plays.
    pub playback: Option<f32>,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    /// Counts the requests to fit the board into its panel.
    pub fit_requests: usize,
    pub edits: Edits,
    pub bot: Option<AttachedBot>,
    /// "Make it go left", until the user moves on.
    pub fix_request: Option<FixRequest>,
    pub undoer: Undoer<UndoStep>,
    pub pins: Shared<Pins>,
    pub derived: Derived,
    pub reviews: Reviews,
    pub experiments: Experiments,
    pub preferences: Preferences,
    pub recent: Vec<PathBuf>,
    pub listing: Listing,
    /// Counts the times that the listed files may have changed on disk.
    pub listing_revision: usize,
    pub match_query: Query,
    pub log_filter: LogFilter,
    /// The row of the table that was last opened.
    pub listed_match: Option<Origin>,
    /// The league of replays that do not say.
    pub league: Option<League>,
    pub notice: Option<Notice>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MatchId(usize);

/// A message to the user.
pub struct Notice {
    pub text: String,
    pub is_error: bool,
}

impl State {
    pub fn new(ctx: &Context, tree: MatchTree, settings: Settings) -> Self {
        Self {
            cursor: tree.opening_cursor(),
            tree,
            match_id: MatchId::default(),
            autosave: None,
            compared_line: None,
            playback: None,
            hovered: None,
            fit_requests: 0,
            edits: Edits {
                weights: settings.weights,
                opponent_weights: settings.opponent_weights.unwrap_or_default(),
                ..Edits::default()
            },
            bot: None,
            fix_request: None,
            undoer: Undoer::default(),
            pins: Shared::new(Pins::default()),
            derived: Derived::new(ctx),
            reviews: Reviews::new(ctx),
            experiments: Experiments::new(ctx),
            preferences: settings.preferences,
            recent: settings.recent,
            listing: Listing::Files(settings.match_list),
            listing_revision: 0,
            match_query: Query::default(),
            listed_match: None,
            log_filter: LogFilter::default(),
            league: None,
            notice: None,
        }
    }

    /// Position edits and lines belong to the old match, so they go, and with them the steps that
    /// would restore them.
    pub fn replace_match(&mut self, tree: MatchTree) {
        self.match_id.0 += 1;
        self.cursor = tree.opening_cursor();
        self.tree = tree;
        if let Some(bot) = &mut self.bot {
            let home = self.tree.original.home();
            bot.side = (!self.tree.original.side(home).study.is_ours()).then_some(home);
        }
        self.undoer = Undoer::default();
        (self.edits.position, self.compared_line, self.playback, self.hovered) = Default::default();
        self.autosave = None;
        self.fit_requests += 1;
    }

    pub fn settings_to_save(&self) -> Settings {
        let Cursor { side, turn, pac, .. } = self.cursor;
        let (source, turn) = (self.tree.source.clone(), turn.min(self.replay().last_turn()));
        Settings {
            preferences: self.preferences.clone(),
            recent: self.recent.clone(),
            match_list: match &self.listing {
                Listing::Files(files) => files.clone(),
                Listing::TestGames(_) => Vec::new(),
            },
            place: (!matches!(source, Source::Unsaved(_))).then_some(Place {
                source,
                side,
                turn,
                pac,
                autosave: self.autosave.clone(),
            }),
            weights: self.edits.weights.clone(),
            opponent_weights: Some(self.edits.opponent_weights.clone()),
        }
    }

    /// The line that is shown.
    pub fn line(&self) -> &Line {
        self.tree.line(self.cursor.line)
    }

    pub fn replay(&self) -> &Replay {
        &self.line().replay
    }

    pub fn side(&self) -> &Side {
        self.line().side(self.cursor.side)
    }

    pub fn study(&self) -> &Study {
        &self.side().study
    }

    /// Whether the side shown is the user's.
    pub fn is_home_side(&self) -> bool {
        self.cursor.side == self.tree.original.home()
    }

    pub fn is_at_final_position(&self) -> bool {
        self.cursor.turn > self.replay().last_turn()
    }

    /// The explanations of the shown turn, never those of another. Mid-drag they may be one edit
    /// behind.
    pub fn turn_explanation(&self) -> Option<&TurnExplanation> {
        self.derived
            .explanation
            .get(|(study, question)| {
                *study == self.side().study && question.turn == self.cursor.turn
            })?
            .as_ref()
    }

    pub fn what_if(&self) -> Option<&Rerun> {
        self.turn_explanation()?.what_if.as_ref()
    }

    /// The engine's view of the shown turn, with any edits.
    pub fn rerun(&self) -> Option<&Rerun> {
        self.what_if().or_else(|| self.study().rerun(self.cursor.turn))
    }

    /// The selected pac, if it is alive on this turn.
    pub fn selected_pac(&self) -> Option<Pac> {
        self.rerun()?.memory.pac(self.cursor.pac?)
    }

    /// The table of matches. While its rows are being read again, it is for older weights.
    pub fn match_table(&self) -> Option<&Table> {
        self.derived.match_rows.get(|key| key.listing == self.listing)?;
        self.derived.match_table.get(|_| true)
    }

    pub fn shows_truth(&self) -> bool {
        let is_wanted = self.preferences.shows_truth && self.position_edits().is_empty();
        self.line().true_board(self.cursor.turn).is_some()
            && (is_wanted || self.is_at_final_position())
    }

    /// The points on the board at the start of the shown turn.
    pub fn points_left(&self) -> Option<usize> {
        let truth =
            self.line().true_board(self.cursor.turn).map(|board| usize::from(board.points_left()));
        truth.or_else(|| Some(self.study().rerun(self.cursor.turn)?.memory.points_left()))
    }

    /// What the attached bot answers and logs on the shown turn.
    pub fn bot_turn(&self) -> Option<&ViewTurn> {
        self.shown_bot()?;
        if self.position_edits().is_empty() {
            return self.bot_rerun()?.turn(self.cursor.turn);
        }
        self.derived.bot_on_edited_position.current().map(|computed| &computed.value)
    }

    pub fn search_layer(&self) -> Option<&SearchLayer> {
        self.derived.search_layer.current().map(|computed| &computed.value)
    }

    pub fn viewpoint(&self) -> Viewpoint<'_> {
        Viewpoint {
            line: self.line(),
            cursor: self.cursor,
            preferences: &self.preferences,
            explanation: self.turn_explanation(),
            bot_turn: self.bot_turn(),
            alternative: self.drawn_alternative(),
            search: self.search_layer(),
            shows_truth: self.shows_truth(),
            playback: self.playback,
            compared: self.compared_line.map(|id| &**self.tree.line(id)),
        }
    }

    /// Whether anything is still being worked out about the open match.
    pub fn is_working(&self) -> bool {
        self.derived.is_busy() || self.reviews.is_busy()
    }

    pub fn undo_step(&self) -> UndoStep {
        UndoStep { edits: self.edits.clone(), annotations: self.tree.annotations.clone() }
    }
}
