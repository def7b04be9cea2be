//! Reads the referee's summaries, which are in English whatever the site's language.

use crate::game::cell::Pos;
use crate::game::command::{answer_line, Command, Orders};
use crate::game::pac::{PacId, PerPlayer};

/// Follows the name of a player that gave no answer.
pub const TIMEOUT: &str = " has not provided ";

pub fn is_summary(text: &str) -> bool {
    text.contains("\n- Pac ") || text.contains(TIMEOUT)
}

/// The players' names, if the summary has a list for both.
pub fn names(summary: &str) -> Option<PerPlayer<String>> {
    let lines = || written_lines(summary);
    let heads = lines().zip(lines().skip(1)).filter(|(_, next)| next.starts_with("- "));
    let mut names = heads.filter_map(|(head, _)| head.strip_suffix(':')).map(str::to_owned);
    Some(PerPlayer([names.next()?, names.next()?]))
}

/// The winner's name and score.
pub fn winner(summary: &str) -> Option<(&str, u16)> {
    written_lines(summary).find_map(|line| {
        let (name, score) = line.rsplit_once(" wins with ")?;
        Some((name, score.strip_suffix(" pellets")?.parse().ok()?))
    })
}

/// An answer that does what the summary of a first turn lists for the player called `name`.
pub fn first_answer(summary: &str, name: &str) -> String {
    let list =
        written_lines(summary).skip_while(|line| line.strip_suffix(':') != Some(name)).skip(1);
    let items = list.map_while(|line| line.strip_prefix("- "));
    let mut orders = Orders::default();
    for (pac, command) in items.filter_map(command_in) {
        orders[pac] = command;
    }
    answer_line(PacId::ALL.into_iter().filter(|&pac| orders[pac] != Command::Wait), &orders)
}

/// Reads `Pac 2 moved to (3, 4).` and the like.
fn command_in(line: &str) -> Option<(PacId, Command)> {
    let (id, text) = line.strip_prefix("Pac ")?.split_once(' ')?;
    let command = if text.starts_with("used a speed boost") {
        Command::Speed
    } else if let Some(form) = text.strip_prefix("switch to ") {
        form.split(' ').next()?.parse().ok()?
    } else {
        let place =
            text.strip_prefix("moved to (").or(text.strip_prefix("is blocked from entering ("))?;
        let (x, y) = place.split_once(')')?.0.split_once(", ")?;
        Command::Move(Pos { x: x.parse().ok()?, y: y.parse().ok()? })
    };
    Some((PacId::new(id.parse().ok()?).ok()?, command))
}

fn written_lines(summary: &str) -> impl Iterator<Item = &str> {
    summary.lines().map(str::trim).filter(|line| !line.is_empty())
}
