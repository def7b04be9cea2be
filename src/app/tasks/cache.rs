//! Works out what the views ask for, and remembers it.
//!
//! To add a cached result, write a struct with all that the result depends on, and implement
//! [`Query`] for it. A view then calls [`Cache::ask`] on every frame on which it needs the result.
//! It is only ever given the answer to that very query. Work that nobody asks for is cancelled.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use egui::Context;

use super::run::Run;
use super::task::Reporter;

pub trait Query: Clone + PartialEq + Send + 'static {
    type Value: Send + Sync + 'static;

    /// How long a frame waits for a new query, so that a quick answer appears with its cause.
    const WAIT: Duration = Duration::ZERO;
    /// How many complete answers are remembered.
    const ANSWERS_KEPT: usize = 1;

    /// Runs on a thread of its own. Slow work must call `reporter.progress.check()?` now and then,
    /// which ends it once it is cancelled.
    fn compute(&self, reporter: &mut Reporter<Self::Value>) -> Result<Self::Value>;
}

/// What is known so far about one query. The default is that of a query that was not asked.
pub struct Answer<Value> {
    pub value: Option<Arc<Value>>,
    /// False while the value is partial, or there is none.
    pub is_complete: bool,
    /// How far the work is, from 0 to 1, while it runs.
    pub progress: Option<f32>,
    pub failure: Option<String>,
}

/// It works on one query of each type at a time.
pub struct Cache {
    ctx: Context,
    slots: RefCell<HashMap<TypeId, Box<dyn AnySlot>>>,
}

struct Slot<Q: Query> {
    run: Run<Q, Q::Value>,
    /// The newest is last.
    complete: VecDeque<(Q, Arc<Q::Value>)>,
    was_asked: bool,
}

/// What can be done to a slot without knowing its query.
trait AnySlot: Any {
    fn end_frame(&mut self);
    fn is_busy(&self) -> bool;
}

impl Cache {
    pub fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), slots: RefCell::default() }
    }

    /// Starts the work, unless it is done or under way. Work that failed is not tried again.
    pub fn ask<Q: Query>(&self, query: Q) -> Answer<Q::Value> {
        self.with_slot(|slot: &mut Slot<Q>| slot.ask(query))
    }

    /// The complete value for `query`, if it is remembered. This starts no work.
    pub fn peek<Q: Query>(&self, query: &Q) -> Option<Arc<Q::Value>> {
        self.with_slot(|slot: &mut Slot<Q>| slot.remembered(query))
    }

    /// Takes a `value` that was worked out elsewhere as the answer to `query`.
    pub fn provide<Q: Query>(&self, query: Q, value: Arc<Q::Value>) {
        self.with_slot(|slot: &mut Slot<Q>| {
            slot.run.forget();
            slot.remember(query, value);
        });
    }

    /// The newest value of this type, with its query. The caller must check that it still applies.
    pub fn newest<Q: Query>(&self) -> Option<(Q, Arc<Q::Value>)> {
        self.with_slot(|slot: &mut Slot<Q>| match slot.run.result() {
            Some(result) => Some((result.key.clone(), result.value.clone())),
            None => slot.complete.back().cloned(),
        })
    }

    /// Stops the work on this type of query. Its partial value stays while it is asked for.
    pub fn stop<Q: Query>(&self) {
        self.with_slot(|slot: &mut Slot<Q>| slot.run.stop());
    }

    /// Lets work that was stopped, or that failed, start again.
    pub fn retry<Q: Query>(&self) {
        self.with_slot(|slot: &mut Slot<Q>| slot.run.forget());
    }

    /// Cancels the work that was not asked for in this frame.
    pub fn end_frame(&mut self) {
        for slot in self.slots.get_mut().values_mut() {
            slot.end_frame();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.slots.borrow().values().any(|slot| slot.is_busy())
    }

    fn with_slot<Q: Query, R>(&self, use_slot: impl FnOnce(&mut Slot<Q>) -> R) -> R {
        let mut slots = self.slots.borrow_mut();
        let slot = slots.entry(TypeId::of::<Q>()).or_insert_with(|| {
            let run = Run::new(&self.ctx);
            Box::new(Slot::<Q> { run, complete: VecDeque::new(), was_asked: false })
        });
        let slot: &mut dyn Any = slot.as_mut();
        use_slot(slot.downcast_mut().expect("a slot is filed under the type of its query"))
    }
}

impl<Q: Query> Slot<Q> {
    fn ask(&mut self, query: Q) -> Answer<Q::Value> {
        if self.run.key() == Some(&query) {
            self.poll(Duration::ZERO);
        } else if let Some(value) = self.remembered(&query) {
            return Answer { value: Some(value), is_complete: true, ..Answer::default() };
        } else {
            self.run.start(query, Q::compute);
            self.poll(Q::WAIT);
        }
        self.was_asked = true;
        let result = self.run.result();
        Answer {
            value: result.map(|result| result.value.clone()),
            is_complete: result.is_some_and(|result| result.is_complete),
            progress: self.run.progress(),
            failure: self.run.failure().map(str::to_owned),
        }
    }

    fn remembered(&self, query: &Q) -> Option<Arc<Q::Value>> {
        let (_, value) = self.complete.iter().find(|(answered, _)| answered == query)?;
        Some(value.clone())
    }

    /// A failure is not passed on, since the run keeps it for the answer.
    fn poll(&mut self, wait: Duration) {
        let has_just_ended = self.run.poll(wait).unwrap_or(false);
        if let Some(result) = self.run.result().filter(|_| has_just_ended) {
            self.remember(result.key.clone(), result.value.clone());
        }
    }

    fn remember(&mut self, query: Q, value: Arc<Q::Value>) {
        self.complete.push_back((query, value));
        if self.complete.len() > Q::ANSWERS_KEPT {
            self.complete.pop_front();
        }
    }
}

impl<Q: Query> AnySlot for Slot<Q> {
    fn end_frame(&mut self) {
        if !self.was_asked {
            self.poll(Duration::ZERO);
            self.run.forget();
        }
        self.was_asked = false;
    }

    fn is_busy(&self) -> bool {
        self.run.progress().is_some()
    }
}

impl<Value> Answer<Value> {
    /// The value, partial or not.
    pub fn value(&self) -> Option<&Value> {
        self.value.as_deref()
    }
}

impl<Value> Default for Answer<Value> {
    fn default() -> Self {
        Self { value: None, is_complete: false, progress: None, failure: None }
    }
}
