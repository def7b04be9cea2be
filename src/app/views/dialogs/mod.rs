//! The forms that open over the window.

mod form;
mod help;
mod matches;

use egui::{Context, Frame, Id, Modal, Ui};

use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::{typed_path, Dialog, FilePurpose};
use crate::app::model::State;
use crate::support::save::Existing;
use form::{buttons, first_field, Enter};

pub fn show(ctx: &Context, dialog: &mut Dialog, state: &State, out: &mut Outbox) {
    let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(dialog))));
    let response = modal.frame(Frame::popup(&ctx.global_style()).inner_margin(16)).show(ctx, |ui| {
        ui.set_width(if matches!(dialog, Dialog::Help) { 780.0 } else { 440.0 });
        ui.spacing_mut().item_spacing.y = 8.0;
        let action = match dialog {
            Dialog::Path { purpose, text } => path_ui(ui, *purpose, text),
            Dialog::Replace { purpose, path } => {
                ui.heading("Replace this file?");
                ui.label(format!("{} already exists.", path.display()));
                // Enter must not do it, since that key has only just sent the path.
                buttons(ui, "Replace", Enter::Ignored, || {
                    Action::UseFile(*purpose, path.clone(), Existing::Replace)
                })
            }
            Dialog::GoTo(text) => go_to_ui(ui, state, text),
            Dialog::NewMatch(form) => matches::new_match_ui(ui, form),
            Dialog::PlayOn(form) => matches::play_on_ui(ui, state, form),
            Dialog::Pin(draft) => matches::pin_ui(ui, state, draft),
            Dialog::Help => help::ui(ui, state),
        };
        out.actions.extend(action);
    });
    if response.should_close() {
        out.send(Action::CloseDialog);
    }
}

fn path_ui(ui: &mut Ui, purpose: FilePurpose, text: &mut String) -> Option<Action> {
    ui.heading(purpose.title());
    first_field(ui, text, "Type or paste a path");
    let label = if purpose.writes() { "Save" } else { "Open" };
    buttons(ui, label, Enter::Confirms, || Action::UseFile(purpose, typed_path(text), Existing::Keep))
}

fn go_to_ui(ui: &mut Ui, state: &State, text: &mut String) -> Option<Action> {
    let last = state.last_turn();
    ui.heading("Go to turn");
    first_field(ui, text, &format!("A turn from 1 to {last}"));
    buttons(ui, "Go", Enter::Confirms, || match text.trim().parse().ok().filter(|&turn| turn <= last) {
        Some(turn) => Action::GoTo(turn),
        None => Action::Fail(anyhow::anyhow!("the turn is a number from 1 to {last}, not `{text}`")),
    })
}
