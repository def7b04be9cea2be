//! Turns keys, pastes and dropped files into actions.

use egui::{Context, Event, FocusDirection, Key, Modifiers};

use crate::app::action::Action;
use crate::app::ui_command::UiCommand;
use crate::game::pac::PacId;

const PAC_KEYS: [Key; 5] = [Key::Num0, Key::Num1, Key::Num2, Key::Num3, Key::Num4];

/// Takes the events that are ours out of this frame's input, before any widget can act on them.
pub fn actions(ctx: &Context, has_dialog: bool) -> Vec<Action> {
    let mut actions = Vec::new();
    let dropped_files = ctx.input(|input| input.raw.dropped_files.clone());
    if !dropped_files.is_empty() {
        let paths = dropped_files.iter().map(|file| file.path().to_owned());
        actions.push(Action::OpenPaths(paths.collect()));
    }
    if has_dialog || ctx.text_edit_focused() || egui::Popup::is_any_open(ctx) {
        return actions;
    }
    ctx.input_mut(|input| {
        for event in std::mem::take(&mut input.events) {
            match for_event(&event) {
                Some(action) => actions.push(action),
                None => input.events.push(event),
            }
        }
    });
    if !actions.is_empty() {
        // egui has already taken an arrow key as a wish to move the focus.
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    actions
}

fn for_event(event: &Event) -> Option<Action> {
    match event {
        Event::Paste(text) => Some(Action::OpenPasted(text.clone())),
        Event::Key { key, physical_key, modifiers, pressed: true, .. } => {
            // On an AZERTY keyboard, the keys of the digits give other characters.
            let digit = physical_key.filter(|key| PAC_KEYS.contains(key));
            for_key(digit.unwrap_or(*key), *modifiers)
        }
        _ => None,
    }
}

fn for_key(key: Key, mut modifiers: Modifiers) -> Option<Action> {
    if let Some(index) = PAC_KEYS.iter().position(|&other| other == key) {
        return (!modifiers.command).then_some(Action::Select(PacId::ALL[index]));
    }
    // Most layouts need Shift to type a question mark at all.
    if key == Key::Questionmark {
        modifiers.shift = false;
    }
    // The paste key arrives as an event of its own, with the text.
    for &command in UiCommand::ALL.iter().filter(|&&command| command != UiCommand::Paste) {
        let Some(shortcut) = command.shortcut() else { continue };
        if shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers) {
            return Some(Action::Do(command));
        }
    }
    None
}
