//! Plays the games of a race or a proof: several sets of edits on each board.

use std::ops::ControlFlow;

use anyhow::Result;

use super::state::Reached;
use crate::analysis::what_if::engine::{Engine, Values};
use crate::arena::experiments::game_result::GameResult;
use crate::arena::experiments::played_game::{play_together, Substitute};
use crate::arena::experiments::schedule::Schedule;
use crate::arena::experiments::series::Rules;
use crate::arena::experiments::standings::forfeit_in_words;
use crate::arena::experiments::workers::Workers;
use crate::arena::players::builds::RebuildGuard;
use crate::arena::players::player_spec::PlayerSpec;
use crate::bot::io::debug_log::Detail;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::support::thread_pool::run_in_order;

/// All that stays the same during a round.
pub struct Setting<'a> {
    pub engine: &'a Engine,
    /// The best values so far, over which edits are laid.
    pub values: Values,
    pub opponents: &'a [PlayerSpec],
    pub schedule: Schedule,
    pub rules: Rules,
    pub guard: &'a RebuildGuard,
    pub workers: &'a Workers,
}

/// One map, opponent and side. The other side would be nearly the same game again.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub seed: Seed,
    pub opponent: usize,
    pub side: Player,
}

/// The edits that play one game together, as indices into a list of edits.
pub type Hand = Vec<usize>;

/// A board, and the hands that play it.
pub struct Deal {
    pub board: Board,
    pub hands: Vec<Hand>,
}

impl Setting<'_> {
    /// At least `count` boards on unused seeds. Those of one seed are next to each other.
    pub fn boards(&self, reached: &mut Reached, count: usize) -> Vec<Board> {
        let mut boards = Vec::new();
        while boards.len() < count {
            reached.next_seed -= 1;
            let fixture = self.schedule.fixture(reached.next_seed);
            for opponent in fixture.opponents {
                let side = Player::BOTH[(fixture.seed + opponent as Seed).rem_euclid(2) as usize];
                boards.push(Board { seed: fixture.seed, opponent, side });
            }
        }
        boards
    }

    /// Gives `take` each deal with a game for each of its hands. `reached` counts them.
    pub fn play(
        &self,
        edits: &[Values],
        deals: Vec<Deal>,
        reached: &mut Reached,
        mut take: impl FnMut(&Deal, &[GameResult], &Reached),
    ) -> Result<()> {
        let played = run_in_order(
            self.workers.jobs,
            deals.iter(),
            |deal| Ok((deal, self.play_deal(edits, deal)?)),
            |(deal, games)| {
                self.guard.check()?;
                for (hand, game) in deal.hands.iter().zip(&games) {
                    self.count(edits, hand, game, reached);
                }
                take(deal, &games, reached);
                Ok(ControlFlow::Continue(()))
            },
        );
        // A half-written program fails to start, and the rebuild is the cause to report.
        self.guard.check()?;
        played
    }

    pub fn player(&self, edits: &[Values], hand: &[usize]) -> PlayerSpec {
        let mut values = self.values.clone();
        for &edit in hand {
            values.0.extend(edits[edit].0.clone());
        }
        PlayerSpec::of(self.engine, &values, "candidate")
    }

    fn play_deal(&self, edits: &[Values], Deal { board, hands }: &Deal) -> Result<Vec<GameResult>> {
        let Board { seed, opponent, side } = *board;
        let players: Vec<PlayerSpec> = hands.iter().map(|hand| self.player(edits, hand)).collect();
        let start = self.rules.runner(seed, Detail::Off, &self.workers.progress);
        let leaders = PerPlayer::by_side(side, &players[0], &self.opponents[opponent]);
        let others: Vec<_> =
            players[1..].iter().map(|player| Substitute { side, player }).collect();
        let games = play_together(&start, leaders, &others, true)?;
        let games = games.leading.iter().chain(&games.substitutes);
        Ok(games.map(|game| game.result(seed, opponent, side)).collect())
    }

    fn count(&self, edits: &[Values], hand: &Hand, game: &GameResult, reached: &mut Reached) {
        reached.games += 1;
        if let Some(words) = forfeit_in_words(&game.ours, game) {
            reached.forfeits.add(self.player(edits, hand).name(), 1, words);
        }
        if let Some(words) = forfeit_in_words(&game.theirs, game) {
            reached.forfeits.add(self.opponents[game.opponent].name(), 1, words);
        }
    }
}
