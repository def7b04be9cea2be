//! `pacscope check`

use std::path::PathBuf;

use anyhow::{ensure, Context, Result};
use serde_json::json;

use crate::analysis::what_if::pins::Pins;
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::interrupt;
use crate::cli::common::options::path_parser;
use crate::cli::common::output::{print_json, print_line};
use crate::replay::stored::Stored;
use crate::support::config::config_folder;

/// Check that a bot keeps every pinned turn; fails if one is broken
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope check pins.json --preset mine.json
  pacscope check --bot cmd:./my-bot")]
pub struct Args {
    /// Files of pins; by default the pins made in the window
    #[arg(value_name = "FILE", value_parser = path_parser())]
    files: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineOptions,
    /// Print one line of JSON for each pin
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let (engine, values) = self.engine.resolve()?;
        if self.files.is_empty() {
            let saved = Pins::path(&config_folder()?);
            ensure!(
                saved.exists(),
                "there are no pins yet; pin a turn in the window, or name a file of pins"
            );
            self.files.push(saved);
        }
        let mut broken = 0;
        let mut total = 0;
        for path in &self.files {
            for pin in Pins::read(path)?.pins {
                ensure!(
                    self.engine.is_given() || !pin.is_foreign,
                    "{pin}: this pin was made on another bot; name the bot to check with --bot"
                );
                let command = pin.command(&engine, &values, &interrupt::progress());
                let command = command.with_context(|| format!("{}: {pin}", path.display()))?;
                let holds = pin.demand.allows(command);
                if self.json {
                    print_json(&json!({
                        "source": pin.source,
                        "turn": pin.turn(),
                        "pac": pin.pac,
                        "note": pin.note,
                        "command": command,
                        "holds": holds,
                    }))?;
                } else {
                    let verdict = if holds { "ok" } else { "BROKEN" };
                    print_line(format_args!("{verdict:<7}{pin}; it gives {command}"))?;
                }
                broken += usize::from(!holds);
                total += 1;
            }
        }
        ensure!(broken == 0, "{broken} of {total} pins are broken");
        Ok(())
    }
}
