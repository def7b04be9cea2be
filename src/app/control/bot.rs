//! Attaches the user's own bot, follows its rebuilds, and keeps a baseline of it.

use anyhow::{Context, Result};

use super::watch::Watch;
use super::Control;
use crate::analysis::what_if::engine::{recorded_command, Engine, Values};
use crate::app::action::{Action, Job};
use crate::app::model::bot::{AttachedBot, Baseline};
use crate::app::model::dialog::FilePurpose;

const BASELINES_FOLDER: &str = "baselines";

impl Control {
    /// The command that the match names for this side, or else the last one that was attached.
    pub(super) fn offered_command(&self) -> String {
        recorded_command(self.state.replay(), self.state.cursor.side)
            .unwrap_or(&self.state.preferences.bot_command)
            .to_owned()
    }

    pub(super) fn attach_bot(&mut self, command: &str) {
        let command = command.trim().trim_start_matches("cmd:").to_owned();
        let side = Some(self.state.cursor.side);
        self.state.preferences.bot_command.clone_from(&command);
        self.dialog = None;
        self.jobs.replace(Job::StartingBot, move |progress| {
            let (engine, values) = Engine::program(&command, progress)?;
            Ok(vec![Action::BotAttached(Box::new(AttachedBot {
                engine,
                values,
                side,
                baseline: None,
                failure: None,
            }))])
        });
    }

    /// The build that is attached becomes the baseline, so that the first rebuild can be tested at
    /// once.
    pub(super) fn receive_bot(&mut self, bot: AttachedBot) {
        let files = bot.engine.files();
        self.bot_watches = files.iter().filter_map(|file| Watch::new(&self.ctx, file)).collect();
        if self.state.bot.as_ref().is_some_and(|earlier| earlier.command() != bot.command()) {
            self.state.edits.bot_weights = Values::default();
        }
        if !files.is_empty() {
            self.copy_build(bot.engine.clone(), bot.values.clone());
        }
        self.state.bot = Some(bot);
    }

    pub(super) fn detach_bot(&mut self) {
        self.jobs.cancel(Job::StartingBot);
        self.bot_watches.clear();
        (self.state.bot, self.state.edits.bot_weights) = (None, Values::default());
    }

    pub(super) fn restart_bot_if_rebuilt(&mut self) {
        let changed_files = self
            .bot_watches
            .iter_mut()
            .map(Watch::has_changed)
            .filter(|&has_changed| has_changed)
            .count();
        let Some(engine) =
            self.state.bot.as_ref().filter(|_| changed_files > 0).map(|bot| bot.engine.clone())
        else {
            return;
        };
        self.jobs.replace(Job::StartingBot, move |progress| {
            Ok(vec![Action::BotRebuilt(
                engine.reopened(progress).map_err(|error| format!("{error:#}")),
            )])
        });
    }

    /// A build that does not run leaves the last one's results on the screen.
    pub(super) fn receive_build(&mut self, build: Result<Engine, String>) {
        let Some(bot) = &mut self.state.bot else { return };
        match build {
            Ok(engine) => (bot.engine, bot.failure) = (engine, None),
            Err(failure) => bot.failure = Some(failure),
        }
    }

    pub(super) fn keep_baseline(&mut self) {
        self.copy_build(self.state.engine().clone(), self.state.values());
    }

    fn copy_build(&mut self, engine: Engine, values: Values) {
        let config = self.config_folder();
        self.jobs.enqueue(Job::Saving, None, move |_| {
            let program = engine.as_program().context("no bot is attached")?;
            let command = program
                .keep_copy(&config?.join(BASELINES_FOLDER), &values)
                .context("cannot keep a baseline")?;
            Ok(vec![Action::BaselineKept(Baseline { command, engine, values })])
        });
    }

    pub(super) fn receive_baseline(&mut self, baseline: Baseline) {
        let command = baseline.engine.as_program().map(|program| program.command.clone());
        if let Some(bot) =
            self.state.bot.as_mut().filter(|bot| Some(bot.command()) == command.as_deref())
        {
            bot.baseline = Some(baseline);
        }
    }

    /// The linked engine is written as a file. A program's values go to the clipboard, to be pasted
    /// into its source.
    pub(super) fn export_bot(&mut self) {
        let Some(program) = self.state.engine().as_program() else {
            return self.browse(FilePurpose::ExportBot);
        };
        let text = program.export(&self.state.values());
        if text.is_empty() {
            return self.apply(Action::Tell(
                "Every weight has the value that the bot's source gives it".to_owned(),
            ));
        }
        self.ctx.copy_text(text.clone());
        self.apply(Action::Tell(format!(
            "Copied, to paste into your source:\n{}",
            text.trim_end()
        )));
    }
}
