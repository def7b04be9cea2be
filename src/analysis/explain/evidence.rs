//! Puts the engine's rules, terms and barriers into words.

use crate::analysis::words::{count, listed, number};
use crate::bot::belief::blocks::Phase;
use crate::bot::combat::chase::{Chase, Manner};
use crate::bot::combat::duel::DuelMove;
use crate::bot::combat::fight::Odds;
use crate::bot::evaluation::encounter::Stance;
use crate::bot::evaluation::value_map::Term;
use crate::bot::geometry::maze_tables::MAX_DEPTH;
use crate::bot::geometry::timing::Tick;
use crate::bot::plan::decision::{Decision, Rule, ScoredCandidate};
use crate::bot::search::barrier::{Barrier, Reason};
use crate::game::cell::{Cell, CellSet};
use crate::game::maze::Maze;
use crate::game::pac::PacId;

/// Some words, and the cells that they name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrase {
    pub text: String,
    pub cells: Vec<Cell>,
}

impl Phrase {
    pub fn new(text: impl Into<String>, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { text: text.into(), cells: cells.into_iter().collect() }
    }

    /// The same cells with other words around the text.
    pub fn reworded(self, wrap: impl FnOnce(&str) -> String) -> Self {
        Self { text: wrap(&self.text), cells: self.cells }
    }

    /// Several phrases as one list, with `last_link` before the last.
    pub fn joined(phrases: impl IntoIterator<Item = Self>, last_link: &str) -> Self {
        let (texts, cells): (Vec<String>, Vec<Vec<Cell>>) =
            phrases.into_iter().map(|phrase| (phrase.text, phrase.cells)).unzip();
        Self::new(listed(&texts, last_link), CellSet::from_iter(cells.concat()).iter())
    }
}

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

/// Why the rule fired, as a clause that can follow a colon. `None` where the route is the whole reason.
pub fn rule_reason(maze: &Maze, decision: &Decision) -> Option<Phrase> {
    Some(match &decision.rule {
        Rule::Cornered { by, .. } => {
            enemy(maze, decision, *by).reworded(|enemy| format!("{enemy} has it cornered"))
        }
        Rule::LookAhead(verdict) => {
            let enemies =
                Phrase::joined(verdict.enemies.iter().map(|&id| enemy(maze, decision, id)), " and ");
            enemies.reworded(|enemies| {
                format!("against the replies of {enemies}, {}", ranking(&verdict.options))
            })
        }
        Rule::Duel(duel, duel_move) => {
            let place = maze.pos(duel.contested);
            let turns = match duel.phase {
                Phase::Facing { blocked_turns } => format!(", blocked for {}", count(blocked_turns, "turn")),
                Phase::Advanced | Phase::Leaving { .. } => String::new(),
            };
            let text = match duel_move {
                DuelMove::StepUp => format!("it is in a duel over {place}{turns}, and keeps its ability"),
                DuelMove::Wait => format!(
                    "it is waiting out a duel with the enemy at {place}{turns}, which can still switch"
                ),
                DuelMove::Answer(_) => {
                    format!("its rival in the duel over {place} has switched, or is assumed to have")
                }
            };
            Phrase::new(text, [duel.contested])
        }
        Rule::Speed => Phrase::new("its ability is ready, and no other rule needs it", []),
        Rule::PressKill(prey) => {
            enemy(maze, decision, *prey).reworded(|enemy| format!("SPEED would let {enemy} get away"))
        }
        Rule::FollowRoute | Rule::NoRoute => return None,
    })
}

/// The facts behind the rule and behind each certain kill, one line each.
pub fn details(maze: &Maze, decision: &Decision) -> Vec<Phrase> {
    let mut lines = Vec::new();
    if let Rule::Cornered { by, chase } = &decision.rule {
        let catch = |enemy: &str| format!("{enemy} would catch it within {}", count(chase.turns, "turn"));
        lines.push(enemy(maze, decision, *by).reworded(catch));
        lines.extend(races(maze, chase));
    }
    if let Rule::LookAhead(verdict) = &decision.rule {
        lines.extend(verdict.options.iter().map(option));
    }
    for encounter in &decision.encounters {
        let Stance::CertainKill(chase) = &encounter.stance else { continue };
        let (turns, cooldown) = (count(chase.turns, "turn"), count(chase.prey_cooldown, "turn"));
        let kill = |enemy: &str| {
            format!("{enemy} is a certain kill: caught within {turns}, with no SWITCH for {cooldown}")
        };
        lines.push(enemy(maze, decision, encounter.enemy.pac.id).reworded(kill));
        lines.extend(races(maze, chase));
    }
    lines
}

