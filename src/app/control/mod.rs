//! The one place where the state changes: it turns input into actions, and applies them.

mod autosave;
mod bot;
mod editing;
mod experiments;
mod file_dialogs;
mod input;
pub mod jobs;
pub mod launch;
mod lines;
mod navigation;
mod new_match;
mod opening;
mod reviews;
mod saving;
mod stored;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use egui::{Context, ViewportCommand};

use super::action::{Action, Outbox};
use super::model::derived::Wanted;
use super::model::dialog::{Dialog, FilePurpose};
use super::model::match_list::RowsKey;
use super::model::match_tree::Annotations;
use super::model::settings::{Layer, Tab};
use super::model::{Notice, State};
use super::ui_command::UiCommand;
use crate::game::turn::Turn;
use jobs::Jobs;
use watch::Watch;

pub struct Control {
    pub state: State,
    pub dialog: Option<Dialog>,
    pub jobs: Jobs,
    ctx: Context,
    /// The configuration folder, if this system has one.
    config: Option<PathBuf>,
    watch: Option<Watch>,
    bot_watches: Vec<Watch>,
    /// The lines and notes as they are on disk, in the open file or in its autosaved copy.
    saved_annotations: Annotations,
    /// Whether the user has agreed to lose a running test or sweep.
    may_quit: bool,
}

impl Control {
    /// Applies what has come in since the last frame, and starts whatever work the views will need.
    pub fn begin_frame(&mut self) {
        while let Some(actions) = self.jobs.next_finished(self.state.match_id) {
            actions.into_iter().for_each(|action| self.apply(action));
        }
        for action in input::actions(&self.ctx, self.dialog.is_some()) {
            self.apply(action);
        }
        self.reload_if_changed();
        self.restart_bot_if_rebuilt();
        self.autosave_if_changed();
        self.ask_before_quitting();
        self.animate();

        let wanted = self.wanted();
        let mut errors = self.state.derived.follow(wanted);
        errors.extend(self.follow_reviews().err());
        errors.extend(self.follow_experiments().err());
        errors.into_iter().for_each(|error| self.apply(Action::Fail(error)));
    }

    /// Applies what the views sent.
    pub fn end_frame(&mut self, out: Outbox) {
        if !out.actions.is_empty() || out.hovered != self.state.hovered {
            self.ctx.request_repaint();
        }
        self.state.hovered = out.hovered;
        out.actions.into_iter().for_each(|action| self.apply(action));
        self.remember_for_undo();
    }

    /// A failure becomes a notice, and leaves the open match and the edits as they were.
    pub fn apply(&mut self, action: Action) {
        if let Err(error) = self.try_apply(action) {
            self.state.notice = Some(Notice { text: format!("{error:#}"), is_error: true });
        }
    }

