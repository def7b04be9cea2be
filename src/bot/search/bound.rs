//! An upper bound on what the rest of a route can add, for pruning the search.
//!
//! It solves an easier problem: negative values, lateness and barriers are ignored, and a cell may
//! count again.

use std::array::from_fn;

use super::route::{SearchKind, SearchPass, StepWeights};
use crate::bot::branchless::{larger, select, smaller};
use crate::bot::geometry::maze_tables::{MazeTables, MAX_DEPTH};
use crate::game::cell::{Cell, CellMap};

/// For each search, the walks below which a table costs more than it saves.
const WORTHWHILE_WALKS: [f64; 2] = [300.0, 4000.0];

/// A bound adds its terms in another order than a route, and in a table as `f32`s. It takes them so
/// much larger.
const ROUNDING_ROOM: f64 = 1.0 + 1e-5;

/// A table for the first steps of a route, and a rough bound for the others.
pub struct Bound<'a> {
    table: &'a GainTable,
    /// After each step, what is gained if every later one takes the best value that it can reach.
    rough: [f64; MAX_DEPTH + 2],
    /// No route scores more than one that could take every cell at its distance.
    pub whole: f64,
}

/// The most that a real walk can gain up to some depth, solved backwards from its last step.
#[derive(Default)]
pub struct GainTable {
    pub depth: usize,
    /// Each cell's place among the gains of one step, nearest first. Place 0 is nowhere, and gains
    /// nothing.
    place: CellMap<u16>,
    /// Where the gains of each step begin.
    starts: Vec<usize>,
    /// By step and place: for each exit, the most that can be gained by the others.
    gains: Vec<[f32; 4]>,
}

/// What the table needs to know of the four exits of one cell. A missing exit is never new, and
/// leads nowhere.
struct Exits {
    value: [f32; 4],
    first_step: [f32; 4],
    /// Where the way back is found among the gains of one step, taken as one list.
    way_back: [u16; 4],
}

impl<'a> Bound<'a> {
    pub fn new(
        tables: &MazeTables,
        start: Cell,
        value: impl Fn(Cell) -> f64,
        step_weights: &[f64],
        table: &'a GainTable,
    ) -> Self {
        let depth = step_weights.len() - 1;
        let distances = tables.distances(start);
        let mut rough = [0.0; MAX_DEPTH + 2];
        if table.depth == depth {
            return Self { table, rough, whole: f64::INFINITY };
        }
        let mut best = [0.0; MAX_DEPTH + 1];
        let mut best_so_far = 0.0;
        let mut whole = 0.0;
        for &cell in tables.within(start, depth) {
            let value = larger(value(cell), 0.0) * ROUNDING_ROOM;
            let distance = usize::from(distances[cell]);
            best_so_far = larger(best_so_far, value);
            best[distance] = best_so_far;
            whole += value * step_weights[distance];
        }
        // A small maze has no cell as far away as the last step.
        for step in 1..depth + 1 {
            best[step] = larger(best[step], best[step - 1]);
        }
        for step in (1..=depth).rev() {
            let gain = if step > table.depth { best[step] * step_weights[step] } else { 0.0 };
            rough[step - 1] = rough[step] + gain;
        }
        Self { table, rough, whole }
    }

    /// At least what a route can still gain that stands on `cell` at `step`, and does not leave by
    /// `exit`.
    #[inline(always)]
    pub fn without_exit(&self, step: usize, cell: Cell, exit: usize) -> f64 {
        self.rough[step]
            + if step < self.table.depth { self.table.at(step, cell)[exit].into() } else { 0.0 }
    }

    /// The exit to try first after standing on `cell` at `step`: the one without which least is
    /// gained.
    #[inline(always)]
    pub fn likeliest_exit(&self, step: usize, cell: Cell) -> usize {
        if step >= self.table.depth {
            return 0;
        }
        let [a, b, c, d] = *self.table.at(step, cell);
        select(smaller(c, d) < smaller(a, b), 2 + usize::from(d < c), usize::from(b < a))
    }
}

