//! Small pieces of English that every explanation shares.

use crate::game::cell::{Cell, CellSet};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::Pac;
use crate::game::path::Stride;

/// Some words, and the cells that they name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub cells: Vec<Cell>,
}

impl Phrase {
    pub fn new(text: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { text: text.into(), cells: cells.into_iter().collect() }
    }

    /// The same cells with other words around the text.
    pub fn reworded(self, wrap: impl FnOnce(&str) -> String) -> Self {
        Self { text: wrap(&self.text), cells: self.cells }
    }

    /// The same words, naming `cells` too.
    pub fn showing(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.cells.extend(cells);
        self
    }

    /// Several phrases as one list, with `last_link` before the last.
    pub fn joined(phrases: impl IntoIterator<Item = Self>, last_link: &str) -> Self {
        let (texts, cells): (Vec<String>, Vec<Vec<Cell>>) =
            phrases.into_iter().map(|phrase| (phrase.text, phrase.cells)).unzip();
        Self::new(listed(&texts, last_link), CellSet::from_iter(cells.concat()).iter())
    }

    /// Clauses as sentences, one each.
    pub fn sentences(clauses: impl IntoIterator<Item = Self>) -> Self {
        let (texts, cells): (Vec<String>, Vec<Vec<Cell>>) =
            clauses.into_iter().map(|clause| (sentence(&clause.text), clause.cells)).unzip();
        Self::new(texts.join(" "), CellSet::from_iter(cells.concat()).iter())
    }
}

/// A clause with a capital letter and a full stop.
pub fn sentence(clause: &str) -> String {
    format!("{}.", capitalised(clause.trim_end_matches('.')))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    capital + letters.as_str()
}

/// The steps of `stride`: `left`, `two cells left`, `left then up`, or for a fast pac `one cell
/// left`.
pub fn steps(maze: &Maze, pac: &Pac, stride: Stride) -> String {
    let names: Vec<&str> =
        maze.directions(pac.cell, stride.cells()).map(|step| step.name()).collect();
    match names[..] {
        [only] if pac.is_fast() => format!("one cell {only}"),
        [first, second] if first == second => format!("two cells {first}"),
        _ => names.join(" then "),
    }
}

/// A command as a noun, step by step: `going left then up`, `waiting`, `SWITCH ROCK`.
pub fn doing(maze: &Maze, pac: &Pac, command: Command) -> String {
    match Stride::of(maze, pac, command) {
        _ if command.is_ability() => command.to_string(),
        stride if stride.cells().is_empty() => "waiting".to_owned(),
        stride => format!("going {}", steps(maze, pac, stride)),
    }
}

/// A chance in whole per cent.
pub fn percent(chance: f64) -> String {
    format!("{:.0}%", 100.0 * chance.clamp(0.0, 1.0))
}

/// `a 12% chance`, `an 80% chance`, `a slight chance`.
pub fn a_chance(chance: f64) -> String {
    match percent(chance) {
        figure if figure == "0%" => "a slight chance".to_owned(),
        figure if figure.starts_with('8') || figure == "11%" || figure == "18%" => {
            format!("an {figure} chance")
        }
        figure => format!("a {figure} chance"),
    }
}

/// A value in about three digits, however large or small it is.
pub fn number(value: f64) -> String {
    let size = value.abs();
    if size >= 1e5 || (0.0 < size && size < 0.001) {
        return format!("{value:.1e}");
    }
    let decimals = match size {
        ..0.01 => 4,
        ..10.0 => 2,
        ..100.0 => 1,
        _ => 0,
    };
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 {
        return text;
    }
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// The same with its sign: `+1.22`, `-2.44`.
pub fn signed(value: f64) -> String {
    let plus = if value < 0.0 { "" } else { "+" };
    format!("{plus}{}", number(value))
}

/// `6,362`.
pub fn grouped(amount: usize) -> String {
    match amount {
        ..1000 => amount.to_string(),
        _ => format!("{},{:03}", grouped(amount / 1000), amount % 1000),
    }
}

/// `1 turn`, `2 turns`.
pub fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

/// The items with commas between them, and `last_link` before the last.
pub fn listed(items: &[String], last_link: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{}{last_link}{last}", most.join(", ")),
        _ => items.concat(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_are_short_at_every_size() {
        let texts = [0.0, -0.0, -7.5, 2.928_9, 30.0, 100.0, 1234.5, 2f64.powi(100), 4.3e-3, 1e-4]
            .map(super::number);
        assert_eq!(
            texts,
            ["0", "0", "-7.5", "2.93", "30", "100", "1234", "1.3e30", "0.0043", "1.0e-4"]
        );
    }
}
