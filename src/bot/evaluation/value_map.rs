//! The value map: what each cell is worth to one pac, term by term. This is the heatmap.

use crate::game::cell::{Cell, CellMap};
use crate::game::pac::PacId;

/// One reason for a cell's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    Pellet,
    /// What the chance that the pellet is already gone takes away.
    Doubt,
    /// What an enemy that gets there first takes away, or what taking the pellet from one adds.
    Rival,
    /// What a pellet loses because no enemy will come for it soon.
    CanWait,
    /// What the route of this team-mate takes away.
    Claim(PacId),
    /// What the nearness of this team-mate takes away.
    Mate(PacId),
    /// What lying in a dead end takes away.
    DeadEnd,
    /// The pull of the pellets that lie beyond this cell.
    Territory,
    /// The risk of meeting an enemy that beats the pac.
    Danger,
    /// The chance of meeting an enemy that the pac beats.
    Ambush,
    /// The ring around this enemy.
    Enemy(PacId),
    /// What a pellet loses because a detour lets an enemy get there first. It belongs to a route,
    /// not to the map.
    TooLate,
}

impl Term {
    /// The name under which terms of one kind are logged and shown together.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pellet => "pellet",
            Self::Doubt => "doubt",
            Self::Rival => "rival",
            Self::Territory => "territory",
            Self::DeadEnd => "dead end",
            Self::Ambush => "ambush",
            Self::CanWait => "can wait",
            Self::Danger => "danger",
            Self::Claim(_) => "claim",
            Self::Mate(_) => "mate",
            Self::Enemy(_) => "enemy",
            Self::TooLate => "too late",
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
    /// Empty if the terms are not kept.
    layers: Vec<Layer>,
    total: CellMap<f64>,
}

impl ValueMap {
    /// A map with the pellet term alone.
    pub fn of_pellets(values: &CellMap<f64>) -> Self {
        let amounts = values.entries().map(|(cell, &value)| (cell, value)).collect();
        Self { layers: vec![Layer { term: Term::Pellet, amounts }], total: values.clone() }
    }

    /// The same for a map that only sums its terms, which is faster.
    pub(super) fn without_terms(total: CellMap<f64>) -> Self {
        Self { layers: Vec::new(), total }
    }

    #[cfg(not(submission))]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub fn total(&self) -> &CellMap<f64> {
        &self.total
    }

    /// The sum of each kind of term, in the order in which they were added.
    pub fn by_name(&self) -> Vec<(&'static str, CellMap<f64>)> {
        let mut sums = Vec::new();
        for layers in self.layers.chunk_by(|a, b| a.term.name() == b.term.name()) {
            let mut values: CellMap<f64> = self.total.iter().map(|_| 0.0).collect();
            for &(cell, amount) in layers.iter().flat_map(|layer| &layer.amounts) {
                values[cell] += amount;
            }
            sums.push((layers[0].term.name(), values));
        }
        sums
    }

    /// The terms that touch `cell`. Added up in this order, they give exactly its total.
    #[cfg(not(submission))]
    pub fn terms_at(&self, cell: Cell) -> impl Iterator<Item = (Term, f64)> + '_ {
        self.layers.iter().flat_map(move |layer| {
            let here =
                layer.amounts.iter().filter(move |&&(at, amount)| at == cell && amount != 0.0);
            here.map(|&(_, amount)| (layer.term, amount))
        })
    }

    fn keeps_terms(&self) -> bool {
        !self.layers.is_empty()
    }

    /// Adds `amounts` to some cells.
    pub(super) fn add(&mut self, term: Term, amounts: Vec<(Cell, f64)>) {
        for &(cell, amount) in &amounts {
            self.total[cell] += amount;
        }
        if self.keeps_terms() {
            self.layers.push(Layer { term, amounts });
        }
    }

    /// Takes a share of the value so far from some cells, each of which is named once.
    pub(super) fn take_shares_of(&mut self, term: Term, shares: impl Iterator<Item = (Cell, f64)>) {
        if !self.keeps_terms() {
            for (cell, share) in shares {
                self.total[cell] -= share * self.total[cell];
            }
            return;
        }
        self.add(term, shares.map(|(cell, share)| (cell, -share * self.total[cell])).collect());
    }

    /// Adds `amount(value so far, input)` to every cell. There is one input for each cell, in row
    /// order.
    pub(super) fn change_all<T>(
        &mut self,
        term: Term,
        inputs: impl IntoIterator<Item = T>,
        amount: impl Fn(f64, T) -> f64,
    ) {
        if !self.keeps_terms() {
            for (value, input) in self.total.iter_mut().zip(inputs) {
                *value += amount(*value, input);
            }
            return;
        }
        let cells = self.total.entries().zip(inputs);
        let amounts = cells.map(|((cell, &value), input)| (cell, amount(value, input)));
        self.add(term, amounts.filter(|&(_, amount)| amount != 0.0).collect());
    }

    /// Takes a share of every cell's value so far. The `shares` are in row order.
    pub(super) fn take_shares(&mut self, term: Term, shares: impl Iterator<Item = f64>) {
        self.change_all(term, shares, |value, share| -share * value);
    }
}
