//! `pacscope tune`

use std::path::Path;

use anyhow::{ensure, Context, Result};
use clap::value_parser;
use serde_json::{json, Value};

use crate::analysis::what_if::engine::{Engine, Values};
use crate::analysis::words::count;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::arena::tuning::state::{Forfeiter, Forfeits, Goal, TestedEdit, Tuning};
use crate::arena::tuning::tuner::{Budget, Tuner};
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::experiments::add_to_list;
use crate::cli::common::interrupt;
use crate::cli::common::many_games::{opponents, progress_bar, RunOptions};
use crate::cli::common::options::Destination;
use crate::cli::common::output::{columns, print_json, print_line, print_note, warn_of};
use crate::game::random::Seed;
use crate::replay::json::JsonFile;
use crate::support::label::label;
use crate::support::save::{check_writable, save, Existing};
use crate::support::text::read_text;
use crate::support::typed::typed_seed;

/// The text reports the forfeits of this many sets of weights. The JSON has them all.
const FORFEITERS_SHOWN: usize = 10;

/// Find edits of the weights that games prove stronger, and write them as a preset
#[derive(clap::Args)]
#[command(
    mut_arg("output", |output| output.required(true)),
    after_help = "\
Examples:
  pacscope tune --preset classic -o tuned.json
  pacscope tune --bot cmd:./my-bot --games 10000 -o tuned.json"
)]
pub struct Args {
    /// The opponents, beside the starting version: presets' names, preset files, or cmd:COMMAND; by
    /// default the saved field
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    #[command(flatten)]
    engine: EngineOptions,
    /// The weights to tune, with commas between them; by default all
    #[arg(long = "params", value_name = "NAMES", value_delimiter = ',')]
    tuned: Vec<String>,
    /// The budget; a larger one finds smaller gains [default: 17000, or 4000 for a cmd: bot]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1 << 40))]
    games: Option<u64>,
    /// The budget in steps of --step-seeds seeds, with four games against each opponent on each
    #[arg(long, value_name = "N", conflicts_with = "games", value_parser = value_parser!(u32).range(1..))]
    steps: Option<u32>,
    /// The seeds of one step
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    step_seeds: u16,
    /// The fresh seeds on which all edits together are compared with the start; by default a share
    /// of the budget
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    confirm_seeds: Option<u32>,
    /// Train on the seeds below this one
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true, value_parser = typed_seed)]
    seed: Seed,
    #[command(flatten)]
    run_options: RunOptions,
    #[command(flatten)]
    destination: Destination,
    /// Go on from the checkpoint, which is the output file's name with .checkpoint added
    #[arg(long)]
    resume: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let _lock = self.destination.lock()?;
        let output = self.destination.output.as_ref().context("name the preset file with -o")?;
        let checkpoint = output.with_added_extension("checkpoint");
        let earlier = self.read_checkpoint(output, &checkpoint)?;
        let may_replace = self.destination.force || earlier.is_some();

        let (engine, start) = self.engine.resolve()?;
        let goal = self.goal(&engine, &start)?;
        let tuned_player = PlayerSpec::of(&engine, &start, "");
        let workers = self.run_options.workers(goal.opponents.iter().chain([&tuned_player]))?;
        let budget = self.budget(&engine, &goal);
        let mut tuner = Tuner::new(&engine, goal, self.seed, budget, &workers)?;
        warn_of(tuner.warnings());
        if let Some(earlier) = earlier {
            tuner.resume(earlier).with_context(|| cannot_resume(&checkpoint))?;
        }

        let trained = train(&mut tuner, budget, &checkpoint);
        if trained.is_err() && tuner.tuning.progress.games == 0 && !interrupt::has_happened() {
            return trained;
        }
        let existing = if may_replace { Existing::Replace } else { Existing::Keep };
        // A run that stops with nothing to show leaves an earlier file as it is.
        if trained.is_ok() || tuner.tuning.progress.together.is_some() || !output.exists() {
            save(output, engine.preset_text(&tuner.tuning.best())?, existing)?;
        }
        if let Some((mut experiment, test)) = tuner.experiment() {
            add_to_list(&mut experiment, test);
        }
        if trained.is_ok() {
            remove_if_there(&checkpoint)?;
        } else {
            save(&checkpoint, tuner.tuning.to_pretty_json()?, Existing::Replace)?;
        }
        warn_of_forfeits(&tuner.tuning.progress.forfeits);
        if self.json {
            print_json(&to_json(&engine, &tuner.tuning))?;
        } else {
            print_report(&engine, &tuner.tuning)?;
        }
        trained.context("stopped; --resume goes on")
    }

    /// Fails if a file would be lost.
    fn read_checkpoint(&self, output: &Path, checkpoint: &Path) -> Result<Option<Tuning>> {
        check_writable(checkpoint)?;
        if self.resume && checkpoint.exists() {
            let earlier = read_text(checkpoint).and_then(|text| Tuning::from_json(&text));
            return earlier.map(Some).with_context(|| cannot_resume(checkpoint));
        }
        if !self.destination.force {
            let shown = checkpoint.display();
            ensure!(!checkpoint.exists(), "{shown} already exists; add --resume or --force");
            let shown = output.display();
            ensure!(!output.exists(), "{shown} already exists; add --force to replace it");
        }
        Ok(None)
    }

    fn goal(&self, engine: &Engine, start: &Values) -> Result<Goal> {
        let mut goal =
            Goal::new(engine, start, opponents(&self.opponents)?, self.run_options.rules());
        for name in &self.tuned {
            engine.table().find(name.trim())?;
        }
        if !self.tuned.is_empty() {
            goal.weight_names.retain(|name| self.tuned.iter().any(|tuned| tuned.trim() == name));
        }
        Ok(goal)
    }

    fn budget(&self, engine: &Engine, goal: &Goal) -> Budget {
        let games_per_step = 4 * u64::from(self.step_seeds) * goal.opponents.len() as u64;
        let by_steps = self.steps.map(|steps| games_per_step.saturating_mul(steps.into()));
        Budget {
            games: self.games.or(by_steps).unwrap_or(Budget::usual(engine).games),
            confirm_seeds: self.confirm_seeds.map(|seeds| seeds as usize),
        }
    }
}

