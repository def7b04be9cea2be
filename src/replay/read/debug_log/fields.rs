//! The kinds of value that several fields of a record have, read as leniently as languages print
//! them.

use std::collections::BTreeMap;

use anyhow::{ensure, Result};
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};

use crate::game::cell::{Cell, Pos, MAX_CELLS};
use crate::game::maze::Maze;

/// A whole number, which may be written as `2.0`.
#[derive(Clone, Copy, Default)]
pub struct Whole<T>(pub T);

/// `[x,y]`
#[derive(Clone, Copy, Deserialize)]
#[serde(expecting = "a place, [x,y]")]
pub struct Place(Whole<usize>, Whole<usize>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "letters or digits in a string, or a list of [x,y]")]
pub enum Cells {
    Coded(String),
    Listed(Vec<Place>),
}

/// For `#[serde(flatten)]`: the fields that mean nothing here.
pub type UnknownFields = BTreeMap<String, IgnoredAny>;

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        if number < 0.0 || number.fract() != 0.0 {
            return Err(D::Error::custom(format!("{number} is not a whole number from 0 up")));
        }
        match T::try_from(number as u64) {
            Ok(whole) => Ok(Self(whole)),
            Err(_) => Err(D::Error::custom(format!("{number} is too large"))),
        }
    }
}

impl From<Place> for Pos {
    fn from(Place(Whole(x), Whole(y)): Place) -> Self {
        Self { x, y }
    }
}

pub fn cells_at(maze: &Maze, places: &[Place]) -> Result<Vec<Cell>> {
    ensure!(places.len() <= MAX_CELLS, "it lists more cells than a maze has");
    places.iter().map(|&place| Ok(maze.floor_at(place.into())?)).collect()
}

/// A problem for each of the `unknown` fields of `what`, which has the fields `known`.
pub fn describe_unknown(unknown: &UnknownFields, what: &str, known: &str) -> Vec<String> {
    unknown
        .keys()
        .map(|name| format!("the unknown field `{name}` is ignored; {what} has {known}"))
        .collect()
}
