//! Plays one of the user's games again on the site: the same map, rival and seats, with other code.

use std::cmp::Ordering;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};
use serde_json::{json, Value};

use super::client::{quoted, Client, Refusal, POLL_INTERVAL, PUZZLE};
use crate::bot::weights::Weights;
use crate::replay::read::open::ReplayFile;
use crate::replay::tree_file::TreeFile;
use crate::replay::Replay;
use crate::support::label::{end_of_stderr, inline};
use crate::support::progress::Progress;
use crate::support::save::{check_writable, save, Existing};
use crate::support::text::{clip, read_exact_text};

/// The site holds each answer back for up to so long, while the game runs.
const QUERY: &str = "wait=10&format=json";
/// How long a test game may take, or one that was started elsewhere may keep ours waiting.
const PATIENCE: Duration = Duration::from_secs(600);
/// How much of a compiler's output is quoted. Its first error is the one that counts.
const QUOTED_LINES: usize = 8;
const QUOTED_CHARACTERS: usize = 300;

pub const LINE_NAME: &str = "rematch on CodinGame";

/// The site's name for the language of each extension.
#[rustfmt::skip]
const LANGUAGES: [(&str, &str); 27] = [
    ("c", "C"), ("cc", "C++"), ("clj", "Clojure"), ("cpp", "C++"), ("cs", "C#"), ("cxx", "C++"),
    ("d", "D"), ("dart", "Dart"), ("fs", "F#"), ("go", "Go"), ("groovy", "Groovy"),
    ("hs", "Haskell"), ("java", "Java"), ("js", "Javascript"), ("kt", "Kotlin"), ("lua", "Lua"),
    ("ml", "OCaml"), ("pas", "Pascal"), ("php", "PHP"), ("pl", "Perl"), ("py", "Python3"),
    ("rb", "Ruby"), ("rs", "Rust"), ("scala", "Scala"), ("sh", "Bash"), ("swift", "Swift"),
    ("ts", "TypeScript"),
];

/// A bot as the site takes it.
pub struct Code {
    pub language: String,
    pub text: String,
}

impl Code {
    pub fn of_engine(weights: &Weights) -> Result<Self> {
        Ok(Self { language: "Rust".to_owned(), text: crate::bundle::source(weights)? })
    }

    /// Without a `language`, the file's extension tells.
    pub fn of_file(path: &Path, language: Option<&str>) -> Result<Self> {
        let text = read_exact_text(path, &Progress::default());
        let text = text.with_context(|| format!("cannot read {}", path.display()))?;
        let extension = path.extension().unwrap_or_default();
        let known = LANGUAGES.iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
        let language = language.or(known.map(|(_, language)| *language)).with_context(|| {
            format!("the extension of {} names no language; add --language", path.display())
        })?;
        Ok(Self { language: language.to_owned(), text })
    }
}

pub struct Rematch {
    pub replay: Replay,
    /// It holds the original, with the rematch as a line.
    pub file: PathBuf,
}

impl Rematch {
    /// Plays the game `game_id`, which is `original`, with `code` on the user's side. The result
    /// is saved in `folder`, beside any earlier one.
    pub fn play(
        client: &mut Client,
        game_id: u64,
        original: &Replay,
        code: &Code,
        folder: &Path,
    ) -> Result<Self> {
        std::fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let mut files = (1..).map(|number: u64| format!("{game_id}-rematch-{number}.json"));
        let file = folder.join(files.find(|name| !folder.join(name).exists()).unwrap_or_default());
        check_writable(&file)?;

        let replay = test_game(client, game_id, original, code)?;
        let record = &replay.truth.as_ref().context("the rematch is not a whole game")?.record;
        let mut tree = TreeFile::new(original)?;
        tree.add_line(LINE_NAME.to_owned(), 0, record, Default::default())?;
        save(&file, tree.to_file_text()?, Existing::Keep)?;
        Ok(Self { replay, file })
    }

    /// What the scores do not say: a forfeit, or that the site's record differs from ours.
    pub fn warnings(&self) -> Vec<String> {
        let side = self.replay.home_side();
        let players = [("your bot", side), ("the rival", side.opponent())];
        let forfeits = players.into_iter().filter_map(|(name, player)| {
            Some(format!("in the rematch, {name} {}", self.replay.forfeit(player)?))
        });
        let problems = self.replay.problems.iter().map(|problem| problem.text.clone());
        forfeits.chain(problems).map(|warning| inline(&warning)).collect()
    }
}

/// How the user's side did: `Greater` is a win.
pub fn result(replay: &Replay) -> Ordering {
    let side = replay.home_side();
    replay.scores()[side].cmp(&replay.scores()[side.opponent()])
}