    fn try_apply(&mut self, action: Action) -> Result<()> {
        let state = &mut self.state;
        match action {
            Action::Do(command) => self.run_command(command)?,
            Action::GoTo(turn) => {
                self.dialog = None;
                self.go_to(turn);
            }
            Action::Select(pac) => self.select(pac),
            Action::TakeSide(side) => self.take_side(side),
            Action::Probe(cell) => state.cursor.probe = cell,
            Action::FilterLog(filter) => state.log_filter = filter,
            Action::Prefer(preferences) => {
                self.ctx.set_theme(preferences.theme);
                state.preferences = preferences;
            }

            Action::ShowLine(id) => self.show_line(id),
            Action::CompareLine(id) => state.compared_line = id,
            Action::RenameLine(id, name) => self.rename_line(id, &name),
            Action::DeleteLine(id) => self.delete_line(id),
            Action::SetNote(note) => self.set_note(note),
            Action::PlayOn(form) => self.play_on(&form)?,
            Action::AddBranch(branch) => self.add_branch(branch),

            Action::SetWeight(name, text) => self.set_weight(&name, &text)?,
            Action::PickOption(option) => state.cursor.option = option,
            Action::FindFixes(wanted) => self.find_fixes(wanted),
            Action::AttachBot(command) => self.attach_bot(&command),
            Action::BotAttached(bot) => self.receive_bot(*bot),
            Action::BotRebuilt(build) => self.receive_build(build),
            Action::BaselineKept(baseline) => self.receive_baseline(baseline),
            Action::SetWeights(weights) => self.set_weights(weights),
            Action::EditPosition(edit) => self.edit_position(edit),
            Action::ResetPosition => state.edits.position = None,
            Action::AddPin(draft) => self.add_pin(draft)?,
            Action::RemovePin(index) => self.remove_pin(index),

            Action::Open(source) => self.open(source),
            Action::OpenPaths(paths) => self.open_paths(paths),
            Action::OpenPasted(text) => self.open_pasted(text),
            Action::OpenListed(origin) => self.open_listed(origin, Vec::new()),
            Action::OpenMoment(origin, turn, pac) => self.open_listed(
                origin,
                [Action::GoTo(turn)].into_iter().chain(pac.map(Action::Select)).collect(),
            ),
            Action::PlayNew(form) => self.play_new(form)?,
            Action::Opened(tree) => {
                state.notice = None;
                self.receive(*tree);
            }
            Action::Reloaded(tree) => self.receive_reloaded(*tree),
            Action::List(listing) => self.list(listing),
            Action::QueryMatches(query) => state.match_query = query,

            Action::Browse(purpose) => self.browse(purpose),
            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::UseFile(purpose, path, existing) => self.use_file(purpose, path, existing),
            Action::SavedMatch(path) => self.adopt_saved_file(&path),
            Action::Autosaved(match_id, path) => {
                self.add_recent(&path);
                if match_id == self.state.match_id {
                    self.state.autosave = Some(path);
                }
            }
            Action::Stored(file) => self.receive_stored(file),

            Action::StopReview => state.reviews.side.stop(),
            Action::StopReviewOfLosses => state.reviews.losses.stop(),
            Action::Experiment(action) => self.apply_to_experiments(action)?,
            Action::ShowDialog(dialog) => self.dialog = Some(dialog),
            Action::CloseDialog => self.dialog = None,
            Action::Cancel(job) => self.jobs.cancel(job),
            Action::QuitAnyway => {
                self.may_quit = true;
                self.ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Action::Tell(text) => state.notice = Some(Notice { text, is_error: false }),
            Action::Fail(error) => return Err(error),
            Action::Dismiss => state.notice = None,
        }
        Ok(())
    }

    fn run_command(&mut self, command: UiCommand) -> Result<()> {
        if let Some(obstacle) = command.obstacle(&self.state) {
            return self.try_apply(Action::Tell(obstacle.to_owned()));
        }
        let state = &mut self.state;
        let turn = state.cursor.turn;
        match command {
            UiCommand::Open => self.browse(FilePurpose::OpenReplay),
            UiCommand::OpenPath => self.ask_for_path(FilePurpose::OpenReplay),
            UiCommand::OpenFolder => self.browse(FilePurpose::OpenFolder),
            UiCommand::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            UiCommand::Save => self.browse(FilePurpose::SaveReplay),
            UiCommand::ExportPicture => self.browse(FilePurpose::ExportPicture),
            UiCommand::ExportAnimation => self.dialog = Some(self.animation_form()),
            UiCommand::ExportBot => self.export_bot(),
            UiCommand::ExportPins => self.browse(FilePurpose::ExportPins),
            UiCommand::LoadPreset => self.browse(FilePurpose::LoadPreset),
            UiCommand::SavePreset => self.browse(FilePurpose::SavePreset),
            UiCommand::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),

            UiCommand::Undo => self.undo(),
            UiCommand::Redo => self.redo(),
            UiCommand::ResetWeights => *state.overrides_mut() = Default::default(),

            UiCommand::NewMatch => self.dialog = Some(Dialog::NewMatch(self.new_match_form())),
            UiCommand::PlayOn => self.play_on(&self.play_on_form())?,
            UiCommand::PlayOnWithOptions => self.dialog = Some(Dialog::PlayOn(self.play_on_form())),
            UiCommand::AttachBot => self.dialog = Some(Dialog::AttachBot(self.offered_command())),
            UiCommand::DetachBot => self.detach_bot(),
            UiCommand::KeepBaseline => self.keep_baseline(),
            UiCommand::Review => self.start_review(),
            UiCommand::ReviewLosses => self.review_losses(),
            UiCommand::NextLine => self.show_next_line(),
            UiCommand::Note => self.dialog = Some(Dialog::Note(self.note_form())),
            UiCommand::NextMatch => self.step_through_table(1),
            UiCommand::PreviousMatch => self.step_through_table(-1),
            UiCommand::Test => self.request_test(),
            UiCommand::Pin => self.dialog = self.pin_form().map(Dialog::Pin),

            UiCommand::Play => self.toggle_playback(),
            UiCommand::Next => self.go_to(turn.next()),
            UiCommand::Previous => self.go_to(turn.offset(-1)),
            UiCommand::Forward => self.go_to(turn.offset(10)),
            UiCommand::Back => self.go_to(turn.offset(-10)),
            UiCommand::First => self.go_to(Turn::FIRST),
            UiCommand::Last => self.go_to(turn.next().max(self.state.replay().last_turn())),
            UiCommand::GoTo => self.dialog = Some(Dialog::GoTo(String::new())),
            UiCommand::NextMoment => self.step_through_moments(1),
            UiCommand::PreviousMoment => self.step_through_moments(-1),
            UiCommand::NextIncident => self.jump_forward(self.incident_stops()),
            UiCommand::PreviousIncident => self.jump_back(self.incident_stops()),
            UiCommand::NextChange => self.jump_forward(self.change_stops()),
            UiCommand::PreviousChange => self.jump_back(self.change_stops()),

            UiCommand::Clear => self.clear_selection(),
            UiCommand::ToggleTruth => {
                state.preferences.shows_truth = !state.preferences.shows_truth
            }
            UiCommand::SwapSide => self.take_side(self.state.cursor.side.opponent()),
            UiCommand::FitBoard => state.fit_requests += 1,
            UiCommand::Help => self.dialog = Some(Dialog::Help),
        }
        Ok(())
    }

