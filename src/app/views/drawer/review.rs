//! The review of the side shown: its summary, its costliest moments, and the account of the margin.

use egui::{Button, Grid, Label, ProgressBar, RichText, ScrollArea, Ui};

use super::rows::{list, Row};
use crate::analysis::review::account::Account;
use crate::analysis::review::moment::Moment;
use crate::analysis::review::Review;
use crate::app::action::{Action, Outbox};
use crate::app::model::shown::Shown;
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, right_aligned, strong, toggle};

pub const BADGE_WIDTH: f32 = 68.0;

#[derive(Default)]
pub struct Page {
    shows_account: bool,
}

impl Page {
    pub fn ui(&mut self, ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
        let review = shown.review.answer.value();
        ui.horizontal(|ui| {
            right_aligned(ui, |ui| {
                if review.is_some() {
                    let account = toggle(ui, self.shows_account, "Breakdown");
                    self.shows_account ^= account
                        .on_hover_text("Where the margin came from, and what each pac did")
                        .clicked();
                }
                status_ui(ui, shown, review, out);
                ui.vertical(|ui| {
                    ui.add_space(3.0);
                    ui.add(Label::new(summary(shown, review)).wrap().selectable(true));
                });
            });
        });
        match review {
            Some(review) if self.shows_account => {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| account_ui(ui, &review.account));
            }
            Some(review) => moments_ui(ui, shown, &review.moments, out),
            None => {}
        }
    }
}

fn summary(shown: &Shown<'_>, review: Option<&Review>) -> RichText {
    if let Some(failure) = &shown.review.answer.failure {
        return RichText::new(format!("The review failed: {failure}"));
    }
    match (review, shown.review.answer.progress) {
        (Some(review), None) if review.is_provisional => {
            RichText::new("The review was stopped, so this list is provisional.").weak()
        }
        (Some(review), _) => strong(&review.summary),
        (None, Some(_)) => RichText::new("Reviewing…").weak(),
        (None, None) => {
            RichText::new("A review finds the decisions that cost this side most.").weak()
        }
    }
}

fn status_ui(ui: &mut Ui, shown: &Shown<'_>, review: Option<&Review>, out: &mut Outbox) {
    if let Some(fraction) = shown.review.answer.progress {
        progress_ui(ui, out, fraction, Action::StopReview);
    } else if review.is_none_or(|review| review.is_provisional) {
        command_button(ui, out, UiCommand::Review, Button::new("Start the review"));
    }
}

/// How far a review is, with the button that sends `stop`.
pub fn progress_ui(ui: &mut Ui, out: &mut Outbox, fraction: f32, stop: Action) {
    if ui.button("Stop").on_hover_text("Stop the review, and keep what it has found").clicked() {
        out.send(stop);
    }
    ui.add(ProgressBar::new(fraction).text("Provisional").desired_width(110.0));
}

fn moments_ui(ui: &mut Ui, shown: &Shown<'_>, moments: &[Moment], out: &mut Outbox) {
    let palette = Palette::of(ui);
    let current = shown.review.place;
    list(ui, moments.len(), current, |ui, place| {
        let moment = &moments[place];
        let kind = moments[place].kind();
        let row = Row {
            is_selected: current == Some(place),
            lead: format!("Turn {}", moment.turn),
            badge: Some((kind.label(), palette.moment(kind))),
            text: &moment.text,
            figure: Some(cost(palette, moment)),
        };
        let response = row.ui(ui, BADGE_WIDTH).on_hover_text(interval(moment));
        if response.hovered() && current == Some(place) {
            out.lit.extend(&moment.cells);
        }
        if response.clicked() {
            out.send(Action::GoTo(moment.turn));
            out.actions.extend(moment.pac.map(Action::Select));
        }
    });
}

pub fn cost(palette: &Palette, moment: &Moment) -> RichText {
    let margin = 100.0 * (moment.cost.high - moment.cost.low) / 2.0;
    let spread = if margin < 0.5 { String::new() } else { format!(" ±{margin:.0}") };
    strong(format!("−{:.0}{spread} win chance", 100.0 * moment.cost.mean))
        .color(palette.moment(moment.kind()))
}

fn interval(moment: &Moment) -> String {
    let [low, high] = [moment.cost.low, moment.cost.high].map(|cost| 100.0 * cost);
    format!("{}: it may have cost {low:.0} to {high:.0} points of win chance", moment.theme.label())
}

fn account_ui(ui: &mut Ui, account: &Account) {
    ui.horizontal_top(|ui| {
        Grid::new("margin").min_row_height(15.0).show(ui, |ui| {
            for (label, points) in account.entries() {
                ui.label(label);
                ui.label(format!("{points:+}"));
                ui.end_row();
            }
            ui.label(strong("margin"));
            ui.label(strong(format!("{:+}", account.margin())));
        });
        ui.add_space(30.0);
        Grid::new("pacs").min_row_height(15.0).min_col_width(24.0).show(ui, |ui| {
            let columns = account.pacs.iter().map(|pac| {
                let figures = [pac.points, pac.empty_steps, pac.idle_turns, pac.turns_dead];
                (format!("pac {}", pac.pac), figures)
            });
            ui.label("");
            for (name, _) in columns.clone() {
                ui.label(RichText::new(name).small().weak());
            }
            ui.end_row();
            for (index, label) in
                ["points", "empty steps", "idle turns", "turns dead"].into_iter().enumerate()
            {
                ui.label(label);
                for (_, figures) in columns.clone() {
                    ui.label(figures[index].to_string());
                }
                ui.end_row();
            }
        });
    });
}
