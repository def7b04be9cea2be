//! What can be worked out once per maze: all distances, and how many walks start on each cell.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::short_ways::{short_ways, ShortWay};
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::maze::{Maze, UNREACHABLE};

/// No route is longer than this.
pub const MAX_DEPTH: usize = 30;

/// The earliest step on which a walk can enter a cell is worked out up to this one, which then stands
/// for all later ones. Those weigh too little to repay the work.
const FIRST_STEP_CAP: u8 = 11;

/// The share of its nearness that a cell keeps with each move of distance.
const NEARNESS_KEPT: f32 = 0.85;

/// A maze with its look-up tables.
#[derive(Debug)]
pub struct MazeTables {
    pub maze: Arc<Maze>,
    surroundings: CellMap<Surroundings>,
    dead_end_depths: CellMap<u16>,
    /// For each depth and start, the number of walks up to that length.
    all_walks: Vec<CellMap<f64>>,
    /// The same for walks that never turn back, of which those without revisits are a part.
    onward_walks: Vec<CellMap<f64>>,
    short_ways: OnceLock<CellMap<Vec<ShortWay>>>,
}

/// The maze as seen from one cell.
#[derive(Debug)]
struct Surroundings {
    distance: CellMap<u16>,
    nearest_first: Vec<Cell>,
    /// For each distance, the number of cells that are no further.
    counts: Vec<u16>,
    /// The least distance that two neighbours share. Only a loop of odd length has such a pair.
    odd_loop: usize,
    first_steps: OnceLock<CellMap<[u8; 4]>>,
    inflows: OnceLock<Vec<Inflow>>,
    nearness: OnceLock<CellMap<f32>>,
}

/// A move that leads nearer to some centre.
#[derive(Clone, Copy, Debug, Default)]
pub struct Inflow {
    pub from: Cell,
    pub to: Cell,
    /// How many such moves start on the same cell.
    pub ways: u8,
}

impl MazeTables {
    pub fn new(maze: Arc<Maze>) -> Self {
        let pairs_from = |cell| maze.neighbours(cell).iter().map(move |&next| [cell, next]);
        let pairs: Vec<[Cell; 2]> =
            maze.cells().flat_map(pairs_from).filter(|[a, b]| a < b).collect();
        let surroundings = maze.cells().map(|cell| survey(&maze, cell, &pairs)).collect();
        Self {
            surroundings,
            dead_end_depths: measure_dead_ends(&maze),
            all_walks: count_all_walks(&maze),
            onward_walks: count_onward_walks(&maze),
            short_ways: OnceLock::new(),
            maze,
        }
    }

    pub fn distance(&self, from: Cell, to: Cell) -> usize {
        usize::from(self.surroundings[from].distance[to])
    }

    pub fn distances(&self, from: Cell) -> &CellMap<u16> {
        &self.surroundings[from].distance
    }

    /// For each cell, a figure that is 1 on `centre` and fades with the distance.
    pub fn nearness(&self, centre: Cell) -> &CellMap<f32> {
        let Surroundings { distance, counts, nearness, .. } = &self.surroundings[centre];
        nearness.get_or_init(|| {
            let fading =
                std::iter::successors(Some(1.0), |nearness| Some(nearness * NEARNESS_KEPT));
            let by_distance: Vec<f32> = fading.take(counts.len()).collect();
            distance
                .iter()
                .map(|&distance| by_distance.get(usize::from(distance)).map_or(0.0, |&near| near))
                .collect()
        })
    }

    pub fn nearest(&self, from: Cell, cells: &[Cell]) -> Option<Cell> {
        cells.iter().copied().min_by_key(|&cell| self.distance(from, cell))
    }

    /// The cells at most `range` moves from `centre`, nearest first.
    pub fn within(&self, centre: Cell, range: usize) -> &[Cell] {
        let Surroundings { nearest_first, counts, .. } = &self.surroundings[centre];
        counts.get(range).map_or(nearest_first, |&count| &nearest_first[..usize::from(count)])
    }

