//! `pacscope params`

use anyhow::Result;
use serde_json::{json, Value};

use crate::bot::weights::presets::PRESETS;
use crate::bot::weights::{Kind, WeightSpec, Weights, TABLE};
use crate::cli::common::options::{Destination, WeightOptions};
use crate::cli::common::output::{print_json, print_line};
use crate::replay::json::JsonFile;
use crate::replay::preset::PresetFile;

/// Print the weight table, or write a preset file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope params --preset classic --set predator_1=-5 -o bold.json")]
pub struct Args {
    #[command(flatten)]
    weights: WeightOptions,
    #[command(flatten)]
    destination: Destination,
    /// Print the table as JSON
    #[arg(long, conflicts_with_all = ["markdown", "output"])]
    json: bool,
    /// Print the reference page
    #[arg(long, conflicts_with = "output")]
    markdown: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let weights = self.weights.resolve()?;
        if self.destination.output.is_some() {
            self.destination.check()?;
            return self.destination.save(&PresetFile { weights }.to_pretty_json()?);
        }
        if self.json {
            return print_json(&TABLE.iter().map(|spec| row_json(spec, &weights)).collect::<Value>());
        }
        print_line(if self.markdown { reference_page() } else { table(&weights) }.trim_end())
    }
}

fn groups() -> impl Iterator<Item = (&'static str, &'static [WeightSpec])> {
    TABLE.chunk_by(|a, b| a.group == b.group).map(|specs| (specs[0].group.title(), specs))
}

fn range(spec: &WeightSpec) -> String {
    match spec.kind {
        Kind::Switch => "0 or 1".to_owned(),
        Kind::Whole => format!("{} to {}", spec.min, spec.max),
        Kind::Real => format!("{:.1} to {:.1}", spec.min, spec.max),
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1e4).round() / 1e4
}

fn row_json(spec: &WeightSpec, weights: &Weights) -> Value {
    let WeightSpec { name, min, max, classic, help, .. } = spec;
    let (group, kind) = (spec.group.title(), ["real", "whole", "switch"][spec.kind as usize]);
    let value = spec.value_in(weights);
    json!({"name": name, "group": group, "kind": kind, "min": min, "max": max, "classic": classic, "value": value, "help": help})
}

fn table(weights: &Weights) -> String {
    let mut text = String::new();
    for (title, specs) in groups() {
        text += &format!("{title}\n");
        for spec in specs {
            text += &format!(
                "  {:<22}{:>8}  {:<17}{}\n",
                spec.name,
                rounded(spec.value_in(weights)),
                range(spec),
                spec.help
            );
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
    for (title, specs) in groups() {
        page += &format!(
            "\n## {title}\n\n| Name | Range |{names} Meaning |\n|{}\n",
            "---|".repeat(PRESETS.len() + 3)
        );
        for spec in specs {
            page += &format!("| `{}` | {} |", spec.name, range(spec));
            for preset in PRESETS {
                let value = spec.value_in(&preset.weights());
                let is_shown = value != spec.classic || preset.name == "classic";
                page += &if is_shown { format!(" {} |", rounded(value)) } else { " |".to_owned() };
            }
            page += &format!(" {} |\n", spec.help);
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
