//! A task that keeps its newest result, with the key that it was computed for.

use std::time::Duration;

use anyhow::Result;
use egui::Context;

use super::task::{Output, Reporter, Task};

pub struct Cached<Key, Value> {
    task: Task<Key, Value>,
    /// The key that was last asked for. It is not asked for again, even if it failed or was
    /// stopped.
    wanted: Option<Key>,
    newest: Option<Computed<Key, Value>>,
    /// The complete result that a partial one has displaced. It comes back if the work fails.
    displaced: Option<Computed<Key, Value>>,
    failure: Option<String>,
}

pub struct Computed<Key, Value> {
    pub key: Key,
    pub value: Value,
    /// False for a partial result.
    pub is_complete: bool,
}

impl<Key: Clone + PartialEq + Send + 'static, Value: Send + 'static> Cached<Key, Value> {
    pub fn new(ctx: &Context) -> Self {
        Self { task: Task::new(ctx), wanted: None, newest: None, displaced: None, failure: None }
    }

    /// Works towards the value for `key`, if that has changed. `None` means that no value is needed
    /// now.
    pub fn follow(
        &mut self,
        key: Option<Key>,
        work: fn(&Key, &mut Reporter<Value>) -> Result<Value>,
    ) {
        if key == self.wanted {
            return;
        }
        self.task.cancel();
        self.failure = None;
        self.wanted.clone_from(&key);
        if let Some(key) = key.filter(|key| self.complete(key).is_none()) {
            self.task.enqueue(key.clone(), move |reporter| work(&key, reporter));
        }
    }

    /// Forgets the last result, and works out the value for `key` afresh.
    pub fn restart(&mut self, key: Key, work: fn(&Key, &mut Reporter<Value>) -> Result<Value>) {
        (self.wanted, self.newest, self.displaced) = (None, None, None);
        self.follow(Some(key), work);
    }

    /// Stops the work. Its partial result stays.
    pub fn stop(&mut self) {
        self.task.cancel();
    }

    /// Takes in what arrives within `wait`, and says whether the wanted value has just been
    /// completed.
    pub fn poll(&mut self, wait: Duration) -> Result<bool> {
        while let Some((key, output)) = self.task.poll(wait) {
            match output {
                Output::Partial(value) => {
                    let older = self.newest.replace(Computed { key, value, is_complete: false });
                    self.displaced =
                        older.filter(|older| older.is_complete).or(self.displaced.take());
                }
                Output::Done(value) => {
                    self.newest = Some(Computed { key, value, is_complete: true });
                    self.displaced = None;
                    return Ok(true);
                }
                // In mid-drag, a result that is one edit behind is better than none.
                Output::Cancelled(Some(value)) => {
                    self.newest = Some(Computed { key, value, is_complete: true })
                }
                Output::Cancelled(None) => {}
                Output::Failed(error) => {
                    self.newest = self.displaced.take().or(self.newest.take());
                    self.failure = Some(format!("{error:#}"));
                    return Err(error);
                }
            }
        }
        Ok(false)
    }

    pub fn wanted(&self) -> Option<&Key> {
        self.wanted.as_ref()
    }

    /// The newest result, whatever it was computed for.
    pub fn newest(&self) -> Option<&Computed<Key, Value>> {
        self.newest.as_ref()
    }

    /// The newest result, if it is for the key that is wanted now.
    pub fn current(&self) -> Option<&Computed<Key, Value>> {
        self.newest().filter(|newest| Some(&newest.key) == self.wanted())
    }

    /// The newest value, partial or not, if `accept` takes the key that it was computed for.
    pub fn get(&self, accept: impl FnOnce(&Key) -> bool) -> Option<&Value> {
        self.newest().filter(|newest| accept(&newest.key)).map(|newest| &newest.value)
    }

    /// The final value for `key`.
    pub fn complete(&self, key: &Key) -> Option<&Value> {
        self.newest()
            .filter(|newest| newest.is_complete && newest.key == *key)
            .map(|newest| &newest.value)
    }

    /// Why the wanted value could not be worked out.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// How far the work is, from 0 to 1, while it runs.
    pub fn progress(&self) -> Option<f32> {
        self.task.progress()
    }
}
