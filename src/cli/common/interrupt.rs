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
    let likely = || u64::from(!std::io::stderr().is_terminal()) << (SIGHUP - 1);
    let ignored = ignored_signals().unwrap_or_else(likely);
    let wanted = [SIGHUP, SIGINT, SIGQUIT, SIGTERM]
        .into_iter()
        .filter(|signal| ignored >> (signal - 1) & 1 == 0);
    let mut signals =
        signal_hook::iterator::Signals::new(wanted).context("cannot listen for Ctrl+C")?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| respond()))?;
    Ok(())
}

/// A bit for each signal, from 1 up. Only Linux gives it without unsafe code.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16)
        .ok()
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
