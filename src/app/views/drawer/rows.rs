//! The list that most pages of the drawer are made of.

use egui::{vec2, Align2, Color32, Rect, Response, RichText, ScrollArea, Ui};

use crate::app::views::widgets::{list_row, paint_badge, paint_text, ROW_HEIGHT};

const ROW_GAP: f32 = 1.0;
const LEAD_WIDTH: f32 = 64.0;

/// What is said about one turn or one match.
pub struct Row<'a> {
    pub is_selected: bool,
    /// A few faint words at the left, such as `Turn 13`.
    pub lead: String,
    pub badge: Option<(&'a str, Color32)>,
    pub text: &'a str,
    pub figure: Option<RichText>,
}

/// Draws only the rows that are in view. Whenever `followed` changes, that row is scrolled into
/// view.
pub fn list(
    ui: &mut Ui,
    count: usize,
    followed: Option<usize>,
    mut row_ui: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().item_spacing.y = ROW_GAP;
    let id = ui.scope_id().with("followed row");
    let is_news = ui.data(|data| data.get_temp(id)) != Some(followed);
    ui.data_mut(|data| data.insert_temp(id, followed));
    let area = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).animated(false);
    area.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        if let Some(row) = followed.filter(|_| is_news) {
            let top =
                ui.max_rect().top() + (row as f32 - rows.start as f32) * (ROW_HEIGHT + ROW_GAP);
            ui.scroll_to_rect(
                Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT),
                None,
            );
        }
        rows.for_each(|index| row_ui(ui, index));
    });
}

impl Row<'_> {
    /// Every row of one list has the same `badge_width`, so that their texts line up.
    pub fn ui(self, ui: &mut Ui, badge_width: f32) -> Response {
        let response = list_row(ui, self.is_selected, self.text);
        let mut rest = response.rect.shrink2(vec2(8.0, 0.0));
        paint_text(ui, rest, Align2::LEFT_CENTER, RichText::new(self.lead).weak());
        rest.min.x += LEAD_WIDTH;
        if let Some((label, colour)) = self.badge {
            paint_badge(
                ui,
                Rect::from_min_size(rest.min, vec2(badge_width, rest.height()))
                    .shrink2(vec2(0.0, 3.0)),
                label,
                colour,
            );
            rest.min.x += badge_width + 10.0;
        }
        if let Some(figure) = self.figure {
            rest.max.x = paint_text(ui, rest, Align2::RIGHT_CENTER, figure).left() - 10.0;
        }
        paint_text(ui, rest, Align2::LEFT_CENTER, RichText::new(self.text));
        response.on_hover_text(self.text)
    }
}
