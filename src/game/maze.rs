//! The walls of a board, and what follows from them: neighbours and lines of sight.

use std::sync::OnceLock;

use super::cell::{Cell, CellMap, CellSet, Direction, Pos, MAX_CELLS};
use super::{next_fields, parse_field, ProtocolError};

/// The longest side that a maze may have. Generated mazes are at most 35 by 17.
pub const MAX_SIDE: usize = 64;
/// The distance between cells that no path joins.
pub const UNREACHABLE: usize = MAX_CELLS;

/// A board's walls. It wraps horizontally, never vertically.
#[derive(Clone, Debug)]
pub struct Maze {
    width: usize,
    height: usize,
    /// The floor cell at each position, in row order.
    grid: Vec<Option<Cell>>,
    positions: CellMap<Pos>,
    exits: CellMap<Exits>,
    /// To each cell that has been somebody's goal.
    distances: CellMap<OnceLock<CellMap<u16>>>,
}

impl PartialEq for Maze {
    fn eq(&self, other: &Self) -> bool {
        (self.width, &self.grid) == (other.width, &other.grid)
    }
}

/// The neighbours of one cell, in direction order.
#[derive(Clone, Copy, Debug, Default)]
struct Exits {
    cells: [Cell; 4],
    count: u8,
    ways_back: [u8; 4],
    by_direction: [Option<Cell>; 4],
}

