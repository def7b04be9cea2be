//! A lane for each pac, which shows what it did on every turn.

use egui::{pos2, Align2, Rangef, Rect, Ui};

use super::axis::Axis;
use crate::analysis::activity::{Activity, Lane};
use crate::app::model::open_match::OpenMatch;
use crate::app::views::theme::{regular, Palette};
use crate::game::pac::PacId;
use crate::game::turn::Turn;

fn lane_count(open: &OpenMatch) -> usize {
    open.side().lanes.last().map_or(1, |lane| lane.pac.index() + 1)
}

/// The height of all lanes together, in a timeline of `total_height`.
pub fn height(open: &OpenMatch, total_height: f32) -> f32 {
    (total_height * 0.07).clamp(8.0, 11.0).round() * lane_count(open) as f32
}

pub fn lane(open: &OpenMatch, lanes: Rect, pac: PacId) -> Rangef {
    let height = lanes.height() / lane_count(open) as f32;
    let top = lanes.top() + height * pac.index() as f32;
    Rangef::new(top, top + height - 2.0)
}

pub fn pac_at(open: &OpenMatch, lanes: Rect, y: f32) -> Option<PacId> {
    PacId::ALL[..lane_count(open)]
        .iter()
        .copied()
        .find(|&pac| lane(open, lanes, pac).expand(1.0).contains(y))
}

pub fn paint(ui: &Ui, open: &OpenMatch, axis: &Axis, lanes: Rect) {
    let palette = Palette::of(ui);
    let painter = ui.painter();
    for &Lane { pac, ref turns } in &open.side().lanes {
        let lane = lane(open, lanes, pac);
        let colour = if open.cursor().pac == Some(pac) { palette.ink } else { palette.faint };
        painter.text(
            pos2(axis.span.min - 7.0, lane.center()),
            Align2::RIGHT_CENTER,
            format!("pac {pac}"),
            regular(lane.span() + 2.5),
            colour,
        );
        for (turn, &activity) in Turn::all().zip(turns) {
            let (colour, share_of_height) = match activity {
                Activity::Eating => (palette.gain.gamma_multiply(0.8), 1.0),
                Activity::EmptyStep => (palette.divider, 1.0),
                Activity::Ability => (palette.faint.gamma_multiply(0.6), 0.5),
                Activity::Trouble => (palette.warning, 1.0),
                Activity::Dead | Activity::Unknown => continue,
            };
            let bar = Rect::from_x_y_ranges(
                axis.stretch(turn, turn),
                lane.shrink(lane.span() * (1.0 - share_of_height) / 2.0),
            );
            painter.rect_filled(bar, if bar.width() > 8.0 { 1.5 } else { 0.0 }, colour);
        }
    }
}

/// What each pac did on `turn`, in words. It is also the key to the lanes' colours.
pub fn activities(open: &OpenMatch, turn: Turn) -> String {
    let words = |lane: &Lane| {
        let deed = match lane.turns.get(turn.index())? {
            Activity::Eating => "ate",
            Activity::EmptyStep => "took an empty step",
            Activity::Ability => "used an ability",
            Activity::Trouble => "was in trouble",
            Activity::Dead | Activity::Unknown => return None,
        };
        Some(format!("Pac {} {deed}", lane.pac))
    };
    open.side().lanes.iter().filter_map(words).collect::<Vec<_>>().join("\n")
}
