//! Reads a player's answer line as the referee does, with all its leniencies.

use std::fmt;

use super::cell::Pos;
use super::command::{Command, Orders};
use super::maze::Maze;
use super::pac::{Pac, PacType, PerPac};

/// What an answer line comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParsedAnswer {
    /// The commands before the first invalid part, which stay in force.
    pub orders: Orders,
    /// The text after each command, cut as the official viewer cuts it.
    pub messages: PerPac<Option<String>>,
    pub invalid: Option<InvalidPart>,
}

/// The part of an answer that puts its player out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidPart {
    pub text: String,
    pub flaw: Flaw,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Malformed,
    NoSuchPac,
    CommandedTwice,
    OffTheBoard,
}

impl fmt::Display for InvalidPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flaw = match self.flaw {
            Flaw::Malformed => "is not a command",
            Flaw::NoSuchPac => "names a pac that does not exist",
            Flaw::CommandedTwice => "is a second command for its pac",
            Flaw::OffTheBoard => "aims off the board",
        };
        write!(f, "`{}` {flaw}", self.text)
    }
}

/// Parses `line` for a player whose pacs, dead ones included, are `team` in id order.
pub fn parse_answer(maze: &Maze, team: &[Pac], line: &str) -> ParsedAnswer {
    let mut answer = ParsedAnswer::default();
    let parts = line.split('|').map(|part| part.trim_matches(|c| c <= ' '));
    for part in parts.filter(|part| !part.is_empty()) {
        if let Err(flaw) = parse_part(maze, team, part, &mut answer) {
            answer.invalid = Some(InvalidPart { text: part.to_owned(), flaw });
            break;
        }
    }
    answer
}

fn parse_part(
    maze: &Maze,
    team: &[Pac],
    part: &str,
    answer: &mut ParsedAnswer,
) -> Result<(), Flaw> {
    let mut scanner = Scanner(part);
    let verb =
        ["MOVE", "SPEED", "SWITCH", "WAIT", "MSG"].into_iter().find(|verb| scanner.word(verb));
    let verb = verb.ok_or(Flaw::Malformed)?;
    scanner.gap()?;
    let pac = team.get(scanner.digits()?).ok_or(Flaw::NoSuchPac)?;
    if !pac.is_alive() {
        return Ok(());
    }
    if answer.orders[pac.id] != Command::Wait {
        return Err(Flaw::CommandedTwice);
    }
    let command = match verb {
        "MOVE" => Command::Move(Pos { x: scanner.coordinate()?, y: scanner.coordinate()? }),
        "SPEED" => Command::Speed,
        "SWITCH" => Command::Switch(scanner.hand()?),
        "WAIT" => Command::Wait,
        _ => return Err(Flaw::Malformed),
    };
    let message = scanner.message()?;
    if matches!(command, Command::Move(target) if !maze.contains(target)) {
        return Err(Flaw::OffTheBoard);
    }
    if command != Command::Wait {
        answer.orders[pac.id] = command;
        answer.messages[pac.id] = message.map(shorten);
    }
    Ok(())
}

fn shorten(message: &str) -> String {
    if message.encode_utf16().count() <= 48 {
        return message.to_owned();
    }
    let start: Vec<u16> = message.encode_utf16().take(46).collect();
    String::from_utf16_lossy(&start) + "..."
}

/// The unread rest of one part.
struct Scanner<'a>(&'a str);

impl<'a> Scanner<'a> {
    /// Skips `word` in any case, if the text goes on with it.
    fn word(&mut self, word: &str) -> bool {
        let found = self.0.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        if found {
            self.0 = &self.0[word.len()..];
        }
        found
    }

    fn one_or_more(&mut self, accept: impl Fn(&u8) -> bool) -> Result<&'a str, Flaw> {
        let (run, rest) = self.0.split_at(self.0.bytes().take_while(accept).count());
        self.0 = rest;
        if run.is_empty() {
            return Err(Flaw::Malformed);
        }
        Ok(run)
    }

    fn gap(&mut self) -> Result<(), Flaw> {
        self.one_or_more(|byte| matches!(byte, b' ' | b'\t' | b'\x0b' | b'\x0c'))?;
        Ok(())
    }

    /// A number too large to hold reads as the largest one, which is no pac and no place.
    fn digits(&mut self) -> Result<usize, Flaw> {
        Ok(self.one_or_more(u8::is_ascii_digit)?.parse().unwrap_or(usize::MAX))
    }

    /// A negative coordinate reads as the largest one, which is off the board too.
    fn coordinate(&mut self) -> Result<usize, Flaw> {
        self.gap()?;
        let has_minus = self.word("-");
        let size = self.digits()?;
        Ok(if has_minus && size > 0 { usize::MAX } else { size })
    }

    fn hand(&mut self) -> Result<PacType, Flaw> {
        self.gap()?;
        PacType::HANDS.into_iter().find(|kind| self.word(kind.name())).ok_or(Flaw::Malformed)
    }

    fn message(mut self) -> Result<Option<&'a str>, Flaw> {
        if self.0.is_empty() {
            return Ok(None);
        }
        self.gap()?;
        Ok(Some(self.0))
    }
}
