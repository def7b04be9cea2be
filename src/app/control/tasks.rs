//! Slow work that the user asked for. Each task ends by sending one action.

use std::time::Duration;

use anyhow::Result;
use egui::Context;

use crate::app::action::Action;
use crate::app::model::job::Job;
use crate::support::progress::Progress;

/// How long closing the window waits for a cancelled task to end its child processes.
const SHUTDOWN_PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Tasks(Vec<(&'static str, Job<Action>)>);

impl Tasks {
    /// Starts `work`, in place of any task with the same label.
    pub fn start(
        &mut self,
        ctx: &Context,
        label: &'static str,
        work: impl FnOnce(&Progress) -> Result<Action> + Send + 'static,
    ) {
        self.cancel(label);
        self.0.push((label, Job::spawn(ctx, work)));
    }

    pub fn cancel(&mut self, label: &str) {
        self.0.retain(|(running, _)| *running != label);
    }

    pub fn finished(&mut self) -> Vec<Action> {
        let mut actions = Vec::new();
        self.0.retain(|(_, job)| {
            let result = job.finished(Duration::ZERO);
            result.map(|result| actions.push(result.unwrap_or_else(Action::Fail))).is_none()
        });
        actions
    }

    /// Each running task's label, and how far it is.
    pub fn statuses(&self) -> Vec<(&'static str, f32)> {
        self.0.iter().map(|(label, job)| (*label, job.progress.fraction())).collect()
    }
}

impl Drop for Tasks {
    fn drop(&mut self) {
        self.0.iter().for_each(|(_, job)| job.progress.cancel());
        for (_, job) in &self.0 {
            job.finished(SHUTDOWN_PATIENCE);
        }
    }
}
