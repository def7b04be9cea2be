//! The words on the board: a badge on each option's first step, and a callout on whatever stopped
//! the pac. Each is put where it covers least.

use std::sync::Arc;

use egui::{vec2, Align2, Color32, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2};

use super::canvas::Canvas;
use super::grid::unit_vector;
use crate::analysis::words::number;
use crate::app::model::scene::reasons::{Badge, CauseMark};
use crate::app::model::scene::Scene;
use crate::app::views::theme::{bold, regular, Palette, BODY, SMALL};

/// Cells of at least this many points have room for a direction's name beside its score.
const SIZE_FOR_NAMES: f32 = 26.0;
const CALLOUT_WIDTH: f32 = 190.0;
pub const CARD_NUMBER_RADIUS: f32 = 8.0;
/// Covering a point of something that matters is as bad as standing this much further off.
const COST_OF_COVERING: f32 = 1.5;
/// How much it matters to cover any part of the maze. A callout leaves it if there is room nearby.
const WEIGHT_OF_MAZE: f32 = 0.015;

/// The number that ties a cause on the board to its card.
pub fn paint_card_number(painter: &Painter, palette: &Palette, centre: Pos2, card: usize) {
    painter.circle_filled(centre, CARD_NUMBER_RADIUS, palette.cause);
    painter.text(centre, Align2::CENTER_CENTER, card, bold(SMALL), Color32::BLACK);
}

/// Finds free places on the board.
struct Placer {
    board: Rect,
    /// What should stay visible, and how much that matters.
    taken: Vec<(Rect, f32)>,
}

impl Placer {
    /// The place for something of `size`: at `wanted` if that is free, and else near it.
    fn place(&mut self, wanted: Pos2, size: Vec2) -> Rect {
        let mut best = (f32::INFINITY, Rect::from_center_size(wanted, size));
        for row in -12..=12_i8 {
            for column in -8..=8_i8 {
                let offset = vec2(f32::from(column) * size.x / 6.0, f32::from(row) * 9.0);
                let rect = Rect::from_center_size(wanted + offset, size);
                let cost = rect.distance_to_pos(wanted) + offset.length() / 2.0 + self.cover(rect);
                if cost < best.0 && self.board.contains_rect(rect) {
                    best = (cost, rect);
                }
            }
        }
        self.taken.push((best.1.expand(2.0), 1.0));
        best.1
    }

    fn cover(&self, rect: Rect) -> f32 {
        let overlapping = self.taken.iter().filter(|(other, _)| other.intersects(rect));
        overlapping
            .map(|(other, weight)| other.intersect(rect).area() * weight * COST_OF_COVERING)
            .sum()
    }
}

