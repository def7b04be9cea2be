//! Works out the terms of one pac's value map, in the order in which they apply.

use super::atlas::MAX_DEPTH;
use super::decision::Decision;
use super::outlook::Traffic;
use super::situation::Situation;
use super::value::{Term, ValueMap};
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::Pac;

/// A pac that is this many cells nearer to a pellet than any enemy can take it whenever it likes.
const SAFE_HEAD_START: f64 = 16.0;

/// The map of a pac in this `situation`, given what its `mates` have decided this turn.
pub fn value_map(situation: &Situation<'_>, mates: &[Decision]) -> ValueMap {
    let Situation { memory, pac, params, .. } = *situation;
    let mut map = ValueMap::of_pellets(&situation.pellet_values());
    if let Some(tracker) = memory.tracker.as_ref().filter(|_| params.doubt > 0.0) {
        let doubtful = tracker.chance.entries().filter(|(_, &chance)| chance < 1.0);
        map.take_share(Term::Doubt, doubtful.map(|(cell, chance)| (cell, params.doubt * (1.0 - chance))));
    }
    if params.rival > 0.0 || params.contest > 0.0 {
        map.take_share(Term::Rival, situation.rival_shares());
    }
    if params.can_wait > 0.0 {
        map.take_share(Term::CanWait, situation.safe_shares());
    }
    for mate in mates {
        map.take_share(Term::Claim(mate.pac.id), situation.claimed_shares(mate));
    }
    for mate in memory.pacs.iter().filter(|mate| mate.id != pac.id) {
        map.take_share(Term::Mate(mate.id), situation.mate_shares(mate));
    }
    if params.dead_end > 0.0 && !memory.is_late(params) {
        let dead_ends = memory.atlas.maze.cells().filter(|&cell| memory.atlas.dead_end_depth(cell) > 0);
        map.take_share(Term::DeadEnd, dead_ends.map(|cell| (cell, params.dead_end)));
    }
    if params.territory > 0.0 {
        map.add(Term::Territory, situation.territory(map.total()));
    }
    if params.danger > 0.0 {
        map.add(Term::Danger, situation.meetings(|traffic| traffic.predators, -params.danger));
    }
    if params.ambush > 0.0 {
        map.add(Term::Ambush, situation.meetings(|traffic| traffic.prey, params.ambush));
    }
    for encounter in &situation.encounters {
        map.add(Term::Enemy(encounter.enemy.pac.id), encounter.ring(&memory.atlas, pac, params));
    }
    map
}

impl Situation<'_> {
    fn distance(&self, cell: Cell) -> usize {
        self.memory.atlas.distance(self.pac.cell, cell)
    }

    fn pellet_values(&self) -> CellMap<f64> {
        let mut values = self.memory.pellets.clone();
        for &cell in &self.memory.supers {
            let is_ours = self.errands.iter().any(|errand| errand.cell == cell && errand.pac == self.pac.id);
            values[cell] = if is_ours { self.params.super_value } else { self.params.super_value_others };
        }
        values
    }

    /// A pellet taken from under an enemy's nose counts for us and against it, so its share is negative.
    fn rival_shares(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let visited = self.traffic.entries().filter(|(_, traffic)| traffic.earlier + traffic.later > 0.0);
        visited.map(|(cell, traffic)| {
            let kept = 1.0 - self.params.rival * traffic.earlier.min(1.0);
            (cell, 1.0 - kept * (1.0 + self.params.contest * traffic.later.min(1.0)))
        })
    }

    fn safe_shares(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let safety =
            self.traffic.entries().map(|(cell, traffic)| (cell, traffic.head_start / SAFE_HEAD_START));
        safety
            .filter(|&(_, safety)| safety > 0.0)
            .map(|(cell, safety)| (cell, self.params.can_wait * safety.min(1.0)))
    }

    /// The later a route reaches a cell, the less likely it is to get there, and the less it claims.
    fn claimed_shares<'a>(&'a self, mate: &'a Decision) -> impl Iterator<Item = (Cell, f64)> + 'a {
        let depth = mate.context.sweep(mate.route.search).depth as f64;
        let mut claimed = CellSet::default();
        let first_visits = (1..).zip(&mate.route.cells).filter(move |(_, &cell)| claimed.insert(cell));
        first_visits
            .map(move |(step, &cell)| (cell, self.params.claim_strength * (1.0 - f64::from(step) / depth)))
    }

    fn mate_shares<'a>(&'a self, mate: &'a Pac) -> impl Iterator<Item = (Cell, f64)> + 'a {
        let (atlas, params) = (&self.memory.atlas, self.params);
        let range = if params.turf > 0.0 { MAX_DEPTH } else { params.mate_range.saturating_sub(1) };
        atlas.within(mate.cell, range).iter().filter_map(move |&cell| {
            let distance = atlas.distance(mate.cell, cell);
            let is_near = distance < params.mate_range;
            let nearness = if is_near { 1.0 - distance as f64 / params.mate_range as f64 } else { 0.0 };
            let turf = if distance < self.distance(cell) { params.turf } else { 0.0 };
            let share = (params.mate_penalty * nearness).max(turf);
            (share > 0.0).then_some((cell, share))
        })
    }

    /// Lets all value flow back to the pac along shortest paths, fading as it goes.
    ///
    /// Whatever is left anywhere thus reaches the cells beside the pac, and it never lacks a route.
    fn territory(&self, values: &CellMap<f64>) -> Vec<(Cell, f64)> {
        let atlas = &self.memory.atlas;
        let mut beyond = atlas.maze.filled(0.0);
        for &cell in atlas.within(self.pac.cell, atlas.maze.cell_count()).iter().rev() {
            let flow = (beyond[cell] + values[cell]) * self.params.territory_reach;
            let nearer = || {
                atlas.maze.neighbours(cell).iter().filter(|&&next| self.distance(next) < self.distance(cell))
            };
            let ways = nearer().count() as f64;
            nearer().for_each(|&next| beyond[next] += flow / ways);
        }
        let pulling = beyond.entries().filter(|(_, &value)| value > 0.0);
        pulling.map(|(cell, value)| (cell, value * self.params.territory)).collect()
    }

    /// Each cell's chance of a `meeting`, valued at `pacs` times the worth of a pac.
    fn meetings(&self, meeting: impl Fn(&Traffic) -> f64, pacs: f64) -> Vec<(Cell, f64)> {
        let worth = pacs * self.memory.pac_worth();
        let chances = self.traffic.entries().map(|(cell, traffic)| (cell, meeting(traffic).min(1.0)));
        chances.filter(|&(_, chance)| chance > 0.0).map(|(cell, chance)| (cell, worth * chance)).collect()
    }
}
