//! The tasks that the user asks for. Each ends by sending actions.

use std::time::Duration;

use anyhow::Result;
use egui::Context;

use crate::app::action::{Action, Job};
use crate::app::model::MatchId;
use crate::app::tasks::task::{Output, Task};
use crate::support::progress::Progress;

/// How long closing the window waits for a cancelled job to end its child processes.
const SHUTDOWN_WAIT: Duration = Duration::from_secs(2);
/// How long it waits for each file to be written.
const SAVING_WAIT: Duration = Duration::from_secs(30);

/// One task for each kind of job. The key is the match that the work is for, if it is for one.
pub struct Jobs([Task<Option<MatchId>, Vec<Action>>; Job::ALL.len()]);

impl Jobs {
    pub fn new(ctx: &Context) -> Self {
        Self(Job::ALL.map(|_| Task::new(ctx)))
    }

    /// Starts `work` in place of any earlier job of its kind.
    pub fn replace(
        &mut self,
        job: Job,
        work: impl FnOnce(&Progress) -> Result<Vec<Action>> + Send + 'static,
    ) {
        self.0[job as usize].replace(None, |reporter| work(&reporter.progress));
    }

    /// Starts `work` after the earlier jobs of its kind. Its actions are dropped if `for_match` is
    /// no longer open.
    pub fn enqueue(
        &mut self,
        job: Job,
        for_match: Option<MatchId>,
        work: impl FnOnce(&Progress) -> Result<Vec<Action>> + Send + 'static,
    ) {
        self.0[job as usize].enqueue(for_match, |reporter| work(&reporter.progress));
    }

    pub fn cancel(&mut self, job: Job) {
        self.0[job as usize].cancel();
    }

    pub fn is_running(&self, job: Job) -> bool {
        self.0[job as usize].is_busy()
    }

    /// The actions of one job that has ended, if any has. A failure is reported whichever match is
    /// open.
    pub fn next_finished(&mut self, open_match: MatchId) -> Option<Vec<Action>> {
        let (for_match, output) = self.0.iter_mut().find_map(|task| task.poll(Duration::ZERO))?;
        Some(match output {
            Output::Done(actions) if for_match.is_none_or(|id| id == open_match) => actions,
            Output::Failed(error) => vec![Action::Fail(error)],
            Output::Done(_) | Output::Partial(_) | Output::Cancelled(_) => Vec::new(),
        })
    }

    /// Each job that is under way, and how far it is.
    pub fn statuses(&self) -> Vec<(Job, f32)> {
        Job::ALL
            .into_iter()
            .filter_map(|job| Some((job, self.0[job as usize].progress()?)))
            .collect()
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        for (job, task) in Job::ALL.into_iter().zip(&mut self.0) {
            if job == Job::Saving {
                while task.poll(SAVING_WAIT).is_some() {}
            } else if job != Job::ChoosingFile {
                task.cancel();
                task.poll(SHUTDOWN_WAIT);
            }
        }
    }
}
