//! Attaches the user's own bot, follows its rebuilds, and keeps a baseline of it.

use anyhow::Result;

use super::Control;
use crate::analysis::what_if::engine::{recorded_command, Engine, Values};
use crate::app::action::{Action, Job};
use crate::app::model::dialog::FilePurpose;
use crate::app::model::setup::{AttachedBot, Baseline, Version};
use crate::app::tasks::watch::Watch;
use crate::arena::list::store::ExperimentList;
use crate::support::progress::Progress;

impl Control {
    /// The command that the match names for this side, or else the last one that was attached.
    pub(super) fn offered_command(&self) -> String {
        let open = &self.state.open;
        let recorded = recorded_command(open.replay(), open.cursor().side);
        recorded.unwrap_or(&self.state.preferences.bot_command).to_owned()
    }

    pub(super) fn attach_bot(&mut self, command: &str) {
        let command = command.trim().trim_start_matches("cmd:").to_owned();
        self.dialog = None;
        self.state.notice = None;
        self.jobs.replace(Job::StartingBot, move |progress| {
            let (engine, values) = Engine::program(&command, progress)?;
            let bot = AttachedBot {
                command,
                engine,
                values,
                baseline: None,
                copy_failure: None,
                failure: None,
            };
            Ok(vec![Action::BotAttached(Box::new(bot))])
        });
    }

    /// The build that is attached becomes the baseline, so that the first rebuild can be tested at
    /// once.
    pub(super) fn receive_bot(&mut self, bot: AttachedBot) {
        let state = &mut self.state;
        let earlier = &state.preferences.bot_command;
        if !earlier.is_empty() && *earlier != bot.command {
            state.setup.weights.bot = Values::default();
        }
        state.preferences.bot_command.clone_from(&bot.command);
        state.open.view.bot_side = Some(state.open.cursor().side);
        self.watch_builds(&bot.engine);
        let version = Version { engine: bot.engine.clone(), values: bot.values.clone() };
        self.copy_build(bot.command.clone(), version);
        self.state.setup.bot = Some(bot);
    }

    pub(super) fn detach_bot(&mut self) {
        self.jobs.cancel(Job::StartingBot);
        self.bot_watch = None;
        self.state.setup.bot = None;
    }

    fn watch_builds(&mut self, engine: &Engine) {
        let mut watch = engine.watch();
        self.bot_watch = Some(Watch::new(&self.ctx, move || watch.has_changed()));
    }

    pub(super) fn restart_bot_if_rebuilt(&mut self) {
        let Some(bot) = &self.state.setup.bot else { return };
        if !self.bot_watch.as_mut().is_some_and(Watch::has_changed) {
            return;
        }
        let engine = bot.engine.clone();
        self.jobs.replace(Job::StartingBot, move |progress| {
            let build = engine.reopened(progress).map_err(|error| format!("{error:#}"));
            Ok(vec![Action::BotRebuilt(build)])
        });
    }

    /// A build that does not run leaves the last one's results on the screen.
    pub(super) fn receive_build(&mut self, build: Result<Engine, String>) {
        let Some(bot) = &mut self.state.setup.bot else { return };
        match build {
            Ok(engine) => {
                bot.engine = engine.clone();
                bot.failure = None;
                self.watch_builds(&engine);
            }
            Err(failure) => bot.failure = Some(failure),
        }
    }

    pub(super) fn keep_baseline(&mut self) {
        let what_if = self.state.what_if();
        if let Some(bot) = what_if.bot {
            self.copy_build(bot.command.clone(), what_if.version);
        }
    }

    /// For a bot of which no true copy can be kept.
    pub(super) fn set_baseline(&mut self, command: &str) {
        let Some(bot) = self.state.setup.bot.as_ref().map(|bot| bot.command.clone()) else {
            return;
        };
        let command = command.trim().trim_start_matches("cmd:").to_owned();
        self.dialog = None;
        self.jobs.enqueue(Job::StartingBot, None, move |progress| {
            let (engine, values) = Engine::program(&command, progress)?;
            let version = Version { engine, values };
            let baseline = Box::new(Baseline { player: version.clone(), version });
            Ok(vec![Action::BaselineKept(bot, Ok(baseline))])
        });
    }

    fn copy_build(&mut self, bot: String, version: Version) {
        let config = self.config_folder();
        self.jobs.enqueue(Job::Saving, None, move |progress| {
            let baseline = config
                .and_then(|config| copied(version, &ExperimentList::in_folder(&config), progress));
            Ok(vec![Action::BaselineKept(bot, baseline.map_err(|error| format!("{error:#}")))])
        });
    }

    pub(super) fn receive_baseline(
        &mut self,
        command: &str,
        baseline: Result<Box<Baseline>, String>,
    ) {
        let Some(bot) = self.state.setup.bot.as_mut().filter(|bot| bot.command == command) else {
            return;
        };
        bot.copy_failure = baseline.as_ref().err().cloned();
        bot.baseline = baseline.ok().map(|baseline| *baseline);
    }

    /// The linked engine is written as a file. A program's values go to the clipboard, to be pasted
    /// into its source.
    pub(super) fn export_bot(&mut self) {
        let Version { engine, values } = self.state.what_if().version;
        match engine.source_lines(&values) {
            None => self.browse(FilePurpose::ExportBot),
            Some(text) if text.is_empty() => {
                self.tell("Every weight has the value that the bot's source gives it");
            }
            Some(text) => {
                self.tell(format!("Copied, to paste into your source:\n{}", text.trim_end()));
                self.ctx.copy_text(text);
            }
        }
    }
}

fn copied(version: Version, list: &ExperimentList, progress: &Progress) -> Result<Box<Baseline>> {
    let engine = version.engine.copied(&list.copies_folder(), progress)?;
    list.prune_copies();
    let player = Version { engine, values: version.values.clone() };
    Ok(Box::new(Baseline { player, version }))
}
