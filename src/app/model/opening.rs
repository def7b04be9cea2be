//! A match that is ready to take the place of the open one.

use std::path::Path;

use anyhow::Result;

use super::document::source::{Loaded, Spot};
use super::document::{Document, Storage};
use super::view::View;
use crate::analysis::what_if::engine::Values;
use crate::support::progress::Progress;

pub struct Opening {
    pub document: Document,
    pub view: View,
    /// The weight edits that were saved with it.
    pub weights: Values,
}

/// What is to happen once the open match may be dropped.
pub enum Departure {
    Open(Box<Opening>),
    /// The open file now holds this other match.
    Replaced(Box<Opening>),
    Quit,
}

impl Opening {
    /// Brings back the match's autosaved copies and `also`, and goes to `spot`. That is slow.
    pub fn new(
        loaded: Loaded,
        spot: Spot,
        also: Option<&Path>,
        storage: &Storage,
        progress: &Progress,
    ) -> Result<Self> {
        let shows_its_point = loaded.source.sample().is_some() && spot.turn.is_none();
        let spot = spot.or(loaded.opens_on);
        let weights = loaded.weights.clone();
        let document = Document::new(loaded, storage, also, progress);
        progress.check()?;

        let tree = &document.tree;
        let mut view = View::new(tree);
        if let Some(id) = spot.line.and_then(|number| tree.line_ids().nth(number)) {
            view.show_line(id, tree.handle(id).study()?);
        }
        view.take_side(spot.side.unwrap_or(tree.original.home()));
        view.go_to(spot.turn.unwrap_or_default().min(view.line().replay.last_turn()));
        view.select(spot.pac.or(view.cursor().pac));
        if shows_its_point {
            view.zoom_to_pac();
        }
        Ok(Self { document, view, weights })
    }
}
