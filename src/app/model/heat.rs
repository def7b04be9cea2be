//! The heatmap on the board: which values it shows, and where they come from.

use std::time::Duration;

use anyhow::Result;

use super::heat_scale::HeatScale;
use super::settings::{Comparison, HeatChoice};
use super::shared::Shared;
use super::viewpoint::Viewpoint;
use crate::analysis::study::{Reproduction, Rerun, Study};
use crate::analysis::what_if::changes::SideRerun;
use crate::app::tasks::cache::Query;
use crate::app::tasks::task::Reporter;
use crate::bot::belief::forecast::{belief_maps, ENEMY_CHANCE, PELLET_CHANCE};
use crate::bot::plan::decision::Decision;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::maze::Maze;
use crate::replay::{LoggedPlan, ViewTurn};

/// An edit that moves a value by less than this share of it does not mark its cell.
const LEAST_CHANGE: f64 = 0.1;
/// A scale is fitted to about so many turns, spread over the match.
const TURNS_FOR_SCALE: usize = 30;

/// A value map as named terms.
type Terms = Vec<(String, CellMap<f64>)>;

pub struct Heat {
    pub values: CellMap<f64>,
    /// The cells whose value an edit has changed.
    pub changed: CellSet,
    pub scale: HeatScale,
    /// What the values are, and where they come from unless they are simply what the engine saw.
    pub title: String,
}

/// One term of one cell's value.
pub struct TermRow {
    /// `None` for the total.
    pub name: Option<String>,
    pub recorded: f64,
    pub edited: Option<f64>,
}

/// One scale for a whole side, so that it holds still from turn to turn.
#[derive(Clone, PartialEq)]
pub struct FitScale {
    pub study: Shared<Study>,
    /// The attached bot's run, whose heat is shown where the file has none.
    pub bot_run: Option<Shared<SideRerun>>,
    pub choice: HeatChoice,
}

impl Query for FitScale {
    type Value = HeatScale;
    const WAIT: Duration = Duration::from_millis(50);
    const ANSWERS_KEPT: usize = 2;

    fn compute(&self, _: &mut Reporter<HeatScale>) -> Result<HeatScale> {
        Ok(self.scale())
    }
}

impl FitScale {
    pub fn scale(&self) -> HeatScale {
        let maze = &*self.study.tables.maze;
        let term = match &self.choice {
            HeatChoice::Term(name) => Some(name),
            _ => None,
        };
        let mut maps = self.own_terms(self.study.view_turns().iter());
        if let (true, Some(run)) = (maps.is_empty(), &self.bot_run) {
            maps = self.own_terms(run.turns.iter().map(|(_, entry)| &**entry));
        }
        if maps.is_empty() {
            let reruns = sampled(self.study.reruns().map(|(_, rerun)| rerun).collect());
            maps = reruns.flat_map(|rerun| &rerun.plan.decisions).map(engine_terms).collect();
        }
        let sums: Vec<CellMap<f64>> = maps.iter().map(|terms| sum(maze, terms, term)).collect();
        HeatScale::fitting(sums.iter().flat_map(|values| values.iter().copied()))
    }

    fn own_terms<'a>(&self, turns: impl Iterator<Item = &'a ViewTurn>) -> Vec<Terms> {
        let with_heat = turns.filter(|entry| entry.plans.iter().any(|plan| !plan.heat.is_empty()));
        let plans = sampled(with_heat.collect()).flat_map(|entry| &entry.plans);
        plans.filter_map(|plan| logged_terms(&self.study.tables.maze, plan)).collect()
    }
}

fn sampled<T>(turns: Vec<T>) -> impl Iterator<Item = T> {
    let step = turns.len() / TURNS_FOR_SCALE + 1;
    turns.into_iter().step_by(step)
}

