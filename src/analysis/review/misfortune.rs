//! What really went wrong for a pac soon after a decision. Without one of these, hindsight is not
//! called bad luck.

use super::moment::Theme;
use super::rollout::Rollouts;
use super::second_opinion::SecondOpinion;
use crate::analysis::words::{count, percent};
use crate::game::cell::CellSet;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// A corridor is a let-down if so many of its pellets were gone, each of them at least this likely.
const LEAST_PELLETS: usize = 4;
const LEAST_CHANCE: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfortune {
    Death,
    /// How many pellets were gone, and their mean chance.
    EatenCorridor(usize, f64),
}

impl Misfortune {
    pub fn after(
        rollouts: &Rollouts<'_>,
        opinion: &SecondOpinion<'_>,
        turn: Turn,
        pac: PacId,
    ) -> Option<Self> {
        let study = rollouts.study;
        let pac_turns = opinion.turns_until_blunder(turn, pac);
        let pac_turns: Vec<_> = pac_turns.filter_map(|turn| study.pac_turn(turn, pac)).collect();
        if pac_turns.iter().any(|pac_turn| pac_turn.death.is_some()) {
            return Some(Self::Death);
        }
        let (points, belief) =
            (&study.replay.true_turn(turn)?.game.board().points, rollouts.belief(turn)?);
        let walked: CellSet =
            pac_turns.iter().flat_map(|pac_turn| pac_turn.walked.iter().copied()).collect();
        let hopes =
            walked.iter().filter(|&cell| points[cell] == 0).map(|cell| belief.pellet_chances[cell]);
        let hopes: Vec<f64> = hopes.filter(|&chance| chance >= LEAST_CHANCE).collect();
        (hopes.len() >= LEAST_PELLETS).then(|| {
            Self::EatenCorridor(hopes.len(), hopes.iter().sum::<f64>() / hopes.len() as f64)
        })
    }

    pub fn theme(self) -> Theme {
        match self {
            Self::Death => Theme::Ambush,
            Self::EatenCorridor(..) => Theme::EatenCorridor,
        }
    }

    /// Words that can follow what the pac did.
    pub fn in_words(self) -> String {
        match self {
            Self::Death => "and met a death that was hard to foresee".to_owned(),
            Self::EatenCorridor(pellets, chance) => {
                format!(
                    "and found {} gone that were {} likely",
                    count(pellets, "pellet"),
                    percent(chance)
                )
            }
        }
    }
}
