//! Tests the edits that give a wanted move, and ranks them by what they do to the whole bot.

use anyhow::Result;

use super::series::Rules;
use super::test::{Length, Test};
use super::variants::{edit_name, switches_off};
use super::verdict::Verdict;
use crate::analysis::fix::Fix;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::players::player_spec::PlayerSpec;
use crate::arena::stats::score::Estimate;
use crate::game::random::Seed;
use crate::support::progress::Progress;

/// Shorter than a usual test, since there are up to eight edits.
pub const LENGTH: Length = Length { seeds: 100, may_stop_early: true };

/// What an edit is worth, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    Stronger,
    Unclear,
    /// It is not clearly stronger, and gives the move by setting weights to 0.
    SwitchesOff,
    Harmful,
}

impl Merit {
    pub fn of(fix: &Fix, gain: Estimate) -> Self {
        match Verdict::of(gain) {
            Verdict::Stronger => Self::Stronger,
            Verdict::Weaker => Self::Harmful,
            Verdict::Unclear if switches_off(&fix.set) => Self::SwitchesOff,
            Verdict::Unclear => Self::Unclear,
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Stronger => "proven stronger",
            Self::Unclear => "no clear gain",
            Self::SwitchesOff => "just switches a part of the bot off",
            Self::Harmful => "harmful",
        }
    }
}

/// A test with one version for each of `fixes`, and the name of each.
pub fn test_of(
    fixes: &[Fix],
    (engine, values): (&Engine, &Values),
    field: &[PlayerSpec],
    rules: Rules,
    first_seed: Seed,
    progress: &Progress,
) -> Result<(Test, Vec<String>)> {
    let mut names = Vec::new();
    let mut versions = Vec::new();
    for fix in fixes {
        let edited = values.overlaid(&fix.set);
        let name = edit_name(engine.table(), values, &edited);
        versions.push(PlayerSpec::of(engine, &edited, &name));
        names.push(name);
    }
    let baseline = PlayerSpec::of(engine, values, "the baseline");
    Ok((Test::new(baseline, versions, field, rules, first_seed, progress)?, names))
}

/// The indices of `fixes`, by their merit and then by their `gains`.
pub fn ranking(fixes: &[Fix], gains: &[Estimate]) -> Vec<usize> {
    let merit = |index: usize| Merit::of(&fixes[index], gains[index]);
    let mut order = Vec::from_iter(0..fixes.len());
    order.sort_by(|&a, &b| merit(a).cmp(&merit(b)).then(gains[b].value.total_cmp(&gains[a].value)));
    order
}
