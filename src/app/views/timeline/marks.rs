//! The marks on the timeline: moments, changed moves, deaths and kills, pins and notes. A click
//! goes to one.

use egui::{pos2, vec2, Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2};

use super::axis::Axis;
use super::curves::Plot;
use super::lanes::lane;
use crate::analysis::incidents::Kind;
use crate::app::action::Outbox;
use crate::app::model::shown::Shown;
use crate::app::views::theme::Palette;
use crate::game::pac::PacId;
use crate::game::turn::Turn;

struct Mark {
    turn: Turn,
    pac: Option<PacId>,
    centre: Pos2,
    shape: Symbol,
    colour: Color32,
    text: String,
}

enum Symbol {
    Dot,
    Cross,
    Flag,
}

pub fn ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    axis: &Axis,
    plot: &Plot<'_>,
    lanes: Rect,
    out: &mut Outbox,
) {
    let palette = Palette::of(ui);
    for change in shown.changes() {
        let stretch = Rect::from_x_y_ranges(
            axis.stretch(change.turn, change.turn),
            lane(shown.open, lanes, change.pac),
        );
        ui.painter().rect_filled(stretch, 1.5, palette.accent);
    }

    let mut marks = death_marks(shown, palette, axis, lanes);
    marks.extend(moment_marks(shown, palette, plot));
    marks.extend(flags(shown, palette, axis, plot.rect.top() - 2.0));
    for (index, mark) in marks.into_iter().enumerate() {
        let area = Rect::from_center_size(mark.centre, Vec2::splat(12.0));
        let response = ui.interact(area, ui.scope_id().with(("mark", index)), Sense::click());
        mark.paint(ui, if response.hovered() { 5.5 } else { 4.5 });
        if response.on_hover_text(format!("Turn {}: {}", mark.turn, mark.text)).clicked() {
            out.go_to(mark.turn, mark.pac);
        }
    }
}

/// Deaths and kills, each in its pac's lane.
fn death_marks(shown: &Shown<'_>, palette: &Palette, axis: &Axis, lanes: Rect) -> Vec<Mark> {
    let mut marks = Vec::new();
    for incident in &shown.open.side().incidents {
        let (shape, pac) = match (incident.kind, incident.pac) {
            (Kind::Death, Some(pac)) => (Symbol::Cross, pac),
            (Kind::Kill, Some(pac)) => (Symbol::Dot, pac),
            _ => continue,
        };
        let turn = incident.turn;
        marks.push(Mark {
            turn,
            pac: Some(pac),
            centre: pos2(axis.stretch(turn, turn).center(), lane(shown.open, lanes, pac).center()),
            shape,
            colour: palette.incident(incident.kind),
            text: incident.text.clone(),
        });
    }
    marks
}

fn moment_marks(shown: &Shown<'_>, palette: &Palette, plot: &Plot<'_>) -> Vec<Mark> {
    let curve = plot.points(shown.cursor.line);
    let mut marks = Vec::new();
    for moment in shown.review.moments() {
        let Some(&(turn, centre)) = curve.iter().find(|(turn, _)| *turn == moment.turn) else {
            continue;
        };
        marks.push(Mark {
            turn,
            pac: moment.pac,
            centre,
            shape: Symbol::Dot,
            colour: palette.moment(moment.kind),
            text: format!("{} ({})", moment.text, moment.figure()),
        });
    }
    marks
}

/// Pins and notes, at the height `y`.
fn flags(shown: &Shown<'_>, palette: &Palette, axis: &Axis, y: f32) -> Vec<Mark> {
    let mut flags = Vec::new();
    for pin in shown.setup.pins.pins.iter().filter(|pin| pin.belongs_to(shown.open.study())) {
        flags.push((pin.turn(), Some(pin.pac), palette.good, format!("Pin: {pin}")));
    }
    for note in &shown.open.tree().annotations.notes {
        if note.line == shown.cursor.line {
            flags.push((note.turn, None, palette.warning, note.text.clone()));
        }
    }
    let marks = flags.into_iter().map(|(turn, pac, colour, text)| Mark {
        turn,
        pac,
        centre: pos2(axis.x(turn), y),
        shape: Symbol::Flag,
        colour,
        text,
    });
    marks.collect()
}

impl Mark {
    fn paint(&self, ui: &Ui, radius: f32) {
        let painter = ui.painter();
        let rim = Stroke::new(1.5, Palette::of(ui).panel);
        let at = |x: f32, y: f32| self.centre + vec2(x, y) * radius;
        match self.shape {
            Symbol::Dot => {
                painter.circle(self.centre, radius, self.colour, rim);
            }
            Symbol::Cross => {
                painter.circle_filled(self.centre, radius * 1.3, rim.color);
                for x in [-0.8, 0.8] {
                    painter.line_segment([at(x, -0.8), at(-x, 0.8)], Stroke::new(2.0, self.colour));
                }
            }
            Symbol::Flag => {
                painter.add(Shape::convex_polygon(
                    vec![at(-1.0, -1.0), at(1.0, -1.0), at(0.0, 1.0)],
                    self.colour,
                    rim,
                ));
            }
        }
    }
}
