//! The price of a move: how much more of the points a side takes with another, when the match is
//! played to its end with each.

use std::ops::Range;

use anyhow::{Context, Result};

use super::effect::{Comparison, Effect};
use super::estimate::Estimate;
use super::example::Example;
use super::players::{Identity, Variation};
use super::playout::{Basis, Choice, Continuation, Ending, Length, Playouts};
use crate::bot::forced_move::Move;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

/// A move that costs less than this is not worth an author's time, however sure that is.
pub const LEAST_COST: f64 = 0.05;
/// Prices use the seeds from here on. The choice of the moves to price uses lower ones only.
pub const FIRST_SEED: u64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    /// What the other way gains over the one played, as a share of the points: 1 is a win in place
    /// of a loss.
    pub gain: Estimate,
    /// The share of the points that the side takes as played.
    pub played_share: f64,
    pub basis: Basis,
    /// Who played the reviewed side, and who its opponent.
    pub players: [Identity; 2],
    /// How often each way was played to the end.
    pub playouts: usize,
    /// In how many of those the other way had the better result, and the worse.
    pub better_in: usize,
    pub worse_in: usize,
    /// A playout of the other way that can be watched: the first in which it does better, if any.
    pub example: Example,
}

/// Another move than the one played, with its price.
#[derive(Clone, Debug, PartialEq)]
pub struct PricedMove {
    pub action: Move,
    pub price: Price,
    /// What the move played does worse. It says little unless this move is clearly better.
    pub effect: Effect,
}

impl Price {
    /// `results` are those of the way played, one for each of the other way's `endings`.
    fn new(
        playouts: &Playouts<'_>,
        other: Continuation,
        results: &[f64],
        endings: &[Ending],
    ) -> Self {
        let pairs = endings.iter().zip(results);
        let gains: Vec<f64> = pairs.map(|(ending, played)| ending.result - played).collect();
        let first_better = gains.iter().position(|&gain| gain > 0.0).unwrap_or(0);
        Self {
            gain: Estimate::across_kinds(&gains, Variation::COUNT),
            played_share: Estimate::of(results).mean,
            basis: playouts.best_basis(other.turn),
            players: playouts.identities(),
            playouts: gains.len(),
            better_in: gains.iter().filter(|&&gain| gain > 0.0).count(),
            worse_in: gains.iter().filter(|&&gain| gain < 0.0).count(),
            example: Example { continuation: other, seed: FIRST_SEED + first_better as u64 },
        }
    }

    /// What answering on `turn` would have gained over a forfeit with this `result`.
    pub fn of_answering(playouts: &Playouts<'_>, turn: Turn, result: f64) -> Result<Self> {
        let answered = Continuation { turn, choice: Choice::Answered };
        let basis = playouts.best_basis(turn);
        let endings = playouts.run(&[(answered, basis)], Length::ToTheEnd, seeds(playouts))?;
        Ok(Self::new(playouts, answered, &vec![result; endings[0].len()], &endings[0]))
    }

    /// The share of the points that the side takes the other way.
    pub fn other_share(&self) -> f64 {
        self.played_share + self.gain.mean
    }

    pub fn is_clearly_better(&self) -> bool {
        self.gain.low() > 0.0
    }

    /// Whether the reviewed bot was played by a preset that moves differently. The bot itself may
    /// then gain nothing by the other way.
    pub fn is_of_stand_in(&self) -> bool {
        !self.players[0].is_exact()
    }

