//! A whole true position, and how a match file writes it.

use std::sync::Arc;

use anyhow::{bail, ensure, Result};
use serde::{Deserialize, Serialize};

use crate::game::board::Board;
use crate::game::cell::Pos;
use crate::game::maze::Maze;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacId, PacType, PerPlayer, MAX_PACS};

/// The symbol of a floor cell, and the points that lie on it.
const FLOOR_SYMBOLS: [(char, u8); 3] = [('_', 0), ('.', 1), ('o', SUPER_POINTS)];
/// With all that a team can eat on top of it, a score still fits its type.
const MAX_SCORE: u16 = 20_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredPosition", into = "StoredPosition")]
pub struct Position {
    pub maze: Arc<Maze>,
    pub board: Board,
}

#[derive(Serialize, Deserialize)]
struct StoredPosition {
    rows: Vec<String>,
    teams: PerPlayer<Vec<StoredPac>>,
    scores: PerPlayer<u16>,
}

/// A pac's x, y, type, boost and cooldown. Its id is its place in the team.
#[derive(Serialize, Deserialize)]
struct StoredPac(usize, usize, PacType, u8, u8);

impl From<Position> for StoredPosition {
    fn from(position: Position) -> Self {
        let Position { maze, board } = &position;
        let row = |y| (0..maze.width()).map(|x| position.symbol_at(Pos { x, y })).collect();
        let team = |player| board.teams[player].iter().map(|pac| StoredPac::new(maze, pac));
        Self {
            rows: (0..maze.height()).map(row).collect(),
            teams: PerPlayer::from_fn(|player| team(player).collect()),
            scores: board.scores,
        }
    }
}

impl TryFrom<StoredPosition> for Position {
    type Error = anyhow::Error;

    fn try_from(StoredPosition { rows, teams, scores }: StoredPosition) -> Result<Self> {
        let walls: Vec<String> = rows.iter().map(|row| row.replace(['_', 'o'], ".")).collect();
        let maze = Maze::from_rows(&walls)?;
        let floor = rows.iter().flat_map(|row| row.chars()).filter(|&symbol| symbol != '#');
        let points = floor.map(points_of).collect::<Result<_>>()?;

        let PerPlayer([red, blue]) = teams;
        if red.len() != blue.len() || !(1..=MAX_PACS).contains(&red.len()) {
            bail!(
                "the teams are equally large, with 1 to {MAX_PACS} pacs, not {} and {}",
                red.len(),
                blue.len()
            );
        }
        ensure!(scores.0.iter().all(|&score| score <= MAX_SCORE), "a score is at most {MAX_SCORE}");
        let teams = PerPlayer([read_team(&maze, red)?, read_team(&maze, blue)?]);
        Ok(Self { maze: Arc::new(maze), board: Board { teams, points, scores } })
    }
}

impl Position {
    fn symbol_at(&self, pos: Pos) -> char {
        let Some(cell) = self.maze.cell_at(pos) else { return '#' };
        let floor = FLOOR_SYMBOLS.iter().find(|&&(_, points)| points == self.board.points[cell]);
        floor.map_or('#', |&(symbol, _)| symbol)
    }
}

impl StoredPac {
    fn new(maze: &Maze, pac: &Pac) -> Self {
        let Pos { x, y } = maze.pos(pac.cell);
        Self(x, y, pac.kind, pac.boost, pac.cooldown)
    }
}

fn points_of(symbol: char) -> Result<u8> {
    match FLOOR_SYMBOLS.iter().find(|&&(known, _)| known == symbol) {
        Some(&(_, points)) => Ok(points),
        None => bail!("`{symbol}` is not `#`, `_`, `.` or `o`"),
    }
}

fn read_team(maze: &Maze, stored: Vec<StoredPac>) -> Result<Vec<Pac>> {
    let mut team = Vec::new();
    for (id, StoredPac(x, y, kind, boost, cooldown)) in PacId::ALL.into_iter().zip(stored) {
        team.push(Pac { id, cell: maze.floor_at(Pos { x, y })?, kind, boost, cooldown });
    }
    Ok(team)
}
