//! The lines under the board that say what its colours and lines mean.

use egui::{pos2, vec2, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2};

use super::floor::{heat_colour, paint_hatching};
use crate::app::model::heat::Heat;
use crate::app::model::scene::Scene;
use crate::app::views::theme::{regular, Palette, SMALL};

pub const LINE_HEIGHT: f32 = 20.0;
const GAP: f32 = 14.0;
const SYMBOL_WIDTH: f32 = 20.0;

/// A small sample of something on the board.
enum Symbol {
    Sight,
    Barrier,
    Solid(Color32),
    Dashed(Color32),
    Dot(Color32),
    Ring(Color32),
    Cross,
    Digit,
}

struct Legend<'a> {
    painter: &'a Painter,
    palette: &'a Palette,
}

/// The height that it needs on a board of this width.
pub fn height(width: f32) -> f32 {
    LINE_HEIGHT * if width < 1100.0 { 2.0 } else { 1.0 }
}

pub fn paint(painter: &Painter, palette: &Palette, rect: Rect, scene: &Scene, has_preview: bool) {
    let legend = Legend { painter, palette };
    let keys = keys(palette, scene, has_preview);
    let keys_width: f32 =
        keys.iter().map(|(_, text)| SYMBOL_WIDTH + legend.width(text) + GAP).sum();
    let scale_width = scene.heat.as_ref().map_or(0.0, |heat| legend.scale_width(heat) + GAP);
    let left_for = |width: f32| (rect.center().x - (width - GAP) / 2.0).max(rect.left()).round();

    let top_line = rect.top() + LINE_HEIGHT / 2.0;
    let mut scale_at = pos2(left_for(scale_width + keys_width), top_line);
    let mut next = scale_at + vec2(scale_width, 0.0);
    if scale_width + keys_width > rect.width() {
        scale_at.x = left_for(scale_width);
        next = pos2(left_for(keys_width), top_line + LINE_HEIGHT);
    }
    if let Some(heat) = &scene.heat {
        legend.scale(scale_at, heat);
    }
    for (symbol, text) in keys {
        legend.symbol(next, &symbol);
        next.x = legend.text(next + vec2(SYMBOL_WIDTH, 0.0), text).right() + GAP;
    }
}

fn keys(palette: &Palette, scene: &Scene, has_preview: bool) -> Vec<(Symbol, &'static str)> {
    let team = palette.teams[scene.side];
    let mut keys = Vec::new();
    if scene.in_sight.iter().next().is_some() {
        keys.push((Symbol::Sight, "in sight"));
    }
    if !scene.reasons.barriers.is_empty() {
        keys.push((Symbol::Barrier, "may not enter"));
    }
    if scene.routes.iter().any(|route| !route.is_alternative) {
        keys.push((Symbol::Solid(team), "planned"));
    }
    if scene.routes.iter().any(|route| route.cells.len() > 2 && route.ends_fast_turn(2)) {
        keys.push((Symbol::Dot(team), "end of a fast turn"));
    }
    if has_preview {
        keys.push((Symbol::Dashed(palette.accent), "pointed at"));
    } else if scene.routes.iter().any(|route| route.is_alternative) {
        let meaning = if scene.shows_better_move { "better" } else { "alternative" };
        keys.push((Symbol::Dashed(palette.accent), meaning));
    }
    if scene.trails.is_some() {
        keys.push((Symbol::Digit, "the pac that ate there"));
    }
    if !scene.suspected_enemies.is_empty() {
        let enemy = palette.teams[scene.side.opponent()];
        keys.push((Symbol::Ring(enemy), "the bot suspects an enemy"));
    }
    if !scene.mistakes.phantom_pellets.is_empty() {
        let meaning = match scene.is_own_belief {
            true => "believed in, but gone",
            false => "pacscope's guess is wrong (not this bot's)",
        };
        keys.push((Symbol::Cross, meaning));
    }
    keys
}

impl Legend<'_> {
    fn width(&self, text: &str) -> f32 {
        self.painter.layout_no_wrap(text.to_owned(), regular(SMALL), self.palette.faint).size().x
    }

    fn text(&self, left: Pos2, text: &str) -> Rect {
        self.painter.text(left, Align2::LEFT_CENTER, text, regular(SMALL), self.palette.faint)
    }

    fn step_width(&self, heat: &Heat) -> f32 {
        let labels = heat.scale.steps.iter().map(|step| self.width(&heat.scale.label(step.value)));
        labels.fold(14.0, f32::max) + 10.0
    }

    fn scale_width(&self, heat: &Heat) -> f32 {
        self.width(&heat.title) + 8.0 + self.step_width(heat) * heat.scale.steps.len() as f32
    }

    fn scale(&self, left: Pos2, heat: &Heat) {
        let width = self.step_width(heat);
        let mut next = self.text(left, &heat.title).right_center() + vec2(8.0, 0.0);
        for step in &heat.scale.steps {
            let tile = Align2::LEFT_CENTER.anchor_size(next, vec2(width - 2.0, 15.0));
            self.painter.rect_filled(tile, 3.0, heat_colour(self.palette, step.level));
            let label = heat.scale.label(step.value);
            self.painter.text(
                tile.center(),
                Align2::CENTER_CENTER,
                label,
                regular(SMALL),
                self.palette.ink,
            );
            next.x += width;
        }
    }

    fn symbol(&self, left: Pos2, symbol: &Symbol) {
        let Self { painter, palette } = *self;
        let square = Align2::LEFT_CENTER.anchor_size(left + vec2(1.0, 0.0), Vec2::splat(14.0));
        let ends = [left, left + vec2(SYMBOL_WIDTH - 4.0, 0.0)];
        match *symbol {
            Symbol::Sight => {
                painter.rect_filled(square, 3.0, palette.sight);
            }
            Symbol::Barrier => paint_hatching(painter, palette, square),
            Symbol::Solid(colour) => {
                painter.line_segment(ends, Stroke::new(2.5, colour));
            }
            Symbol::Dashed(colour) => {
                painter.extend(Shape::dashed_line(&ends, Stroke::new(2.5, colour), 3.5, 2.5));
            }
            Symbol::Dot(colour) => {
                painter.circle_filled(square.center(), 3.5, colour);
            }
            Symbol::Ring(colour) => {
                painter.circle_stroke(square.center(), 5.0, Stroke::new(1.5, colour));
            }
            Symbol::Cross => {
                let arms = square.shrink(3.0);
                let stroke = Stroke::new(1.5, palette.bad);
                painter.line_segment([arms.left_top(), arms.right_bottom()], stroke);
                painter.line_segment([arms.left_bottom(), arms.right_top()], stroke);
            }
            Symbol::Digit => {
                self.text(square.left_center() + vec2(4.0, 0.0), "1");
            }
        }
    }
}
