//! Opens a file or pasted text, recognising its format by content.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};

use super::json::Document;
use super::log::read_logs;
use super::match_file::Match;
use super::text::{normalise, read_text};
use super::Replay;
use crate::game::league::League;

/// The most matches that one file may hold.
pub const MAX_MATCHES: usize = 1000;

/// Every match in a file; there is at least one. `league` is for formats that do not store it.
pub fn open_file(path: &Path, league: Option<League>) -> Result<Vec<Replay>> {
    read_text(path)
        .and_then(|text| recognise(&text, league))
        .with_context(|| format!("cannot open {}", path.display()))
}

/// Like [`open_file`], for pasted text.
pub fn open_text(text: &str, league: Option<League>) -> Result<Vec<Replay>> {
    recognise(&normalise(text), league)
}

/// The files directly in `folder`, by name, without hidden ones.
pub fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    let shown = entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> = shown.map(|entry| entry.path()).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

fn recognise(text: &str, _league: Option<League>) -> Result<Vec<Replay>> {
    if text.trim_start().starts_with('{') {
        return Ok(vec![Match::from_json(text)?.rebuild()?]);
    }
    let replays = read_logs(text)?;
    ensure!(!replays.is_empty(), "it is neither a match file nor a debug log");
    Ok(replays)
}
