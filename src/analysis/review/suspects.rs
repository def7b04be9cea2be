//! Narrows all the moves that were not played down to a few that may have been much better.
//!
//! Each round gives more rollouts to fewer moves. The best of many noisy estimates is too high, so these figures
//! only choose the suspects, and are never reported.

use std::ops::Range;

use anyhow::Result;

use super::rollout::{Line, Rollouts, REPEATED_TURNS};
use crate::analysis::pac_turn::{possible_commands, PacTurn};
use crate::bot::forced_move::Move;
use crate::bot::plan::team::plan;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::path::Stride;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;

/// For each round, the most moves that enter it and the seeds of its rollouts.
const ROUNDS: [(usize, Range<u64>); 3] = [(220, 0..3), (60, 3..10), (20, 10..26)];
const MOST_SUSPECTS: usize = 6;
/// A suspect seems to gain at least this much.
const LEAST_GAIN: f64 = 0.025;
/// A match is as good as decided while one side's chance stays below this.
const HOPELESS: f64 = 0.03;
/// Every kind of move is tried so many turns before a death, and this near to an enemy in sight.
const TURNS_BEFORE_DEATH: usize = 2;
const FIGHT_DISTANCE: usize = 3;
/// The default engine's own choice starts with this much gain in hand, as if from one rollout.
const SECOND_OPINION_GAIN: f64 = 0.2;
/// Of two suspects for one slip, the later is nearer to its cause if it has this share of the other's gain.
const LATER_SHARE: f64 = 0.85;

#[derive(Clone, Debug)]
pub struct Suspect {
    pub turn: Turn,
    pub pac: PacId,
    pub better: Move,
    total_gain: f64,
    rollouts: usize,
}

impl Suspect {
    pub fn line(&self) -> Line {
        Line { turn: self.turn, change: Some((self.pac, self.better)) }
    }

    fn gain(&self) -> f64 {
        self.total_gain / self.rollouts.max(1) as f64
    }

    fn is_same_slip(&self, other: &Self) -> bool {
        self.pac == other.pac && self.turn.index().abs_diff(other.turn.index()) < REPEATED_TURNS
    }
}

/// Likeliest first, and one for each slip.
pub fn find(rollouts: &Rollouts<'_>, win_chance: &[f64]) -> Result<Vec<Suspect>> {
    let mut suspects = candidates(rollouts, win_chance)?;
    for (round, (size, seeds)) in ROUNDS.into_iter().enumerate() {
        rollouts.progress.set(2 * round, 3 * ROUNDS.len());
        suspects = shortlist(suspects, size, if round == 0 { usize::MAX } else { 3 });
        screen(rollouts, &mut suspects, seeds)?;
        suspects.sort_by(|a, b| b.gain().total_cmp(&a.gain()));
    }
    suspects.retain(|suspect| suspect.gain() >= LEAST_GAIN);
    let latest = |best: Suspect| {
        let as_good = suspects
            .iter()
            .filter(|other| other.is_same_slip(&best) && other.gain() >= LATER_SHARE * best.gain());
        as_good.rev().max_by_key(|other| other.turn).cloned().unwrap_or(best)
    };
    let chosen = shortlist(suspects.clone(), MOST_SUSPECTS, 1).into_iter().map(latest).collect();
    Ok(shortlist(chosen, MOST_SUSPECTS, 1))
}

/// The first `size` suspects, with at most `per_slip` for one slip, so that one death does not fill the list.
fn shortlist(suspects: Vec<Suspect>, size: usize, per_slip: usize) -> Vec<Suspect> {
    let mut kept: Vec<Suspect> = Vec::new();
    for suspect in suspects {
        if kept.len() < size && kept.iter().filter(|other| other.is_same_slip(&suspect)).count() < per_slip {
            kept.push(suspect);
        }
    }
    kept
}

