//! How a measured gain is shown: as a figure, and as its interval on a bar.

use egui::{pos2, vec2, Color32, Rect, Sense, Stroke, Ui};

use super::theme::Palette;
use crate::arena::experiments::verdict::Verdict;
use crate::arena::stats::score::Estimate;

/// The least that a bar reaches to either side of 0, in percentage points.
const LEAST_REACH: f64 = 5.0;

/// `+9 ±3`, with a decimal where the interval is narrow.
pub fn text(gain: Estimate) -> String {
    let reach = (gain.high - gain.low) / 2.0;
    let decimals = usize::from(reach < 2.0 || gain.low.abs().min(gain.high.abs()) < 1.0);
    format!("{:+.decimals$} ±{reach:.decimals$}", gain.value).replace('-', "−")
}

pub fn colour(ui: &Ui, gain: Estimate) -> Color32 {
    let palette = Palette::of(ui);
    match Verdict::of(gain) {
        Verdict::Stronger => palette.good,
        Verdict::Weaker => palette.bad,
        Verdict::Unclear => palette.faint,
    }
}

/// How far bars must reach to show all these gains. It moves in steps, so that they hold still.
pub fn reach(gains: impl Iterator<Item = Estimate>) -> f64 {
    let largest = gains.map(|gain| gain.value.abs()).fold(0.0, f64::max);
    let mut reach = LEAST_REACH;
    while reach < 1.5 * largest {
        reach *= 2.0;
    }
    reach
}

/// The interval on a track from `-reach` to `reach`, with a tick at 0.
pub fn bar(ui: &mut Ui, width: f32, gain: Estimate, reach: f64, colour: Color32) {
    let palette = Palette::of(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 12.0), Sense::hover());
    let x = |value: f64| rect.center().x + (value / reach).clamp(-1.0, 1.0) as f32 * width / 2.0;
    let y = rect.center().y;
    ui.painter().hline(rect.x_range(), y, Stroke::new(2.0, palette.divider));
    let interval =
        Rect::from_min_max(pos2(x(gain.low) - 1.0, y - 2.5), pos2(x(gain.high) + 1.0, y + 2.5));
    ui.painter().rect_filled(interval, 2.5, colour);
    ui.painter().vline(x(0.0), rect.y_range(), Stroke::new(1.0, palette.faint));
    response
        .on_hover_text(format!("{gain:+.1} percentage points of win rate, with a 95% interval"));
}
