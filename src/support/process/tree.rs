//! A process together with all that it starts: a process group on Unix, and a job on Windows.

use std::process::{ChildStdin, ChildStdout, Command, ExitStatus};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use anyhow::{Context, Result};
use process_wrap::std::{ChildWrapper, CommandWrap};

type Child = Mutex<Box<dyn ChildWrapper>>;

/// Every tree that is running, or `None` once the program is exiting and no more may start.
static RUNNING: Mutex<Option<Vec<Weak<Child>>>> = Mutex::new(Some(Vec::new()));

/// Dropping it ends the whole tree.
pub struct ProcessTree(Arc<Child>);

/// Ends every tree for good. Exiting drops nothing that other threads hold, so this must come
/// first.
pub fn end_all() {
    for child in lock(&RUNNING).take().iter().flatten().filter_map(Weak::upgrade) {
        end(&child);
    }
}

impl ProcessTree {
    /// Starts `command`, whose stdin and stdout must be piped.
    pub fn spawn(command: Command) -> Result<(Self, ChildStdin, ChildStdout)> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // Windows then ends the job even if pacscope itself is killed.
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject).wrap(process_wrap::std::KillOnDrop);

        let mut running = lock(&RUNNING);
        let running = running.as_mut().context("pacscope is exiting")?;
        let mut child = command.spawn()?;
        let pipes = child.stdin().take().zip(child.stdout().take());
        let tree = Self(Arc::new(Mutex::new(child)));
        running.retain(|child| child.strong_count() > 0);
        running.push(Arc::downgrade(&tree.0));
        let (stdin, stdout) = pipes.context("it has no pipes")?;
        Ok((tree, stdin, stdout))
    }

    /// How the first process ended, if it has.
    pub fn status(&self) -> Option<ExitStatus> {
        lock(&self.0).try_wait().ok().flatten()
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        end(&self.0);
    }
}

fn end(child: &Child) {
    // This fails only if nothing is left to end.
    let _ = lock(child).kill();
}

/// Processes must be ended even while a panic unwinds.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
