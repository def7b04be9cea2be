//! A decision as the bot that made it tells it: its command, and whatever its debug record adds.

use std::fmt;

use serde::Serialize;
use serde_json::{json, Map, Value};

use crate::analysis::words::number;
use crate::bot::forced_move::Move;
use crate::game::cell::{Cell, Pos};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacId};
use crate::replay::{Alternative, Heat, LoggedPlan, ViewTurn};
use crate::support::label::{inline, label};
use crate::support::text::without_colours;

#[derive(Serialize)]
pub struct OwnDecision {
    pac: PacId,
    /// `None` if a log does not say.
    command: Option<Command>,
    #[serde(flatten)]
    pub plan: PlanReport,
    /// Where the command is a MOVE, the way that it leads.
    #[serde(skip)]
    direction: Option<Move>,
}

#[derive(Default, Serialize)]
pub struct PlanReport {
    #[serde(flatten)]
    chosen: OptionReport,
    /// Each term, as `[x, y, value]` for the cells where it is not 0.
    heat: Map<String, Value>,
    alternatives: Vec<AlternativeReport>,
    /// Each term's sum over the cells of the route.
    #[serde(skip)]
    heat_on_route: Vec<(String, f64)>,
}

#[derive(Serialize)]
struct AlternativeReport {
    command: Option<Command>,
    #[serde(flatten)]
    option: OptionReport,
}

#[derive(Default, Serialize)]
struct OptionReport {
    route: Option<String>,
    score: Option<f64>,
    note: Option<String>,
}

impl OwnDecision {
    /// The decisions of one turn, for one pac or for all.
    pub fn all(maze: &Maze, entry: &ViewTurn, only: Option<PacId>) -> Vec<Self> {
        let pacs = entry.observation.iter().flat_map(|input| input.my_pacs());
        let wanted = pacs.filter(|pac| only.is_none_or(|id| id == pac.id));
        wanted.map(|pac| Self::new(maze, entry, pac)).collect()
    }

    fn new(maze: &Maze, entry: &ViewTurn, pac: Pac) -> Self {
        let command = entry.answer.as_ref().and(entry.orders).map(|orders| orders[pac.id]);
        let step = command.map(|command| Move::of(maze, &pac, command));
        let plan = entry.plan(pac.id).map(|plan| PlanReport::new(maze, pac.cell, plan));
        Self {
            pac: pac.id,
            command,
            plan: plan.unwrap_or_default(),
            direction: step.filter(|step| matches!(step, Move::Go(_))),
        }
    }
}

impl PlanReport {
    fn new(maze: &Maze, start: Cell, plan: &LoggedPlan) -> Self {
        let letters = |cells: &Vec<Cell>| maze.letters(start, cells);
        let chosen = OptionReport {
            route: plan.route.as_ref().map(letters),
            score: plan.score,
            note: plan.note.clone(),
        };
        let mut report = Self { chosen, ..Self::default() };
        for Alternative { command, route, score, note } in plan.alternatives.iter().cloned() {
            let option = OptionReport { route: route.as_ref().map(letters), score, note };
            report.alternatives.push(AlternativeReport { command, option });
        }
        for (name, heat) in &plan.heat {
            report.heat.insert(name.clone(), heat_json(maze, heat));
            if let Some(route) = &plan.route {
                let on_route = heat.entries().filter(|(cell, _)| route.contains(cell));
                report.heat_on_route.push((name.clone(), on_route.map(|(_, value)| value).sum()));
            }
        }
        report
    }

    /// Its route, score and note, to follow a command.
    pub fn summary(&self) -> String {
        self.chosen.parts().iter().map(|part| format!(", {part}")).collect()
    }
}

fn heat_json(maze: &Maze, heat: &Heat) -> Value {
    let entries = heat.entries().map(|(cell, value)| (maze.pos(cell), value));
    entries.map(|(Pos { x, y }, value)| json!([x, y, value])).collect()
}

impl OptionReport {
    fn parts(&self) -> Vec<String> {
        let mut parts = Vec::new();
        if let Some(route) = self.route.as_ref().filter(|route| !route.is_empty()) {
            parts.push(format!("route {}", label(route)));
        }
        if let Some(score) = self.score {
            parts.push(format!("score {}", number(score)));
        }
        if let Some(note) = &self.note {
            parts.push(format!("\"{}\"", inline(&without_colours(note))));
        }
        parts
    }
}

impl fmt::Display for OwnDecision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pac, command, plan, direction } = self;
        let command = command.map_or("no known command".to_owned(), |command| command.to_string());
        let direction = direction.map(|direction| format!(" ({direction})")).unwrap_or_default();
        writeln!(f, "  Pac {pac}: {command}{direction}{}", plan.summary())?;
        let sums = plan.heat_on_route.iter();
        let sums: Vec<String> =
            sums.map(|(name, sum)| format!("{} {}", label(name), number(*sum))).collect();
        if !sums.is_empty() {
            writeln!(f, "    Heat along the route: {}", sums.join(", "))?;
        } else if !plan.heat.is_empty() {
            let names: Vec<String> = plan.heat.keys().map(|name| label(name)).collect();
            writeln!(f, "    Heat: {}", names.join(", "))?;
        }
        for AlternativeReport { command, option } in &plan.alternatives {
            let parts: Vec<String> =
                command.iter().map(Command::to_string).chain(option.parts()).collect();
            writeln!(f, "    Turned down: {}", parts.join(", "))?;
        }
        Ok(())
    }
}
