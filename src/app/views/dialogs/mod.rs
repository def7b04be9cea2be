//! The forms that open over the window.

mod form;
mod help;
mod matches;
mod site;

use egui::{Context, DragValue, Frame, Id, Modal, Ui};

use super::notice;
use crate::app::action::{Action, Outbox};
use crate::app::model::dialog::{Dialog, FilePurpose};
use crate::app::model::document::annotations::Note;
use crate::app::model::shown::Shown;
use crate::app::model::state::Notice;
use crate::game::turn::Turn;
use crate::support::save::Existing;
use crate::support::typed::typed_path;
use form::{buttons, first_field, Enter};

pub fn show(
    ctx: &Context,
    dialog: &mut Dialog,
    shown: &Shown<'_>,
    notice: Option<&Notice>,
    out: &mut Outbox,
) {
    let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(dialog))));
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16);
    let response = modal.frame(frame).show(ctx, |ui| {
        ui.set_width(if matches!(dialog, Dialog::Help) { 900.0 } else { 440.0 });
        ui.spacing_mut().item_spacing.y = 8.0;
        if let Some(action) = contents_ui(ui, dialog, shown) {
            out.send(action);
        }
        if let Some(notice) = notice.filter(|notice| notice.is_error) {
            notice::ui(ui, notice, out);
        }
    });
    if response.should_close() {
        out.send(Action::CloseDialog);
    }
}

fn contents_ui(ui: &mut Ui, dialog: &mut Dialog, shown: &Shown<'_>) -> Option<Action> {
    let last_turn = shown.open.replay().last_turn();
    match dialog {
        Dialog::Path { purpose, text } => path_ui(ui, *purpose, text),
        Dialog::Replace { purpose, path } => {
            ui.heading("Replace this file?");
            ui.label(format!("{} already exists.", path.display()));
            // Enter must not do it, since that key has only just sent the path.
            buttons(ui, "Replace", Enter::Ignored, || {
                Action::UseFile(*purpose, path.clone(), Existing::Replace)
            })
        }
        Dialog::GoTo(text) => go_to_ui(ui, last_turn, text),
        Dialog::NewMatch(form) => matches::new_match_ui(ui, form),
        Dialog::PlayOn(form) => matches::play_on_ui(ui, shown, form),
        Dialog::Pin(draft) => matches::pin_ui(ui, shown, draft),
        Dialog::AttachBot(command) => attach_ui(ui, command),
        Dialog::BaselineCommand(command) => {
            ui.heading("The baseline's command");
            ui.label("Keep the old version somewhere, and give the command that runs it there.");
            first_field(ui, command, "python3 ../old/bot.py");
            buttons(ui, "Run it", Enter::Confirms, || Action::SetBaseline(command.clone()))
        }
        Dialog::SignIn { address, code } => site::sign_in_ui(ui, address, code),
        Dialog::Rematch(source) => site::rematch_ui(ui, source),
        Dialog::Note(note) => note_ui(ui, note),
        Dialog::RenameLine(id, name) => {
            ui.heading("Rename the line");
            first_field(ui, name, "Its name");
            buttons(ui, "Rename", Enter::Confirms, || Action::RenameLine(*id, name.clone()))
        }
        Dialog::ExportAnimation { first, last } => animation_ui(ui, last_turn, first, last),
        Dialog::ConfirmQuit(run) => {
            ui.heading(format!("A {run} is still running"));
            ui.label("Its games so far will be lost.");
            buttons(ui, "Quit anyway", Enter::Ignored, || Action::QuitAnyway)
        }
        Dialog::ConfirmLoss(reason, _) => loss_ui(ui, reason),
        Dialog::Help => help::ui(ui, shown.cursor.side),
    }
}

fn attach_ui(ui: &mut Ui, command: &mut String) -> Option<Action> {
    ui.heading("Attach your bot");
    ui.label(
        "It is run on this side's recorded input, and again whenever it is rebuilt. The sliders, \
         Play on, pins and Test are then about it.",
    );
    first_field(ui, command, "Its command, such as ./bot or python3 bot.py");
    buttons(ui, "Run it", Enter::Confirms, || Action::AttachBot(command.clone()))
}

fn loss_ui(ui: &mut Ui, reason: &str) -> Option<Action> {
    ui.heading("Your work on this match is not on disk");
    ui.label(format!("No copy could be kept: {reason}."));
    if ui.button("Save it somewhere else…").clicked() {
        return Some(Action::Browse(FilePurpose::SaveReplay));
    }
    buttons(ui, "Lose it", Enter::Ignored, || Action::LeaveAnyway)
}

fn path_ui(ui: &mut Ui, purpose: FilePurpose, text: &mut String) -> Option<Action> {
    ui.heading(purpose.title());
    first_field(ui, text, "Type or paste a path");
    let label = if purpose.writes() { "Save" } else { "Open" };
    buttons(ui, label, Enter::Confirms, || {
        Action::UseFile(purpose, typed_path(text), Existing::Keep)
    })
}

fn go_to_ui(ui: &mut Ui, last: Turn, text: &mut String) -> Option<Action> {
    ui.heading("Go to turn");
    first_field(ui, text, &format!("A turn from 1 to {last}"));
    buttons(ui, "Go", Enter::Confirms, || {
        match text.trim().parse().ok().filter(|&turn| turn <= last) {
            Some(turn) => Action::GoTo(turn),
            None => {
                Action::Fail(anyhow::anyhow!("the turn is a number from 1 to {last}, not `{text}`"))
            }
        }
    })
}

fn note_ui(ui: &mut Ui, note: &mut Note) -> Option<Action> {
    ui.heading(format!("Note on turn {}", note.turn));
    first_field(ui, &mut note.text, "Leave it empty to have no note");
    buttons(ui, "Keep", Enter::Confirms, || Action::SetNote(note.clone()))
}

fn animation_ui(ui: &mut Ui, end: Turn, first: &mut usize, last: &mut usize) -> Option<Action> {
    ui.heading("Export an animation");
    ui.horizontal(|ui| {
        let label = ui.label("From turn");
        ui.add(DragValue::new(first).range(1..=end.number())).labelled_by(label.id);
        let label = ui.label("to turn");
        ui.add(DragValue::new(last).range(*first..=end.number())).labelled_by(label.id);
    });
    ui.weak("The GIF has the view, layers, theme and playback speed that are set now.");
    let purpose =
        FilePurpose::ExportAnimation { first: Turn::nearest(*first), last: Turn::nearest(*last) };
    buttons(ui, "Choose a file…", Enter::Confirms, || Action::Browse(purpose))
}
