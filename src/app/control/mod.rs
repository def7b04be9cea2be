//! The one place where the state changes: it turns input into actions, and applies them.

mod asking;
mod bot;
mod commands;
mod editing;
mod experiments;
mod file_dialogs;
mod input;
pub mod jobs;
mod keeping;
pub mod launch;
mod lines;
mod navigation;
mod new_match;
mod opening;
mod reviews;
mod saving;
mod site;
mod stored;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use egui::Context;

use super::action::{Action, Job, Outbox};
use super::model::dialog::Dialog;
use super::model::opening::Departure;
use super::model::reviews::ReviewSide;
use super::model::state::{Notice, State};
use super::tasks::watch::Watch;
use crate::site::access::Access;
use jobs::Jobs;

pub struct Control {
    pub state: State,
    pub dialog: Option<Dialog>,
    pub jobs: Jobs,
    /// Where CodinGame is, if not where the environment says.
    pub site: Option<Access>,
    ctx: Context,
    /// The configuration folder, if this system has one.
    config: Option<PathBuf>,
    file_watch: Option<Watch>,
    bot_watch: Option<Watch>,
    list_watch: Option<Watch>,
    /// The commands that the user has typed or agreed to run, since the window opened.
    accepted_commands: Vec<String>,
    /// Whether all work is on disk, or the user has agreed to lose it.
    may_quit: bool,
}

impl Control {
    /// Applies what has come in since the last frame.
    pub fn begin_frame(&mut self) {
        for job in Job::ALL {
            self.apply_finished(job);
        }
        for action in input::actions(&self.ctx, self.dialog.is_some()) {
            self.apply(action);
        }
        self.reload_if_changed();
        self.restart_bot_if_rebuilt();
        self.autosave_if_changed();
        self.ask_before_quitting();
        self.animate();
        for result in [self.follow_review_of_losses(), self.follow_experiments()] {
            if let Err(error) = result {
                self.apply(Action::Fail(error));
            }
        }
    }

    /// Applies what the views sent.
    pub fn end_frame(&mut self, out: Outbox) {
        let state = &mut self.state;
        state.open.cache.end_frame();
        state.library.cache.end_frame();
        let is_news = !out.actions.is_empty()
            || out.hovered != state.open.view.hovered
            || out.pointed_branch != state.open.view.pointed_branch
            || out.preferences != state.preferences;
        if is_news {
            self.ctx.request_repaint();
        }
        if out.preferences.theme != state.preferences.theme {
            self.ctx.set_theme(out.preferences.theme);
        }
        state.preferences = out.preferences;
        state.open.view.hovered = out.hovered;
        state.open.view.pointed_branch = out.pointed_branch;
        for action in out.actions {
            self.apply(action);
        }
        self.remember_for_undo();
    }

    /// Whether no task is at work but an experiment, or one that waits for the open form.
    pub fn is_idle(&self) -> bool {
        self.jobs.statuses().iter().all(|&(job, _)| self.is_held_back(job))
            && !self.state.open.cache.is_busy()
            && !self.state.library.is_busy()
    }

    /// A failure becomes a notice, and leaves the open match and the edits as they were.
    pub fn apply(&mut self, action: Action) {
        if let Err(error) = self.try_apply(action) {
            self.state.notice = Some(Notice { text: format!("{error:#}"), is_error: true });
        }
    }

    fn is_held_back(&self, job: Job) -> bool {
        self.dialog.is_some() && job.moves_the_cursor()
    }

    fn apply_finished(&mut self, job: Job) {
        while !self.is_held_back(job) {
            let open_match = self.state.open.document.id;
            let Some(actions) = self.jobs.poll(job, open_match, Duration::ZERO) else { return };
            for action in actions {
                self.apply(action);
            }
        }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.state.notice = Some(Notice { text: text.into(), is_error: false });
    }

    fn is_dragging(&self) -> bool {
        self.ctx.input(|input| input.pointer.any_down())
    }

