//! Plays a few turns on from a decision, many times over, with or without one move changed.
//!
//! At first each pac repeats what it really did, unless the change has reached it. Quick stand-ins
//! for the two bots play the others, and a plain harvest follows. Rollouts with the same seed share
//! their random numbers, so what a change leaves alone cancels out.

use std::num::NonZeroUsize;
use std::ops::{ControlFlow, Range};

use anyhow::{Context, Result};

use super::belief::{fraction, random, Belief};
use super::harvest::harvest;
use super::win_chance::{result, win_chance_by_forecast};
use crate::analysis::snapshot::Snapshot;
use crate::analysis::study::Study;
use crate::bot::forced_move::{ForcedMove, Move};
use crate::bot::plan::team::quick_plan;
use crate::bot::Bot;
use crate::game::board::Board;
use crate::game::command::{answer_line, Command};
use crate::game::league::League;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacId, PacRef, PacType, PerPac, PerPlayer, Player};
use crate::game::random::Random;
use crate::game::referee::Game;
use crate::game::step::EventKind;
use crate::game::turn::Turn;
use crate::support::progress::Progress;
use crate::support::thread_pool::run_in_order;

/// A rollout lasts so many turns. The first few are under the real rules, and on some of those pacs
/// repeat the match.
pub const TURNS: usize = 15;
pub const REAL_TURNS: usize = 5;
pub const MOST_REPEATED_TURNS: usize = 4;
/// A pac stops repeating the match once something is different this near to it.
const NOTICE_DISTANCE: usize = 4;
/// A stand-in values each pellet up to this much more, at random, since bots would otherwise always
/// play alike.
const TASTE: f64 = 1.5;
/// The rollouts that make one task for a thread.
const BATCH: usize = 8;

/// Where rollouts start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Truth,
    /// Positions drawn from what the side could know.
    Belief,
}

/// A way to go on from a turn: as played, or with one pac's move changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Continuation {
    pub turn: Turn,
    /// On so many turns, the pacs that the change has not reached repeat the match.
    pub repeated_turns: usize,
    pub change: Option<(PacId, Move)>,
}

/// How one rollout ended for the studied side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ending {
    pub win_chance: f64,
    pub died: PerPac<bool>,
    pub has_killed: bool,
    /// Our points less the enemy's at the end.
    pub lead: f64,
    /// How many super pellets the side took.
    pub supers: usize,
}

pub struct Rollouts<'a> {
    pub study: &'a Study,
    pub progress: &'a Progress,
    /// Only with the truth.
    opponent: Option<Study>,
    beliefs: Vec<Option<Belief<'a>>>,
    threads: NonZeroUsize,
}

impl<'a> Rollouts<'a> {
    pub fn new(study: &'a Study, threads: NonZeroUsize, progress: &'a Progress) -> Self {
        let opponent = study
            .replay
            .truth
            .as_ref()
            .map(|_| Study::new(study.replay.clone(), study.side.opponent()));
        Self { study, progress, opponent, beliefs: Belief::by_turn(study), threads }
    }

