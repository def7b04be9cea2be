//! `pacscope inputs`

use std::path::PathBuf;

use anyhow::{bail, Result};

use crate::cli::common::options::{path_parser, ReadOptions};
use crate::cli::common::output::print_line;
use crate::replay::View;

/// Print the exact stdin that a player got, to feed a bot under a debugger
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope inputs match.json --player 1 | ./my-bot")]
pub struct Args {
    /// A replay in any format that pacscope opens
    #[arg(value_parser = path_parser())]
    file: PathBuf,
    #[command(flatten)]
    read_options: ReadOptions,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let mut replay = self.read_options.open_one(&self.file)?;
        let is_built_in = |view: &Option<View>| view.as_ref().is_some_and(|v| v.engine.is_some());
        if replay.views.0.iter().all(is_built_in) {
            // Between built-in players, scripts count on player 0 in every kind of file.
            replay.owner = None;
        }
        let side = self.read_options.side(&replay);
        let say_lines = |text: String| print_line(text.trim_end_matches('\n'));
        say_lines(replay.maze.to_input())?;
        for turn in replay.turns() {
            let Some(input) = replay.observation(side, turn) else {
                bail!("{} lacks turn {turn}, so the input stops before it", self.file.display());
            };
            say_lines(input.to_input(&replay.maze))?;
        }
        Ok(())
    }
}
