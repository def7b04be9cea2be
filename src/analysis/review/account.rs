//! Where the margin of a match came from, and what each pac did with its turns.

use serde::Serialize;

use crate::analysis::pac_turn::{CommandResult, PacTurn};
use crate::analysis::study::Study;
use crate::analysis::trails::{meals, Meal};
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{PacId, PacRef, PerPlayer};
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
    pub fn new(study: &Study) -> Self {
        let (replay, side) = (&study.replay, study.side);
        let meals: Vec<Meal> = replay.turns().flat_map(|turn| meals(study, turn)).collect();
        let signed =
            |meal: &Meal| i32::from(meal.points) * if meal.pac.player == side { 1 } else { -1 };
        let lead =
            |scores: PerPlayer<u16>| i32::from(scores[side]) - i32::from(scores[side.opponent()]);
        let margin = lead(replay.scores());

        let supers = || meals.iter().filter(|meal| meal.points == SUPER_POINTS);
        let mut super_pellets: i32 = supers().map(signed).sum();
        if replay.truth.is_none() {
            // Every super pellet is always listed, so those that went and were not ours were the
            // enemy's.
            let mut left = replay
                .turns()
                .filter_map(|turn| Some(replay.observation(side, turn)?.supers.len()));
            let gone = left
                .next()
                .zip(left.next_back())
                .map_or(0, |(first, last)| first.saturating_sub(last));
            super_pellets -= gone.saturating_sub(supers().count()) as i32 * i32::from(SUPER_POINTS);
        }
        let last = replay.last_turn();
        let remainder = replay.true_turn(last).map_or(0, |truth| {
            let eaten: i32 = meals.iter().filter(|meal| meal.turn == last).map(signed).sum();
            margin - lead(truth.game.board().scores) - eaten
        });
        let pacs =
            PacId::ALL.into_iter().filter_map(|pac| PacFigures::new(study, &meals, pac)).collect();
        Self { super_pellets, small_pellets: margin - super_pellets - remainder, remainder, pacs }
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
        let turns: Vec<(Turn, &PacTurn)> = study
            .replay
            .turns()
            .filter_map(|turn| Some((turn, study.pac_turn(turn, id)?)))
            .collect();
        let &(last_alive, last) = turns.last()?;
        let known =
            || turns.iter().map(|(_, pac_turn)| pac_turn).filter(|pac_turn| !pac_turn.is_predicted);
        let own_meals =
            || meals.iter().filter(|meal| meal.pac == PacRef { player: study.side, id });
        let is_idle = |pac_turn: &&&PacTurn| {
            pac_turn.walked.is_empty() && !matches!(pac_turn.result, CommandResult::Used(_))
        };
        Some(Self {
            pac: id,
            points: own_meals().map(|meal| usize::from(meal.points)).sum(),
            empty_steps: known()
                .map(|pac_turn| pac_turn.walked.len())
                .sum::<usize>()
                .saturating_sub(own_meals().count()),
            idle_turns: known().filter(is_idle).count(),
            turns_dead: last.death.map_or(0, |_| study.replay.last_turn().since(last_alive)),
            died: last.death.is_some(),
        })
    }
}
