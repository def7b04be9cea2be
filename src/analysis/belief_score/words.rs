//! The score of a belief in words.

use std::fmt;

use super::{BeliefScore, Errors, Occasion};
use crate::analysis::words::count;

/// The most turns that are named of each kind of error.
const TURNS_SHOWN: usize = 5;

/// Several lines, each with its line end.
impl fmt::Display for BeliefScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "The bot's own belief, on {}", count(self.turns, "turn"))?;
        for (what, errors) in [("Pellets", self.pellets), ("Hidden enemies", self.enemies)] {
            if let Some((bot, ours)) = errors.means() {
                writeln!(
                    f,
                    "  {what}: squared error {bot:.1} a turn; pacscope's tracker {ours:.1}"
                )?;
            }
        }
        for errors in &self.errors {
            writeln!(f, "  {}", errors_text(errors))?;
        }
        if self.errors.is_empty() {
            writeln!(f, "  It never contradicts its input")?;
        }
        Ok(())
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