    /// The cells exactly `distance` moves from `centre`.
    pub fn ring(&self, centre: Cell, distance: usize) -> &[Cell] {
        let nearer = distance.checked_sub(1).map_or(0, |range| self.within(centre, range).len());
        &self.within(centre, distance)[nearer..]
    }

    /// The cells on which a walk from `start` can stand on `step`, as ranges of [`Self::within`].
    ///
    /// Each step changes the distance by one, so only every other ring can be reached. That ends
    /// once the walk can have gone round a loop of odd length.
    pub fn reached_on(&self, start: Cell, step: usize) -> impl Iterator<Item = Range<usize>> + '_ {
        let spacing = if step <= self.surroundings[start].odd_loop { 2 } else { 1 };
        let count = move |range| self.within(start, range).len();
        let ring = move |distance: usize| distance.checked_sub(1).map_or(0, count)..count(distance);
        (step % spacing..step + 1).step_by(spacing).map(ring)
    }

    /// For each cell and exit, a step before which no walk from `start` enters a new cell by that
    /// exit.
    pub fn first_steps(&self, start: Cell) -> &CellMap<[u8; 4]> {
        self.surroundings[start].first_steps.get_or_init(|| find_first_steps(&self.maze, start))
    }

    /// Every move that leads nearer to `centre`, the furthest first.
    pub fn inflows(&self, centre: Cell) -> &[Inflow] {
        let Surroundings { distance, nearest_first, inflows, .. } = &self.surroundings[centre];
        inflows.get_or_init(|| {
            let mut inflows = vec![Inflow::default(); 2 * nearest_first.len() + 1];
            let mut count = 0;
            for &from in nearest_first.iter().rev() {
                // All four are written and the nearer ones kept, which is faster than a branch.
                let exits = self.maze.padded_neighbours(from);
                let is_nearer = exits.map(|to| distance[to] < distance[from]);
                let ways = is_nearer.into_iter().map(u8::from).sum();
                for (to, is_nearer) in exits.into_iter().zip(is_nearer) {
                    inflows[count] = Inflow { from, to, ways };
                    count += usize::from(is_nearer);
                }
            }
            inflows[..count].to_vec()
        })
    }

    /// The cells after `from` on a shortest path to `to`; none if there is no path.
    pub fn path(&self, from: Cell, to: Cell) -> impl Iterator<Item = Cell> + '_ {
        std::iter::successors(self.step_towards(from, to), move |&cell| self.step_towards(cell, to))
    }

    fn step_towards(&self, from: Cell, goal: Cell) -> Option<Cell> {
        let mut neighbours = self.maze.neighbours(from).iter().copied();
        neighbours.find(|&next| self.distance(goal, next) < self.distance(goal, from))
    }

    pub fn short_ways(&self, start: Cell) -> &[ShortWay] {
        &self.short_ways.get_or_init(|| short_ways(&self.maze))[start]
    }

    pub fn is_junction(&self, cell: Cell) -> bool {
        self.maze.neighbours(cell).len() > 2
    }

    /// How many moves `cell` lies inside a dead end; 0 if it is on a loop or between two.
    pub fn dead_end_depth(&self, cell: Cell) -> usize {
        usize::from(self.dead_end_depths[cell])
    }

    pub fn dead_end_depths(&self) -> &CellMap<u16> {
        &self.dead_end_depths
    }

    /// The cells reached from `start`, nearest first and with their distance, going on only from
    /// those for which `goes_on` holds.
    pub fn flood(&self, start: Cell, goes_on: impl Fn(Cell, usize) -> bool) -> Vec<(Cell, usize)> {
        let mut known = CellSet::from_iter([start]);
        let mut reached = Vec::with_capacity(16);
        reached.push((start, 0));
        let mut done = 0;
        while let Some(&(cell, distance)) = reached.get(done) {
            done += 1;
            if goes_on(cell, distance) {
                for &next in self.maze.neighbours(cell) {
                    if known.insert(next) {
                        reached.push((next, distance + 1));
                    }
                }
            }
        }
        reached
    }

    /// At least the number of routes that a search from `start` can visit.
    pub fn walk_count(&self, start: Cell, depth: usize, may_revisit: bool) -> f64 {
        let counts = if may_revisit { &self.all_walks } else { &self.onward_walks };
        counts[depth][start]
    }
}

