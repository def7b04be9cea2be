//! The selected pac's options as the decision panel and the board list them, whichever bot played.

use super::shown::Shown;
use crate::analysis::explain::options::PacOption;
use crate::analysis::words::steps;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::command::Command;
use crate::game::maze::Maze;
use crate::game::pac::Pac;
use crate::game::path::Stride;
use crate::replay::LoggedPlan;

pub struct OptionRow<'a> {
    pub action: Move,
    pub label: String,
    pub is_played: bool,
    /// Whether the engine would choose it, with any edits.
    pub is_chosen: bool,
    pub score: Option<f64>,
    /// The pac's own cell, then the route.
    pub cells: Vec<Cell>,
    /// Why it has no score, or what the bot logged about it.
    pub remark: Option<&'a str>,
    /// The linked engine's view of it, where that is shown.
    pub evidence: Option<&'a PacOption>,
}

/// The selected pac's option that is set against the played one.
pub struct Alternative {
    pub action: Move,
    /// The pac's own cell, then the route.
    pub cells: Vec<Cell>,
    /// Whether the review has confirmed that it is better.
    pub is_better: bool,
}

impl Shown<'_> {
    /// The played option comes first, and then the review's better one.
    pub fn options(&self) -> Vec<OptionRow<'_>> {
        let Some((pac, explanation)) = self.selected_pac().zip(self.pac_explanation()) else {
            return Vec::new();
        };
        let maze = &*self.open.replay().maze;
        let mut rows = Vec::new();
        for option in &explanation.options {
            let mut row = self.option_row(&pac, option.action, option.label());
            let is_ability = matches!(option.action, Move::Command(it) if it.is_ability());
            if is_ability && pac.cooldown > 0 && !row.is_played {
                continue;
            }
            if self.shows_engine() {
                row.describe_by_engine(option);
            } else {
                row.is_chosen = self.bot_move(&pac) == Some(option.action);
                if let Some(plan) = self.logged_plan() {
                    row.describe_as_logged(maze, &pac, plan);
                }
            }
            rows.push(row);
        }
        if !self.shows_engine() {
            // The linked engine's order would be its opinion, with no label.
            rows.sort_by(|a, b| b.label.cmp(&a.label));
            rows.sort_by(|a, b| {
                b.score.unwrap_or(f64::MIN).total_cmp(&a.score.unwrap_or(f64::MIN))
            });
        }
        // The review also tries the second steps of a fast pac, which are no options of their own.
        let better = self.review.better_move;
        if let Some(action) = better.filter(|&better| rows.iter().all(|row| row.action != better)) {
            rows.push(self.option_row(&pac, action, way_of(maze, &pac, action)));
        }
        rows.sort_by_key(|row| (!row.is_played, Some(row.action) != better));
        rows
    }

    /// The move of the attached build if it has run, and else the played one.
    fn bot_move(&self, pac: &Pac) -> Option<Move> {
        match self.bot_turn().and_then(|answered| answered.orders) {
            Some(orders) => Some(Move::of(&self.open.replay().maze, pac, orders[pac.id])),
            None => self.open.played_move(),
        }
    }

    /// A row with what is known of any move, whoever thought of it.
    fn option_row(&self, pac: &Pac, action: Move, label: String) -> OptionRow<'_> {
        OptionRow {
            action,
            label,
            is_played: self.open.played_move() == Some(action),
            is_chosen: false,
            score: None,
            cells: [vec![pac.cell], action.cells(&self.open.replay().maze, pac)].concat(),
            remark: None,
            evidence: None,
        }
    }

    /// A move of the selected pac as words that can follow "make it".
    pub fn deed(&self, action: Move) -> String {
        match (action, self.selected_pac()) {
            (Move::Go(direction), _) => format!("go {}", direction.name()),
            (Move::Command(Command::Wait), _) => "wait".to_owned(),
            (Move::Command(Command::Switch(kind)), _) => format!("be {kind}"),
            (Move::Command(Command::Move(_)), Some(pac)) => {
                format!("go {}", way_of(&self.open.replay().maze, &pac, action))
            }
            (Move::Command(command), _) => format!("use {command}"),
        }
    }

    /// The option that is set against the played one: the user's pick, or else the review's.
    pub fn alternative(&self) -> Option<Move> {
        self.cursor.option.or(self.review.better_move)
    }

    pub fn drawn_alternative(&self) -> Option<Alternative> {
        let action = self.alternative()?;
        let row = self.options().into_iter().find(|row| row.action == action && !row.is_played)?;
        let mut cells = row.cells;
        let is_better = self.review.better_move == Some(action);
        if let (Some(moment), true) = (self.review.moment(), is_better) {
            // The engine's own route goes further, so it stays if it begins as the review's does.
            if !cells[1..].starts_with(&moment.cells) {
                cells.splice(1.., moment.cells.iter().copied());
            }
        }
        Some(Alternative { action, cells, is_better })
    }
}

impl<'a> OptionRow<'a> {
    fn set_route(&mut self, route: &[Cell]) {
        if !route.is_empty() {
            self.cells.splice(1.., route.iter().copied());
        }
    }

    fn describe_by_engine(&mut self, option: &'a PacOption) {
        self.is_chosen = option.is_chosen;
        self.evidence = Some(option);
        match &option.valuation {
            Ok(valuation) => {
                self.score = Some(valuation.score);
                self.set_route(&valuation.route.cells);
            }
            Err(why) => self.remark = Some(&why.text),
        }
    }

    fn describe_as_logged(&mut self, maze: &Maze, pac: &Pac, plan: &'a LoggedPlan) {
        if self.is_chosen {
            self.score = plan.score;
            self.set_route(plan.route.as_deref().unwrap_or_default());
            return;
        }
        for other in &plan.alternatives {
            let route = other.route.as_deref().unwrap_or_default();
            let action = match other.command {
                Some(command) => Some(Move::of(maze, pac, command)),
                None => maze.directions(pac.cell, route).next().map(Move::Go),
            };
            if action == Some(self.action) {
                self.score = other.score;
                self.remark = other.note.as_deref();
                return self.set_route(route);
            }
        }
    }
}

/// Such as `right then up`.
fn way_of(maze: &Maze, pac: &Pac, action: Move) -> String {
    match action {
        Move::Command(command @ Command::Move(_)) => {
            steps(maze, pac, Stride::of(maze, pac, command))
        }
        _ => action.to_string(),
    }
}
