//! `pacscope bundle`

use anyhow::Result;

use crate::bundle::{source, MAX_CHARACTERS};
use crate::cli::common::engine_options::WeightOptions;
use crate::cli::common::options::Destination;
use crate::cli::common::output::{print_line, print_note};

/// Write the bot as one Rust file to submit, with its weights in it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope bundle --preset tuned.json -o submission.rs")]
pub struct Args {
    #[command(flatten)]
    weights: WeightOptions,
    #[command(flatten)]
    destination: Destination,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let _lock = self.destination.claim()?;
        let text = source(&self.weights.resolve()?)?;
        let Some(path) = &self.destination.output else { return print_line(text.trim_end()) };
        self.destination.save(&text)?;
        print_note(format_args!(
            "{} has {} of the {MAX_CHARACTERS} characters allowed.",
            path.display(),
            text.chars().count()
        ));
        Ok(())
    }
}
