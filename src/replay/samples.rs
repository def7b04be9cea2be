//! The matches that are built into the program. `scripts/samples.sh` makes them.

use anyhow::Result;

use super::read::open::ReplayFile;
use super::Replay;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// A match, and the moment in it that is worth a look.
#[derive(Debug, PartialEq)]
pub struct Sample {
    pub file_name: &'static str,
    pub title: &'static str,
    pub turn: Turn,
    pub pac: usize,
    text: &'static str,
}

macro_rules! sample {
    ($file_name:literal, $title:literal, $turn:literal, $pac:literal) => {
        Sample {
            file_name: $file_name,
            title: $title,
            turn: Turn::nearest($turn),
            pac: $pac,
            text: include_str!(concat!("../../replays/", $file_name)),
        }
    };
}

/// The first is shown when there is no file to open.
pub static SAMPLES: &[Sample] = &[
    sample!("freeze.json", "A freeze near an enemy", 12, 1),
    sample!("crowd.json", "A whole team after two pellets", 42, 3),
    sample!("reserved.log", "A freeze behind a reservation, from a log", 18, 4),
    sample!("duel.json", "A duel", 8, 1),
    sample!("ambush.json", "Death by an unseen enemy", 33, 0),
];

impl Sample {
    pub fn open(&self) -> Result<Replay> {
        let progress = Progress::default();
        ReplayFile::from_text(self.text.to_owned(), None, &progress)?.read(0, &progress)
    }
}
