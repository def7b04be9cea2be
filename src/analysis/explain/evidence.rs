//! Names the engine's rules, terms and barriers, and lists the facts behind a rule.

use super::reasoning::Reasoning;
use crate::analysis::words::{count, doing, percent, Phrase};
use crate::bot::combat::chase::{Chase, Manner, Race};
use crate::bot::combat::fight::Odds;
use crate::bot::evaluation::encounter::Stance;
use crate::bot::evaluation::value_map::Term;
use crate::bot::geometry::timing::Tick;
use crate::bot::plan::decision::{Rule, ScoredCandidate};
use crate::bot::search::barrier::{Barrier, Reason};

/// A short name for the rule.
pub fn rule_name(rule: &Rule) -> &'static str {
    match rule {
        Rule::Cornered { .. } => "cornered",
        Rule::LookAhead(_) => "look-ahead",
        Rule::Duel(..) => "duel",
        Rule::Speed => "speed",
        Rule::PressKill(_) => "press a kill",
        Rule::FollowRoute => "follow the route",
        Rule::NoRoute => "no route",
    }
}

/// A term's heading in the ledger and under the pointer.
pub fn term_label(term: Term) -> String {
    match term {
        Term::Claim(id) | Term::Mate(id) | Term::Enemy(id) => format!("{} {id}", term.name()),
        _ => term.name().to_owned(),
    }
}

/// What a barrier does, as words that can follow "is".
pub fn barrier_effect(barrier: &Barrier) -> String {
    match barrier.reason {
        Reason::ReservedBy(id) => format!("reserved by pac {id}"),
        Reason::LeftDuel => "off limits after the duel there".to_owned(),
    }
}

impl Reasoning<'_> {
    /// The facts behind the rule and behind each chase, one line each.
    pub(super) fn details(&self) -> Vec<Phrase> {
        let mut lines = Vec::new();
        match &self.decision.rule {
            Rule::Cornered { by, chase } => {
                let turns = count(chase.turns, "turn");
                lines.push(
                    self.enemy(*by)
                        .reworded(|enemy| format!("{enemy} may catch it within {turns}")),
                );
                lines.extend(races(chase));
            }
            Rule::LookAhead(look_ahead) => {
                lines.extend(look_ahead.options.iter().map(|option| self.worth(option)))
            }
            _ => {}
        }
        for encounter in &self.decision.encounters {
            let Stance::LikelyKill(chase) = &encounter.stance else { continue };
            let turns = count(chase.turns, "turn");
            let cooldown = count(chase.prey_cooldown, "turn");
            let hope = |enemy: &str| {
                format!("it expects to catch {enemy} within {turns}, and that cannot SWITCH for {cooldown}; it may still get away")
            };
            lines.push(self.enemy(encounter.enemy.pac.id).reworded(hope));
            lines.extend(races(chase));
        }
        lines
    }

    fn worth(
        &self,
        &ScoredCandidate { candidate, route_score, worth }: &ScoredCandidate,
    ) -> Phrase {
        let Odds { death, kill, blocked } = candidate.odds;
        let odds = [("death", death), ("kill", kill), ("block", blocked)].into_iter();
        let odds = odds.filter(|&(_, chance)| chance >= 0.005);
        let odds: String =
            odds.map(|(name, chance)| format!(", {name} {}", percent(chance))).collect();
        let deadly = if candidate.is_deadly { "; an enemy in sight can kill it" } else { "" };
        let name = doing(self.maze(), &self.decision.pac, candidate.command);
        let text = format!("{name} is worth {worth:.2}: route {route_score:.2}{odds}{deadly}");
        Phrase::new(text, candidate.action.stride().cells().iter().copied())
    }
}

fn races(chase: &Chase) -> Vec<Phrase> {
    let race = |&Race { junction, hunter, prey }: &Race| {
        let [hunter, prey] = [hunter, prey].map(|Tick(tick)| tick as f64 / 2.0);
        Phrase::new(
            format!("race to a way out: hunter in {hunter} turns, prey in {prey}"),
            [junction],
        )
    };
    match &chase.manner {
        Manner::RunDown => vec![Phrase::new("the hunter is fast and gains a cell a turn", [])],
        Manner::Cornered(races) if races.is_empty() => {
            vec![Phrase::new("the hunter blocks the only way out", [])]
        }
        Manner::Cornered(races) => races.iter().map(race).collect(),
    }
}
