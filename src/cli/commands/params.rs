//! `pacscope params`

use anyhow::{Context, Result};
use serde_json::{json, Value};

use crate::analysis::what_if::engine::{Engine, Values, Weight, WeightTable};
use crate::bot::weights::presets::PRESETS;
use crate::bot::weights::{Kind, Weights};
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::options::Destination;
use crate::cli::common::output::{print_json, print_line};
use crate::support::label::inline;

/// Print a bot's table of weights, or write a preset file
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope params --preset classic --set predator_1=-5 -o bold.json
  pacscope params --bot cmd:./my-bot --preset tuned.json --export")]
pub struct Args {
    #[command(flatten)]
    engine: EngineOptions,
    #[command(flatten)]
    destination: Destination,
    /// Print the table as JSON
    #[arg(long, conflicts_with_all = ["markdown", "output"])]
    json: bool,
    /// Print the reference page
    #[arg(long, conflicts_with_all = ["output", "bot"])]
    markdown: bool,
    /// Print the values that differ from the bot's own, to paste into its source
    #[arg(long, requires = "bot", conflicts_with_all = ["output", "json"])]
    export: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (engine, values) = self.engine.resolve()?;
        if self.destination.output.is_some() {
            let _lock = self.destination.claim()?;
            return self.destination.save(&engine.preset_text(&values)?);
        }
        if self.json {
            let rows = engine.table().iter().map(|weight| row_json(&engine, weight, &values));
            return print_json(&rows.collect::<Value>());
        }
        engine.table().ensure_any()?;
        let text = if self.export {
            engine.source_lines(&values).context(
                "--export is for a cmd: bot; `pacscope bundle` writes the built-in engine",
            )?
        } else if self.markdown {
            reference_page()
        } else {
            table(engine.table(), &values)
        };
        print_line(text.trim_end())
    }
}

fn groups(table: &WeightTable) -> impl Iterator<Item = (&str, &[Weight])> {
    table.0.chunk_by(|a, b| a.group == b.group).map(|weights| (weights[0].group.as_str(), weights))
}

fn range(weight: &Weight) -> String {
    match weight.kind {
        Kind::Switch => "0 or 1".to_owned(),
        Kind::Whole => format!("{} to {}", weight.min, weight.max),
        Kind::Real => format!("{:?} to {:?}", weight.min, weight.max),
    }
}

/// To four decimals, unless that would make it 0.
fn rounded(value: f64) -> f64 {
    let rounded = (value * 1e4).round() / 1e4;
    if rounded.is_normal() {
        rounded
    } else {
        value
    }
}

fn row_json(engine: &Engine, weight: &Weight, values: &Values) -> Value {
    let kind = match weight.kind {
        Kind::Real => "real",
        Kind::Whole => "whole",
        Kind::Switch => "switch",
    };
    let classic = engine.named_preset("classic").map(|classic| weight.value_in(&classic));
    json!({
        "name": weight.name,
        "group": weight.group,
        "kind": kind,
        "min": weight.min,
        "max": weight.max,
        "classic": classic,
        "default": weight.default,
        "value": weight.value_in(values),
        "help": weight.help,
    })
}

fn table(table: &WeightTable, values: &Values) -> String {
    let mut text = String::new();
    for (title, weights) in groups(table) {
        text += &format!("{title}\n");
        for weight in weights {
            let value = rounded(weight.value_in(values));
            let help = inline(&weight.help);
            text += &format!("  {:<21} {value:>8}  {:<16} {help}\n", weight.name, range(weight));
        }
    }
    text
}

fn reference_page() -> String {
    let mut page = String::from(
        "# Weights\n\n\
         `pacscope params --markdown` writes this page. A weight that a file leaves out has its \
         classic value.\nAn empty cell means the classic value too.\n\n\
         | Preset | Style |\n|---|---|\n",
    );
    for preset in PRESETS {
        page += &format!("| `{}` | {} |\n", preset.name, preset.about);
    }
    let names: String = PRESETS.iter().map(|preset| format!(" {} |", preset.name)).collect();
    let classic = Values::from(&Weights::CLASSIC);
    for (title, weights) in groups(Engine::Linked.table()) {
        page += &format!(
            "\n## {title}\n\n| Name | Range |{names} Meaning |\n|{}\n",
            "---|".repeat(PRESETS.len() + 3)
        );
        for weight in weights {
            page += &format!("| `{}` | {} |", weight.name, range(weight));
            for preset in PRESETS {
                let value = weight.value_in(&Values::from(&preset.weights()));
                let is_shown = value != weight.value_in(&classic) || preset.name == "classic";
                if is_shown {
                    page += &format!(" {}", rounded(value));
                }
                page += " |";
            }
            page += &format!(" {} |\n", weight.help);
        }
    }
    page
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_reference_page_is_up_to_date() {
        let page = include_str!("../../../docs/weights.md").replace("\r\n", "\n");
        assert!(
            page == super::reference_page(),
            "write docs/weights.md again with `pacscope params --markdown`"
        );
    }
}
