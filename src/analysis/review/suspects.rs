//! Narrows the candidates down to a few that may have been much better than what was played.
//!
//! Each round gives more rollouts to fewer moves. The best of many noisy estimates is too high, so
//! these figures only choose the suspects, and are never reported.

use std::ops::Range;

use anyhow::Result;

use super::candidates::Candidate;
use super::estimate::Estimate;
use super::price;
use super::rollout::{Basis, Continuation, Rollouts};
use crate::game::turn::Turn;

/// For each round: the most moves that enter it, and the seeds of its rollouts in truth and in
/// belief.
const ROUNDS: [(usize, Range<u64>, Range<u64>); 3] =
    [(240, 0..4, 0..0), (70, 4..8, 8..16), (28, 16..28, 28..46)];
/// After the first round, only so many moves for one decision go on, so that one death does not
/// fill the list.
const MOVES_PER_DECISION: usize = 2;
const MOST_MISTAKES: usize = 8;
const MOST_MISFORTUNES: usize = 3;
/// A suspect seems to have at least this price.
const LEAST_PRICE: f64 = 0.025;

#[derive(Clone, Debug)]
struct Suspect {
    candidate: Candidate,
    /// For each basis, the sum of its gains and the number of its rollouts.
    tallies: [(f64, usize); 2],
}

impl Suspect {
    /// A mistake has to gain on both bases.
    fn gain(&self) -> f64 {
        let tried = self.tallies.iter().filter(|&&(_, rollouts)| rollouts > 0);
        tried.map(|&(total, rollouts)| total / rollouts as f64).reduce(f64::min).unwrap_or(0.0)
    }

    fn price(&self) -> f64 {
        price::of_mistake(Estimate::exactly(self.gain()), self.candidate.price_so_far).mean
    }
}

/// The likeliest mistakes, then the likeliest ways round what really went wrong.
pub fn find(rollouts: &Rollouts<'_>, candidates: Vec<Candidate>) -> Result<Vec<Candidate>> {
    let mut suspects: Vec<Suspect> = candidates
        .into_iter()
        .map(|candidate| Suspect { candidate, tallies: Default::default() })
        .collect();
    let mut unlucky = Vec::new();
    for (round, (size, true_seeds, belief_seeds)) in ROUNDS.into_iter().enumerate() {
        rollouts.progress.set(2 * round, 3 * ROUNDS.len());
        let moves_per_decision = if round == 0 { size } else { MOVES_PER_DECISION };
        suspects = shortlist(suspects, size, moves_per_decision, Candidate::is_same_decision);
        screen(rollouts, &mut suspects, true_seeds, |turn| rollouts.best_basis(turn))?;
        screen(rollouts, &mut suspects, belief_seeds, |_| Basis::Belief)?;
        suspects.sort_by(|a, b| b.price().total_cmp(&a.price()));
        if round == 0 {
            let with_misfortune =
                suspects.iter().filter(|suspect| suspect.candidate.misfortune.is_some());
            unlucky =
                best_of_each_slip(rollouts, with_misfortune.cloned().collect(), MOST_MISFORTUNES);
        }
    }
    let mut chosen = best_of_each_slip(rollouts, suspects, MOST_MISTAKES);
    unlucky.retain(|candidate| !chosen.contains(candidate));
    chosen.extend(unlucky);
    Ok(chosen)
}

/// `suspects` are in order of their price.
fn best_of_each_slip(
    rollouts: &Rollouts<'_>,
    mut suspects: Vec<Suspect>,
    most: usize,
) -> Vec<Candidate> {
    suspects.retain(|suspect| suspect.gain() > 0.0 && suspect.price() >= LEAST_PRICE);
    shortlist(suspects, most, 1, |a, b| a.is_same_slip(b, rollouts.study))
        .into_iter()
        .map(|suspect| suspect.candidate)
        .collect()
}

/// The first `size` suspects, with at most `most_alike` that are alike.
fn shortlist(
    suspects: Vec<Suspect>,
    size: usize,
    most_alike: usize,
    are_alike: impl Fn(&Candidate, &Candidate) -> bool,
) -> Vec<Suspect> {
    let mut kept: Vec<Suspect> = Vec::new();
    for suspect in suspects {
        let is_alike = |other: &&Suspect| are_alike(&other.candidate, &suspect.candidate);
        if kept.len() < size && kept.iter().filter(is_alike).count() < most_alike {
            kept.push(suspect);
        }
    }
    kept
}

/// Rolls each suspect out, and once for all those that share it, what was played.
fn screen(
    rollouts: &Rollouts<'_>,
    suspects: &mut [Suspect],
    seeds: Range<u64>,
    basis: impl Fn(Turn) -> Basis,
) -> Result<()> {
    let mut continuations: Vec<(Continuation, Basis)> = Vec::new();
    let mut index_of = |continuation: Continuation| {
        continuations.iter().position(|&(known, _)| known == continuation).unwrap_or_else(|| {
            continuations.push((continuation, basis(continuation.turn)));
            continuations.len() - 1
        })
    };
    let pair = |Suspect { candidate, .. }: &Suspect| {
        [candidate.as_played(), candidate.as_advised()].map(&mut index_of)
    };
    let pairs: Vec<[usize; 2]> = suspects.iter().map(pair).collect();
    let endings = rollouts.run(&continuations, seeds)?;
    for (Suspect { candidate, tallies }, [played, advised]) in suspects.iter_mut().zip(pairs) {
        let (total, count) = &mut tallies[basis(candidate.turn) as usize];
        for (old, new) in endings[played].iter().zip(&endings[advised]) {
            *total += new.win_chance - old.win_chance;
            *count += 1;
        }
    }
    Ok(())
}
