//! The look-ahead laid out as a table: each command of a pac against each reply of each enemy near
//! it.

use serde::Serialize;

use crate::analysis::words::steps;
use crate::bot::belief::enemy_model::PacAction;
use crate::bot::belief::forecast::{EnemyState, Forecast};
use crate::bot::combat::fight::{near_states, play_out, Odds, Outcome};
use crate::bot::evaluation::situation::Situation;
use crate::bot::plan::decision::{Decision, Rule};
use crate::game::cell::{Cell, Direction};
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacId, PacType};

#[derive(Clone, Debug, PartialEq)]
pub struct FightMatrix {
    pub commands: Vec<FightCommand>,
    pub enemies: Vec<EnemyReplies>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FightCommand {
    pub label: String,
    pub command: Command,
    pub cells: Vec<Cell>,
    /// Against all the enemies together, with traps and the engine's caution counted in.
    pub odds: Odds,
    /// `None` if too little was at stake for the look-ahead to decide, or if a barrier forbids the command.
    pub worth: Option<f64>,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyReplies {
    pub enemy: PacId,
    pub in_sight: bool,
    /// Likeliest first. Their chances add up to the chance that the enemy is near at all.
    pub replies: Vec<Reply>,
}

/// For an enemy out of sight, one reply stands for all the places from which it can be made.
#[derive(Clone, Debug, PartialEq)]
pub struct Reply {
    pub action: ReplyMove,
    pub label: String,
    pub chance: f64,
    pub cells: Vec<Cell>,
    /// One for each command, in their order.
    pub outcomes: Vec<Outcomes>,
}

/// An enemy's command. For one out of sight, a walk has only its first step.
#[derive(Clone, Debug, PartialEq)]
pub enum ReplyMove {
    Walk(Vec<Direction>),
    Speed,
    Switch(PacType),
}

/// One way in which a turn can end for our pac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upshot {
    Dies,
    Kills,
    Trapped,
    Traps,
    Blocked,
}

/// The chance of each way in which a turn can end for our pac. Each is 0 or 1 against an enemy in
/// sight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Outcomes {
    pub dies: f64,
    pub kills: f64,
    pub trapped: f64,
    pub traps: f64,
    pub blocked: f64,
}

impl FightMatrix {
    /// `None` if the look-ahead is off, or no enemy is near.
    pub fn new(
        situation: &Situation<'_>,
        forecast: &Forecast,
        decision: &Decision,
    ) -> Option<Self> {
        let tables = &situation.memory.tables;
        let fight = &situation.fight;
        if fight.candidates.is_empty() {
            return None;
        }
        let scored = match &decision.rule {
            Rule::LookAhead(look_ahead) => &look_ahead.options[..],
            _ => &[],
        };
        let mut commands = Vec::new();
        for candidate in &fight.candidates {
            let option = scored.iter().find(|option| option.candidate == *candidate);
            commands.push(FightCommand {
                label: label(&tables.maze, &decision.pac, candidate.action),
                command: candidate.command,
                cells: candidate.action.stride().cells().to_vec(),
                odds: candidate.odds,
                worth: option.map(|option| option.worth),
                is_chosen: candidate.command == decision.command,
            });
        }
        let near = near_states(tables, forecast, &decision.pac);
        let mut enemies = Vec::new();
        for &enemy in &fight.enemies {
            let states: Vec<&EnemyState> =
                near.iter().copied().filter(|state| state.pac.id == enemy).collect();
            let in_sight = states.iter().all(|state| state.in_sight);
            let replies = replies(situation, forecast, &states);
            enemies.push(EnemyReplies { enemy, in_sight, replies });
        }
        Some(Self { commands, enemies })
    }

    /// The enemy that adds most to some `risk` of `command`.
    pub fn main_enemy(
        &self,
        command: Command,
        risk: impl Fn(&EnemyReplies, &Outcomes) -> f64,
    ) -> Option<PacId> {
        let row = self.commands.iter().position(|row| row.command == command)?;
        let risks = self.enemies.iter().map(|enemy| {
            let replies = enemy.replies.iter();
            let total: f64 = replies.map(|it| it.chance * risk(enemy, &it.outcomes[row])).sum();
            (enemy.enemy, total)
        });
        risks.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(enemy, _)| enemy)
    }
}

