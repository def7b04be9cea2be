//! A player as an experiment remembers it, so that it can play again.

use std::path::Path;

use anyhow::{bail, Result};
use serde::{Deserialize, Serialize};

use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::support::process::{is_copy, Build, KeptCopy};
use crate::support::progress::Progress;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Version {
    /// A program's command names the folder that it runs in.
    pub player: PlayerSpec,
    pub build: Build,
}

/// The copies that were made for one experiment.
#[derive(Default)]
pub struct Copies {
    /// They are not pruned while they are held.
    held: Vec<KeptCopy>,
    /// Why others could not be made.
    pub warnings: Vec<String>,
}

impl Version {
    /// `player`, which `guard` knows, as it can be run from any folder.
    pub fn of(player: &PlayerSpec, guard: &RebuildGuard) -> Self {
        let mut version = Self { player: player.clone(), build: guard.build_of(player) };
        if let Some(mut line) = player.command_line() {
            line.set_folder(&line.folder());
            if let Ok(command) = line.to_text() {
                version.player = player.run_by(command);
            }
        }
        version
    }

    /// The same, but run from a copy in `store`, which outlives an edit. Where no true copy can be
    /// kept, the version can play for as long as it is not edited.
    pub fn copied(
        player: &PlayerSpec,
        guard: &RebuildGuard,
        store: &Path,
        copies: &mut Copies,
    ) -> Self {
        match guard.keep_copy(player, store) {
            Ok(Some((copied, copy))) => {
                copies.held.push(copy);
                return Self { player: copied, build: guard.build_of(player) };
            }
            Ok(None) => {}
            Err(error) => {
                let warning = format!("{error:#}. Keep one yourself before you edit it");
                if !copies.warnings.contains(&warning) {
                    copies.warnings.push(warning);
                }
            }
        }
        Self::of(player, guard)
    }

    /// Fails unless it would play as it did.
    pub fn ensure_unchanged(&self, progress: &Progress) -> Result<()> {
        if self.player.command_line().is_some_and(|line| is_copy(&line)) {
            return Ok(());
        }
        let guard = RebuildGuard::new([&self.player].into_iter(), progress);
        if guard.build_of(&self.player).difference(&self.build).is_none() {
            return Ok(());
        }
        let name = self.player.label();
        match self.player.command() {
            Some(_) => bail!("{name} has been edited since, and no copy of that build was kept"),
            None => bail!("{name} was played by another version of the engine"),
        }
    }
}
