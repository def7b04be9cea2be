//! The bar along the top: the menus, the score on this turn, and the result.

use std::path::PathBuf;

use egui::{
    vec2, Align, Align2, Button, Label, Layout, MenuBar, Rect, RichText, ThemePreference, Ui,
    UiBuilder,
};

use crate::analysis::study::Reproduction;
use crate::analysis::words::count;
use crate::app::action::{Action, Outbox};
use crate::app::model::document::source::Source;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::result::{result_text, short_name, why_it_ended};
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::{bold, regular, Palette, LARGE, SMALL};
use crate::app::views::widgets::{command_items, paint_text, strong};
use crate::game::pac::Player;
use crate::replay::samples::SAMPLES;
use crate::replay::Replay;

/// The room between the two names, which stay where they are as the score grows.
const SCORE_WIDTH: f32 = 116.0;

pub fn ui(ui: &mut Ui, open: &OpenMatch, recent: &[PathBuf], out: &mut Outbox) {
    let bar = MenuBar::new().ui(ui, |ui| menus_ui(ui, recent, out)).response.rect;
    let score = score_ui(ui, open, bar);
    let rest = UiBuilder::new()
        .max_rect(bar.with_min_x(score.right() + 16.0))
        .layout(Layout::right_to_left(Align::Center));
    result_ui(&mut ui.new_child(rest), open);
}

fn menus_ui(ui: &mut Ui, recent: &[PathBuf], out: &mut Outbox) {
    use UiCommand::*;
    ui.spacing_mut().button_padding.x = 7.0;
    ui.menu_button("File", |ui| file_menu(ui, recent, out));
    ui.menu_button("Edit", |ui| command_items(ui, out, &[Undo, Redo, Pin, Note]));
    ui.menu_button("View", |ui| view_menu(ui, out));
    ui.menu_button("Match", |ui| {
        command_items(ui, out, &[NewMatch, NextMatch, PreviousMatch]);
        ui.separator();
        command_items(ui, out, &[AttachBot, KeepBaseline, DetachBot]);
        ui.separator();
        command_items(ui, out, &[PlayOn, PlayOnWithOptions, NextLine, Test, Improve, Diagnose]);
        ui.separator();
        command_items(
            ui,
            out,
            &[
                Play,
                GoTo,
                NextMoment,
                PreviousMoment,
                NextIncident,
                PreviousIncident,
                NextChange,
                PreviousChange,
            ],
        );
    });
    ui.menu_button("Help", |ui| command_items(ui, out, &[Help]));
}

fn file_menu(ui: &mut Ui, recent: &[PathBuf], out: &mut Outbox) {
    command_items(
        ui,
        out,
        &[UiCommand::Open, UiCommand::OpenPath, UiCommand::OpenFolder, UiCommand::Paste],
    );
    ui.menu_button("Recent files", |ui| {
        if recent.is_empty() {
            ui.weak("Files that you open are listed here");
        }
        for path in recent {
            let source = Source::file(path);
            if ui
                .add(Button::new(source.name()))
                .on_hover_text(path.display().to_string())
                .clicked()
            {
                out.send(Action::Open(source));
            }
        }
    });
    ui.menu_button("Samples", |ui| {
        for sample in SAMPLES {
            if ui.button(sample.title).clicked() {
                out.send(Action::Open(Source::Sample(sample.file_name.to_owned())));
            }
        }
    });
    for commands in [
        &[UiCommand::FetchLosses, UiCommand::Rematch, UiCommand::SignOut][..],
        &[UiCommand::Save, UiCommand::ExportPicture, UiCommand::ExportAnimation],
        &[
            UiCommand::LoadPreset,
            UiCommand::SavePreset,
            UiCommand::ExportBot,
            UiCommand::ExportPins,
        ],
        &[UiCommand::Quit],
    ] {
        ui.separator();
        command_items(ui, out, commands);
    }
}

