//! Format 1 of a tuning's checkpoint held the point that an SPSA run had reached.

use serde_json::{json, Map, Value};

use crate::bot::weights::Weights;

/// Makes that point the `suggestion` of a run that has proven nothing yet.
pub fn suggest_spsa_values(checkpoint: &mut Value, _version: u64) {
    let Some(checkpoint) = checkpoint.as_object_mut() else { return };
    let values = checkpoint.remove("values").unwrap_or_default();
    let Some(goal) = checkpoint.get_mut("goal").and_then(Value::as_object_mut) else { return };
    if !goal.contains_key("command") {
        // A weight of the linked engine that was left out had its classic value.
        let start = goal.get("start").cloned().unwrap_or_default();
        if let Ok(weights) = serde_json::from_value::<Weights>(start) {
            goal.insert("start".to_owned(), json!(weights));
        }
    }
    let names = goal.get("parameters").and_then(Value::as_array).into_iter().flatten();
    let mut suggestion = Map::new();
    for (name, value) in names.zip(values.as_array().into_iter().flatten()) {
        suggestion.insert(name.as_str().unwrap_or_default().to_owned(), value.clone());
    }
    checkpoint.insert("suggestion".to_owned(), suggestion.into());
}
