//! Small controls that several views share.

use egui::{
    vec2, Align, Align2, Button, Color32, DragValue, Frame, Layout, Rect, Response, RichText, Role,
    Sense, Shape, Stroke, Ui, Vec2, WidgetInfo,
};

use super::theme::{bold, regular, Palette, BODY, SMALL};
use crate::analysis::words::Phrase;
use crate::app::action::{Action, Outbox};
use crate::app::ui_command::UiCommand;
use crate::bot::weights::presets::PRESETS;
use crate::game::cell::Cell;
use crate::game::pac::Pac;
use crate::game::TURN_MS;

pub const ROW_HEIGHT: f32 = 23.0;

/// The key of `command`, as this system writes it.
pub fn key_name(ui: &Ui, command: UiCommand) -> Option<String> {
    Some(ui.ctx().format_shortcut(&command.shortcut()?).replace("Questionmark", "?"))
}

/// A button for `command`. Its tooltip has the key, or what to do first if it is disabled.
pub fn command_button(ui: &mut Ui, out: &mut Outbox, command: UiCommand, button: Button<'_>) {
    add_command(ui, out, command, button).on_hover_text(help_with_key(ui, command));
}

/// A [`command_button`] with no words on it, so a screen reader is given the command's name.
pub fn command_icon(ui: &mut Ui, out: &mut Outbox, command: UiCommand, button: Button<'_>) {
    let response = add_command(ui, out, command, button).on_hover_text(help_with_key(ui, command));
    response.widget_info(|| WidgetInfo::labeled(Role::Button, response.enabled(), command.label()));
}

fn help_with_key(ui: &Ui, command: UiCommand) -> String {
    let key = key_name(ui, command).map(|key| format!(" ({key})")).unwrap_or_default();
    format!("{}{key}", command.help())
}

/// Menu entries for `commands`.
pub fn command_items(ui: &mut Ui, out: &mut Outbox, commands: &[UiCommand]) {
    for &command in commands {
        let key = key_name(ui, command).unwrap_or_default();
        add_command(ui, out, command, Button::new(command.label()).shortcut_text(key))
            .on_hover_text(command.help());
    }
}

fn add_command(ui: &mut Ui, out: &mut Outbox, command: UiCommand, button: Button<'_>) -> Response {
    let obstacle = out.obstacles.of(command);
    let response = ui
        .add_enabled(obstacle.is_none(), button)
        .on_disabled_hover_text(obstacle.unwrap_or_default());
    if response.clicked() {
        out.send(Action::Do(command));
    }
    response
}

/// The small capitals above a part of a panel.
pub fn heading(ui: &mut Ui, text: &str) -> Response {
    let text = RichText::new(text.to_uppercase()).font(bold(SMALL - 0.5)).extra_letter_spacing(0.6);
    ui.label(text.color(Palette::of(ui).faint))
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(bold(BODY))
}

/// The one button of a panel that leads to the alternative.
pub fn accent_button<'a>(ui: &Ui, text: &str) -> Button<'a> {
    let palette = Palette::of(ui);
    Button::new(strong(text).color(palette.floor)).fill(palette.accent)
}

/// A button that stays lit while its setting is on.
pub fn toggle(ui: &mut Ui, is_on: bool, text: &str) -> Response {
    let palette = Palette::of(ui);
    let text = RichText::new(text).color(if is_on { palette.ink } else { palette.faint });
    ui.add(Button::new(text).selected(is_on))
}

/// Holds [`toggle`]s of which one is on.
pub fn toggle_group(ui: &mut Ui, toggles: impl FnOnce(&mut Ui)) {
    Frame::NONE.fill(Palette::of(ui).card).corner_radius(6).show(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.horizontal(toggles);
    });
}

/// The name of a page, underlined while that is open.
pub fn tab(ui: &mut Ui, is_open: bool, text: &str) -> Response {
    let palette = Palette::of(ui);
    let response = ui.add(
        Button::new(RichText::new(text).color(if is_open { palette.ink } else { palette.faint }))
            .frame(false),
    );
    if is_open {
        ui.painter().hline(
            response.rect.x_range(),
            response.rect.bottom() + 1.0,
            Stroke::new(2.0, palette.ink),
        );
    }
    response
}

/// A clickable row of a list, for the caller to paint on. `name` is what a screen reader says.
pub fn list_row(ui: &mut Ui, is_selected: bool, name: &str) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, name));
    if is_selected || response.hovered() {
        let palette = Palette::of(ui);
        ui.painter().rect_filled(
            rect,
            5.0,
            if is_selected { palette.selected } else { palette.card },
        );
    }
    response
}

/// Paints one line of text at the left or right of `rect`, cut short with an ellipsis if it does
/// not fit.
pub fn paint_text(ui: &Ui, rect: Rect, align: Align2, text: RichText) -> Rect {
    let galley = egui::WidgetText::from(text).into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        rect.width(),
        egui::TextStyle::Body,
    );
    let place = align.align_size_within_rect(galley.size(), rect);
    ui.painter().galley(place.min, galley, Palette::of(ui).ink);
    place
}

