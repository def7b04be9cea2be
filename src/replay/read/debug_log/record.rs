//! One record of the debug log: finding it among other text, and reading its fields.

use anyhow::{bail, ensure, Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::bot::io::debug_log::PREFIX;
use crate::game::cell::{Cell, CellMap, CellSet, Direction, Pos};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::observation::{Observation, Sighting};
use crate::game::pac::{Pac, PacId, PacType};
use crate::replay::LoggedPlan;

/// The most named terms that one pac's heat may have.
const MAX_HEAT_TERMS: usize = 32;
/// Reading stops after this many records, which is more than the most matches have turns.
pub const MAX_RECORDS: usize = 250_000;

/// A record, and where it stands in the text.
pub struct Found {
    pub line: usize,
    /// The offset just after the line on which it ends.
    pub end: usize,
    pub record: Result<Record>,
}

/// The fields of every kind of record. A header has `format`, and a turn record has `turn`.
#[derive(Deserialize)]
pub struct Record {
    pub format: Option<u64>,
    pub engine: Option<String>,
    pub maze: Option<Vec<String>>,
    #[serde(rename = "params")]
    pub weights: Option<Map<String, Value>>,
    pub turn: Option<usize>,
    pub ms: Option<f64>,
    score: Option<[u16; 2]>,
    pacs: Option<Vec<PacFields>>,
    pellets: Option<Cells>,
    #[serde(default)]
    supers: Vec<[usize; 2]>,
    #[serde(default)]
    plans: Vec<PlanFields>,
}

/// The fields of a pac's input line, in their order.
#[derive(Deserialize)]
struct PacFields(PacId, u8, usize, usize, String, u8, u8);

#[derive(Deserialize)]
#[serde(untagged, expecting = "letters or digits in a string, or a list of [x,y]")]
enum Cells {
    Coded(String),
    Listed(Vec<[usize; 2]>),
}

#[derive(Deserialize)]
struct PlanFields {
    pac: PacId,
    #[serde(rename = "do")]
    command: Option<CommandField>,
    route: Option<Cells>,
    score: Option<f64>,
    #[serde(default)]
    heat: Map<String, Value>,
    note: Option<String>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "[x,y], WAIT, SPEED, ROCK, PAPER or SCISSORS")]
enum CommandField {
    Target([usize; 2]),
    Named(Command),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a number for each floor cell, or a list of [x,y,value]")]
enum HeatField {
    Sparse(Vec<(usize, usize, f64)>),
    Dense(Vec<f64>),
}

/// Every record in `text`, wherever on its line it begins.
pub fn find_records(text: &str) -> Vec<Found> {
    let body_at = |start: usize| text[start + PREFIX.len()..].trim_start_matches([' ', '\t']);
    let starts: Vec<usize> = text
        .match_indices(PREFIX)
        .map(|(start, _)| start)
        .filter(|&start| body_at(start).starts_with('{'))
        .take(MAX_RECORDS)
        .collect();
    let (mut line, mut counted) = (1, 0);
    let read = |(index, &start): (usize, &usize)| {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let limit = starts.get(index + 1).copied().unwrap_or(text.len());
        let (record, length) = parse(&text[start + PREFIX.len()..limit]);
        Found { line, end: start + PREFIX.len() + length, record }
    };
    starts.iter().enumerate().map(read).collect()
}

/// Reads the record that `text` begins with, and gives the length of the lines that it takes.
fn parse(text: &str) -> (Result<Record>, usize) {
    let first = |text: &str| {
        let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Record>();
        (stream.next().transpose(), stream.byte_offset())
    };
    let first_line = text.split_inclusive('\n').next().unwrap_or_default();
    let error = match first(first_line.trim_end()).0 {
        Ok(record) => return (record.context("the record is empty"), first_line.len()),
        Err(error) => error,
    };
    if !error.is_eof() {
        let cause = error.to_string();
        let cause = cause.split(" at line ").next().unwrap_or_default();
        return (Err(anyhow::anyhow!("the record is damaged: {cause}")), first_line.len());
    }
    // Consoles wrap long lines, so the rest may follow.
    let (Ok(Some(record)), used) = first(&text.replace('\n', "")) else {
        return (Err(anyhow::anyhow!("the record is cut off")), first_line.len());
    };
    let mut missing = used;
    let is_needed = |line: &&str| {
        let was_missing = missing > 0;
        missing = missing.saturating_sub(line.trim_end_matches('\n').len());
        was_missing
    };
    (Ok(record), text.split_inclusive('\n').take_while(is_needed).map(str::len).sum())
}

impl Record {
    /// The turn's input, if the record has it.
    pub fn observation(&self, maze: &Maze) -> Result<Option<Observation>> {
        let Some(pacs) = &self.pacs else { return Ok(None) };
        let [my_score, enemy_score] = self.score.unwrap_or_default();
        let mut observation = Observation {
            my_score,
            enemy_score,
            supers: cells_at(maze, &self.supers)?,
            ..Observation::default()
        };
        for &PacFields(id, mine, x, y, ref kind, boost, cooldown) in pacs {
            let pac =
                Pac { id, cell: maze.floor_at(Pos { x, y })?, kind: PacType::parse(kind)?, boost, cooldown };
            observation.add_pac(Sighting { mine: mine != 0, pac })?;
        }
        observation.pellets = match &self.pellets {
            Some(Cells::Listed(places)) => cells_at(maze, places)?,
            Some(Cells::Coded(digits)) => {
                let marked = read_bitmap(maze, digits)?;
                let mut order = observation.sight(maze);
                order.retain(|&cell| marked.contains(cell));
                ensure!(order.len() == marked.iter().count(), "it lists a pellet that is out of sight");
                order
            }
            None => Vec::new(),
        };
        Ok(Some(observation))
    }

