//! Gathers the matches of a file that may hold several, some of them damaged.

use anyhow::{ensure, Result};

use crate::replay::{Problem, Replay};

/// The most matches that one file may hold.
pub const MAX_MATCHES: usize = 1000;

/// The matches that could be read, the first with a problem for each that could not. With none, the first error.
pub fn readable(matches: impl Iterator<Item = Result<Replay>>) -> Result<Vec<Replay>> {
    let (mut replays, mut errors) = (Vec::new(), Vec::new());
    for (count, read) in matches.enumerate() {
        ensure!(count < MAX_MATCHES, "it holds more than {MAX_MATCHES} matches");
        match read {
            Ok(replay) => replays.push(replay),
            Err(error) => errors.push(error),
        }
    }
    let Some(first) = replays.first_mut() else { return errors.into_iter().next().map_or(Ok(replays), Err) };
    first
        .problems
        .extend(errors.iter().map(|error| Problem::new(format!("another match is left out: {error:#}"))));
    Ok(replays)
}
