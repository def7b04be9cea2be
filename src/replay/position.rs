//! A whole true position, and how a match file writes it.

use std::sync::Arc;

use anyhow::{bail, ensure, Context, Result};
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
    fn from(Position { maze, board }: Position) -> Self {
        let symbol = |pos| {
            let points = maze.cell_at(pos).map(|cell| board.points[cell]);
            FLOOR_SYMBOLS.iter().find(|floor| Some(floor.1) == points).map_or('#', |floor| floor.0)
        };
        let row = |y| (0..maze.width()).map(|x| symbol(Pos { x, y })).collect();
        let stored = |pac: &Pac| {
            let Pos { x, y } = maze.pos(pac.cell);
            StoredPac(x, y, pac.kind, pac.boost, pac.cooldown)
        };
        Self {
            rows: (0..maze.height()).map(row).collect(),
            teams: PerPlayer::from_fn(|player| board.teams[player].iter().map(stored).collect()),
            scores: board.scores,
        }
    }
}

impl TryFrom<StoredPosition> for Position {
    type Error = anyhow::Error;

    fn try_from(
        StoredPosition { rows, teams: PerPlayer([red, blue]), scores }: StoredPosition,
    ) -> Result<Self> {
        let walls: Vec<String> = rows.iter().map(|row| row.replace(['_', 'o'], ".")).collect();
        let maze = Maze::from_rows(&walls)?;
        let points = |symbol| {
            let floor = FLOOR_SYMBOLS.iter().find(|floor| floor.0 == symbol);
            floor
                .map(|floor| floor.1)
                .with_context(|| format!("`{symbol}` is not `#`, `_`, `.` or `o`"))
        };
        let floor = rows.iter().flat_map(|row| row.chars()).filter(|&symbol| symbol != '#');
        let points = floor.map(points).collect::<Result<_>>()?;

        if red.len() != blue.len() || !(1..=MAX_PACS).contains(&red.len()) {
            bail!(
                "the teams are equally large, with 1 to {MAX_PACS} pacs, not {} and {}",
                red.len(),
                blue.len()
            );
        }
        ensure!(scores.0.iter().all(|&score| score <= MAX_SCORE), "a score is at most {MAX_SCORE}");
        let pac = |(id, StoredPac(x, y, kind, boost, cooldown))| {
            Ok(Pac { id, cell: maze.floor_at(Pos { x, y })?, kind, boost, cooldown })
        };
        let team =
            |team: Vec<StoredPac>| PacId::ALL.into_iter().zip(team).map(pac).collect::<Result<_>>();
        let teams = PerPlayer([team(red)?, team(blue)?]);
        Ok(Self { maze: Arc::new(maze), board: Board { teams, points, scores } })
    }
}
