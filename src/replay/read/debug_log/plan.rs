//! Reads one pac's plan: its command, route, heat and alternatives.

use anyhow::{bail, ensure, Context, Result};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::fields::{cells_at, describe_unknown, Cells, Place, UnknownFields, Whole};
use crate::game::cell::{Cell, Direction, Pos, MAX_CELLS};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::observation::Observation;
use crate::game::pac::PacId;
use crate::replay::{Alternative, Heat, LoggedPlan};

const MAX_HEAT_TERMS: usize = 32;
const MAX_ALTERNATIVES: usize = 16;
/// No shortest route is longer, and no pac walks half as far in a whole match.
const MAX_ROUTE_STEPS: usize = MAX_CELLS;

#[derive(Deserialize)]
#[serde(expecting = r#"a plan such as {"pac":0,"route":"LLU"}"#)]
struct PlanFields {
    pac: Whole<usize>,
    heat: Option<Map<String, Value>>,
    alternatives: Option<Vec<OptionFields>>,
    #[serde(flatten)]
    chosen: OptionFields,
}

/// The fields that a plan and its alternatives share.
#[derive(Deserialize)]
#[serde(expecting = r#"an alternative such as {"route":"RR","score":2}"#)]
struct OptionFields {
    #[serde(rename = "do")]
    command: Option<CommandField>,
    route: Option<Cells>,
    score: Option<f64>,
    note: Option<String>,
    #[serde(flatten)]
    unknown: UnknownFields,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`do` is [x,y], WAIT, SPEED, ROCK, PAPER or SCISSORS")]
enum CommandField {
    Target(Place),
    Named(Command),
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "it is neither a finite number for each floor cell, nor a list of [x,y,value]"
)]
enum HeatField {
    Sparse(Vec<(Whole<usize>, Whole<usize>, f64)>),
    Dense(Vec<f64>),
}

/// The plan, and a problem for each unknown field in it. Routes start where `observation` has the
/// pac.
pub fn read_plan(
    maze: &Maze,
    observation: Option<&Observation>,
    plan: Value,
) -> Result<(LoggedPlan, Vec<String>)> {
    let fields: PlanFields = serde_json::from_value(plan).context("a plan is left out")?;
    let pac = PacId::new(fields.pac.0)?;
    let own = observation.and_then(|seen| seen.my_pacs().find(|own| own.id == pac));
    let start = own.map(|own| own.cell);
    let plan = fields.read(maze, pac, start).with_context(|| format!("pac {pac}"))?;

    let known = "pac, do, route, score, heat, note and alternatives";
    let mut unknown = describe_unknown(&fields.chosen.unknown, "a plan", known);
    for alternative in fields.alternatives.iter().flatten() {
        unknown.extend(describe_unknown(
            &alternative.unknown,
            "an alternative",
            "do, route, score and note",
        ));
    }
    Ok((plan, unknown))
}

impl PlanFields {
    fn read(&self, maze: &Maze, pac: PacId, start: Option<Cell>) -> Result<LoggedPlan> {
        let Alternative { command, route, score, note } = self.chosen.read(maze, start)?;

        if self.heat.as_ref().is_some_and(|terms| terms.len() > MAX_HEAT_TERMS) {
            bail!("its heat has more than {MAX_HEAT_TERMS} terms");
        }
        let mut heat = Vec::new();
        for (name, field) in self.heat.iter().flatten() {
            let term = read_heat(maze, field).with_context(|| format!("heat `{name}`"))?;
            heat.push((name.clone(), term));
        }

        let logged = self.alternatives.as_deref().unwrap_or_default();
        if logged.len() > MAX_ALTERNATIVES {
            bail!("it has more than {MAX_ALTERNATIVES} alternatives");
        }
        let mut alternatives = Vec::new();
        for (number, fields) in (1..).zip(logged) {
            let alternative = fields.read(maze, start);
            alternatives.push(alternative.with_context(|| format!("alternative {number}"))?);
        }
        Ok(LoggedPlan { pac, command, route, score, heat, note, alternatives })
    }
}

impl OptionFields {
    fn read(&self, maze: &Maze, start: Option<Cell>) -> Result<Alternative> {
        let command = self.command.as_ref().map(|command| match *command {
            CommandField::Target(place) => Command::Move(place.into()),
            CommandField::Named(command) => command,
        });
        let route = match (&self.route, start) {
            (Some(route), Some(start)) => Some(read_route(maze, start, route)?),
            _ => None,
        };
        Ok(Alternative { command, route, score: self.score, note: self.note.clone() })
    }
}

fn read_route(maze: &Maze, start: Cell, route: &Cells) -> Result<Vec<Cell>> {
    let steps = match route {
        Cells::Coded(letters) => letters.len(),
        Cells::Listed(places) => places.len(),
    };
    ensure!(
        steps <= MAX_ROUTE_STEPS,
        "its route is longer than the limit of {MAX_ROUTE_STEPS} steps"
    );
    match route {
        Cells::Coded(letters) => walk(maze, start, letters),
        Cells::Listed(places) => {
            let cells = cells_at(maze, places)?;
            let cells = cells.strip_prefix(&[start]).unwrap_or(&cells);
            ensure!(maze.directions(start, cells).count() == cells.len(), "its route has a gap");
            Ok(cells.to_vec())
        }
    }
}

fn walk(maze: &Maze, start: Cell, letters: &str) -> Result<Vec<Cell>> {
    let mut cells = Vec::new();
    let mut here = start;
    for letter in letters.chars() {
        let Some(direction) = Direction::ALL.into_iter().find(|way| way.letter() == letter) else {
            bail!("its route has `{letter}`, which is not L, R, U or D");
        };
        let Some(next) = maze.step(here, direction) else {
            bail!("its route hits a wall at {}", maze.pos(here));
        };
        cells.push(next);
        here = next;
    }
    Ok(cells)
}

fn read_heat(maze: &Maze, field: &Value) -> Result<Heat> {
    // Terms are added up for display, and their sum must stay finite.
    let bounded = |value: f64| value.clamp(-1e300, 1e300);
    let entries = match HeatField::deserialize(field)? {
        HeatField::Dense(numbers) => {
            let count = numbers.len();
            let cells = maze.cell_count();
            ensure!(count == cells, "it has {count} numbers for {cells} floor cells");
            maze.cells().zip(numbers.into_iter().map(bounded)).collect()
        }
        HeatField::Sparse(logged) => {
            let mut entries = Vec::new();
            for (Whole(x), Whole(y), value) in logged {
                entries.push((maze.floor_at(Pos { x, y })?, bounded(value)));
            }
            entries
        }
    };
    Ok(Heat::new(entries))
}
