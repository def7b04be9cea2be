//! `pacscope site`

use std::path::PathBuf;

use anyhow::{bail, ensure, Context, Result};
use serde_json::json;

use crate::analysis::words::count;
use crate::cli::common::engine_options::WeightOptions;
use crate::cli::common::interrupt;
use crate::cli::common::options::path_parser;
use crate::cli::common::output::{columns, print_json, print_line, print_note};
use crate::replay::read::codingame::api::game_id;
use crate::replay::read::open::{files_at, ReplayFile};
use crate::replay::Replay;
use crate::site::access::Access;
use crate::site::battles::{self, concerns_one_game, USUAL_BATTLES};
use crate::site::client::Client;
use crate::site::login::Login;
use crate::site::rematch::{result, Code, Rematch};
use crate::support::label::{inline, label};
use crate::support::progress::Progress;
use crate::support::text::read_exact_text;
use crate::support::typed::typed_path;

const EXAMPLES: &str = "\
Examples:
  pacscope site login
  pacscope site fetch -o losses
  pacscope site rematch losses/7001.json --source bot.cpp";

const FLATTERY: &str = "Chosen losses flatter any change, since they can only get better. Test it \
                        in the arena too.";

/// Fetch your losses from CodinGame, and play them again there
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    command: SiteCommand,
}

#[derive(clap::Subcommand)]
enum SiteCommand {
    /// Sign in, with leave to read your games and to play test games
    Login,
    /// Remove the token from this machine
    Logout,
    /// List the last battles of your bot
    Battles {
        /// How many
        #[arg(long, value_name = "N", default_value_t = 20)]
        last: usize,
        /// Print them as JSON
        #[arg(long)]
        json: bool,
    },
    Fetch(FetchArgs),
    Rematch(RematchArgs),
}

/// Save your last losses, or these games, into a folder
#[derive(clap::Args)]
struct FetchArgs {
    #[arg(value_name = "GAME")]
    games: Vec<u64>,
    /// How many of the last battles to look among
    #[arg(long, value_name = "N", default_value_t = USUAL_BATTLES, conflicts_with = "games")]
    last: usize,
    /// The folder. Games that it has are skipped
    #[arg(short, long, value_name = "FOLDER", default_value = "losses", value_parser = path_parser())]
    output: PathBuf,
}

/// Play games again on the site, against the same rival on the same map
#[derive(clap::Args)]
struct RematchArgs {
    /// A game's number, a file that `fetch` saved, or a folder of those
    #[arg(value_name = "GAME", required = true)]
    games: Vec<String>,
    /// The bot's source, in one file; by default the built-in engine
    #[arg(long, value_name = "FILE", value_parser = path_parser(), conflicts_with_all = ["preset", "set"])]
    source: Option<PathBuf>,
    /// The site's name for its language, such as C++; by default its extension tells
    #[arg(long, requires = "source")]
    language: Option<String>,
    #[command(flatten)]
    weights: WeightOptions,
    /// The folder for the results. Each holds the original, and the rematch as a line
    #[arg(short, long, value_name = "FOLDER", default_value = "rematches", value_parser = path_parser())]
    output: PathBuf,
    /// Print each result as a line of JSON
    #[arg(long)]
    json: bool,
}

/// A game to play again, with its text if that is already here.
struct Game {
    id: u64,
    text: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let access = Access::from_environment()?;
        let progress = interrupt::progress();
        let client = || -> Result<Client> {
            let mut client = Client::signed_in(&access, &progress)?;
            client.announce = |text| print_note(text);
            Ok(client)
        };
        match self.command {
            SiteCommand::Login => login(&access, &progress),
            SiteCommand::Logout if access.remove_token()? => print_line(
                "Signed out. To revoke the token too, go to https://www.codingame.com/settings/tokens",
            ),
            SiteCommand::Logout => print_line("You were not signed in."),
            SiteCommand::Battles { last, json } => list_battles(&mut client()?, last, json),
            SiteCommand::Fetch(args) => args.run(&mut client()?),
            SiteCommand::Rematch(args) => args.run(&mut client()?),
        }
    }
}

fn login(access: &Access, progress: &Progress) -> Result<()> {
    let login = Login::begin(access, progress)?;
    print_line(format_args!("Open {} and approve the code {}", login.address, login.user_code))?;
    login.finish(access, progress)?;
    print_line("Signed in.")
}

fn list_battles(client: &mut Client, last: usize, as_json: bool) -> Result<()> {
    let battles = battles::last_battles(client, last)?;
    if as_json {
        return print_json(&json!({ "battles": battles }));
    }
    if battles.is_empty() {
        return print_line("Your bot has no battles yet.");
    }
    let rows = battles
        .into_iter()
        .map(|battle| [battle.rival, battle.result.name().to_owned(), battle.game_id.to_string()]);
    print_line(columns(["Rival", "Result", "Game"], rows).trim_end())
}

