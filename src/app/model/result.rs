//! Puts the result of a match into words.

use std::cmp::Ordering;

use super::document::line::Outline;
use crate::game::pac::Player;
use crate::game::turn::Turn;
use crate::replay::Replay;

pub fn result_word(result: Ordering) -> &'static str {
    match result {
        Ordering::Greater => "won",
        Ordering::Equal => "drew",
        Ordering::Less => "lost",
    }
}

/// `lost 106 : 111`, with the points of `side` first.
pub fn result_text(outline: &Outline, side: Player) -> String {
    let word = outline.result(side).map_or("stops at", result_word);
    format!("{word} {} : {}", outline.scores[side], outline.scores[side.opponent()])
}

/// Why the game ended, as a sentence.
pub fn why_it_ended(replay: &Replay) -> String {
    let Some(end) = replay.truth.as_ref().map(|truth| &truth.end).filter(|end| end.is_over())
    else {
        return "The file stops before the game ends.".to_owned();
    };
    let left = end.board().points_left();
    let out = Player::BOTH
        .map(|player| Some(format!("{} {}", replay.names[player], replay.why_out(player)?)));
    match out {
        [Some(red), Some(blue)] => format!("{red}, and {blue}."),
        [Some(out), None] | [None, Some(out)] if replay.last_turn() == Turn::LAST || left == 0 => {
            format!("{out}.")
        }
        [Some(out), None] | [None, Some(out)] => {
            format!("{out}, so its opponent was given the {left} points that were left.")
        }
        [None, None] if left == 0 => "Every pellet was eaten.".to_owned(),
        [None, None] if replay.last_turn() == Turn::LAST => {
            format!("The game reached turn {}.", Turn::LAST)
        }
        [None, None] => {
            let [red, blue] = replay.scores().0;
            format!(
                "The lead of {} was more than the {left} points that were left.",
                red.abs_diff(blue)
            )
        }
    }
}

/// A player's name for a headline. A command is known by the files that it names, without their
/// folders.
pub fn short_name(name: &str) -> String {
    let Some(command) = name.strip_prefix("cmd:") else { return name.to_owned() };
    let words = command
        .split_whitespace()
        .filter_map(|word| word.trim_matches(['"', '\'']).rsplit(['/', '\\']).next());
    words.collect::<Vec<_>>().join(" ")
}
