//! What is kept from one run to the next.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::ThemePreference;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::{json, Value};

use super::dialog::NewMatch;
use super::document::source::{Source, Spot};
use crate::analysis::what_if::engine::Values;
use crate::arena::experiments::test::USUAL_SEEDS;
use crate::game::pac::{PacId, Player};
use crate::game::turn::Turn;
use crate::game::TURN_MS;
use crate::replay::migrations;

/// The most seeds that a test or sweep plays.
pub const MAX_SEEDS: u32 = 20_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub preferences: Preferences,
    pub recent: Vec<PathBuf>,
    #[serde(rename = "library")]
    pub match_list: Vec<PathBuf>,
    pub place: Option<Place>,
    pub weights: Values,
    pub opponent_weights: Values,
    /// For the bot of [`Preferences::bot_command`].
    pub bot_weights: Values,
}

/// Where the user was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub source: Source,
    /// The line's number, where 0 is the original.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub line: usize,
    pub side: Player,
    pub turn: Turn,
    pub pac: Option<PacId>,
    /// The file with the lines and notes that were added to the match.
    pub autosave: Option<PathBuf>,
}

/// How things are shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: ThemePreference,
    #[serde(deserialize_with = "known_layers")]
    pub layers: BTreeSet<Layer>,
    pub shows_truth: bool,
    /// Whether the board has the whole window.
    pub shows_board_alone: bool,
    pub heat: HeatChoice,
    pub comparison: Comparison,
    pub curve: Curve,
    /// Whether a side is reviewed, and its options and weights tried out, as soon as it is shown.
    pub analyses_unasked: bool,
    pub turns_per_second: f32,
    pub tab: Option<Tab>,
    /// The titles of the unfolded groups of weights.
    pub open_groups: BTreeSet<String>,
    /// How many seeds a test or sweep plays.
    pub seeds: u32,
    /// The time that a program in the field has for a turn.
    pub turn_ms: u64,
    /// The command of the bot that was last attached. It is offered, and never run unasked.
    pub bot_command: String,
    /// The form of New match, as it was last confirmed.
    pub new_match: Option<NewMatch>,
}

/// A part of the board that the user can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layer {
    Pellets,
    Routes,
    #[serde(rename = "Fog")]
    Sight,
    #[serde(rename = "Ghosts")]
    Guesses,
    Numbers,
    Mistakes,
    Coordinates,
    #[serde(rename = "Search")]
    Walks,
    Trails,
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

/// What the timeline plots.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Curve {
    WinChance,
    Lead,
}

/// A page of the drawer under the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    Review,
    Incidents,
    Search,
    Log,
    Lines,
    Notes,
    Problems,
    Matches,
    Recurring,
    Pins,
    Experiments,
}

impl Place {
    pub fn spot(&self) -> Spot {
        Spot { line: Some(self.line), side: Some(self.side), turn: Some(self.turn), pac: self.pac }
    }
}

impl Settings {
    /// Damaged settings must not keep the window shut. A value that cannot be read has its default.
    /// `config` is the configuration folder.
    pub fn from_json(text: &str, config: Option<&Path>) -> Self {
        let mut saved: Value = serde_json::from_str(text).unwrap_or_default();
        migrations::settings::upgrade(&mut saved, config);
        Self { preferences: readable_fields(&saved["preferences"]), ..readable_fields(&saved) }
    }

    /// A path that is not Unicode cannot be written, and is forgotten so that the rest is kept.
    pub fn into_json(mut self) -> String {
        self.recent.retain(|path| path.to_str().is_some());
        self.match_list.retain(|path| path.to_str().is_some());
        self.place.take_if(
            |place| matches!(&place.source, Source::File { path, .. } if path.to_str().is_none()),
        );
        if let Some(place) = &mut self.place {
            place.autosave.take_if(|path| path.to_str().is_none());
        }
        serde_json::to_string(&self).unwrap_or_default()
    }
}

fn is_zero(number: &usize) -> bool {
    *number == 0
}

/// Reads a struct whose fields all have defaults, leaving out each field that cannot be read.
fn readable_fields<T: DeserializeOwned + Default>(saved: &Value) -> T {
    let mut fields = saved.as_object().cloned().unwrap_or_default();
    fields.retain(|name, value| T::deserialize(json!({ name: value })).is_ok());
    T::deserialize(Value::Object(fields)).unwrap_or_default()
}

fn known_layers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BTreeSet<Layer>, D::Error> {
    Ok(Vec::<Value>::deserialize(deserializer)?.iter().flat_map(Layer::deserialize).collect())
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: ThemePreference::Dark,
            layers: [
                Layer::Pellets,
                Layer::Routes,
                Layer::Sight,
                Layer::Guesses,
                Layer::Numbers,
                Layer::Walks,
            ]
            .into(),
            shows_truth: false,
            shows_board_alone: false,
            heat: HeatChoice::Total,
            comparison: Comparison::Both,
            turns_per_second: 3.0,
            seeds: USUAL_SEEDS as u32,
            turn_ms: TURN_MS,
            new_match: None,
            bot_command: String::new(),
            tab: Some(Tab::Review),
            analyses_unasked: true,
            open_groups: BTreeSet::new(),
            curve: Curve::WinChance,
        }
    }
}

impl Preferences {
    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    pub fn toggle(&mut self, layer: Layer) {
        if !self.layers.remove(&layer) {
            self.layers.insert(layer);
        }
    }
}

impl Layer {
    /// Each layer with its name and tooltip.
    pub const ALL: [(Self, &str, &str); 9] = [
        (Self::Routes, "Routes", "Solid as planned, dashed for an alternative"),
        (Self::Guesses, "Guesses", "Where the engine believes the hidden enemies to be"),
        (Self::Walks, "Walks", "The walks that the search tried, while the Search page is open"),
        (Self::Trails, "Trails", "Where each pac has been, and who ate each pellet"),
        (Self::Pellets, "Pellets", "One that is out of sight fades with its chance"),
        (Self::Sight, "Sight", "Light the floor that this player sees"),
        (Self::Numbers, "Heat numbers", "Print each cell's value where there is room"),
        (
            Self::Mistakes,
            "Guesses against truth",
            "Cross out pellets that are gone, and show where the hidden enemies really are",
        ),
        (Self::Coordinates, "Coordinates", "Number the columns and rows"),
    ];
}
