//! A weight that somebody's own bot declares in its debug log, and reads from its environment.

use anyhow::{ensure, Result};
use serde::Deserialize;
use serde_json::Value;

const MAX_NAME_LENGTH: usize = 64;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(expecting = r#"an object such as {"value":2,"min":0,"max":10}"#)]
pub struct DeclaredWeight {
    #[serde(skip)]
    pub name: String,
    /// The value that the bot played with.
    pub value: f64,
    pub min: f64,
    pub max: f64,
    #[serde(default)]
    pub help: String,
    #[serde(default, rename = "whole")]
    pub is_whole: bool,
}

impl DeclaredWeight {
    /// Reads and checks one member of a header's `weights`.
    pub fn read(name: &str, fields: &Value) -> Result<Self> {
        let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_';
        ensure!(
            (1..=MAX_NAME_LENGTH).contains(&name.len()) && name.chars().all(is_allowed),
            "a name is 1 to {MAX_NAME_LENGTH} letters, digits and `_`, since it becomes an \
             environment variable"
        );
        let weight = Self { name: name.to_owned(), ..Self::deserialize(fields)? };
        let Self { value, min, max, is_whole, .. } = weight;
        ensure!(min < max, "its min {min} is not below its max {max}");
        ensure!((max - min).is_finite(), "its range is too wide");
        ensure!((min..=max).contains(&value), "its value {value} is not from {min} to {max}");
        let has_fraction = [value, min, max].iter().any(|number| number.fract() != 0.0);
        ensure!(!(is_whole && has_fraction), "it is whole, but its value, min or max is not");
        Ok(weight)
    }

    /// The environment variable that overrides it.
    pub fn variable(&self) -> String {
        format!("PAC_{}", self.name)
    }
}
