//! `pacscope bot`

use std::io;

use anyhow::{anyhow, Result};

use crate::arena::players::engine_source::engine_build;
use crate::bot::io::debug_log::Detail;
use crate::bot::io::stdio::serve;
use crate::cli::common::engine_options::WeightOptions;

/// Play on stdin and stdout, writing the debug log to stderr
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pacscope inputs match.json | pacscope bot --debug full 2> bot.log"
)]
pub struct Args {
    #[command(flatten)]
    weights: WeightOptions,
    /// How much to log: compact fits the platform's limit, and full adds the heatmaps
    #[arg(long, value_enum, default_value_t)]
    debug: Detail,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let served = serve(
            engine_build(),
            self.weights.resolve()?,
            self.debug,
            io::stdin().lock(),
            io::stdout().lock(),
            io::stderr(),
        );
        served.map_err(|error| match error.downcast::<io::Error>() {
            Ok(error) => anyhow::Error::new(*error),
            Err(error) => anyhow!("bad input: {error}"),
        })
    }
}
