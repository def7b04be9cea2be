//! Options that several subcommands share.

use std::iter::once;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::ValueEnum;

use super::output::print_note;
use crate::arena::open::{open_any, Opened};
use crate::bot::io::debug_log::Detail;
use crate::game::league::League;
use crate::game::pac::{PacId, Player};
use crate::replay::json::player_numbered;
use crate::replay::read::open::ReplayFile;
use crate::replay::Replay;
use crate::support::file_lock::FileLock;
use crate::support::progress::Progress;
use crate::support::save::{check_writable, save, Existing};
use crate::support::typed::typed_path;

/// How to read a replay, and whose side to take.
#[derive(clap::Args)]
pub struct ReadOptions {
    /// The side to look at, 0 or 1; by default your own bot's
    #[arg(long, value_name = "P", value_parser = parse_player)]
    pub player: Option<Player>,
    /// The league, 1 to 4, of a CodinGame replay that does not say
    #[arg(long, value_name = "L")]
    pub league: Option<League>,
    /// Which match of a file that holds several, or which game of arena results, counted from 1
    #[arg(long = "match", value_name = "N")]
    pub match_number: Option<usize>,
}

impl ReadOptions {
    /// The matches in a file, each with its number: the one that was asked for, or else all that
    /// can be read.
    ///
    /// Each is read when its turn comes, so a large file needs little memory.
    pub fn open(&self, path: &Path) -> Result<Box<dyn Iterator<Item = (usize, Replay)>>> {
        let progress = Progress::default();
        if let Some(number) = self.match_number {
            let replay = match open_any(path, self.league, &progress)? {
                Opened::Results(results) => results.replay(number, &progress)?,
                Opened::Matches(file) => {
                    let count = file.match_count();
                    ensure!(
                        (1..=count).contains(&number),
                        "{} holds matches 1 to {count} only",
                        path.display()
                    );
                    file.read(number - 1, &progress)?
                }
            };
            return Ok(Box::new(once((number, replay))));
        }
        let file = ReplayFile::open(path, self.league, &progress)?;
        let (first, replay) = file.read_first(&progress)?;
        let later = (first + 1..file.match_count())
            .filter_map(move |index| read_or_warn(&file, index, &progress));
        Ok(Box::new(once((first + 1, replay)).chain(later)))
    }

    /// The one match to work on.
    pub fn open_one(&self, path: &Path) -> Result<Replay> {
        let mut replays = self.open(path)?;
        let (_, replay) = replays.next().context("there is no match")?;
        ensure!(
            replays.next().is_none(),
            "{} holds several matches; choose one with --match",
            path.display()
        );
        Ok(replay)
    }

    /// The side to look at. A log has only one, whichever is asked for.
    pub fn side(&self, replay: &Replay) -> Player {
        self.player
            .filter(|&player| replay.views[player].is_some())
            .unwrap_or_else(|| replay.home_side())
    }
}

/// Where to write a result.
#[derive(clap::Args)]
pub struct Destination {
    /// Write the result to this file
    #[arg(short, long, value_name = "FILE", value_parser = path_parser())]
    pub output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long)]
    pub force: bool,
}

impl Destination {
    /// Fails before any work is done, if saving would. Nobody else writes the file while the lock
    /// is held.
    pub fn claim(&self) -> Result<Option<FileLock>> {
        let lock = self.lock()?;
        match self.output.as_ref().filter(|path| path.exists() && !self.force) {
            Some(path) => bail!("{} already exists; add --force to replace it", path.display()),
            None => Ok(lock),
        }
    }

    /// Like [`Self::claim`], but the file may exist.
    pub fn lock(&self) -> Result<Option<FileLock>> {
        let Some(path) = &self.output else { return Ok(None) };
        check_writable(path)?;
        FileLock::claim(path).map(Some)
    }

    /// Saves `contents`, if a file was named.
    pub fn save(&self, contents: &str) -> Result<()> {
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        self.output.as_ref().map_or(Ok(()), |path| save(path, contents, existing))
    }
}

impl ValueEnum for Detail {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Off, Self::Compact, Self::Full]
    }

    fn to_possible_value(&self) -> Option<clap::builder::PossibleValue> {
        let name = match self {
            Self::Off => "off",
            Self::Compact => "compact",
            Self::Full => "full",
        };
        Some(name.into())
    }
}

/// The match at `index` with its number, unless it is too damaged to open.
fn read_or_warn(file: &ReplayFile, index: usize, progress: &Progress) -> Option<(usize, Replay)> {
    match file.read(index, progress) {
        Ok(replay) => Some((index + 1, replay)),
        Err(error) => {
            print_note(format!("warning: {error:#}"));
            None
        }
    }
}

pub fn path_parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(typed_path)
}

fn parse_player(text: &str) -> Result<Player> {
    player_numbered(text.parse()?)
}

pub fn parse_pac(text: &str) -> Result<PacId> {
    Ok(PacId::new(text.parse()?)?)
}
