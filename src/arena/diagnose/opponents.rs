//! Picks opponents against which a bot is neither hopeless nor safe, since only there can a part
//! change results.

use std::ops::{ControlFlow, RangeInclusive};

use anyhow::Result;

use crate::arena::experiments::lineup::Lineup;
use crate::arena::experiments::schedule::Schedule;
use crate::arena::experiments::series::{Rules, Series};
use crate::arena::experiments::standings::Standings;
use crate::arena::experiments::workers::Workers;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::weights::presets::PRESETS;
use crate::game::random::Seed;

/// They are far from the seeds that a diagnosis plays, so that the choice does not bend its result.
const SCOUTING_SEEDS: RangeInclusive<Seed> = 9_000_001..=9_000_012;
/// The bot's share of the points against a fit opponent. It leaves more room to gain than to lose.
const FIT_SCORES: RangeInclusive<f64> = 0.2..=0.7;
const BEST_SCORE: f64 = 0.4;
const MOST_OPPONENTS: usize = 2;

/// The fittest of the `field` and the presets, or else the player's own copy.
pub fn pick_opponents(
    player: &PlayerSpec,
    field: &[PlayerSpec],
    rules: Rules,
    workers: &Workers,
) -> Result<Vec<PlayerSpec>> {
    let presets = PRESETS.iter().map(|preset| PlayerSpec::engine(preset.name, preset.weights()));
    let mut candidates: Vec<PlayerSpec> = Vec::new();
    for candidate in field.iter().cloned().chain(presets) {
        if !candidates.iter().chain([player]).any(|known| known.plays_like(&candidate)) {
            candidates.push(candidate);
        }
    }
    let lineup = Lineup::of(&plain_series(player, &candidates, rules));
    let guard = RebuildGuard::new(lineup.players(), &workers.progress);
    let schedule = Schedule::full(candidates.len());
    let mut standings = Standings::new(&lineup.series(0));
    workers.play(&lineup, &guard, SCOUTING_SEEDS.map(|seed| schedule.fixture(seed)), |rounds| {
        standings.add_round(&rounds[0]);
        Ok(ControlFlow::Continue(()))
    })?;

    let scores = standings.against.iter().map(|tally| tally.sample.score().value);
    let mut fit: Vec<(f64, PlayerSpec)> = scores.zip(candidates).collect();
    fit.retain(|(score, _)| FIT_SCORES.contains(score));
    fit.sort_by(|(a, _), (b, _)| (a - BEST_SCORE).abs().total_cmp(&(b - BEST_SCORE).abs()));
    if fit.is_empty() {
        return Ok(vec![player.clone()]);
    }
    Ok(fit.into_iter().take(MOST_OPPONENTS).map(|(_, opponent)| opponent).collect())
}

/// `player` as it is, on every seed against every opponent.
pub(super) fn plain_series(player: &PlayerSpec, opponents: &[PlayerSpec], rules: Rules) -> Series {
    Series {
        player: player.clone(),
        baseline: None,
        opponents: opponents.to_vec(),
        rules,
        is_thinned: false,
    }
}
