//! Plays the matches that are measured on, and reviews them.

use std::num::NonZeroUsize;
use std::sync::Arc;

use pacscope::unstable::{
    play_match, Conditions, Estimate, PerPlayer, Player, PlayerSpec, Progress, Replay, Review,
    Study,
};

/// The released weights, so that the matches stay the same when the preset is tuned.
pub const CHAMPION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/champion.json");

pub fn play(presets: [&str; 2], seed: i64) -> Replay {
    let players: [PlayerSpec; 2] = presets.map(|name| name.parse().unwrap());
    play_match(seed, PerPlayer(players.each_ref()), &Conditions::default())
        .unwrap()
        .record
        .rebuild()
        .unwrap()
}

/// Red's side of a match between two presets.
pub fn study(presets: [&str; 2], seed: i64) -> Study {
    Study::new(Arc::new(play(presets, seed)), Player::Red)
}

pub fn review(study: &Study) -> Review {
    Review::new(study, NonZeroUsize::MIN, &Progress::default(), |_| {}).unwrap()
}

/// The mean of `samples` in per cent, with its 95% interval.
pub fn in_percent(samples: impl IntoIterator<Item = f64>) -> String {
    let Estimate { mean, low, high } =
        Estimate::of(samples.into_iter().map(|sample| 100.0 * sample));
    format!("{mean:.1} ({low:.1} to {high:.1})")
}

/// `hits` of `count`, with Wilson's 95% interval.
pub fn share(hits: usize, count: usize) -> String {
    let (z, total) = (1.96_f64, count as f64);
    let centre = (hits as f64 + z * z / 2.0) / (total + z * z);
    let margin =
        z * (hits as f64 * (total - hits as f64) / total + z * z / 4.0).sqrt() / (total + z * z);
    let [share, low, high] =
        [hits as f64 / total, centre - margin, centre + margin].map(|share| 100.0 * share);
    format!("{hits} of {count}, {share:.0}% ({low:.0} to {high:.0})")
}
