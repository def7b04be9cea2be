//! The values of one weight at which a pac's command on one turn would flip.

use anyhow::Result;

use super::changes::rerun_turn;
use super::position::PositionEdit;
use crate::analysis::study::Study;
use crate::bot::weights::{Kind, WeightSpec, Weights};
use crate::game::command::Command;
use crate::game::pac::PacId;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// The range is probed in this many parts. Two flips that undo each other within one part are missed.
const PARTS: usize = 20;
/// Each flip is then narrowed down by halving this often, to well under a pixel of the slider.
const HALVINGS: usize = 6;

/// A boundary between two commands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flip {
    pub value: f64,
    pub below: Command,
    pub above: Command,
}

/// One decision, with everything fixed but the weight that is varied.
pub struct Probe<'a> {
    pub study: &'a Study,
    pub turn: Turn,
    pub pac: PacId,
    pub weights: &'a Weights,
    pub edits: &'a [PositionEdit],
}

impl Probe<'_> {
    pub fn flips(&self, spec: &WeightSpec, progress: &Progress) -> Result<Vec<Flip>> {
        let grid = (0..=PARTS)
            .map(|part| spec.nearest(spec.min + (spec.max - spec.min) * part as f64 / PARTS as f64));
        let mut values: Vec<f64> = grid.chain([spec.value_in(self.weights)]).collect();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let sample = |value| progress.check().map(|()| (value, self.command_at(spec, value)));
        let samples = values.into_iter().map(sample).collect::<Result<Vec<_>>>()?;

        let mut flips = Vec::new();
        for pair in samples.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            let (mut low, mut high) = (pair[0], pair[1]);
            for _ in 0..HALVINGS {
                if spec.kind != Kind::Real && high.0 - low.0 <= 1.0 {
                    break;
                }
                let middle = sample(spec.nearest((low.0 + high.0) / 2.0))?;
                if middle.1 == low.1 {
                    low = middle;
                } else {
                    high = middle;
                }
            }
            flips.push(Flip { value: (low.0 + high.0) / 2.0, below: low.1, above: high.1 });
        }
        Ok(flips)
    }

    fn command_at(&self, spec: &WeightSpec, value: f64) -> Command {
        let mut weights = self.weights.clone();
        spec.set_in(&mut weights, value);
        let rerun = rerun_turn(self.study, self.turn, &weights, self.edits);
        rerun.map(|rerun| rerun.plan.orders()[self.pac]).unwrap_or_default()
    }
}
