//! Lists the facts behind the rule that decided.

use super::reasoning::Reasoning;
use crate::analysis::words::{count, doing, percent, Phrase};
use crate::bot::combat::chase::{Chase, Manner, Race};
use crate::bot::combat::fight::Odds;
use crate::bot::evaluation::encounter::Stance;
use crate::bot::geometry::timing::Tick;
use crate::bot::plan::decision::{Rule, ScoredCandidate};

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
            lines.push(self.enemy(encounter.enemy.pac.id).reworded(|enemy| {
                format!(
                    "it expects to catch {enemy} within {turns}, and that cannot SWITCH for \
                     {cooldown}; it may still get away"
                )
            }));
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

fn race(&Race { junction, hunter, prey }: &Race) -> Phrase {
    let [hunter, prey] = [hunter, prey].map(|Tick(tick)| tick as f64 / 2.0);
    Phrase::new(format!("turns to a way out: hunter {hunter}, prey {prey}"), [junction])
}

fn races(chase: &Chase) -> Vec<Phrase> {
    match &chase.manner {
        Manner::RunDown => vec![Phrase::new("the hunter is fast and gains a cell a turn", [])],
        Manner::Cornered(races) if races.is_empty() => {
            vec![Phrase::new("the hunter blocks the only way out", [])]
        }
        Manner::Cornered(races) => races.iter().map(race).collect(),
    }
}
