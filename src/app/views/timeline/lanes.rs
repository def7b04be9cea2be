//! A lane for each pac, which shows what it did on every turn.

use egui::{pos2, Align2, Rangef, Rect, Ui};

use super::axis::Axis;
use crate::app::model::State;
use crate::app::views::theme::{regular, Palette};
use crate::game::pac::PacId;

fn lane_count(state: &State) -> usize {
    state
        .study()
        .reruns()
        .next()
        .and_then(|(_, rerun)| rerun.memory.pacs.last())
        .map_or(1, |pac| pac.id.index() + 1)
}

/// The height of all lanes together, in a timeline of `total_height`.
pub fn height(state: &State, total_height: f32) -> f32 {
    (total_height * 0.07).clamp(8.0, 11.0).round() * lane_count(state) as f32
}

pub fn lane(state: &State, lanes: Rect, pac: PacId) -> Rangef {
    let height = lanes.height() / lane_count(state) as f32;
    let top = lanes.top() + height * pac.index() as f32;
    Rangef::new(top, top + height - 2.0)
}

pub fn pac_at(state: &State, lanes: Rect, y: f32) -> Option<PacId> {
    PacId::ALL[..lane_count(state)]
        .iter()
        .copied()
        .find(|&pac| lane(state, lanes, pac).expand(1.0).contains(y))
}

pub fn paint(ui: &Ui, state: &State, axis: &Axis, lanes: Rect) {
    let (palette, painter) = (Palette::of(ui), ui.painter());
    for &pac in &PacId::ALL[..lane_count(state)] {
        let lane = lane(state, lanes, pac);
        let colour = if state.cursor.pac == Some(pac) { palette.ink } else { palette.faint };
        painter.text(
            pos2(axis.span.min - 7.0, lane.center()),
            Align2::RIGHT_CENTER,
            format!("pac {pac}"),
            regular(lane.span() + 2.5),
            colour,
        );
        for turn in state.replay().turns() {
            let Some(_) = state.study().pac_turn(turn, pac) else { continue };
            painter.rect_filled(Rect::from_x_y_ranges(axis.stretch(turn, turn), lane), 1.5, palette.card);
        }
    }
}
