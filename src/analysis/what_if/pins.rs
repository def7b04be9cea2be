//! Pins: turns on which a pac must, or must not, give some command. They are the bot's regression
//! tests.
//!
//! A pin carries the input that led up to it, so it outlives the file that it was made from.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::engine::{Engine, Inputs, TurnInput, Values};
use crate::analysis::study::Study;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::{PacId, PerPac, MAX_PACS};
use crate::game::turn::Turn;
use crate::replay::json::JsonFile;
use crate::replay::stored::Stored;
use crate::support::label::{inline, label};
use crate::support::progress::Progress;
use crate::support::text::read_text;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pins {
    pub pins: Vec<Pin>,
}

impl JsonFile for Pins {
    const KIND: &'static str = "pins";
    const VERSION: u32 = 1;
}

impl Stored for Pins {}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    pub note: String,
    /// The name of the replay that it was made from, for people to read.
    pub source: String,
    pub pac: PacId,
    #[serde(flatten)]
    pub demand: Demand,
    /// Whether it was made on a side that the linked engine did not play.
    #[serde(rename = "foreign", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_foreign: bool,
    maze: Vec<String>,
    /// Every known turn up to the pinned one, which is the last.
    history: Vec<PastTurn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Demand {
    Must(Command),
    MustNot(Command),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PastTurn {
    turn: Turn,
    /// The protocol's lines, joined by `|`.
    input: String,
    /// By pac id.
    sent: [Command; MAX_PACS],
}

impl Pins {
    pub fn read(path: &Path) -> Result<Self> {
        let pins = read_text(path).and_then(|text| Self::from_json(&text));
        pins.with_context(|| format!("cannot read the pins in {}", path.display()))
    }
}

impl Demand {
    pub fn allows(self, command: Command) -> bool {
        match self {
            Self::Must(required) => command == required,
            Self::MustNot(forbidden) => command != forbidden,
        }
    }
}

impl Pin {
    /// Pins `pac` on `turn`, unless it is not alive then.
    pub fn new(
        study: &Study,
        source: String,
        turn: Turn,
        pac: PacId,
        demand: Demand,
        note: String,
    ) -> Option<Self> {
        study.pac_turn(turn, pac)?;
        let history =
            Turn::FIRST.through(turn).filter_map(|turn| PastTurn::of(study, turn)).collect();
        let maze = study.tables.maze.rows('.').collect();
        Some(Self { note, source, pac, demand, is_foreign: !study.is_built_in(), maze, history })
    }

    pub fn turn(&self) -> Turn {
        self.history.last().map_or(Turn::FIRST, |last| last.turn)
    }

    /// Whether the pinned turn is one of `study`.
    pub fn belongs_to(&self, study: &Study) -> bool {
        let input = PastTurn::of(study, self.turn()).map(|past| past.input);
        input.as_ref() == self.history.last().map(|last| &last.input)
            && study.tables.maze.rows('.').eq(self.maze.iter().cloned())
    }

    /// The command that `engine` gives the pac.
    pub fn command(
        &self,
        engine: &Engine,
        values: &Values,
        progress: &Progress,
    ) -> Result<Command> {
        Ok(engine.last_orders(&self.inputs()?, values, progress)?[self.pac])
    }

    fn inputs(&self) -> Result<Inputs> {
        let maze = Arc::new(Maze::from_rows(&self.maze)?);
        ensure!(self.history.is_sorted_by(|a, b| a.turn < b.turn), "its turns are out of order");
        let mut turns = Vec::new();
        for PastTurn { turn, input, sent } in &self.history {
            let observation = Observation::read(&maze, &mut input.split('|').map(str::to_owned));
            let observation = observation.with_context(|| format!("turn {turn}"))?;
            let sent = Some(PerPac(*sent));
            turns.push(TurnInput { turn: *turn, observation, edits: Vec::new(), sent });
        }
        let is_alive = |last: &TurnInput| last.observation.my_pacs().any(|pac| pac.id == self.pac);
        ensure!(turns.last().is_some_and(is_alive), "the pinned pac is not alive");
        Ok(Inputs { tables: Arc::new(MazeTables::new(maze)), turns })
    }
}

impl PastTurn {
    fn of(study: &Study, turn: Turn) -> Option<Self> {
        let entry = study.view_turn(turn)?;
        let input =
            entry.observation.as_ref()?.to_input(&study.tables.maze).trim_end().replace('\n', "|");
        Some(Self { turn, input, sent: entry.orders.unwrap_or_default().0 })
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (must, command) = match self.demand {
            Demand::Must(command) => ("must", command),
            Demand::MustNot(command) => ("must not", command),
        };
        write!(
            f,
            "{}, turn {}: pac {} {must} {command}",
            label(&self.source),
            self.turn(),
            self.pac
        )?;
        if !self.note.is_empty() {
            write!(f, " ({})", inline(&self.note))?;
        }
        Ok(())
    }
}
