//! One piece of work at a time, with its result so far.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use egui::Context;

use super::task::{Output, Reporter, Task};

/// The `Key` says what the work is. A result is only ever kept with the key that it was made for.
pub struct Run<Key, Value> {
    task: Task<Key, Value>,
    key: Option<Key>,
    result: Option<Computed<Key, Value>>,
    failure: Option<String>,
}

pub struct Computed<Key, Value> {
    pub key: Key,
    pub value: Arc<Value>,
    /// False for a partial result.
    pub is_complete: bool,
}

impl<Key: Clone + Send + 'static, Value: Send + 'static> Run<Key, Value> {
    pub fn new(ctx: &Context) -> Self {
        Self { task: Task::new(ctx), key: None, result: None, failure: None }
    }

    /// Forgets any earlier work, and starts this.
    pub fn start(&mut self, key: Key, work: fn(&Key, &mut Reporter<Value>) -> Result<Value>) {
        self.forget();
        self.key = Some(key.clone());
        self.task.enqueue(key.clone(), move |reporter| work(&key, reporter));
    }

    /// Stops the work. Its partial result stays.
    pub fn stop(&mut self) {
        self.task.cancel();
    }

    /// Stops the work, and drops its result.
    pub fn forget(&mut self) {
        self.stop();
        self.key = None;
        self.result = None;
        self.failure = None;
    }

    /// Takes in what arrives within `wait`, and says whether the work has just been completed.
    pub fn poll(&mut self, wait: Duration) -> Result<bool> {
        while let Some((key, output)) = self.task.poll(wait) {
            match output {
                Output::Partial(value) => {
                    self.result = Some(Computed { key, value: value.into(), is_complete: false });
                }
                Output::Done(value) => {
                    self.result = Some(Computed { key, value: value.into(), is_complete: true });
                    return Ok(true);
                }
                Output::Cancelled => {}
                Output::Failed(error) => {
                    self.failure = Some(format!("{error:#}"));
                    return Err(error);
                }
            }
        }
        Ok(false)
    }

    /// What was last started.
    pub fn key(&self) -> Option<&Key> {
        self.key.as_ref()
    }

    pub fn result(&self) -> Option<&Computed<Key, Value>> {
        self.result.as_ref()
    }

    /// Why the work could not be done.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// How far the work is, from 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.task.progress()
    }
}