    /// Each pac's plan. Routes start where `observation` has the pac.
    pub fn plans(&self, maze: &Maze, observation: Option<&Observation>) -> Vec<Result<LoggedPlan>> {
        let read = |fields: &PlanFields| {
            let start = observation.and_then(|seen| seen.my_pacs().find(|pac| pac.id == fields.pac));
            fields.read(maze, start.map(|pac| pac.cell)).with_context(|| format!("pac {}", fields.pac))
        };
        let first_of = |&id| self.plans.iter().find(|fields| fields.pac == id);
        PacId::ALL.iter().filter_map(first_of).map(read).collect()
    }
}

impl PlanFields {
    fn read(&self, maze: &Maze, start: Option<Cell>) -> Result<LoggedPlan> {
        let command = self.command.as_ref().map(|command| match *command {
            CommandField::Target([x, y]) => Command::Move(Pos { x, y }),
            CommandField::Named(command) => command,
        });
        let route = self
            .route
            .as_ref()
            .zip(start)
            .map(|(route, start)| read_route(maze, start, route))
            .transpose()?;
        ensure!(self.heat.len() <= MAX_HEAT_TERMS, "its heat has more than {MAX_HEAT_TERMS} terms");
        let term = |(name, field): (&String, &Value)| {
            Ok((name.clone(), read_heat(maze, field).with_context(|| format!("heat `{name}`"))?))
        };
        let heat = self.heat.iter().map(term).collect::<Result<_>>()?;
        Ok(LoggedPlan { pac: self.pac, command, route, score: self.score, heat, note: self.note.clone() })
    }
}

fn cells_at(maze: &Maze, places: &[[usize; 2]]) -> Result<Vec<Cell>> {
    ensure!(places.len() <= maze.cell_count(), "it lists more cells than the maze has");
    places.iter().map(|&[x, y]| Ok(maze.floor_at(Pos { x, y })?)).collect()
}

fn read_bitmap(maze: &Maze, digits: &str) -> Result<CellSet> {
    let mut cells = CellSet::default();
    for (place, digit) in digits.chars().enumerate() {
        let bits =
            digit.to_digit(16).with_context(|| format!("`{digit}` is not a digit of a pellet bitmap"))?;
        for index in (0..4).filter(|bit| bits & (8 >> bit) != 0).map(|bit| 4 * place + bit) {
            ensure!(index < maze.cell_count(), "the pellet bitmap is longer than the maze");
            cells.insert(Cell::from_index(index));
        }
    }
    Ok(cells)
}

fn read_route(maze: &Maze, start: Cell, route: &Cells) -> Result<Vec<Cell>> {
    let letters = match route {
        Cells::Coded(letters) => letters,
        Cells::Listed(places) => {
            let cells = cells_at(maze, places)?;
            let cells = cells.strip_prefix(&[start]).unwrap_or(&cells);
            ensure!(maze.directions(start, cells).count() == cells.len(), "its route has a gap");
            return Ok(cells.to_vec());
        }
    };
    let mut here = start;
    let walk = |letter: char| {
        let Some(direction) = Direction::ALL.into_iter().find(|direction| direction.letter() == letter)
        else {
            bail!("its route has `{letter}`, which is not L, R, U or D");
        };
        here = maze
            .step(here, direction)
            .with_context(|| format!("its route hits a wall at {}", maze.pos(here)))?;
        Ok(here)
    };
    letters.chars().map(walk).collect()
}

fn read_heat(maze: &Maze, field: &Value) -> Result<CellMap<f64>> {
    let mut values = maze.filled(0.0);
    match HeatField::deserialize(field)? {
        HeatField::Dense(numbers) => {
            ensure!(
                numbers.len() == values.len(),
                "it has {} numbers for {} floor cells",
                numbers.len(),
                values.len()
            );
            values.copy_from_slice(&numbers);
        }
        HeatField::Sparse(entries) => {
            for (x, y, value) in entries {
                values[maze.floor_at(Pos { x, y })?] = value;
            }
        }
    }
    // Terms are added up for display, and their sum must stay finite.
    Ok(values.iter().map(|value| value.clamp(-1e300, 1e300)).collect())
}