impl GainTable {
    /// The table for all the steps of `pass`, if that has enough walks to repay it.
    ///
    /// Without negative values and barriers it never pays to wait, so a walk turns back only on a
    /// new cell.
    pub fn new(
        tables: &MazeTables,
        start: Cell,
        value: impl Fn(Cell) -> f64,
        step_weights: &StepWeights,
        SearchPass { search, depth, .. }: SearchPass,
    ) -> Option<Self> {
        let may_turn = search == SearchKind::Shallow;
        if tables.walk_count(start, depth, may_turn) <= WORTHWHILE_WALKS[search as usize] {
            return None;
        }
        let mut place = tables.maze.filled(0);
        for (index, &cell) in (1..).zip(tables.within(start, depth)) {
            place[cell] = index;
        }
        let exits = exits_within(tables, start, depth - 1, &place, value);
        let mut starts = Vec::with_capacity(depth + 2);
        starts.push(0);
        for step in 0..depth + 1 {
            starts.push(starts[step] + 1 + tables.within(start, step).len());
        }
        let mut gains = vec![[0.0; 4]; starts[depth + 1]];
        for step in (0..depth).rev() {
            let (earlier, later) = gains.split_at_mut(starts[step + 1]);
            let now = &mut earlier[starts[step] + 1..];
            let next = later.as_flattened();
            // Nothing is gained after the last step, however long after.
            let after_next = &later[starts[depth.min(step + 2)] - starts[step + 1] + 1..];
            let weight = rounded_up(step_weights[step + 1]);
            let next_step = (step + 1) as f32;
            for ring in tables.reached_on(start, step) {
                let rows = now[ring.clone()].iter_mut().zip(&exits[ring.clone()]).zip(ring);
                for ((row, Exits { value, first_step, way_back }), index) in rows {
                    let onward = way_back.map(|place| next[usize::from(place)]);
                    let turning = if may_turn { after_next[index] } else { [0.0; 4] };
                    let [a, b, c, d] = from_fn(|exit| {
                        let if_new = value[exit] * weight + larger(onward[exit], turning[exit]);
                        larger(
                            onward[exit],
                            if first_step[exit] <= next_step { if_new } else { 0.0 },
                        )
                    });
                    // Each exit gets the best of the other three, in a form that is done four at a
                    // time.
                    let others = [[b, a, d, c], [c, d, a, b], [d, c, b, a]];
                    *row = from_fn(|exit| {
                        larger(larger(others[0][exit], others[1][exit]), others[2][exit])
                    });
                }
            }
        }
        Some(Self { depth, place, starts, gains })
    }

    fn at(&self, step: usize, cell: Cell) -> &[f32; 4] {
        &self.gains[self.starts[step] + usize::from(self.place[cell])]
    }
}

/// The exits of the cells at most `range` from `start`, nearest first.
fn exits_within(
    tables: &MazeTables,
    start: Cell,
    range: usize,
    place: &CellMap<u16>,
    value: impl Fn(Cell) -> f64,
) -> Vec<Exits> {
    let first_steps = tables.first_steps(start);
    let exits = tables.within(start, range).iter().map(|&cell| {
        let next = tables.maze.padded_neighbours(cell);
        let back = tables.maze.ways_back(cell);
        let first_step = |exit: usize| select(next[exit] == cell, u8::MAX, first_steps[cell][exit]);
        let way_back = |exit: usize| 4 * place[next[exit]] + u16::from(back[exit]);
        Exits {
            value: next.map(|next| select(value(next) > 0.0, rounded_up(value(next)), 0.0)),
            first_step: from_fn(|exit| f32::from(first_step(exit))),
            way_back: from_fn(|exit| select(next[exit] == cell, 0, way_back(exit))),
        }
    });
    exits.collect()
}

/// A table holds `f32`s, since the processor takes four of them at once. No product of two may
/// round to 0.
fn rounded_up(figure: f64) -> f32 {
    larger(figure * ROUNDING_ROOM, 1e-15) as f32
}