fn train(tuner: &mut Tuner<'_>, budget: Budget, checkpoint: &Path) -> Result<()> {
    let bar = progress_bar("games", tuner.tuning.progress.games, budget.games)?;
    while !tuner.is_done() {
        let known = tuner.tuning.progress.proven.len();
        tuner.play_round(&mut |status| bar.set_position(status.reached.games))?;
        save(checkpoint, tuner.tuning.to_pretty_json()?, Existing::Replace)?;
        let reached = &tuner.tuning.progress;
        for edit in &reached.proven[known..] {
            bar.suspend(|| print_note(format_args!("proven: {}, {:+.1}", edit.name(), edit.gain)));
        }
        // A bar is drawn on a terminal only.
        if bar.is_hidden() && !tuner.is_done() {
            let left = indicatif::HumanDuration(bar.eta());
            print_note(format_args!("{} of {} games, {left} left", reached.games, budget.games));
        }
    }
    Ok(())
}

fn cannot_resume(checkpoint: &Path) -> String {
    format!("cannot resume from {}", checkpoint.display())
}

fn remove_if_there(path: &Path) -> Result<()> {
    if path.exists() {
        std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
    }
    Ok(())
}

fn warn_of_forfeits(forfeits: &Forfeits) {
    for Forfeiter { name, games, first } in forfeits.players.iter().take(FORFEITERS_SHOWN) {
        let games = count(*games as usize, "game");
        print_note(format_args!("warning: {} forfeited {games}, first on {first}", label(name)));
    }
    if forfeits.players.len() > FORFEITERS_SHOWN {
        let games = forfeits.games;
        print_note(format_args!("warning: {games} games were forfeited in all; --json lists them"));
    }
}