impl Canvas<'_> {
    /// Gives the place of each badge.
    pub(super) fn labels(&self, scene: &Scene) -> Vec<Rect> {
        let reasons = &scene.reasons;
        let mut placer = self.placer(scene);
        for cause in &reasons.causes {
            self.outlines(&[cause.cell], self.palette.cause);
        }
        let badges: Vec<Rect> =
            reasons.badges.iter().map(|badge| self.badge(badge, &mut placer)).collect();
        if let Some((cell, text)) = reasons.standing {
            self.standing_label(self.grid.centre(cell), text, &mut placer);
        }
        placer.taken.push((self.grid.bounds(), WEIGHT_OF_MAZE));
        for cause in &reasons.causes {
            self.callout(cause, &badges, &mut placer);
        }
        badges
    }

    fn placer(&self, scene: &Scene) -> Placer {
        let reasons = &scene.reasons;
        let pacs = scene.pacs.iter().map(|mark| mark.pac.cell);
        let away_from_badges = reasons
            .causes
            .iter()
            .map(|cause| cause.cell)
            .filter(|&cell| reasons.barriers.iter().any(|barrier| barrier.cell == cell));
        let mut taken: Vec<(Rect, f32)> =
            pacs.chain(away_from_badges).map(|cell| (self.grid.rect(cell), 1.0)).collect();
        let barriers = reasons.barriers.iter().map(|barrier| barrier.cell);
        taken.extend(barriers.map(|cell| (self.grid.rect(cell), 0.5)));
        Placer { board: self.painter.clip_rect().shrink(2.0), taken }
    }

    fn is_in_view(&self, point: Pos2) -> bool {
        self.painter.clip_rect().contains(point)
    }

    fn badge(&self, badge: &Badge, placer: &mut Placer) -> Rect {
        let palette = self.palette;
        let first_step = self.grid.centre(badge.cell);
        if !self.is_in_view(first_step) {
            return Rect::NOTHING;
        }
        let score = badge.score.map(number).unwrap_or_default();
        let text = match self.grid.size() >= SIZE_FOR_NAMES || badge.card.is_some() {
            true => format!("{} {score}", badge.direction.name()),
            false => score,
        };
        let [fill, ink] = match badge {
            Badge { is_picked: true, .. } => [palette.accent, palette.floor],
            Badge { is_chosen: true, .. } => [palette.ink, palette.floor],
            _ => [palette.card, palette.ink],
        };
        let galley = self.painter.layout_no_wrap(text.trim_end().to_owned(), bold(SMALL), ink);
        let number_width = if badge.card.is_some() { 2.0 * CARD_NUMBER_RADIUS - 2.0 } else { 0.0 };
        let size = vec2(galley.size().x + number_width + 12.0, 18.0);

        // A badge that is wider than its cell reaches away from the pac.
        let overhang = ((size - Vec2::splat(self.grid.size())) / 2.0).max(Vec2::ZERO);
        let rect = placer.place(first_step + unit_vector(badge.direction) * overhang, size);
        self.leader(rect, first_step, palette.faint);
        self.painter.rect(rect, 9.0, fill, Stroke::new(1.0, palette.faint), StrokeKind::Inside);
        self.paint_centred(rect.with_min_x(rect.left() + number_width), galley);
        if let Some(card) = badge.card {
            paint_card_number(&self.painter, palette, rect.left_center() + vec2(9.0, 0.0), card);
        }
        rect
    }

    fn callout(&self, cause: &CauseMark, badges: &[Rect], placer: &mut Placer) {
        let palette = self.palette;
        let target = self.grid.centre(cause.cell);
        let galley = self.painter.layout(
            cause.label.clone(),
            regular(BODY - 1.0),
            palette.ink,
            CALLOUT_WIDTH,
        );
        let pitch = 2.0 * CARD_NUMBER_RADIUS + 2.0;
        let numbers_width = pitch * cause.cards.len() as f32;
        let size = galley.size() + vec2(numbers_width + 16.0, 10.0);
        // A cause that is out of view is named at the edge nearest to it.
        let rect = placer.place(placer.board.shrink2(size / 2.0).clamp(target), size);

        let badge = badges.iter().find(|badge| badge.contains(target));
        let pointed_at = badge.copied().unwrap_or(self.grid.rect(cause.cell));
        self.leader(rect, pointed_at.clamp(rect.center()), palette.cause);
        self.painter.rect(
            rect,
            6.0,
            palette.panel,
            Stroke::new(1.2, palette.cause),
            StrokeKind::Inside,
        );
        for (index, &card) in cause.cards.iter().enumerate() {
            let centre = rect.left_center() + vec2(13.0 + pitch * index as f32, 0.0);
            paint_card_number(&self.painter, palette, centre, card);
        }
        self.paint_centred(rect.with_min_x(rect.left() + numbers_width + 2.0), galley);
    }

    fn standing_label(&self, pac: Pos2, text: &str, placer: &mut Placer) {
        if !self.is_in_view(pac) {
            return;
        }
        let ink = self.palette.floor;
        let galley = self.painter.layout_no_wrap(text.to_owned(), bold(SMALL), ink);
        let rect = placer.place(pac, galley.size() + vec2(12.0, 4.0));
        let rim = pac + (rect.center() - pac).normalized() * self.grid.size() * 0.72;
        self.leader(rect, rim, self.palette.ink);
        self.painter.rect_filled(rect, 4.0, self.palette.ink);
        self.paint_centred(rect, galley);
    }

    /// A line from a label to what it is about, unless it lies on that.
    fn leader(&self, label: Rect, target: Pos2, colour: Color32) {
        self.painter.line_segment([label.clamp(target), target], Stroke::new(1.2, colour));
    }

    fn paint_centred(&self, rect: Rect, galley: Arc<Galley>) {
        self.painter.galley(rect.center() - galley.size() / 2.0, galley, self.palette.ink);
    }
}
