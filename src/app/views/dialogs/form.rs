//! The parts that every form has.

use egui::{Button, Key, Popup, TextEdit, Ui};

use crate::app::action::Action;
use crate::app::views::widgets::right_aligned;

#[derive(PartialEq)]
pub enum Enter {
    Confirms,
    Ignored,
}

/// The row that ends a form.
pub fn buttons(
    ui: &mut Ui,
    label: &str,
    enter: Enter,
    confirm: impl FnOnce() -> Action,
) -> Option<Action> {
    let row = |ui: &mut Ui| {
        let button = ui.add(Button::new(label).fill(ui.visuals().selection.bg_fill));
        if ui.button("Cancel").clicked() {
            return Some(Action::CloseDialog);
        }
        let has_enter = enter == Enter::Confirms && ui.input(|input| input.key_pressed(Key::Enter));
        (button.clicked() || has_enter).then(confirm)
    };
    ui.horizontal(|ui| right_aligned(ui, row)).inner
}

/// A form's first field, which has the keyboard until something else takes it.
pub fn first_field(ui: &mut Ui, text: &mut String, hint: &str) {
    let field = ui
        .add(TextEdit::singleline(text).desired_width(f32::INFINITY).hint_text(hint))
        .on_hover_text(hint);
    if ui.memory(|memory| memory.focused().is_none()) && !Popup::is_any_open(ui.ctx()) {
        field.request_focus();
    }
}
