//! Reads where a bot thinks that pellets and enemies are.

use anyhow::{bail, ensure, Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::fields::{describe_unknown, Place, UnknownFields, Whole};
use super::record::read_bitmap;
use crate::game::cell::{CellMap, Pos};
use crate::game::maze::Maze;
use crate::replay::LoggedBelief;

#[derive(Deserialize)]
#[serde(expecting = r#"a belief such as {"pellets":[[3,1]],"enemies":[[5,1,0.5]]}"#)]
struct BeliefFields {
    pellets: Option<Chances>,
    enemies: Option<Chances>,
    #[serde(flatten)]
    unknown: UnknownFields,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "it is not a bitmap, a list of [x,y] or [x,y,chance], or a chance for each floor cell"
)]
enum Chances {
    Bitmap(String),
    Listed(Vec<Entry>),
    Dense(Vec<f64>),
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Entry {
    Certain(Place),
    WithChance(Whole<usize>, Whole<usize>, f64),
}

/// The belief, and a problem for each unknown field in it.
pub fn read_belief(maze: &Maze, belief: Value) -> Result<(LoggedBelief, Vec<String>)> {
    let fields: BeliefFields = serde_json::from_value(belief)?;
    let pellets = fields.pellets.map(|chances| chances.read(maze)).transpose();
    let enemies = fields.enemies.map(|chances| chances.read(maze)).transpose();
    let belief = LoggedBelief {
        pellets: pellets.context("its pellets")?,
        enemies: enemies.context("its enemies")?,
    };
    Ok((belief, describe_unknown(&fields.unknown, "a belief", "pellets and enemies")))
}

impl Chances {
    /// The chances of a cell that is listed twice add up, as for two enemies that may be there.
    fn read(self, maze: &Maze) -> Result<CellMap<f64>> {
        let mut chances = maze.filled(0.0);
        match self {
            Self::Bitmap(digits) => {
                for cell in read_bitmap(maze, &digits)?.iter() {
                    chances[cell] = 1.0;
                }
            }
            Self::Listed(entries) => {
                for entry in entries {
                    let (place, chance) = match entry {
                        Entry::Certain(place) => (place.into(), 1.0),
                        Entry::WithChance(Whole(x), Whole(y), chance) => (Pos { x, y }, chance),
                    };
                    let cell = maze.floor_at(place)?;
                    chances[cell] = f64::min(chances[cell] + checked(chance)?, 1.0);
                }
            }
            Self::Dense(numbers) => {
                let count = numbers.len();
                let cells = maze.cell_count();
                ensure!(count == cells, "there are {count} numbers for {cells} floor cells");
                chances = numbers.into_iter().map(checked).collect::<Result<_>>()?;
            }
        }
        Ok(chances)
    }
}

/// A sum of chances may pass its limits by rounding.
fn checked(chance: f64) -> Result<f64> {
    if !(-0.01..=1.01).contains(&chance) {
        bail!("a chance is from 0 to 1, not {chance}");
    }
    Ok(chance.clamp(0.0, 1.0))
}