impl Heat {
    pub fn of(view: &Viewpoint<'_>) -> Option<Self> {
        let choice = &view.preferences.heat;
        let mut title = match choice {
            HeatChoice::Off => return None,
            HeatChoice::Total => format!("Value to pac {}", view.cursor.pac?),
            HeatChoice::Term(name) => format!("Term “{name}” for pac {}", view.cursor.pac?),
            HeatChoice::Belief(name) => format!("The {name}"),
        };
        let recorded = chosen(view, recorded_terms(view), view.study().rerun(view.cursor.turn))?;
        let edited = chosen(view, edited_terms(view), view.what_if());
        let comparison = view.preferences.comparison;
        let changed = match &edited {
            Some(edited) if comparison == Comparison::Both => changed_cells(&recorded, edited),
            _ => CellSet::default(),
        };
        let mut scale = match choice {
            HeatChoice::Belief(_) => Some(HeatScale::of_chances()),
            _ => view.heat_scale.as_deref().cloned(),
        };
        let (values, origin) = match (edited, comparison) {
            (None, _) | (_, Comparison::Recorded) => (recorded, origin(view)),
            (Some(edited), Comparison::Edited | Comparison::Both) => {
                (edited, Some("with your edits"))
            }
            (Some(edited), Comparison::Difference) => {
                scale = None;
                let differences = edited.iter().zip(recorded.iter()).map(|(new, old)| new - old);
                (differences.collect(), Some("edited less recorded"))
            }
        };
        let scale = scale.unwrap_or_else(|| HeatScale::fitting(values.iter().copied()));
        for remark in origin.map(str::to_owned).into_iter().chain(scale.unit()) {
            title = format!("{title}, {remark}");
        }
        Some(Self { values, changed, scale, title })
    }
}

fn changed_cells(recorded: &CellMap<f64>, edited: &CellMap<f64>) -> CellSet {
    let mut changed = CellSet::default();
    for (cell, &new) in edited.entries() {
        let old = recorded[cell];
        if (new - old).abs() > LEAST_CHANGE * new.abs().max(old.abs()) {
            changed.insert(cell);
        }
    }
    changed
}

/// The terms that touch `cell` for the selected pac, and then their total. Empty without such a
/// pac.
pub fn terms_at(view: &Viewpoint<'_>, cell: Cell) -> Vec<TermRow> {
    let Some(recorded) = recorded_terms(view) else { return Vec::new() };
    let edited = edited_terms(view);
    let mut names = Vec::new();
    for (name, values) in recorded.iter().chain(edited.iter().flatten()) {
        if values[cell] != 0.0 && !names.contains(&Some(name)) {
            names.push(Some(name));
        }
    }
    names.push(None);
    let mut rows = Vec::new();
    for name in names {
        let at_cell = |terms| named(terms, name).map(|values| values[cell]).sum();
        let edited = edited.as_ref().map(at_cell);
        rows.push(TermRow { name: name.cloned(), recorded: at_cell(&recorded), edited });
    }
    rows
}

