//! Work on another thread, and results that know what they were computed for.

use std::sync::mpsc::{channel, Receiver, RecvTimeoutError};
use std::time::Duration;

use anyhow::{anyhow, Result};
use egui::Context;

use crate::support::progress::Progress;

/// One piece of work. Dropping it cancels it.
pub struct Job<T> {
    pub progress: Progress,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Job<T> {
    pub fn spawn(ctx: &Context, work: impl FnOnce(&Progress) -> Result<T> + Send + 'static) -> Self {
        let (sender, result) = channel();
        let progress = Progress::default();
        let (ctx, shared) = (ctx.clone(), progress.clone());
        std::thread::spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                ctx.request_repaint();
            }
        });
        Self { progress, result }
    }

    /// The result, if it comes within `patience`.
    pub fn finished(&self, patience: Duration) -> Option<Result<T>> {
        match self.result.recv_timeout(patience) {
            Ok(result) => Some(result),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(anyhow!("the work stopped unexpectedly; this is a bug")))
            }
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

/// A value that follows a changing key. Only one job runs at a time, so no backlog can build up.
pub struct Live<K, V> {
    latest: Option<(K, Option<V>)>,
    running: Option<(K, Job<V>)>,
}

impl<K, V> Default for Live<K, V> {
    fn default() -> Self {
        Self { latest: None, running: None }
    }
}

impl<K: Clone + PartialEq + Send + 'static, V: Send + 'static> Live<K, V> {
    /// Works towards the value for `key`, and waits up to `patience` for work that has just been started.
    pub fn follow(
        &mut self,
        ctx: &Context,
        key: Option<K>,
        patience: Duration,
        work: fn(&K, &Progress) -> Result<V>,
    ) {
        self.collect(Duration::ZERO);
        match (&self.running, key) {
            (Some((running, job)), key) if key.as_ref() != Some(running) => job.progress.cancel(),
            (None, Some(key)) if self.latest.as_ref().is_none_or(|(done, _)| *done != key) => {
                let input = key.clone();
                self.running = Some((key, Job::spawn(ctx, move |progress| work(&input, progress))));
                self.collect(patience);
            }
            _ => {}
        }
    }

    fn collect(&mut self, patience: Duration) {
        let Some(result) = self.running.as_ref().and_then(|(_, job)| job.finished(patience)) else { return };
        // A failure is kept too, so that it is not tried again and again; a cancelled job is not.
        if let Some((key, _)) =
            self.running.take().filter(|(_, job)| result.is_ok() || !job.progress.is_cancelled())
        {
            self.latest = Some((key, result.ok()));
        }
    }

    /// The newest value, if `accept` takes the key that it was computed for.
    pub fn get(&self, accept: impl FnOnce(&K) -> bool) -> Option<&V> {
        self.latest.as_ref().filter(|(key, _)| accept(key))?.1.as_ref()
    }

    /// How far the running job is.
    pub fn pending(&self) -> Option<f32> {
        self.running.as_ref().map(|(_, job)| job.progress.fraction())
    }
}
