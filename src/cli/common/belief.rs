//! Prints the score of a bot's own belief, for people or as JSON.

use std::fmt;

use serde::{Serialize, Serializer};
use serde_json::{json, Value};

use crate::analysis::belief_score::{BeliefScore, Errors, Occasion, SquaredErrors};
use crate::analysis::words::count;

/// The text names this many turns of each kind of error, and the JSON this many.
const TURNS_SHOWN: usize = 5;
const TURNS_IN_JSON: usize = 200;

/// It is displayed as several lines, each with its line end.
pub struct BeliefReport(pub BeliefScore);

impl fmt::Display for BeliefReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(score) = self;
        writeln!(f, "The bot's own belief, on {}", count(score.turns, "turn"))?;
        for (what, errors) in [("Pellets", score.pellets), ("Hidden enemies", score.enemies)] {
            if let Some((bot, ours)) = errors.means() {
                writeln!(
                    f,
                    "  {what}: squared error {bot:.1} a turn; pacscope's tracker {ours:.1}"
                )?;
            }
        }
        for errors in &score.errors {
            writeln!(f, "  {}", errors_text(errors))?;
        }
        if score.errors.is_empty() {
            writeln!(f, "  It never contradicts its input")?;
        }
        Ok(())
    }
}

impl Serialize for BeliefReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(score) = self;
        let report = json!({
            "turns": score.turns,
            "pellets": means_json(score.pellets),
            "enemies": means_json(score.enemies),
            "errors": score.errors.iter().map(errors_json).collect::<Value>(),
        });
        report.serialize(serializer)
    }
}

fn errors_text(errors: &Errors) -> String {
    // Of several games, the first turn of each says more than five turns of the first.
    let firsts = errors.occasions.chunk_by(|a, b| a.game.is_some() && a.game == b.game);
    let shown: Vec<String> = firsts.take(TURNS_SHOWN).map(|same| occasion_text(&same[0])).collect();
    format!(
        "{}: {} on {}, first on\n    {}",
        errors.kind.label(),
        count(errors.count, "time"),
        count(errors.occasions.len(), "turn"),
        shown.join(", ")
    )
}

fn occasion_text(Occasion { game, turn, place }: &Occasion) -> String {
    match game {
        Some(game) => format!("game {game} turn {turn} {place}"),
        None => format!("turn {turn} {place}"),
    }
}

fn means_json(errors: SquaredErrors) -> Value {
    errors.means().map(|(bot, tracker)| json!({ "bot": bot, "tracker": tracker })).into()
}

fn errors_json(errors: &Errors) -> Value {
    let occasions = errors.occasions.iter().take(TURNS_IN_JSON).map(|Occasion { game, turn, place }| {
        json!({ "game": game, "turn": turn.number(), "cell": [place.x, place.y] })
    });
    json!({
        "kind": errors.kind.key(),
        "count": errors.count,
        "turns": occasions.collect::<Value>(),
    })
}
