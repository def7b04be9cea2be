//! A running bot, with bounded buffers and time limits.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::command_line::CommandLine;
use super::stderr::{StderrReader, MAX_TURN_BYTES};
use super::tree::ProcessTree;
use crate::support::progress::Progress;

/// The platform's limit on an answer, with its line end.
pub const MAX_LINE_BYTES: usize = 10_000;
/// How long a wait lasts before it looks whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(10);
/// How long a process that has closed its stdout is given to exit.
const EXIT_GRACE: Duration = Duration::from_secs(1);

/// How long a process that is late is given to turn out to be crashing, since a stack trace takes
/// time.
const CRASH_GRACE: Duration = Duration::from_millis(250);

/// Dropping it ends the process and all that it has started.
pub struct Process {
    tree: ProcessTree,
    input: Sender<String>,
    lines: Receiver<Result<Line, NoAnswer>>,
    stderr: StderrReader,
}

pub struct Line {
    pub text: String,
    pub arrived: Instant,
}

/// Why no line came.
pub enum NoAnswer {
    Late,
    Overlong,
    /// Its stdout has ended. With no status, it is still running.
    Closed(Option<ExitStatus>),
}

impl Process {
    pub fn start(line: &CommandLine) -> Result<Self> {
        let (stderr, stderr_end) = StderrReader::open()?;
        let mut command = command_for(line);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr_end);
        let (tree, stdin, stdout) = ProcessTree::spawn(command)?;

        // A write blocks once a bot stops reading. The queue needs no bound, since a game ends.
        let (input, queue) = mpsc::channel();
        thread::Builder::new().spawn(move || forward_input(queue, stdin))?;
        let (sender, lines) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || forward_lines(BufReader::new(stdout), &sender))?;
        Ok(Self { tree, input, lines, stderr })
    }

    pub fn send(&self, text: String) {
        // A bot that has closed its stdin may still answer, and is judged by that.
        let _ = self.input.send(text);
    }

    /// Waits for the next line of stdout, until `limit` has passed `since` or `progress` is
    /// cancelled.
    pub fn next_line(
        &self,
        since: Instant,
        limit: Duration,
        progress: &Progress,
    ) -> Result<Line, NoAnswer> {
        loop {
            let left = limit.saturating_sub(since.elapsed());
            match self.lines.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(Ok(line)) if line.arrived.duration_since(since) > limit => {
                    return Err(NoAnswer::Late)
                }
                Ok(received) => return received,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(NoAnswer::Closed(self.await_exit()))
                }
                Err(RecvTimeoutError::Timeout) if progress.is_cancelled() => {
                    return Err(NoAnswer::Late)
                }
                Err(RecvTimeoutError::Timeout) if left.is_zero() => {
                    return Err(self.late_or_crashed())
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    /// All that it has written to stderr since the last call.
    pub fn take_stderr(&mut self) -> String {
        self.stderr.take()
    }

    fn late_or_crashed(&self) -> NoAnswer {
        // Something that it started may be holding its stdout open.
        if let Some(status) = self.tree.status() {
            return NoAnswer::Closed(Some(status));
        }
        let Err(RecvTimeoutError::Disconnected) = self.lines.recv_timeout(CRASH_GRACE) else {
            return NoAnswer::Late;
        };
        match self.await_exit() {
            Some(status) if !status.success() => NoAnswer::Closed(Some(status)),
            _ => NoAnswer::Late,
        }
    }

    fn await_exit(&self) -> Option<ExitStatus> {
        let closed = Instant::now();
        while self.tree.status().is_none() && closed.elapsed() < EXIT_GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        self.tree.status()
    }
}

fn command_for(line: &CommandLine) -> Command {
    let mut command = Command::new(&line.words[0]);
    if let Some(folder) = line.own_folder() {
        // Systems disagree on which folder a program's relative path starts from.
        if line.has_program_path() {
            command = Command::new(line.resolve(&line.words[0]));
        }
        command.current_dir(folder);
    }
    // A bot can tell from this that it may log more than the site allows.
    command.env("PACSCOPE_STDERR_BYTES", MAX_TURN_BYTES.to_string());
    command.args(&line.words[1..]).envs(line.variables.iter().cloned());
    command
}

fn forward_input(queue: Receiver<String>, mut stdin: ChildStdin) -> io::Result<()> {
    for text in queue {
        stdin.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// Passes lines on one at a time, so that a bot that floods its stdout is made to wait.
fn forward_lines(
    mut stdout: impl BufRead,
    sender: &SyncSender<Result<Line, NoAnswer>>,
) -> io::Result<()> {
    loop {
        let mut bytes = Vec::new();
        stdout.by_ref().take(MAX_LINE_BYTES as u64).read_until(b'\n', &mut bytes)?;
        let received = match bytes.strip_suffix(b"\n") {
            Some(line) => {
                let line = line.strip_suffix(b"\r").unwrap_or(line);
                let text = String::from_utf8_lossy(line).into_owned();
                Ok(Line { text, arrived: Instant::now() })
            }
            None if bytes.len() == MAX_LINE_BYTES => Err(NoAnswer::Overlong),
            None => return Ok(()),
        };
        if sender.send(received).is_err() {
            return Ok(());
        }
    }
}
