//! The figures of the enemy model and the tracker that `fitted_tracking` changes.

use crate::bot::weights::Weights;

#[derive(Debug)]
pub struct Assumptions {
    /// These multiply the appeal of a step.
    pub turning_back: f64,
    pub towards_goal: f64,
    /// Whether the appeal of food grows with its square, and not with its power of 1.5.
    squares_food: bool,
    /// The chance, each turn, that a pellet out of sight is eaten in a way that no particle covers.
    pub leak: f64,
    /// No pellet is written off unseen, or the last few could never be found.
    pub least_chance: f64,
    /// The chance left for a change of score that no particle explains.
    pub unexplained_score: f64,
}

impl Assumptions {
    pub const ESTIMATED: Self = Self {
        turning_back: 0.05,
        towards_goal: 25.0,
        squares_food: true,
        leak: 0.002,
        least_chance: 0.02,
        unexplained_score: 0.02,
    };

    const FITTED: Self = Self {
        turning_back: 0.1,
        towards_goal: 6.0,
        squares_food: false,
        leak: 0.0003,
        least_chance: 0.01,
        unexplained_score: 0.007,
    };

    pub fn of(weights: &Weights) -> &'static Self {
        if weights.fitted_tracking {
            &Self::FITTED
        } else {
            &Self::ESTIMATED
        }
    }

    /// The appeal of a step, from the `food` that it leads to at once.
    pub fn food_appeal(&self, food: f64) -> f64 {
        food * if self.squares_food { food } else { food.sqrt() }
    }
}
