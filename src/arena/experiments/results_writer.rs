//! Writes a result file as the games finish.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::game_result::{GameResult, StderrBudget};
use super::results_file::{game_lines, Results};
use crate::support::save::{save, Existing};

/// It leaves the file as it is until there is a round to add, so a run that cannot start destroys
/// nothing.
pub struct ResultsWriter {
    path: PathBuf,
    existing: Existing,
    /// What the file is to begin with.
    beginning: String,
    file: Option<File>,
    budget: StderrBudget,
}

impl ResultsWriter {
    /// A writer that goes on from `earlier`.
    pub fn new(path: &Path, earlier: &Results, existing: Existing) -> Result<Self> {
        let mut budget = StderrBudget::default();
        let beginning = earlier.to_text(&mut budget)?;
        Ok(Self { path: path.to_owned(), existing, beginning, file: None, budget })
    }

    pub fn append(&mut self, round: &[GameResult]) -> Result<()> {
        let failure = || format!("cannot write to {}", self.path.display());
        let file = match &mut self.file {
            Some(file) => file,
            unopened => {
                save(&self.path, std::mem::take(&mut self.beginning), self.existing)?;
                unopened
                    .insert(File::options().append(true).open(&self.path).with_context(failure)?)
            }
        };
        file.write_all(game_lines(round.iter(), &mut self.budget)?.as_bytes()).with_context(failure)
    }
}
