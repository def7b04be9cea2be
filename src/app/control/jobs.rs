//! The tasks that the user asks for. Each ends by sending actions.

use std::time::Duration;

use anyhow::Result;
use egui::Context;

use crate::app::action::{Action, Job};
use crate::app::model::document::MatchId;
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

    /// The actions of `job`, if it has ended within `wait`. A failure is reported whichever match
    /// is open.
    pub fn poll(&mut self, job: Job, open_match: MatchId, wait: Duration) -> Option<Vec<Action>> {
        let (for_match, output) = self.0[job as usize].poll(wait)?;
        Some(match output {
            Output::Done(actions) if for_match.is_none_or(|id| id == open_match) => actions,
            Output::Failed(error) => vec![Action::Fail(error)],
            Output::Done(_) | Output::Partial(_) | Output::Cancelled => Vec::new(),
        })
    }

    /// Waits for the files of `job` to be written, and gives its actions.
    pub fn finish(&mut self, job: Job, open_match: MatchId) -> Vec<Action> {
        let mut actions = Vec::new();
        while let Some(more) = self.poll(job, open_match, SAVING_WAIT) {
            actions.extend(more);
        }
        actions
    }

    /// Each job that is under way, and how far it is.
    pub fn statuses(&self) -> Vec<(Job, f32)> {
        let jobs = Job::ALL.into_iter().zip(&self.0);
        jobs.filter_map(|(job, task)| Some((job, task.progress()?))).collect()
    }
}

impl Drop for Jobs {
    fn drop(&mut self) {
        for (job, task) in Job::ALL.into_iter().zip(&mut self.0) {
            match job {
                Job::Saving | Job::Autosaving => while task.poll(SAVING_WAIT).is_some() {},
                Job::ChoosingFile => {}
                _ => {
                    task.cancel();
                    task.poll(SHUTDOWN_WAIT);
                }
            }
        }
    }
}
