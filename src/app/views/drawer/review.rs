//! The review of the side shown: its summary, its costliest moments, and the account of the margin.

use egui::{Button, Grid, Label, ProgressBar, RichText, ScrollArea, Ui};

use super::rows::{list, Row};
use crate::analysis::review::account::{Account, PacFigures};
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
        let account = review.and_then(|review| review.account.as_ref());
        ui.horizontal(|ui| {
            right_aligned(ui, |ui| {
                if account.is_some() {
                    let button = toggle(ui, self.shows_account, "Breakdown")
                        .on_hover_text("Where the margin came from, and what each pac did");
                    self.shows_account ^= button.clicked();
                }
                status_ui(ui, shown, review, out);
                ui.vertical(|ui| {
                    ui.add_space(3.0);
                    ui.add(Label::new(summary(shown, review)).wrap().selectable(true));
                });
            });
        });
        match account {
            Some(account) if self.shows_account => {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| account_ui(ui, account));
            }
            _ => moments_ui(ui, shown, out),
        }
    }
}

fn summary(shown: &Shown<'_>, review: Option<&Review>) -> RichText {
    if let Some(failure) = &shown.review.answer.failure {
        return RichText::new(format!("The review failed: {failure}"));
    }
    match (review, shown.review.answer.progress) {
        (Some(review), None) if !review.is_finished => {
            RichText::new("The review was stopped, so it may have missed moments.").weak()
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
    } else if review.is_none_or(|review| !review.is_finished) {
        command_button(ui, out, UiCommand::Review, Button::new("Start the review"));
    }
}

/// How far a review is, with the button that sends `stop`.
pub fn progress_ui(ui: &mut Ui, out: &mut Outbox, fraction: f32, stop: Action) {
    if ui.button("Stop").on_hover_text("Stop the review, and keep what it has found").clicked() {
        out.send(stop);
    }
    ui.add(ProgressBar::new(fraction).desired_width(70.0).desired_height(6.0));
    ui.label(RichText::new("Playing moves out").small().weak());
}

fn moments_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let moments = shown.review.moments();
    let current = shown.review.place;
    list(ui, moments.len(), current, |ui, place| {
        let moment = &moments[place];
        let row = Row {
            is_selected: current == Some(place),
            lead: format!("Turn {}", moment.turn),
            badge: Some((moment.kind.label(), palette.moment(moment.kind))),
            text: &moment.text,
            figure: Some(figure(palette, moment)),
        };
        let response = row.ui(ui, BADGE_WIDTH).on_hover_text(method(moment));
        if response.hovered() && current == Some(place) {
            out.lit.extend(&moment.cells);
        }
        if response.clicked() {
            out.go_to(moment.turn, moment.pac);
        }
    });
}

pub fn figure(palette: &Palette, moment: &Moment) -> RichText {
    match moment.price() {
        Some(price) => strong(price.figure()).color(palette.good),
        None => RichText::new(moment.figure()).weak(),
    }
}

/// How the moment's figure was measured.
pub fn method(moment: &Moment) -> String {
    match moment.price() {
        Some(price) => format!(
            "Doing better gains {} points of win chance. {}",
            price.figure(),
            price.method()
        ),
        None => "No one better move was confirmed here, so this has no price. It is counted in \
                 lost steps."
            .to_owned(),
    }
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
        let grid = Grid::new("pacs").min_row_height(15.0).min_col_width(24.0);
        grid.show(ui, |ui| pacs_ui(ui, &account.pacs));
    });
}

/// A column for each pac.
fn pacs_ui(ui: &mut Ui, pacs: &[PacFigures]) {
    ui.label("");
    for pac in pacs {
        ui.label(RichText::new(format!("pac {}", pac.pac)).small().weak());
    }
    ui.end_row();
    for (index, label) in ["points", "empty steps", "idle turns", "turns dead"].iter().enumerate() {
        ui.label(*label);
        for pac in pacs {
            let figures = [pac.points, pac.empty_steps, pac.idle_turns, pac.turns_dead];
            ui.label(figures[index].to_string());
        }
        ui.end_row();
    }
}