fn view_menu(ui: &mut Ui, out: &mut Outbox) {
    command_items(
        ui,
        out,
        &[
            UiCommand::ToggleTruth,
            UiCommand::SwapSide,
            UiCommand::Compare,
            UiCommand::ShowSearch,
            UiCommand::ZoomToPac,
            UiCommand::FitBoard,
            UiCommand::BoardAlone,
        ],
    );
    ui.separator();
    let themes = [
        (ThemePreference::Dark, "Dark theme"),
        (ThemePreference::Light, "Light theme"),
        (ThemePreference::System, "System theme"),
    ];
    for (theme, label) in themes {
        ui.radio_value(&mut out.preferences.theme, theme, label);
    }
    ui.separator();
    ui.checkbox(&mut out.preferences.analyses_unasked, "Review every match")
        .on_hover_text("Turn this off to spare a battery. The Review tab then has a button");
    ui.separator();
    egui::gui_zoom::zoom_menu_buttons(ui);
}

/// The score on the shown turn, between the players' names. The side that is shown comes first.
fn score_ui(ui: &Ui, open: &OpenMatch, bar: Rect) -> Rect {
    let palette = Palette::of(ui);
    let replay = open.replay();
    let side = open.cursor().side;
    let scores = if open.is_at_final_position() {
        Some(replay.scores())
    } else {
        replay.scores_at(open.cursor().turn)
    };
    let text = scores.map_or("– : –".to_owned(), |scores| {
        format!("{} : {}", scores[side], scores[side.opponent()])
    });
    ui.painter().text(bar.center(), Align2::CENTER_CENTER, text, bold(LARGE + 2.0), palette.ink);

    let name = |player: Player| {
        let you = if player == open.tree().original.home() { " (you)" } else { "" };
        strong(format!("{}{you}", short_name(&replay.names[player]))).color(palette.teams[player])
    };
    let room = vec2(bar.width() * 0.15, bar.height());
    let beside = |align: Align2, x: f32| align.anchor_size(bar.center() + vec2(x, 0.0), room);
    paint_text(
        ui,
        beside(Align2::RIGHT_CENTER, -SCORE_WIDTH / 2.0),
        Align2::RIGHT_CENTER,
        name(side),
    );
    let theirs = paint_text(
        ui,
        beside(Align2::LEFT_CENTER, SCORE_WIDTH / 2.0),
        Align2::LEFT_CENTER,
        name(side.opponent()),
    );
    let Some(left) = open.points_left() else { return theirs };
    let text = format!("{} left", count(left, "point"));
    ui.painter().text(
        theirs.right_center() + vec2(14.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        regular(SMALL + 1.0),
        palette.faint,
    )
}

/// Laid out from right to left.
fn result_ui(ui: &mut Ui, open: &OpenMatch) {
    let palette = Palette::of(ui);
    let (outline, side) = (&open.line().outline, open.cursor().side);
    ui.add_space(6.0);
    reproduction_ui(ui, open.side().reproduction);

    let colour = outline.result(side).map_or(palette.faint, |result| palette.result(result));
    let result = strong(result_text(outline, side)).size(SMALL + 1.0).color(colour);
    ui.label(result).on_hover_text(why_it_ended(open.replay()));

    let name = match open.tree().branch(open.cursor().line) {
        Some(branch) => RichText::new(&branch.name).color(palette.accent),
        None => RichText::new(open.document.source.name()).weak(),
    };
    ui.add(Label::new(name.size(SMALL + 1.0)).truncate()).on_hover_text(about(open.replay()));
}

fn reproduction_ui(ui: &mut Ui, reproduction: Reproduction) {
    let palette = Palette::of(ui);
    let meaning = match reproduction {
        Reproduction::Matches => "The built-in engine gives every logged command, route and score",
        Reproduction::DiffersFrom(_) => "The built-in engine no longer does what the log says",
        Reproduction::ApproximateFrom(_) => "Turns are missing, so the engine's memory may differ",
        Reproduction::Foreign => return,
    };
    let colour = if reproduction == Reproduction::Matches { palette.good } else { palette.warning };
    let badge = RichText::new(format!("● {reproduction}")).size(SMALL + 1.0).color(colour);
    ui.label(badge).on_hover_text(meaning);
    ui.add_space(8.0);
}

fn about(replay: &Replay) -> String {
    let game = match replay.truth.as_ref().map(|truth| (truth.record.seed(), truth.record.league)) {
        Some((Some(seed), league)) => format!("Seed {seed}, league {league}"),
        Some((None, league)) => format!("League {league}"),
        None => "One bot's log".to_owned(),
    };
    let [red, blue] = &replay.names.0;
    format!("{game}\nPlayer 0: {red}\nPlayer 1: {blue}")
}
