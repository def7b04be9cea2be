//! Superseded work is cancelled, queued work is not, and failures come back.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{ensure, Result};
use egui::Context;

use super::cache::{Cache, Query};
use super::task::{Output, Reporter, Task};

/// Only there to turn a hang into a failure.
const LONG: Duration = Duration::from_secs(600);

fn finished(task: &mut Task<usize, usize>) -> Vec<usize> {
    let outputs = std::iter::from_fn(|| task.poll(LONG));
    outputs.filter_map(|(key, output)| matches!(output, Output::Done(_)).then_some(key)).collect()
}

#[test]
fn superseded_work_is_cancelled_and_never_piles_up() {
    let mut task = Task::new(&Context::default());
    let started = Arc::new(AtomicUsize::new(0));
    for key in 0..25 {
        let started = started.clone();
        task.replace(key, move |reporter| {
            started.fetch_add(1, SeqCst);
            while key < 24 && !reporter.progress.is_cancelled() {
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok(key)
        });
    }
    assert_eq!((finished(&mut task), started.load(SeqCst)), (vec![24], 2));
}

#[test]
fn queued_work_all_finishes_in_order() {
    let mut task = Task::new(&Context::default());
    for key in 0..3 {
        task.enqueue(key, move |_| Ok(key));
    }
    assert_eq!(finished(&mut task), [0, 1, 2]);
}

/// Fails on an odd number.
#[derive(Clone, PartialEq)]
struct Half(u8);

impl Query for Half {
    type Value = u8;
    const WAIT: Duration = LONG;

    fn compute(&self, _: &mut Reporter<u8>) -> Result<u8> {
        ensure!(self.0.is_multiple_of(2), "it is odd");
        Ok(self.0 / 2)
    }
}

/// Runs until it is cancelled.
#[derive(Clone, PartialEq)]
struct Endless;

impl Query for Endless {
    type Value = ();

    fn compute(&self, reporter: &mut Reporter<()>) -> Result<()> {
        loop {
            reporter.progress.check()?;
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

#[test]
fn a_query_is_never_given_the_value_of_another() {
    let cache = Cache::new(&Context::default());
    assert_eq!(cache.ask(Half(8)).value(), Some(&4));
    let failed = cache.ask(Half(7));
    assert_eq!(failed.value(), None);
    assert_eq!(failed.failure.as_deref(), Some("it is odd"));
    assert_eq!(cache.peek(&Half(8)).as_deref(), Some(&4));
}

#[test]
fn work_is_cancelled_after_a_frame_in_which_nobody_asked_for_it() {
    let mut cache = Cache::new(&Context::default());
    cache.ask(Endless);
    cache.end_frame();
    assert!(cache.is_busy());
    cache.end_frame();
    assert!(!cache.is_busy());
}
