//! Tests and sweeps: long runs of games whose results are shown as they come.

use std::sync::mpsc::{channel, Receiver};
use std::time::{Duration, Instant};

use anyhow::Result;
use egui::Context;

use super::job::Job;
use crate::arena::experiments::ab_test::{AbTest, AbTestReport};
use crate::arena::experiments::field::Field;
use crate::arena::experiments::history::History;
use crate::arena::experiments::series::Workers;
use crate::arena::experiments::sweep::{Sweep, SweepPoint};

/// A run shows its results so far this often.
const UPDATE_INTERVAL: Duration = Duration::from_millis(120);

#[derive(Default)]
pub struct Experiments {
    pub field: Field,
    pub history: History,
    pub test: Option<(AbTest, Run<AbTestReport>)>,
    pub sweep: Option<(Sweep, Run<Vec<SweepPoint>>)>,
}

pub struct Run<T> {
    /// The results so far. They stay when the run is cancelled.
    pub latest: Option<T>,
    pub is_complete: bool,
    job: Option<Job<T>>,
    updates: Receiver<T>,
}

/// Offers the results so far. They are only copied when it is time to show them.
pub type Offer<'a, T> = &'a mut dyn FnMut(&dyn Fn() -> T);

impl<T: Send + 'static> Run<T> {
    pub fn start(
        ctx: &Context,
        work: impl FnOnce(&Workers, Offer<'_, T>) -> Result<T> + Send + 'static,
    ) -> Self {
        let (sender, updates) = channel();
        let (repainter, mut shown) = (ctx.clone(), Instant::now());
        let mut offer = move |copy: &dyn Fn() -> T| {
            if shown.elapsed() >= UPDATE_INTERVAL && sender.send(copy()).is_ok() {
                shown = Instant::now();
                repainter.request_repaint();
            }
        };
        let job =
            Job::spawn(ctx, move |progress| work(&Workers::in_background(progress.clone()), &mut offer));
        Self { latest: None, is_complete: false, job: Some(job), updates }
    }

    /// Takes in what has arrived, and says whether the run has just completed.
    pub fn poll(&mut self) -> Result<bool> {
        let Some(job) = &self.job else { return Ok(false) };
        self.latest = self.updates.try_iter().last().or(self.latest.take());
        let Some(result) = job.finished(Duration::ZERO) else { return Ok(false) };
        self.job = None;
        (self.latest, self.is_complete) = (Some(result?), true);
        Ok(true)
    }

    /// How far it is, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(|job| job.progress.fraction())
    }

    pub fn cancel(&mut self) {
        self.job = None;
    }
}
