//! `pacscope referee`

mod league_json;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{bail, Context, Result};

use crate::arena::match_runner::Conditions;
use crate::arena::players::player_spec::{play_match, PlayerSpec};
use crate::cli::common::interrupt;
use crate::cli::common::options::path_parser;
use crate::cli::common::output::{print_json, print_line};
use crate::game::league::League;
use crate::game::pac::PerPlayer;
use crate::game::random::Seed;
use crate::replay::write::game_json::game_json;
use crate::support::save::{check_writable, save, Existing};
use crate::support::typed::typed_seed;
use league_json::league_json;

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
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = typed_seed)]
    seed: Option<Seed>,
    /// The seed as a referee's input, or a bare number. Other KEY=VALUE settings are passed over
    #[arg(short = 'd', value_name = "seed=N", allow_negative_numbers = true)]
    settings: Vec<String>,
    /// The rules to play by, 1 to 4; a higher number is the top league, 4
    #[arg(long, value_name = "L", default_value_t, value_parser = parse_league)]
    league: League,
    /// Write the game to this file, as the SDK's game.json without graphics
    #[arg(short = 'l', value_name = "FILE", value_parser = path_parser())]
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
        for word in &mut arguments {
            if JAVA_OPTIONS.iter().any(|option| word == option) {
                *word = format!("-{}", word.display()).into();
            }
        }
    }
    arguments
}

impl Args {
    /// Prints nothing but the scores and the seed, since cg-brutaltester takes any more for an
    /// error.
    pub fn run(self) -> Result<()> {
        let seed = self.seed()?;
        if let Some(path) = &self.log {
            check_writable(path)?;
        }
        let player_specs = [program(&self.p1), program(&self.p2)];
        let conditions = Conditions {
            league: self.league,
            turn_time: self.turn_ms.map(Duration::from_millis),
            progress: interrupt::progress(),
            ..Conditions::default()
        };
        let runner = play_match(seed, PerPlayer(player_specs.each_ref()), &conditions)?;
        if let Some(path) = &self.log {
            let existing = if is_scratch_log(path) { Existing::Replace } else { Existing::Keep };
            save(path, game_json(&runner.record.clone().rebuild()?)?, existing)?;
        }
        if self.json {
            return print_json(&league_json(&runner, seed));
        }
        let [red, blue] = runner.game.board().scores.0;
        print_line(format_args!("{red}\n{blue}\nseed={seed}"))
    }

    fn seed(&self) -> Result<Seed> {
        let mut seeds = Vec::from_iter(self.seed);
        for setting in self.settings.iter().flat_map(|settings| settings.split_whitespace()) {
            let is_other =
                setting.split_once('=').is_some_and(|(key, _)| !key.eq_ignore_ascii_case("seed"));
            if !is_other {
                seeds.push(typed_seed(setting).context("-d takes seed=N")?);
            }
        }
        seeds.dedup();
        match seeds[..] {
            [] => Ok(RandomState::new().hash_one(()).cast_signed()),
            [seed] => Ok(seed),
            [first, second, ..] => bail!("two seeds are given, {first} and {second}"),
        }
    }
}

fn program(command: &str) -> PlayerSpec {
    PlayerSpec::program(command.trim_start_matches("cmd:"))
}

fn parse_league(text: &str) -> Result<League> {
    // Arenas ask for the top league by a number that no game reaches.
    if text.parse().is_ok_and(|number: u32| number > 4) {
        return Ok(League::default());
    }
    Ok(text.parse()?)
}

/// Arenas make an empty file for the log, or use one name for game after game. Any other file is
/// kept.
fn is_scratch_log(path: &Path) -> bool {
    std::fs::read_to_string(path).is_ok_and(|text| text.is_empty() || text.contains("\"uinput\""))
}
