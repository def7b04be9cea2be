//! The fields of one record, and the turn's input that they give.

use anyhow::{bail, ensure, Result};
use serde::de::IgnoredAny;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fields::{cells_at, describe_unknown, Cells, Place, UnknownFields, Whole};
use crate::game::cell::{Cell, CellSet, Pos};
use crate::game::maze::Maze;
use crate::game::observation::{Observation, Sighting};
use crate::game::pac::{Pac, PacId, PacType};
use crate::replay::json::Members;

/// The fields of every kind of record. A header has `format`, and a turn record has `turn`.
#[derive(Deserialize)]
pub struct Record {
    pub format: Option<Whole<u64>>,
    pub engine: Option<String>,
    pub maze: Option<Vec<String>>,
    #[serde(rename = "params")]
    pub engine_weights: Option<Map<String, Value>>,
    #[serde(rename = "weights")]
    pub declared_weights: Option<Declarations>,
    pub turn: Option<Whole<usize>>,
    pub ms: Option<f64>,
    score: Option<[Whole<u16>; 2]>,
    pacs: Option<Vec<PacFields>>,
    pellets: Option<Cells>,
    supers: Option<Vec<Place>>,
    /// Each is read on its own, so that a flaw costs only that plan.
    pub plans: Option<Vec<Value>>,
    pub belief: Option<Value>,
    #[serde(flatten)]
    unknown: UnknownFields,
}

/// A flaw here must not cost the header its maze.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Declarations {
    ByName(Members<Value>),
    Other(IgnoredAny),
}

/// The fields of a pac's input line, in their order.
#[derive(Deserialize)]
#[serde(expecting = "a pac, [id,mine,x,y,type,speedTurnsLeft,abilityCooldown]")]
struct PacFields(Whole<usize>, Flag, Whole<usize>, Whole<usize>, String, Whole<u8>, Whole<u8>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "`mine` is 1, 0, true or false")]
enum Flag {
    Boolean(bool),
    Number(Whole<u8>),
}

impl Record {
    pub fn unknown_fields(&self) -> Vec<String> {
        let known =
            "format, maze, weights, turn, score, pacs, pellets, supers, plans, belief and ms";
        describe_unknown(&self.unknown, "a record", known)
    }

    /// The turn's input, if the record has it.
    pub fn observation(&self, maze: &Maze) -> Result<Option<Observation>> {
        let Some(pacs) = &self.pacs else { return Ok(None) };
        let [Whole(my_score), Whole(enemy_score)] = self.score.unwrap_or_default();
        let supers = cells_at(maze, self.supers.as_deref().unwrap_or_default())?;
        let mut observation =
            Observation { my_score, enemy_score, supers, ..Observation::default() };
        for fields in pacs {
            observation.add_pac(fields.read(maze)?)?;
        }
        observation.pellets = match &self.pellets {
            Some(Cells::Listed(places)) => cells_at(maze, places)?,
            Some(Cells::Coded(digits)) => {
                let marked = read_bitmap(maze, digits)?;
                let mut order = observation.sight(maze);
                order.retain(|&cell| marked.contains(cell));
                ensure!(
                    order.len() == marked.iter().count(),
                    "it lists a pellet that is out of sight"
                );
                order
            }
            None => Vec::new(),
        };
        Ok(Some(observation))
    }
}

impl PacFields {
    fn read(&self, maze: &Maze) -> Result<Sighting> {
        let Self(id, mine, x, y, kind, boost, cooldown) = self;
        let pac = Pac {
            id: PacId::new(id.0)?,
            cell: maze.floor_at(Pos { x: x.0, y: y.0 })?,
            kind: PacType::parse(kind)?,
            boost: boost.0,
            cooldown: cooldown.0,
        };
        Ok(Sighting { mine: matches!(mine, Flag::Boolean(true) | Flag::Number(Whole(1..))), pac })
    }
}

pub fn read_bitmap(maze: &Maze, digits: &str) -> Result<CellSet> {
    let mut cells = CellSet::default();
    for (place, digit) in digits.chars().enumerate() {
        let Some(bits) = digit.to_digit(16) else {
            bail!("`{digit}` is not a digit of a pellet bitmap");
        };
        for bit in (0..4).filter(|bit| bits & (8 >> bit) != 0) {
            let index = 4 * place + bit;
            ensure!(index < maze.cell_count(), "the pellet bitmap is longer than the maze");
            cells.insert(Cell::from_index(index));
        }
    }
    Ok(cells)
}
