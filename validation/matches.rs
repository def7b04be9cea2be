//! Plays the matches that are measured on, and reviews them.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use pacscope::unstable::{
    play_match, Conditions, Effort, Estimate, PerPlayer, Player, PlayerSpec, Progress, Replay,
    Review, Study,
};

pub fn play(players: [&str; 2], seed: i64) -> Replay {
    let players: [PlayerSpec; 2] = players.map(|name| name.parse().unwrap());
    // No game is to be lost on time because the machine is busy.
    let conditions =
        Conditions { turn_time: Some(Duration::from_secs(5)), ..Conditions::default() };
    let played = play_match(seed, PerPlayer(players.each_ref()), &conditions).unwrap();
    played.record.rebuild().unwrap()
}

/// Red's side of a match between two presets.
pub fn study(presets: [&str; 2], seed: i64) -> Study {
    Study::new(Arc::new(play(presets, seed)), Player::Red)
}

pub fn review(study: &Study, effort: Effort) -> Review {
    Review::new(study, effort, NonZeroUsize::MIN, &Progress::default(), |_| {}).unwrap()
}

/// The mean of `samples` in per cent, with its 95% interval.
pub fn in_percent(samples: impl IntoIterator<Item = f64>) -> String {
    let samples: Vec<f64> = samples.into_iter().map(|sample| 100.0 * sample).collect();
    let estimate = Estimate::of(&samples);
    format!("{:.1} ({:.1} to {:.1})", estimate.mean, estimate.low(), estimate.high())
}

/// `hits` of `count`, with Wilson's 95% interval.
pub fn share(hits: usize, count: usize) -> String {
    const Z: f64 = 1.96;
    let total = count as f64;
    let observed = hits as f64 / total;
    let centre = (hits as f64 + Z * Z / 2.0) / (total + Z * Z);
    let margin = Z * (total * observed * (1.0 - observed) + Z * Z / 4.0).sqrt() / (total + Z * Z);
    let [share, low, high] = [observed, centre - margin, centre + margin].map(|part| 100.0 * part);
    format!("{hits} of {count}, {share:.0}% ({low:.0} to {high:.0})")
}
