//! One line of figures for a match, so that many can be compared.

use std::collections::BTreeMap;

use anyhow::Result;

use super::incidents::{self, Kind};
use super::study::Study;
use super::what_if::changes::{rerun_side, Reference};
use super::what_if::engine::{Engine, Values};
use crate::support::progress::Progress;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub opponent: String,
    /// Our points, then theirs.
    pub scores: [u16; 2],
    /// How many incidents there were of each kind.
    pub incidents: BTreeMap<Kind, usize>,
    /// The commands that the edited weights would change, if there are any such weights.
    pub changed: Option<usize>,
    /// Whether a baseline played the same game with another result.
    pub is_flipped: bool,
}

impl Summary {
    pub fn new(study: &Study, edited: Option<&Values>, progress: &Progress) -> Result<Self> {
        let mut incidents = BTreeMap::new();
        for incident in incidents::find(study) {
            *incidents.entry(incident.kind).or_default() += 1;
        }
        let (scores, opponent) = (study.replay.scores(), study.side.opponent());
        let rerun = edited
            .map(|values| {
                rerun_side(study, &Engine::Linked, values, Reference::Unedited, progress, |_| {})
            })
            .transpose()?;
        Ok(Self {
            opponent: study.replay.names[opponent].clone(),
            scores: [scores[study.side], scores[opponent]],
            incidents,
            is_flipped: false,
            changed: rerun.map(|rerun| rerun.changes.len()),
        })
    }

    pub fn margin(&self) -> i32 {
        i32::from(self.scores[0]) - i32::from(self.scores[1])
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.incidents.get(&kind).copied().unwrap_or(0)
    }
}
