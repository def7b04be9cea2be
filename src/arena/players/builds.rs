//! Records which build of each player played, so that games of different builds are never added up.

use std::path::Path;

use anyhow::{bail, Context, Result};
use serde::{Deserialize, Serialize};

use super::engine_source::engine_build;
use super::player_spec::PlayerSpec;
use crate::analysis::what_if::engine::{bot_files, keep_build, split_off_settings, with_settings};
use crate::support::label::label;
use crate::support::process::{
    is_copy, BotFiles, Build, CommandLine, Difference, KeptCopy, Stamps,
};
use crate::support::progress::Progress;

/// The build of each player of a run, in order. It is empty where a file does not say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Builds(pub Vec<Build>);

/// Knows the files of the programs in a run, and notices when one of them changes.
#[derive(Clone, Debug, Default)]
pub struct RebuildGuard(Vec<Guarded>);

#[derive(Clone, Debug)]
struct Guarded {
    name: String,
    /// Without any values for its weights.
    command: String,
    files: BotFiles,
    stamps: Stamps,
    build: Build,
}

impl Builds {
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
            let Some(difference) = ours.difference(theirs) else { continue };
            let what = if player.command().is_some() { "build" } else { "version of the engine" };
            let cause = match difference {
                Difference::Code => String::new(),
                Difference::Data(name) => format!(" (its {} has changed)", label(name)),
            };
            bail!("another {what} played as {}{cause}; start a new run", player.label());
        }
        if !self.is_known() {
            self.clone_from(other);
        }
        Ok(())
    }
}

impl RebuildGuard {
    /// A program may be run for a trial game, to find which files it writes.
    pub fn new<'a>(players: impl Iterator<Item = &'a PlayerSpec>, progress: &Progress) -> Self {
        let mut guard = Self::default();
        for player in players {
            let Some(command) = player.command().map(without_settings) else { continue };
            if guard.find(&command).is_some() {
                continue;
            }
            // A command that cannot be split is reported when it is started.
            let Ok(line) = CommandLine::parse(&command) else { continue };
            let files = bot_files(&line, progress);
            let stamps = Stamps::of(&files);
            let build = Build::of(&files);
            guard.0.push(Guarded { name: player.label(), command, files, stamps, build });
        }
        guard
    }

    pub fn builds<'a>(&self, players: impl Iterator<Item = &'a PlayerSpec>) -> Builds {
        Builds(players.map(|player| self.build_of(player)).collect())
    }

    pub fn build_of(&self, player: &PlayerSpec) -> Build {
        let Some(command) = player.command() else {
            return Build::of_code(engine_build().to_owned());
        };
        let guarded = self.find(&without_settings(command));
        guarded.map(|guarded| guarded.build.clone()).unwrap_or_default()
    }

    /// Whether the two are one build with the same weights, even if one is run from a copy.
    pub fn are_same(&self, player: &PlayerSpec, other: &PlayerSpec) -> bool {
        let (Some(line), Some(other_line)) = (player.command_line(), other.command_line()) else {
            return player.plays_like(other);
        };
        player.assistance() == other.assistance()
            && line.is_like(&other_line)
            && line.names_equal_files(&other_line)
            && self.build_of(player).difference(&self.build_of(other)).is_none()
    }

    /// `player` as it is run from a copy in `store`, or `None` if it needs no copy.
    pub fn keep_copy(
        &self,
        player: &PlayerSpec,
        store: &Path,
    ) -> Result<Option<(PlayerSpec, KeptCopy)>> {
        let Some((command, settings)) = player.command().map(split_off_settings) else {
            return Ok(None);
        };
        let original = self.find(&command).filter(|guarded| !is_copy(&guarded.files.line));
        let Some(Guarded { files, stamps, .. }) = original else { return Ok(None) };
        let copy = keep_build(files, stamps, store, &Progress::default())
            .with_context(|| format!("no copy of `{}` is kept", label(&command)))?;
        let command = with_settings(&settings, &copy.line.to_text()?);
        Ok(Some((player.run_by(command), copy)))
    }

    /// A sentence for each program whose edits may go unnoticed.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for Guarded { name, files, .. } in &self.0 {
            if let Some(excess) = files.excess() {
                warnings.push(format!("an edit to {name} may go unnoticed: {excess}"));
            }
        }
        warnings
    }

    pub fn check(&self) -> Result<()> {
        for Guarded { name, stamps, .. } in &self.0 {
            if let Some(file) = stamps.changed().first() {
                bail!(
                    "{name} was rebuilt during the run, which would mix two builds: {} has \
                     changed. If that file is no part of the bot, list it in a .gitignore",
                    label(&file.display().to_string())
                );
            }
        }
        Ok(())
    }

    fn find(&self, command: &str) -> Option<&Guarded> {
        self.0.iter().find(|guarded| guarded.command == command)
    }
}

fn without_settings(command: &str) -> String {
    let (command, _) = split_off_settings(command);
    command
}
