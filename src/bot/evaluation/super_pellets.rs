//! Shares the super pellets out among the team.

use crate::bot::belief::forecast::Forecast;
use crate::bot::belief::memory::Memory;
use crate::bot::geometry::timing::{Tick, Timetable};
use crate::bot::weights::Weights;
use crate::game::cell::Cell;
use crate::game::pac::PacId;

/// With more super pellets than a generated maze has, there would be too many ways to try.
const MOST_RACED: usize = 4;
/// The ticks after which a super pellet is worth half as much to fetch.
const PATIENCE: f64 = 20.0;

/// A super pellet and the pac that is to take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment {
    pub cell: Cell,
    pub pac: PacId,
}

pub fn assign(memory: &Memory, forecast: &Forecast, weights: &Weights) -> Vec<Assignment> {
    if !weights.super_race || memory.supers.len() > MOST_RACED {
        return nearest_first(memory);
    }
    let timetables: Vec<Timetable> = memory.pacs.iter().map(Timetable::of).collect();
    let rivals = memory.supers.iter().map(|&cell| rival_arrival(memory, forecast, cell)).collect();
    let mut races = Races {
        memory,
        timetables,
        rivals,
        assignments: Vec::new(),
        best: Vec::new(),
        best_worth: 0.0,
    };
    races.start_tour(0, 0.0);
    races.best
}

/// Gives each super pellet in turn to the pac that would have walked least on reaching it.
fn nearest_first(memory: &Memory) -> Vec<Assignment> {
    let mut tours: Vec<Tour> =
        memory.pacs.iter().map(|pac| Tour { pac: pac.id, last: pac.cell, walked: 0 }).collect();
    let mut assignments = Vec::new();
    for &cell in &memory.supers {
        let length = |tour: &Tour| tour.walked + memory.tables.distance(tour.last, cell);
        let Some(tour) = tours.iter_mut().min_by_key(|tour| length(tour)) else { break };
        tour.walked = length(tour);
        tour.last = cell;
        assignments.push(Assignment { cell, pac: tour.pac });
    }
    assignments
}

/// How far a pac has walked, and to where, after the super pellets that it has been given.
struct Tour {
    pac: PacId,
    last: Cell,
    walked: usize,
}

/// When the first enemy can be expected on `cell`, in ticks.
fn rival_arrival(memory: &Memory, forecast: &Forecast, cell: Cell) -> f64 {
    let arrival = |pac| Timetable::of(pac).arrival(memory.tables.distance(cell, pac.cell)).0 as f64;
    let enemies = forecast.enemy_states.chunk_by(|a, b| a.pac.id == b.pac.id);
    let expected =
        enemies.map(|states| states.iter().map(|state| state.chance * arrival(&state.pac)).sum());
    expected.fold(f64::MAX, f64::min)
}

/// Tries every way to give each pac a tour of super pellets. A race that is lost may be left out.
struct Races<'a> {
    memory: &'a Memory,
    timetables: Vec<Timetable>,
    /// For each super pellet, the enemy's arrival.
    rivals: Vec<f64>,
    assignments: Vec<Assignment>,
    best: Vec<Assignment>,
    best_worth: f64,
}

impl Races<'_> {
    fn start_tour(&mut self, runner: usize, worth: f64) {
        match self.memory.pacs.get(runner) {
            Some(pac) => self.extend_tour(runner, pac.cell, 0, worth),
            None if worth > self.best_worth => {
                self.best.clone_from(&self.assignments);
                self.best_worth = worth;
            }
            None => {}
        }
    }

    fn extend_tour(&mut self, runner: usize, here: Cell, walked: usize, worth: f64) {
        self.start_tour(runner + 1, worth);
        for (index, &cell) in self.memory.supers.iter().enumerate() {
            let walked = walked + self.memory.tables.distance(here, cell);
            let gain = race_worth(self.timetables[runner].arrival(walked), self.rivals[index]);
            if gain > 0.0 && self.assignments.iter().all(|assignment| assignment.cell != cell) {
                self.assignments.push(Assignment { cell, pac: self.memory.pacs[runner].id });
                self.extend_tour(runner, cell, walked, worth + gain);
                self.assignments.pop();
            }
        }
    }
}

/// A narrow defeat is still worth a try, since the enemy may not go straight there.
fn race_worth(Tick(ours): Tick, theirs: f64) -> f64 {
    let chance = (0.5 + (theirs - ours as f64) / 6.0).clamp(0.0, 1.0);
    chance * PATIENCE / (PATIENCE + ours as f64)
}
