//! Finds steps that a pac threw away, and prices them without rollouts.
//!
//! A lost step would have eaten at the rate at which the team's steps did around then. A pellet
//! that is left changes the lead by nothing if the team gets it later and by two if the enemy does.
//! That is the interval; the cost is one.

use super::estimate::Estimate;
use super::moment::{Moment, Theme};
use super::price::lasting_share;
use super::second_opinion::SPEED_GAIN;
use super::win_chance::Positions;
use crate::analysis::incidents::{self, Incident, Kind};
use crate::analysis::pac_turn::CommandResult;
use crate::analysis::study::Study;
use crate::analysis::trails::Trails;
use crate::analysis::words::{count, Phrase};
use crate::game::cell::Cell;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// Fewer lost steps than this are ordinary play.
const LEAST_STEPS: usize = 4;
/// A pac follows a team-mate if that ate the cell at most so many turns before.
const FOLLOWING_TURNS: usize = 3;
/// The team's rate of eating is taken over so many turns from the start of the waste.
const RATE_TURNS: isize = 10;

/// The turn, the cell left and the cell entered.
type Step = (Turn, Cell, Cell);

struct Waste {
    turn: Turn,
    last_turn: Turn,
    pac: PacId,
    theme: Theme,
    lost_steps: usize,
    words: Phrase,
}

pub(super) fn find(study: &Study, positions: &Positions) -> Vec<Moment> {
    let trails = Trails::new(study);
    let mut wastes: Vec<Waste> =
        incidents::find(study).into_iter().filter_map(of_incident).collect();
    for pac in PacId::ALL {
        wastes.extend(empty_walks(study, &trails, pac));
        wastes.extend(unused_speed(study, pac));
    }
    wastes.retain(|waste| waste.lost_steps >= LEAST_STEPS);
    wastes.into_iter().map(|waste| price(study, positions, &trails, waste)).collect()
}

fn of_incident(incident: Incident) -> Option<Waste> {
    let (theme, lost_steps) = match incident.kind {
        // The enemy loses as many steps, so only the half that it could be left to lose alone
        // counts.
        Kind::DuelLock => (Theme::StandOff, incident.turn_count / 2),
        Kind::Freeze | Kind::MateBlock | Kind::Loop | Kind::BackAndForth => {
            (Theme::Standing, incident.turn_count)
        }
        Kind::HalfSpeed => (Theme::UnusedSpeed, incident.turn_count),
        _ => return None,
    };
    let Incident { turn, last_turn, pac, text, cells, .. } = incident;
    Some(Waste { turn, last_turn, pac: pac?, theme, lost_steps, words: Phrase { text, cells } })
}

/// Looks at each walk from one meal to the next.
fn empty_walks(study: &Study, trails: &Trails, pac: PacId) -> Vec<Waste> {
    let meal_on = |cell: Cell| trails.eaten[cell].filter(|meal| meal.pac.player == study.side);
    let eats = |&(turn, _, cell): &Step| {
        meal_on(cell).is_some_and(|meal| (meal.turn, meal.pac.id) == (turn, pac))
    };
    let follows = |&&(turn, _, cell): &&Step| {
        meal_on(cell).is_some_and(|meal| {
            meal.pac.id != pac && meal.turn <= turn && turn.since(meal.turn) <= FOLLOWING_TURNS
        })
    };
    let waste = |walk: &[Step]| {
        let (&(turn, start, _), last) = (walk.first()?, walk.last()?);
        let shortest = study.tables.distance(start, last.2);
        let detour = if eats(last) { walk.len().saturating_sub(shortest) } else { 0 };
        let (theme, lost_steps, text) = match walk.iter().filter(follows).count() {
            followed if followed >= detour.max(LEAST_STEPS) => (
                Theme::SharedErrand,
                followed,
                format!("walked {followed} cells that a team-mate had just emptied"),
            ),
            _ => (
                Theme::Detour,
                detour,
                format!("took {} steps to its next pellet, which was {shortest} away", walk.len()),
            ),
        };
        let words = Phrase::new(format!("Pac {pac} {text}."), walk.iter().map(|step| step.2));
        Some(Waste { turn, last_turn: last.0, pac, theme, lost_steps, words })
    };
    trails.steps[study.side][pac].split_inclusive(eats).filter_map(waste).collect()
}

fn unused_speed(study: &Study, pac: PacId) -> Vec<Waste> {
    let walks_ready = |&turn: &Turn| {
        study
            .pac_turn(turn, pac)
            .is_some_and(|done| done.pac.ability_ready() && done.result == CommandResult::Moved)
    };
    let turns: Vec<Turn> = study.replay.turns().filter(walks_ready).collect();
    let waste = |run: &[Turn]| Waste {
        turn: run[0],
        last_turn: run[run.len() - 1],
        pac,
        theme: Theme::UnusedSpeed,
        lost_steps: (run.len() as f64 * SPEED_GAIN) as usize,
        words: Phrase::new(
            format!(
                "Pac {pac} walked for {} with its ability ready and unused.",
                count(run.len(), "turn")
            ),
            [],
        ),
    };
    turns.chunk_by(|a, b| a.next() == *b).map(waste).collect()
}

fn price(study: &Study, positions: &Positions, trails: &Trails, waste: Waste) -> Moment {
    let Waste { turn, last_turn, pac, theme, lost_steps, words } = waste;
    let around = turn..=last_turn.max(turn.offset(RATE_TURNS));
    let steps =
        trails.steps[study.side].0.iter().flatten().filter(|step| around.contains(&step.0)).count();
    let meals = trails
        .eaten
        .iter()
        .flatten()
        .filter(|meal| meal.pac.player == study.side && around.contains(&meal.turn));
    let pellets = meals.count() as f64 * lost_steps as f64 / steps.max(lost_steps) as f64;
    let (cells, text, cost) = (words.cells, words.text, cost(positions, turn, pellets));
    Moment { turn, last_turn, pac: Some(pac), theme, better: None, cells, cost, text }
}

/// What it costs to leave so many `pellets` on `turn`.
pub(super) fn cost(positions: &Positions, turn: Turn, pellets: f64) -> Estimate {
    let lost = lasting_share(positions, turn) * pellets;
    Estimate {
        mean: positions.worth(turn, lost),
        low: 0.0,
        high: positions.worth(turn, 2.0 * lost),
    }
}
