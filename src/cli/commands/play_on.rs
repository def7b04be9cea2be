//! `pacscope play-on`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde_json::json;

use super::play::print_result;
use crate::analysis::study::Study;
use crate::analysis::what_if::engine::{recorded_command, Values};
use crate::arena::branch::{play_branch, BranchPlan};
use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::players::seat::Occupant;
use crate::bot::forced_move::Move;
use crate::bot::weights::presets::Preset;
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::interrupt;
use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::cli::common::output::{print_json, print_line, print_note};
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
use crate::replay::match_file::{Fork, Takeover};
use crate::replay::Replay;
use crate::support::file_lock::FileLock;
use crate::support::label::label;
use crate::support::save::{check_writable, save, Existing};

/// Play a recorded match on from one turn, with another move, other weights or another bot
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pacscope play-on lost.json --turn 23 --force 1=left -o left.json
  pacscope play-on lost.json --turn 23 --bot cmd:./my-bot --set fear=3 --opponent champion")]
pub struct Args {
    /// A match or a log, in any format that pacscope opens
    #[arg(value_parser = path_parser())]
    file: PathBuf,
    /// The first turn to play anew
    #[arg(long, value_name = "N")]
    turn: Turn,
    #[command(flatten)]
    read_options: ReadOptions,
    /// Make a pac go left, right, up or down as far as the next junction, or give it one command
    #[arg(long, value_name = "PAC=MOVE", value_parser = parse_forced)]
    force: Option<(PacId, Move)>,
    #[command(flatten)]
    engine: EngineOptions,
    /// Who plays the other side; by default it keeps to its recorded commands while its input is
    /// the same, and then the preset that plays most like it takes over
    #[arg(long, value_name = "PLAYER")]
    opponent: Option<String>,
    /// Allow a cmd: player this long a turn, instead of the official 50 ms
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// Write the new match to this file
    #[arg(short, long, value_name = "FILE", value_parser = path_parser())]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "output")]
    replace: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let _lock = self.claim_output()?;
        let original = Arc::new(self.read_options.open_one(&self.file)?);
        let player = self.read_options.side(&original);
        let studies = PerPlayer::from_fn(|side| Study::new(original.clone(), side));
        let opponent = match &self.opponent {
            Some(opponent) => Occupant::chosen(opponent.parse()?, &studies[player.opponent()]),
            None => Occupant::Recorded,
        };
        let ours = match self.engine.is_given() {
            true => Occupant::Live(self.our_player(&studies[player])?),
            false => Occupant::Recorded,
        };
        let plan = BranchPlan {
            turn: self.turn,
            player,
            ours,
            forced: self.force,
            edits: Vec::new(),
            opponent,
        };

        let turn_time = self.turn_ms.map(Duration::from_millis);
        let conditions =
            Conditions { turn_time, progress: interrupt::progress(), ..Conditions::default() };
        let branch = play_branch(PerPlayer(studies.0.each_ref()), &plan, &conditions)?;
        if let Some(path) = &self.output {
            let existing = if self.replace { Existing::Replace } else { Existing::Keep };
            save(path, branch.to_json()?, existing)?;
        }

        let fork = branch.fork.clone().context("the branch has no fork")?;
        let replay = branch.rebuild()?;
        if self.json {
            return print_json(&json!({
                "names": replay.names,
                "scores": replay.scores(),
                "turns": replay.turn_count(),
                "out": PerPlayer::from_fn(|player| replay.why_out(player)),
                "fork": fork,
            "is_one_possible_game": replay.drawn_start().is_some(),
            }));
        }
        print_result(&replay)?;
        let [red, blue] = fork.original_scores.0;
        match replay.drawn_start() {
            Some(drawn) => print_line(drawn.caveat())?,
            None => print_line(format_args!("The original ended {red} : {blue}."))?,
        }
        for side in [player, player.opponent()] {
            print_who_played(&replay, &fork, side)?;
        }
        Ok(())
    }

    /// `--force` has another meaning here, so this does not share the other subcommands' options.
    fn claim_output(&self) -> Result<Option<FileLock>> {
        let Some(path) = &self.output else { return Ok(None) };
        check_writable(path)?;
        ensure!(self.replace || !path.exists(), "{} already exists; add --replace", path.display());
        FileLock::claim(path).map(Some)
    }

    fn our_player(&self, study: &Study) -> Result<PlayerSpec> {
        let recorded = study.weights_at(self.turn);
        let (engine, values) = self.engine.resolve_from(Values::from(recorded))?;
        let weights = values.to_weights();
        let name = if study.is_built_in() && weights == *recorded {
            &study.replay.names[study.side]
        } else {
            Preset::matching(&weights).map_or("edited", |preset| preset.name)
        };
        Ok(PlayerSpec::of(&engine, &values, name))
    }
}

fn print_who_played(replay: &Replay, fork: &Fork, side: Player) -> Result<()> {
    let Some(sentence) = fork.who_played(side) else {
        let number = side.index();
        return print_line(format_args!(
            "Player {number} got its recorded input throughout, and gave its recorded commands."
        ));
    };
    print_line(sentence)?;
    if fork.takeovers[side].as_ref().is_some_and(Takeover::is_stand_in) {
        let option = if side == fork.player { "--bot" } else { "--opponent" };
        if let Some(command) = recorded_command(replay, side) {
            print_note(format_args!(
                "To run the real one, add {option} \"cmd:{}\"",
                label(command)
            ));
        }
    }
    Ok(())
}

fn parse_forced(text: &str) -> Result<(PacId, Move)> {
    let (pac, wanted) = text.split_once('=').context("write a pac and its move, as in 1=left")?;
    Ok((parse_pac(pac.trim())?, wanted.parse()?))
}
