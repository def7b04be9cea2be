//! The bottom panel: playback controls, the score lead, and marks for all that is worth a visit.

use egui::{
    pos2, vec2, Align2, Color32, DragValue, FontId, Painter, Rangef, Rect, Role, Sense, Shape, Stroke, Ui,
    WidgetInfo,
};

use crate::app::action::{Action, Outbox};
use crate::app::model::document::Document;
use crate::app::model::{Line, State};
use crate::app::ui_command::UiCommand;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{command_button, edit_preferences};
use crate::game::pac::Player;
use crate::game::turn::Turn;

const HEIGHT: f32 = 62.0;
/// The strips above and below the curve that hold the marks.
const STRIP: f32 = 10.0;
/// The room on the left for the labels of the scale.
const GUTTER: f32 = 54.0;

pub fn ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    ui.add_space(4.0);
    if let Some(branch) = &state.branch {
        ui.horizontal(|ui| lines_ui(ui, state, out, branch));
    }
    ui.horizontal(|ui| {
        ui.vertical(|ui| controls_ui(ui, state, out));
        track_ui(ui, state, out);
    });
    ui.add_space(2.0);
}

fn lines_ui(ui: &mut Ui, state: &State, out: &mut Outbox, branch: &Document) {
    let fork = branch.fork().map_or(Turn::FIRST, |fork| fork.turn);
    for (line, name, document) in [
        (Line::Original, "Original".to_owned(), &state.original),
        (Line::Branch, format!("Branch from turn {fork}"), branch),
    ] {
        let [red, blue] = document.replay.scores().0;
        if ui
            .selectable_label(state.line == line, format!("{name}  {red} : {blue}"))
            .on_hover_text("Show this match")
            .clicked()
        {
            out.send(Action::ShowLine(line));
        }
    }
    if ui.small_button("Discard branch").clicked() {
        out.send(Action::CloseBranch);
    }
    ui.weak("The one that is not shown is the dashed curve");
}

fn controls_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    ui.set_width(186.0);
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding = vec2(10.0, 4.0);
        ui.spacing_mut().item_spacing.x = 4.0;
        let play = if state.playback.is_some() { "⏸" } else { "▶" };
        for (command, icon) in [
            (UiCommand::First, "⏮"),
            (UiCommand::Previous, "⏴"),
            (UiCommand::Play, play),
            (UiCommand::Next, "⏵"),
            (UiCommand::Last, "⏭"),
        ] {
            command_button(ui, state, out, command, icon);
        }
    });
    ui.horizontal(|ui| {
        edit_preferences(state, out, |preferences| {
            let speed = DragValue::new(&mut preferences.turns_per_second)
                .range(0.5..=30.0)
                .speed(0.1)
                .fixed_decimals(1);
            ui.add(speed.suffix(" /s")).on_hover_text("Playback speed, in turns a second");
        });
        ui.strong(format!("Turn {} of {}", state.cursor.turn, state.turn_count()));
    });
}

/// Maps turns to the screen.
struct Axis {
    span: Rangef,
    turns: usize,
}

impl Axis {
    fn x(&self, turn: f32) -> f32 {
        egui::remap(turn, 0.5..=self.turns as f32 + 1.0, self.span)
    }

    fn turn_at(&self, x: f32) -> Turn {
        Turn::nearest(
            egui::remap(x, self.span, 0.5..=self.turns as f32 + 1.0).round().clamp(1.0, self.turns as f32)
                as usize,
        )
    }

    /// The stretch from one turn to another, wide enough to see.
    fn stretch(&self, first: Turn, last: Turn) -> Rangef {
        let half = ((self.x(1.0) - self.x(0.0)) * 0.4).clamp(1.5, 4.0);
        Rangef::new(self.x(first.number() as f32) - half, self.x(last.number() as f32) + half)
    }
}

fn track_ui(ui: &mut Ui, state: &State, out: &mut Outbox) {
    let palette = Palette::of(ui);
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Timeline"));
    let other =
        state.branch.as_ref().map(|branch| if state.line == Line::Branch { &state.original } else { branch });
    let turns = state.turn_count().max(other.map_or(0, |other| other.replay.turn_count()));
    let rect = response.rect;
    let axis = Axis { span: Rangef::new(rect.left() + GUTTER, rect.right() - 6.0), turns };
    painter.rect_filled(rect, 5.0, palette.backdrop);
    paint_lead(&painter, palette, &axis, rect.shrink2(vec2(0.0, STRIP + 2.0)), state.document(), other);
    paint_marks(&painter, palette, &axis, rect, state);

    let now = axis.x(state.cursor.turn.number() as f32 + state.playback.unwrap_or(0.0));
    painter.vline(now, rect.y_range(), Stroke::new(2.0, palette.ink));
    if let Some(turn) = response
        .interact_pointer_pos()
        .map(|pos| axis.turn_at(pos.x))
        .filter(|&turn| turn != state.cursor.turn)
    {
        out.send(Action::GoTo(turn));
    }
    if let Some(turn) = response.hover_pos().map(|pos| axis.turn_at(pos.x)) {
        painter.vline(axis.x(turn.number() as f32), rect.y_range(), Stroke::new(1.0, palette.faint));
        response.on_hover_ui_at_pointer(|ui| turn_tooltip(ui, state, turn));
    }
}

