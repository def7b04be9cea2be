//! Edits to the position at the start of a turn: what they do to the true board, and how files keep
//! them.

use anyhow::{bail, ensure, Context, Result};
use serde::{Deserialize, Serialize};

use crate::game::board::Board;
use crate::game::cell::{Cell, Pos};
use crate::game::maze::Maze;
use crate::game::observation::SUPER_POINTS;
use crate::game::pac::{Pac, PacId, PacType, Player, BOOST_TURNS, COOLDOWN_TURNS};
use crate::game::referee::Game;
use crate::game::turn::Turn;

/// One edit, as one side sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PositionEdit {
    /// Replaces our pac of that id.
    Mine(Pac),
    /// Replaces or adds an enemy, in plain sight.
    Enemy(Pac),
    RemoveEnemy(PacId),
    Contents(Cell, Contents),
}

/// What lies on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Contents {
    Nothing,
    Pellet,
    SuperPellet,
}

/// The edits that were made from one side on one turn, in a form that does not need the maze.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TurnEdits {
    pub turn: Turn,
    pub player: Player,
    edits: Vec<StoredEdit>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredEdit {
    Mine(StoredPac),
    Enemy(StoredPac),
    RemoveEnemy(PacId),
    Contents(usize, usize, Contents),
}

/// A pac's id, x, y, type, boost and cooldown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct StoredPac(PacId, usize, usize, PacType, u8, u8);

impl TurnEdits {
    pub fn new(maze: &Maze, turn: Turn, player: Player, edits: &[PositionEdit]) -> Self {
        let edits = edits.iter().map(|&edit| StoredEdit::new(maze, edit)).collect();
        Self { turn, player, edits }
    }

    /// The edits, unless one names a place that is not floor in `maze`.
    pub fn in_maze(&self, maze: &Maze) -> Result<Vec<PositionEdit>> {
        self.edits.iter().map(|edit| edit.in_maze(maze)).collect()
    }

    /// Changes the true board. If no game could have that position, it says why and changes
    /// nothing.
    pub fn apply(&self, game: &mut Game) -> Result<()> {
        let refusal = || format!("the edited position of turn {} cannot be played", self.turn);
        let board = self.edited_board(game).with_context(refusal)?;
        game.set_board(board);
        Ok(())
    }

    fn edited_board(&self, game: &Game) -> Result<Board> {
        let mut board = game.board().clone();
        for edit in self.in_maze(game.maze())? {
            edit.apply_to_board(&mut board, self.player)?;
        }
        check_board(game.maze(), &board)?;
        Ok(board)
    }
}

impl StoredEdit {
    fn new(maze: &Maze, edit: PositionEdit) -> Self {
        match edit {
            PositionEdit::Mine(pac) => Self::Mine(StoredPac::new(maze, pac)),
            PositionEdit::Enemy(pac) => Self::Enemy(StoredPac::new(maze, pac)),
            PositionEdit::RemoveEnemy(id) => Self::RemoveEnemy(id),
            PositionEdit::Contents(cell, contents) => {
                let Pos { x, y } = maze.pos(cell);
                Self::Contents(x, y, contents)
            }
        }
    }

    fn in_maze(self, maze: &Maze) -> Result<PositionEdit> {
        Ok(match self {
            Self::Mine(pac) => PositionEdit::Mine(pac.in_maze(maze)?),
            Self::Enemy(pac) => PositionEdit::Enemy(pac.in_maze(maze)?),
            Self::RemoveEnemy(id) => PositionEdit::RemoveEnemy(id),
            Self::Contents(x, y, contents) => {
                PositionEdit::Contents(maze.floor_at(Pos { x, y })?, contents)
            }
        })
    }
}

impl StoredPac {
    fn new(maze: &Maze, pac: Pac) -> Self {
        let Pos { x, y } = maze.pos(pac.cell);
        Self(pac.id, x, y, pac.kind, pac.boost, pac.cooldown)
    }

    fn in_maze(self, maze: &Maze) -> Result<Pac> {
        let Self(id, x, y, kind, boost, cooldown) = self;
        Ok(Pac { id, cell: maze.floor_at(Pos { x, y })?, kind, boost, cooldown })
    }
}

impl PositionEdit {
    fn apply_to_board(self, board: &mut Board, side: Player) -> Result<()> {
        match self {
            Self::Mine(pac) => place(board, side, pac)?,
            Self::Enemy(pac) => place(board, side.opponent(), pac)?,
            Self::RemoveEnemy(id) => team_member(board, side.opponent(), id)?.kind = PacType::Dead,
            Self::Contents(cell, Contents::Nothing) => board.points[cell] = 0,
            Self::Contents(cell, Contents::Pellet) => board.points[cell] = 1,
            Self::Contents(cell, Contents::SuperPellet) => board.points[cell] = SUPER_POINTS,
        }
        Ok(())
    }
}

/// Whatever lies on its cell is gone, and nobody scores it.
fn place(board: &mut Board, player: Player, pac: Pac) -> Result<()> {
    let has_types = board.pacs().all(|(_, other)| other.kind != PacType::Neutral);
    let is_allowed =
        if has_types { PacType::HANDS.contains(&pac.kind) } else { pac.kind == PacType::Neutral };
    ensure!(is_allowed, "no living pac is {} in this league", pac.kind);
    ensure!(has_types || pac.boost == 0 && pac.cooldown == 0, "this league has no abilities");
    ensure!(
        pac.boost <= BOOST_TURNS && pac.cooldown <= COOLDOWN_TURNS,
        "a boost lasts at most {BOOST_TURNS} turns, and a cooldown {COOLDOWN_TURNS}"
    );
    *team_member(board, player, pac.id)? = pac;
    board.points[pac.cell] = 0;
    Ok(())
}

fn team_member(board: &mut Board, player: Player, id: PacId) -> Result<&mut Pac> {
    let size = board.teams[player].len();
    board.teams[player].get_mut(id.index()).with_context(|| {
        format!("each team has {size} in this match, so player {} has no pac {id}", player.index())
    })
}

fn check_board(maze: &Maze, board: &Board) -> Result<()> {
    let living: Vec<(Player, Pac)> = board.pacs().filter(|(_, pac)| pac.is_alive()).collect();
    for (index, &(player, pac)) in living.iter().enumerate() {
        let name = pac_name(player, pac);
        let place = maze.pos(pac.cell);
        let earlier = living[..index].iter().find(|(_, other)| other.cell == pac.cell);
        if let Some(&(owner, other)) = earlier {
            bail!("{} and {name} would both stand on {place}", pac_name(owner, other));
        }
        let is_empty = board.points[pac.cell] == 0;
        ensure!(is_empty, "{name} stands on {place}, so no pellet can lie there");
    }
    for player in Player::BOTH {
        let has_pac = board.teams[player].iter().any(Pac::is_alive);
        ensure!(has_pac, "player {} would have no pac left", player.index());
    }
    Ok(())
}

fn pac_name(player: Player, pac: Pac) -> String {
    format!("player {}'s pac {}", player.index(), pac.id)
}
