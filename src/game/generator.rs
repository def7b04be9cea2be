//! The official map generator: a seed and a league give the walls, the pacs and the pellets.
//!
//! Pieces are laid on a coarse grid, their outlines become corridors, and that half is mirrored.
//! Every random draw is made in the official order, even where its result cannot matter.

use std::collections::BTreeMap;

use super::board::Board;
use super::cell::Cell;
use super::league::League;
use super::maze::Maze;
use super::observation::SUPER_POINTS;
use super::pac::{Pac, PacId, PacType, PerPlayer, Player};
use super::random::{Random, Seed};

/// The pieces in their first order: rows from the top, with `X` for a block.
#[rustfmt::skip]
const PIECES: [&str; 18] = [
    "XX/XX", "X./XX", ".X/XX", "XX/X.", "XX/.X", "X./XX/X.",
    ".X/XX/.X", "XXX/.X.", ".X./XXX", ".X./XXX/.X.", "X../XXX", "..X/XXX",
    "XXX/X..", "XXX/..X", "X./X./XX", "XX/.X/.X", ".X/.X/XX", "XX/X./X.",
];

/// A column and a row of the coarse grid.
type Block = (usize, usize);

/// The maze and the starting position of a game.
pub fn generate(seed: Seed, league: League) -> (Maze, Board) {
    let mut random = Random::new(seed);
    let width = (28 + random.below(6)) | 1;
    let height = 10 + random.below(6);
    let inside = largest_region(&carve(&mut random, width, height));
    let maze = with_border(&inside);
    let board = populate(&mut random, &maze, league);
    (maze, board)
}

/// Covers the coarse grid with pieces. Each covered block gives the block at which its piece was
/// laid.
fn lay_pieces(random: &mut Random, columns: usize, rows: usize) -> BTreeMap<Block, Block> {
    let mut pieces = PIECES.map(blocks_of);
    let mut covered = BTreeMap::new();
    for y in 0..rows {
        for x in 0..columns {
            if covered.contains_key(&(x, y)) {
                continue;
            }
            random.shuffle(&mut pieces);
            let mut fitting = pieces.iter().filter(|piece| {
                piece.iter().all(|(dx, dy)| !covered.contains_key(&(x + dx, y + dy)))
            });
            // The official generator takes the second piece that fits.
            if let Some(piece) = fitting.nth(1) {
                covered.extend(piece.iter().map(|(dx, dy)| ((x + dx, y + dy), (x, y))));
            }
        }
    }
    covered
}

fn blocks_of(shape: &str) -> Vec<Block> {
    let rows = shape.split('/').enumerate();
    rows.flat_map(|(y, row)| row.match_indices('X').map(move |(x, _)| (x, y))).collect()
}

/// The board without its border: corridors run along the pieces' outlines, on both halves.
fn carve(random: &mut Random, width: usize, height: usize) -> Maze {
    let half = width / 2 + 1;
    let columns = half / 2 + 1;
    let rows = height / 2 + 1;
    let covered = lay_pieces(random, columns, rows);
    let mut floor = vec![false; width * height];
    for (&(column, row), piece) in &covered {
        if !(1..columns).contains(&column) || !(1..rows).contains(&row) {
            continue;
        }
        let right = 2 * column;
        let left = right - 2;
        let bottom = 2 * row;
        let top = bottom - 2;
        let sides = [
            ((column - 1, row), left..=left, top..=bottom),
            ((column + 1, row), right..=right, top..=bottom),
            ((column, row - 1), left..=right, top..=top),
            ((column, row + 1), left..=right, bottom..=bottom),
        ];
        for (beyond, xs, ys) in sides {
            if covered.get(&beyond) == Some(piece) {
                continue;
            }
            for y in ys.filter(|&y| y < height) {
                for x in xs.clone().filter(|&x| x < half) {
                    floor[y * width + x] = true;
                    floor[y * width + width - 1 - x] = true;
                }
            }
        }
    }
    Maze::from_floor(width, &floor)
}

/// Which positions, row by row, belong to the largest connected region; the earliest among equals.
fn largest_region(area: &Maze) -> Vec<Vec<bool>> {
    let mut reached = area.filled(false);
    let mut largest = Vec::new();
    for start in area.cells() {
        let mut region = Vec::new();
        let mut frontier = vec![start];
        while let Some(cell) = frontier.pop() {
            if !reached[cell] {
                reached[cell] = true;
                region.push(cell);
                frontier.extend(area.neighbours(cell));
            }
        }
        if region.len() > largest.len() {
            largest = region;
        }
    }
    let mut floor = vec![vec![false; area.width()]; area.height()];
    for pos in largest.into_iter().map(|cell| area.pos(cell)) {
        floor[pos.y][pos.x] = true;
    }
    floor
}

/// Adds the outer wall, with a tunnel wherever a horizontal corridor ends at it.
fn with_border(inside: &[Vec<bool>]) -> Maze {
    let width = inside[0].len();
    let is_floor = |x: usize, y: usize| inside.get(y).is_some_and(|row| row[x]);
    let opens =
        |x, y: usize| is_floor(x, y) && !is_floor(x, y.wrapping_sub(1)) && !is_floor(x, y + 1);
    let mut floor = vec![false; width + 2];
    for (y, row) in inside.iter().enumerate() {
        floor.push(opens(0, y));
        floor.extend(row);
        floor.push(opens(width - 1, y));
    }
    floor.extend(vec![false; width + 2]);
    Maze::from_floor(width + 2, &floor)
}

fn populate(random: &mut Random, maze: &Maze, league: League) -> Board {
    let team_size = if league == League::Wood2 { 1 + random.below(1) } else { 2 + random.below(4) };
    let centre = maze.width() / 2;
    let mut cells: Vec<Cell> = maze.cells().filter(|&cell| maze.pos(cell).x != centre).collect();
    random.shuffle(&mut cells);
    let left_half = cells.into_iter().filter(|&cell| maze.pos(cell).x < centre);
    let mut pairs = left_half.filter_map(|cell| Some([cell, maze.mirror(cell)?]));

    let mut board =
        Board { teams: PerPlayer::default(), points: maze.filled(1), scores: PerPlayer::default() };
    for (&id, pair) in PacId::ALL[..team_size].iter().zip(&mut pairs) {
        let kind =
            if league.has_types() { PacType::HANDS[id.index() % 3] } else { PacType::Neutral };
        let on_the_left = Player::BOTH[random.below(2)];
        for (player, cell) in [on_the_left, on_the_left.opponent()].into_iter().zip(pair) {
            board.teams[player].push(Pac { id, cell, kind, boost: 0, cooldown: 0 });
            board.points[cell] = 0;
        }
    }
    for cell in pairs.take(2).flatten() {
        board.points[cell] = SUPER_POINTS;
    }
    board
}
