//! Where each pac has been, and who ate each pellet when.

use super::study::Study;
use crate::game::cell::{Cell, CellMap};
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{PacRef, PerPac, PerPlayer};
use crate::game::step::EventKind;
use crate::game::turn::Turn;

/// One pellet or super pellet, eaten.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meal {
    pub turn: Turn,
    pub pac: PacRef,
    pub cell: Cell,
    pub points: u8,
}

/// Without the truth, these are the studied side's alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Trails {
    /// Each pac's steps in order: the turn, the cell that it left and the cell that it entered.
    pub steps: PerPlayer<PerPac<Vec<(Turn, Cell, Cell)>>>,
    pub eaten: CellMap<Option<Meal>>,
}

impl Trails {
    pub fn new(study: &Study) -> Self {
        let mut trails =
            Self { steps: PerPlayer::default(), eaten: study.tables.maze.filled(None) };
        for turn in study.replay.turns() {
            for meal in meals(study, turn) {
                trails.eaten[meal.cell] = Some(meal);
            }
            for pac_turn in study.pac_turns(turn).iter().filter(|pac_turn| !pac_turn.is_predicted) {
                let steps = pac_turn.steps().map(|(from, to)| (turn, from, to));
                trails.steps[study.side][pac_turn.pac.id].extend(steps);
            }
            let events =
                study.replay.true_turn(turn).into_iter().flat_map(|truth| truth.report.events());
            for event in events.filter(|event| event.pac.player != study.side) {
                if let EventKind::Moved { from, to } = event.what {
                    trails.steps[event.pac.player][event.pac.id].push((turn, from, to));
                }
            }
        }
        trails
    }
}

/// What was eaten on `turn`: by both teams if the truth is known, and otherwise by the studied
/// side.
pub fn meals(study: &Study, turn: Turn) -> Vec<Meal> {
    let Some(truth) = study.replay.true_turn(turn) else {
        return inferred_meals(study, turn).unwrap_or_default();
    };
    let meals = truth.report.events().filter_map(|event| match event.what {
        EventKind::Ate { at, points } => Some(Meal { turn, pac: event.pac, cell: at, points }),
        _ => None,
    });
    meals.collect()
}

/// Shares the rise in the team's score out among the cells that it entered, likeliest first.
fn inferred_meals(study: &Study, turn: Turn) -> Option<Vec<Meal>> {
    let seen = |turn| study.replay.observation(study.side, turn);
    let now = seen(turn)?;
    let chances = study.rerun(turn)?.memory.pellet_chances();
    let mut gain = seen(turn.next())?.my_score.saturating_sub(now.my_score);
    let mut candidates: Vec<(f64, Meal)> = Vec::new();
    for pac_turn in study.pac_turns(turn) {
        for (step, &cell) in pac_turn.walked.iter().enumerate() {
            let points = if now.supers.contains(&cell) { SUPER_POINTS } else { 1 };
            let certainty = if points > 1 {
                3.0
            } else {
                chances[cell] + f64::from(now.pellets.contains(&cell))
            };
            // An enemy may have been first to the second cell, and a pac eats nothing on the step
            // of its death.
            let has_died = pac_turn.death.is_some_and(|death| death.at == cell);
            let doubt = 0.2 * step as f64 + 0.1 * f64::from(has_died);
            let pac = PacRef { player: study.side, id: pac_turn.pac.id };
            candidates.push((certainty - doubt, Meal { turn, pac, cell, points }));
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut meals: Vec<Meal> = Vec::new();
    for (_, meal) in candidates {
        if gain >= meal.points.into() && meals.iter().all(|earlier| earlier.cell != meal.cell) {
            gain -= u16::from(meal.points);
            meals.push(meal);
        }
    }
    Some(meals)
}
