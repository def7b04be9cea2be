//! Where the margin of a match came from, and what each pac did with its turns.

use serde::Serialize;

use crate::analysis::pac_turn::CommandResult;
use crate::analysis::study::Study;
use crate::analysis::trails::{meals, Meal};
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{PacId, PacRef, PerPlayer, Player};
use crate::game::turn::Turn;

/// Each figure is our points less the enemy's. Without the truth, they go as far as the last input.
#[derive(Clone, Debug, PartialEq)]
pub struct Account {
    pub super_pellets: i32,
    pub small_pellets: i32,
    /// What the referee gave to the side that was left standing.
    pub remainder: i32,
    pub pacs: Vec<PacFigures>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PacFigures {
    pub pac: PacId,
    pub points: usize,
    pub empty_steps: usize,
    /// Turns on which it neither moved nor used an ability.
    pub idle_turns: usize,
    pub turns_dead: usize,
    pub died: bool,
}

impl Account {
    /// `None` if the file lacks some of the match before its last turn.
    pub fn new(study: &Study) -> Option<Self> {
        let Study { replay, side, .. } = study;
        if !replay.has_whole_history(*side) {
            return None;
        }
        let meals: Vec<Meal> = replay.turns().flat_map(|turn| meals(study, turn)).collect();
        let lead =
            |scores: PerPlayer<u16>| i32::from(scores[*side]) - i32::from(scores[side.opponent()]);
        let margin = lead(replay.scores());
        let last = replay.last_turn();

        let supers = meals.iter().filter(|meal| meal.points == SUPER_POINTS);
        let mut super_pellets = net_points(*side, supers.clone());
        if replay.truth.is_none() {
            // Every super pellet is always listed, so those that went and were not ours were the
            // enemy's.
            let at_start = replay.observation(*side, Turn::FIRST)?.supers.len();
            let gone = at_start.saturating_sub(replay.observation(*side, last)?.supers.len());
            super_pellets -= gone.saturating_sub(supers.count()) as i32 * i32::from(SUPER_POINTS);
        }
        let mut remainder = 0;
        if let Some(truth) = replay.true_turn(last) {
            let eaten = net_points(*side, meals.iter().filter(|meal| meal.turn == last));
            remainder = margin - lead(truth.game.board().scores) - eaten;
        }
        let pacs = PacId::ALL.into_iter().filter_map(|pac| PacFigures::new(study, &meals, pac));
        let small_pellets = margin - super_pellets - remainder;
        Some(Self { super_pellets, small_pellets, remainder, pacs: pacs.collect() })
    }

    pub fn margin(&self) -> i32 {
        self.super_pellets + self.small_pellets + self.remainder
    }

    /// The three figures with their labels.
    pub fn entries(&self) -> [(&'static str, i32); 3] {
        [
            ("super pellets", self.super_pellets),
            ("small pellets", self.small_pellets),
            ("awarded at the end", self.remainder),
        ]
    }
}

impl PacFigures {
    /// `None` if the team has no such pac.
    fn new(study: &Study, meals: &[Meal], id: PacId) -> Option<Self> {
        let mut figures =
            Self { pac: id, points: 0, empty_steps: 0, idle_turns: 0, turns_dead: 0, died: false };
        study.pac_turn(Turn::FIRST, id)?;
        for turn in study.replay.turns() {
            let Some(pac_turn) = study.pac_turn(turn, id) else {
                figures.turns_dead += 1;
                continue;
            };
            let is_excused = matches!(pac_turn.result, CommandResult::Used(_) | CommandResult::Out);
            if !pac_turn.is_predicted {
                figures.empty_steps += pac_turn.walked.len();
                figures.idle_turns += usize::from(pac_turn.walked.is_empty() && !is_excused);
                figures.died |= pac_turn.death.is_some();
            }
        }
        for meal in meals.iter().filter(|meal| meal.pac == PacRef { player: study.side, id }) {
            figures.points += usize::from(meal.points);
            figures.empty_steps = figures.empty_steps.saturating_sub(1);
        }
        Some(figures)
    }
}

/// What `side` got of these meals, less what its enemy got.
fn net_points<'a>(side: Player, meals: impl Iterator<Item = &'a Meal>) -> i32 {
    let sign = |meal: &Meal| if meal.pac.player == side { 1 } else { -1 };
    meals.map(|meal| sign(meal) * i32::from(meal.points)).sum()
}
