//! Why the engine chose a command, as one clause that names what decided it.
//!
//! The command is compared with its real rival: what the pac would have done but for the
//! look-ahead, or else the best route in another direction.

use super::cause::Cause;
use super::ledger::{first_barrier, without_barriers};
use super::names::barrier_effect;
use super::reasoning::Reasoning;
use crate::analysis::words::{count, Phrase};
use crate::bot::belief::blocks::{Duel, Phase};
use crate::bot::combat::duel::DuelMove;
use crate::bot::plan::decision::Rule;
use crate::bot::search::searcher::Searcher;
use crate::game::command::Command;

impl Reasoning<'_> {
    pub fn reason(&self) -> (Cause, Phrase) {
        let decision = self.decision;
        let cause = match (decision.command, &decision.rule) {
            (Command::Move(_), _) => Cause::Moved,
            (Command::Speed | Command::Switch(_), _) => Cause::Ability,
            (Command::Wait, Rule::Duel(..)) => Cause::Duel,
            (Command::Wait, _) => Cause::Held,
        };
        let mut searcher = Searcher::new(self.tables(), &decision.problem);
        let usual = self.situation.usual_choice(&mut searcher, self.best.clone());
        let rule = if usual.command == decision.command { &usual.rule } else { &decision.rule };
        let reason = match rule {
            Rule::NoRoute => return self.standstill(),
            Rule::FollowRoute => self.route_reason(),
            Rule::LookAhead(_) => self.look_ahead_reason(usual.command),
            Rule::Duel(duel, duel_move) => duel_reason(duel, *duel_move),
            Rule::Speed => Phrase::new("its ability is ready, and it has no other use for it", []),
            Rule::Cornered { by, .. } => {
                self.enemy(*by).reworded(|enemy| format!("it reckons that {enemy} has it cornered"))
            }
            Rule::PressKill(prey) => self.enemy(*prey).reworded(|enemy| {
                format!("it is chasing {enemy}, which a turn spent on SPEED would let get away")
            }),
        };
        (cause, reason)
    }

    fn look_ahead_reason(&self, usual: Command) -> Phrase {
        let command = self.decision.command;
        let rival = self
            .looked_ahead(|other| other == usual)
            .or_else(|| self.looked_ahead(|other| other != command));
        match self.looked_ahead(|other| other == command).zip(rival) {
            Some((chosen, rival)) => self.why_better(&chosen, &rival),
            None => Phrase::new("no other command is open", []),
        }
    }

    fn route_reason(&self) -> Phrase {
        let problem = &self.decision.problem;
        let first = self.best.cells.first();
        let unbarred = without_barriers(problem).best_route(self.tables());
        let way = self.maze().directions(problem.start, &unbarred.cells).next();
        let goes_elsewhere = unbarred.cells.first() != first;
        if let (Some(barrier), Some(way), true) =
            (first_barrier(problem, &unbarred), way, goes_elsewhere)
        {
            let text = format!(
                "its best route goes {} but crosses a cell that is {}",
                way.name(),
                barrier_effect(&barrier)
            );
            return Phrase::new(text, [barrier.cell]);
        }
        let others = self.by_direction.iter().filter_map(|(_, route)| route.as_ref().ok());
        match others
            .filter(|route| route.cells.first() != first)
            .max_by(|a, b| a.score.total_cmp(&b.score))
        {
            Some(rival) => self
                .why_better(&self.value_walk(self.best.clone()), &self.value_walk(rival.clone())),
            None => Phrase::new("it is the only way open", first.copied()),
        }
    }
}

fn duel_reason(duel: &Duel, duel_move: DuelMove) -> Phrase {
    let length = match duel.phase {
        Phase::Facing { blocked_turns } => {
            format!(" that has lasted {}", count(blocked_turns, "turn"))
        }
        Phase::Advanced | Phase::Leaving { .. } => String::new(),
    };
    let text = match duel_move {
        DuelMove::StepUp => {
            format!("it is in a duel{length}, and keeps its ability to answer a SWITCH")
        }
        DuelMove::Wait => {
            format!("it is waiting out a duel{length}, as the enemy can still SWITCH")
        }
        DuelMove::Answer(_) => {
            "its rival in the duel has switched, or is assumed to have".to_owned()
        }
    };
    Phrase::new(text, [duel.contested])
}
