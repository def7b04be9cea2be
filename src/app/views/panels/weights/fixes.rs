//! The edits that would make a pac choose another move.

use egui::{Button, Frame, ProgressBar, RichText, Ui};

use crate::analysis::fix::Fix;
use crate::analysis::words::{count, number};
use crate::app::action::{Action, Outbox};
use crate::app::model::queries::FindFixes;
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{heading, right_aligned, strong};

const MOST_SHOWN: usize = 3;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let Some(request) = &shown.open.view.fix_request else { return };
    if shown.decision().as_ref() != Some(&request.decision)
        || request.version.engine != *shown.what_if.engine()
    {
        return;
    }
    let search = shown.open.cache.ask(request.clone());
    ui.horizontal(|ui| {
        heading(ui, &format!("To make it {}", shown.deed(request.wanted)));
        if right_aligned(ui, |ui| ui.small_button("Close").clicked()) {
            out.send(Action::FindFixes(None));
        }
    });
    if let Some(fraction) = search.progress {
        ui.add(ProgressBar::new(fraction).text("Trying the weights"));
    } else if let Some(failure) = &search.failure {
        ui.colored_label(palette.bad, failure);
    } else if let Some(report) = search.value() {
        report.fixes.iter().take(MOST_SHOWN).for_each(|fix| fix_ui(ui, shown, request, fix, out));
        if let Some(obstacle) = &report.obstacle {
            ui.label(obstacle);
        }
        if report.ran_out_of_time {
            ui.label(RichText::new("Time ran out before every weight was tried.").small().weak());
        }
    }
    ui.add_space(6.0);
}

fn fix_ui(ui: &mut Ui, shown: &Shown<'_>, request: &FindFixes, fix: &Fix, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let table = request.version.engine.table();
    let values = request.version.values.overlaid(&fix.set);
    let is_applied = table.differences(&values, shown.what_if.values()).is_empty();
    Frame::NONE.fill(palette.card).corner_radius(7).inner_margin(7).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = palette.selected;
        for (weight, from, to) in table.differences(&request.version.values, &values) {
            let text = strong(format!("{} {} → {to}", weight.name, number(from)));
            ui.label(text.color(if is_applied { palette.accent } else { palette.ink }))
                .on_hover_text(&weight.help);
        }
        if !fix.broken_pins.is_empty() {
            let names: Vec<String> =
                fix.broken_pins.iter().map(|&index| request.pins[index].to_string()).collect();
            ui.label(
                RichText::new(format!("Breaks {}", count(names.len(), "pin")))
                    .small()
                    .color(palette.bad),
            )
            .on_hover_text(names.join("\n"));
        }
        ui.horizontal(|ui| {
            ui.label(
                RichText::new(format!("changes {}", count(fix.changes, "move"))).small().weak(),
            );
            right_aligned(ui, |ui| {
                if ui
                    .small_button("Test it")
                    .on_hover_text("Apply it, and see whether it wins more games")
                    .clicked()
                {
                    out.actions
                        .extend([Action::SetWeights(values.clone()), Action::Do(UiCommand::Test)]);
                }
                if ui.add_enabled(!is_applied, Button::new("Apply").small()).clicked() {
                    out.send(Action::SetWeights(values.clone()));
                }
            });
        });
    });
}