    /// What can be said of a move that is clearly better in the playouts.
    pub fn verdict(&self) -> &'static str {
        if self.is_of_stand_in() {
            "may have been better"
        } else if self.gain.low() < LEAST_COST {
            "was probably better"
        } else {
            "was better"
        }
    }

    /// The ends of the 95% interval, as far as a gain can reach.
    pub fn interval(&self) -> [f64; 2] {
        [self.gain.low().max(-1.0), self.gain.high().min(1.0)]
    }

    /// The gain in points, with its margin: `+31 ±9`.
    pub fn figure(&self) -> String {
        let points = (100.0 * self.gain.mean).round() as i32;
        let points = if points == 0 { "0".to_owned() } else { format!("{points:+}") };
        format!("{} ±{:.0}", points.replace('-', "−"), 100.0 * self.gain.margin())
    }

    /// How it was measured, in a few sentences.
    pub fn method(&self) -> String {
        format!(
            "{} The result was better than as played in {} of them, and worse in {}.",
            self.set_up(),
            self.better_in,
            self.worse_in
        )
    }

    /// What all the prices of a review have in common.
    pub fn set_up(&self) -> String {
        let players = match self.players {
            [Identity::Itself, Identity::Itself] => "Both play with their own weights".to_owned(),
            [ours, theirs] => format!("The bot plays {ours}, and its opponent {theirs}"),
        };
        let start = match self.basis {
            Basis::Truth => "the true position",
            Basis::Belief => "positions drawn from what the bot could know",
        };
        format!(
            "It comes from {} games played to the end from {start}, with the players varied a \
             little. {players}.",
            self.playouts
        )
    }
}

fn seeds(playouts: &Playouts<'_>) -> Range<u64> {
    FIRST_SEED..FIRST_SEED + playouts.pairs()
}

/// Prices each of `actions` against what `pac` did on `turn`. A move's price does not depend on
/// what it is priced with, so it is the same in a moment and among the options.
pub fn price_moves(
    playouts: &Playouts<'_>,
    turn: Turn,
    pac: PacId,
    actions: &[Move],
) -> Result<Vec<PricedMove>> {
    let basis = playouts.best_basis(turn);
    let mut choices = vec![Choice::AsPlayed(pac)];
    choices.extend(actions.iter().map(|&action| Choice::Instead(pac, action)));
    let continuations: Vec<_> =
        choices.into_iter().map(|choice| (Continuation { turn, choice }, basis)).collect();
    let endings = playouts.run(&continuations, Length::ToTheEnd, seeds(playouts))?;
    let played = &endings[0];
    let results: Vec<f64> = played.iter().map(|ending| ending.result).collect();
    let belief = playouts.belief(turn).context("the file lacks the input of that turn")?;

    let mut priced = Vec::new();
    for (index, &action) in actions.iter().enumerate() {
        let other = &endings[index + 1];
        let comparison = Comparison {
            maze: &playouts.study.tables.maze,
            pac,
            played: played.iter().map(|ending| &ending.events).collect(),
            other: other.iter().map(|ending| &ending.events).collect(),
            pac_worth: belief.memory.pac_worth(),
            margin_gain: mean_margin(other) - mean_margin(played),
        };
        let price = Price::new(playouts, continuations[index + 1].0, &results, other);
        priced.push(PricedMove { action, price, effect: comparison.main_effect() });
    }
    Ok(priced)
}

fn mean_margin(endings: &[Ending]) -> f64 {
    endings.iter().map(|ending| ending.margin).sum::<f64>() / endings.len() as f64
}

/// Whether `action` is better also in positions drawn from what the side could know: by more than
/// one standard error, in half as many playouts as a price has.
pub fn could_be_known(
    playouts: &Playouts<'_>,
    turn: Turn,
    pac: PacId,
    action: Move,
) -> Result<bool> {
    let choices = [Choice::AsPlayed(pac), Choice::Instead(pac, action)];
    let continuations = choices.map(|choice| (Continuation { turn, choice }, Basis::Belief));
    let seeds = FIRST_SEED..FIRST_SEED + playouts.pairs() / 2;
    let endings = playouts.run(&continuations, Length::ToTheEnd, seeds)?;
    let pairs = endings[0].iter().zip(&endings[1]);
    let gains: Vec<f64> = pairs.map(|(played, other)| other.promise - played.promise).collect();
    let gain = Estimate::of(&gains);
    Ok(gain.mean > gain.standard_error)
}
