//! Notices when the open file changes on disk.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{channel, Receiver};
use std::time::{Duration, SystemTime};

use egui::Context;
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{new_debouncer, DebounceEventResult, Debouncer};

/// A file is read again once it has been left alone for this long.
const QUIET_TIME: Duration = Duration::from_millis(250);

pub struct Watch {
    changes: Receiver<()>,
    _debouncer: Debouncer<RecommendedWatcher>,
}

impl Watch {
    /// `None` where the system cannot watch; the file then simply stays as it was read.
    pub fn new(ctx: &Context, path: &Path) -> Option<Self> {
        let (sender, changes) = channel();
        let (ctx, file): (Context, PathBuf) = (ctx.clone(), path.to_owned());
        let mut known = fingerprint(&file);
        // Reading the file is an event too, so only a new time or size counts.
        let on_event = move |_: DebounceEventResult| {
            let now = fingerprint(&file);
            if now.is_some() && std::mem::replace(&mut known, now) != now && sender.send(()).is_ok()
            {
                ctx.request_repaint();
            }
        };
        let mut debouncer = new_debouncer(QUIET_TIME, on_event).ok()?;
        // The folder is watched, because saving often puts a new file in the old one's place.
        debouncer.watcher().watch(path.parent()?, RecursiveMode::NonRecursive).ok()?;
        Some(Self { changes, _debouncer: debouncer })
    }

    pub fn has_changed(&mut self) -> bool {
        self.changes.try_iter().count() > 0
    }
}

fn fingerprint(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
