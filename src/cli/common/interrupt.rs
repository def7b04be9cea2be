//! Ctrl+C, and other requests to terminate: work stops in good order, and no bot is left running.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::arena::players::process::end_all;
use crate::support::progress::Progress;

/// The exit code that shells give to an interrupted command.
pub const EXIT_CODE: u8 = 130;

static WORK: OnceLock<Progress> = OnceLock::new();

#[cfg(unix)]
pub fn listen() -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    use std::io::IsTerminal;

    // `nohup` takes stderr off the terminal, and its run must outlive a hang-up.
    let hang_up = std::io::stderr().is_terminal().then_some(SIGHUP);
    let signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up));
    let mut signals = signals.context("cannot listen for Ctrl+C")?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| respond()))?;
    Ok(())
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
