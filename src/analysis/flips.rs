//! The values of one parameter at which a pac's command on one turn would flip.

use anyhow::Result;

use super::position::PositionEdit;
use super::progress::Progress;
use super::study::Study;
use super::what_if::rerun_turn;
use crate::bot::params::{Kind, Params, Spec};
use crate::game::command::Command;
use crate::game::pac::PacId;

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

/// One decision, with everything fixed but the parameter that is varied.
pub struct Probe<'a> {
    pub study: &'a Study,
    pub turn: usize,
    pub pac: PacId,
    pub params: &'a Params,
    pub edits: &'a [PositionEdit],
}

impl Probe<'_> {
    pub fn flips(&self, spec: &Spec, progress: &Progress) -> Result<Vec<Flip>> {
        let grid = (0..=PARTS)
            .map(|part| spec.nearest(spec.min + (spec.max - spec.min) * part as f64 / PARTS as f64));
        let mut values: Vec<f64> = grid.chain([spec.value_in(self.params)]).collect();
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
                *(if middle.1 == low.1 { &mut low } else { &mut high }) = middle;
            }
            flips.push(Flip { value: (low.0 + high.0) / 2.0, below: low.1, above: high.1 });
        }
        Ok(flips)
    }

    fn command_at(&self, spec: &Spec, value: f64) -> Command {
        let mut params = self.params.clone();
        spec.set_in(&mut params, value);
        let rerun = rerun_turn(self.study, self.turn, &params, self.edits);
        rerun.map(|rerun| rerun.plan.orders()[self.pac]).unwrap_or_default()
    }
}
