//! Plays one game, and with it the games in which other versions take one of its sides.
//!
//! Until such a version first gives another command, its game is the same game. So where all are
//! the linked engine, those turns are played once, and the version only plans them.

use anyhow::Result;

use super::game_result::{GameResult, SideResult};
use crate::analysis::incidents::standing::FreezeCounter;
use crate::arena::match_runner::{Agent, MatchRunner};
use crate::arena::players::linked_engine::EngineAgent;
use crate::arena::players::player_spec::PlayerSpec;
use crate::game::command::Orders;
use crate::game::pac::{PerPlayer, Player};
use crate::game::random::Seed;
use crate::game::referee::TurnReport;
use crate::game::turn::Turn;
use crate::replay::match_file::{Match, Reply};

/// A game that has just been played, with all that might be kept of it.
#[derive(Clone)]
pub struct PlayedGame {
    sides: PerPlayer<SideResult>,
    orders: Vec<PerPlayer<Orders>>,
}

/// A version that takes one side of the leading game.
#[derive(Clone, Copy)]
pub struct Substitute<'a> {
    pub side: Player,
    pub player: &'a PlayerSpec,
}

/// The games of [`play_together`].
pub struct Games {
    /// `None` if it was not needed, and was given up.
    pub leading: Option<PlayedGame>,
    pub substitutes: Vec<PlayedGame>,
}

/// A game under way.
#[derive(Clone)]
struct Play {
    runner: MatchRunner,
    notes: Notes,
}

/// What is noted of each turn, beside the record.
#[derive(Clone, Default)]
struct Notes {
    freezes: FreezeCounter,
    orders: Vec<PerPlayer<Orders>>,
}

/// A substitute whose game is still the leading one.
struct Follower {
    /// Its place among the substitutes.
    index: usize,
    side: Player,
    agent: EngineAgent,
}