impl Maze {
    /// Builds a maze from rows of `#` for wall and a space or `.` for floor.
    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, ProtocolError> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        let height = rows.len();
        check_size(width, height)?;
        let mut floor = Vec::with_capacity(width * height);
        for (y, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            if row.len() != width || row.contains(|c| !"# .".contains(c)) {
                return Err(ProtocolError(format!(
                    "maze row {y} is not {width} walls and floors: `{row}`"
                )));
            }
            floor.extend(row.bytes().map(|byte| byte != b'#'));
        }
        let count = floor.iter().filter(|&&is_floor| is_floor).count();
        if !(1..=MAX_CELLS).contains(&count) {
            return Err(ProtocolError(format!(
                "a maze has 1 to {MAX_CELLS} floor cells, not {count}"
            )));
        }
        Ok(Self::from_floor(width, &floor))
    }

    /// Reads the lines that a player gets before its first turn.
    pub fn read(lines: &mut impl Iterator<Item = String>) -> Result<Self, ProtocolError> {
        let [width, height] = next_fields(lines, "the maze's width and height")?;
        let width = parse_field(&width, "width")?;
        let height = parse_field(&height, "height")?;
        check_size(width, height)?;
        // Editors drop the spaces that end a tunnel row.
        let rows: Vec<String> = lines.take(height).map(|row| format!("{row:width$}")).collect();
        if rows.len() < height {
            return Err(ProtocolError(format!(
                "the maze ends after {} of {height} rows",
                rows.len()
            )));
        }
        Self::from_rows(&rows)
    }

    /// Builds a maze from one flag a position, in row order. The caller keeps to the size limits.
    pub(super) fn from_floor(width: usize, floor: &[bool]) -> Self {
        let open = (0..floor.len()).filter(|&index| floor[index]);
        let positions: CellMap<Pos> =
            open.map(|index| Pos { x: index % width, y: index / width }).collect();
        let mut grid = vec![None; floor.len()];
        for (cell, pos) in positions.entries() {
            grid[pos.y * width + pos.x] = Some(cell);
        }
        let height = floor.len() / width;
        let distances = vec![OnceLock::new(); positions.len()].into();
        let mut maze =
            Self { width, height, grid, positions, exits: CellMap::default(), distances };
        maze.exits = maze.cells().map(|cell| maze.find_exits(cell)).collect();
        for cell in maze.cells() {
            maze.exits[cell].ways_back =
                maze.padded_neighbours(cell).map(|next| maze.exit_to(next, cell));
        }
        maze
    }

    /// The place of `to` among the neighbours of `from`.
    fn exit_to(&self, from: Cell, to: Cell) -> u8 {
        self.neighbours(from).iter().position(|&next| next == to).unwrap_or(0) as u8
    }

    fn find_exits(&self, cell: Cell) -> Exits {
        let by_direction = Direction::ALL.map(|direction| self.beside(self.pos(cell), direction));
        let mut exits = Exits { cells: [cell; 4], by_direction, ..Exits::default() };
        for next in by_direction.into_iter().flatten() {
            exits.cells[usize::from(exits.count)] = next;
            exits.count += 1;
        }
        exits
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[cfg(not(submission))]
    pub fn height(&self) -> usize {
        self.height
    }

    pub fn cell_count(&self) -> usize {
        self.positions.len()
    }

    /// Every floor cell, in row order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// A map with the same value on every cell.
    pub fn filled<T: Clone>(&self, value: T) -> CellMap<T> {
        vec![value; self.cell_count()].into()
    }

    pub fn pos(&self, cell: Cell) -> Pos {
        self.positions[cell]
    }

    pub fn contains(&self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// The floor cell at `pos`; `None` for a wall or a place off the board.
    pub fn cell_at(&self, pos: Pos) -> Option<Cell> {
        if !self.contains(pos) {
            return None;
        }
        self.grid[pos.y * self.width + pos.x]
    }

    /// Like [`Self::cell_at`], for a place that some input claims to be floor.
    pub fn floor_at(&self, pos: Pos) -> Result<Cell, ProtocolError> {
        self.cell_at(pos)
            .ok_or_else(|| ProtocolError(format!("{pos} is not a floor cell of this maze")))
    }

    /// The cell one move away in `direction`, if that is floor.
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.exits[cell].by_direction[direction as usize]
    }

    /// The same from any place on the board.
    pub fn beside(&self, Pos { x, y }: Pos, direction: Direction) -> Option<Cell> {
        self.cell_at(match direction {
            Direction::Left => Pos { x: x.checked_sub(1).unwrap_or(self.width - 1), y },
            Direction::Right => Pos { x: if x + 1 == self.width { 0 } else { x + 1 }, y },
            Direction::Up => Pos { x, y: y.checked_sub(1)? },
            Direction::Down => Pos { x, y: y + 1 },
        })
    }

    /// The direction of the move between two neighbours.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.step(from, direction) == Some(to))
    }

    /// The moves of a walk from `start` over `cells`.
    pub fn directions<'a>(
        &'a self,
        start: Cell,
        cells: &'a [Cell],
    ) -> impl Iterator<Item = Direction> + 'a {
        let from = std::iter::once(start).chain(cells.iter().copied());
        from.zip(cells).filter_map(|(from, &to)| self.direction(from, to))
    }

    /// The same moves as one letter each.
    pub fn letters(&self, start: Cell, cells: &[Cell]) -> String {
        self.directions(start, cells).map(Direction::letter).collect()
    }

    /// The cells one move away, in direction order.
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        let exits = &self.exits[cell];
        &exits.cells[..usize::from(exits.count)]
    }

    /// The same, filled up with `cell` itself. A loop of fixed length is faster.
    pub fn padded_neighbours(&self, cell: Cell) -> [Cell; 4] {
        self.exits[cell].cells
    }

    /// For each of those neighbours, the place of `cell` among its own.
    pub fn ways_back(&self, cell: Cell) -> [u8; 4] {
        self.exits[cell].ways_back
    }

    /// The number of moves from each cell to `goal`; [`UNREACHABLE`] where there is no way.
    pub fn distances_to(&self, goal: Cell) -> &CellMap<u16> {
        self.distances[goal].get_or_init(|| self.breadth_first(goal).0)
    }

    /// The same distances, and the cells that have one, nearest first.
    pub fn breadth_first(&self, centre: Cell) -> (CellMap<u16>, Vec<Cell>) {
        let mut distance = self.filled(UNREACHABLE as u16);
        let mut queue = vec![centre; self.cell_count() + 1];
        let mut done = 0;
        let mut found = 1;
        distance[centre] = 0;
        while let Some(&cell) = queue[..found].get(done) {
            let further = distance[cell] + 1;
            let Exits { cells, count, .. } = &self.exits[cell];
            // Every neighbour is written to the end and kept only if it is new, which is faster
            // than a branch.
            for (exit, &next) in cells.iter().enumerate() {
                if exit == 2 && *count <= 2 {
                    break;
                }
                let known = distance[next];
                queue[found] = next;
                distance[next] = known.min(further);
                found += usize::from(known > further);
            }
            done += 1;
        }
        queue.truncate(found);
        (distance, queue)
    }

    /// The cell opposite `cell` across the vertical centre line.
    pub fn mirror(&self, cell: Cell) -> Option<Cell> {
        let Pos { x, y } = self.pos(cell);
        self.cell_at(Pos { x: self.width - 1 - x, y })
    }

    /// The cells seen from `viewpoints`, once each, in the order in which the referee lists their
    /// pellets.
    pub fn sight(&self, viewpoints: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut known = CellSet::default();
        let mut seen = vec![Cell::default(); self.cell_count() + 1];
        let mut count = 0;
        // Every cell is written to the end and kept only if it is new, which is faster than a
        // branch.
        for start in viewpoints {
            seen[count] = start;
            count += usize::from(known.insert(start));
            for direction in Direction::ALL {
                let mut cell = start;
                while let Some(next) = self.step(cell, direction).filter(|&next| next != start) {
                    seen[count] = next;
                    count += usize::from(known.insert(next));
                    cell = next;
                }
            }
        }
        seen.truncate(count);
        seen
    }

    /// The rows, with `#` for wall and `floor` for floor.
    pub fn rows(&self, floor: char) -> impl Iterator<Item = String> + '_ {
        let symbol = move |place: &Option<Cell>| if place.is_some() { floor } else { '#' };
        self.grid.chunks(self.width).map(move |row| row.iter().map(symbol).collect())
    }

    /// The lines that a player gets before its first turn.
    #[cfg(not(submission))]
    pub fn to_input(&self) -> String {
        let size = format!("{} {}\n", self.width, self.height);
        self.rows(' ').fold(size, |text, row| text + &row + "\n")
    }
}