fn test_game(client: &mut Client, game_id: u64, original: &Replay, code: &Code) -> Result<Replay> {
    let record = &original.truth.as_ref().context("the original is not a whole game")?.record;
    let request =
        json!({ "language": code.language, "code": code.text, "replay_game_id": game_id });
    let started = start(client, &request)?;
    let answer = await_end(client, started)?;
    if answer["status"] != "done" {
        let words = ["failure", "hint"].into_iter().filter_map(|key| quoted(&answer[key]));
        bail!("the test game failed: {}", words.collect::<Vec<_>>().join(" "));
    }
    let side = original.home_side();
    let own_frame = first_frame(&answer["log"], side.index());
    if let Some(frame) = own_frame.filter(|frame| frame["stdout"].is_null()) {
        if let Some(error) = start_of_error(&frame["error"]) {
            bail!("on the site the code does not compile, or crashes at once:\n{error}");
        }
    }
    let file = ReplayFile::from_text(answer.to_string(), Some(record.league), &client.progress);
    let replay = file.and_then(|file| file.read(0, &client.progress));
    let replay = replay.context("cannot read the test game")?;
    let played = &replay.truth.as_ref().context("the test game is not whole")?.record;
    ensure!(played.start == record.start, "the site played another map than the original's");
    if let Some(first) = played.turns.first().filter(|first| first[side].answer.is_none()) {
        bail!("on the site the code gives no first answer{}", end_of_stderr(&first[side].stderr));
    }
    Ok(Replay { owner: Some(side), ..replay })
}

/// The first frame in which the player in `seat` answers, or in which there is an error.
fn first_frame(log: &Value, seat: usize) -> Option<&Value> {
    let has_answered = |frame: &Value| frame["agent"] == seat && frame["stdout"].is_string();
    log["frames"].as_array()?.iter().find(|frame| has_answered(frame) || frame["error"].is_object())
}

fn start_of_error(error: &Value) -> Option<String> {
    let place = error["line"].as_u64().map_or(String::new(), |line| format!("line {line}: "));
    let text = place + error["message"].as_str()?;
    let quote = |line| format!("| {}", inline(&clip(line, QUOTED_CHARACTERS)));
    Some(text.lines().take(QUOTED_LINES).map(quote).collect::<Vec<_>>().join("\n"))
}

/// The site runs one test game at a time. One that is already running is waited for, and its result
/// is not ours.
fn start(client: &mut Client, request: &Value) -> Result<Value> {
    let since = Instant::now();
    loop {
        client.wait_for_test_game_limit()?;
        let error = match client.post(&format!("{PUZZLE}/test-games?{QUERY}"), request) {
            Ok(answer) => return Ok(answer),
            Err(error) => error,
        };
        match Refusal::of(&error) {
            Some(refusal) if refusal.is("test-game-running") && since.elapsed() < PATIENCE => {
                (client.announce)("Waiting for a test game that was started elsewhere.");
                await_other_game(client, &refusal.body["test_game_id"])?;
            }
            Some(refusal) if refusal.is("INVALID_OPPONENT") => {
                return Err(error).context("the rival's bot may have left the arena");
            }
            _ => return Err(error),
        }
    }
}

/// The site may not name the game, or may have forgotten it by now.
fn await_other_game(client: &mut Client, id: &Value) -> Result<()> {
    client.pause(POLL_INTERVAL)?;
    if id.is_null() {
        return client.pause(POLL_INTERVAL * 3);
    }
    match await_end(client, json!({ "test_game_id": id, "status": "running" })) {
        Err(error) if Refusal::of(&error).is_none_or(|refusal| refusal.status != 404) => Err(error),
        _ => Ok(()),
    }
}

/// The address to poll is made from the id. One that an answer names could lead anywhere.
fn await_end(client: &mut Client, mut answer: Value) -> Result<Value> {
    let id = answer["test_game_id"].clone();
    let name = id.as_str().map_or_else(|| id.to_string(), str::to_owned);
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    ensure!(!id.is_null() && is_plain, "CodinGame's answer names no test game");
    let since = Instant::now();
    while answer["status"] == "running" {
        ensure!(since.elapsed() < PATIENCE, "test game {name} is still running after ten minutes");
        let asked = Instant::now();
        let polled = client.poll(&format!("/test-games/{name}?{QUERY}"), None);
        answer = polled.with_context(|| format!("cannot get the result of test game {name}"))?;
        ensure!(answer["test_game_id"] == id, "CodinGame's answer is about another test game");
        if answer["status"] == "running" {
            client.pause(POLL_INTERVAL.saturating_sub(asked.elapsed()))?;
        }
    }
    Ok(answer)
}
