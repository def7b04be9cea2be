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
        let decision = |pac: Pac| {
            let command = entry.answer.as_ref().and(entry.orders).map(|orders| orders[pac.id]);
            let step = command.map(|command| Move::of(maze, &pac, command));
            let plan = entry
                .plan(pac.id)
                .map(|plan| PlanReport::new(maze, pac.cell, plan))
                .unwrap_or_default();
            Self {
                pac: pac.id,
                command,
                plan,
                direction: step.filter(|step| matches!(step, Move::Go(_))),
            }
        };
        pacs.filter(|pac| only.is_none_or(|id| id == pac.id)).map(decision).collect()
    }
}

impl PlanReport {
    fn new(maze: &Maze, start: Cell, plan: &LoggedPlan) -> Self {
        let option = |route: &Option<Vec<Cell>>, score, note: &Option<String>| OptionReport {
            route: route.as_ref().map(|cells| maze.letters(start, cells)),
            score,
            note: note.clone(),
        };
        let alternative = |Alternative { command, route, score, note }: &Alternative| {
            AlternativeReport { command: *command, option: option(route, *score, note) }
        };
        let cells = |heat: &Heat| -> Value {
            let entries = heat.entries().map(|(cell, value)| (maze.pos(cell), value));
            entries.map(|(Pos { x, y }, value)| json!([x, y, value])).collect()
        };
        let on_route = |route: &[Cell], heat: &Heat| -> f64 {
            heat.entries().filter(|(cell, _)| route.contains(cell)).map(|(_, value)| value).sum()
        };
        let sums = plan.route.iter().flat_map(|route| {
            plan.heat.iter().map(|(name, heat)| (name.clone(), on_route(route, heat)))
        });
        Self {
            chosen: option(&plan.route, plan.score, &plan.note),
            heat: plan.heat.iter().map(|(name, heat)| (name.clone(), cells(heat))).collect(),
            alternatives: plan.alternatives.iter().map(alternative).collect(),
            heat_on_route: sums.collect(),
        }
    }

    /// Its route, score and note, to follow a command.
    pub fn summary(&self) -> String {
        self.chosen.parts().map(|part| format!(", {part}")).collect()
    }
}

impl OptionReport {
    fn parts(&self) -> impl Iterator<Item = String> {
        let route = self
            .route
            .as_ref()
            .filter(|route| !route.is_empty())
            .map(|route| format!("route {}", label(route)));
        let score = self.score.map(|score| format!("score {}", number(score)));
        [
            route,
            score,
            self.note.as_ref().map(|note| format!("\"{}\"", inline(&without_colours(note)))),
        ]
        .into_iter()
        .flatten()
    }
}

impl fmt::Display for OwnDecision {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { pac, command, plan, direction } = self;
        let command = command.map_or("no known command".to_owned(), |command| command.to_string());
        let direction = direction.map(|direction| format!(" ({direction})")).unwrap_or_default();
        writeln!(f, "  Pac {pac}: {command}{direction}{}", plan.summary())?;
        let sums: Vec<String> = plan
            .heat_on_route
            .iter()
            .map(|(name, sum)| format!("{} {}", label(name), number(*sum)))
            .collect();
        if !sums.is_empty() {
            writeln!(f, "    Heat along the route: {}", sums.join(", "))?;
        } else if !plan.heat.is_empty() {
            writeln!(
                f,
                "    Heat: {}",
                plan.heat.keys().map(|name| label(name)).collect::<Vec<_>>().join(", ")
            )?;
        }
        plan.alternatives.iter().try_for_each(|AlternativeReport { command, option }| {
            let parts: Vec<String> =
                command.iter().map(Command::to_string).chain(option.parts()).collect();
            writeln!(f, "    Turned down: {}", parts.join(", "))
        })
    }
}
