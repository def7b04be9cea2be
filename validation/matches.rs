//! Plays the matches that are measured on.

use std::sync::Arc;

use pacscope::unstable::{play_match, Conditions, PerPlayer, Player, PlayerSpec, Study};

/// Red's side of a match between two presets.
pub fn study(presets: [&str; 2], seed: i64) -> Study {
    let players: [PlayerSpec; 2] = presets.map(|name| name.parse().unwrap());
    let runner = play_match(seed, PerPlayer(players.each_ref()), &Conditions::default()).unwrap();
    Study::new(Arc::new(runner.record.rebuild().unwrap()), Player::Red)
}
