//! The heatmap on the board: which values it shows, where they come from, and its scale.

use super::settings::{Comparison, HeatChoice};
use super::viewpoint::Viewpoint;
use crate::analysis::study::{Reproduction, Rerun};
use crate::bot::belief::forecast::{belief_maps, ENEMY_CHANCE, PELLET_CHANCE};
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::PacId;
use crate::replay::ViewTurn;

/// The scale is nearly linear below this size, and logarithmic above.
const KNEE: f64 = 0.3;

/// An edit that moves a value by less than this does not mark its cell.
const LEAST_CHANGE: f64 = 0.25;

/// A value map as named terms.
type Terms = Vec<(String, CellMap<f64>)>;

pub struct Heat {
    pub values: CellMap<f64>,
    /// The cells whose value an edit has changed.
    pub changed: CellSet,
    /// The size at both ends of the scale.
    pub reach: f64,
    /// Whether the values are chances, which run from 0 to 1 on an even scale.
    pub is_chance: bool,
    pub title: String,
    /// Where the values come from, unless they are simply what the engine saw.
    pub origin: String,
}

/// One term of one cell's value.
pub struct TermRow {
    /// `None` for the total.
    pub name: Option<String>,
    pub recorded: f64,
    pub edited: Option<f64>,
}

impl Heat {
    pub fn of(view: &Viewpoint<'_>) -> Option<Self> {
        let choice = &view.preferences.heat;
        let (title, least_reach) = match choice {
            HeatChoice::Off => return None,
            HeatChoice::Total => (format!("Value to pac {}", view.cursor.pac?), 2.0),
            HeatChoice::Term(name) => {
                (format!("Term \"{name}\" for pac {}", view.cursor.pac?), 1.0)
            }
            HeatChoice::Belief(name) => (format!("The {name}"), 1.0),
        };
        let recorded = select(view, recorded_terms(view), view.study().rerun(view.cursor.turn))?;
        let edited = select(view, edited_terms(view), view.what_if());
        let is_changed =
            |&(cell, value): &(Cell, &f64)| (value - recorded[cell]).abs() > LEAST_CHANGE;
        let changed = edited
            .iter()
            .flat_map(CellMap::entries)
            .filter(is_changed)
            .map(|(cell, _)| cell)
            .collect();
        let comparison = view.preferences.comparison;
        let changed = if comparison == Comparison::Both { changed } else { CellSet::default() };
        let (values, origin) = match (edited, comparison) {
            (None, _) | (_, Comparison::Recorded) => (recorded, origin(view)),
            (Some(edited), Comparison::Edited | Comparison::Both) => {
                (edited, "with your edits".to_owned())
            }
            (Some(edited), Comparison::Difference) => (
                edited.iter().zip(recorded.iter()).map(|(new, old)| new - old).collect(),
                "edited less recorded".to_owned(),
            ),
        };
        let is_chance =
            matches!(choice, HeatChoice::Belief(_)) && values.iter().all(|&value| value >= 0.0);
        let sizes = values.iter().map(|value| value.abs());
        Some(Self {
            reach: sizes.fold(least_reach, f64::max),
            values,
            changed,
            is_chance,
            title,
            origin,
        })
    }

    /// Where `value` lies on the scale, from -1 to 1.
    pub fn level(&self, value: f64) -> f32 {
        if self.is_chance {
            return value as f32;
        }
        let log = |size: f64| (size / KNEE).ln_1p();
        (log(value.abs()) / log(self.reach)).copysign(value) as f32
    }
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
    let row = |name: Option<&String>| {
        let sum = |terms| named(terms, name).map(|values| values[cell]).sum();
        TermRow { name: name.cloned(), recorded: sum(&recorded), edited: edited.as_ref().map(sum) }
    };
    names.into_iter().chain([None]).map(row).collect()
}

/// The maps of the term `name`, or of all terms.
fn named<'a>(terms: &'a Terms, name: Option<&'a String>) -> impl Iterator<Item = &'a CellMap<f64>> {
    terms
        .iter()
        .filter(move |(other, _)| name.is_none_or(|name| name == other))
        .map(|(_, values)| values)
}

fn edited_terms(view: &Viewpoint<'_>) -> Option<Terms> {
    let recorded_is_own = own_terms(view).is_some() && !view.study().is_ours();
    match view.bot_turn {
        Some(answered) => logged_terms(view, Some(answered))
            .filter(|terms| Some(terms) != own_terms(view).as_ref()),
        None if recorded_is_own => None,
        None => engine_terms(view.what_if()?, view.cursor.pac),
    }
}

/// The selected pac's terms as logged, or else as recomputed.
fn recorded_terms(view: &Viewpoint<'_>) -> Option<Terms> {
    own_terms(view).or_else(|| engine_terms(view.study().rerun(view.cursor.turn)?, view.cursor.pac))
}

fn engine_terms(rerun: &Rerun, pac: Option<PacId>) -> Option<Terms> {
    let named = rerun.plan.decision(pac?)?.problem.values.by_name();
    Some(named.into_iter().map(|(name, values)| (name.to_owned(), values)).collect())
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

fn logged_terms(view: &Viewpoint<'_>, entry: Option<&ViewTurn>) -> Option<Terms> {
    let terms = &entry?.plan(view.cursor.pac?)?.heat;
    let dense =
        terms.iter().map(|(name, heat)| (name.clone(), heat.to_map(&view.study().tables.maze)));
    (!terms.is_empty()).then(|| dense.collect())
}

/// The terms that the bot itself gave: when it played, or else when it was run again.
fn own_terms(view: &Viewpoint<'_>) -> Option<Terms> {
    logged_terms(view, view.study().view_turn(view.cursor.turn))
        .or_else(|| logged_terms(view, view.bot_turn))
}

/// The chosen quantity. A term that is absent on this turn is 0 everywhere.
fn select(
    view: &Viewpoint<'_>,
    terms: Option<Terms>,
    rerun: Option<&Rerun>,
) -> Option<CellMap<f64>> {
    let (maps, wanted): (Terms, _) = match &view.preferences.heat {
        HeatChoice::Off | HeatChoice::Total => (terms?, None),
        HeatChoice::Term(name) => (terms?, Some(name)),
        HeatChoice::Belief(name) => (belief_terms(view, rerun?), Some(name)),
    };
    let mut sum = view.study().tables.maze.filled(0.0);
    for values in named(&maps, wanted) {
        sum.iter_mut().zip(values.iter()).for_each(|(sum, value)| *sum += value);
    }
    Some(sum)
}

fn origin(view: &Viewpoint<'_>) -> String {
    let is_approximate =
        view.study().approximate_from().is_some_and(|turn| view.cursor.turn >= turn);
    let is_own = match &view.preferences.heat {
        HeatChoice::Belief(name) => own_chances(view, name).is_some(),
        _ => own_terms(view).is_some(),
    };
    match view.side().reproduction {
        _ if is_own => "the bot's own".to_owned(),
        _ if is_approximate => "recomputed after a gap, so approximate".to_owned(),
        Reproduction::Matches | Reproduction::ApproximateFrom(_) => String::new(),
        Reproduction::DiffersFrom(turn) => format!("recomputed, differs from turn {turn}"),
        Reproduction::Foreign => "second opinion, from pacscope's engine".to_owned(),
    }
}
