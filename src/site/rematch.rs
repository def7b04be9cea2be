//! Plays one of the user's games again on the site: the same map, rival and seats, with other code.

use std::cmp::Ordering;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{bail, ensure, Context, Result};
use serde_json::{json, Value};

use super::client::{quoted, Client, Refusal, PUZZLE};
use crate::bot::weights::Weights;
use crate::replay::read::open::ReplayFile;
use crate::replay::Replay;
use crate::support::label::end_of_stderr;
use crate::support::progress::Progress;
use crate::support::text::read_exact_text;

/// The site holds each answer back for up to so long, while the game runs.
const QUERY: &str = "wait=10&format=json";
/// The least time from one poll to the next, should the site answer at once.
const POLL_INTERVAL: Duration = Duration::from_secs(if cfg!(test) { 0 } else { 3 });
/// How long a test game may take, or one that was started elsewhere may keep ours waiting.
const PATIENCE: Duration = Duration::from_secs(600);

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

/// The error for code that gives no answer at all. It would fail in every other game too.
#[derive(Debug)]
pub struct DoesNotRun(String);

impl std::fmt::Display for DoesNotRun {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "on the site the code does not compile, or gives no first answer{}", self.0)
    }
}

impl std::error::Error for DoesNotRun {}

/// Plays the game `game_id`, which is `original`, with `code` on the user's side.
pub fn rematch(
    client: &mut Client,
    game_id: u64,
    original: &Replay,
    code: &Code,
) -> Result<Replay> {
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
    let compile_error = first_error(&answer["log"]);
    let file = ReplayFile::from_text(answer.to_string(), Some(record.league), &client.progress);
    let replay = match (file.and_then(|file| file.read(0, &client.progress)), compile_error) {
        (Ok(replay), _) => replay,
        (Err(_), Some(error)) => bail!(DoesNotRun(end_of_stderr(error))),
        (Err(error), None) => return Err(error).context("cannot read the test game"),
    };
    let played = &replay.truth.as_ref().context("the test game is not whole")?.record;
    ensure!(played.start == record.start, "the site played another map than the original's");
    if let Some(first) = played.turns.first().filter(|first| first[side].answer.is_none()) {
        bail!(DoesNotRun(end_of_stderr(&first[side].stderr)));
    }
    Ok(Replay { owner: Some(side), ..replay })
}

/// How the user's side did: `Greater` is a win.
pub fn result(replay: &Replay) -> Ordering {
    let side = replay.home_side();
    replay.scores()[side].cmp(&replay.scores()[side.opponent()])
}

fn first_error(log: &Value) -> Option<&str> {
    log["frames"].as_array()?.iter().find_map(|frame| frame["error"]["message"].as_str())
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
        match error.downcast_ref::<Refusal>() {
            Some(Refusal { status: 409, body }) if since.elapsed() < PATIENCE => {
                client.pause(POLL_INTERVAL)?;
                if let Some(id) = body.get("test_game_id") {
                    await_end(client, json!({ "test_game_id": id, "status": "running" }))?;
                }
            }
            Some(Refusal { body, .. }) if body["code"] == "INVALID_OPPONENT" => {
                return Err(error).context("the rival's bot may have left the arena");
            }
            _ => return Err(error),
        }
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
        answer = client.get(&format!("/test-games/{name}?{QUERY}"))?;
        ensure!(answer["test_game_id"] == id, "CodinGame's answer is about another test game");
        if answer["status"] == "running" {
            client.pause(POLL_INTERVAL.saturating_sub(asked.elapsed()))?;
        }
    }
    Ok(answer)
}
