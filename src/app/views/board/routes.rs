//! Routes, with their direction and their time. A planned one has its team's colour, and an
//! alternative is dashed in the accent colour.

use std::collections::BTreeSet;

use egui::{Align2, Color32, Pos2, Shape, Stroke, Vec2};

use super::canvas::Canvas;
use crate::app::model::scene::{RouteLine, Scene};
use crate::app::views::theme::bold;
use crate::game::cell::{Cell, CellSet};

/// How far each lane is from the middle of a corridor, as a share of a cell.
const LANES: [f32; 5] = [0.0, -0.2, 0.2, -0.34, 0.34];
/// Cells of at least this many points have room for the number of a step.
const SIZE_FOR_STEP_NUMBERS: f32 = 17.0;

/// One route as it is drawn.
struct Pen<'a> {
    route: &'a RouteLine,
    stroke: Stroke,
    /// From the middle of the cells to its lane.
    shift: Vec2,
}

impl Canvas<'_> {
    /// The route that is pointed at has the step numbers, or else the selected pac's.
    pub(super) fn routes(&self, scene: &Scene, preview: &[Cell]) {
        let previewed = scene.route_of_selected(preview);
        let mut routes: Vec<&RouteLine> = scene.routes.iter().collect();
        routes.sort_by_key(|route| (Some(route.pac) != scene.selected, !route.is_alternative));
        if let Some(previewed) = &previewed {
            routes.retain(|route| route.cells != previewed.cells);
            routes.insert(0, previewed);
        }
        routes.retain(|route| route.cells.len() > 1);

        let pens = self.pens(scene, &routes);
        for pen in pens.iter().rev() {
            self.line(pen);
            self.arrowheads(pen);
            self.turn_ends(pen);
        }
        if let Some(first) = pens.first().filter(|pen| Some(pen.route.pac) == scene.selected) {
            self.step_numbers(first);
        }
    }

    /// Each route takes the first lane in which it shares no step with an earlier one.
    fn pens<'a>(&self, scene: &Scene, routes: &[&'a RouteLine]) -> Vec<Pen<'a>> {
        let size = self.grid.size();
        let mut lanes = LANES.map(|_| BTreeSet::new());
        let mut pens = Vec::new();
        for &route in routes {
            let steps: BTreeSet<[Cell; 2]> = route
                .cells
                .windows(2)
                .map(|step| [step[0].min(step[1]), step[0].max(step[1])])
                .collect();
            let lane = lanes.iter().position(|taken| taken.is_disjoint(&steps)).unwrap_or(0);
            lanes[lane].extend(steps);
            let colour = if route.is_alternative {
                self.palette.accent
            } else {
                self.palette.teams[scene.side]
            };
            let stroke = match Some(route.pac) == scene.selected {
                true => Stroke::new((size * 0.09).clamp(2.2, 4.0), colour),
                false => Stroke::new(self.hairline(), colour.gamma_multiply(0.75)),
            };
            pens.push(Pen { route, stroke, shift: Vec2::splat(LANES[lane] * size) });
        }
        pens
    }

    fn line(&self, pen: &Pen<'_>) {
        let size = self.grid.size();
        for points in self.stretches(&pen.route.cells, pen.shift) {
            if pen.route.is_alternative {
                self.painter.extend(Shape::dashed_line(
                    &points,
                    pen.stroke,
                    size * 0.14,
                    size * 0.11,
                ));
            } else {
                self.painter.add(Shape::line(points, pen.stroke));
            }
        }
    }

    /// On every second step, and at the end.
    fn arrowheads(&self, pen: &Pen<'_>) {
        let steps = pen.route.cells.len() - 1;
        for (index, step) in pen.route.cells.windows(2).enumerate() {
            let heading = self.grid.heading(step[0], step[1]);
            let end = self.grid.centre(step[1]) + pen.shift;
            if index + 1 == steps || index % 2 == 1 {
                let back =
                    if index + 1 == steps && !self.has_step_numbers(pen) { 0.0 } else { 0.5 };
                self.arrowhead(end - heading * self.grid.size() * back, heading, pen.stroke);
            }
        }
    }

    fn has_step_numbers(&self, pen: &Pen<'_>) -> bool {
        self.grid.size() >= SIZE_FOR_STEP_NUMBERS && pen.stroke.width > self.hairline()
    }

    fn arrowhead(&self, centre: Pos2, heading: Vec2, stroke: Stroke) {
        let tip = heading * (stroke.width * 0.9 + 2.4);
        let corners = vec![centre + tip, centre - tip - tip.rot90(), centre - tip + tip.rot90()];
        self.painter.add(Shape::convex_polygon(corners, stroke.color, Stroke::NONE));
    }

    /// A dot where a fast pac ends each of its turns.
    fn turn_ends(&self, pen: &Pen<'_>) {
        for (step, &cell) in pen.route.cells.iter().enumerate() {
            if pen.route.ends_fast_turn(step) {
                let centre = self.grid.centre(cell) + pen.shift;
                self.painter.circle_filled(centre, pen.stroke.width + 1.2, pen.stroke.color);
            }
        }
    }

    /// A cell that is entered twice has its first number. The end of a fast turn is filled.
    fn step_numbers(&self, pen: &Pen<'_>) {
        if !self.has_step_numbers(pen) {
            return;
        }
        let radius = (self.grid.size() * 0.21).clamp(6.0, 11.0);
        let font = bold((radius * 1.2).round().max(8.0));
        let colour = pen.stroke.color;
        let mut numbered = CellSet::from_iter([pen.route.cells[0]]);
        for (step, &cell) in pen.route.cells.iter().enumerate() {
            if !numbered.insert(cell) {
                continue;
            }
            let [fill, ink] = match pen.route.ends_fast_turn(step) {
                true => [colour, self.palette.floor],
                false => [self.palette.floor, colour],
            };
            let centre = self.grid.centre(cell) + pen.shift;
            self.painter.circle(centre, radius, fill, Stroke::new(1.0, colour));
            self.painter.text(centre, Align2::CENTER_CENTER, step, font.clone(), ink);
        }
    }

    /// The walks that the search tried, as thin lines.
    pub(super) fn walks(&self, walks: &[Vec<Cell>]) {
        let colour: Color32 = self.palette.faint.lerp_to_gamma(self.palette.floor, 0.35);
        let stroke = Stroke::new(self.hairline(), colour);
        for walk in walks {
            self.painter.extend(
                self.stretches(walk, Vec2::ZERO).into_iter().map(|it| Shape::line(it, stroke)),
            );
            if let [.., from, to] = walk[..] {
                self.arrowhead(self.grid.centre(to), self.grid.heading(from, to), stroke);
            }
        }
    }

    /// The route as unbroken lines. It breaks where it goes through a tunnel, and where it turns
    /// straight back.
    fn stretches(&self, cells: &[Cell], shift: Vec2) -> Vec<Vec<Pos2>> {
        let mut stretches = Vec::new();
        let mut points: Vec<Pos2> = Vec::new();
        let mut last_heading = Vec2::ZERO;
        for step in cells.windows(2) {
            let heading = self.grid.heading(step[0], step[1]);
            let from = self.grid.centre(step[0]) + shift;
            let to = self.grid.centre(step[1]) + shift;
            if heading == -last_heading {
                stretches.push(std::mem::take(&mut points));
            }
            if points.is_empty() {
                points.push(from);
            }
            if from.distance(to) > 1.5 * self.grid.size() {
                let to_edge = heading * self.grid.size() * 0.5;
                points.push(from + to_edge);
                stretches.push(std::mem::replace(&mut points, vec![to - to_edge]));
            }
            points.push(to);
            last_heading = heading;
        }
        stretches.push(points);
        stretches
    }
}
