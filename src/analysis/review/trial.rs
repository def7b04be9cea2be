//! Tries a suspect with fresh rollouts, and says what the better move would have changed.

use std::ops::Range;

use anyhow::Result;

use super::estimate::Estimate;
use super::moment::{Moment, Theme};
use super::rollout::{Basis, Ending, Line, Rollouts, TURNS};
use super::suspects::Suspect;
use crate::analysis::explain::verdict::did;
use crate::analysis::words::{doing, percent, steps};
use crate::bot::forced_move::Move;
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::path::Stride;

/// None of these played any part in choosing the suspects.
const FRESH_SEEDS: Range<u64> = 1000..1040;
/// A difference in the share of rollouts with a death or a kill is the reason for a gain from this size on.
const TELLING_SHARE: f64 = 0.25;
/// The same for the points from super pellets.
const TELLING_POINTS: f64 = 4.0;

/// The same rollouts, as played and with the better move.
struct Evidence {
    played: Vec<Ending>,
    better: Vec<Ending>,
}

/// The moment, if fresh rollouts confirm that the suspect's move was better.
pub fn confirm(rollouts: &Rollouts<'_>, suspect: &Suspect) -> Result<Option<Moment>> {
    let basis = rollouts.best_basis(suspect.turn);
    let evidence = Evidence::gather(rollouts, suspect, basis)?;
    if evidence.gain().low <= 0.0 {
        return Ok(None);
    }
    let could_know = basis == Basis::Belief || {
        // One standard error is enough here: the move is known to be better, and this only names the kind.
        let known = Evidence::gather(rollouts, suspect, Basis::Belief)?.gain();
        known.mean > (known.mean - known.low) * 0.5
    };
    Ok(describe(rollouts, suspect, &evidence, could_know))
}

impl Evidence {
    fn gather(rollouts: &Rollouts<'_>, suspect: &Suspect, basis: Basis) -> Result<Self> {
        let lines = [Line { change: None, ..suspect.line() }, suspect.line()].map(|line| (line, basis));
        let mut endings = rollouts.run(&lines, FRESH_SEEDS)?.into_iter();
        Ok(Self { played: endings.next().unwrap_or_default(), better: endings.next().unwrap_or_default() })
    }

    fn gain(&self) -> Estimate {
        Estimate::of(self.better.iter().zip(&self.played).map(|(new, old)| new.win_chance - old.win_chance))
    }

    /// The mean of some `figure`, as played and with the better move.
    fn means(&self, figure: impl Fn(&Ending) -> f64) -> [f64; 2] {
        [&self.played, &self.better]
            .map(|endings| endings.iter().map(&figure).sum::<f64>() / endings.len() as f64)
    }

    /// What the better move changes most: as a mistake's theme, as that of bad luck, and in words.
    fn main_effect(&self, pac: PacId) -> (Theme, Theme, String) {
        let risk = |id: PacId| self.means(|ending| f64::from(ending.died[id]));
        let saved =
            [pac].into_iter().chain(PacId::ALL).find(|&id| risk(id)[0] - risk(id)[1] >= TELLING_SHARE);
        let [kills, more_kills] = self.means(|ending| f64::from(ending.has_killed));
        let [supers, more_supers] = self.means(|ending| ending.super_lead);
        let [pellets, more_pellets] = self.means(|ending| ending.pellet_lead);
        if let Some(saved) = saved {
            let whose = if saved == pac { "its".to_owned() } else { format!("pac {saved}'s") };
            let [from, to] = risk(saved).map(percent);
            (Theme::Danger, Theme::Ambush, format!("cuts {whose} risk of death from {from} to {to}"))
        } else if more_kills - kills >= TELLING_SHARE {
            let [from, to] = [kills, more_kills].map(percent);
            (Theme::MissedKill, Theme::HiddenPrey, format!("raises the chance of a kill from {from} to {to}"))
        } else if more_supers - supers >= TELLING_POINTS {
            let words = format!(
                "does about {:.0} points better in the race for the super pellets",
                more_supers - supers
            );
            (Theme::SuperRace, Theme::WrongGuess, words)
        } else if more_pellets - pellets >= 1.5 {
            let words = format!(
                "gains about {:.0} pellets on the enemy within {TURNS} turns",
                more_pellets - pellets
            );
            (Theme::PoorRoute, Theme::WrongGuess, words)
        } else {
            (
                Theme::PoorRoute,
                Theme::WrongGuess,
                "leaves the team better placed for the pellets that remain".to_owned(),
            )
        }
    }
}

fn describe(
    rollouts: &Rollouts<'_>,
    suspect: &Suspect,
    evidence: &Evidence,
    could_know: bool,
) -> Option<Moment> {
    let (study, &Suspect { turn, pac: id, better, .. }) = (rollouts.study, suspect);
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
    let (mistake, bad_luck, effect) = evidence.main_effect(id);
    let excuse = if could_know { "" } else { ", but nothing that it could know clearly favoured that" };
    Some(Moment {
        turn,
        last_turn: turn,
        pac: Some(id),
        theme: if could_know { mistake } else { bad_luck },
        better: Some(better),
        cells: better.cells(maze, pac),
        cost: evidence.gain().as_chance(),
        text: format!("Pac {id} {deed}; {advice} {effect}{excuse}."),
    })
}
