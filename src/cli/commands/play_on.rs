//! `pacscope play-on`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde_json::json;

use super::play::print_result;
use crate::analysis::study::Study;
use crate::analysis::what_if::engine::{recorded_command, Values};
use crate::arena::branch::{play_branch, BranchPlan, Opponent};
use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::forced_move::Move;
use crate::bot::weights::presets::Preset;
use crate::cli::common::engine_options::EngineOptions;
use crate::cli::common::interrupt;
use crate::cli::common::options::{parse_pac, path_parser, ReadOptions};
use crate::cli::common::output::{print_json, print_line, print_note};
use crate::game::pac::{PacId, PerPlayer, Player};
use crate::game::turn::Turn;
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
    /// A whole match, in any format that pacscope opens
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
    /// Who plays the other side; by default a built-in player goes on, and any other repeats its
    /// commands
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
            Some(opponent) => Opponent::Live(opponent.parse()?),
            None => Opponent::as_it_was(&studies[player.opponent()], self.turn),
        };
        let ours = self.our_player(&studies[player])?;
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
        let branch =
            play_branch(PerPlayer(Player::BOTH.map(|side| &studies[side])), &plan, &conditions)?;
        if let Some(path) = &self.output {
            save(
                path,
                branch.to_json()?,
                if self.replace { Existing::Replace } else { Existing::Keep },
            )?;
        }

        let fork = branch.fork.clone().context("the branch has no fork")?;
        let replay = branch.rebuild()?;
        if self.json {
            return print_json(&json!({
                "names": replay.names, "scores": replay.scores(), "turns": replay.turn_count(),
                "out": PerPlayer::from_fn(|player| replay.why_out(player)), "fork": fork,
            }));
        }
        print_result(&replay)?;
        let [red, blue] = fork.original_scores.0;
        print_line(format_args!("The original ended {red} : {blue}."))?;
        fork.unreliable_from.iter().try_for_each(|turn| {
            print_line(format_args!(
                "From turn {turn}, the opponent may not play as the real one would have."
            ))
        })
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
        if self.engine.bot.is_none() && !study.is_ours() {
            let command = label(recorded_command(&study.replay, study.side).unwrap_or("COMMAND"));
            print_note(format_args!(
                "note: another bot played this side, and the built-in engine takes over; to run that bot, add \
                 --bot \"cmd:{command}\""
            ));
        }
        let (weights, recorded_name) = (values.to_weights(), &study.replay.names[study.side]);
        let name = match Preset::matching(&weights) {
            _ if study.is_ours() && weights == *recorded => recorded_name,
            Some(preset) => preset.name,
            None => "edited",
        };
        Ok(PlayerSpec::of(&engine, &values, name))
    }
}

fn parse_forced(text: &str) -> Result<(PacId, Move)> {
    let (pac, wanted) = text.split_once('=').context("write a pac and its move, as in 1=left")?;
    Ok((parse_pac(pac.trim())?, wanted.parse()?))
}
