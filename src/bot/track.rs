//! Each enemy's track: a beam of weighted guesses at what it has done since it was last seen.

use super::atlas::Atlas;
use super::habits::{Act, Habits};
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::{Pac, Player};

/// One possible history.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub pac: Pac,
    /// The cell that it last left.
    pub from: Cell,
    /// The cells that it has entered since it was last seen.
    pub trail: CellSet,
    /// The chance that it ate 0, 1 and 2 ordinary pellets on the last turn.
    pub meal: [f64; 3],
    pub weight: f64,
}

#[derive(Clone, Debug)]
pub struct Track {
    /// The enemy as it was last seen, or as it started.
    pub last_seen: Pac,
    pub turns_unseen: usize,
    /// Never empty. Between turns, the weights add up to 1.
    pub guesses: Vec<Guess>,
    /// The chance that it has entered each cell since it was last seen.
    pub passed: CellMap<f64>,
}

/// The tracks of all the enemies, and what they mean for the pellets.
#[derive(Clone, Debug)]
pub struct Tracker {
    /// One for each living enemy whose start or a sighting is known.
    pub tracks: Vec<Track>,
    /// The chance that a pellet believed in is still there; 1 on every other cell.
    pub chance: CellMap<f64>,
    /// The chance that each pellet survived all that happened before the present tracks began.
    pub(super) untouched: CellMap<f64>,
    pub(super) enemy_score: u16,
}

impl Tracker {
    /// A tracker that knows nothing.
    pub fn new(atlas: &Atlas) -> Self {
        let certain = atlas.maze.filled(1.0);
        Self { tracks: Vec::new(), chance: certain.clone(), untouched: certain, enemy_score: 0 }
    }
}

impl Guess {
    pub fn at(pac: Pac) -> Self {
        Self { pac, from: pac.cell, trail: CellSet::default(), meal: [1.0, 0.0, 0.0], weight: 1.0 }
    }

    /// This history one turn on. A walk ends early before a cell for which `is_blocked` holds.
    pub fn after(&self, act: Act, habits: &Habits<'_>, is_blocked: impl Fn(Cell) -> bool) -> Self {
        let mut next = Self { pac: act.begin(Player::Blue, self.pac).pac, meal: [1.0, 0.0, 0.0], ..*self };
        for &cell in act.stride().cells().iter().take_while(|&&cell| !is_blocked(cell)) {
            let (food, [none, one, _]) = (habits.food_on(cell), next.meal);
            next.meal = [none * (1.0 - food), none * food + one * (1.0 - food), one * food];
            next.enter(cell);
        }
        next.pac.tick();
        next
    }

    pub fn enter(&mut self, cell: Cell) {
        (self.from, self.pac.cell) = (self.pac.cell, cell);
        self.trail.insert(cell);
    }
}

impl Track {
    /// The track of an enemy that is known to be `pac`.
    pub fn starting(atlas: &Atlas, pac: Pac, from: Cell) -> Self {
        let guesses = vec![Guess { from, ..Guess::at(pac) }];
        Self { last_seen: pac, turns_unseen: 0, guesses, passed: atlas.maze.filled(0.0) }
    }

    pub fn likeliest(&self) -> &Guess {
        let heavier =
            |best, guess| std::cmp::max_by(guess, best, |a: &&Guess, b| a.weight.total_cmp(&b.weight));
        self.guesses.iter().fold(&self.guesses[0], heavier)
    }

    /// The joint weight of the guesses for which `holds`.
    pub fn chance(&self, holds: impl Fn(&Guess) -> bool) -> f64 {
        self.guesses.iter().filter(|guess| holds(guess)).map(|guess| guess.weight).sum()
    }

    /// Multiplies each weight by a `likelihood` above 0, and scales them to add up to 1 again.
    pub fn weigh(&mut self, likelihood: impl Fn(&Guess) -> f64) {
        let mut total = 0.0;
        for guess in &mut self.guesses {
            guess.weight = (guess.weight * likelihood(guess)).max(f64::MIN_POSITIVE);
            total += guess.weight;
        }
        self.guesses.iter_mut().for_each(|guess| guess.weight /= total);
    }

    /// Cuts the beam to about `width` guesses, and sums up where they have been.
    ///
    /// Keeping only the heaviest would lose whole regions. So light guesses pool their weight, and each
    /// time that the pool is full, the guess that filled it takes it.
    pub fn thin(&mut self, width: usize) {
        if self.guesses.len() > width {
            let least = self.least_weight(width);
            let mut pool = least / 2.0;
            self.guesses.retain_mut(|guess| {
                if guess.weight >= least {
                    return true;
                }
                pool += std::mem::replace(&mut guess.weight, least);
                let is_full = pool >= least;
                pool -= if is_full { least } else { 0.0 };
                is_full
            });
            self.guesses.shrink_to_fit();
            self.weigh(|_| 1.0);
        }
        self.passed.fill(0.0);
        for guess in &self.guesses {
            guess.trail.iter().for_each(|cell| self.passed[cell] += guess.weight);
        }
    }

    /// The size of pool that leaves about `width` guesses, and at least one.
    fn least_weight(&self, width: usize) -> f64 {
        let refine = |least: f64, _| {
            let survivors: f64 = self.guesses.iter().map(|guess| (guess.weight / least).min(1.0)).sum();
            least * survivors / width as f64
        };
        (0..4).fold(1.0 / width as f64, refine)
    }
}
