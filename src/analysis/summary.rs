//! One line of figures for a match, so that many can be compared.

use anyhow::Result;

use super::incidents::{self, Kind};
use super::study::Study;
use super::what_if::changes::changes_by_weights;
use crate::bot::weights::Weights;
use crate::support::progress::Progress;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub opponent: String,
    /// Our points less theirs.
    pub margin: i32,
    pub deaths: usize,
    pub freezes: usize,
    /// The commands that the edited weights would change, if there are any such weights.
    pub changed: Option<usize>,
}

impl Summary {
    pub fn new(study: &Study, edited: Option<&Weights>, progress: &Progress) -> Result<Self> {
        let incidents = incidents::find(study);
        let count = |kind| incidents.iter().filter(|incident| incident.kind == kind).count();
        let (scores, opponent) = (study.replay.scores(), study.side.opponent());
        Ok(Self {
            opponent: study.replay.names[opponent].clone(),
            margin: i32::from(scores[study.side]) - i32::from(scores[opponent]),
            deaths: count(Kind::Death),
            freezes: count(Kind::Freeze),
            changed: edited
                .map(|weights| changes_by_weights(study, weights, progress))
                .transpose()?
                .map(|changes| changes.len()),
        })
    }
}
