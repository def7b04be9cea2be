//! Narrows many edits down to a few, by successive halving.
//!
//! On each board the edits are dealt into hands, and each hand plays one game. An edit is credited
//! with how much better its hand did than the others. Its companions are new each time, so what
//! they add averages out.

use anyhow::Result;

use super::games::{Deal, Hand, Setting};
use super::state::Reached;
use crate::analysis::what_if::engine::Values;
use crate::arena::experiments::game_result::GameResult;
use crate::game::random::Random;

/// The most edits that come out of a race.
const FINALISTS: usize = 12;
/// More edits in a hand give each more games, but more often one that spoils the game for all.
const HAND_SIZE: usize = 6;
/// The margin that earns half the reward of a rout.
const HALF_REWARD_MARGIN: f64 = 10.0;

/// One edit in the race.
#[derive(Clone, Copy)]
struct Runner {
    edit: usize,
    credit: f64,
    games: f64,
}

/// The best few of `edits` after about `games` games. No two of them set the same weight.
pub fn run(
    setting: &Setting<'_>,
    edits: &[Values],
    games: usize,
    random: &mut Random,
    reached: &mut Reached,
    watch: &mut impl FnMut(&Reached),
) -> Result<Vec<Values>> {
    let mut runners: Vec<Runner> =
        (0..edits.len()).map(|edit| Runner { edit, credit: 0.0, games: 0.0 }).collect();
    let heats = (edits.len() / FINALISTS).max(4).ilog2() as usize;
    for _ in 0..heats {
        let mut deals = Vec::new();
        let mut planned = 0;
        while planned < (games / heats).max(1) {
            for board in setting.boards(reached, 1) {
                let hands = deal(edits, &mut runners, random);
                planned += hands.len();
                deals.push(Deal { board, hands });
            }
        }
        runners.sort_by_key(|runner| runner.edit);
        setting.play(edits, deals, reached, |deal, games, reached| {
            credit(&mut runners, deal, games);
            watch(reached);
        })?;
        runners.sort_by(|a, b| b.mean().total_cmp(&a.mean()));
        runners.truncate(runners.len().div_ceil(2));
    }

    let mut finalists: Vec<Values> = Vec::new();
    for Runner { edit, .. } in runners {
        if finalists.len() < FINALISTS && !finalists.iter().any(|other| clash(other, &edits[edit]))
        {
            finalists.push(edits[edit].clone());
        }
    }
    Ok(finalists)
}

impl Runner {
    fn mean(&self) -> f64 {
        self.credit / self.games.max(1.0)
    }
}

/// Puts each runner into the smallest hand that does not set its weight yet.
fn deal(edits: &[Values], runners: &mut [Runner], random: &mut Random) -> Vec<Hand> {
    random.shuffle(runners);
    let mut hands = vec![Hand::new(); runners.len().div_ceil(HAND_SIZE).max(2)];
    for &Runner { edit, .. } in runners.iter() {
        let free = hands
            .iter_mut()
            .filter(|hand| !hand.iter().any(|&other| clash(&edits[other], &edits[edit])));
        match free.min_by_key(|hand| hand.len()) {
            Some(hand) => hand.push(edit),
            None => hands.push(vec![edit]),
        }
    }
    hands
}

/// `runners` must be in the order of their edits.
fn credit(runners: &mut [Runner], deal: &Deal, games: &[GameResult]) {
    let total: f64 = games.iter().map(reward).sum();
    for (hand, game) in deal.hands.iter().zip(games) {
        let others = (total - reward(game)) / (games.len() - 1) as f64;
        for edit in hand {
            if let Ok(index) = runners.binary_search_by_key(edit, |runner| runner.edit) {
                runners[index].credit += reward(game) - others;
                runners[index].games += 1.0;
            }
        }
    }
}

/// From -1 to 1. Unlike a count of wins, it tells a narrow loss from a rout, so even a bot that
/// loses every game can climb.
fn reward(game: &GameResult) -> f64 {
    let margin = f64::from(game.margin());
    margin / (margin.abs() + HALF_REWARD_MARGIN)
}

/// Whether two edits set the same weight.
fn clash(edit: &Values, other: &Values) -> bool {
    edit.0.keys().any(|name| other.0.contains_key(name))
}