/// Plays the game of `leaders` from `start`, and that of each substitute.
pub fn play_together(
    start: &MatchRunner,
    leaders: PerPlayer<&PlayerSpec>,
    substitutes: &[Substitute<'_>],
    needs_leading: bool,
) -> Result<Games> {
    let mut games = Games { leading: None, substitutes: Vec::new() };
    let mut shared: Vec<Option<PlayedGame>> = vec![None; substitutes.len()];
    if let [Some(red), Some(blue)] = leaders.0.map(|leader| leader.linked_agent(start)) {
        let agents = PerPlayer([red, blue]);
        games.leading =
            share_turns(start, leaders, agents, substitutes, needs_leading, &mut shared)?;
    } else if needs_leading {
        games.leading = Some(PlayedGame::play(start.clone(), leaders)?);
    }
    for (substitute, game) in substitutes.iter().zip(shared) {
        games.substitutes.push(match game {
            Some(game) => game,
            None => PlayedGame::play(start.clone(), substitute.among(leaders))?,
        });
    }
    Ok(games)
}

/// Plays the leading game, and fills in the game of each substitute that can follow it.
fn share_turns(
    start: &MatchRunner,
    leaders: PerPlayer<&PlayerSpec>,
    mut agents: PerPlayer<EngineAgent>,
    substitutes: &[Substitute<'_>],
    needs_leading: bool,
    games: &mut [Option<PlayedGame>],
) -> Result<Option<PlayedGame>> {
    let mut followers = Vec::new();
    for (index, Substitute { side, player }) in substitutes.iter().enumerate() {
        if let Some(agent) = player.linked_agent(start) {
            followers.push(Follower { index, side: *side, agent });
        }
    }
    let mut play = Play { runner: start.clone(), notes: Notes::default() };
    while !play.runner.game.is_over() {
        if followers.is_empty() && !needs_leading {
            return Ok(None);
        }
        play.runner.conditions.progress.check()?;
        let inputs = PerPlayer::from_fn(|side| play.runner.game.observe(side));
        let replies = PerPlayer::from_fn(|side| agents[side].play(&inputs[side]));
        for mut follower in std::mem::take(&mut followers) {
            let side = follower.side;
            let reply = follower.agent.play_beside(&agents[side], &inputs[side]);
            if reply.answer == replies[side].answer {
                followers.push(follower);
                continue;
            }
            let mut fork = play.clone();
            fork.play_turn(PerPlayer::by_side(side, reply, replies[side.opponent()].clone()));
            let mut rival = agents[side.opponent()].clone();
            fork.play_out(PerPlayer::by_side(side, &mut follower.agent, &mut rival))?;
            games[follower.index] = Some(fork.finish(substitutes[follower.index].among(leaders)));
        }
        play.play_turn(replies);
    }
    let leading = play.finish(leaders);
    for follower in followers {
        games[follower.index] = Some(leading.clone());
    }
    Ok(Some(leading))
}

impl<'a> Substitute<'a> {
    fn among(self, leaders: PerPlayer<&'a PlayerSpec>) -> PerPlayer<&'a PlayerSpec> {
        PerPlayer::by_side(self.side, self.player, leaders[self.side.opponent()])
    }
}

impl PlayedGame {
    pub fn play(runner: MatchRunner, players: PerPlayer<&PlayerSpec>) -> Result<Self> {
        Ok(Play::whole(runner, players)?.finish(players))
    }

    /// The same, with the record of the game.
    pub fn record(runner: MatchRunner, players: PerPlayer<&PlayerSpec>) -> Result<(Self, Match)> {
        let play = Play::whole(runner, players)?;
        let record = play.runner.record.clone();
        Ok((play.finish(players), record))
    }

    /// The game as the player on `side` saw it.
    pub fn result(&self, seed: Seed, opponent: usize, side: Player) -> GameResult {
        GameResult {
            seed,
            opponent,
            side,
            turns: self.orders.len(),
            ours: self.sides[side].clone(),
            theirs: self.sides[side.opponent()].clone(),
            baseline: None,
            parts_on: None,
            is_opponent_erratic: false,
        }
    }

    /// The first turn on which a command differs from `other`'s.
    pub fn first_difference(&self, other: &Self) -> Option<Turn> {
        let mut turns = self.orders.iter().zip(&other.orders);
        if let Some(index) = turns.position(|(ours, theirs)| ours != theirs) {
            return Some(Turn::from_index(index));
        }
        // With the same commands, only a forfeit ends one game before the other.
        if self.orders.len() == other.orders.len() {
            return None;
        }
        Some(Turn::from_index(self.orders.len().min(other.orders.len()) - 1))
    }

    /// Whether `side` gave other commands than in `other`, though its input was still the same.
    pub fn is_erratic(&self, other: &Self, side: Player) -> bool {
        let has_forfeited = self.sides[side].has_forfeited() || other.sides[side].has_forfeited();
        let mut turns = self.orders.iter().zip(&other.orders);
        let parting = turns.find(|(ours, theirs)| ours != theirs);
        !has_forfeited && parting.is_some_and(|(ours, theirs)| ours[side] != theirs[side])
    }
}

impl Play {
    fn whole(runner: MatchRunner, players: PerPlayer<&PlayerSpec>) -> Result<Self> {
        let mut red = players[Player::Red].start(&runner)?;
        let mut blue = players[Player::Blue].start(&runner)?;
        let mut play = Self { runner, notes: Notes::default() };
        play.play_out(PerPlayer([&mut *red, &mut *blue]))?;
        Ok(play)
    }

    fn play_turn(&mut self, replies: PerPlayer<Reply>) {
        self.notes.take(&self.runner.play_turn(replies));
    }

    fn play_out(&mut self, agents: PerPlayer<&mut dyn Agent>) -> Result<()> {
        self.runner.play_out(agents, |report| self.notes.take(report))
    }

    fn finish(self, players: PerPlayer<&PlayerSpec>) -> PlayedGame {
        let Notes { freezes, orders } = self.notes;
        let sides = PerPlayer::from_fn(|side| {
            SideResult::of(
                &self.runner,
                side,
                players[side],
                freezes.freezes(side, &self.runner.game),
            )
        });
        PlayedGame { sides, orders }
    }
}

impl Notes {
    fn take(&mut self, report: &TurnReport) {
        self.freezes.watch(report);
        self.orders.push(PerPlayer::from_fn(|player| report.answers[player].orders));
    }
}
