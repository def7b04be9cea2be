//! Ctrl+C, and other requests to terminate: work stops in good order, and no bot is left running.

use std::sync::OnceLock;

use anyhow::{Context, Result};

use crate::analysis::progress::Progress;
use crate::arena::process::end_all;

/// The exit code that shells give to an interrupted command.
pub const EXIT_CODE: u8 = 130;

static WORK: OnceLock<Progress> = OnceLock::new();

/// From now on, an interrupt cancels the work. With no work, or the second time, it exits at once.
pub fn listen() -> Result<()> {
    let handler = || match WORK.get().filter(|work| !work.is_cancelled()) {
        Some(work) => work.cancel(),
        None => {
            end_all();
            std::process::exit(EXIT_CODE.into());
        }
    };
    ctrlc::set_handler(handler).context("cannot listen for Ctrl+C")
}

/// The handle that an interrupt cancels.
pub fn progress() -> Progress {
    WORK.get_or_init(Progress::default).clone()
}

pub fn has_happened() -> bool {
    WORK.get().is_some_and(Progress::is_cancelled)
}
