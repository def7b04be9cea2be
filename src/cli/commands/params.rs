//! `pacscope params`

use anyhow::{bail, Result};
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
            return print_json(
                &engine
                    .table()
                    .iter()
                    .map(|weight| row_json(&engine, weight, &values))
                    .collect::<Value>(),
            );
        }
        engine.table().ensure_any()?;
        let text = match engine.as_program() {
            Some(program) if self.export => program.export(&values),
            None if self.export => {
                bail!("--export is for a cmd: bot; `pacscope bundle` writes the built-in engine")
            }
            _ if self.markdown => reference_page(),
            _ => table(engine.table(), &values),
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
    Some((value * 1e4).round() / 1e4).filter(|rounded| rounded.is_normal()).unwrap_or(value)
}

fn row_json(engine: &Engine, weight: &Weight, values: &Values) -> Value {
    let Weight { name, group, min, max, default, help, .. } = weight;
    let (kind, value) =
        (["real", "whole", "switch"][weight.kind as usize], weight.value_in(values));
    let classic =
        (*engine == Engine::Linked).then(|| weight.value_in(&Values::from(&Weights::CLASSIC)));
    json!({
        "name": name, "group": group, "kind": kind, "min": min, "max": max, "classic": classic, "default": default,
        "value": value, "help": help,
    })
}

fn table(table: &WeightTable, values: &Values) -> String {
    let mut text = String::new();
    for (title, weights) in groups(table) {
        text += &format!("{title}\n");
        for weight in weights {
            let (value, help) = (rounded(weight.value_in(values)), inline(&weight.help));
            text += &format!("  {:<21} {value:>8}  {:<16} {help}\n", weight.name, range(weight));
        }
    }
    text
}

fn reference_page() -> String {
    let mut page = "# Weights\n\n`pacscope params --markdown` writes this page. A weight that a file leaves out has its \
                    classic value.\nAn empty cell means the classic value too.\n\n| Preset | Style |\n|---|---|\n"
        .to_owned();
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
                page += &if is_shown { format!(" {} |", rounded(value)) } else { " |".to_owned() };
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
