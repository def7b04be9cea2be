//! Drains a bot's stderr as it comes, and cuts it into turns.
//!
//! An answer may overtake the stderr that was written before it, as they travel through different
//! pipes. So we write a mark into the stderr pipe ourselves: whatever comes out before the mark is
//! that turn's.

use std::io::{self, BufRead, BufReader, PipeWriter, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::Arc;
use std::thread::{self, Thread};
use std::time::Duration;

/// The most that is kept of one turn's stderr.
pub const MAX_TURN_BYTES: usize = 256 << 10;
/// A byte that UTF-8 never uses.
const MARK: u8 = 0xff;
/// Many bots write a few bytes at a time, and waking up for each write costs as much as their own
/// work. So a read of fewer bytes than this is followed by a pause. On Windows a pipe is too small
/// to be left alone.
const SHORT_READ: usize = if cfg!(windows) { 0 } else { 4096 };
const PAUSE: Duration = Duration::from_millis(1);

pub struct StderrReader {
    pipe: PipeWriter,
    /// Tells our mark from the same byte in a bot's binary output.
    is_mark_due: Arc<AtomicBool>,
    turns: Receiver<String>,
    drainer: Thread,
}

impl StderrReader {
    /// The reader, and the end of its pipe that the bot is to write to.
    pub fn open() -> io::Result<(Self, PipeWriter)> {
        let (reader, pipe) = io::pipe()?;
        let (sender, turns) = mpsc::channel();
        let is_mark_due = Arc::<AtomicBool>::default();
        let reader = BufReader::with_capacity(64 << 10, reader);
        let is_due = is_mark_due.clone();
        let thread = thread::Builder::new().spawn(move || drain(reader, &is_due, &sender))?;
        let drainer = thread.thread().clone();
        Ok((Self { pipe: pipe.try_clone()?, is_mark_due, turns, drainer }, pipe))
    }

    /// What has been written since the last call.
    pub fn take(&mut self) -> String {
        self.is_mark_due.store(true, SeqCst);
        let marked = self.pipe.write_all(&[MARK]);
        self.drainer.unpark();
        if marked.is_err() {
            return String::new();
        }
        self.turns.recv().unwrap_or_default()
    }
}

fn drain(
    mut pipe: impl BufRead,
    is_mark_due: &AtomicBool,
    turns: &Sender<String>,
) -> io::Result<()> {
    let mut kept = Vec::new();
    let mut dropped = 0;
    loop {
        let waiting = pipe.fill_buf()?;
        let Some(piece) = waiting.split_inclusive(|&byte| byte == MARK).next() else {
            return Ok(());
        };
        let text = piece.strip_suffix(&[MARK]).unwrap_or(piece);
        let (fitting, surplus) = text.split_at(text.len().min(MAX_TURN_BYTES - kept.len()));
        kept.extend_from_slice(fitting);
        dropped += surplus.len();
        if text.len() < piece.len() && is_mark_due.swap(false, SeqCst) {
            let mut turn = String::from_utf8_lossy(&kept).into_owned();
            if dropped > 0 {
                turn += &format!("\n[{dropped} more bytes of stderr were dropped]\n");
            }
            kept.clear();
            dropped = 0;
            turns.send(turn).map_err(io::Error::other)?;
        }
        let length = piece.len();
        let is_mid_turn = text.len() == waiting.len();
        pipe.consume(length);
        if is_mid_turn && length < SHORT_READ && !is_mark_due.load(SeqCst) {
            thread::park_timeout(PAUSE);
        }
    }
}
