//! Turns a pac's situation into a command. The rules are tried in order, and the first match wins.

use super::chase::{certain_kill, corner, Chase, Runner};
use super::duel::{Duel, DuelMove, Phase};
use super::fight::Fight;
use super::memory::Memory;
use super::params::Params;
use super::rings::{Encounter, Stance};
use super::search::{Context, Query, Route};
use super::supers::Errand;
use super::verdict::Verdict;
use crate::game::cell::Cell;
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
    /// SWITCH, because this enemy is one cell away and cannot answer.
    KillFollower(PacId),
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
    pub errands: &'a [Errand],
    pub encounters: &'a [Encounter],
    pub fight: &'a Fight,
    pub context: &'a Context,
    pub params: &'a Params,
}

impl Tactics<'_> {
    pub fn choose(&self) -> Choice {
        let route = self.route();
        self.escape_corner(&route)
            .or_else(|| self.kill_follower(&route))
            .or_else(|| self.look_ahead(&route))
            .or_else(|| self.fight_duel(&route))
            .or_else(|| self.speed_up(&route))
            .unwrap_or_else(|| self.follow(route))
    }

    fn escape_corner(&self, route: &Route) -> Option<Choice> {
        if !self.params.switch_when_cornered || !self.pac.ability_ready() {
            return None;
        }
        let atlas = &self.memory.atlas;
        let distance = |enemy: &Pac| atlas.distance(self.pac.cell, enemy.cell);
        let predators = self.encounters.iter().filter(|encounter| encounter.stance == Stance::Predator);
        let chase = |enemy: Pac| Some((enemy, corner(atlas, Runner::now(&enemy), self.pac)?));
        let chases = predators.filter_map(|encounter| chase(encounter.enemy.pac));
        let (enemy, chase) =
            chases.min_by_key(|(enemy, _)| self.params.answer_nearest.then(|| distance(enemy)))?;
        let rule = Rule::Cornered { by: enemy.id, chase };
        if self.params.switch_late && distance(&enemy) > enemy.stride() {
            return Some(Choice { rule, ..self.follow(route.clone()) });
        }
        Some(Choice { command: Command::Switch(enemy.kind.counter()?), route: route.clone(), rule })
    }

    fn kill_follower(&self, route: &Route) -> Option<Choice> {
        if !self.params.kill_follower || !self.pac.ability_ready() {
            return None;
        }
        let follows = |enemy: &Pac| {
            self.memory.atlas.distance(self.pac.cell, enemy.cell) == 1
                && enemy.cooldown > 0
                && !self.pac.kind.beats(enemy.kind)
        };
        let enemy = self.memory.enemies_in_sight().find(follows)?;
        Some(Choice {
            command: Command::Switch(enemy.kind.counter()?),
            route: route.clone(),
            rule: Rule::KillFollower(enemy.id),
        })
    }

    fn route(&self) -> Route {
        let atlas = &self.memory.atlas;
        let distance = |&cell: &Cell| atlas.distance(self.pac.cell, cell);
        let towards = |target: Cell| {
            let path: Vec<Cell> = atlas.path(self.pac.cell, target).take(self.params.shallow_depth).collect();
            self.context
                .search(atlas, Query { starting_with: &path, ..Query::default() })
                .filter(|route| route.score >= 0.0)
        };
        let errands =
            self.errands.iter().filter(|errand| self.params.super_direct && errand.pac == self.pac.id);
        let direct = errands.map(|errand| errand.cell).min_by_key(distance).and_then(towards);
        let route = direct.unwrap_or_else(|| self.context.best_route(atlas));
        if self.params.fallback && route.cells.is_empty() {
            let pellets = self.context.values.total().entries().filter(|(_, &value)| value > 0.0);
            return pellets.map(|(cell, _)| cell).min_by_key(distance).and_then(towards).unwrap_or(route);
        }
        route
    }

    fn fight_duel(&self, route: &Route) -> Option<Choice> {
        // The look-ahead has played the rival's switches out, so it needs no assumption about them.
        let duel = self.memory.duels[self.pac.id].filter(|_| !self.params.look_ahead)?;
        let is_impatient = self.params.bump_switch
            && self.pac.ability_ready()
            && matches!(duel.phase, Phase::Facing { blocked_turns: 2.. });
        let duel_move = if is_impatient {
            DuelMove::Answer(self.pac.kind.counter()?)
        } else {
            duel.next_move(self.memory, self.pac)?
        };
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
        if !self.params.use_speed || self.memory.turn <= self.params.speed_delay || !self.pac.ability_ready()
        {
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
