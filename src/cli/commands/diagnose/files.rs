//! The result files of a diagnosis: one with the bot's own games, and one beside it for each part.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::arena::diagnose::report::Report;
use crate::arena::experiments::game_result::StderrBudget;
use crate::arena::players::part::Part;
use crate::cli::common::options::Destination;
use crate::support::file_lock::FileLock;

pub struct Files<'a> {
    own: &'a Destination,
    _locks: Vec<FileLock>,
}

impl<'a> Files<'a> {
    /// Fails before any game is played, if one of the files could not be saved.
    pub fn claim(own: &'a Destination) -> Result<Self> {
        let mut locks = Vec::from_iter(own.claim()?);
        for part in Part::ALL {
            locks.extend(beside(own, part).claim()?);
        }
        Ok(Self { own, _locks: locks })
    }

    pub fn own_path(&self) -> Option<&Path> {
        self.own.output.as_deref()
    }

    pub fn path_of(&self, part: Part) -> Option<PathBuf> {
        beside(self.own, part).output
    }

    pub fn save(&self, report: &Report) -> Result<()> {
        if self.own.output.is_none() {
            return Ok(());
        }
        let own = report.results(&report.series, &report.games);
        self.own.save(&own.to_text(&mut StderrBudget::default())?)?;
        for trial in &report.parts {
            if let Some(part) = trial.part {
                let results = report.results(&trial.series, &trial.games);
                beside(self.own, part).save(&results.to_text(&mut StderrBudget::default())?)?;
            }
        }
        Ok(())
    }
}

/// `run.harvest.jsonl` for `run.jsonl`.
fn beside(own: &Destination, part: Part) -> Destination {
    let output =
        own.output.as_ref().map(|path| path.with_extension(format!("{}.jsonl", part.name())));
    Destination { output, force: own.force }
}
