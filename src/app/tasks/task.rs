//! Runs pieces of work one after another on another thread, so that no backlog of threads can build
//! up.

use std::collections::VecDeque;
use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{anyhow, Result};
use egui::Context;

use crate::support::progress::Progress;

/// Partial results are passed on at most this often.
const REPORT_INTERVAL: Duration = Duration::from_millis(120);
/// The same for runs of games, which need the cores more than the window does.
pub const SLOW_REPORT_INTERVAL: Duration = Duration::from_millis(700);

type Work<Value> = Box<dyn FnOnce(&mut Reporter<Value>) -> Result<Value> + Send>;

/// Each piece of work has a `Key`, which says what it is for. Dropping the task cancels it.
pub struct Task<Key, Value> {
    ctx: Context,
    running: Option<Running<Key, Value>>,
    waiting: VecDeque<(Key, Work<Value>)>,
}

struct Running<Key, Value> {
    key: Key,
    progress: Progress,
    outputs: Receiver<Output<Value>>,
}

/// What the work is given, to say how far it is and to learn that it should stop.
pub struct Reporter<Value> {
    pub progress: Progress,
    ctx: Context,
    outputs: Sender<Output<Value>>,
    pub interval: Duration,
    last_report: Option<Instant>,
}

pub enum Output<Value> {
    Partial(Value),
    Done(Value),
    Failed(anyhow::Error),
    /// The work was cancelled, and has now stopped.
    Cancelled,
}

impl<Value> Reporter<Value> {
    /// Offers the result so far. `partial` is only called when it is time to show one.
    pub fn offer(&mut self, partial: impl FnOnce() -> Value) {
        if self.last_report.is_none_or(|last| last.elapsed() >= self.interval) {
            self.send(Output::Partial(partial()));
            self.last_report = Some(Instant::now());
        }
    }

    fn send(&self, output: Output<Value>) {
        if self.outputs.send(output).is_ok() {
            self.ctx.request_repaint();
        }
    }
}

impl<Key: Clone, Value: Send + 'static> Task<Key, Value> {
    pub fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), running: None, waiting: VecDeque::new() }
    }

    /// Cancels all earlier work, and starts this as soon as that has stopped.
    pub fn replace(
        &mut self,
        key: Key,
        work: impl FnOnce(&mut Reporter<Value>) -> Result<Value> + Send + 'static,
    ) {
        self.cancel();
        self.enqueue(key, work);
    }

    /// Starts this once all earlier work is done.
    pub fn enqueue(
        &mut self,
        key: Key,
        work: impl FnOnce(&mut Reporter<Value>) -> Result<Value> + Send + 'static,
    ) {
        self.waiting.push_back((key, Box::new(work)));
        self.start_next();
    }

    pub fn cancel(&mut self) {
        self.waiting.clear();
        if let Some(running) = &self.running {
            running.progress.cancel();
        }
    }

    /// The next output, if one comes within `wait`.
    pub fn poll(&mut self, wait: Duration) -> Option<(Key, Output<Value>)> {
        let running = self.running.as_ref()?;
        let output = match running.outputs.recv_timeout(wait) {
            Ok(output) => output,
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => {
                Output::Failed(anyhow!("the work stopped unexpectedly; this is a bug"))
            }
        };
        let key = running.key.clone();
        let output = match (output, running.progress.is_cancelled()) {
            (Output::Partial(_), true) => return self.poll(wait),
            (partial @ Output::Partial(_), false) => return Some((key, partial)),
            (_, true) => Output::Cancelled,
            (last, false) => last,
        };
        self.running = None;
        self.start_next();
        Some((key, output))
    }

    /// How far the wanted work is, from 0 to 1, if there is any.
    pub fn progress(&self) -> Option<f32> {
        match &self.running {
            Some(running) if !running.progress.is_cancelled() => Some(running.progress.fraction()),
            _ if self.waiting.is_empty() => None,
            _ => Some(0.0),
        }
    }

    /// Whether a thread is at work, even one that has been cancelled.
    pub fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    fn start_next(&mut self) {
        if self.running.is_some() {
            return;
        }
        let Some((key, work)) = self.waiting.pop_front() else { return };
        let (sender, outputs) = channel();
        let progress = Progress::default();
        let mut reporter = Reporter {
            progress: progress.clone(),
            ctx: self.ctx.clone(),
            outputs: sender,
            interval: REPORT_INTERVAL,
            last_report: None,
        };
        std::thread::spawn(move || {
            let result = work(&mut reporter);
            reporter.send(result.map_or_else(Output::Failed, Output::Done));
        });
        self.running = Some(Running { key, progress, outputs });
    }
}

impl<Key, Value> Drop for Running<Key, Value> {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}