/// A word in a tinted capsule that fills `rect`.
pub fn paint_badge(ui: &Ui, rect: Rect, text: &str, colour: Color32) {
    ui.painter().rect_filled(rect, rect.height() / 2.0, colour.gamma_multiply(0.17));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, text, bold(SMALL), colour);
}

/// The row that opens and closes a folded part of a panel. `summary` says what is inside.
pub fn fold_header(ui: &mut Ui, is_open: bool, title: &str, summary: RichText) -> Response {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_open, title));
    ui.painter().hline(rect.x_range(), rect.top() - 2.0, Stroke::new(1.0, palette.divider));
    let centre = rect.left_center() + vec2(4.0, 0.0);
    let tip = 3.5 * if is_open { Vec2::DOWN } else { Vec2::RIGHT };
    let colour = if response.hovered() { palette.ink } else { palette.faint };
    ui.painter().add(Shape::convex_polygon(
        vec![centre + tip, centre - tip * 0.6 - tip.rot90(), centre - tip * 0.6 + tip.rot90()],
        colour,
        Stroke::NONE,
    ));
    let name = ui.painter().text(
        centre + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        title,
        regular(BODY),
        palette.ink,
    );
    paint_text(ui, rect.with_min_x(name.right() + 8.0), Align2::RIGHT_CENTER, summary.small());
    response
}

/// A part of a panel that starts folded.
pub fn fold(ui: &mut Ui, title: &str, summary: &str, contents: impl FnOnce(&mut Ui)) {
    let id = fold_id(title);
    let is_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    if fold_header(ui, is_open, title, RichText::new(summary).weak()).clicked() {
        ui.data_mut(|data| data.insert_temp(id, !is_open));
    }
    if is_open {
        contents(ui);
        ui.add_space(6.0);
    }
}

/// Unfolds the [`fold`] with this title.
pub fn open_fold(ui: &Ui, title: &str) {
    ui.data_mut(|data| data.insert_temp(fold_id(title), true));
}

fn fold_id(title: &str) -> egui::Id {
    egui::Id::unique(("fold", title))
}

/// Pointing at the words lights the cells that they name.
pub fn phrase_ui(ui: &mut Ui, out: &mut Outbox, phrase: &Phrase, colour: Color32) {
    if !phrase.text.is_empty() {
        let label = egui::Label::new(RichText::new(&phrase.text).color(colour));
        let response = ui.add(label.wrap().selectable(true));
        link_to_cells(ui, out, response.rect, &phrase.cells);
    }
}

pub fn right_aligned<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), contents).inner
}

/// A row that is filled from the right, and grows downwards if its text wraps.
pub fn right_aligned_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| ui.with_layout(Layout::right_to_left(Align::TOP), contents));
}

/// Ties the row in `rect` to `cells`: pointing at either lights the other. Says whether the row is
/// pointed at.
pub fn link_to_cells(ui: &Ui, out: &mut Outbox, rect: Rect, cells: &[Cell]) -> bool {
    let is_pointed_at = ui.rect_contains_pointer(rect);
    if is_pointed_at {
        out.lit.extend(cells);
    }
    let is_cell_pointed_at = out.was_hovered.is_some_and(|cell| cells.contains(&cell));
    if is_pointed_at && !cells.is_empty() || is_cell_pointed_at {
        ui.painter().rect_filled(rect.expand(1.0), 3.0, Palette::of(ui).ink.gamma_multiply(0.07));
    }
    is_pointed_at
}

/// A text field for a player, with a menu of the presets beside it.
pub fn player_field(ui: &mut Ui, label: &str, text: &mut String) {
    ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(text)
            .desired_width(220.0)
            .hint_text("preset, file or cmd:COMMAND");
        ui.add(field).on_hover_text(format!(
            "{label}: a preset's name, a preset file, or cmd: and a bot's command"
        ));
        ui.menu_button("Presets", |ui| {
            for preset in PRESETS {
                if ui.button(preset.name).on_hover_text(preset.about).clicked() {
                    preset.name.clone_into(text);
                }
            }
        });
    });
}

/// Only programs can run out of time, so only they get this field.
pub fn turn_time_field(ui: &mut Ui, turn_ms: &mut u64, players: &[String]) {
    if players.iter().any(|player| player.trim_start().starts_with("cmd:")) {
        ui.horizontal(|ui| {
            let label = ui.label("Time for each turn");
            ui.add(DragValue::new(turn_ms).range(TURN_MS..=60_000).suffix(" ms"))
                .labelled_by(label.id);
        });
    }
}

/// A pac's boost and cooldown in words.
pub fn timers(pac: &Pac) -> String {
    let ability =
        if pac.cooldown == 0 { "ready".to_owned() } else { format!("cooldown {}", pac.cooldown) };
    if pac.is_fast() {
        format!("fast {}, {ability}", pac.boost)
    } else {
        ability
    }
}
