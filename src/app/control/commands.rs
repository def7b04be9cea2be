//! What each menu item and key does.

use anyhow::Result;
use egui::ViewportCommand;

use super::Control;
use crate::app::action::SiteAction;
use crate::app::model::camera::Camera;
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::settings::Tab;
use crate::app::ui_command::UiCommand;
use crate::game::turn::Turn;

impl Control {
    pub(super) fn run_command(&mut self, command: UiCommand) -> Result<()> {
        let obstacle = command.obstacle(&self.state.shown(), &self.state.library);
        if let Some(obstacle) = obstacle {
            self.tell(obstacle);
            return Ok(());
        }
        let state = &mut self.state;
        let cursor = state.open.cursor();
        let turn = cursor.turn;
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
            UiCommand::FetchLosses => self.apply_to_site(SiteAction::FetchLosses)?,
            UiCommand::Rematch => self.offer_rematch(),
            UiCommand::SignOut => self.apply_to_site(SiteAction::SignOut)?,
            UiCommand::Quit => self.ctx.send_viewport_cmd(ViewportCommand::Close),

            UiCommand::Undo => self.undo(),
            UiCommand::Redo => self.redo(),
            UiCommand::ResetWeights => self.reset_weights(),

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
            UiCommand::Improve => self.request_improvement(),
            UiCommand::Diagnose => self.request_diagnosis(),
            UiCommand::Test => self.request_test(),
            UiCommand::Pin => self.dialog = self.pin_form().map(Dialog::Pin),

            UiCommand::Play => self.toggle_playback(),
            UiCommand::Next => self.go_to(turn.next()),
            UiCommand::Previous => self.go_to(turn.offset(-1)),
            UiCommand::Forward => self.go_to(turn.offset(10)),
            UiCommand::Back => self.go_to(turn.offset(-10)),
            UiCommand::First => self.go_to(Turn::FIRST),
            UiCommand::Last => self.go_to(turn.next().max(self.state.open.replay().last_turn())),
            UiCommand::GoTo => self.dialog = Some(Dialog::GoTo(String::new())),
            UiCommand::NextMoment => self.step_through_moments(1),
            UiCommand::PreviousMoment => self.step_through_moments(-1),
            UiCommand::NextIncident => {
                state.preferences.tab = Some(Tab::Incidents);
                self.jump_forward(self.incident_stops());
            }
            UiCommand::PreviousIncident => {
                state.preferences.tab = Some(Tab::Incidents);
                self.jump_back(self.incident_stops());
            }
            UiCommand::NextChange => self.jump_forward(self.change_stops()),
            UiCommand::PreviousChange => self.jump_back(self.change_stops()),

            UiCommand::NextOption => self.step_through_options(1),
            UiCommand::PreviousOption => self.step_through_options(-1),
            UiCommand::OpenWay => self.open_picked_way()?,
            UiCommand::MakeIt => self.find_fixes(self.state.shown().alternative()),
            UiCommand::ShowSearch => self.toggle_search_page(),
            UiCommand::OtherSearch => self.show_other_search(),
            UiCommand::Unfold => self.unfold_picked_branch(),
            UiCommand::TurningBack => state.open.view.search.shows_turning_back ^= true,

            UiCommand::Compare => self.toggle_comparison(),
            UiCommand::BoardAlone => state.preferences.shows_board_alone ^= true,
            UiCommand::ZoomToPac => state.open.view.zoom_to_pac(),
            UiCommand::NextHeat => self.show_next_heat(),
            UiCommand::Clear => self.clear_selection(),
            UiCommand::ToggleTruth => state.preferences.shows_truth ^= true,
            UiCommand::SwapSide => state.open.view.take_side(cursor.side.opponent()),
            UiCommand::FitBoard => state.open.view.camera = Camera::default(),
            UiCommand::Help => self.dialog = Some(Dialog::Help),
        }
        Ok(())
    }
}