    fn try_apply(&mut self, action: Action) -> Result<()> {
        let State { open, library, .. } = &mut self.state;
        match action {
            Action::Do(command) => self.run_command(command)?,
            Action::GoTo(turn) => {
                self.dialog = None;
                self.go_to(turn);
            }
            Action::Select(pac) => open.view.select(Some(pac)),
            Action::TakeSide(side) => open.view.take_side(side),
            Action::Probe(cell) => self.probe(cell),
            Action::LookAtSearch(search) => open.view.search = search,
            Action::ClickBranch(stem) => self.click_branch(stem),
            Action::FilterLog(filter) => open.view.log_filter = filter,
            Action::MoveCamera(camera) => open.view.camera = camera,

            Action::ShowLine(id, turn) => self.show_line(id, turn),
            Action::LineStudied(line, action) => {
                open.view.keep_studied(line);
                self.try_apply(*action)?;
            }
            Action::CompareLine(id) => self.compare_line(id),
            Action::RenameLine(id, name) => self.rename_line(id, &name),
            Action::DeleteLine(id) => self.delete_line(id),
            Action::SetNote(note) => self.set_note(note),
            Action::PlayOn(form) => self.play_on(&form)?,
            Action::AddBranch(played) => self.add_branch(*played),

            Action::SetWeight(name, text) => self.set_weight(&name, &text)?,
            Action::SetWeights(values) => self.set_weights(&values),
            Action::PickOption(option) => open.view.pick(option),
            Action::FindFixes(wanted) => self.find_fixes(wanted),
            Action::AttachBot(command) => self.attach_bot(&command),
            Action::BotAttached(bot) => self.receive_bot(*bot),
            Action::BotRebuilt(build) => self.receive_build(build),
            Action::SetBaseline(command) => self.set_baseline(&command),
            Action::BaselineKept(bot, baseline) => self.receive_baseline(&bot, baseline),
            Action::EditPosition(edit) => self.edit_position(edit),
            Action::ResetPosition => open.document.tree.annotations.position = None,
            Action::AddPin(draft) => self.add_pin(draft)?,
            Action::RemovePin(index) => self.remove_pin(index),

            Action::Open(source) => self.open(source),
            Action::OpenPaths(paths) => self.open_paths(paths),
            Action::OpenPasted(text) => self.open_pasted(text),
            Action::OpenListed(source, spot) => self.open_listed(source, spot),
            Action::PlayNew(form) => self.play_new(form)?,
            Action::Opened(opening) => self.receive_opened(*opening),
            Action::Reloaded(opening) => self.receive_reloaded(*opening),
            Action::List(files) => self.list(files),
            Action::FilterMatches(filter) => library.filter = filter,

            Action::Browse(purpose) => self.browse(purpose),
            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::UseFile(purpose, path, existing) => self.use_file(purpose, path, existing)?,
            Action::SavedMatch(path, annotations) => self.receive_saved(&path, annotations),
            Action::Autosaved(annotations, path) => self.receive_autosave(annotations, path)?,
            Action::LeaveAnyway => self.leave_anyway(),
            Action::Stored(file) => self.receive_stored(file),

            Action::StopReview => open.cache.stop::<ReviewSide>(),
            Action::WatchPlayout(example) => self.watch_playout(example),
            Action::StopReviewOfLosses => library.losses.stop(),
            Action::Experiment(action) => self.apply_to_experiments(action)?,
            Action::Site(action) => self.apply_to_site(action)?,
            Action::ShowDialog(dialog) => self.dialog = Some(dialog),
            Action::CloseDialog => self.close_dialog(),
            Action::Cancel(job) => self.jobs.cancel(job),
            Action::QuitAnyway => self.leave(Departure::Quit),
            Action::Tell(text) => self.tell(text),
            Action::Fail(error) => return Err(error),
            Action::Dismiss => self.state.notice = None,
        }
        Ok(())
    }

    fn close_dialog(&mut self) {
        if let Some(Dialog::SignIn { .. }) = self.dialog.take() {
            self.jobs.cancel(Job::Site);
        }
    }
}
