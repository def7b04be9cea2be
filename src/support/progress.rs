//! Lets slow work report how far it is, and be told to stop, from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::Arc;

use anyhow::{ensure, Result};

/// A handle that the work and its watcher each keep a clone of.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    done: AtomicUsize,
    total: AtomicUsize,
    is_cancelled: AtomicBool,
}

impl Progress {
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
    }

    /// Fails once the work has been cancelled, so that `?` ends it.
    pub fn check(&self) -> Result<()> {
        ensure!(!self.is_cancelled(), "cancelled");
        Ok(())
    }
}
