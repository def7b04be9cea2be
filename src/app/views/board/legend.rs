//! The line under the board that says what its colours and lines mean.

use egui::{pos2, vec2, Align2, Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke};

use super::floor::{brief, heat_colour};
use crate::app::model::heat::Heat;
use crate::app::model::scene::Scene;
use crate::app::views::theme::{regular, Palette, SMALL};

pub const HEIGHT: f32 = 24.0;
const SCALE_WIDTH: f32 = 110.0;
const GAP: f32 = 18.0;

/// Lays items out from left to right, so that they can be centred once their width is known.
struct Row<'a> {
    painter: &'a Painter,
    palette: &'a Palette,
    shapes: Vec<Shape>,
    next: Pos2,
}

pub fn paint(painter: &Painter, palette: &Palette, rect: Rect, scene: &Scene, has_preview: bool) {
    let mut row = Row { painter, palette, shapes: Vec::new(), next: pos2(0.0, rect.center().y) };
    if let Some(heat) = &scene.heat {
        row.scale(heat);
    }
    if let Some((_, layer)) = &scene.search {
        row.text(
            &format!(
                "Shaded by the best route through each cell · {} walks tried, {} pruned",
                layer.walks_tried, layer.walks_pruned
            ),
            GAP,
        );
        row.line("runners-up", palette.faint, false);
    }
    if scene.shows_own_belief {
        row.text("In the fog: the bot's own belief", GAP);
    }
    if scene.trails.is_some() {
        row.text("A digit is the pac that ate there", GAP);
    }
    if scene.routes.iter().any(|route| !route.is_alternative) {
        row.line("played", palette.teams[scene.side], false);
    }
    if has_preview || scene.routes.iter().any(|route| route.is_alternative) {
        row.line(
            if scene.shows_better_move && !has_preview { "better" } else { "alternative" },
            palette.accent,
            true,
        );
    }
    let mut shape = Shape::Vec(row.shapes);
    shape.translate(vec2(
        (rect.center().x - (row.next.x - GAP) / 2.0).max(rect.left()).round(),
        0.0,
    ));
    painter.add(shape);
}

impl Row<'_> {
    fn text(&mut self, text: &str, gap: f32) {
        let galley =
            self.painter.layout_no_wrap(text.to_owned(), regular(SMALL), self.palette.faint);
        let rect = Align2::LEFT_CENTER.anchor_size(self.next, galley.size());
        self.shapes.push(Shape::galley(rect.min, galley, self.palette.faint));
        self.next.x = rect.right() + gap;
    }

    fn line(&mut self, meaning: &str, colour: Color32, is_dashed: bool) {
        let ends = [self.next, self.next + vec2(20.0, 0.0)];
        let stroke = Stroke::new(2.5, colour);
        self.shapes.extend(Shape::dashed_line(
            &ends,
            stroke,
            if is_dashed { 5.0 } else { 20.0 },
            2.5,
        ));
        self.next.x += 26.0;
        self.text(meaning, GAP);
    }

    fn scale(&mut self, heat: &Heat) {
        let origin =
            if heat.origin.is_empty() { String::new() } else { format!(" ({})", heat.origin) };
        self.text(&format!("{}{origin}", heat.title), 10.0);
        let reach = brief(heat.reach);
        let (lowest, ends) = if heat.is_chance {
            (0.0, ["0%".to_owned(), "100%".to_owned()])
        } else {
            (-1.0, [format!("−{reach}"), format!("+{reach}")])
        };
        self.text(&ends[0], 5.0);
        let mut gradient = Mesh::default();
        for step in 0..=16u8 {
            let share = f32::from(step) / 16.0;
            let colour = heat_colour(self.palette, heat.is_chance, egui::lerp(lowest..=1.0, share));
            for y in [-3.5, 3.5] {
                gradient.colored_vertex(self.next + vec2(share * SCALE_WIDTH, y), colour);
            }
        }
        (2..gradient.vertices.len() as u32)
            .for_each(|corner| gradient.add_triangle(corner - 2, corner - 1, corner));
        self.shapes.push(gradient.into());
        self.next.x += SCALE_WIDTH + 5.0;
        self.text(&ends[1], GAP);
    }
}
