//! The heatmap on the board: which values it shows, where they come from, and its scale.

use super::settings::{Comparison, HeatChoice};
use super::State;
use crate::analysis::study::{Reproduction, Rerun};
use crate::bot::belief::forecast::belief_maps;
use crate::game::cell::{Cell, CellMap};
use crate::game::pac::PacId;

/// The scale is nearly linear below this size, and logarithmic above.
const KNEE: f64 = 0.3;

/// A value map as named terms.
type Terms = Vec<(String, CellMap<f64>)>;

pub struct Heat {
    pub values: CellMap<f64>,
    /// The recorded values, when they are drawn beside edited ones.
    pub beside: Option<CellMap<f64>>,
    /// The size at both ends of the scale.
    pub reach: f64,
    pub title: String,
    /// Whether the values are recorded, recomputed or a what-if.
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
    pub fn of(state: &State) -> Option<Self> {
        let choice = &state.preferences.heat;
        let (title, least_reach) = match choice {
            HeatChoice::Off => return None,
            HeatChoice::Total => (format!("Value to pac {}", state.cursor.pac?), 4.0),
            HeatChoice::Term(name) => (format!("Term \"{name}\" for pac {}", state.cursor.pac?), 1.0),
            HeatChoice::Belief(name) => (format!("Belief: {name}"), 1.0),
        };
        let recorded = select(state, recorded_terms(state), state.study().rerun(state.cursor.turn))?;
        let edited = state.what_if().and_then(|rerun| select(state, edited_terms(state), Some(rerun)));
        let (values, beside, origin) = match (edited, state.preferences.comparison) {
            (None, _) | (_, Comparison::Recorded) => (recorded, None, origin(state)),
            (Some(edited), Comparison::Edited) => (edited, None, "edited".to_owned()),
            (Some(edited), Comparison::Both) => {
                (edited, Some(recorded), "recorded top left, edited bottom right".to_owned())
            }
            (Some(edited), Comparison::Difference) => (
                edited.iter().zip(recorded.iter()).map(|(new, old)| new - old).collect(),
                None,
                "edited less recorded".to_owned(),
            ),
        };
        let sizes =
            values.iter().chain(beside.iter().flat_map(|values| values.iter())).map(|value| value.abs());
        Some(Self { reach: sizes.fold(least_reach, f64::max), values, beside, title, origin })
    }

    /// Where `value` lies on the scale, from -1 to 1.
    pub fn level(&self, value: f64) -> f32 {
        let log = |size: f64| (size / KNEE).ln_1p();
        (log(value.abs()) / log(self.reach)).copysign(value) as f32
    }

    /// The value at `level`.
    pub fn value_at(&self, level: f32) -> f64 {
        (KNEE * (f64::from(level.abs()) * (self.reach / KNEE).ln_1p()).exp_m1()).copysign(level.into())
    }
}

/// The terms that touch `cell` for the selected pac, and then their total. Empty without such a pac.
pub fn terms_at(state: &State, cell: Cell) -> Vec<TermRow> {
    let Some(recorded) = recorded_terms(state) else { return Vec::new() };
    let edited = edited_terms(state);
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
    terms.iter().filter(move |(other, _)| name.is_none_or(|name| name == other)).map(|(_, values)| values)
}

fn edited_terms(state: &State) -> Option<Terms> {
    engine_terms(state.what_if()?, state.cursor.pac)
}

/// The selected pac's terms as logged, or else as recomputed.
fn recorded_terms(state: &State) -> Option<Terms> {
    logged_terms(state)
        .cloned()
        .or_else(|| engine_terms(state.study().rerun(state.cursor.turn)?, state.cursor.pac))
}

fn engine_terms(rerun: &Rerun, pac: Option<PacId>) -> Option<Terms> {
    let named = rerun.plan.decision(pac?)?.problem.values.by_name();
    Some(named.into_iter().map(|(name, values)| (name.to_owned(), values)).collect())
}

/// Everything that the heat can show on this turn.
pub fn choices(state: &State) -> Vec<HeatChoice> {
    let mut choices = vec![HeatChoice::Off, HeatChoice::Total];
    for (name, _) in recorded_terms(state).into_iter().chain(edited_terms(state)).flatten() {
        let choice = HeatChoice::Term(name);
        if !choices.contains(&choice) {
            choices.push(choice);
        }
    }
    let beliefs = state.rerun().into_iter().flat_map(|rerun| belief_maps(&rerun.memory));
    choices.extend(beliefs.map(|(name, _)| HeatChoice::Belief(name.to_owned())));
    choices
}

fn logged_terms(state: &State) -> Option<&Terms> {
    let terms = &state.study().view_turn(state.cursor.turn)?.plan(state.cursor.pac?)?.heat;
    (!terms.is_empty()).then_some(terms)
}

/// The chosen quantity. A term that is absent on this turn is 0 everywhere.
fn select(state: &State, terms: Option<Terms>, rerun: Option<&Rerun>) -> Option<CellMap<f64>> {
    let (maps, wanted): (Terms, _) = match &state.preferences.heat {
        HeatChoice::Off | HeatChoice::Total => (terms?, None),
        HeatChoice::Term(name) => (terms?, Some(name)),
        HeatChoice::Belief(name) => (
            belief_maps(&rerun?.memory).into_iter().map(|(name, map)| (name.to_owned(), map)).collect(),
            Some(name),
        ),
    };
    let mut sum = state.study().tables.maze.filled(0.0);
    for values in named(&maps, wanted) {
        sum.iter_mut().zip(values.iter()).for_each(|(sum, value)| *sum += value);
    }
    Some(sum)
}

fn origin(state: &State) -> String {
    let is_approximate = state.study().approximate_from().is_some_and(|turn| state.cursor.turn >= turn);
    match state.side().reproduction {
        _ if logged_terms(state).is_some() && !matches!(state.preferences.heat, HeatChoice::Belief(_)) => {
            "recorded".to_owned()
        }
        _ if is_approximate => "recomputed after a gap, so approximate".to_owned(),
        Reproduction::Matches | Reproduction::ApproximateFrom(_) => "recomputed, matches the log".to_owned(),
        Reproduction::DiffersFrom(turn) => format!("recomputed, differs from turn {turn}"),
        Reproduction::Foreign => "as this engine would see it".to_owned(),
    }
}
