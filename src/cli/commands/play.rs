//! `pacscope play`

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::analysis::words::count;
use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::io::debug_log::Detail;
use crate::cli::common::interrupt;
use crate::cli::common::options::Destination;
use crate::cli::common::output::{print_json, print_line, print_note, stderr_of_failure};
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::forfeit::Forfeit;
use crate::replay::Replay;
use crate::support::label::{inline, label};
use crate::support::typed::typed_seed;

/// Play one match, and record it with both sides' logs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope play --seed 7 --p0 classic --p1 hunter -o match.json")]
pub struct Args {
    /// The map's seed, a signed 64-bit integer
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = typed_seed)]
    seed: Seed,
    /// The rules to play by, 1 to 4
    #[arg(long, value_name = "L", default_value_t)]
    league: League,
    /// Player 0: a preset's name, a preset file, or cmd:COMMAND
    #[arg(long, value_name = "PLAYER")]
    p0: String,
    /// Player 1
    #[arg(long, value_name = "PLAYER")]
    p1: String,
    /// Allow a cmd: player this long a turn, instead of the official 50 ms
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// How much built-in players log
    #[arg(long, value_enum, default_value_t)]
    debug: Detail,
    #[command(flatten)]
    destination: Destination,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let _lock = self.destination.claim()?;
        let players = PlayerSpec::parse_all(&[&self.p0, &self.p1], &[])?;
        let turn_time = self.turn_ms.map(Duration::from_millis);
        let conditions = Conditions {
            league: self.league,
            detail: self.debug,
            turn_time,
            progress: interrupt::progress(),
        };
        let record =
            play_match(self.seed, PerPlayer([&players[0], &players[1]]), &conditions)?.record;
        self.destination.save(&record.to_json()?)?;

        let replay = record.rebuild()?;
        if !self.json {
            return print_result(&replay);
        }
        for player in Player::BOTH
            .into_iter()
            .filter(|&player| matches!(replay.forfeit(player), Some(Forfeit::Crash(_))))
        {
            why_out(&replay, player).into_iter().for_each(print_note);
        }
        print_json(&json!({
            "seed": self.seed.to_string(),
            "names": replay.names,
            "scores": replay.scores(),
            "turns": replay.turn_count(),
            "out": PerPlayer::from_fn(|player| replay.why_out(player)),
        }))
    }
}

/// The final score, and why any player is out.
pub(super) fn print_result(replay: &Replay) -> Result<()> {
    let [red, blue] = replay.names.0.each_ref().map(|name| label(name));
    let [ours, theirs] = replay.scores().0;
    let turns = count(replay.turn_count(), "turn");
    print_line(format_args!("{red} {ours} : {theirs} {blue} after {turns}"))?;
    for why in Player::BOTH.into_iter().filter_map(|player| why_out(replay, player)) {
        print_line(why)?;
    }
    Ok(())
}

fn why_out(replay: &Replay, player: Player) -> Option<String> {
    let name = label(&replay.names[player]);
    let why = inline(&replay.why_out(player)?);
    Some(format!("Player {} ({name}) {why}{}", player.index(), stderr_of_failure(replay, player)))
}
