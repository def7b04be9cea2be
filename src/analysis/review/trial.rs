//! Tries a suspect with fresh rollouts, and says what the better move would have changed.

use std::ops::Range;

use anyhow::Result;

use super::candidates::Candidate;
use super::estimate::Estimate;
use super::misfortune::Misfortune;
use super::moment::{Moment, Theme};
use super::price;
use super::rollout::{Basis, Ending, Rollouts, TURNS};
use crate::analysis::explain::verdict::did;
use crate::analysis::words::{doing, percent, steps};
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::path::Stride;

/// None of these played any part in choosing the suspects.
const FRESH_SEEDS: Range<u64> = 1000..1064;
/// A difference in the share of rollouts with a death or a kill is the reason for a gain from this
/// size on.
const TELLING_SHARE: f64 = 0.15;
/// The same for the number of super pellets taken.
const TELLING_SUPERS: f64 = 0.25;
/// A misfortune is bad luck if the side could foresee less than this share of what it cost.
const FORESEEN_SHARE: f64 = 0.33;

/// The same rollouts, as played and with the better move.
struct Evidence {
    played: Vec<Ending>,
    better: Vec<Ending>,
}

/// The moment, if fresh rollouts confirm that the suspect's move was better.
///
/// A mistake is priced by the lesser of its two gains: what the side could know that it was losing,
/// and really lost. A death in plain sight needs only the second, however unlikely the stand-ins
/// think the enemy was to strike.
pub fn confirm(rollouts: &Rollouts<'_>, suspect: &Candidate) -> Result<Option<Moment>> {
    let basis = rollouts.best_basis(suspect.turn);
    let real = Evidence::gather(rollouts, suspect, basis)?;
    if real.gain().low <= 0.0 || basis == Basis::Belief || suspect.avoids_plain_death {
        return Ok(describe(rollouts, suspect, &real, None).filter(|_| real.gain().low > 0.0));
    }
    let believed = Evidence::gather(rollouts, suspect, Basis::Belief)?;
    let (real_gain, known_gain) = (real.gain(), believed.gain());
    let is_unforeseen = known_gain.low <= 0.0 || known_gain.mean < FORESEEN_SHARE * real_gain.mean;
    Ok(match suspect.misfortune.filter(|_| is_unforeseen) {
        Some(misfortune) => describe(rollouts, suspect, &real, Some(misfortune)),
        None if known_gain.low <= 0.0 => None,
        None => describe(
            rollouts,
            suspect,
            if known_gain.mean < real_gain.mean { &believed } else { &real },
            None,
        ),
    })
}

impl Evidence {
    fn gather(rollouts: &Rollouts<'_>, suspect: &Candidate, basis: Basis) -> Result<Self> {
        let continuations =
            [suspect.as_played(), suspect.as_advised()].map(|continuation| (continuation, basis));
        let mut endings = rollouts.run(&continuations, FRESH_SEEDS)?.into_iter();
        Ok(Self {
            played: endings.next().unwrap_or_default(),
            better: endings.next().unwrap_or_default(),
        })
    }

    fn gain(&self) -> Estimate {
        Estimate::of(
            self.better.iter().zip(&self.played).map(|(new, old)| new.win_chance - old.win_chance),
        )
    }

    /// The mean of some `figure`, as played and with the better move.
    fn means(&self, figure: impl Fn(&Ending) -> f64) -> [f64; 2] {
        [&self.played, &self.better]
            .map(|endings| endings.iter().map(&figure).sum::<f64>() / endings.len() as f64)
    }

    /// What the better move changes most, as a theme and in words.
    fn main_effect(&self, pac: PacId) -> (Theme, String) {
        let risk = |id: PacId| self.means(|ending| f64::from(ending.died[id]));
        let saved = [pac]
            .into_iter()
            .chain(PacId::ALL)
            .find(|&id| risk(id)[0] - risk(id)[1] >= TELLING_SHARE);
        let [kills, more_kills] = self.means(|ending| f64::from(ending.has_killed));
        let [supers, more_supers] = self.means(|ending| ending.supers as f64);
        let [lead, larger_lead] = self.means(|ending| ending.lead);
        if let Some(saved) = saved {
            let whose = if saved == pac { "its".to_owned() } else { format!("pac {saved}'s") };
            let [from, to] = risk(saved).map(percent);
            (Theme::Danger, format!("cuts {whose} risk of death from {from} to {to}"))
        } else if more_kills - kills >= TELLING_SHARE {
            let [from, to] = [kills, more_kills].map(percent);
            (Theme::MissedKill, format!("raises the chance of a kill from {from} to {to}"))
        } else if more_supers - supers >= TELLING_SUPERS {
            (Theme::SuperRace, "does better in the race for a super pellet".to_owned())
        } else if larger_lead - lead >= 1.5 {
            (
                Theme::PoorRoute,
                format!("gains about {:.0} points within {TURNS} turns", larger_lead - lead),
            )
        } else {
            (Theme::PoorRoute, "does better when played on, with no one clear reason".to_owned())
        }
    }
}

fn describe(
    rollouts: &Rollouts<'_>,
    suspect: &Candidate,
    evidence: &Evidence,
    misfortune: Option<Misfortune>,
) -> Option<Moment> {
    let (study, &Candidate { turn, pac: id, better, .. }) = (rollouts.study, suspect);
    let (maze, pac_turn) = (&study.tables.maze, study.pac_turn(turn, id)?);
    let (pac, played) = (&pac_turn.pac, pac_turn.given_command(maze)?);
    let deed = match (Move::of(maze, pac, played), better) {
        (Move::Go(way), _) if pac_turn.walked.is_empty() => format!("tried to go {}", way.name()),
        (Move::Go(_), Move::Command(Command::Move(_))) => {
            format!("set out {}", steps(maze, pac, Stride::of(maze, pac, played)))
        }
        (action, _) => did(action),
    };
    let advice = match better {
        Move::Go(way) => format!("going {}", way.name()),
        Move::Command(command) => doing(maze, pac, command),
    };
    let (theme, effect) = evidence.main_effect(id);
    let text = match misfortune {
        Some(misfortune) => {
            format!("Pac {id} {deed} {}; {advice} was better.", misfortune.in_words())
        }
        None => format!("Pac {id} {deed}; {advice} {effect}."),
    };
    Some(Moment {
        turn,
        last_turn: turn,
        pac: Some(id),
        theme: misfortune.map_or(theme, Misfortune::theme),
        better: Some(better),
        cells: better.cells(maze, pac),
        cost: match misfortune {
            Some(_) => price::of_bad_luck(evidence.gain()),
            None => price::of_mistake(evidence.gain(), suspect.price_so_far),
        },
        text,
    })
}
