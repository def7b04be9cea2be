//! Reads a game as CodinGame's public API gives it: as JSON or as text, bare or in the answer to a
//! test game.

use anyhow::{bail, Result};
use serde::Deserialize;
use serde_json::Value;

use super::api_text;
use super::frames::Frame;
use crate::game::pac::{PerPlayer, Player};

#[derive(Deserialize)]
struct ApiFrame {
    agent: Option<i64>,
    stdout: Option<String>,
    stderr: Option<String>,
    #[serde(default)]
    summary: String,
    #[serde(default)]
    referee: String,
    error: Option<FrameError>,
}

/// A crash, or a failure to compile.
#[derive(Deserialize)]
struct FrameError {
    line: Option<u64>,
    #[serde(default)]
    message: String,
}

/// The game in the answer to a test game. `None` if `json` is no such answer.
pub fn test_game_log(json: &Value) -> Result<Option<Value>> {
    if json.get("test_game_id").is_none() {
        return Ok(None);
    }
    match &json["log"] {
        log @ Value::Object(_) => Ok(Some(log.clone())),
        Value::String(text) => match api_text::to_json(text) {
            Some(log) => Ok(Some(log)),
            None => bail!("the log of this test game is not that of a game"),
        },
        _ => {
            let status = json["status"].as_str().unwrap_or("unknown");
            bail!("this test game has no log: its status is `{status}`")
        }
    }
}

/// The site's number for the game in `text`, if that came from the API.
pub fn game_id(text: &str) -> Option<u64> {
    let json = api_text::to_json(text).or_else(|| serde_json::from_str(text).ok())?;
    test_game_log(&json).ok()?.unwrap_or(json)["game_id"].as_u64()
}

pub fn is_api_game(game: &Value) -> bool {
    game.get("game_id").is_some() || game.get("game_options").is_some()
}

/// The user's side. Other people's games have none.
pub fn own_side(game: &Value) -> Option<Player> {
    // In a test game against the user's own arena bot, the tested code has the id -1.
    let agents = game["agents"].as_array()?;
    let tested = agents.iter().find(|agent| agent["agent_id"] == -1);
    let own = tested.or_else(|| agents.iter().find(|agent| agent["me"] == true))?;
    Player::BOTH.into_iter().find(|player| own["index"] == player.index())
}

pub fn frames(game: &Value) -> Result<Vec<Frame>> {
    let logged = Vec::<ApiFrame>::deserialize(&game["frames"])?;
    let owner = own_side(game);
    let mut frames = Vec::new();
    for (index, frame) in logged.iter().enumerate() {
        let is_its_own = |player: &Player| Some(player.index() as i64) == frame.agent;
        let player = Player::BOTH.into_iter().find(is_its_own);
        // Only the user's stderr is given, and a frame without input has agent 0 whoever wrote it.
        let mut stderr = PerPlayer::default();
        if let Some(writer) = owner.or(player) {
            stderr[writer] = frame.written();
        }
        // The turn's summary is in this frame or in the next.
        let turn = &logged[index..logged.len().min(index + 2)];
        let stdout = match (&frame.stdout, player) {
            (Some(stdout), _) => format!("{stdout}\n"),
            (None, Some(player)) if frame.error.is_none() && !has_timed_out(turn, player) => {
                "\n".to_owned()
            }
            (None, _) => String::new(),
        };
        frames.push(Frame { player, stdout, stderr });
    }
    Ok(frames)
}

/// A timeout and a legal empty line both have no stdout. Only the referee's words tell.
fn has_timed_out(turn: &[ApiFrame], player: Player) -> bool {
    let notice = format!("${} has not provided", player.index());
    turn.iter().any(|frame| frame.summary.contains(&notice) || frame.referee.contains(&notice))
}

impl ApiFrame {
    /// Its stderr and its error, with the line ends that the site strips.
    fn written(&self) -> String {
        let mut text = self.stderr.as_ref().map_or(String::new(), |text| format!("{text}\n"));
        match &self.error {
            Some(FrameError { line: Some(line), message }) => {
                text += &format!("line {line}: {message}\n");
            }
            Some(FrameError { line: None, message }) => text += &format!("{message}\n"),
            None => {}
        }
        text
    }
}
