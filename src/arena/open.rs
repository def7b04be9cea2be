//! Opens a file that may hold arena results, which `replay` only recognises.

use std::path::Path;

use anyhow::Result;

use super::experiments::results_file::Results;
use crate::game::league::League;
use crate::replay::read::open::{ArenaResults, ReplayFile};
use crate::support::progress::Progress;

pub enum Opened {
    Matches(ReplayFile),
    Results(Box<Results>),
}

pub fn open_any(path: &Path, league: Option<League>, progress: &Progress) -> Result<Opened> {
    match ReplayFile::open(path, league, progress) {
        Err(error) if error.is::<ArenaResults>() => {
            Ok(Opened::Results(Box::new(Results::read(path)?)))
        }
        file => file.map(Opened::Matches),
    }
}