/// The lines to paste, unless nothing has changed.
fn source_lines(engine: &Engine, tuning: &Tuning) -> Option<String> {
    let tuned = tuning.best();
    let lines = engine.source_lines(&tuned)?;
    let is_changed = !engine.table().differences(&tuning.goal.start, &tuned).is_empty();
    Some(if is_changed { lines } else { String::new() })
}

fn print_report(engine: &Engine, tuning: &Tuning) -> Result<()> {
    let reached = &tuning.progress;
    if let Some(together) = &reached.together {
        let mut rows = Vec::new();
        for edit in &reached.proven {
            let Some((first, others)) = edit.changes.split_first() else { continue };
            rows.push(row(first, edit.games, edit.gain, edit.margin));
            for change in others {
                rows.push([
                    format!("  with {change}"),
                    String::new(),
                    String::new(),
                    String::new(),
                ]);
            }
        }
        let margin = together.margin.unwrap_or_default();
        rows.push(row("together", together.games, together.gain, margin));
        print_line(columns(["Edit", "Games", "Gain (95%)", "Margin (95%)"], rows.into_iter()))?;
    }
    if let Some(lines) = source_lines(engine, tuning).filter(|lines| !lines.is_empty()) {
        print_line(format_args!("For the bot's source:\n{lines}"))?;
    }
    if reached.forfeits.games > 0 {
        let forfeits = reached.forfeits.games;
        print_line(format_args!("{forfeits} of {} games were forfeited.", reached.games))?;
    }
    print_line(conclusion(tuning))
}

fn row(name: &str, games: u64, gain: Estimate, margin: Estimate) -> [String; 4] {
    [name.to_owned(), games.to_string(), format!("{gain:+.1}"), format!("{margin:+.1}")]
}

fn conclusion(tuning: &Tuning) -> String {
    let reached = &tuning.progress;
    let Some(together) = &reached.together else {
        if reached.has_no_edit_to_try {
            return "No edit of these weights changed a move in the games tried, so the file has \
                    the starting values."
                .to_owned();
        }
        return format!(
            "No edit was proven stronger in {} games, so the file has the starting values. A \
             larger --games finds smaller gains.",
            reached.games
        );
    };
    if reached.inherited.0.is_empty() {
        return together.conclusion.clone();
    }
    format!("It began at the checkpoint's values, which are not proven. {}", together.conclusion)
}

fn to_json(engine: &Engine, tuning: &Tuning) -> Value {
    let reached = &tuning.progress;
    let mut changes = Vec::new();
    for (weight, from, to) in engine.table().differences(&tuning.goal.start, &tuning.best()) {
        changes.push(json!({"name": weight.name, "from": from, "to": to}));
    }
    let together = reached.together.as_ref();
    let gain = together.map(|together| together.gain).unwrap_or_default();
    let margin = together.and_then(|together| together.margin).unwrap_or_default();
    json!({
        "changes": changes,
        "edits": reached.proven.iter().map(edit_json).collect::<Value>(),
        "games": together.map_or(0, |together| together.games),
        "games_played": reached.games,
        "gain": gain.value,
        "gain_interval": gain.interval(),
        "margin_gain": margin.value,
        "margin_gain_interval": margin.interval(),
        "verdict": Verdict::of(gain),
        "conclusion": conclusion(tuning),
        "export": source_lines(engine, tuning),
        "forfeits": reached.forfeits.players,
    })
}

fn edit_json(edit: &TestedEdit) -> Value {
    json!({
        "name": edit.name(),
        "set": edit.set,
        "games": edit.games,
        "gain": edit.gain.value,
        "gain_interval": edit.gain.interval(),
        "margin_gain": edit.margin.value,
        "margin_gain_interval": edit.margin.interval(),
    })
}
