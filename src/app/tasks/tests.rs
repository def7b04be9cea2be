//! Superseded work is cancelled, queued work is not, and failures come back.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::Arc;
use std::time::Duration;

use anyhow::bail;
use egui::Context;

use super::cached::Cached;
use super::task::{Output, Task};

/// Only there to turn a hang into a failure.
const LONG: Duration = Duration::from_secs(600);

fn finished(task: &mut Task<usize, usize>) -> Vec<usize> {
    let outputs = std::iter::from_fn(|| task.poll(LONG));
    outputs.filter_map(|(key, output)| matches!(output, Output::Done(_)).then_some(key)).collect()
}

#[test]
fn superseded_work_is_cancelled_and_never_piles_up() {
    let (mut task, started) = (Task::new(&Context::default()), Arc::new(AtomicUsize::new(0)));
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
    (0..3).for_each(|key| task.enqueue(key, move |_| Ok(key)));
    assert_eq!(finished(&mut task), [0, 1, 2]);
}

#[test]
fn a_failure_is_reported_once_and_keeps_the_partial_result() {
    let mut cached: Cached<u8, u8> = Cached::new(&Context::default());
    let mut follow = || {
        cached.follow(Some(1), |_, reporter| {
            reporter.offer(|| 7);
            bail!("no luck")
        });
        cached.poll(LONG).map_err(|error| error.to_string())
    };
    assert_eq!([follow(), follow()], [Err("no luck".to_owned()), Ok(false)]);
    assert_eq!(
        (cached.get(|_| true), cached.complete(&1), cached.failure()),
        (Some(&7), None, Some("no luck"))
    );
}
