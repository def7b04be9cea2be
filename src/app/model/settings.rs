//! What is kept from one run to the next.

use std::collections::BTreeSet;
use std::path::PathBuf;

use egui::ThemePreference;
use serde::{Deserialize, Serialize};

use super::document::Source;
use super::edits::Overrides;
use crate::bot::weights::Group;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::game::TURN_MS;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub preferences: Preferences,
    pub recent: Vec<PathBuf>,
    #[serde(rename = "library")]
    pub match_list: Vec<PathBuf>,
    pub place: Option<Place>,
    pub weights: Overrides,
}

/// Where the user was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub source: Source,
    pub side: Player,
    pub turn: Turn,
    pub pac: Option<PacId>,
}

/// How things are shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: ThemePreference,
    pub layers: BTreeSet<Layer>,
    pub shows_truth: bool,
    pub heat: HeatChoice,
    pub comparison: Comparison,
    pub turns_per_second: f32,
    pub tab: Option<Tab>,
    /// The titles of the unfolded groups of weights.
    pub open_groups: BTreeSet<String>,
    /// How many seeds a test or sweep plays.
    pub seeds: u32,
    /// The time that a program in the field has for a turn.
    pub turn_ms: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layer {
    Pellets,
    Routes,
    Fog,
    Ghosts,
    Numbers,
    Mistakes,
    Coordinates,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HeatChoice {
    Off,
    Total,
    Term(String),
    /// One of the engine's maps of probabilities.
    Belief(String),
}

/// How edited heat is set against recorded heat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Comparison {
    Both,
    Edited,
    Recorded,
    Difference,
}

/// A page of the drawer under the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Incidents,
    Raw,
    Problems,
    Matches,
    Pins,
    Test,
    Sweep,
    History,
    Field,
}

impl Settings {
    /// Damaged settings must not keep the window shut, so they give the defaults.
    pub fn from_json(text: &str) -> Self {
        serde_json::from_str(text).unwrap_or_default()
    }

    /// A path that is not Unicode cannot be written, and is forgotten so that the rest is kept.
    pub fn into_json(mut self) -> String {
        self.recent.retain(|path| path.to_str().is_some());
        self.match_list.retain(|path| path.to_str().is_some());
        self.place
            .take_if(|place| matches!(&place.source, Source::File { path, .. } if path.to_str().is_none()));
        serde_json::to_string(&self).unwrap_or_default()
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemePreference::Dark,
            layers: [Layer::Pellets, Layer::Routes, Layer::Fog, Layer::Ghosts, Layer::Numbers].into(),
            shows_truth: false,
            heat: HeatChoice::Total,
            comparison: Comparison::Both,
            turns_per_second: 3.0,
            seeds: 250,
            turn_ms: TURN_MS,
            tab: Some(Tab::Incidents),
            open_groups: [Group::Rings].map(|group| group.title().to_owned()).into(),
        }
    }
}

impl Preferences {
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }
}

impl Layer {
    /// Each layer with its name and tooltip.
    pub const ALL: [(Self, &str, &str); 7] = [
        (Self::Pellets, "Pellets", "Solid where seen, hollow where only believed in"),
        (Self::Routes, "Routes", "Solid as recorded, dashed for a what-if"),
        (Self::Fog, "Sight", "Light up the cells that this player sees"),
        (Self::Ghosts, "Remembered enemies", "Enemies that are out of sight, where they were last seen"),
        (Self::Numbers, "Heat numbers", "Print each cell's value when there is room"),
        (
            Self::Mistakes,
            "Belief against truth",
            "Phantom pellets, misplaced ghosts and unseen enemies; needs a match file",
        ),
        (Self::Coordinates, "Coordinates", "Number the columns and rows"),
    ];
}
