//! `pacscope referee`

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::{json, Value};

use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::cli::common::interrupt;
use crate::cli::common::output::{print_json, print_line};
use crate::game::league::League;
use crate::game::pac::PerPlayer;
use crate::game::random::Seed;
use crate::game::referee::{Game, Out};
use crate::replay::write::game_json::game_json;
use crate::support::save::{save, Existing};

/// The options that Java referees spell with one dash.
const JAVA_OPTIONS: [&str; 4] = ["-p1", "-p2", "-seed", "-league"];

/// Stand in for the Java referee under cg-brutaltester, psyleague or CG Arena
#[derive(clap::Args)]
#[command(after_help = "-p1, -p2, -seed and -league work with one dash too.\n\n\
    Example:\n  pacscope referee -p1 ./new-bot -p2 \"python3 old.py\" -d seed=7 -l game.json")]
pub struct Args {
    /// The command of player 0
    #[arg(long, value_name = "COMMAND")]
    p1: String,
    /// The command of player 1
    #[arg(long, value_name = "COMMAND")]
    p2: String,
    /// The map's seed; by default a random one
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// The seed as a referee's input. Other settings are passed over
    #[arg(short = 'd', value_name = "seed=N")]
    settings: Vec<String>,
    /// The rules to play by, 1 to 4
    #[arg(long, value_name = "L", default_value_t)]
    league: League,
    /// Write the game to this file, as the SDK's game.json without graphics
    #[arg(short = 'l', value_name = "FILE")]
    log: Option<PathBuf>,
    /// Allow this long a turn, instead of the official 50 ms
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// Has no effect; open the -l file with pacscope to see the game
    #[arg(short = 's')]
    _show: bool,
    /// Print the JSON that psyleague and CG Arena read, so that they need no script
    #[arg(long)]
    json: bool,
}

/// The program's arguments, with a second dash for those of this subcommand that lack it.
pub fn with_long_options(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<OsString> = arguments.collect();
    if arguments.get(1).is_some_and(|subcommand| subcommand == "referee") {
        for option in arguments.iter_mut().filter(|word| JAVA_OPTIONS.iter().any(|option| **word == **option))
        {
            *option = format!("-{}", option.display()).into();
        }
    }
    arguments
}

impl Args {
    /// Prints nothing but the scores and the seed, since cg-brutaltester takes any more for an error.
    pub fn run(self) -> Result<()> {
        let seed = self.seed()?;
        let player_specs = [self.p1, self.p2].map(|command| PlayerSpec::Program { command });
        let conditions = Conditions {
            league: self.league,
            turn_time: self.turn_ms.map(Duration::from_millis),
            progress: interrupt::progress(),
            ..Conditions::default()
        };
        let runner = play_match(seed, PerPlayer(player_specs.each_ref()), &conditions)?;
        if let Some(path) = &self.log {
            let existing = if is_scratch_log(path) { Existing::Replace } else { Existing::Keep };
            save(path, game_json(&runner.record.rebuild()?)?, existing)?;
        }
        if self.json {
            return print_json(&league_json(&runner.game, seed));
        }
        let [red, blue] = runner.game.board().scores.0;
        print_line(format_args!("{red}\n{blue}\nseed={seed}"))
    }

    fn seed(&self) -> Result<Seed> {
        let mut settings = self.settings.iter().flat_map(|settings| settings.split_whitespace());
        match settings.find_map(|setting| setting.strip_prefix("seed=")) {
            Some(text) => text.parse().with_context(|| format!("the seed `{text}` is not a 64-bit integer")),
            None => Ok(self.seed.unwrap_or_else(|| RandomState::new().hash_one(()).cast_signed())),
        }
    }
}

/// Rank 0 wins, and a draw ranks both 0.
fn league_json(game: &Game, seed: Seed) -> Value {
    let scores = game.board().scores;
    json!({
        "ranks": PerPlayer::from_fn(|player| u8::from(scores[player] < scores[player.opponent()])),
        "errors": PerPlayer::from_fn(|player| u8::from(matches!(game.out(player), Some(Out::Timeout | Out::Invalid(_))))),
        "test_data": {"seed": seed.to_string(), "turns": game.turns_played()},
        "player_data": scores.0.map(|score| json!({"points": score})),
        "attributes": [],
    })
}

/// Arenas make an empty file for the log, or use one name for game after game. Any other file is kept.
fn is_scratch_log(path: &Path) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.is_empty() || text.contains("\"uinput\""))
}