fn paint_lead(
    painter: &Painter,
    palette: &Palette,
    axis: &Axis,
    rect: Rect,
    shown: &Document,
    other: Option<&Document>,
) {
    let leads = |document: &Document| -> Vec<(f32, f32)> {
        document.replay.leads().map(|(turn, lead)| (turn.number() as f32, lead as f32)).collect()
    };
    let (shown, other) = (leads(shown), other.map(leads).unwrap_or_default());
    // The bonus of a sole survivor would flatten the rest of the curve, so the last point does not set the scale.
    let before_the_end = [&shown, &other].into_iter().flat_map(|leads| leads.iter().rev().skip(1));
    let reach = before_the_end.map(|(_, lead)| lead.abs()).fold(10.0, f32::max);
    let middle = rect.center().y;
    let point = |&(turn, lead): &(f32, f32)| {
        pos2(axis.x(turn), middle - (lead / reach).clamp(-1.0, 1.0) * rect.height() / 2.0)
    };
    let curve: Vec<_> = shown.iter().map(point).collect();
    let mut area = egui::Mesh::default();
    for pair in curve.windows(2) {
        let crossing = (pair[0].y - middle) * (pair[1].y - middle) < 0.0;
        let zero = crossing.then(|| pair[0].lerp(pair[1], (middle - pair[0].y) / (pair[1].y - pair[0].y)));
        let parts: Vec<_> = [Some(pair[0]), zero, Some(pair[1])].into_iter().flatten().collect();
        for part in parts.windows(2) {
            let leader = if part[0].y + part[1].y < 2.0 * middle { Player::Red } else { Player::Blue };
            let first = area.vertices.len() as u32;
            for corner in [part[0], part[1], pos2(part[1].x, middle), pos2(part[0].x, middle)] {
                area.colored_vertex(corner, palette.teams[leader].gamma_multiply(0.45));
            }
            area.add_triangle(first, first + 1, first + 2);
            area.add_triangle(first, first + 2, first + 3);
        }
    }
    painter.add(area);
    painter.hline(axis.span, middle, Stroke::new(1.0, palette.wall));
    painter.add(Shape::line(curve, Stroke::new(1.2, palette.faint)));
    painter.extend(Shape::dashed_line(
        &other.iter().map(point).collect::<Vec<_>>(),
        Stroke::new(1.5, palette.edited),
        4.0,
        3.0,
    ));
    for (anchor, align, player) in [
        (rect.left_top(), Align2::LEFT_TOP, Player::Red),
        (rect.left_bottom(), Align2::LEFT_BOTTOM, Player::Blue),
    ] {
        painter.text(
            anchor + vec2(6.0, 0.0),
            align,
            format!("+{reach} lead"),
            FontId::proportional(10.0),
            palette.teams[player],
        );
    }
}

/// Incidents are along the top. Changed moves and pins are along the bottom.
fn paint_marks(painter: &Painter, palette: &Palette, axis: &Axis, rect: Rect, state: &State) {
    let top = Rangef::new(rect.top() + 3.0, rect.top() + STRIP);
    let bottom = Rangef::new(rect.bottom() - STRIP, rect.bottom() - 3.0);
    let mark = |first, last, strip, colour: Color32| {
        painter.rect_filled(Rect::from_x_y_ranges(axis.stretch(first, last), strip), 2.0, colour)
    };
    for turn in Turn::first(state.turn_count()).filter(|&turn| state.study().rerun(turn).is_none()) {
        mark(turn, turn, rect.y_range(), palette.warning.gamma_multiply(0.15));
    }
    // The gravest kinds come first, and are drawn last.
    let mut incidents: Vec<_> = state.side().incidents.iter().collect();
    incidents.sort_by_key(|incident| std::cmp::Reverse(incident.kind));
    for incident in incidents {
        mark(incident.turn, incident.last_turn, top, palette.incident(incident.kind));
    }
    for (changes, colour) in [
        (&state.side().engine_changes[..], palette.warning),
        (state.weight_changes().unwrap_or_default(), palette.edited),
    ] {
        for change in changes {
            mark(change.turn, change.turn, bottom, colour);
        }
    }
    for pin in state.pins.pins.iter().filter(|pin| pin.belongs_to(state.study())) {
        painter.circle(
            pos2(axis.x(pin.turn().number() as f32), bottom.min - 3.0),
            3.5,
            palette.good,
            Stroke::new(1.0, palette.backdrop),
        );
    }
    if let Some(fork) = state.branch.as_ref().unwrap_or(&state.original).fork() {
        painter.vline(axis.x(fork.turn.number() as f32), rect.y_range(), Stroke::new(1.0, palette.edited));
    }
}

fn turn_tooltip(ui: &mut Ui, state: &State, turn: Turn) {
    let palette = Palette::of(ui);
    let scores =
        state.document().replay.scores_at(turn).map(|scores| format!(", {} : {}", scores.0[0], scores.0[1]));
    ui.strong(format!("Turn {turn}{}", scores.unwrap_or_default()));
    for incident in state.side().incidents.iter().filter(|incident| incident.covers(turn)) {
        ui.colored_label(
            palette.incident(incident.kind),
            format!("{}: {}", incident.kind.label(), incident.text),
        );
    }
    for change in state.changes().filter(|change| change.turn == turn) {
        ui.colored_label(
            palette.edited,
            format!("Pac {}: {} instead of {}", change.pac, change.to, change.from),
        );
    }
}
