//! Opens a file or pasted text, recognising its format by content.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::codingame;
use super::console::{is_console, read_console};
use super::json_documents::{find_documents, Found};
use super::many_matches::readable;
use super::stderr::read_stderr;
use crate::game::league::League;
use crate::replay::json::JsonFile;
use crate::replay::match_file::Match;
use crate::replay::Replay;
use crate::support::text::{check_size, normalise, read_exact_text, NO_BREAK_SPACE};

/// The error for a replay's address.
pub const SAVING_ADVICE: &str = "pacscope does not download from the site. Open the replay in your browser, \
    signed in, press F12, choose Network, and reload the page. Save the response of the request \
    findByGameId or findInformationById as a file, and open that file";

const UNKNOWN_FORMAT: &str =
    "it is not a match file, a CodinGame replay, a debug log, console text or a capture of a bot's input";

/// The error for a file of arena results, whose games only the arena can play again.
#[derive(Debug)]
pub struct ArenaResults;

impl fmt::Display for ArenaResults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            "it holds arena results; list its games with `pacscope results FILE --list`, \
             and open one with `pacscope FILE --match N`",
        )
    }
}

impl std::error::Error for ArenaResults {}

/// Every match in a file; there is at least one. `league` is for formats that do not store it.
pub fn open_file(path: &Path, league: Option<League>) -> Result<Vec<Replay>> {
    ensure!(path.exists() || !is_replay_address(&path.to_string_lossy()), "{SAVING_ADVICE}");
    read_exact_text(path)
        .and_then(|text| recognise(&text, league))
        .with_context(|| format!("cannot open {}", path.display()))
}

/// Like [`open_file`], for pasted text.
pub fn open_text(text: &str, league: Option<League>) -> Result<Vec<Replay>> {
    check_size(text.len() as u64)?;
    recognise(text, league)
}

/// The files directly in `folder`, by name, without hidden ones.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let shown = entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> = shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

/// `text` may still have its no-break spaces.
fn recognise(text: &str, league: Option<League>) -> Result<Vec<Replay>> {
    let plain = normalise(text);
    ensure!(!is_replay_address(&plain), "{SAVING_ADVICE}");
    let mut documents = read_documents(&plain, league);
    if text.contains(NO_BREAK_SPACE) && !documents.as_ref().is_ok_and(Vec::is_empty) {
        // Most come from copying, but one that a bot really sent made its answer invalid. The better fit tells.
        let flaws = |replays: &Result<Vec<Replay>>| {
            replays
                .as_ref()
                .map_or(usize::MAX, |replays| replays.iter().map(|replay| replay.problems.len()).sum())
        };
        let exact = read_documents(text, league).and_then(|replays| non_empty(replays, "it has no document"));
        documents = std::cmp::min_by_key(documents, exact, flaws);
    }
    match documents {
        Ok(replays) if replays.is_empty() => read_lines(&plain),
        // What looked like a replay may have been a bot's own print in its log.
        Err(error) if !error.is::<ArenaResults>() => read_lines(&plain).map_err(|_| error),
        documents => documents,
    }
}

fn read_lines(text: &str) -> Result<Vec<Replay>> {
    if is_console(text) {
        return non_empty(
            read_console(text)?,
            "this console text has neither debug records nor echoed input",
        );
    }
    non_empty(read_stderr(text)?, UNKNOWN_FORMAT)
}

fn read_documents(text: &str, league: Option<League>) -> Result<Vec<Replay>> {
    let read = |found: Result<Found>| {
        let Found { value, cut } = found?;
        let replay = match value["pacscope"].as_str() {
            Some("arena") => Err(ArenaResults.into()),
            Some(_) => Match::from_value(&value).and_then(Match::rebuild),
            None => codingame::import(&value, league),
        };
        let Some(cut) = cut else { return replay };
        let mut replay = replay.context(cut.to_string())?;
        replay.problems.insert(0, cut);
        Ok(replay)
    };
    readable(find_documents(text).map(read))
}

fn non_empty(replays: Vec<Replay>, otherwise: &'static str) -> Result<Vec<Replay>> {
    ensure!(!replays.is_empty(), otherwise);
    Ok(replays)
}

fn is_replay_address(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|word| word.contains("codingame.com/") && !word.starts_with('{'))
        && words.next().is_none()
}