fn screen(rollouts: &Rollouts<'_>, suspects: &mut [Suspect], seeds: Range<u64>) -> Result<()> {
    let mut turns: Vec<Turn> = suspects.iter().map(|suspect| suspect.turn).collect();
    turns.sort();
    turns.dedup();
    let lines =
        turns.iter().map(|&turn| Line { turn, change: None }).chain(suspects.iter().map(Suspect::line));
    let lines: Vec<_> = lines.map(|line| (line, rollouts.best_basis(line.turn))).collect();
    let endings = rollouts.run(&lines, seeds)?;
    let (as_played, changed) = endings.split_at(turns.len());
    for (suspect, changed) in suspects.iter_mut().zip(changed) {
        let as_played = &as_played[turns.partition_point(|&turn| turn < suspect.turn)];
        suspect.total_gain +=
            changed.iter().zip(as_played).map(|(new, old)| new.win_chance - old.win_chance).sum::<f64>();
        suspect.rollouts += changed.len();
    }
    Ok(())
}

/// Every move that is worth a first look, the most promising first.
fn candidates(rollouts: &Rollouts<'_>, win_chance: &[f64]) -> Result<Vec<Suspect>> {
    let (study, weights) = (rollouts.study, default_weights());
    let mut candidates: Vec<(f64, Suspect)> = Vec::new();
    for turn in study.replay.turns() {
        rollouts.progress.check()?;
        let ahead = || win_chance[turn.index()..].iter().take(2 * REPEATED_TURNS);
        let is_decided =
            ahead().all(|&chance| chance < HOPELESS) || ahead().all(|&chance| chance > 1.0 - HOPELESS);
        let Some(belief) = rollouts.belief(turn).filter(|_| !is_decided) else { continue };
        let second_opinion = plan(&belief.memory, &weights).orders();
        let fall = ahead().map(|chance| win_chance[turn.index()] - chance).fold(0.0, f64::max);
        for pac_turn in study.pac_turns(turn) {
            let (maze, pac) = (&study.tables.maze, &pac_turn.pac);
            let Some(played) = pac_turn.given_command(maze) else { continue };
            let advice = second_opinion[pac.id];
            for better in alternatives(rollouts, turn, pac_turn, played, advice) {
                let total_gain = if better.is_made_by(maze, pac, advice) { SECOND_OPINION_GAIN } else { 0.0 };
                candidates.push((
                    fall + total_gain,
                    Suspect { turn, pac: pac.id, better, total_gain, rollouts: 0 },
                ));
            }
        }
    }
    candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
    Ok(candidates.into_iter().map(|(_, suspect)| suspect).collect())
}

/// The other ways at a junction, and the default engine's `advice`. In trouble, every other move too.
fn alternatives(
    rollouts: &Rollouts<'_>,
    turn: Turn,
    pac_turn: &PacTurn,
    played: Command,
    advice: Command,
) -> Vec<Move> {
    let (study, pac) = (rollouts.study, &pac_turn.pac);
    let (tables, maze) = (&study.tables, &study.tables.maze);
    let dies_soon = turn
        .through(turn.offset(TURNS_BEFORE_DEATH as isize))
        .any(|later| study.pac_turn(later, pac.id).is_some_and(|later| later.death.is_some()));
    let enemies = study.replay.observation(study.side, turn).into_iter().flat_map(|seen| seen.enemies());
    let is_fighting =
        enemies.into_iter().any(|enemy| tables.distance(pac.cell, enemy.cell) <= FIGHT_DISTANCE);
    let before = turn.previous().and_then(|before| study.pac_turn(before, pac.id));
    let came_from =
        before.and_then(|before| [before.pac.cell].iter().chain(&before.walked).rev().nth(1).copied());
    let stride = Stride::of(maze, pac, played);

    let is_worth_trying = |command: &Command| match *Stride::of(maze, pac, *command).cells() {
        _ if dies_soon || *command == advice => true,
        [] => is_fighting,
        // A fast pac passes half of its junctions in mid-move.
        [first, ..] if stride.cells().first() == Some(&first) => {
            Stride::of(maze, pac, *command).cells().len() == 2
        }
        [first, ..] => is_fighting || Some(first) != came_from && !played.is_ability(),
    };
    let mut moves: Vec<Move> = Vec::new();
    for command in possible_commands(tables, pac).into_iter().filter(is_worth_trying) {
        let action = match Move::of(maze, pac, command) {
            way @ Move::Go(_) if way.is_made_by(maze, pac, played) => Move::Command(command),
            action => action,
        };
        if !action.is_made_by(maze, pac, played) && !moves.contains(&action) {
            moves.push(action);
        }
    }
    moves
}
