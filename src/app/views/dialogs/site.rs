//! The forms for CodinGame: signing in, and a rematch.

use egui::{RichText, Ui};

use super::form::{buttons, first_field, Enter};
use crate::app::action::{Action, SiteAction};
use crate::support::typed::typed_path;

pub fn sign_in_ui(ui: &mut Ui, address: &str, code: &str) -> Option<Action> {
    ui.heading("Sign in to CodinGame");
    ui.label("Open this address in your browser, and approve the code:");
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(address).monospace());
        if ui.small_button("Copy").clicked() {
            ui.ctx().copy_text(address.to_owned());
        }
    });
    ui.label(RichText::new(code).monospace().size(24.0));
    ui.weak("pacscope asks to read your games and to play test games. It cannot submit.");
    ui.button("Cancel").clicked().then_some(Action::CloseDialog)
}

pub fn rematch_ui(ui: &mut Ui, source: &mut String) -> Option<Action> {
    ui.heading("Rematch on CodinGame");
    ui.label(
        "The site plays this game again, against the real rival on the same map. The result \
         becomes a line of this match. It counts as one of your test games.",
    );
    first_field(ui, source, "Your bot's source file; empty for the built-in engine as it is set");
    buttons(ui, "Play it", Enter::Confirms, || {
        let is_named = !source.trim().is_empty();
        Action::Site(SiteAction::Rematch(is_named.then(|| typed_path(&source))))
    })
}