/// How the look-ahead's choice compares with the best of the options that it turned down.
fn ranking(options: &[ScoredCandidate]) -> String {
    let Some((chosen, others)) = options.split_first() else { return String::new() };
    let Some(next) = others.iter().max_by(|a, b| a.worth.total_cmp(&b.worth)) else {
        return "no other command is open".to_owned();
    };
    let death = |option: &ScoredCandidate| match percent(option.candidate.odds.death) {
        Some(chance) => format!(" (death {chance})"),
        None => String::new(),
    };
    let shunned = if next.worth > chosen.worth { " but is ruled out as deadly" } else { "" };
    format!(
        "that is worth {}{}, and {} is worth {}{}{shunned}",
        number(chosen.worth),
        death(chosen),
        next.candidate.command,
        number(next.worth),
        death(next)
    )
}

/// A chance in whole per cent, unless that is 0.
fn percent(chance: f64) -> Option<String> {
    (chance >= 0.005).then(|| format!("{:.0}%", 100.0 * chance.min(1.0)))
}

fn option(&ScoredCandidate { candidate, route_score, worth }: &ScoredCandidate) -> Phrase {
    let Odds { death, kill, blocked } = candidate.odds;
    let odds = [("death", death), ("kill", kill), ("block", blocked)].into_iter();
    let odds: String =
        odds.filter_map(|(name, chance)| Some(format!(", {name} {}", percent(chance)?))).collect();
    let deadly = if candidate.is_deadly { "; an enemy in sight can kill it" } else { "" };
    let text = format!("{} is worth {worth:.2}: harvest {route_score:.2}{odds}{deadly}", candidate.command);
    Phrase::new(text, candidate.action.stride().cells().iter().copied())
}

fn races(maze: &Maze, chase: &Chase) -> Vec<Phrase> {
    let turns = |tick: Tick| tick.0 as f64 / 2.0;
    match &chase.manner {
        Manner::RunDown => vec![Phrase::new("the hunter is fast and gains a cell a turn", [])],
        Manner::Cornered(races) if races.is_empty() => {
            vec![Phrase::new("the hunter blocks the only way out", [])]
        }
        Manner::Cornered(races) => {
            let lines = races.iter().map(|race| {
                let (place, hunter, prey) = (maze.pos(race.junction), turns(race.hunter), turns(race.prey));
                Phrase::new(
                    format!("junction {place}: hunter in {hunter} turns, prey in {prey}"),
                    [race.junction],
                )
            });
            lines.collect()
        }
    }
}

/// A term's heading in the ledger and under the pointer.
pub fn term_label(term: Term) -> String {
    match term {
        Term::Claim(id) | Term::Mate(id) | Term::Enemy(id) => format!("{} {id}", term.name()),
        _ => term.name().to_owned(),
    }
}

/// What lies behind a term, as words that can follow "because of".
pub fn term_source(maze: &Maze, decision: &Decision, term: Term) -> Phrase {
    match term {
        Term::Pellet => Phrase::new("the pellets", []),
        Term::Doubt => Phrase::new("the chance that pellets are gone", []),
        Term::Rival => Phrase::new("the race with the enemies for pellets", []),
        Term::Territory => Phrase::new("the pellets further on", []),
        Term::DeadEnd => Phrase::new("the dead end", []),
        Term::Ambush => Phrase::new("the chance of meeting prey", []),
        Term::CanWait => Phrase::new("the pellets that can wait", []),
        Term::Danger => Phrase::new("the risk of meeting a predator", []),
        Term::Claim(id) => Phrase::new(format!("the claim of pac {id}"), []),
        Term::Mate(id) => Phrase::new(format!("the nearness of pac {id}"), []),
        Term::Enemy(id) => enemy(maze, decision, id),
    }
}

/// What a barrier does, as words that can follow "is".
pub fn barrier_effect(barrier: &Barrier) -> String {
    let until = if barrier.last_step < MAX_DEPTH {
        format!(" until step {}", barrier.last_step)
    } else {
        String::new()
    };
    match barrier.reason {
        Reason::ReservedBy(id) => format!("reserved by pac {id}{until}"),
        Reason::LeftDuel => "off limits after the duel there".to_owned(),
    }
}

fn enemy(maze: &Maze, decision: &Decision, id: PacId) -> Phrase {
    let mut enemies = decision.encounters.iter().map(|encounter| encounter.enemy);
    let Some(enemy) = enemies.find(|enemy| enemy.pac.id == id) else {
        return Phrase::new(format!("enemy {id} (out of sight)"), []);
    };
    let at = if enemy.is_ghost() { "last seen at" } else { "at" };
    Phrase::new(
        format!("enemy {id} ({}) {at} {}", enemy.pac.kind, maze.pos(enemy.pac.cell)),
        [enemy.pac.cell],
    )
}
