//! `pacscope inputs`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::options::Reading;
use super::output::say;

/// Print the exact stdin that a player got, to feed a bot under a debugger
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope inputs match.json --player 1 | ./my-bot")]
pub struct Args {
    /// A replay in any format that pacscope opens
    file: PathBuf,
    #[command(flatten)]
    reading: Reading,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let replay = self.reading.open_one(&self.file)?;
        let side = self.reading.side(&replay);
        let say_lines = |text: String| say(text.trim_end_matches('\n'));
        say_lines(replay.maze.to_input())?;
        for turn in 1..=replay.turn_count() {
            let missing =
                || format!("{} lacks turn {turn}, so the input stops before it", self.file.display());
            say_lines(replay.observation(side, turn).with_context(missing)?.to_input(&replay.maze))?;
        }
        Ok(())
    }
}
