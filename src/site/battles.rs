//! Lists the battles of the user's current submission, and saves their games.

use std::path::{Path, PathBuf};

use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};

use super::client::{Client, Refusal, PUZZLE};
use crate::replay::read::codingame::api::own_side;
use crate::support::save::{save, Existing};

/// How many battles are looked at, unless the user says.
pub const USUAL_BATTLES: usize = 100;
const PAGE_SIZE: usize = 100;
/// A list that has so many empty pages is taken to have ended.
const MAX_EMPTY_PAGES: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Battle {
    pub game_id: u64,
    pub rival: String,
    pub result: Outcome,
    pub ended_at: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Win,
    Draw,
    Loss,
    Running,
}

/// What came of saving some games.
#[derive(Debug, Default)]
pub struct Fetched {
    /// The file of each game that is in the folder now.
    pub files: Vec<PathBuf>,
    pub new_count: usize,
    /// A sentence for each game that the site would not give.
    pub problems: Vec<String>,
}

#[derive(Deserialize)]
struct Page {
    #[serde(default)]
    battles: Vec<ListedBattle>,
    next_before: Option<u64>,
}

#[derive(Deserialize)]
struct ListedBattle {
    game_id: u64,
    #[serde(default)]
    done: bool,
    ended_at: Option<serde_json::Value>,
    my_position: Option<u32>,
    #[serde(default)]
    players: Vec<ListedPlayer>,
}

#[derive(Deserialize)]
struct ListedPlayer {
    position: Option<u32>,
    nickname: Option<String>,
    #[serde(default)]
    me: bool,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Win => "win",
            Self::Draw => "draw",
            Self::Loss => "loss",
            Self::Running => "running",
        }
    }
}

impl From<ListedBattle> for Battle {
    fn from(listed: ListedBattle) -> Self {
        let own = listed.players.iter().find(|player| player.me);
        let rival = listed.players.iter().find(|player| !player.me);
        let own_position = listed.my_position.or(own.and_then(|own| own.position));
        // Position 0 wins, and in a draw both have it.
        let result = match (own_position, rival.and_then(|rival| rival.position)) {
            _ if !listed.done => Outcome::Running,
            (Some(1..), _) => Outcome::Loss,
            (_, Some(0)) => Outcome::Draw,
            _ => Outcome::Win,
        };
        Self {
            game_id: listed.game_id,
            rival: rival.and_then(|rival| rival.nickname.clone()).unwrap_or_default(),
            result,
            ended_at: listed.ended_at.and_then(|time| Some(time.as_str()?.to_owned())),
        }
    }
}

/// The last `count` battles, the newest first.
pub fn last_battles(client: &mut Client, count: usize) -> Result<Vec<Battle>> {
    let mut battles = Vec::new();
    let mut before: Option<u64> = None;
    let mut empty_pages = 0;
    while battles.len() < count && empty_pages < MAX_EMPTY_PAGES {
        let mut path = format!("{PUZZLE}/battles?limit={}", PAGE_SIZE.min(count - battles.len()));
        if let Some(before) = before {
            path += &format!("&before={before}");
        }
        let page: Page = serde_json::from_value(client.get(&path)?)
            .context("cannot read CodinGame's list of battles")?;
        empty_pages += usize::from(page.battles.is_empty());
        battles.extend(page.battles.into_iter().map(Battle::from));
        match page.next_before {
            Some(next) if before.is_none_or(|before| next < before) => before = Some(next),
            _ => break,
        }
    }
    battles.truncate(count);
    Ok(battles)
}

/// The games of the last `count` battles that were lost.
pub fn last_losses(client: &mut Client, count: usize) -> Result<Vec<u64>> {
    let battles = last_battles(client, count)?.into_iter();
    Ok(battles.filter(|battle| battle.result == Outcome::Loss).map(|lost| lost.game_id).collect())
}

/// Saves each game that `folder` lacks. If it fails, those saved so far stay.
pub fn fetch(client: &mut Client, game_ids: &[u64], folder: &Path) -> Result<Fetched> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let mut fetched = Fetched::default();
    for (done, &game_id) in game_ids.iter().enumerate() {
        client.progress.set(done, game_ids.len());
        // The name is the number alone, so nothing that a stranger chose becomes part of a path.
        let path = folder.join(format!("{game_id}.json"));
        if !path.exists() {
            match game_text(client, game_id) {
                Ok(text) => save(&path, text, Existing::Keep)?,
                Err(error) if concerns_one_game(&error) => {
                    fetched.problems.push(format!("{error:#}"));
                    continue;
                }
                Err(error) => return Err(error),
            }
            fetched.new_count += 1;
        }
        fetched.files.push(path);
    }
    Ok(fetched)
}

/// The error for a game that the user did not play.
#[derive(Debug)]
struct NotOwnGame;

impl std::fmt::Display for NotOwnGame {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("it is not one of your games")
    }
}

impl std::error::Error for NotOwnGame {}

/// One of the user's games, as a file holds it.
pub fn game_text(client: &mut Client, game_id: u64) -> Result<String> {
    own_game(client, game_id).with_context(|| format!("game {game_id}"))
}

fn own_game(client: &mut Client, game_id: u64) -> Result<String> {
    let mut game = client.get(&format!("/games/{game_id}?format=json"))?;
    ensure!(game["frames"].is_array(), "CodinGame's answer has no frames");
    ensure!(own_side(&game).is_some(), NotOwnGame);
    if let Some(fields) = game.as_object_mut() {
        fields.shift_remove("limits");
    }
    Ok(game.to_string() + "\n")
}

/// Whether other games may still be had after this error.
pub fn concerns_one_game(error: &anyhow::Error) -> bool {
    match Refusal::of(error) {
        Some(refusal) if refusal.is("INVALID_LANGUAGE") => false,
        Some(refusal) => refusal.is("forbidden") || [400, 404, 422].contains(&refusal.status),
        None => error.is::<NotOwnGame>(),
    }
}
