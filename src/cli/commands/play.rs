//! `pacscope play`

use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::bot::io::debug_log::Detail;
use crate::cli::common::interrupt;
use crate::cli::common::options::Destination;
use crate::cli::common::output::{print_json, print_line};
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;

/// Play one match, and record it with both sides' logs
#[derive(clap::Args)]
#[command(after_help = "Example:\n  pacscope play --seed 7 --p0 classic --p1 hunter -o match.json")]
pub struct Args {
    /// The map's seed, a signed 64-bit integer
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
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
        self.destination.check()?;
        let player_specs: [PlayerSpec; 2] = [self.p0.parse()?, self.p1.parse()?];
        let turn_time = self.turn_ms.map(Duration::from_millis);
        let conditions = Conditions {
            league: self.league,
            detail: self.debug,
            turn_time,
            progress: interrupt::progress(),
        };
        let record = play_match(self.seed, PerPlayer(player_specs.each_ref()), &conditions)?.record;
        self.destination.save(&record.to_json()?)?;

        let replay = record.rebuild()?;
        let (names, scores, turns) = (&replay.names, replay.scores(), replay.turn_count());
        let out = PerPlayer::from_fn(|player| replay.why_out(player));
        if self.json {
            let seed = self.seed.to_string();
            return print_json(
                &json!({"seed": seed, "names": names, "scores": scores, "turns": turns, "out": out}),
            );
        }
        print_line(format_args!(
            "{} {} : {} {} after {turns} turns",
            names.0[0], scores.0[0], scores.0[1], names.0[1]
        ))?;
        for player in Player::BOTH {
            if let Some(why) = &out[player] {
                print_line(format_args!("Player {} ({}) {why}", player.index(), names[player]))?;
            }
        }
        Ok(())
    }
}
