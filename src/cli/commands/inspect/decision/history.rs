//! One pac's whole match: its activity on each turn, its trail and its meals, as text and as JSON.

use std::fmt;

use serde::Serialize;

use super::place::{place, Place};
use crate::analysis::activity::{lanes, Activity};
use crate::analysis::incidents;
use crate::analysis::study::Study;
use crate::analysis::trails::Trails;
use crate::game::pac::{PacId, PacRef};
use crate::game::turn::Turn;

#[derive(Serialize)]
pub struct HistoryReport {
    activity: Vec<Activity>,
    trail: Vec<StepReport>,
}

#[derive(Serialize)]
struct StepReport {
    turn: Turn,
    cell: Place,
    points: u8,
}

impl HistoryReport {
    pub fn new(study: &Study, id: PacId) -> Option<Self> {
        let lane = lanes(study, &incidents::find(study)).into_iter().find(|lane| lane.pac == id)?;
        let trails = Trails::new(study);
        let pac = PacRef { player: study.side, id };
        let trail = trails.steps[study.side][id].iter().map(|&(turn, _, cell)| {
            let meal = trails.eaten[cell].filter(|meal| (meal.turn, meal.pac) == (turn, pac));
            StepReport {
                turn,
                cell: place(&study.tables.maze, cell),
                points: meal.map_or(0, |meal| meal.points),
            }
        });
        Some(Self { activity: lane.turns, trail: trail.collect() })
    }
}

impl fmt::Display for HistoryReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points: usize = self.trail.iter().map(|step| usize::from(step.points)).sum();
        writeln!(
            f,
            "  Its match, {points} points in {} steps \
             (o eating, . empty step, A ability, ! trouble, x dead)",
            self.trail.len()
        )?;
        writeln!(f, "    {}", self.activity.iter().map(symbol).collect::<String>())
    }
}

fn symbol(activity: &Activity) -> char {
    match activity {
        Activity::Eating => 'o',
        Activity::EmptyStep => '.',
        Activity::Ability => 'A',
        Activity::Trouble => '!',
        Activity::Dead => 'x',
        Activity::Unknown => '?',
    }
}
