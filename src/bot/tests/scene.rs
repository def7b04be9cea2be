//! Builds a game from a picture, with the engine as the red player.

use std::sync::Arc;

use crate::bot::geometry::maze_tables::MazeTables;
use crate::bot::plan::decision::Decision;
use crate::bot::plan::team::Plan;
use crate::bot::weights::presets::Preset;
use crate::bot::weights::Weights;
use crate::bot::Bot;
use crate::game::board::Board;
use crate::game::cell::{Cell, Direction, Pos};
use crate::game::league::League;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacId, PacType, PerPlayer, Player};
use crate::game::referee::Game;

/// A position to start from.
///
/// In the picture `#` is wall, `.` a pellet and `O` a super pellet. `R`, `P` and `S` are our pacs
/// and `r`, `p` and `s` the enemy's, numbered in reading order. Every pac starts slow, with a
/// cooldown of 9.
pub struct Scene {
    pub maze: Arc<Maze>,
    pub board: Board,
    pub weights: Weights,
}

impl Scene {
    pub fn new(picture: &[&str]) -> Self {
        let walls: Vec<String> = picture.iter().map(|row| row.replace(|c| c != '#', ".")).collect();
        let maze = Maze::from_rows(&walls).unwrap();
        let mut board = Board {
            teams: PerPlayer::default(),
            points: maze.filled(0),
            scores: PerPlayer::default(),
        };
        for (cell, symbol) in maze.cells().zip(picture.concat().replace('#', "").chars()) {
            board.points[cell] = [(symbol == '.') as u8, 10][usize::from(symbol == 'O')];
            if let Some(hand) = "RPS".find(symbol.to_ascii_uppercase()) {
                let team = &mut board.teams[Player::BOTH[usize::from(symbol.is_lowercase())]];
                team.push(Pac {
                    id: PacId::ALL[team.len()],
                    cell,
                    kind: PacType::HANDS[hand],
                    boost: 0,
                    cooldown: 9,
                });
            }
        }
        // Teams are equally large, so the smaller one is filled up with the dead.
        let size = board.teams.0.iter().map(Vec::len).max().unwrap();
        for team in &mut board.teams.0 {
            let dead =
                |&id| Pac { id, cell: Cell::default(), kind: PacType::Dead, boost: 0, cooldown: 0 };
            team.extend(PacId::ALL[team.len()..size].iter().map(dead));
        }
        // A picture has few pellets, and would be in the late game at once.
        Self {
            maze: Arc::new(maze),
            board,
            weights: Weights { late_share: 1.0, ..Weights::CLASSIC },
        }
    }

    /// Sets the boost and the cooldown of one of our pacs.
    pub fn mine(self, id: usize, boost: u8, cooldown: u8) -> Self {
        self.timers(Player::Red, id, boost, cooldown)
    }

    /// Sets the boost and the cooldown of an enemy.
    pub fn theirs(self, id: usize, boost: u8, cooldown: u8) -> Self {
        self.timers(Player::Blue, id, boost, cooldown)
    }

    fn timers(mut self, player: Player, id: usize, boost: u8, cooldown: u8) -> Self {
        let pac = &mut self.board.teams[player][id];
        *pac = Pac { boost, cooldown, ..*pac };
        self
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Weights)) -> Self {
        edit(&mut self.weights);
        self
    }

    pub fn champion(self) -> Self {
        Self { weights: Preset::named("champion").unwrap().weights(), ..self }
    }

    pub fn game(&self) -> Game {
        Game::from_position(self.maze.clone(), League::Silver, self.board.clone())
    }

    /// Plans the first turn.
    pub fn start(self) -> Played {
        let game = self.game();
        let mut bot = Bot::new(Arc::new(MazeTables::new(self.maze)), self.weights);
        let plan = bot.play(&game.observe(Player::Red));
        Played { game, bot, plan }
    }
}

/// A scene in play, with the plan for its present turn.
pub struct Played {
    pub game: Game,
    pub bot: Bot,
    pub plan: Plan,
}

impl Played {
    /// Plays the plan against the enemy's `answer`, and plans the next turn.
    pub fn next(&mut self, answer: &str) -> &mut Self {
        self.game.play_turn(PerPlayer([Some(&self.plan.answer()), Some(answer)]));
        self.plan = self.bot.play(&self.game.observe(Player::Red));
        self
    }

    pub fn cell(&self, x: usize, y: usize) -> Cell {
        self.game.maze().cell_at(Pos { x, y }).unwrap()
    }

    pub fn pac(&self, id: usize) -> &Decision {
        self.plan.decision(PacId::ALL[id]).unwrap()
    }

    pub fn route(&self, id: usize) -> String {
        let decision = self.pac(id);
        self.game
            .maze()
            .directions(decision.pac.cell, &decision.route.cells)
            .map(Direction::letter)
            .collect()
    }

    /// What the cells `xs` of row `y` are worth to a pac.
    pub fn values(&self, id: usize, xs: impl IntoIterator<Item = usize>, y: usize) -> Vec<f64> {
        xs.into_iter().map(|x| self.pac(id).problem.values.total()[self.cell(x, y)]).collect()
    }

    /// What the terms called `name` add to the cells `xs` of row `y` for a pac.
    pub fn term(
        &self,
        id: usize,
        name: &str,
        xs: impl IntoIterator<Item = usize>,
        y: usize,
    ) -> Vec<f64> {
        let terms = self.pac(id).problem.values.by_name();
        let (_, values) = terms.iter().find(|(other, _)| *other == name).unwrap();
        xs.into_iter().map(|x| values[self.cell(x, y)]).collect()
    }

    pub fn believed(&self, x: usize, y: usize) -> f64 {
        self.bot.memory.pellets[self.cell(x, y)]
    }
}
