//! The JSON that psyleague and CG Arena read, with the data that bots print for them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{json, Value};

use crate::arena::match_runner::MatchRunner;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::Out;

/// A line of stderr such as `[PDATA] sims = 12`, `[PDATA+] sims = 3` or `[TDATA][7] width = 31`.
#[derive(Serialize)]
struct Attribute {
    name: String,
    /// `None` if it is about the whole match.
    player: Option<Player>,
    turn: Option<u16>,
    value: String,
    #[serde(skip)]
    is_summed: bool,
}

/// Rank 0 wins, and a draw ranks both 0.
pub fn league_json(MatchRunner { game, record, .. }: &MatchRunner, seed: Seed) -> Value {
    let (scores, attributes) = (
        game.board().scores,
        attributes(record.turns.iter().flat_map(|replies| {
            Player::BOTH.map(|player| (player, replies[player].stderr.as_str()))
        })),
    );
    let data = |owner: Option<Player>, mut fields: Value| {
        for attribute in
            attributes.iter().filter(|other| other.player == owner && other.turn.is_none())
        {
            let number = attribute.value.parse().ok().filter(|number: &f64| number.is_finite());
            fields[&attribute.name] = number.map_or(attribute.value.as_str().into(), Value::from);
        }
        fields
    };
    json!({
        "ranks": PerPlayer::from_fn(|player| u8::from(scores[player] < scores[player.opponent()])),
        "errors": PerPlayer::from_fn(|player| u8::from(matches!(game.out(player), Some(Out::Timeout | Out::Invalid(_))))),
        "scores": scores,
        "test_data": data(None, json!({"seed": seed.to_string(), "turns": game.turns_played()})),
        "player_data": PerPlayer::from_fn(|player| data(Some(player), json!({"points": scores[player]}))),
        "attributes": attributes,
    })
}

/// One attribute for each owner, name and turn: the last value, or the sum.
fn attributes<'a>(stderr: impl Iterator<Item = (Player, &'a str)>) -> Vec<Attribute> {
    let mut latest: BTreeMap<_, Attribute> = BTreeMap::new();
    for (player, text) in stderr {
        for mut new in text.lines().filter_map(|line| Attribute::parse(player, line)) {
            let key = (new.player.map(Player::index), new.name.clone(), new.turn);
            if let Some(old) = latest.get(&key).filter(|_| new.is_summed) {
                let number = |attribute: &Attribute| attribute.value.parse().unwrap_or(0.0_f64);
                new.value = (number(old) + number(&new)).to_string();
            }
            latest.insert(key, new);
        }
    }
    latest.into_values().collect()
}

impl Attribute {
    fn parse(writer: Player, line: &str) -> Option<Self> {
        let (tag, rest) = bracketed(line)?;
        let (player, is_summed) = match tag.to_ascii_uppercase().as_str() {
            "TDATA" => (None, false),
            "PDATA" => (Some(writer), false),
            "PDATA+" => (Some(writer), true),
            _ => return None,
        };
        let (turn, rest) = match bracketed(rest) {
            Some((turn, rest)) => (Some(turn.parse().ok()?), rest),
            None => (None, rest),
        };
        let (name, value) =
            rest.split_once('=').map(|(name, value)| (name.trim(), value.trim()))?;
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_name.then(|| Self {
            name: name.to_owned(),
            player,
            turn,
            value: value.to_owned(),
            is_summed,
        })
    }
}

/// What is in the brackets that `text` begins with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix('[')?.split_once(']')
}
