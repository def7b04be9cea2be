//! Prices a better move from all the evidence: its rollouts, the second opinion, and the pellets
//! that were left lying.
//!
//! Each of these errs in its own way, so none is taken at its word. `docs/review.md` says how the
//! shares were chosen.

use anyhow::Result;

use super::estimate::Estimate;
use super::rollout::{Rollouts, MOST_REPEATED_TURNS};
use super::second_opinion::{Rating, SecondOpinion};
use super::win_chance::Positions;
use crate::analysis::trails::{Meal, Trails};
use crate::bot::forced_move::Move;
use crate::bot::geometry::timing::Timetable;
use crate::game::cell::{Cell, CellSet};
use crate::game::command::Command;
use crate::game::pac::{PacId, PacRef};
use crate::game::turn::Turn;

/// The share that counts of a mistake's gain in rollouts. Of bad luck, they are the only evidence.
const ROLLOUT_SHARE: f64 = 0.5;
const BAD_LUCK_SHARE: f64 = 0.7;
/// The same for its gains in the harvest and in a fight.
const HARVEST_SHARE: f64 = 0.9;
const FIGHT_SHARE: f64 = 0.4;
/// Of the two estimates of the harvest, the lower has this weight.
const LOWER_WEIGHT: f64 = 0.8;
/// The weight of a lost harvest, by the steps to the nearest pellet: 1, 2, 3, or more. A near one
/// is the surer loss.
const NEARNESS_WEIGHTS: [f64; 4] = [1.4, 1.1, 0.95, 0.85];
const LIKELY_PELLET: f64 = 0.5;
/// With fewer points than this on the board, a lost harvest counts for less: by their share of it,
/// to this power.
const PLENTY_OF_POINTS: f64 = 150.0;
const SCARCITY_POWER: f64 = 0.4;

/// What another move would have gained, in points, as far as that is known without rollouts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gains {
    /// By the second opinion.
    route: f64,
    fight: f64,
    /// The pellets on its route in the next few turns, less those on the way taken.
    pub pellets: f64,
    /// One of [`NEARNESS_WEIGHTS`].
    nearness: f64,
}

impl Gains {
    /// The points that it is taken to cost as waste, where no rollouts add their share.
    pub fn wasted(self) -> f64 {
        self.nearness * (HARVEST_SHARE + ROLLOUT_SHARE) * f64::midpoint(self.route, self.pellets)
    }

    fn harvest(self) -> f64 {
        let (lower, higher) = (self.route.min(self.pellets), self.route.max(self.pellets));
        self.nearness * (LOWER_WEIGHT * lower + (1.0 - LOWER_WEIGHT) * higher)
    }
}

pub struct Prices<'a> {
    pub rollouts: &'a Rollouts<'a>,
    pub positions: &'a Positions,
    pub opinion: SecondOpinion<'a>,
    pub trails: Trails,
}

impl<'a> Prices<'a> {
    pub fn new(rollouts: &'a Rollouts<'a>, positions: &'a Positions) -> Result<Self> {
        let (opinion, trails) = (SecondOpinion::new(rollouts)?, Trails::new(rollouts.study));
        Ok(Self { rollouts, positions, opinion, trails })
    }

    /// The gains of `better` over what was played on `turn`, and over the slips that followed at
    /// once.
    pub fn gains(&self, turn: Turn, pac: PacId, better: Move) -> Option<Gains> {
        let (played, better) =
            (self.opinion.of_played(turn, pac)?, self.opinion.of_move(turn, pac, better)?);
        let later = self.opinion.slips_from(turn, pac).into_iter().skip(1);
        Some(Gains {
            route: played.route_points + later.map(|slip| slip.route_points).sum::<f64>()
                - better.route_points,
            fight: played.fight_points - better.fight_points,
            pellets: self.pellet_gain(turn, pac, better)?,
            nearness: self.nearness(turn, pac)?,
        })
    }

    /// The part of a price on `turn` that `gains` make up.
    pub fn of_gains(&self, turn: Turn, gains: Gains) -> f64 {
        let harvest = lasting_share(self.positions, turn) * gains.harvest();
        self.positions.worth(turn, HARVEST_SHARE * harvest + FIGHT_SHARE * gains.fight)
    }

