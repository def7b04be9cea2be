//! Works out the terms of one pac's value map, in the order in which they apply.

use super::mate_shares::MateShares;
use super::situation::Situation;
use super::super_pellets::Assignment;
use super::value_map::{Term, ValueMap};
use crate::bot::branchless::smaller;
use crate::bot::geometry::maze_tables::Inflow;
use crate::bot::weights::Weights;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::PacId;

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
///
/// Only an explanation needs `keeps_terms`.
pub fn value_map(situation: &Situation<'_>, claims: &[Claim<'_>], keeps_terms: bool) -> ValueMap {
    let Situation { memory, pac, weights, ref traffic, .. } = *situation;
    let mut map = if keeps_terms {
        situation.own_map(true)
    } else {
        situation.own_totals.get_or_init(|| situation.own_map(false)).clone()
    };
    for claim in claims {
        map.take_shares_of(Term::Claim(claim.pac), claim.shares(weights));
    }
    for (mate, shares) in &situation.mate_shares {
        match shares {
            MateShares::Near(near) => map.take_shares_of(Term::Mate(*mate), near.iter().copied()),
            MateShares::Everywhere(shares) => {
                map.take_shares(Term::Mate(*mate), shares.iter().copied())
            }
        }
    }
    if weights.dead_end > 0.0 && !memory.is_late(weights) {
        let depths = memory.tables.dead_end_depths().iter();
        map.take_shares(
            Term::DeadEnd,
            depths.map(|&depth| weights.dead_end * f64::from(depth.min(1))),
        );
    }
    if weights.territory > 0.0 {
        let beyond = situation.value_beyond(map.total());
        map.change_all(Term::Territory, beyond.iter(), |_, beyond| beyond * weights.territory);
    }
    if weights.danger != 0.0 {
        add_meetings(
            &mut map,
            Term::Danger,
            &traffic.predators,
            -weights.danger * memory.pac_worth(),
        );
    }
    if weights.ambush != 0.0 {
        add_meetings(&mut map, Term::Ambush, &traffic.prey, weights.ambush * memory.pac_worth());
    }
    for encounter in &situation.encounters {
        map.add(Term::Enemy(encounter.enemy.pac.id), encounter.ring(&memory.tables, pac, weights));
    }
    map
}

/// Adds to each cell what a meeting is `worth`, by the chance of one there.
fn add_meetings(map: &mut ValueMap, term: Term, chances: &CellMap<f64>, worth: f64) {
    map.change_all(term, chances.iter(), |_, chance| worth * smaller(*chance, 1.0));
}

impl Claim<'_> {
    /// The later a route reaches a cell, the less likely it is to get there, and the less it
    /// claims.
    fn shares(&self, weights: &Weights) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let strength = weights.claim_strength;
        let mut claimed = CellSet::default();
        let first_visits = (1..).zip(self.cells).filter(move |(_, &cell)| claimed.insert(cell));
        first_visits.map(move |(step, &cell)| {
            (cell, strength * (1.0 - f64::from(step) / self.depth as f64))
        })
    }
}

impl Situation<'_> {
    /// The terms that come before those of the team-mates.
    fn own_map(&self, keeps_terms: bool) -> ValueMap {
        let weights = self.weights;
        let pellets = self.pellet_values();
        let mut map = if keeps_terms {
            ValueMap::of_pellets(&pellets)
        } else {
            ValueMap::without_terms(pellets)
        };
        if weights.doubt > 0.0 {
            if let Some(tracker) = &self.memory.tracker {
                let shares = tracker.chance.iter().map(|chance| weights.doubt * (1.0 - chance));
                map.take_shares(Term::Doubt, shares);
            }
        }
        if weights.rival > 0.0 || weights.contest > 0.0 {
            map.take_shares(Term::Rival, self.rival_shares());
        }
        if weights.can_wait > 0.0 {
            let head_starts = self.traffic.head_start.iter();
            let safety = head_starts.map(|cells| (cells / SAFE_HEAD_START).clamp(0.0, 1.0));
            map.take_shares(Term::CanWait, safety.map(|safety| weights.can_wait * safety));
        }
        map
    }

    fn pellet_values(&self) -> CellMap<f64> {
        let mut values = self.memory.pellets.clone();
        for &cell in &self.memory.supers {
            let is_ours = self.assignments.contains(&Assignment { cell, pac: self.pac.id });
            values[cell] =
                if is_ours { self.weights.super_value } else { self.weights.super_value_others };
        }
        values
    }

    /// A pellet taken just before an enemy would take it counts for us and against it, so its share
    /// is negative.
    fn rival_shares(&self) -> impl Iterator<Item = f64> + '_ {
        let Weights { rival, contest, .. } = *self.weights;
        self.traffic.earlier.iter().zip(self.traffic.later.iter()).map(move |(earlier, later)| {
            let left_by_rivals = 1.0 - rival * smaller(*earlier, 1.0);
            let denied_to_rivals = 1.0 + contest * smaller(*later, 1.0);
            1.0 - left_by_rivals * denied_to_rivals
        })
    }

    /// Lets all value flow back to the pac along shortest paths, fading as it goes.
    ///
    /// Whatever is left anywhere thus reaches the cells beside the pac, and it never lacks a route.
    fn value_beyond(&self, values: &CellMap<f64>) -> CellMap<f64> {
        let tables = &self.memory.tables;
        let mut beyond = tables.maze.filled(0.0);
        for &Inflow { from, to, ways } in tables.inflows(self.pac.cell) {
            beyond[to] +=
                (beyond[from] + values[from]) * self.weights.territory_reach / f64::from(ways);
        }
        beyond
    }
}