    fn ask_before_quitting(&mut self) {
        let is_closing = self.ctx.input(|input| input.viewport().close_requested());
        if let Some(run) = self.state.experiments.running().filter(|_| is_closing && !self.may_quit)
        {
            self.ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.dialog = Some(Dialog::ConfirmQuit(run));
        }
    }

    fn wanted(&self) -> Wanted {
        let state = &self.state;
        let (decision, setup) = (state.decision(), state.setup());
        // A drag would restart the search for flips on every frame, and the dragged slider's own
        // stay true.
        let is_dragging = self.ctx.input(|input| input.pointer.any_down());
        let flips = match state.derived.flips.wanted() {
            Some(wanted) if is_dragging && Some(&wanted.0) == decision.as_ref() => {
                Some(wanted.clone())
            }
            _ => decision
                .clone()
                .filter(|_| state.is_analysing())
                .map(|decision| (decision, setup.clone())),
        };
        Wanted {
            study: state.side().study.clone(),
            question: state.question(),
            search_layer: state.playback.is_none() && state.preferences.shows(Layer::Search),
            flips,
            fixes: state
                .fix_request
                .clone()
                .filter(|request| Some(&request.decision) == decision.as_ref()),
            setup,
            decision,
            pins: (!state.pins.pins.is_empty()).then(|| state.pins.clone()),
            log: (state.preferences.tab == Some(Tab::Log)).then(|| state.log_filter.clone()),
            match_rows: (state.preferences.tab == Some(Tab::Matches)).then(|| RowsKey {
                listing: state.listing.clone(),
                league: state.league,
                revision: state.listing_revision,
                weights: state.edits.weights.clone(),
            }),
            match_query: state.match_query.clone(),
        }
    }
}
