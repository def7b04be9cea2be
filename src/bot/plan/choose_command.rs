//! Turns a pac's situation into a command. The rules are tried in order, and the first match wins.

use super::decision::{Choice, Rule};
use super::look_ahead::look_ahead;
use crate::bot::combat::chase::{corner, likely_kill, Runner};
use crate::bot::combat::duel::DuelMove;
use crate::bot::evaluation::encounter::{Encounter, Stance};
use crate::bot::evaluation::situation::Situation;
use crate::bot::search::problem::SearchProblem;
use crate::bot::search::route::Route;
use crate::bot::search::searcher::Searcher;
use crate::game::command::Command;

pub fn choose(situation: &Situation<'_>, problem: &SearchProblem) -> Choice {
    let mut searcher = Searcher::new(&situation.memory.tables, problem);
    let route = searcher.best_route();
    situation
        .escape_corner(&route)
        .or_else(|| look_ahead(situation, &mut searcher, &route))
        .unwrap_or_else(|| situation.usual_choice(&mut searcher, route))
}

impl Situation<'_> {
    /// What the pac does unless it is cornered or the look-ahead steps in. `route` is the best of
    /// all.
    pub fn usual_choice(&self, searcher: &mut Searcher<'_>, route: Route) -> Choice {
        self.fight_duel(searcher, &route)
            .or_else(|| self.speed_up(&route))
            .unwrap_or_else(|| self.follow(route))
    }

    fn escape_corner(&self, route: &Route) -> Option<Choice> {
        if !self.weights.switch_when_cornered || !self.pac.ability_ready() {
            return None;
        }
        let predators = self.encounters.iter().filter(|other| other.stance == Stance::Predator);
        for enemy in predators.map(|predator| &predator.enemy.pac) {
            if let Some(chase) = corner(&self.memory.tables, Runner::now(enemy), self.pac) {
                return Some(Choice {
                    command: Command::Switch(enemy.kind.counter()?),
                    route: route.clone(),
                    rule: Rule::Cornered { by: enemy.id, chase },
                });
            }
        }
        None
    }

    fn fight_duel(&self, searcher: &mut Searcher<'_>, route: &Route) -> Option<Choice> {
        // The look-ahead has played the rival's switches out, so it needs no assumption about them.
        if self.weights.look_ahead {
            return None;
        }
        let duel = self.memory.duels[self.pac.id]?;
        let duel_move = duel.next_move(self.memory, self.pac)?;
        let (command, route) = match duel_move {
            DuelMove::Wait => (Command::Wait, route.clone()),
            DuelMove::Answer(kind) => (Command::Switch(kind), route.clone()),
            DuelMove::StepUp => {
                let route = searcher.best_starting_with(&[duel.contested], route)?;
                (Command::Move(self.memory.tables.maze.pos(duel.contested)), route)
            }
        };
        Some(Choice { command, route, rule: Rule::Duel(duel, duel_move) })
    }

    fn speed_up(&self, route: &Route) -> Option<Choice> {
        if !self.weights.use_speed || !self.pac.ability_ready() {
            return None;
        }
        if self.weights.speed_waits_for_kill && !route.cells.is_empty() {
            if let Some(lost) = self.encounters.iter().find(|other| self.speed_loses_kill(other)) {
                let rule = Rule::PressKill(lost.enemy.pac.id);
                return Some(Choice { rule, ..self.follow(route.clone()) });
            }
        }
        Some(Choice { command: Command::Speed, route: route.clone(), rule: Rule::Speed })
    }

    fn speed_loses_kill(&self, encounter: &Encounter) -> bool {
        let hunter = Runner::after_speed(self.pac);
        matches!(encounter.stance, Stance::LikelyKill(_))
            && likely_kill(&self.memory.tables, hunter, &encounter.enemy.pac, self.weights)
                .is_none()
    }

    pub fn follow(&self, route: Route) -> Choice {
        let command = route.command(&self.memory.tables.maze, self.pac);
        let rule = if route.cells.is_empty() { Rule::NoRoute } else { Rule::FollowRoute };
        Choice { command, route, rule }
    }
}
