//! Turns the text form of a game from CodinGame's API into its JSON form.

use serde_json::{json, Map, Value};

/// A field's later lines are indented by this much more than its first.
const CONTINUATION: usize = 4;

/// One line that is not a continuation, with those that follow it.
struct Entry {
    indent: usize,
    text: String,
}

/// `None` if `text` does not begin as such a game does.
pub fn to_json(text: &str) -> Option<Value> {
    let is_preamble = |line: &&str| line.trim().is_empty() || line.starts_with("status: ");
    let mut lines = text.lines().skip_while(is_preamble);
    let id: u64 = lines.next()?.trim_end().strip_prefix("game ")?.parse().ok()?;
    let mut game = json!({ "game_id": id });
    let mut agents = Vec::new();
    let mut frames: Vec<Map<String, Value>> = Vec::new();
    let mut section = "";
    for Entry { indent, text } in &entries(lines) {
        let (key, value) = text.split_once(':').unwrap_or((text, ""));
        let value = value.strip_prefix(' ').unwrap_or(value);
        if *indent == 0 {
            section = key.split_whitespace().next().unwrap_or_default();
        }
        match (section, indent, key) {
            ("options", 0, _) => game["game_options"] = value.into(),
            ("agents", 1.., _) => agents.extend(agent(text)),
            ("frame", 0, _) => frames.push(frame(text)),
            ("frame", _, "error") => add(&mut frames, key, json!({ "message": value })),
            ("frame", _, "stdout" | "stderr" | "summary" | "referee") => {
                add(&mut frames, key, value.into())
            }
            ("result", _, "scores") => game["scores"] = scores(value),
            _ => {}
        }
    }
    if frames.is_empty() {
        return None;
    }
    game["agents"] = agents.into();
    game["frames"] = frames.into();
    Some(game)
}

fn entries<'a>(lines: impl Iterator<Item = &'a str>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for line in lines {
        let indent = line.len() - line.trim_start_matches(' ').len();
        match entries.last_mut() {
            Some(last) if indent >= last.indent + CONTINUATION => {
                last.text.push('\n');
                last.text += &line[last.indent + CONTINUATION..];
            }
            // An editor may have stripped the indent of a blank line.
            _ if line.trim().is_empty() => {}
            _ => entries.push(Entry { indent, text: line[indent..].to_owned() }),
        }
    }
    entries
}

/// Reads `1 Ann Smith (me, agent_id 501)`.
fn agent(line: &str) -> Option<Value> {
    let (index, rest) = line.trim_end().split_once(' ')?;
    let (name, notes) = rest.rsplit_once(" (").unwrap_or((rest, ""));
    let notes: Vec<&str> = notes.trim_end_matches(')').split(", ").collect();
    let id = notes.iter().find_map(|note| note.strip_prefix("agent_id ")?.parse::<i64>().ok());
    let index: usize = index.parse().ok()?;
    Some(json!({ "index": index, "name": name, "me": notes.contains(&"me"), "agent_id": id }))
}

/// Reads `frame 2 agent 1`.
fn frame(line: &str) -> Map<String, Value> {
    let agent = line.split_once(" agent ").and_then(|(_, agent)| agent.trim().parse::<i64>().ok());
    Map::from_iter([("agent".to_owned(), agent.into())])
}

fn add(frames: &mut [Map<String, Value>], key: &str, value: Value) {
    if let Some(frame) = frames.last_mut() {
        frame.insert(key.to_owned(), value);
    }
}

/// Reads `0=266 1=55`.
fn scores(text: &str) -> Value {
    let pairs = text.split_whitespace().filter_map(|pair| pair.split_once('='));
    pairs.map(|(index, score)| (index, score.parse::<f64>().ok())).collect()
}
