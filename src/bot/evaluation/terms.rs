//! Works out the terms of one pac's value map, in the order in which they apply.

use super::situation::Situation;
use super::traffic::Traffic;
use super::value_map::{Term, ValueMap};
use crate::bot::geometry::maze_tables::MAX_DEPTH;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::{Pac, PacId};

/// A pac that is this many cells nearer to a pellet than any enemy can take it whenever it likes.
const SAFE_HEAD_START: f64 = 16.0;

/// The route that a team-mate has chosen this turn.
pub struct Claim<'a> {
    pub pac: PacId,
    pub cells: &'a [Cell],
    /// The depth of the search that found the route.
    pub depth: usize,
}

/// The map of a pac in this `situation`, given the `claims` of its team-mates.
pub fn value_map(situation: &Situation<'_>, claims: &[Claim<'_>]) -> ValueMap {
    let Situation { memory, pac, weights, .. } = *situation;
    let mut map = ValueMap::of_pellets(&situation.pellet_values());
    if let Some(tracker) = memory.tracker.as_ref().filter(|_| weights.doubt > 0.0) {
        let doubtful = tracker.chance.entries().filter(|(_, &chance)| chance < 1.0);
        map.take_share(Term::Doubt, doubtful.map(|(cell, chance)| (cell, weights.doubt * (1.0 - chance))));
    }
    if weights.rival > 0.0 || weights.contest > 0.0 {
        map.take_share(Term::Rival, situation.rival_shares());
    }
    if weights.can_wait > 0.0 {
        map.take_share(Term::CanWait, situation.safe_shares());
    }
    for claim in claims {
        map.take_share(Term::Claim(claim.pac), situation.claimed_shares(claim));
    }
    for mate in memory.pacs.iter().filter(|mate| mate.id != pac.id) {
        map.take_share(Term::Mate(mate.id), situation.mate_shares(mate));
    }
    if weights.dead_end > 0.0 && !memory.is_late(weights) {
        let dead_ends = memory.tables.maze.cells().filter(|&cell| memory.tables.dead_end_depth(cell) > 0);
        map.take_share(Term::DeadEnd, dead_ends.map(|cell| (cell, weights.dead_end)));
    }
    if weights.territory > 0.0 {
        map.add(Term::Territory, situation.territory(map.total()));
    }
    if weights.danger > 0.0 {
        map.add(Term::Danger, situation.meetings(|traffic| traffic.predators, -weights.danger));
    }
    if weights.ambush > 0.0 {
        map.add(Term::Ambush, situation.meetings(|traffic| traffic.prey, weights.ambush));
    }
    for encounter in &situation.encounters {
        map.add(Term::Enemy(encounter.enemy.pac.id), encounter.ring(&memory.tables, pac, weights));
    }
    map
}

impl Situation<'_> {
    fn distance(&self, cell: Cell) -> usize {
        self.memory.tables.distance(self.pac.cell, cell)
    }

    fn pellet_values(&self) -> CellMap<f64> {
        let mut values = self.memory.pellets.clone();
        for &cell in &self.memory.supers {
            let is_ours = self
                .assignments
                .iter()
                .any(|assignment| assignment.cell == cell && assignment.pac == self.pac.id);
            values[cell] = if is_ours { self.weights.super_value } else { self.weights.super_value_others };
        }
        values
    }

    /// A pellet taken just before an enemy would take it counts for us and against it, so its share is negative.
    fn rival_shares(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let visited = self.traffic.entries().filter(|(_, traffic)| traffic.earlier + traffic.later > 0.0);
        visited.map(|(cell, traffic)| {
            let kept = 1.0 - self.weights.rival * traffic.earlier.min(1.0);
            (cell, 1.0 - kept * (1.0 + self.weights.contest * traffic.later.min(1.0)))
        })
    }

    fn safe_shares(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let safety =
            self.traffic.entries().map(|(cell, traffic)| (cell, traffic.head_start / SAFE_HEAD_START));
        safety
            .filter(|&(_, safety)| safety > 0.0)
            .map(|(cell, safety)| (cell, self.weights.can_wait * safety.min(1.0)))
    }

    /// The later a route reaches a cell, the less likely it is to get there, and the less it claims.
    fn claimed_shares<'a>(&'a self, claim: &'a Claim<'_>) -> impl Iterator<Item = (Cell, f64)> + 'a {
        let depth = claim.depth as f64;
        let mut claimed = CellSet::default();
        let first_visits = (1..).zip(claim.cells).filter(move |(_, &cell)| claimed.insert(cell));
        first_visits
            .map(move |(step, &cell)| (cell, self.weights.claim_strength * (1.0 - f64::from(step) / depth)))
    }

    fn mate_shares<'a>(&'a self, mate: &'a Pac) -> impl Iterator<Item = (Cell, f64)> + 'a {
        let (tables, weights) = (&self.memory.tables, self.weights);
        let range = if weights.turf > 0.0 { MAX_DEPTH } else { weights.mate_range.saturating_sub(1) };
        tables.within(mate.cell, range).iter().filter_map(move |&cell| {
            let distance = tables.distance(mate.cell, cell);
            let is_near = distance < weights.mate_range;
            let nearness = if is_near { 1.0 - distance as f64 / weights.mate_range as f64 } else { 0.0 };
            let turf = if distance < self.distance(cell) { weights.turf } else { 0.0 };
            let share = (weights.mate_penalty * nearness).max(turf);
            (share > 0.0).then_some((cell, share))
        })
    }

    /// Lets all value flow back to the pac along shortest paths, fading as it goes.
    ///
    /// Whatever is left anywhere thus reaches the cells beside the pac, and it never lacks a route.
    fn territory(&self, values: &CellMap<f64>) -> Vec<(Cell, f64)> {
        let tables = &self.memory.tables;
        let mut beyond = tables.maze.filled(0.0);
        for &cell in tables.within(self.pac.cell, tables.maze.cell_count()).iter().rev() {
            let flow = (beyond[cell] + values[cell]) * self.weights.territory_reach;
            let nearer = || {
                tables.maze.neighbours(cell).iter().filter(|&&next| self.distance(next) < self.distance(cell))
            };
            let ways = nearer().count() as f64;
            nearer().for_each(|&next| beyond[next] += flow / ways);
        }
        let pulling = beyond.entries().filter(|(_, &value)| value > 0.0);
        pulling.map(|(cell, value)| (cell, value * self.weights.territory)).collect()
    }

    /// Each cell's chance of a `meeting`, valued at `pacs` times the worth of a pac.
    fn meetings(&self, meeting: impl Fn(&Traffic) -> f64, pacs: f64) -> Vec<(Cell, f64)> {
        let worth = pacs * self.memory.pac_worth();
        let chances = self.traffic.entries().map(|(cell, traffic)| (cell, meeting(traffic).min(1.0)));
        chances.filter(|&(_, chance)| chance > 0.0).map(|(cell, chance)| (cell, worth * chance)).collect()
    }
}
