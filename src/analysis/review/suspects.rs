//! Narrows the candidates down to a few that may have been much better than what was played.
//!
//! Each round gives more rollouts to fewer moves. The best of many noisy estimates is too high, so these figures
//! only choose the suspects, and are never reported.

use std::ops::Range;

use anyhow::Result;

use super::candidates::{self, Candidate};
use super::misfortune::Misfortune;
use super::rollout::{Basis, Continuation, Rollouts};
use crate::game::turn::Turn;

/// For each round: the most moves that enter it, and the seeds of its rollouts in truth and in belief.
const ROUNDS: [(usize, Range<u64>, Range<u64>); 3] =
    [(240, 0..4, 0..0), (70, 4..6, 6..14), (24, 14..26, 26..44)];
/// After the first round, only so many moves for one decision go on, so that one death does not fill the list.
const MOVES_PER_DECISION: usize = 2;
const MOST_MISTAKES: usize = 6;
const MOST_MISFORTUNES: usize = 3;
/// A suspect seems to gain at least this much.
const LEAST_GAIN: f64 = 0.025;
/// The default engine's own choice starts with this much gain in hand, which further rollouts wear down.
const ADVISED_GAIN: f64 = 0.25;
/// Of two suspects for one slip, the later is nearer to its cause if it has this share of the other's gain.
const LATER_SHARE: f64 = 0.6;

#[derive(Clone, Debug)]
struct Suspect {
    candidate: Candidate,
    /// For each basis, the sum of its gains and the number of its rollouts.
    tallies: [(f64, usize); 2],
}

impl Suspect {
    fn gain_in(&self, basis: Basis) -> Option<f64> {
        let (total, rollouts) = self.tallies[basis as usize];
        (rollouts > 0)
            .then(|| (total + ADVISED_GAIN * f64::from(self.candidate.is_advised)) / rollouts as f64)
    }

    /// A mistake has to gain on both bases.
    fn gain(&self) -> f64 {
        [Basis::Truth, Basis::Belief]
            .into_iter()
            .filter_map(|basis| self.gain_in(basis))
            .reduce(f64::min)
            .unwrap_or(0.0)
    }
}

/// The likeliest mistakes, then the likeliest ways round what really went wrong.
pub fn find(rollouts: &Rollouts<'_>, win_chance: &[f64]) -> Result<Vec<Candidate>> {
    let candidates = candidates::find(rollouts, win_chance)?.into_iter();
    let mut suspects: Vec<Suspect> =
        candidates.map(|candidate| Suspect { candidate, tallies: Default::default() }).collect();
    let mut unlucky = Vec::new();
    for (round, (size, true_seeds, belief_seeds)) in ROUNDS.into_iter().enumerate() {
        rollouts.progress.set(2 * round, 3 * ROUNDS.len());
        suspects = shortlist(
            suspects,
            size,
            if round == 0 { size } else { MOVES_PER_DECISION },
            Candidate::is_same_decision,
        );
        screen(rollouts, &mut suspects, true_seeds, |turn| rollouts.best_basis(turn))?;
        screen(rollouts, &mut suspects, belief_seeds, |_| Basis::Belief)?;
        suspects.sort_by(|a, b| b.gain().total_cmp(&a.gain()));
        if round == 0 {
            let is_unlucky = |Suspect { candidate, .. }: &&Suspect| {
                Misfortune::after(rollouts, candidate.turn, candidate.pac).is_some()
            };
            unlucky =
                best_of_each_slip(suspects.iter().filter(is_unlucky).cloned().collect(), MOST_MISFORTUNES);
        }
    }
    let mut chosen = best_of_each_slip(suspects, MOST_MISTAKES);
    unlucky.retain(|candidate| !chosen.contains(candidate));
    chosen.extend(unlucky);
    Ok(chosen)
}

/// `suspects` are in order of their gain.
fn best_of_each_slip(mut suspects: Vec<Suspect>, most: usize) -> Vec<Candidate> {
    suspects.retain(|suspect| suspect.gain() >= LEAST_GAIN);
    let latest = |best: Suspect| {
        let same_slip = suspects.iter().filter(|other| other.candidate.is_same_slip(&best.candidate));
        let as_good = same_slip.filter(|other| other.gain() >= LATER_SHARE * best.gain());
        as_good.rev().max_by_key(|other| other.candidate.turn).cloned().unwrap_or(best)
    };
    let chosen =
        shortlist(suspects.clone(), most, 1, Candidate::is_same_slip).into_iter().map(latest).collect();
    shortlist(chosen, most, 1, Candidate::is_same_slip).into_iter().map(|suspect| suspect.candidate).collect()
}

/// The first `size` suspects, with at most `most_alike` that are alike.
fn shortlist(
    suspects: Vec<Suspect>,
    size: usize,
    most_alike: usize,
    are_alike: fn(&Candidate, &Candidate) -> bool,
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

/// Rolls each suspect out, and once for all those of a turn, what was played.
fn screen(
    rollouts: &Rollouts<'_>,
    suspects: &mut [Suspect],
    seeds: Range<u64>,
    basis: impl Fn(Turn) -> Basis,
) -> Result<()> {
    let mut turns: Vec<Turn> = suspects.iter().map(|suspect| suspect.candidate.turn).collect();
    turns.sort();
    turns.dedup();
    let as_played = turns.iter().map(|&turn| Continuation { turn, change: None });
    let continuations = as_played.chain(suspects.iter().map(|suspect| suspect.candidate.continuation()));
    let endings = rollouts.run(
        &continuations.map(|continuation| (continuation, basis(continuation.turn))).collect::<Vec<_>>(),
        seeds,
    )?;
    let (as_played, changed) = endings.split_at(turns.len());
    for (Suspect { candidate, tallies }, changed) in suspects.iter_mut().zip(changed) {
        let as_played = &as_played[turns.partition_point(|&turn| turn < candidate.turn)];
        let (total, count) = &mut tallies[basis(candidate.turn) as usize];
        *total +=
            changed.iter().zip(as_played).map(|(new, old)| new.win_chance - old.win_chance).sum::<f64>();
        *count += changed.len();
    }
    Ok(())
}
