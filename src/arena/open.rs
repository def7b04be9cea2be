//! Opens a file that may hold arena results, which `replay` only recognises.

use std::path::Path;

use anyhow::Result;

use super::experiments::results_file::Results;
use crate::game::league::League;
use crate::replay::read::open::{open_file, ArenaResults};
use crate::replay::Replay;

pub enum Opened {
    Matches(Vec<Replay>),
    Results(Box<Results>),
}

pub fn open_any(path: &Path, league: Option<League>) -> Result<Opened> {
    match open_file(path, league) {
        Err(error) if error.is::<ArenaResults>() => Ok(Opened::Results(Box::new(Results::read(path)?))),
        replays => replays.map(Opened::Matches),
    }
}
