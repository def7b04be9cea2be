//! `pacscope check`

use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use serde_json::json;

use crate::analysis::what_if::pins::{Pins, PINS_FILE};
use crate::cli::common::options::WeightOptions;
use crate::cli::common::output::{print_json, print_line};
use crate::support::config::config_folder;

/// Check that a set of weights keeps every pinned turn; fails if one is broken
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope check pins.json --preset mine.json")]
pub struct Args {
    /// Files of pins; by default the pins made in the window
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    weights: WeightOptions,
    /// Print one line of JSON for each pin
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let weights = self.weights.resolve()?;
        if self.files.is_empty() {
            let saved = Some(config_folder()?.join(PINS_FILE)).filter(|path| path.exists());
            self.files.push(
                saved.context("there are no pins yet; pin a turn in the window, or name a file of pins")?,
            );
        }
        let (mut broken, mut total) = (0, 0);
        for path in &self.files {
            for pin in Pins::read(path)?.pins {
                let command = pin.command(&weights).with_context(|| format!("{}: {pin}", path.display()))?;
                let holds = pin.demand.allows(command);
                if self.json {
                    let (turn, pac) = (pin.turn(), pin.pac);
                    print_json(
                        &json!({"source": pin.source, "turn": turn, "pac": pac, "note": pin.note, "command": command, "holds": holds}),
                    )?;
                } else {
                    print_line(format_args!(
                        "{:<7}{pin}; it gives {command}",
                        if holds { "ok" } else { "BROKEN" }
                    ))?;
                }
                broken += usize::from(!holds);
                total += 1;
            }
        }
        ensure!(broken == 0, "{broken} of {total} pins are broken");
        Ok(())
    }
}
