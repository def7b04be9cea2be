//! `pacscope` with no subcommand: the window.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::game::pac::PacId;

#[derive(clap::Args)]
pub struct Args {
    /// Replays or folders to open; with none, the window opens where it was left, or on a sample
    #[arg(value_name = "FILE", value_parser = path_parser())]
    files: Vec<PathBuf>,
    /// Open at this turn
    #[arg(long, value_name = "N")]
    turn: Option<usize>,
    /// Select this pac
    #[arg(long, value_name = "ID", value_parser = parse_pac)]
    pac: Option<PacId>,
    #[command(flatten)]
    read_options: ReadOptions,
}

const WITHOUT_WINDOW: &str = "The subcommands need no window. `pacscope --help` lists them.";

impl Args {
    #[cfg(feature = "gui")]
    pub fn run(self) -> Result<()> {
        let Self { files, turn, pac, read_options: ReadOptions { player, league, match_number } } =
            self;
        let turn = turn.map(crate::game::turn::Turn::nearest);
        let launch = crate::app::Launch { files, turn, pac, player, league, match_number };
        crate::app::run(launch).map_err(|error| anyhow::anyhow!("{error:#}.\n{WITHOUT_WINDOW}"))
    }

    #[cfg(not(feature = "gui"))]
    pub fn run(self) -> Result<()> {
        anyhow::bail!(
            "this build has no window; build it with the `gui` feature.\n{WITHOUT_WINDOW}"
        )
    }
}
