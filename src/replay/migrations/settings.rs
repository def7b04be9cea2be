//! The window's settings. They carry no format number, so each old form is known by its shape.

use std::path::Path;

use serde_json::{json, Value};

/// The file of the configuration folder in which the first release kept a pasted or played match.
const UNSAVED_FILE: &str = "unsaved-match";

/// `config` is the configuration folder.
pub fn upgrade(settings: &mut Value, config: Option<&Path>) {
    if let Some(tab) = settings.pointer_mut("/preferences/tab").filter(|tab| **tab == "Raw") {
        *tab = json!("Log");
    }
    if let Some(tab) = settings.pointer_mut("/preferences/tab") {
        if ["Test", "Sweep", "History", "Field"].iter().any(|old| tab == old) {
            *tab = json!("Experiments");
        }
    }
    if let (Some(source), Some(config)) = (settings.pointer_mut("/place/source"), config) {
        if source.get("Unsaved").is_some() {
            *source = json!({ "File": { "path": config.join(UNSAVED_FILE).to_str(), "index": 0 } });
        }
    }
    // The first release had one set of edits, which applied to whichever side was shown.
    if settings.get("opponent_weights").is_none() && settings["place"]["side"] == 1 {
        settings["opponent_weights"] = settings["weights"].clone();
    }
}
