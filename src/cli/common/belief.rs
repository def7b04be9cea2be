//! The score of a bot's own belief as JSON.

use serde::{Serialize, Serializer};
use serde_json::{json, Value};

use crate::analysis::belief_score::{BeliefScore, Errors, Occasion, SquaredErrors};

/// The most turns that are listed of each kind of error.
const TURNS_IN_JSON: usize = 200;

pub struct BeliefReport(pub BeliefScore);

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

fn means_json(errors: SquaredErrors) -> Value {
    errors.means().map(|(bot, tracker)| json!({ "bot": bot, "tracker": tracker })).into()
}

fn errors_json(errors: &Errors) -> Value {
    let turns: Value = errors.occasions.iter().take(TURNS_IN_JSON).map(occasion_json).collect();
    json!({ "kind": errors.kind.key(), "count": errors.count, "turns": turns })
}

fn occasion_json(Occasion { game, turn, place }: &Occasion) -> Value {
    json!({ "game": game, "turn": turn.number(), "cell": [place.x, place.y] })
}
