//! The figures of the enemy model and the tracker that `fitted_tracking` changes.

use crate::bot::weights::Weights;

#[derive(Debug)]
pub struct Assumptions {
    /// These multiply the appeal of a step.
    pub turning_back: f64,
    pub towards_goal: f64,
    /// The appeal of a step, from the food that it leads to at once.
    pub food_appeal: fn(f64) -> f64,
    /// The chance, each turn, that a pellet out of sight is eaten in a way that no particle covers.
    pub leak: f64,
    /// No pellet is written off unseen, or the last few could never be found.
    pub least_chance: f64,
    /// The chance left for a change of score that no particle explains.
    pub unexplained_score: f64,
}

const ESTIMATED: Assumptions = Assumptions {
    turning_back: 0.05,
    towards_goal: 25.0,
    food_appeal: |food| food * food,
    leak: 0.002,
    least_chance: 0.02,
    unexplained_score: 0.02,
};

const FITTED: Assumptions = Assumptions {
    turning_back: 0.1,
    towards_goal: 6.0,
    food_appeal: |food| food * food.sqrt(),
    leak: 0.0003,
    least_chance: 0.01,
    unexplained_score: 0.007,
};

impl Assumptions {
    pub fn of(weights: &Weights) -> &'static Self {
        if weights.fitted_tracking {
            &FITTED
        } else {
            &ESTIMATED
        }
    }
}
