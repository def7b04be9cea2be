//! The selected pac's options as the decision panel lists them, whichever bot played.

use super::reviews::PlayOptionsOut;
use super::shown::Shown;
use crate::analysis::explain::options::PacOption;
use crate::analysis::review::estimate::Estimate;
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
    pub win_chance: Option<Estimate>,
    /// The pac's own cell, then the route.
    pub cells: Vec<Cell>,
    /// Why it has no score, or what the bot logged about it.
    pub remark: Option<&'a str>,
    /// The linked engine's view of it, if that engine played.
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
    /// The played option comes first.
    pub fn options(&self) -> Vec<OptionRow<'_>> {
        let Some((pac, explanation)) = self.selected_pac().zip(self.pac_explanation()) else {
            return Vec::new();
        };
        let maze = &*self.open.replay().maze;
        let played = self.open.played_move();
        let is_linked = self.what_if.is_own_reasoning();
        let bot_move = self
            .bot_turn()
            .and_then(|answered| answered.orders)
            .map(|orders| Move::of(maze, &pac, orders[pac.id]));
        let mut rows = Vec::new();
        let is_possible = |action| {
            pac.cooldown == 0 || !matches!(action, Move::Command(command) if command.is_ability())
        };
        for option in explanation
            .options
            .iter()
            .filter(|option| is_possible(option.action) || played == Some(option.action))
        {
            let action = option.action;
            let mut row = self.option_row(&pac, action, option.label());
            row.is_chosen =
                if is_linked { option.is_chosen } else { bot_move.or(played) == Some(action) };
            row.evidence = is_linked.then_some(option);
            match (&option.valuation, self.logged_plan()) {
                (Ok(valuation), _) if is_linked => {
                    row.describe(Some(valuation.score), Some(&valuation.route.cells), None)
                }
                (Err(why), _) if is_linked => row.remark = Some(&why.text),
                (_, Some(plan)) => row.describe_as_logged(maze, &pac, plan),
                (_, None) => {}
            }
            rows.push(row);
        }
        if !is_linked {
            // The linked engine's order would be a second opinion with no label.
            rows.sort_by(|a, b| {
                b.score
                    .unwrap_or(f64::MIN)
                    .total_cmp(&a.score.unwrap_or(f64::MIN))
                    .then_with(|| b.label.cmp(&a.label))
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

    /// It is that of the recorded weights and position, so there is none beside an edit.
    fn win_chance_after(&self, pac: &Pac, action: Move) -> Option<Estimate> {
        let is_edited = !self.open.position_edits().is_empty()
            || self.what_if.differs_from(&self.what_if.played);
        if is_edited || !self.is_analysing() {
            return None;
        }
        let answer = self.open.cache.ask(PlayOptionsOut {
            study: self.open.side().study.clone(),
            turn: self.cursor.turn,
            pac: pac.id,
            better: self.review.better_move,
        });
        Some(answer.value()?.iter().find(|other| other.action == action)?.win_chance)
    }

    /// A row with what is known of any move, whoever thought of it.
    fn option_row(&self, pac: &Pac, action: Move, label: String) -> OptionRow<'_> {
        OptionRow {
            action,
            label,
            is_played: self.open.played_move() == Some(action),
            is_chosen: false,
            score: None,
            win_chance: self.win_chance_after(pac, action),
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
        let mut cells =
            self.options().into_iter().find(|row| row.action == action && !row.is_played)?.cells;
        let is_better = self.review.better_move == Some(action);
        let reviewed = self.review.moment().filter(|_| is_better).map(|moment| &moment.cells);
        // The engine's own route goes further, so it is kept if it begins with the way that the
        // review tried.
        if let Some(reviewed) = reviewed.filter(|reviewed| !cells[1..].starts_with(reviewed)) {
            cells.splice(1.., reviewed.iter().copied());
        }
        Some(Alternative { action, cells, is_better })
    }
}

impl<'a> OptionRow<'a> {
    fn describe(
        &mut self,
        score: Option<f64>,
        route: Option<&Vec<Cell>>,
        remark: Option<&'a String>,
    ) {
        (self.score, self.remark) = (score, remark.map(String::as_str));
        if let Some(route) = route.filter(|route| !route.is_empty()) {
            self.cells.splice(1.., route.iter().copied());
        }
    }

    fn describe_as_logged(&mut self, maze: &Maze, pac: &Pac, plan: &'a LoggedPlan) {
        let is_this = |command: Option<Command>, route: &Option<Vec<Cell>>| {
            let by_route = || Some(Move::Go(maze.directions(pac.cell, route.as_ref()?).next()?));
            command.map(|command| Move::of(maze, pac, command)).or_else(by_route)
                == Some(self.action)
        };
        if self.is_chosen {
            self.describe(plan.score, plan.route.as_ref(), None);
        } else if let Some(other) =
            plan.alternatives.iter().find(|other| is_this(other.command, &other.route))
        {
            self.describe(other.score, other.route.as_ref(), other.note.as_ref());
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
