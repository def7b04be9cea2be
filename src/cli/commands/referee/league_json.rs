//! The JSON that psyleague and CG Arena read, with the data that bots print for them.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{json, Value};

use crate::arena::match_runner::MatchRunner;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::Out;
use crate::replay::match_file::Match;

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
    let scores = game.board().scores;
    let attributes = attributes(record);
    let test_data = json!({"seed": seed.to_string(), "turns": game.turns_played()});
    let player_data = PerPlayer::from_fn(|player| {
        with_attributes(json!({"points": scores[player]}), &attributes, Some(player))
    });
    let has_lost = |player: Player| scores[player] < scores[player.opponent()];
    let has_failed = |player| matches!(game.out(player), Some(Out::Timeout | Out::Invalid(_)));
    json!({
        "ranks": PerPlayer::from_fn(|player| u8::from(has_lost(player))),
        "errors": PerPlayer::from_fn(|player| u8::from(has_failed(player))),
        "scores": scores,
        "test_data": with_attributes(test_data, &attributes, None),
        "player_data": player_data,
        "attributes": attributes,
    })
}

/// `fields` with those of `owner`'s attributes that are not about one turn.
fn with_attributes(mut fields: Value, attributes: &[Attribute], owner: Option<Player>) -> Value {
    for attribute in attributes {
        if attribute.player != owner || attribute.turn.is_some() {
            continue;
        }
        fields[&attribute.name] = match attribute.value.parse::<f64>() {
            Ok(number) if number.is_finite() => number.into(),
            _ => attribute.value.as_str().into(),
        };
    }
    fields
}

/// One attribute for each owner, name and turn: the last value, or the sum.
fn attributes(record: &Match) -> Vec<Attribute> {
    let mut latest: BTreeMap<_, Attribute> = BTreeMap::new();
    for replies in &record.turns {
        for player in Player::BOTH {
            for line in replies[player].stderr.lines() {
                let Some(mut new) = Attribute::parse(player, line) else { continue };
                let key = (new.player.map(Player::index), new.name.clone(), new.turn);
                if let (true, Some(old)) = (new.is_summed, latest.get(&key)) {
                    new.value = (old.number() + new.number()).to_string();
                }
                latest.insert(key, new);
            }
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
        let (name, value) = rest.split_once('=')?;
        let name = name.trim().to_owned();
        if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
            return None;
        }
        Some(Self { name, player, turn, value: value.trim().to_owned(), is_summed })
    }

    fn number(&self) -> f64 {
        self.value.parse().unwrap_or(0.0)
    }
}

/// What is in the brackets that `text` begins with, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix('[')?.split_once(']')
}
