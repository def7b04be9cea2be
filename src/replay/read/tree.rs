//! Reads one line of a tree.

use anyhow::Result;

use super::transcript::Transcript;
use crate::replay::tree_file::TreeFile;
use crate::replay::Replay;
use crate::support::progress::Progress;
use crate::support::text::normalise;

impl TreeFile {
    /// The line with this number, as a whole match of its own.
    pub fn replay(&self, line: usize) -> Result<Replay> {
        match self.original_log() {
            Some(text) if line == 0 => {
                let text = normalise(text);
                let progress = Progress::default();
                Transcript::find_all(&text, &progress)?[0].read(&text, None, &progress)
            }
            _ => Ok(Replay { owner: self.owner, ..self.record(line)?.rebuild()? }),
        }
    }
}
