//! Ctrl+C, and other requests to terminate: work stops in good order, and no bot is left running.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::support::process::end_all;
use crate::support::progress::Progress;

/// The exit code that shells give to an interrupted command.
pub const EXIT_CODE: u8 = 130;

static WORK: OnceLock<Progress> = OnceLock::new();

/// A signal that the parent had us ignore stays ignored, as `nohup` and psyleague expect.
#[cfg(unix)]
pub fn listen() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use std::io::IsTerminal;

    // Where the system does not tell, `nohup` is known by its taking stderr off the terminal.
    let likely = if std::io::stderr().is_terminal() { 0 } else { signal_bit(SIGHUP) };
    let ignored = ignored_signals().unwrap_or(likely);
    let all = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];
    let wanted = all.into_iter().filter(|&signal| ignored & signal_bit(signal) == 0);
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).context("cannot listen for Ctrl+C")?;
    std::thread::Builder::new().spawn(move || {
        for _ in signals.forever() {
            respond();
        }
    })?;
    Ok(())
}

#[cfg(unix)]
fn signal_bit(signal: i32) -> u64 {
    1 << (signal - 1)
}

/// A [`signal_bit`] for each. Only Linux gives it without unsafe code.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u64::from_str_radix(mask.trim(), 16).ok()
}

#[cfg(windows)]
pub fn listen() -> Result<()> {
    ctrlc::set_handler(respond).context("cannot listen for Ctrl+C")
}

/// The handle that an interrupt cancels.
pub fn progress() -> Progress {
    WORK.get_or_init(Progress::default).clone()
}

pub fn has_happened() -> bool {
    WORK.get().is_some_and(Progress::is_cancelled)
}

/// Cancels the work. With no work, or the second time, it exits at once.
fn respond() {
    match WORK.get().filter(|work| !work.is_cancelled()) {
        Some(work) => work.cancel(),
        None => {
            end_all();
            std::process::exit(EXIT_CODE.into());
        }
    }
}