/// Everything that the heat can show on this turn.
pub fn choices(view: &Viewpoint<'_>) -> Vec<HeatChoice> {
    let mut choices = vec![HeatChoice::Off, HeatChoice::Total];
    for (name, _) in recorded_terms(view).into_iter().chain(edited_terms(view)).flatten() {
        let choice = HeatChoice::Term(name);
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    let beliefs = view.rerun().into_iter().flat_map(|rerun| belief_terms(view, rerun));
    choices.extend(beliefs.map(|(name, _)| HeatChoice::Belief(name)));
    choices
}

/// The maps of the term `name`, or of all terms.
fn named<'a>(terms: &'a Terms, name: Option<&'a String>) -> impl Iterator<Item = &'a CellMap<f64>> {
    let wanted = terms.iter().filter(move |(other, _)| name.is_none_or(|name| name == other));
    wanted.map(|(_, values)| values)
}

/// A term that is absent is 0 everywhere.
fn sum(maze: &Maze, terms: &Terms, name: Option<&String>) -> CellMap<f64> {
    let mut total = maze.filled(0.0);
    for values in named(terms, name) {
        for (total, value) in total.iter_mut().zip(values.iter()) {
            *total += value;
        }
    }
    total
}

/// The quantity that the user has chosen, from `terms` or from the belief of `rerun`.
fn chosen(
    view: &Viewpoint<'_>,
    terms: Option<Terms>,
    rerun: Option<&Rerun>,
) -> Option<CellMap<f64>> {
    let maze = &view.study().tables.maze;
    match &view.preferences.heat {
        HeatChoice::Off | HeatChoice::Total => Some(sum(maze, &terms?, None)),
        HeatChoice::Term(name) => Some(sum(maze, &terms?, Some(name))),
        HeatChoice::Belief(name) => {
            let mut maps = belief_terms(view, rerun?).into_iter();
            maps.find(|(other, _)| other == name).map(|(_, map)| map)
        }
    }
}

/// The bot's own chances where it has logged them, and otherwise the engine's.
fn belief_terms(view: &Viewpoint<'_>, rerun: &Rerun) -> Terms {
    let maps = belief_maps(&rerun.memory).into_iter();
    maps.map(|(name, map)| (name.to_owned(), own_chances(view, name).cloned().unwrap_or(map)))
        .collect()
}

fn own_chances<'a>(view: &Viewpoint<'a>, name: &str) -> Option<&'a CellMap<f64>> {
    let own = view.own_belief()?;
    match name {
        PELLET_CHANCE => own.pellets.as_ref(),
        ENEMY_CHANCE => own.enemies.as_ref(),
        _ => None,
    }
}

/// The selected pac's terms as logged. The linked engine's stand in only where its decision is the
/// one shown: never for another bot's command.
fn recorded_terms(view: &Viewpoint<'_>) -> Option<Terms> {
    match own_terms(view) {
        Some(terms) => Some(terms),
        None if view.shows_engine => selected_terms(view, view.study().rerun(view.cursor.turn)?),
        None => None,
    }
}

fn edited_terms(view: &Viewpoint<'_>) -> Option<Terms> {
    match view.bot_turn {
        Some(answered) => {
            terms_in(view, answered).filter(|terms| Some(terms) != own_terms(view).as_ref())
        }
        None if view.shows_engine => selected_terms(view, view.what_if()?),
        None => None,
    }
}

/// The terms that the bot itself gave: when it played, or else when it was run again.
fn own_terms(view: &Viewpoint<'_>) -> Option<Terms> {
    let logged = view.study().view_turn(view.cursor.turn).and_then(|entry| terms_in(view, entry));
    logged.or_else(|| terms_in(view, view.bot_turn?))
}

fn terms_in(view: &Viewpoint<'_>, entry: &ViewTurn) -> Option<Terms> {
    logged_terms(&view.study().tables.maze, entry.plan(view.cursor.pac?)?)
}

fn logged_terms(maze: &Maze, plan: &LoggedPlan) -> Option<Terms> {
    let terms = plan.heat.iter().map(|(name, heat)| (name.clone(), heat.to_map(maze)));
    (!plan.heat.is_empty()).then(|| terms.collect())
}

fn selected_terms(view: &Viewpoint<'_>, rerun: &Rerun) -> Option<Terms> {
    rerun.plan.decision(view.cursor.pac?).map(engine_terms)
}

fn engine_terms(decision: &Decision) -> Terms {
    let named = decision.problem.values.by_name();
    named.into_iter().map(|(name, values)| (name.to_owned(), values)).collect()
}

fn origin(view: &Viewpoint<'_>) -> Option<&'static str> {
    let is_own = match &view.preferences.heat {
        HeatChoice::Belief(name) => own_chances(view, name).is_some(),
        _ => own_terms(view).is_some(),
    };
    let is_after_gap = view.study().approximate_from().is_some_and(|turn| view.cursor.turn >= turn);
    match view.side().reproduction {
        _ if is_own => None,
        Reproduction::Foreign => Some("by the built-in engine"),
        _ if is_after_gap => Some("approximate after a gap"),
        Reproduction::DiffersFrom(_) => Some("by today's engine"),
        _ => None,
    }
}
