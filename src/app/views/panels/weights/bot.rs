//! The user's own bot: the offer to attach it, and how its runs are going.

use egui::{Button, Frame, Label, RichText, ScrollArea, Ui};

use crate::analysis::what_if::engine::recorded_command;
use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::Dialog;
use crate::app::model::log::printable;
use crate::app::model::result::short_name;
use crate::app::model::setup::AttachedBot;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, heading, right_aligned, strong};

const FAILURE_HEIGHT: f32 = 130.0;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    if shown.what_if.bot.is_none() && !shown.what_if.is_second_opinion {
        return;
    }
    heading(ui, "Your bot");
    Frame::NONE.fill(Palette::of(ui).card).corner_radius(7).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.visuals_mut().widgets.inactive.weak_bg_fill = Palette::of(ui).selected;
        match shown.what_if.bot {
            Some(bot) => attached_ui(ui, shown, bot, out),
            None => offer_ui(ui, shown, out),
        }
    });
    ui.add_space(4.0);
}

fn offer_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let who = recorded_command(shown.open.replay(), shown.cursor.side)
        .map_or("another bot".to_owned(), |command| short_name(&format!("cmd:{command}")));
    let text = format!(
        "This side was played by {who}. Attach its program to run any turn again, try its \
         weights, and test a new build."
    );
    ui.label(RichText::new(text).size(12.0).weak());
    command_button(ui, out, UiCommand::AttachBot, Button::new(UiCommand::AttachBot.label()));
}

fn attached_ui(ui: &mut Ui, shown: &Shown<'_>, bot: &AttachedBot, out: &mut Outbox) {
    let palette = Palette::of(ui);
    ui.horizontal(|ui| {
        right_aligned(ui, |ui| {
            command_button(ui, out, UiCommand::DetachBot, Button::new("Detach").small());
            command_button(ui, out, UiCommand::Diagnose, Button::new("Diagnose").small());
            let name = Label::new(strong(short_name(&format!("cmd:{}", bot.command)))).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(name).on_hover_text(&bot.command)
            });
        });
    });
    if let Some(failure) = bot.failure.as_deref().or(shown.side_rerun.failure.as_deref()) {
        ScrollArea::vertical().id_salt("failure").max_height(FAILURE_HEIGHT).show(ui, |ui| {
            ui.add(
                Label::new(RichText::new(printable(failure)).small().color(palette.bad))
                    .selectable(true),
            );
        });
        if shown.side_rerun.value().is_some() {
            ui.label(
                RichText::new("The last results that it gave are still shown.").small().weak(),
            );
        }
        return;
    }
    let status = match &bot.baseline {
        Some(baseline) if baseline.version.engine != bot.engine => "Rebuilt since the baseline.",
        Some(_) if shown.what_if.has_something_to_test() => {
            "The weights differ from the baseline's."
        }
        Some(_) => "This build is the baseline. It runs again when it is rebuilt.",
        None => "It has no baseline, so a new build cannot be tested.",
    };
    ui.label(RichText::new(status).small().weak());
    if let Some(failure) = &bot.copy_failure {
        let text = format!("No true copy can be kept: {}", printable(failure));
        ui.label(RichText::new(text).small().color(palette.warning));
        if ui.small_button("Give the baseline's command…").clicked() {
            out.send(Action::ShowDialog(Dialog::BaselineCommand(String::new())));
        }
    }
    let declared = bot.engine.problems().iter();
    for problem in declared
        .chain(shown.side_rerun.value().into_iter().flat_map(|rerun| &rerun.problems))
        .take(3)
    {
        ui.add(
            Label::new(RichText::new(printable(&problem.text)).small().color(palette.warning))
                .truncate(),
        );
    }
    if bot.baseline.is_some() && shown.what_if.has_something_to_test() {
        command_button(
            ui,
            out,
            UiCommand::KeepBaseline,
            Button::new(UiCommand::KeepBaseline.label()).small(),
        );
    }
}
