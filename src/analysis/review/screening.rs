//! Narrows the candidates down to a few that may have been much better than what was played.
//!
//! Each round gives more and longer playouts to fewer moves. The best of many noisy estimates is
//! too high, so these figures only choose the moves to price, and are never reported.

use anyhow::Result;

use super::candidates::Candidate;
use super::playout::{Basis, Choice, Continuation, Length, Playouts};

struct Round {
    /// The most moves that enter it.
    moves: usize,
    /// How many of those may be of one pac within a few turns, so that one death does not fill the
    /// list.
    most_alike: usize,
    /// Each move gets so many playouts from the truth, and as many from belief.
    playouts: u64,
    length: Length,
}

const ROUNDS: [Round; 4] = [
    Round { moves: 260, most_alike: usize::MAX, playouts: 2, length: Length::Glance(10) },
    Round { moves: 90, most_alike: 5, playouts: 5, length: Length::Glance(14) },
    Round { moves: 30, most_alike: 3, playouts: 10, length: Length::Glance(20) },
    Round { moves: 12, most_alike: 2, playouts: 16, length: Length::ToTheEnd },
];
const MOST_SUSPECTS: usize = 5;
/// A suspect seems to gain at least this.
const LEAST_GAIN: f64 = 0.04;
/// Moves of one pac that are at most so many turns apart are about the same slip.
const SAME_SLIP_TURNS: usize = 3;

struct Suspect {
    candidate: Candidate,
    total_gain: f64,
    playouts: usize,
}

impl Suspect {
    fn gain(&self) -> f64 {
        self.total_gain / self.playouts.max(1) as f64
    }
}

/// The likeliest first. `on_progress` is given the share of the rounds that are done.
pub fn narrow(
    playouts: &Playouts<'_>,
    candidates: Vec<Candidate>,
    on_progress: impl Fn(f64),
) -> Result<Vec<Candidate>> {
    let untried = |candidate| Suspect { candidate, total_gain: 0.0, playouts: 0 };
    let mut suspects: Vec<Suspect> = candidates.into_iter().map(untried).collect();
    let mut next_seed = 0;
    for (index, round) in ROUNDS.iter().enumerate() {
        suspects = shortlist(suspects, playouts.scaled(round.moves), round.most_alike);
        // A move that is better only in hindsight gets half the credit.
        for wants_truth in [true, false] {
            try_out(playouts, &mut suspects, round, wants_truth, next_seed)?;
            next_seed += round.playouts;
        }
        suspects.sort_by(|a, b| b.gain().total_cmp(&a.gain()));
        on_progress((index + 1) as f64 / ROUNDS.len() as f64);
    }
    suspects.retain(|suspect| suspect.gain() >= LEAST_GAIN);
    let suspects = shortlist(suspects, MOST_SUSPECTS, 1);
    Ok(suspects.into_iter().map(|suspect| suspect.candidate).collect())
}

/// The first `size` suspects, with at most `most_alike` about one slip.
fn shortlist(suspects: Vec<Suspect>, size: usize, most_alike: usize) -> Vec<Suspect> {
    let mut kept: Vec<Suspect> = Vec::new();
    for suspect in suspects {
        let alike = kept.iter().filter(|other| is_same_slip(other.candidate, suspect.candidate));
        if kept.len() < size && alike.count() < most_alike {
            kept.push(suspect);
        }
    }
    kept
}

fn is_same_slip(one: Candidate, other: Candidate) -> bool {
    one.pac == other.pac && one.turn.index().abs_diff(other.turn.index()) <= SAME_SLIP_TURNS
}

/// Plays each suspect out, and what was played once for all that share it.
fn try_out(
    playouts: &Playouts<'_>,
    suspects: &mut [Suspect],
    round: &Round,
    wants_truth: bool,
    first_seed: u64,
) -> Result<()> {
    let mut continuations = Vec::new();
    let mut indices = Vec::new();
    for suspect in suspects.iter() {
        let Candidate { turn, pac, better } = suspect.candidate;
        let basis = if wants_truth { playouts.best_basis(turn) } else { Basis::Belief };
        let choices = [Choice::AsPlayed(pac), Choice::Instead(pac, better)];
        let wanted = choices.map(|choice| (Continuation { turn, choice }, basis));
        indices.push(wanted.map(|continuation| index_in(&mut continuations, continuation)));
    }
    let seeds = first_seed..first_seed + round.playouts;
    let endings = playouts.run(&continuations, round.length, seeds)?;
    for (suspect, [played, better]) in suspects.iter_mut().zip(indices) {
        for (old, new) in endings[played].iter().zip(&endings[better]) {
            suspect.total_gain += new.promise - old.promise;
            suspect.playouts += 1;
        }
    }
    Ok(())
}

/// The place of `item` in `list`, to which it is added if it is new.
fn index_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    if let Some(index) = list.iter().position(|known| *known == item) {
        return index;
    }
    list.push(item);
    list.len() - 1
}