/// `pairs` are all the pairs of neighbours.
fn survey(maze: &Maze, centre: Cell, pairs: &[[Cell; 2]]) -> Surroundings {
    let (distance, nearest_first) = maze.breadth_first(centre);
    let furthest = nearest_first.last().map_or(0, |&cell| distance[cell]);
    let mut counts = vec![0; usize::from(furthest) + 1];
    for (count, &cell) in (1..).zip(&nearest_first) {
        counts[usize::from(distance[cell])] = count;
    }
    let level = pairs.iter().filter(|&&[a, b]| distance[a] == distance[b]);
    let odd_loop = level.map(|&[a, _]| usize::from(distance[a])).min().unwrap_or(UNREACHABLE);
    Surroundings {
        distance,
        nearest_first,
        counts,
        odd_loop,
        first_steps: OnceLock::new(),
        inflows: OnceLock::new(),
        nearness: OnceLock::new(),
    }
}

/// A breadth-first search over the moves of walks that never turn back.
fn find_first_steps(maze: &Maze, start: Cell) -> CellMap<[u8; 4]> {
    let mut first_steps = maze.filled([FIRST_STEP_CAP; 4]);
    let mut moves = Vec::with_capacity(128);
    moves.push((start, start, 0));
    let mut done = 0;
    while let Some(&(from, cell, step)) = moves.get(done) {
        if step + 1 >= FIRST_STEP_CAP {
            break;
        }
        done += 1;
        for (first_step, &next) in first_steps[cell].iter_mut().zip(maze.neighbours(cell)) {
            if next != from && *first_step == FIRST_STEP_CAP {
                *first_step = step + 1;
                moves.push((cell, next, step + 1));
            }
        }
    }
    first_steps
}

/// Peels off cells with one way out until only loops are left, then counts back outwards.
fn measure_dead_ends(maze: &Maze) -> CellMap<u16> {
    let mut peeled = CellSet::default();
    let mut order = Vec::new();
    for mut cell in maze.cells() {
        while !peeled.contains(cell) {
            let mut exits = maze.neighbours(cell).iter().filter(|&&next| !peeled.contains(next));
            let (Some(&exit), None) = (exits.next(), exits.next()) else { break };
            peeled.insert(cell);
            order.push((cell, exit));
            cell = exit;
        }
    }
    // Without a loop, one last cell is left with no way out, and it is no refuge either.
    let is_shut_in = |cell| maze.neighbours(cell).iter().all(|&next| peeled.contains(next));
    let mut depths: CellMap<u16> = maze.cells().map(|cell| u16::from(is_shut_in(cell))).collect();
    for &(cell, exit) in order.iter().rev() {
        depths[cell] = depths[exit] + 1;
    }
    depths
}

fn count_all_walks(maze: &Maze) -> Vec<CellMap<f64>> {
    let mut by_depth = vec![maze.filled(0.0)];
    for depth in 0..MAX_DEPTH {
        let shorter = &by_depth[depth];
        let from = |cell| maze.neighbours(cell).iter().map(|&next| 1.0 + shorter[next]).sum();
        by_depth.push(maze.cells().map(from).collect());
    }
    by_depth
}

fn count_onward_walks(maze: &Maze) -> Vec<CellMap<f64>> {
    let mut by_depth = vec![maze.filled(0.0)];
    // For each cell and exit, the walks that leave by that exit.
    let mut by_exit = maze.filled([0.0; 4]);
    for depth in 0..MAX_DEPTH {
        let totals = &by_depth[depth];
        let longer = maze.cells().map(|cell| {
            let next = maze.padded_neighbours(cell);
            let back = maze.ways_back(cell);
            std::array::from_fn(|exit| {
                let turning_back = by_exit[next[exit]][usize::from(back[exit])];
                let is_open = next[exit] != cell;
                f64::from(is_open) * (1.0 + totals[next[exit]] - turning_back)
            })
        });
        by_exit = longer.collect();
        by_depth.push(by_exit.iter().map(|exits| exits.iter().sum()).collect());
    }
    by_depth
}