impl Upshot {
    pub fn word(self) -> &'static str {
        match self {
            Self::Dies => "dies",
            Self::Kills => "kills",
            Self::Trapped => "trapped",
            Self::Traps => "traps",
            Self::Blocked => "blocked",
        }
    }
}

impl Reply {
    /// One that has not been given any chance yet.
    fn new(maze: &Maze, enemy: &EnemyState, action: PacAction, commands: usize) -> Self {
        let mut steps: Vec<_> = maze.directions(enemy.pac.cell, action.stride().cells()).collect();
        let mut label = label(maze, &enemy.pac, action);
        if let (Some(first), false) = (steps.first(), enemy.in_sight) {
            label = first.name().to_owned();
            steps.truncate(1);
        }
        let action = match action {
            PacAction::Walk(_) => ReplyMove::Walk(steps),
            PacAction::Speed => ReplyMove::Speed,
            PacAction::Switch(kind) => ReplyMove::Switch(kind),
        };
        let outcomes = vec![Outcomes::default(); commands];
        Self { action, label, chance: 0.0, cells: Vec::new(), outcomes }
    }
}

impl Outcomes {
    /// The gravest thing that can happen, and its chance.
    pub fn gravest(&self) -> Option<(Upshot, f64)> {
        let Self { dies, kills, trapped, traps, blocked } = *self;
        let all = [
            (Upshot::Dies, dies),
            (Upshot::Kills, kills),
            (Upshot::Trapped, trapped),
            (Upshot::Traps, traps),
            (Upshot::Blocked, blocked),
        ];
        all.into_iter().find(|&(_, chance)| chance > 0.0)
    }

    /// Takes in an `outcome` that has this `share` of all the cases so far.
    fn blend(&mut self, outcome: Outcome, share: f64) {
        let happens = match outcome {
            Outcome::Died => [true, false, false, false, false],
            Outcome::Killed => [false, true, false, false, false],
            Outcome::Survived { is_trapped, traps, was_blocked } => {
                [false, false, is_trapped, traps, was_blocked]
            }
        };
        let Self { dies, kills, trapped, traps, blocked } = self;
        for (chance, happens) in [dies, kills, trapped, traps, blocked].into_iter().zip(happens) {
            *chance += (f64::from(happens) - *chance) * share;
        }
    }
}

fn replies(situation: &Situation<'_>, forecast: &Forecast, states: &[&EnemyState]) -> Vec<Reply> {
    let tables = &situation.memory.tables;
    let candidates = &situation.fight.candidates;
    let mut replies: Vec<Reply> = Vec::new();
    for state in states {
        for (action, chance) in forecast.replies(situation.memory, state) {
            let new = Reply::new(&tables.maze, state, action, candidates.len());
            let known = replies.iter().position(|reply| reply.action == new.action);
            let index = known.unwrap_or(replies.len());
            if known.is_none() {
                replies.push(new);
            }
            let reply = &mut replies[index];
            let chance = state.chance * chance;
            reply.chance += chance;
            reply.cells.extend([state.pac.cell].iter().chain(action.stride().cells()));
            for (outcomes, candidate) in reply.outcomes.iter_mut().zip(candidates) {
                let outcome =
                    play_out(tables, (*situation.pac, candidate.action), (state.pac, action));
                outcomes.blend(outcome, chance / reply.chance);
            }
        }
    }
    replies.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    replies
}

fn label(maze: &Maze, pac: &Pac, action: PacAction) -> String {
    match action {
        PacAction::Walk(stride) if stride.cells().is_empty() => "wait".to_owned(),
        PacAction::Walk(stride) => steps(maze, pac, stride),
        PacAction::Speed => Command::Speed.to_string(),
        PacAction::Switch(kind) => Command::Switch(kind).to_string(),
    }
}
