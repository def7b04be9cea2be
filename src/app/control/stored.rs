//! Reads and changes the pins and the field in the configuration folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Control;
use crate::app::action::{Action, Job, StoredFile};
use crate::app::model::shared::Shared;
use crate::replay::stored::Stored;

impl Control {
    pub(super) fn config_folder(&self) -> Result<PathBuf> {
        self.config.clone().context("there is no home folder; name a folder in PACSCOPE_CONFIG")
    }

    /// Reads them afresh, since the command line may have changed them, and then applies `next`.
    pub(super) fn load_stored(&mut self, next: Vec<Action>) {
        let config = self.config.clone();
        self.jobs.enqueue(Job::Saving, None, move |_| {
            let Some(config) = config else { return Ok(next) };
            let files = [load(&config, StoredFile::Pins), load(&config, StoredFile::Field)];
            Ok(files.into_iter().chain(next).collect())
        });
    }

    pub(super) fn change_stored<T: Stored + 'static>(
        &mut self,
        wrap: fn(T) -> StoredFile,
        change: impl FnOnce(&mut T) -> Result<()> + Send + 'static,
    ) {
        let config = self.config_folder();
        self.jobs.enqueue(Job::Saving, None, move |_| {
            Ok(vec![Action::Stored(wrap(T::change(&config?, change)?))])
        });
    }

    pub(super) fn receive_stored(&mut self, file: StoredFile) {
        let state = &mut self.state;
        match file {
            StoredFile::Pins(pins) => state.setup.pins = Shared::new(pins),
            StoredFile::Field(field) => state.library.experiments.field = field,
        }
    }
}

fn load<T: Stored>(config: &Path, wrap: fn(T) -> StoredFile) -> Action {
    T::load(config).map_or_else(Action::Fail, |stored| Action::Stored(wrap(stored)))
}
