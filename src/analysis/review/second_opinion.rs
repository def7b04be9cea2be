//! What the default engine, knowing what the side could know, makes of every command that a pac
//! had.

use anyhow::Result;

use super::rollout::{Rollouts, MOST_REPEATED_TURNS};
use crate::analysis::pac_turn::{possible_commands, CommandResult};
use crate::analysis::study::Study;
use crate::bot::forced_move::Move;
use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::{Decision, Rule, ScoredCandidate};
use crate::bot::plan::team::quick_plan;
use crate::bot::search::route::{Query, Route};
use crate::bot::search::searcher::Searcher;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::pac::{PacId, PerPac, BOOST_TURNS, COOLDOWN_TURNS};
use crate::game::path::Stride;
use crate::game::turn::Turn;
use crate::replay::preset::default_weights;

/// The steps that SPEED gains in each turn of its cycle, net of the turn that it takes.
pub const SPEED_GAIN: f64 = (BOOST_TURNS - 1) as f64 / COOLDOWN_TURNS as f64;
/// A SWITCH loses its turn, and the steps that SPEED would have gained until the ability is back.
const SWITCH_STEPS: f64 = BOOST_TURNS as f64;
/// A route's score counts up to this, since the engine values a super pellet far above its points.
const HIGHEST_SCORE: f64 = 12.0;
/// A command that loses so many steps against the best one is a slip.
const SLIP_STEPS: f64 = 0.75;
/// One that loses so many points in a fight is a blunder.
const BLUNDER_POINTS: f64 = 3.0;

/// One command, and what it loses against the best that the pac had.
#[derive(Clone, Debug)]
pub struct Rating {
    pub command: Command,
    /// The best route that follows it.
    pub route: Vec<Cell>,
    pub lost_steps: f64,
    /// What those steps would have earned.
    pub route_points: f64,
    /// What it loses by its chances of a death, a kill and a block.
    pub fight_points: f64,
    /// An enemy in sight has a reply that kills the pac.
    pub is_deadly: bool,
}

impl Rating {
    pub fn is_slip(&self) -> bool {
        self.lost_steps >= SLIP_STEPS
    }
}

pub struct SecondOpinion<'a> {
    study: &'a Study,
    /// By turn and pac, best first.
    ratings: Vec<PerPac<Vec<Rating>>>,
}

impl<'a> SecondOpinion<'a> {
    pub fn new(rollouts: &Rollouts<'a>) -> Result<Self> {
        let (study, weights) = (rollouts.study, default_weights());
        let rate_team = |turn| {
            rollouts.progress.check()?;
            let mut team = PerPac::<Vec<Rating>>::default();
            let plan = rollouts.belief(turn).map(|belief| quick_plan(&belief.memory, &weights));
            for decision in plan.iter().flat_map(|plan| &plan.decisions) {
                team[decision.pac.id] = rate(&study.tables, decision, weights.discount);
            }
            Ok(team)
        };
        Ok(Self { study, ratings: study.replay.turns().map(rate_team).collect::<Result<_>>()? })
    }

    /// Best first.
    pub fn ratings(&self, turn: Turn, pac: PacId) -> &[Rating] {
        self.ratings.get(turn.index()).map_or(&[], |team| &team[pac])
    }

    /// The best of the commands that make this move.
    pub fn of_move(&self, turn: Turn, id: PacId, action: Move) -> Option<&Rating> {
        let (maze, pac) = (&self.study.tables.maze, &self.study.pac_turn(turn, id)?.pac);
        self.ratings(turn, id).iter().find(|rating| action.is_made_by(maze, pac, rating.command))
    }

    pub fn of_played(&self, turn: Turn, id: PacId) -> Option<&Rating> {
        let pac_turn = self.study.pac_turn(turn, id)?;
        let command = match pac_turn.result {
            CommandResult::Ignored(_) => Command::Wait,
            _ => pac_turn.given_command(&self.study.tables.maze)?,
        };
        self.of_move(turn, id, Move::Command(command))
    }

