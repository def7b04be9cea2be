//! Lets slow work report how far it is, and be told to stop, from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{ensure, Result};

/// A handle that the work and its watcher each keep a clone of.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
    parent: Option<Progress>,
    deadline: Option<Instant>,
}

impl Progress {
    /// A handle for a part of the work. It is cancelled with this one, but not the other way round.
    pub fn child(&self) -> Self {
        self.child_within(Duration::MAX)
    }

    /// A child that also cancels itself after `time`.
    pub fn child_within(&self, time: Duration) -> Self {
        let parent = Some(self.clone());
        let deadline = Instant::now().checked_add(time);
        Self(Arc::new(Shared { parent, deadline, ..Shared::default() }))
    }

    pub fn set(&self, done: usize, total: usize) {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.0.done.load(Relaxed) as f32 / self.0.total.load(Relaxed).max(1) as f32).min(1.0)
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
            || self.0.parent.as_ref().is_some_and(Self::is_cancelled)
            || self.0.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Fails once the work has been cancelled, so that `?` ends it.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.is_cancelled(), "cancelled");
        Ok(())
    }
}
