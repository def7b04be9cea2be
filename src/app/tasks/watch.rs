//! Notices changes on disk by looking a few times a second.
//!
//! Unlike watching a folder, that also works behind a symbolic link, and in a folder that is
//! deleted and made again.

use std::sync::mpsc::{channel, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use egui::Context;

const INTERVAL: Duration = Duration::from_millis(250);

/// Dropping it ends the watch.
pub struct Watch {
    changes: Receiver<()>,
    _keeps_thread_alive: Sender<()>,
}

impl Watch {
    /// `look` says whether there has been a change since it was last called.
    pub fn new(ctx: &Context, mut look: impl FnMut() -> bool + Send + 'static) -> Self {
        let (change_sender, changes) = channel();
        let (keeps_thread_alive, alive) = channel();
        let ctx = ctx.clone();
        std::thread::spawn(move || {
            while alive.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if look() && change_sender.send(()).is_ok() {
                    ctx.request_repaint();
                }
            }
        });
        Self { changes, _keeps_thread_alive: keeps_thread_alive }
    }

    /// Whether there has been a change since this was last asked.
    pub fn has_changed(&mut self) -> bool {
        self.changes.try_iter().count() > 0
    }
}
