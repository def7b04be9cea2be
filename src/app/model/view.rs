//! Where the user is in the open match, and how they look at it. None of it is undone.

use std::collections::{BTreeSet, VecDeque};

use super::camera::{Camera, CLOSE_ZOOM};
use super::document::annotations::LineId;
use super::document::line::Line;
use super::document::tree::MatchTree;
use super::log::LogFilter;
use super::queries::FindFixes;
use super::shared::Shared;
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::bot::search::route::SearchKind;
use crate::game::cell::Cell;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;

/// So many lines stay studied after they were shown. Each takes up to 20 MB.
const MOST_RECENT_LINES: usize = 4;

pub struct View {
    cursor: Cursor,
    /// The line of the cursor.
    line: Shared<Line>,
    recent_lines: VecDeque<Shared<Line>>,
    /// The line that is shown beside that of the cursor.
    pub compared: Option<(LineId, Shared<Line>)>,
    /// How far the animation is through the turn, from 0 to 1, while it plays.
    pub playback: Option<f32>,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    pub camera: Camera,
    pub search: SearchView,
    /// The stem of the branch under the pointer on the Search page.
    pub pointed_branch: Option<Vec<Cell>>,
    pub log_filter: LogFilter,
    /// "Make it go left", until the user moves on.
    pub fix_request: Option<FindFixes>,
    /// The side whose review the user has asked for.
    pub review_request: Option<Shared<Study>>,
    /// The side that an attached bot stands for.
    pub bot_side: Option<Player>,
}

/// How the selected pac's search is looked at. A branch is named by its stem.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchView {
    /// With none, it is the search that found the route in question.
    pub kind: Option<SearchKind>,
    pub shows_turning_back: bool,
    /// The branches that the user has unfolded, or folded if they begin unfolded.
    pub toggled: BTreeSet<Vec<Cell>>,
    pub picked: Option<Vec<Cell>>,
}

/// A place in the tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cursor {
    pub line: LineId,
    pub side: Player,
    /// One past the last turn is the final position.
    pub turn: Turn,
    pub pac: Option<PacId>,
    /// The cell of "why not there?".
    pub probe: Option<Cell>,
    /// The option that the user has picked.
    pub option: Option<Move>,
}

impl View {
    /// At the start of the original, on the user's side.
    pub fn new(tree: &MatchTree) -> Self {
        let home = tree.original.home();
        let is_another_bot = !tree.original.side(home).study.is_built_in();
        Self {
            cursor: Cursor {
                line: LineId::ORIGINAL,
                side: home,
                turn: Turn::FIRST,
                pac: Some(PacId::default()),
                probe: None,
                option: None,
            },
            line: tree.original.clone(),
            recent_lines: VecDeque::new(),
            compared: None,
            playback: None,
            hovered: None,
            camera: Camera::default(),
            search: SearchView::default(),
            pointed_branch: None,
            log_filter: LogFilter::default(),
            fix_request: None,
            review_request: None,
            bot_side: is_another_bot.then_some(home),
        }
    }

    pub fn cursor(&self) -> Cursor {
        self.cursor
    }

    pub fn line(&self) -> &Shared<Line> {
        &self.line
    }

    pub fn show_line(&mut self, id: LineId, line: Shared<Line>) {
        self.keep_studied(line.clone());
        // Going to the compared line swaps the two.
        if self.compared.as_ref().is_some_and(|(compared, _)| *compared == id) {
            self.compared = (id != self.cursor.line).then(|| (self.cursor.line, self.line.clone()));
        }
        self.cursor.line = id;
        self.line = line;
        self.take_side(self.cursor.side);
        self.go_to(self.cursor.turn);
    }

    pub fn keep_studied(&mut self, line: Shared<Line>) {
        self.recent_lines.retain(|other| *other != line);
        self.recent_lines.push_front(line);
        self.recent_lines.truncate(MOST_RECENT_LINES);
    }

    /// A log has one side only, and the cursor stays on that.
    pub fn take_side(&mut self, side: Player) {
        self.cursor.side = self.line.side(side).study.side;
        self.select(self.cursor.pac);
    }

    pub fn go_to(&mut self, turn: Turn) {
        self.cursor.turn = turn.min(self.line.end());
        self.select(self.cursor.pac);
    }

    pub fn select(&mut self, pac: Option<PacId>) {
        self.cursor = Cursor { pac, probe: None, option: None, ..self.cursor };
        self.search = SearchView { kind: self.search.kind, ..SearchView::default() };
    }

    /// Centres the board on the selected pac, close enough to read.
    pub fn zoom_to_pac(&mut self) {
        let study = &self.line.side(self.cursor.side).study;
        if let Some(pac_turn) =
            self.cursor.pac.and_then(|pac| study.pac_turn(self.cursor.turn, pac))
        {
            self.camera = Camera::on(&self.line.replay.maze, pac_turn.pac.cell, CLOSE_ZOOM);
        }
    }

    pub fn probe(&mut self, cell: Option<Cell>) {
        self.cursor.probe = cell;
        self.search = SearchView::default();
    }

    pub fn pick(&mut self, option: Option<Move>) {
        self.cursor.option = option;
        self.search.picked = None;
    }

    /// Lets go of the lines that `tree` no longer has.
    pub fn follow(&mut self, tree: &MatchTree) {
        let is_in_tree =
            |id, line: &Shared<Line>| tree.handle(id).if_studied().as_ref() == Some(line);
        self.compared.take_if(|(id, line)| !is_in_tree(*id, line));
        if !is_in_tree(self.cursor.line, &self.line) {
            self.compared = None;
            self.show_line(LineId::ORIGINAL, tree.original.clone());
        }
    }
}
