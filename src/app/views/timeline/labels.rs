//! Names each line of the timeline at its end.

use egui::{pos2, vec2, Align2, Pos2, Rect, Role, Sense, Ui, WidgetInfo};

use super::curves::Plot;
use crate::app::action::{Action, Outbox};
use crate::app::model::document::annotations::LineId;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::result::result_text;
use crate::app::views::drawer::lines::line_menu;
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::support::text::clip;

const HEIGHT: f32 = 14.0;
const LONGEST_NAME: usize = 28;

/// A label that finds no free place is left to the Lines tab.
pub fn ui(ui: &mut Ui, open: &OpenMatch, plot: &Plot<'_>, out: &mut Outbox) {
    let tree = open.tree();
    if tree.branches().is_empty() {
        return;
    }
    let palette = Palette::of(ui);
    let mut taken = Vec::new();
    for &id in &plot.lines {
        let Some(&(_, end)) = plot.points(id).last() else { continue };
        let name = clip(tree.line_name(id), LONGEST_NAME);
        let text = format!("{name}: {}", result_text(tree.outline(id), open.cursor().side));
        let colour = if id == LineId::ORIGINAL { palette.ink } else { palette.accent };
        let galley = ui.painter().layout_no_wrap(text.clone(), regular(SMALL), colour);
        let Some(place) = free_place(plot.rect, end, galley.size().x + 10.0, &taken) else {
            continue;
        };
        taken.push(place);

        let response = ui.interact(place, ui.scope_id().with(("line", id.0)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
        let is_lit = id == open.cursor().line || response.hovered();
        let fill = if is_lit { palette.selected } else { palette.card };
        ui.painter().rect_filled(place, HEIGHT / 2.0, fill);
        ui.painter().galley(place.center() - galley.size() / 2.0, galley, colour);
        response.context_menu(|ui| line_menu(ui, open, id, out));
        let help = "Click to show this line. Right-click to compare, rename or delete it";
        if response.on_hover_text(help).clicked() {
            out.send(Action::ShowLine(id, None));
        }
    }
}

/// The row nearest to the `end` of a curve in which a label covers no other.
fn free_place(plot: Rect, end: Pos2, width: f32, taken: &[Rect]) -> Option<Rect> {
    let left = (end.x + 4.0).min(plot.right() - width);
    let mut places = Vec::new();
    for row in 0..=(plot.height() / HEIGHT) as u8 {
        let anchor = pos2(left, plot.top() + f32::from(row) * HEIGHT);
        let place = Align2::LEFT_CENTER.anchor_size(anchor, vec2(width, HEIGHT));
        if taken.iter().all(|other| !other.shrink(0.5).intersects(place)) {
            places.push(place);
        }
    }
    places.into_iter().min_by_key(|place| (place.center().y - end.y).abs() as u32)
}
