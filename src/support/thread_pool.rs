//! Runs work on several threads, and hands back its results in order, so that none depends on their
//! number.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::Mutex;
use std::thread;

use anyhow::{Context, Result};

/// How many results each thread may be ahead of the oldest unfinished one. This bounds the memory.
const LEAD: usize = 16;

/// The number of threads that this machine can run at once.
pub fn core_count() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// All cores but one, which keeps a window smooth.
pub fn background_jobs() -> NonZeroUsize {
    NonZeroUsize::new(core_count().get() - 1).unwrap_or(NonZeroUsize::MIN)
}

/// Gives `take` the result of `work` on each task, until the tasks end, it breaks, or either fails.
pub fn run_in_order<Task, Done: Send>(
    jobs: NonZeroUsize,
    tasks: impl Iterator<Item = Task> + Send,
    work: impl Fn(Task) -> Result<Done> + Sync,
    mut take: impl FnMut(Done) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let tasks = &Mutex::new(tasks);
    let work = &work;
    thread::scope(|scope| {
        // Each result has a channel of its own, and those are queued in the order of the tasks.
        let (queue, results) = mpsc::sync_channel(LEAD * jobs.get());
        for _ in 0..jobs.get() {
            let queue = queue.clone();
            thread::Builder::new()
                .spawn_scoped(scope, move || work_through(tasks, &queue, work))
                .context("cannot start a thread")?;
        }
        // The loop below ends when the last worker drops its end of the queue.
        drop(queue);
        for result in results {
            let done = result.recv().context("a worker has crashed")??;
            if take(done)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// Does one task after another, until there is none left or nobody waits for the results.
fn work_through<Task, Done>(
    tasks: &Mutex<impl Iterator<Item = Task>>,
    queue: &SyncSender<Receiver<Done>>,
    work: impl Fn(Task) -> Done,
) {
    while let Ok(mut remaining) = tasks.lock() {
        let Some(task) = remaining.next() else { return };
        let (sender, result) = mpsc::sync_channel(1);
        // This is done under the lock, so that the queue has the order of the tasks.
        if queue.send(result).is_err() {
            return;
        }
        drop(remaining);
        if sender.send(work(task)).is_err() {
            return;
        }
    }
}