    pub fn belief(&self, turn: Turn) -> Option<&Belief<'a>> {
        self.beliefs.get(turn.index())?.as_ref()
    }

    /// The truth where the file has it.
    pub fn best_basis(&self, turn: Turn) -> Basis {
        self.study.replay.true_turn(turn).map_or(Basis::Belief, |_| Basis::Truth)
    }

    /// For each continuation, the ending with each seed.
    pub fn run(
        &self,
        continuations: &[(Continuation, Basis)],
        seeds: Range<u64>,
    ) -> Result<Vec<Vec<Ending>>> {
        let seeds: Vec<u64> = seeds.collect();
        let tasks = (0..continuations.len())
            .flat_map(|index| seeds.chunks(BATCH).map(move |batch| (index, batch)));
        let work = |(index, batch): (usize, &[u64])| {
            self.progress.check()?;
            let (continuation, basis) = continuations[index];
            let roll = |&seed: &u64| {
                let mut random = random(seed << 8 | continuation.turn.index() as u64);
                let mut snapshot = self.start(continuation.turn, basis, &mut random)?;
                let start = snapshot.game.board().clone();
                let (turn, supers) = self.play(&mut snapshot, continuation, basis);
                let ending = self.finish(&start, &snapshot.game, turn, &mut random);
                Some(Ending { supers: supers + ending.supers, ..ending })
            };
            let endings: Option<Vec<Ending>> = batch.iter().map(roll).collect();
            Ok((
                index,
                endings.with_context(|| {
                    format!("the input of turn {} is missing", continuation.turn)
                })?,
            ))
        };
        let mut endings = vec![Vec::new(); continuations.len()];
        run_in_order(self.threads, tasks, work, |(index, batch)| {
            endings[index].extend(batch);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(endings)
    }

    fn study_of(&self, player: Player) -> Option<&Study> {
        Some(self.study).filter(|study| study.side == player).or(self.opponent.as_ref())
    }

    fn start(&self, turn: Turn, basis: Basis, random: &mut Random) -> Option<Snapshot> {
        let study = self.study;
        let mut snapshot = match basis {
            Basis::Truth => {
                let studies = PerPlayer::by_side(study.side, study, self.opponent.as_ref()?);
                Snapshot::new(
                    studies,
                    turn,
                    PerPlayer::from_fn(|player| studies[player].weights_at(turn)),
                )?
            }
            Basis::Belief => {
                let belief = self.belief(turn)?;
                let has_types = belief.seen.my_pacs().all(|pac| pac.kind != PacType::Neutral);
                let league = if has_types { League::Silver } else { League::Wood1 };
                let game =
                    Game::from_position(study.tables.maze.clone(), league, belief.draw(random));
                let ours = study.bot_before(turn, study.weights_at(turn));
                // The enemy is taken to play like us, and to know as much about the pellets.
                let mut theirs = ours.clone();
                (theirs.memory.pacs, theirs.memory.enemies, theirs.memory.duels) =
                    Default::default();
                Snapshot { game, bots: PerPlayer::by_side(study.side, ours, theirs) }
            }
        };
        for bot in &mut snapshot.bots.0 {
            make_quick(bot);
            bot.memory
                .pellets
                .iter_mut()
                .for_each(|value| *value *= 1.0 + TASTE * fraction(random));
        }
        Some(snapshot)
    }

    /// Plays the turns under the real rules, and gives the next turn and the super pellets that the
    /// side took.
    fn play(
        &self,
        Snapshot { game, bots }: &mut Snapshot,
        continuation: Continuation,
        basis: Basis,
    ) -> (Turn, usize) {
        let (side, tables) = (self.study.side, &self.study.tables);
        let mut forced = continuation.change.map(|(pac, wanted)| ForcedMove::new(pac, wanted));

        let (mut turn, mut supers) = (continuation.turn, 0);
        while turn.since(continuation.turn) < REAL_TURNS && turn <= Turn::LAST && !game.is_over() {
            let answers = PerPlayer::from_fn(|player| {
                let (bot, seen) = (&mut bots[player], game.observe(player));
                bot.observe(&seen);
                let repeated = |pac: &Pac| {
                    self.repeated_command(game.board(), continuation, basis, turn, player, pac)
                };
                let repeats: Vec<Option<Command>> = bot.memory.pacs.iter().map(repeated).collect();
                bot.weights.super_race &= !seen.supers.is_empty();
                let plan = repeats.contains(&None).then(|| quick_plan(&bot.memory, &bot.weights));
                bot.sent = plan.as_ref().map(|plan| plan.orders()).unwrap_or_default();
                for (pac, repeat) in bot.memory.pacs.iter().zip(repeats) {
                    bot.sent[pac.id] = repeat.unwrap_or(bot.sent[pac.id]);
                }
                if let Some(forced) = forced.as_mut().filter(|_| player == side) {
                    forced.steer(tables, &seen, plan.as_ref(), &mut bot.sent);
                }
                answer_line(bot.memory.pacs.iter().map(|pac| pac.id), &bot.sent)
            });
            let report =
                game.play_turn(PerPlayer::from_fn(|player| Some(answers[player].as_str())));
            let own_events = report.events().filter(|event| event.pac.player == side);
            supers += own_events
                .filter(|event| matches!(event.what, EventKind::Ate { points: SUPER_POINTS, .. }))
                .count();
            turn = turn.next();
        }
        (turn, supers)
    }

    /// Harvests from `game`, which is at the start of `turn`, and sums up what has changed since
    /// `start`.
    fn finish(&self, start: &Board, game: &Game, turn: Turn, random: &mut Random) -> Ending {
        let (side, tables) = (self.study.side, &self.study.tables);
        let turns_left = if game.is_over() { 0 } else { Turn::LAST.next().since(turn) };
        let turns = turns_left.min(TURNS - REAL_TURNS);
        let (end, supers) = harvest(tables, game.board(), turns, random);
        let has_died = |player, id| {
            let [before, after] = [start, &end]
                .map(|board| board.pac(PacRef { player, id }).is_some_and(|pac| pac.is_alive()));
            before && !after
        };
        Ending {
            win_chance: if turns_left == 0 {
                result(&end, side)
            } else {
                win_chance_by_forecast(tables, game.board(), &end, turn, side)
            },
            died: PerPac(PacId::ALL.map(|id| has_died(side, id))),
            has_killed: PacId::ALL.into_iter().any(|id| has_died(side.opponent(), id)),
            lead: f64::from(end.scores[side]) - f64::from(end.scores[side.opponent()]),
            supers: supers[side],
        }
    }

    /// What `pac` really did on `turn`, if it is still repeating the match.
    fn repeated_command(
        &self,
        board: &Board,
        continuation: Continuation,
        basis: Basis,
        turn: Turn,
        player: Player,
        pac: &Pac,
    ) -> Option<Command> {
        let (side, since) = (self.study.side, turn.since(continuation.turn));
        let is_changed =
            player == side && continuation.change.is_some_and(|(changed, _)| changed == pac.id);
        if is_changed
            || since >= continuation.repeated_turns
            || basis == Basis::Belief && player != side
        {
            return None;
        }
        let real = self.study_of(player)?.pac_turn(turn, pac.id).filter(|real| real.pac == *pac)?;
        let is_near = |other: &Pac| {
            other.is_alive() && self.study.tables.distance(pac.cell, other.cell) <= NOTICE_DISTANCE
        };
        let is_disturbed = match basis {
            Basis::Belief => since > 0 && board.teams[side.opponent()].iter().any(is_near),
            Basis::Truth => {
                let mut pairs =
                    board.pacs().zip(self.study.replay.true_turn(turn)?.game.board().pacs());
                pairs.any(|((_, now), (_, then))| now != then && (is_near(&now) || is_near(&then)))
            }
        };
        real.given_command(&self.study.tables.maze).filter(|_| !is_disturbed)
    }
}

/// Turns a bot into a stand-in that is many times faster. It keeps the bot's doubts about the
/// pellets and its taste in routes, but searches less deeply, tracks nobody, and fights as
/// `classic` does.
fn make_quick(bot: &mut Bot) {
    if let Some(tracker) = bot.memory.tracker.take() {
        bot.memory
            .pellets
            .iter_mut()
            .zip(tracker.chance.iter())
            .for_each(|(value, chance)| *value *= chance);
    }
    bot.weights = bot.weights.quick();
}
