//! Who plays each side in a playout, and how they are varied so that no two playouts are alike.

use std::fmt;
use std::ops::Range;

use super::belief::fraction;
use crate::analysis::stand_in::StandIn;
use crate::analysis::study::{Reproduction, Study};
use crate::analysis::words::percent;
use crate::bot::belief::memory::Memory;
use crate::bot::weights::{Kind, TABLE};
use crate::bot::Bot;
use crate::game::command::Orders;
use crate::game::random::Random;
use crate::game::turn::Turn;

/// A weight moves by up to this share of its distance from 0 or from the end of its range.
const WEIGHT_SPREAD: f64 = 0.3;
/// Each pellet's value moves by up to this, which breaks ties between routes differently.
const PELLET_SPREAD: f64 = 0.2;
/// What a bot that has no discount may be given.
const DISCOUNTS: Range<f64> = 0.65..0.95;

/// Who plays for one side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Identity {
    /// Our engine played it, and plays on with the same weights.
    Itself,
    /// The preset that gives the largest share of its recorded moves.
    StandIn { preset: &'static str, agreement: f64 },
    /// The file has none of its moves, so whoever plays the reviewed side plays it too.
    Unknown,
}

impl Identity {
    /// Whether it makes every move that the recorded bot made.
    pub fn is_exact(self) -> bool {
        matches!(self, Self::Itself | Self::StandIn { agreement: 1.0, .. })
    }
}

/// What follows "plays".
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Itself => f.write_str("with its own weights"),
            Self::StandIn { preset, agreement } => {
                write!(f, "as {preset}, which makes {} of its moves", percent(agreement))
            }
            Self::Unknown => f.write_str("in the same way, since its moves are unknown"),
        }
    }
}

/// The engine as one side of a match, on each of its turns.
pub struct PlayerModel {
    pub identity: Identity,
    /// Each has taken in its turn's input.
    bots: Vec<Option<Bot>>,
}

impl PlayerModel {
    pub fn new(study: &Study) -> Self {
        let sent = Orders::default();
        let mut bots = Vec::new();
        if study.is_built_in() && !matches!(study.reproduction(), Reproduction::DiffersFrom(_)) {
            for turn in study.replay.turns() {
                bots.push(study.rerun(turn).map(|rerun| Bot {
                    weights: (*rerun.weights).clone(),
                    memory: rerun.memory.clone(),
                    sent,
                }));
            }
            return Self { identity: Identity::Itself, bots };
        }
        let StandIn { preset, agreement } = StandIn::for_side(study);
        let weights = preset.weights();
        let mut memory = Memory::new(study.tables.clone());
        for turn in study.replay.turns() {
            let has_input = study.observe(&mut memory, turn, &weights);
            bots.push(has_input.then(|| Bot {
                weights: weights.clone(),
                memory: memory.clone(),
                sent,
            }));
        }
        Self { identity: Identity::StandIn { preset: preset.name, agreement }, bots }
    }

    pub fn bot(&self, turn: Turn) -> Option<&Bot> {
        self.bots.get(turn.index())?.as_ref()
    }

    /// Whether it tracks enemies or looks ahead, which makes it several times slower.
    pub fn is_slow(&self) -> bool {
        self.bots.iter().flatten().any(|bot| bot.weights.guesses > 0 || bot.weights.look_ahead)
    }
}

/// One way of varying the players, beside moving their weights.
///
/// A single way would leave some of their quirks in every playout, and a move that merely exploits
/// those would look good. So the seeds take the ways in turn.
#[derive(Clone, Copy)]
pub struct Variation {
    adds_discount: bool,
    breaks_ties: bool,
}

impl Variation {
    pub const COUNT: usize = 4;

    pub fn of_seed(seed: u64) -> Self {
        Self { adds_discount: seed % 2 == 1, breaks_ties: seed / 2 % 2 == 1 }
    }
}

/// Makes `bot` another bot of the same kind and about the same strength. How it fights is varied
/// only where that is not known.
pub fn vary(bot: &mut Bot, identity: Identity, variation: Variation, random: &mut Random) {
    for spec in TABLE {
        let is_known = identity.is_exact() && !spec.group.shapes_routes();
        if is_known || spec.kind == Kind::Switch || spec.group.shapes_memory() {
            continue;
        }
        let value = spec.value_in(&bot.weights);
        let mut room = value.abs();
        if value < spec.max {
            room = room.min(spec.max - value);
        }
        spec.set_in(&mut bot.weights, value + WEIGHT_SPREAD * room * signed_fraction(random));
    }
    if bot.weights.discount == 0.0 && variation.adds_discount {
        bot.weights.discount =
            DISCOUNTS.start + (DISCOUNTS.end - DISCOUNTS.start) * fraction(random);
    }
    if variation.breaks_ties {
        for value in bot.memory.pellets.iter_mut() {
            *value *= 1.0 + PELLET_SPREAD * signed_fraction(random);
        }
    }
}

/// A number from -1 up to 1.
fn signed_fraction(random: &mut Random) -> f64 {
    2.0 * fraction(random) - 1.0
}

/// Makes `bot` many times faster, for a first look. It keeps its doubts about the pellets.
pub fn make_quick(bot: &mut Bot) {
    if let Some(tracker) = bot.memory.tracker.take() {
        for (value, chance) in bot.memory.pellets.iter_mut().zip(tracker.chance.iter()) {
            *value *= chance;
        }
    }
    bot.weights = bot.weights.quick();
}
