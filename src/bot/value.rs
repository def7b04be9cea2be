//! The value map: what each cell is worth to one pac, term by term. This is the heatmap.

use super::memory::Memory;
use super::params::Params;
use super::plan::Decision;
use super::rings::Encounter;
use super::supers::Errand;
use crate::game::cell::{Cell, CellMap, CellSet};
use crate::game::pac::{Pac, PacId};

/// One reason for a cell's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Pellet,
    /// What the route of this team-mate takes away.
    Claim(PacId),
    /// What the nearness of this team-mate takes away.
    Mate(PacId),
    /// The ring around this enemy.
    Enemy(PacId),
}

impl Term {
    /// The name under which terms of one kind are logged and shown together.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pellet => "pellet",
            Self::Claim(_) => "claim",
            Self::Mate(_) => "mate",
            Self::Enemy(_) => "enemy",
        }
    }
}

/// What one term adds to the cells that it touches.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub term: Term,
    pub amounts: Vec<(Cell, f64)>,
}

/// Layers of terms, and their sum.
#[derive(Clone, Debug, PartialEq)]
pub struct ValueMap {
    layers: Vec<Layer>,
    total: CellMap<f64>,
}

impl ValueMap {
    /// The map of `pac`, given what the `earlier` pacs have decided this turn.
    pub(super) fn build(
        memory: &Memory,
        pac: &Pac,
        errands: &[Errand],
        earlier: &[Decision],
        encounters: &[Encounter],
        params: &Params,
    ) -> Self {
        let mut map = Self::of_pellets(&pellet_values(memory, pac, errands, params));
        for decision in earlier {
            map.take_share(Term::Claim(decision.pac.id), claimed_shares(decision, params));
        }
        for mate in memory.pacs.iter().filter(|mate| mate.id != pac.id && params.mate_range > 0) {
            let nearness =
                |cell| 1.0 - memory.atlas.distance(mate.cell, cell) as f64 / params.mate_range as f64;
            let near = memory.atlas.within(mate.cell, params.mate_range - 1).iter();
            map.take_share(
                Term::Mate(mate.id),
                near.map(|&cell| (cell, params.mate_penalty * nearness(cell))),
            );
        }
        for encounter in encounters {
            map.add(Term::Enemy(encounter.enemy.pac.id), encounter.ring(&memory.atlas, pac, params));
        }
        map
    }

    /// A map with the pellet term alone.
    pub fn of_pellets(values: &CellMap<f64>) -> Self {
        let amounts = values.entries().map(|(cell, &value)| (cell, value)).collect();
        Self { layers: vec![Layer { term: Term::Pellet, amounts }], total: values.clone() }
    }

    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn total(&self) -> &CellMap<f64> {
        &self.total
    }

    /// The sum of each kind of term, in the order in which they were added.
    pub fn by_name(&self) -> Vec<(&'static str, CellMap<f64>)> {
        let sum = |layers: &[Layer]| {
            let mut values: CellMap<f64> = self.total.iter().map(|_| 0.0).collect();
            for &(cell, amount) in layers.iter().flat_map(|layer| &layer.amounts) {
                values[cell] += amount;
            }
            (layers[0].term.name(), values)
        };
        self.layers.chunk_by(|a, b| a.term.name() == b.term.name()).map(sum).collect()
    }

    /// The terms that touch `cell`. Added up in this order, they give exactly its total.
    #[cfg(not(submission))]
    pub fn terms_at(&self, cell: Cell) -> impl Iterator<Item = (Term, f64)> + '_ {
        self.layers.iter().flat_map(move |layer| {
            let here = layer.amounts.iter().filter(move |&&(at, amount)| at == cell && amount != 0.0);
            here.map(|&(_, amount)| (layer.term, amount))
        })
    }

    /// The one place where terms are summed.
    fn add(&mut self, term: Term, amounts: Vec<(Cell, f64)>) {
        for &(cell, amount) in &amounts {
            self.total[cell] += amount;
        }
        self.layers.push(Layer { term, amounts });
    }

    /// Takes a share of each cell's value so far, as a signed difference.
    fn take_share(&mut self, term: Term, shares: impl Iterator<Item = (Cell, f64)>) {
        let amounts = shares.map(|(cell, share)| (cell, -share * self.total[cell])).collect();
        self.add(term, amounts);
    }
}

fn pellet_values(memory: &Memory, pac: &Pac, errands: &[Errand], params: &Params) -> CellMap<f64> {
    let mut values = memory.pellets.clone();
    for errand in errands {
        values[errand.cell] =
            if errand.pac == pac.id { params.super_value } else { params.super_value_others };
    }
    values
}

/// The later a route reaches a cell, the less likely it is to get there, and the less it claims.
fn claimed_shares<'a>(decision: &'a Decision, params: &'a Params) -> impl Iterator<Item = (Cell, f64)> + 'a {
    let depth = decision.context.sweep(decision.route.search).depth as f64;
    let mut claimed = CellSet::default();
    let first_visits = (1..).zip(&decision.route.cells).filter(move |(_, &cell)| claimed.insert(cell));
    first_visits.map(move |(step, &cell)| (cell, params.claim_strength * (1.0 - f64::from(step) / depth)))
}
