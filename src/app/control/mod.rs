//! The one place where the state changes: it turns input into actions, and applies them.

mod editing;
mod experiments;
mod files;
mod input;
pub mod launch;
mod navigation;
mod opening;
mod playing;
pub mod tasks;
mod watch;

use std::path::PathBuf;

use anyhow::Result;
use egui::{Context, Rect, ViewportCommand};

use super::action::{Action, Outbox};
use super::model::derived::Wanted;
use super::model::dialog::{Dialog, FilePurpose};
use super::model::match_list::MatchListKey;
use super::model::settings::Tab;
use super::model::{Line, Notice, State};
use super::ui_command::UiCommand;
use crate::bot::weights::TABLE;
use crate::game::turn::Turn;
use tasks::Tasks;
use watch::Watch;

pub struct Control {
    pub state: State,
    pub dialog: Option<Dialog>,
    pub tasks: Tasks,
    ctx: Context,
    /// The folder for pins and past tests, if this system has one.
    home: Option<PathBuf>,
    watch: Option<Watch>,
    board_rect: Rect,
}

impl Control {
    /// Applies what has come in since the last frame, and starts whatever work the views will need.
    pub fn begin_frame(&mut self) {
        let mut actions = self.tasks.finished();
        actions.extend(input::actions(&self.ctx, self.dialog.is_some()));
        actions.extend(self.watch.as_mut().is_some_and(Watch::has_changed).then_some(Action::Reload));
        actions.extend(self.follow_experiments().err().map(Action::Fail));
        actions.into_iter().for_each(|action| self.apply(action));
        self.animate();
        let wanted = self.wanted();
        self.state.derived.follow(&self.ctx, wanted);
    }

    /// Applies what the views sent.
    pub fn end_frame(&mut self, out: Outbox) {
        if !out.actions.is_empty() || out.hovered != self.state.hovered {
            self.ctx.request_repaint();
        }
        self.state.hovered = out.hovered;
        self.board_rect = out.board_rect.unwrap_or(self.board_rect);
        out.actions.into_iter().for_each(|action| self.apply(action));
        self.remember_for_undo();
    }

    /// Whether the window is being photographed, and so should show nothing over the board.
    pub fn is_photographing(&self) -> bool {
        self.tasks.statuses().iter().any(|(label, _)| *label == files::PHOTOGRAPHING)
    }

    /// A failure becomes a notice, and leaves the open replay and the edits as they were.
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
            Action::Select(pac) => (state.cursor.pac, state.cursor.probe) = (Some(pac), None),
            Action::TakeSide(side) => self.take_side(side),
            Action::Probe(cell) => state.cursor.probe = cell,
            Action::ShowLine(line) => self.show_line(line),
            Action::CloseBranch => {
                state.branch = None;
                self.show_line(Line::Original);
            }
            Action::Prefer(preferences) => {
                self.ctx.set_theme(preferences.theme);
                state.preferences = preferences;
            }
            Action::SetWeight(spec, value) => self.set_weight(spec, value)?,
            Action::SetWeights(weights) => self.set_weights(&weights),
            Action::EditPosition(edit) => self.edit_position(edit),
            Action::ResetPosition => state.edits.position = None,
            Action::AddPin(draft) => self.add_pin(draft)?,
            Action::RemovePin(index) => self.remove_pin(index)?,
            Action::Open(source) => self.open(source),
            Action::OpenPaths(paths) => self.open_paths(&paths)?,
            Action::OpenPasted(text) => self.open_pasted(text)?,
            Action::AskForPath(purpose) => self.ask_for_path(purpose),
            Action::UseFile(purpose, path, existing) => self.use_file(purpose, path, existing)?,
            Action::Reload => self.reload(),
            Action::PlayNew(form) => self.play_new(&form)?,
            Action::PlayOn(form) => self.play_on(&form)?,
            Action::Opened(document, arrival) => {
                state.notice = None;
                self.receive(*document, arrival);
            }
            Action::Experiments(action) => self.apply_in_experiments(action)?,
            Action::CloseDialog => self.dialog = None,
            Action::CancelTask(label) => self.tasks.cancel(label),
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
            UiCommand::ExportBot => self.browse(FilePurpose::ExportBot),
            UiCommand::ExportPins => self.browse(FilePurpose::ExportPins),
            UiCommand::LoadPreset => self.browse(FilePurpose::LoadPreset),
            UiCommand::SavePreset => self.browse(FilePurpose::SavePreset),
            UiCommand::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),
            UiCommand::Undo => state.edits = state.undoer.undo(&state.edits).unwrap_or(&state.edits).clone(),
            UiCommand::Redo => state.edits = state.undoer.redo(&state.edits).unwrap_or(&state.edits).clone(),
            UiCommand::ResetWeights => state.edits.weights = Default::default(),
            UiCommand::NewMatch => self.dialog = Some(Dialog::NewMatch(self.new_match_form())),
            UiCommand::PlayOn => self.dialog = Some(Dialog::PlayOn(self.play_on_form())),
            UiCommand::Test => self.start_test()?,
            UiCommand::Pin => self.dialog = self.pin_form().map(Dialog::Pin),
            UiCommand::Play => self.toggle_playback(),
            UiCommand::Next => self.go_to(turn.next()),
            UiCommand::Previous => self.go_to(turn.offset(-1)),
            UiCommand::Forward => self.go_to(turn.offset(10)),
            UiCommand::Back => self.go_to(turn.offset(-10)),
            UiCommand::First => self.go_to(Turn::FIRST),
            UiCommand::Last => self.go_to(Turn::LAST),
            UiCommand::GoTo => self.dialog = Some(Dialog::GoTo(String::new())),
            UiCommand::NextIncident => self.jump_forward(self.incident_stops()),
            UiCommand::PreviousIncident => self.jump_back(self.incident_stops()),
            UiCommand::NextChange => self.jump_forward(self.change_stops()),
            UiCommand::PreviousChange => self.jump_back(self.change_stops()),
            UiCommand::Clear => self.clear_selection(),
            UiCommand::ToggleTruth => state.preferences.shows_truth ^= true,
            UiCommand::SwapSide => self.take_side(self.state.cursor.side.opponent()),
            UiCommand::FitBoard => state.fit_requests += 1,
            UiCommand::Help => self.dialog = Some(Dialog::Help),
        }
        Ok(())
    }

    fn wanted(&self) -> Wanted {
        let state = &self.state;

        let on_screen =
            TABLE.iter().filter(|spec| state.preferences.open_groups.contains(spec.group.title()));
        let shows_match_list = state.preferences.tab == Some(Tab::Matches) && !state.match_list.is_empty();
        Wanted {
            study: state.side().study.clone(),
            question: state.question(),
            flips: state
                .selected_pac()
                .filter(|_| state.playback.is_none())
                .map(|pac| (pac.id, on_screen.collect())),
            pins: (!state.pins.pins.is_empty()).then(|| (state.pins.clone(), state.weights())),
            match_list: shows_match_list.then(|| MatchListKey {
                files: state.match_list.clone(),
                league: state.league,
                revision: state.match_list_revision,
                weights: state.edits.weights.clone(),
            }),
        }
    }
}
