//! Records which build of each player played, so that games of different builds are never added up.

use std::sync::LazyLock;

use anyhow::{ensure, Result};
use include_dir::{include_dir, Dir};
use serde::{Deserialize, Serialize};

use super::player_spec::PlayerSpec;
use crate::support::process::{checksum, CommandLine, Stamp};

// These files are also modules of this crate, so editing, adding or removing one rebuilds the copy.
pub static ENGINE_SOURCES: [(&str, Dir); 2] = [
    ("game", include_dir!("$CARGO_MANIFEST_DIR/src/game")),
    ("bot", include_dir!("$CARGO_MANIFEST_DIR/src/bot")),
];

/// The linked engine's version and the checksum of its source, as in `0.2.0+1a2b3c4d`.
pub fn engine_build() -> &'static str {
    static BUILD: LazyLock<String> = LazyLock::new(|| {
        let sources = ENGINE_SOURCES.iter().flat_map(|(_, folder)| sources_in(folder));
        format!("{}+{}", env!("CARGO_PKG_VERSION"), checksum(sources))
    });
    &BUILD
}

/// A checksum for each player of a run, in order. Files of the first release have none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Builds(Vec<String>);

/// Notices a program that is rebuilt while a run goes on.
pub struct RebuildGuard(Vec<(String, CommandLine, Stamp)>);

impl Builds {
    /// The builds that would play now.
    pub fn of<'a>(players: impl Iterator<Item = &'a PlayerSpec>) -> Self {
        let build = |player: &PlayerSpec| {
            player.command_line().map_or(engine_build().to_owned(), |line| line.checksum())
        };
        Self(players.map(build).collect())
    }

    pub fn is_known(&self) -> bool {
        !self.0.is_empty()
    }

    /// Fails if `other` has another build of one of `players`. What is not known yet is taken from
    /// it.
    pub fn reconcile<'a>(
        &mut self,
        other: &Self,
        players: impl Iterator<Item = &'a PlayerSpec>,
    ) -> Result<()> {
        for (player, (ours, theirs)) in players.zip(self.0.iter().zip(&other.0)) {
            let what = if player.is_program() { "build" } else { "version of the engine" };
            ensure!(ours == theirs, "another {what} played as {}; start a new run", player.label());
        }
        if !self.is_known() {
            self.clone_from(other);
        }
        Ok(())
    }
}

impl RebuildGuard {
    pub fn new<'a>(players: impl Iterator<Item = &'a PlayerSpec>) -> Self {
        let watch = |player: &PlayerSpec| {
            let line = player.command_line()?;
            let stamp = line.stamp();
            Some((player.label(), line, stamp))
        };
        Self(players.filter_map(watch).collect())
    }

    pub fn check(&self) -> Result<()> {
        for (name, line, stamp) in &self.0 {
            ensure!(
                line.stamp() == *stamp,
                "{name} was rebuilt during the run, which would mix two builds"
            );
        }
        Ok(())
    }
}

/// The text of every file but the tests, without the line ends that a checkout may change.
fn sources_in(folder: &'static Dir) -> Vec<&'static str> {
    let own = folder.files().filter_map(|file| file.contents_utf8()).flat_map(str::lines);
    let inner = folder.dirs().filter(|inner| !inner.path().ends_with("tests")).flat_map(sources_in);
    own.chain(inner).collect()
}
