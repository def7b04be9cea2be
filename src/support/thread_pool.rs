//! Runs work on several threads, and hands back its results in order, so that none depends on their
//! number.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{mpsc, Mutex, Once};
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
    keep_freed_memory();
    let (tasks, work) = (&Mutex::new(tasks), &work);
    thread::scope(|scope| {
        // Each task has a channel of its own, and those are queued in the order of the tasks.
        let (queue, tickets) = mpsc::sync_channel(LEAD * jobs.get());
        for queue in std::iter::repeat_n(queue, jobs.get()) {
            let claim = move || {
                let mut tasks = tasks.lock().ok()?;
                let (task, (sender, ticket)) = (tasks.next()?, mpsc::sync_channel(1));
                queue.send(ticket).ok().map(|()| (task, sender))
            };
            let worker = move || {
                std::iter::from_fn(claim).all(|(task, sender)| sender.send(work(task)).is_ok())
            };
            thread::Builder::new().spawn_scoped(scope, worker).context("cannot start a thread")?;
        }
        for ticket in tickets {
            if take(ticket.recv().context("a worker has crashed")??)?.is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// Stops glibc from giving memory back to the system after each task, only to fetch it again for
/// the next.
///
/// It keeps twice the size of the largest block that was ever freed: see `M_MMAP_THRESHOLD` in `man
/// mallopt`.
fn keep_freed_memory() {
    static DONE: Once = Once::new();
    DONE.call_once(|| drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20))));
}
