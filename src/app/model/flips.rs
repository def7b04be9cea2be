//! The ranges of the sliders in which the selected pac's command changes.

use std::sync::Arc;

use super::queries::FindFlips;
use super::shown::Shown;
use crate::analysis::what_if::engine::Weight;
use crate::analysis::what_if::flips::{smallest_edit, Flip};
use crate::bot::forced_move::Move;

#[derive(Default)]
pub struct Flips {
    found: Arc<Vec<Flip>>,
    /// The weights that have been moved since these were found.
    moved: Vec<String>,
    pub is_searching: bool,
    pub failure: Option<String>,
}

impl Flips {
    /// `None` if no pac is being analysed. A drag starts no new search, which it would only restart
    /// on the next frame.
    pub fn of(shown: &Shown<'_>, is_dragging: bool) -> Option<Self> {
        if !shown.is_analysing() || !shown.shows_engine() && shown.what_if.bot.is_none() {
            return None;
        }
        let cache = &shown.open.cache;
        let version = &shown.what_if.version;
        let decision = shown.decision()?;
        let earlier = cache.newest::<FindFlips>().filter(|(FindFlips(then, their_version), _)| {
            *then == decision && their_version.engine == version.engine
        });
        let asked = match &earlier {
            Some((query, _)) if is_dragging => query.clone(),
            _ => FindFlips(decision, version.clone()),
        };
        let answer = cache.ask(asked.clone());
        let mut flips = Self {
            is_searching: answer.progress.is_some(),
            failure: answer.failure,
            ..Self::default()
        };
        let newest = answer.value.map(|found| (asked, found)).or(earlier);
        if let Some((FindFlips(_, then), found)) = newest {
            let moved = version.engine.table().differences(&then.values, &version.values);
            flips.moved = moved.iter().map(|(weight, ..)| weight.name.clone()).collect();
            flips.found = found;
        }
        Some(flips)
    }

    /// Whether they were found for the very values that are on the sliders.
    pub fn is_current(&self) -> bool {
        self.moved.is_empty()
    }

    /// Those that hold, the smallest change first. A flip still holds while its own slider moves.
    pub fn iter(&self) -> impl Iterator<Item = &Flip> {
        self.found.iter().filter(|flip| self.moved.iter().all(|name| *name == flip.weight.name))
    }

    /// The least change of one weight that makes the selected pac choose `action`.
    pub fn smallest_edit(&self, shown: &Shown<'_>, action: Move) -> Option<(&Weight, f64)> {
        let pac = shown.selected_pac()?;
        let maze = &shown.open.replay().maze;
        let way = shown.ways_out().iter().find(|way| Move::Go(way.direction) == action);
        let is_cause = |weight: &Weight| way.is_some_and(|way| way.is_shut_by(&weight.name));
        let is_wanted = |command| action.is_made_by(maze, &pac, command);
        smallest_edit(self.iter(), shown.what_if.values(), is_cause, is_wanted)
    }

    pub fn along(&self, weight: &Weight) -> Option<&Flip> {
        self.iter().find(|flip| flip.weight.name == weight.name)
    }
}