impl FetchArgs {
    fn run(self, client: &mut Client) -> Result<()> {
        let is_named = !self.games.is_empty();
        let games = if is_named { self.games } else { battles::last_losses(client, self.last)? };
        if games.is_empty() {
            return print_line("There is no loss among your last battles.");
        }
        let fetched = battles::fetch(client, &games, &self.output)?;
        print_line(format_args!(
            "Saved {} in {}; it had {} already.",
            count(fetched.new_count, "game"),
            inline(&self.output.to_string_lossy()),
            fetched.files.len() - fetched.new_count
        ))?;
        for problem in &fetched.problems {
            print_note(format_args!("warning: {problem}"));
        }
        let missing = fetched.problems.len();
        ensure!(missing == 0, "{} could not be fetched", count(missing, "game"));
        Ok(())
    }
}

impl RematchArgs {
    fn run(self, client: &mut Client) -> Result<()> {
        let code = match &self.source {
            Some(path) => Code::of_file(path, self.language.as_deref())?,
            None => Code::of_engine(&self.weights.resolve()?)?,
        };
        let games = self.games()?;
        let mut flips = Vec::new();
        let mut failure = None;
        for game in &games {
            match self.play(client, game, &code) {
                Ok(has_flipped) => flips.push(has_flipped),
                Err(error) if games.len() > 1 && concerns_one_game(&error) => {
                    print_note(format_args!("warning: {error:#}"));
                }
                Err(error) => {
                    failure = Some(error);
                    break;
                }
            }
        }
        if games.len() > 1 && !flips.is_empty() {
            let flipped = flips.iter().filter(|&&has_flipped| has_flipped).count();
            let total = count(flips.len(), "game");
            let summary = format!("{flipped} of {total} flipped for the better. {FLATTERY}");
            if self.json {
                print_note(summary);
            } else {
                print_line(summary)?;
            }
        }
        match failure {
            Some(error) => Err(error),
            None if flips.len() < games.len() => {
                bail!("{} could not be played", count(games.len() - flips.len(), "game"))
            }
            None => Ok(()),
        }
    }

    /// All files are read first, so that no test game is spent before a mistake is found.
    fn games(&self) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        for typed in &self.games {
            let path = typed_path(typed);
            if let (Ok(id), false) = (typed.trim().parse(), path.exists()) {
                games.push(Game { id, text: None });
                continue;
            }
            for file in files_at(&[path])? {
                let text = read_exact_text(&file, &Progress::default());
                let text = text.with_context(|| format!("cannot read {}", file.display()))?;
                let id = game_id(&text)
                    .with_context(|| format!("{} is not a game from `fetch`", file.display()))?;
                games.push(Game { id, text: Some(text) });
            }
        }
        Ok(games)
    }

    /// Says whether the result is better than the original's.
    fn play(&self, client: &mut Client, game: &Game, code: &Code) -> Result<bool> {
        let text = game.text.clone().map_or_else(|| battles::game_text(client, game.id), Ok)?;
        let original = ReplayFile::from_text(text, None, &client.progress)?;
        let original = original.read(0, &client.progress)?;
        ensure!(original.owner.is_some(), "game {} is not one of your games", game.id);
        let rematch = Rematch::play(client, game.id, &original, code, &self.output);
        let rematch = rematch.with_context(|| format!("game {}", game.id))?;
        for warning in rematch.warnings() {
            print_note(format_args!("warning: game {}: {warning}", game.id));
        }
        let Rematch { replay: again, file } = rematch;

        let has_flipped = result(&again) > result(&original);
        let [before, after] = [&original, &again].map(own_scores);
        let rival = &original.names[original.home_side().opponent()];
        let file = file.to_string_lossy();
        if self.json {
            print_json(&json!({
                "game_id": game.id, "rival": rival, "scores": before, "rematch_scores": after,
                "flipped": has_flipped, "file": file,
            }))?;
        } else {
            print_line(format_args!(
                "Game {} against {}: {} : {} then, {} : {} now. It is in {}",
                game.id,
                label(rival),
                before[0],
                before[1],
                after[0],
                after[1],
                inline(&file)
            ))?;
        }
        Ok(has_flipped)
    }
}

/// The user's score, and then the rival's.
fn own_scores(replay: &Replay) -> [u16; 2] {
    let side = replay.home_side();
    [side, side.opponent()].map(|player| replay.scores()[player])
}