    /// The commands played from `turn` on, for as long as each was a slip. One wrong idea often
    /// takes several turns, but a change of course is a new idea.
    pub fn slips_from(&self, turn: Turn, pac: PacId) -> Vec<&Rating> {
        let is_same_idea =
            |&later: &Turn| later == turn || self.keeps_course(later, pac) == Some(true);
        let turns = self.turns_until_blunder(turn, pac).take_while(is_same_idea);
        let played = turns.map_while(|turn| self.of_played(turn, pac));
        played.take_while(|rating| rating.is_slip()).collect()
    }

    /// `turn` and the next few, for which its decision can be blamed. What follows a later blunder is that one's doing.
    pub fn turns_until_blunder(&self, turn: Turn, pac: PacId) -> impl Iterator<Item = Turn> + '_ {
        let is_blunder = move |turn| {
            self.of_played(turn, pac).is_some_and(|played| played.fight_points >= BLUNDER_POINTS)
        };
        let turns = turn.through(turn.offset(MOST_REPEATED_TURNS as isize - 1));
        turns.take_while(move |&later| later == turn || !is_blunder(later))
    }

    /// Whether `pac` goes on standing, or goes on walking without turning round.
    fn keeps_course(&self, turn: Turn, pac: PacId) -> Option<bool> {
        let (before, now) =
            (self.study.pac_turn(turn.offset(-1), pac)?, self.study.pac_turn(turn, pac)?);
        let came_from = match before.walked[..] {
            [] => return Some(now.walked.is_empty()),
            [_] => before.pac.cell,
            [.., previous, _] => previous,
        };
        Some(now.walked.first().is_some_and(|&next| next != came_from))
    }
}

fn rate(tables: &MazeTables, decision: &Decision, discount: f64) -> Vec<Rating> {
    let pac = &decision.pac;
    // The team-mates need not have done what the engine would, so their reservations do not count.
    let mut problem = decision.problem.clone();
    problem.barriers.clear();
    let mut searcher = Searcher::new(tables, &problem);
    let best = searcher.best_route();
    let step_points = best.score.min(HIGHEST_SCORE) * (1.0 - discount);
    let rating = |command| {
        let stride = Stride::of(&tables.maze, pac, command);
        let query = Query { starting_with: stride.cells(), ..Query::default() };
        let route = match best.cells.starts_with(stride.cells()) {
            true => best.clone(),
            false => searcher.search(query).unwrap_or_default(),
        };
        let walked = stride.cells().len() as f64;
        let lost_steps = match command {
            Command::Speed => -SPEED_GAIN,
            Command::Switch(_) => SWITCH_STEPS - SPEED_GAIN,
            // At worst, a pac can walk back.
            _ => delay(&route, &best, discount).min(2.0 * walked) + pac.stride() as f64 - walked,
        };
        let in_fight = fight_option(decision, command);
        Rating {
            command,
            route: route.cells,
            lost_steps,
            route_points: lost_steps * step_points,
            fight_points: in_fight.map_or(0.0, |option| option.route_score - option.worth),
            is_deadly: in_fight.is_some_and(|option| option.candidate.is_deadly),
        }
    };
    let mut ratings: Vec<Rating> = possible_commands(tables, pac).into_iter().map(rating).collect();
    let loss = |rating: &Rating| rating.route_points + rating.fight_points;
    ratings.sort_by(|a, b| loss(a).total_cmp(&loss(b)));
    let top = ratings[0].clone();
    for rating in &mut ratings {
        rating.lost_steps -= top.lost_steps;
        rating.route_points -= top.route_points;
        rating.fight_points -= top.fight_points;
    }
    ratings
}

/// The number of steps by which `best` could be put off before it scored as little as `route`.
fn delay(route: &Route, best: &Route, discount: f64) -> f64 {
    if best.score > 0.0 {
        (route.score / best.score).max(0.0).log(discount)
    } else {
        0.0
    }
}

/// What the look-ahead made of `command`, if the pac was in a fight.
fn fight_option(decision: &Decision, command: Command) -> Option<&ScoredCandidate> {
    let Rule::LookAhead(look_ahead) = &decision.rule else { return None };
    look_ahead.options.iter().find(|option| option.candidate.command == command)
}
