//! Turns a pac's situation into a command. The rules are tried in order, and the first match wins.

use super::chase::{certain_kill, corner, Chase, Runner};
use super::duel::{Duel, DuelMove};
use super::fight::Fight;
use super::memory::Memory;
use super::params::Params;
use super::rings::{Encounter, Stance};
use super::route::{Query, Route};
use super::search::Context;
use super::verdict::Verdict;
use crate::game::command::Command;
use crate::game::pac::{Pac, PacId};

/// The rule that chose a command, with its evidence.
#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    /// SWITCH, because this enemy beats the pac and has it cornered.
    Cornered {
        by: PacId,
        chase: Chase,
    },
    /// Enemies are near, and this command came out best against their replies.
    LookAhead(Verdict),
    Duel(Duel, DuelMove),
    Speed,
    /// MOVE although SPEED is ready, because this certain kill would get away.
    PressKill(PacId),
    FollowRoute,
    /// No route scores more than standing still.
    NoRoute,
}

/// A command, the route that goes with it, and why.
pub struct Choice {
    pub command: Command,
    pub route: Route,
    pub rule: Rule,
}

/// One pac's situation, once its value map is built.
pub struct Tactics<'a> {
    pub memory: &'a Memory,
    pub pac: &'a Pac,
    pub encounters: &'a [Encounter],
    pub fight: &'a Fight,
    pub context: &'a Context,
    pub params: &'a Params,
}

impl Tactics<'_> {
    pub fn choose(&self) -> Choice {
        let route = self.context.best_route(&self.memory.atlas);
        self.escape_corner(&route)
            .or_else(|| self.look_ahead(&route))
            .or_else(|| self.fight_duel(&route))
            .or_else(|| self.speed_up(&route))
            .unwrap_or_else(|| self.follow(route))
    }

    fn escape_corner(&self, route: &Route) -> Option<Choice> {
        if !self.params.switch_when_cornered || !self.pac.ability_ready() {
            return None;
        }
        self.encounters.iter().filter(|encounter| encounter.stance == Stance::Predator).find_map(
            |encounter| {
                let enemy = &encounter.enemy.pac;
                let rule = Rule::Cornered {
                    by: enemy.id,
                    chase: corner(&self.memory.atlas, Runner::now(enemy), self.pac)?,
                };
                Some(Choice { command: Command::Switch(enemy.kind.counter()?), route: route.clone(), rule })
            },
        )
    }

    fn fight_duel(&self, route: &Route) -> Option<Choice> {
        // The look-ahead has played the rival's switches out, so it needs no assumption about them.
        let duel = self.memory.duels[self.pac.id].filter(|_| !self.params.look_ahead)?;
        let duel_move = duel.next_move(self.memory, self.pac)?;
        let (command, route) = match duel_move {
            DuelMove::Wait => (Command::Wait, route.clone()),
            DuelMove::Answer(kind) => (Command::Switch(kind), route.clone()),
            DuelMove::StepUp => {
                let query = Query { starting_with: &[duel.contested], ..Query::default() };
                let route = self.context.search(&self.memory.atlas, query)?;
                (Command::Move(self.memory.atlas.maze.pos(duel.contested)), route)
            }
        };
        Some(Choice { command, route, rule: Rule::Duel(duel, duel_move) })
    }

    fn speed_up(&self, route: &Route) -> Option<Choice> {
        if !self.params.use_speed || !self.pac.ability_ready() {
            return None;
        }
        let is_lost = |encounter: &&Encounter| {
            let hunter = Runner::after_speed(self.pac);
            matches!(encounter.stance, Stance::CertainKill(_))
                && certain_kill(&self.memory.atlas, hunter, &encounter.enemy.pac, self.params).is_none()
        };
        let may_wait = self.params.speed_waits_for_kill && !route.cells.is_empty();
        Some(match self.encounters.iter().find(is_lost).filter(|_| may_wait) {
            Some(lost) => Choice { rule: Rule::PressKill(lost.enemy.pac.id), ..self.follow(route.clone()) },
            None => Choice { command: Command::Speed, route: route.clone(), rule: Rule::Speed },
        })
    }

    fn follow(&self, route: Route) -> Choice {
        let target = match route.cells[..] {
            [] => return Choice { command: Command::Wait, route, rule: Rule::NoRoute },
            // A MOVE to the pac's own cell would not move it at all.
            [_, second, ..] if self.pac.is_fast() && second != self.pac.cell => second,
            [first, ..] => first,
        };
        Choice { command: Command::Move(self.memory.atlas.maze.pos(target)), route, rule: Rule::FollowRoute }
    }
}