fn check_size(width: usize, height: usize) -> Result<(), ProtocolError> {
    // On a narrower board, left and right would lead to the same cell.
    if (3..=MAX_SIDE).contains(&width) && (1..=MAX_SIDE).contains(&height) {
        return Ok(());
    }
    Err(ProtocolError(format!(
        "a maze is 3 by 1 to {MAX_SIDE} by {MAX_SIDE} cells, not {width} by {height}"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sight_runs_through_a_tunnel_and_stops_at_walls() {
        let maze = Maze::from_rows(&["#.###", "..#.."]).unwrap();
        let start = maze.cell_at(Pos { x: 1, y: 1 }).unwrap();
        let seen: Vec<String> =
            maze.sight([start]).iter().map(|&cell| maze.pos(cell).to_string()).collect();
        assert_eq!(seen, ["(1,1)", "(0,1)", "(4,1)", "(3,1)", "(1,0)"]);
    }

    #[test]
    fn bad_mazes_are_refused_with_the_cause() {
        let error = |rows: &[String]| Maze::from_rows(rows).unwrap_err().0;
        assert!(error(&["###".into(), "#.".into()]).contains("row 1"));
        assert!(error(&[".".repeat(65)]).contains("not 65 by 1"));
        assert!(error(&vec![".".repeat(64); 64]).contains("not 4096"));
    }

    #[test]
    fn a_tunnel_row_may_have_lost_its_trailing_spaces() {
        let maze = Maze::read(&mut ["5 2", "#####", "  #"].map(String::from).into_iter()).unwrap();
        assert_eq!(maze.to_input(), "5 2\n#####\n  #  \n");
    }
}
