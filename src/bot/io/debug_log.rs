//! Writes the debug log: one record a line on stderr, as `docs/debug-log.md` describes it.
//!
//! The JSON is written by hand, because the submitted bot has no crates.

use std::fmt::Display;

use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::Plan;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap, Pos};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::observation::{Observation, Sighting};
use crate::game::pac::Pac;
use crate::game::turn::Turn;

/// What every record begins with.
pub const PREFIX: &str = "@pac";
pub const FORMAT_VERSION: u32 = 1;

/// How much the channel carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    Off,
    /// Fits the platform: 1,024 bytes a turn, and 4,096 on the first.
    #[default]
    Compact,
    /// Adds each pac's value map.
    Full,
}

/// One turn, ready to be logged.
pub struct TurnLog<'a> {
    /// The engine's version and the checksum of its source, as in `0.2.0+1a2b3c4d`.
    pub engine: &'a str,
    pub maze: &'a Maze,
    pub weights: &'a Weights,
    pub turn: Turn,
    pub observation: &'a Observation,
    pub plan: &'a Plan,
    pub millis: f64,
}

impl TurnLog<'_> {
    /// The lines to write before this turn's answer. On the first turn they begin with the header.
    pub fn lines(&self, detail: Detail) -> String {
        match detail {
            Detail::Off => String::new(),
            _ if self.turn == Turn::FIRST => self.header() + &self.record(detail),
            _ => self.record(detail),
        }
    }

    fn header(&self) -> String {
        let header = object([
            ("format", FORMAT_VERSION.to_string()),
            ("engine", quoted(self.engine)),
            ("maze", list(self.maze.rows('.'), quoted)),
            ("params", weights_json(self.weights)),
        ]);
        format!("{PREFIX} {header}\n")
    }

    fn record(&self, detail: Detail) -> String {
        let Self { maze, observation, plan, .. } = self;
        let record = object([
            ("turn", self.turn.to_string()),
            ("score", format!("[{},{}]", observation.my_score, observation.enemy_score)),
            ("pacs", list(&observation.pacs, |sighting| pac_json(maze, sighting))),
            ("pellets", quoted(bitmap(maze, &observation.pellets))),
            ("supers", list(&observation.supers, |&cell| point(maze.pos(cell)))),
            ("plans", list(&plan.decisions, |decision| plan_json(maze, decision, detail))),
            ("ms", format!("{:.2}", self.millis)),
        ]);
        format!("{PREFIX} {record}\n")
    }
}

/// The record that puts other weights in force from the next turn record on.
#[cfg(not(submission))]
pub fn weights_record(engine: &str, weights: &Weights) -> String {
    let record = object([("engine", quoted(engine)), ("params", weights_json(weights))]);
    format!("{PREFIX} {record}\n")
}

fn weights_json(weights: &Weights) -> String {
    object(weights.changes_from_classic().into_iter().map(|(name, value)| (name, number(value))))
}

fn pac_json(maze: &Maze, sighting: &Sighting) -> String {
    let Pac { id, cell, kind, boost, cooldown } = sighting.pac;
    let Pos { x, y } = maze.pos(cell);
    format!(r#"[{id},{},{x},{y},"{kind}",{boost},{cooldown}]"#, u8::from(sighting.mine))
}

fn plan_json(maze: &Maze, decision: &Decision, detail: Detail) -> String {
    let Decision { pac, command, route, problem, .. } = decision;
    let command = match command {
        Command::Move(target) => point(*target),
        Command::Switch(kind) => quoted(kind),
        other => quoted(other),
    };
    let mut fields = vec![
        ("pac", pac.id.to_string()),
        ("do", command),
        ("route", quoted(maze.letters(pac.cell, &route.cells))),
        ("score", number(route.score)),
    ];
    if detail == Detail::Full {
        let terms = problem.values.by_name().into_iter();
        fields.push(("heat", object(terms.map(|(name, values)| (name, heat_json(maze, &values))))));
    }
    object(fields)
}

/// One number a floor cell, or `[x,y,value]` for the cells that are not 0, whichever is shorter.
fn heat_json(maze: &Maze, values: &CellMap<f64>) -> String {
    let dense = list(values.iter(), |&value| number(value));
    let sparse = list(values.entries().filter(|(_, &value)| value != 0.0), |(cell, &value)| {
        let Pos { x, y } = maze.pos(cell);
        format!("[{x},{y},{}]", number(value))
    });
    std::cmp::min_by_key(dense, sparse, String::len)
}

/// One hexadecimal digit for every four floor cells in row order, the first cell in the highest
/// bit.
fn bitmap(maze: &Maze, cells: &[Cell]) -> String {
    let mut digits = vec![0; maze.cell_count().div_ceil(4)];
    for cell in cells {
        digits[cell.index() / 4] |= 8 >> (cell.index() % 4);
    }
    let text: String = digits.into_iter().filter_map(|digit| char::from_digit(digit, 16)).collect();
    text.trim_end_matches('0').to_owned()
}

/// The shortest text that reads back as exactly `value`.
fn number(value: f64) -> String {
    std::cmp::min_by_key(value.to_string(), format!("{value:e}"), String::len)
}

fn quoted(text: impl Display) -> String {
    format!("\"{text}\"")
}

fn point(Pos { x, y }: Pos) -> String {
    format!("[{x},{y}]")
}

fn list<T>(items: impl IntoIterator<Item = T>, write: impl FnMut(T) -> String) -> String {
    format!("[{}]", items.into_iter().map(write).collect::<Vec<_>>().join(","))
}

fn object<'a>(fields: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let fields: Vec<String> =
        fields.into_iter().map(|(name, value)| format!("\"{name}\":{value}")).collect();
    format!("{{{}}}", fields.join(","))
}