    /// The pellets that `pac` ate in so many `turns` from `first` on.
    pub fn meals(&self, first: Turn, id: PacId, turns: usize) -> usize {
        let pac = PacRef { player: self.rollouts.study.side, id };
        let is_counted =
            |meal: &&Meal| meal.pac == pac && meal.turn >= first && meal.turn.since(first) < turns;
        self.trails.eaten.iter().flatten().filter(is_counted).count()
    }

    fn nearness(&self, turn: Turn, pac: PacId) -> Option<f64> {
        let (study, belief) = (self.rollouts.study, self.rollouts.belief(turn)?);
        let here = study.pac_turn(turn, pac)?.pac.cell;
        let has_pellet = |steps| {
            study
                .tables
                .ring(here, steps)
                .iter()
                .any(|&cell| belief.pellet_chances[cell] >= LIKELY_PELLET)
        };
        let farthest = NEARNESS_WEIGHTS.len();
        let steps = (1..farthest).find(|&steps| has_pellet(steps)).unwrap_or(farthest);
        Some(NEARNESS_WEIGHTS[steps - 1])
    }

    /// The turns from `turn` on over which pellets are counted. A log does not show what its last
    /// turn ate.
    fn horizon(&self, turn: Turn) -> usize {
        let replay = &self.rollouts.study.replay;
        (replay.last_turn().since(turn) + usize::from(replay.truth.is_some()))
            .min(MOST_REPEATED_TURNS)
    }

    /// The lesser of what `better` had over the way taken, as things stood and by what the side
    /// could know.
    fn pellet_gain(&self, turn: Turn, pac: PacId, better: &Rating) -> Option<f64> {
        let (study, belief, horizon) =
            (self.rollouts.study, self.rollouts.belief(turn)?, self.horizon(turn));
        let in_reach = self.cells_in_reach(turn, pac, better)?;
        let pac_turns =
            (0..horizon).filter_map(|later| study.pac_turn(turn.offset(later as isize), pac));
        let walked: CellSet =
            pac_turns.flat_map(|pac_turn| pac_turn.walked.iter().copied()).collect();
        let expected =
            |cells: &CellSet| cells.iter().map(|cell| belief.pellet_chances[cell]).sum::<f64>();
        let real = study.replay.true_turn(turn).map_or(expected(&in_reach), |truth| {
            in_reach.iter().filter(|&cell| truth.game.board().points[cell] > 0).count() as f64
        });
        let known = expected(&in_reach) - expected(&walked);
        Some(known.min(real - self.meals(turn, pac, horizon) as f64))
    }

    /// The cells that the route of `rating` would have come to before an enemy did, and that no
    /// team-mate took.
    fn cells_in_reach(&self, turn: Turn, id: PacId, rating: &Rating) -> Option<CellSet> {
        let (study, horizon) = (self.rollouts.study, self.horizon(turn));
        let timetable = Timetable::of(&study.pac_turn(turn, id)?.pac);
        let pause = usize::from(matches!(rating.command, Command::Wait | Command::Switch(_)));
        let is_in_reach = |&(step, &cell): &(usize, &Cell)| {
            let arrival = timetable.arrival(step).turns() - 1 + pause;
            let is_taken = |meal: Meal| match meal.pac.player == study.side {
                true => meal.pac.id != id && meal.turn.since(turn) < horizon,
                false => meal.turn.since(turn) < arrival,
            };
            arrival < horizon && !self.trails.eaten[cell].is_some_and(is_taken)
        };
        Some((1..).zip(&rating.route).filter(is_in_reach).map(|(_, &cell)| cell).collect())
    }
}

/// The share of a harvest lost on `turn` that stays lost. Late in a match, pacs have steps to spare
/// and make up for more.
pub fn lasting_share(positions: &Positions, turn: Turn) -> f64 {
    (positions.points_left(turn) / PLENTY_OF_POINTS).min(1.0).powf(SCARCITY_POWER)
}

/// From its gain in rollouts, and the part that [`Prices::of_gains`] gives.
pub fn of_mistake(rollout_gain: Estimate, other_part: f64) -> Estimate {
    rollout_gain.map(|gain| ROLLOUT_SHARE * gain + other_part)
}

pub fn of_bad_luck(rollout_gain: Estimate) -> Estimate {
    rollout_gain.map(|gain| BAD_LUCK_SHARE * gain)
}
