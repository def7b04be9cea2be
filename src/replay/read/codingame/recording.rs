//! Reads the same facts from the runner's `game.json`, the site's replay and codingame-arena's
//! files.

use std::iter::successors;

use anyhow::{bail, ensure, Context, Result};
use serde::Deserialize;
use serde_json::Value;

use super::api;
use super::frames::{into_turns, Frame};
use super::trace::trace_turns;
use crate::game::league::League;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::replay::match_file::Reply;

/// The keys under which the site's services put a replay.
const WRAPPERS: [&str; 2] = ["success", "gameResult"];

pub struct Recording {
    pub seed: Option<Seed>,
    pub names: PerPlayer<String>,
    pub scores: Option<PerPlayer<f64>>,
    pub turns: Vec<PerPlayer<Reply>>,
    /// The name of the game.
    pub title: Option<String>,
    /// The league that the title gives, or that our own referee has noted.
    pub league: Option<League>,
    /// The user's side, which codingame-arena and the API note.
    pub owner: Option<Player>,
}

#[derive(Deserialize)]
struct SiteFrame {
    #[serde(rename = "agentId")]
    player: Option<i64>,
    stdout: Option<String>,
    stderr: Option<String>,
}

/// One of the runner's streams: an entry for each frame, for each player.
#[derive(Default, Deserialize)]
struct Streams {
    #[serde(rename = "0", default)]
    red: Vec<Option<String>>,
    #[serde(rename = "1", default)]
    blue: Vec<Option<String>>,
}

impl Recording {
    pub fn read(json: &Value) -> Result<Self> {
        Self::of_replay(api::test_game_log(json)?.as_ref().unwrap_or(json))
    }

    fn of_replay(outermost: &Value) -> Result<Self> {
        let layers: Vec<&Value> = successors(Some(outermost), |layer| wrapped_in(layer)).collect();
        let field = |key| layers.iter().find_map(|layer| layer.get(key)).unwrap_or(&Value::Null);
        let game = layers[layers.len() - 1];
        if let Some(cause) = game["failCause"].as_str() {
            bail!("the referee crashed in this game: {}", cause.lines().next().unwrap_or_default());
        }
        let player_count = game["agents"].as_array().map_or(0, Vec::len);
        ensure!(
            player_count <= 2,
            "this is a replay of another game: it has {player_count} players"
        );

        let turns = match (field("frames"), field("turns")) {
            (Value::Array(_), _) if api::is_api_game(game) => api::frames(game).map(into_turns),
            (frames @ Value::Array(_), _) => site_frames(frames).map(into_turns),
            (_, Value::Array(_)) => trace_turns(game),
            _ => runner_frames(game).map(into_turns),
        };
        let names = PerPlayer::from_fn(|player| {
            let name = agent_name(game, player).or(field("players")[player.index()].as_str());
            name.map_or_else(|| format!("Player {}", player.index()), str::to_owned)
        });
        let titles = [field("puzzleTitle"), &field("puzzleTitle")[0], field("puzzleName")];
        let titled_league = field("questionTitle").as_str().and_then(league_in_title);
        let noted_league = field("league").as_f64().and_then(|level| league_of_level(level as u64));
        // `blue` is the user's name, on either side.
        let named_owner = Player::BOTH.into_iter().find(|&player| *field("blue") == names[player]);
        Ok(Self {
            seed: seed(game, field("seed"))?,
            owner: named_owner.or(api::own_side(game)),
            names,
            scores: scores(game),
            turns: turns.context("its frames are not those of a CodinGame replay")?,
            title: titles.into_iter().find_map(Value::as_str).map(str::to_owned),
            league: titled_league.or(noted_league),
        })
    }
}

fn wrapped_in(layer: &Value) -> Option<&Value> {
    WRAPPERS.iter().find_map(|key| layer.get(key))
}

/// They are a list, or an object with a member for each player.
fn scores(game: &Value) -> Option<PerPlayer<f64>> {
    let scores = game.get("finalScores").unwrap_or(&game["scores"]);
    let score = |index: usize| scores.get(index).or(scores.get(index.to_string()))?.as_f64();
    Some(PerPlayer([score(0)?, score(1)?]))
}

fn seed(game: &Value, noted: &Value) -> Result<Option<Seed>> {
    let settings = game["uinput"].as_array().into_iter().flatten();
    let settings = settings.chain([&game["refereeInput"], &game["game_options"]]);
    let mut lines = settings.filter_map(Value::as_str).flat_map(str::lines);
    let setting = lines.find_map(|line| line.trim().strip_prefix("seed="));
    let Some(text) = setting.or(noted.as_str()) else { return Ok(None) };
    let seed =
        text.parse().with_context(|| format!("its seed `{text}` is not a 64-bit integer"))?;
    Ok(Some(seed))
}

fn agent_name(game: &Value, player: Player) -> Option<&str> {
    let agent = game["agents"].as_array()?.iter().find(|agent| agent["index"] == player.index())?;
    let places = ["/codingamer/pseudo", "/arenaboss/nickname", "/name"];
    places.into_iter().find_map(|place| agent.pointer(place)?.as_str())
}

/// Reads `Level N`.
fn league_in_title(title: &str) -> Option<League> {
    let title = title.to_lowercase();
    let (_, rest) = title.split_once("level")?;
    let level = rest.trim_start().chars().next()?.to_digit(10)?;
    league_of_level(level.into())
}

/// All levels from the fourth have the same rules.
fn league_of_level(level: u64) -> Option<League> {
    level.min(League::Silver.number().into()).to_string().parse().ok()
}

fn site_frames(json: &Value) -> Result<Vec<Frame>> {
    let mut frames = Vec::new();
    for frame in Vec::<SiteFrame>::deserialize(json)? {
        let is_its_own = |player: &Player| Some(player.index() as i64) == frame.player;
        let player = Player::BOTH.into_iter().find(is_its_own);
        let mut stderr = PerPlayer::default();
        if let Some(player) = player {
            stderr[player] = frame.stderr.unwrap_or_default();
        }
        frames.push(Frame { player, stdout: frame.stdout.unwrap_or_default(), stderr });
    }
    Ok(frames)
}

fn runner_frames(game: &Value) -> Result<Vec<Frame>> {
    let outputs = Streams::deserialize(&game["outputs"])?;
    let errors = Option::<Streams>::deserialize(&game["errors"])?.unwrap_or_default();
    let mut frames = Vec::new();
    let mut is_blue_due = false;
    for (index, (red, blue)) in outputs.red.into_iter().zip(outputs.blue).enumerate() {
        // After a timeout both entries are null, so only the order says whose frame it is.
        let is_blue = blue.is_some() || (red.is_none() && is_blue_due);
        let player = if is_blue { Player::Blue } else { Player::Red };
        is_blue_due = index > 0 && !is_blue && red.as_deref() != Some("");
        let entry = |stream: &[Option<String>]| stream.get(index).cloned().flatten();
        frames.push(Frame {
            player: (index > 0).then_some(player),
            stdout: blue.or(red).unwrap_or_default(),
            stderr: PerPlayer(
                [entry(&errors.red), entry(&errors.blue)].map(Option::unwrap_or_default),
            ),
        });
    }
    Ok(frames)
}
