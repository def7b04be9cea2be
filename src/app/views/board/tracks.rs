//! Routes. They keep to the right of their corridor, so that those that meet or double back lie side by side.

use std::collections::BTreeMap;

use egui::{Color32, Pos2, Shape, Stroke, Vec2};

use super::Canvas;
use crate::app::model::scene::Track;
use crate::game::cell::Cell;
use crate::game::pac::PacId;

/// Where each further route over one move runs, as a share of a cell to the right of the middle.
const LANES: [f32; 4] = [0.24, 0.39, 0.09, 0.5];
/// The last step of a long route is still this opaque.
const FAINTEST: f32 = 0.38;

/// One move of a route on the screen. Through a tunnel it has two pieces.
struct Leg {
    pieces: Vec<[Pos2; 2]>,
    heading: Vec2,
}

impl Canvas<'_> {
    pub(super) fn tracks(&self, tracks: &[Track], selected: Option<PacId>) {
        let mut traffic = BTreeMap::new();
        // The selected pac takes the first lane, and is drawn on top.
        let mut order: Vec<&Track> = tracks.iter().collect();
        order.sort_by_key(|track| Some(track.pac) != selected);
        let laid_out: Vec<_> =
            order.into_iter().map(|track| (track, self.legs(&track.cells, &mut traffic))).collect();
        for (track, legs) in laid_out.into_iter().rev() {
            let is_prominent = selected.is_none_or(|pac| pac == track.pac);
            let width = (self.grid.size() * if is_prominent { 0.12 } else { 0.07 })
                .clamp(if is_prominent { 2.5 } else { 1.6 }, 6.0);
            let colour = |step: usize| {
                let opacity = FAINTEST + (1.0 - FAINTEST) * track.strengths[step].clamp(0.0, 1.0).sqrt();
                self.palette.routes[track.pac].gamma_multiply(opacity)
            };
            self.stroke_legs(&legs, width, track.is_what_if, colour);
        }
    }

    /// A route that the user is pointing at in a list.
    pub(super) fn preview(&self, cells: &[Cell]) {
        let mut traffic = cells.windows(2).map(|pair| ((pair[0], pair[1]), 2)).collect();
        let width = (self.grid.size() * 0.11).clamp(1.5, 6.0);
        self.stroke_legs(&self.legs(cells, &mut traffic), width, true, |_| self.palette.edited);
    }

    /// `traffic` counts the routes that have made each move so far.
    fn legs(&self, cells: &[Cell], traffic: &mut BTreeMap<(Cell, Cell), usize>) -> Vec<Leg> {
        let size = self.grid.size();
        let keep_right = |pair: &[Cell]| {
            let earlier = traffic.entry((pair[0], pair[1])).or_default();
            *earlier += 1;
            -self.grid.heading(pair[0], pair[1]).rot90() * LANES[(*earlier - 1) % LANES.len()] * size
        };
        let offsets: Vec<Vec2> = cells.windows(2).map(keep_right).collect();
        let leg = |(step, pair): (usize, &[Cell])| {
            let (heading, offset) = (self.grid.heading(pair[0], pair[1]), offsets[step]);
            // At a corner, the leg runs on to the lane of the next.
            let shift = |other: usize| {
                offset + offsets.get(other).map_or(Vec2::ZERO, |lane| heading * heading.dot(*lane))
            };
            let (start, end) = (self.grid.centre(pair[0]), self.grid.centre(pair[1]));
            let (from, to) = (start + shift(step.wrapping_sub(1)), end + shift(step + 1));
            let to_edge = heading * size * 0.5;
            let is_tunnel = start.distance(end) > 1.5 * size;
            let pieces = if is_tunnel {
                vec![[from, start + offset + to_edge], [end + offset - to_edge, to]]
            } else {
                vec![[from, to]]
            };
            Leg { pieces, heading }
        };
        cells.windows(2).enumerate().map(leg).collect()
    }

    fn stroke_legs(&self, legs: &[Leg], width: f32, is_dashed: bool, colour: impl Fn(usize) -> Color32) {
        let dash = self.grid.size() / 4.0;
        let mut tip: Option<Pos2> = None;
        for (step, leg) in legs.iter().enumerate() {
            let stroke = Stroke::new(width, colour(step));
            let u_turn = tip.map(|tip| [tip, leg.pieces[0][0]]).filter(|[from, to]| from.distance(*to) > 0.5);
            for piece in u_turn.iter().chain(&leg.pieces) {
                if is_dashed {
                    self.painter.extend(Shape::dashed_line(piece, stroke, dash * 1.2, dash * 0.8));
                } else {
                    self.painter.line_segment(*piece, stroke);
                }
                tip = Some(piece[1]);
            }
        }
        if let Some((tip, leg)) = tip.zip(legs.last()) {
            let (ahead, aside) = (leg.heading * width * 2.6, leg.heading.rot90() * width * 1.6);
            self.painter.add(Shape::convex_polygon(
                vec![tip + aside, tip + ahead, tip - aside],
                colour(legs.len() - 1),
                Stroke::NONE,
            ));
        }
    }
}
