//! The curve of the shown line, and those of the other lines from where they fork. Up is good for
//! the side shown.

use egui::{pos2, vec2, Align2, Mesh, Pos2, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo};

use super::axis::Axis;
use crate::app::action::{Action, Outbox};
use crate::app::model::line::Line;
use crate::app::model::match_tree::LineId;
use crate::app::model::result::result_text;
use crate::app::model::settings::Curve;
use crate::app::model::State;
use crate::app::views::drawer::lines::line_menu;
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::game::pac::Player;
use crate::game::turn::Turn;

const LABEL_HEIGHT: f32 = 14.0;
const LONGEST_LABEL: usize = 28;

pub struct Plot<'a> {
    axis: &'a Axis,
    pub rect: Rect,
    curve: Curve,
    side: Player,
    /// The lead at the top of the plot.
    largest_lead: f32,
}

impl<'a> Plot<'a> {
    pub fn new(state: &State, axis: &'a Axis, rect: Rect) -> Self {
        // The bonus of a sole survivor would flatten the rest of the curve, so the last point does
        // not set the scale.
        let lines = state.tree.line_ids().map(|id| &state.tree.line(id).replay);
        let leads = lines
            .flat_map(|replay| replay.leads().take_while(|&(turn, _)| turn <= replay.last_turn()));
        let largest_lead = leads.map(|(_, lead)| lead.abs() as f32).fold(10.0, f32::max);
        Self { axis, rect, curve: state.preferences.curve, side: state.cursor.side, largest_lead }
    }

    /// The line's point on each known turn.
    pub fn points(&self, line: &Line) -> Vec<(Turn, Pos2)> {
        let sign = if self.side == Player::Red { 1.0 } else { -1.0 };
        let heights: Vec<(Turn, f32)> = match self.curve {
            Curve::WinChance => {
                let heights = line
                    .side(self.side)
                    .win_chances
                    .iter()
                    .map(|&chance| 2.0 * chance as f32 - 1.0);
                (0..).map(Turn::from_index).zip(heights).collect()
            }
            Curve::Lead => line
                .replay
                .leads()
                .map(|(turn, lead)| (turn, sign * lead as f32 / self.largest_lead))
                .collect(),
        };
        let y =
            |height: f32| self.rect.center().y - height.clamp(-1.0, 1.0) * self.rect.height() / 2.0;
        heights
            .into_iter()
            .map(|(turn, height)| (turn, pos2(self.axis.x(turn), y(height))))
            .collect()
    }

    pub fn paint(&self, ui: &Ui, state: &State) {
        let (palette, painter) = (Palette::of(ui), ui.painter());
        let labels = match self.curve {
            Curve::WinChance => ["100%", "50%", "0%"].map(str::to_owned),
            Curve::Lead => [
                format!("+{}", self.largest_lead),
                "even".to_owned(),
                format!("−{}", self.largest_lead),
            ],
        };
        for (label, y) in labels.into_iter().zip([
            self.rect.top(),
            self.rect.center().y,
            self.rect.bottom() - 2.0,
        ]) {
            painter.text(
                pos2(self.rect.left() - 7.0, y),
                Align2::RIGHT_CENTER,
                label,
                regular(SMALL - 1.0),
                palette.faint,
            );
        }
        painter.hline(self.rect.x_range(), self.rect.center().y, Stroke::new(1.0, palette.divider));

        let shown: Vec<Pos2> =
            self.points(state.line()).into_iter().map(|(_, point)| point).collect();
        painter.add(self.area_under(&shown, palette));
        for id in state.tree.line_ids().filter(|&id| id != state.cursor.line) {
            match state.tree.branch(id) {
                Some(branch) => {
                    let own = self
                        .points(&branch.line)
                        .into_iter()
                        .filter(|&(turn, _)| turn >= branch.fork_turn);
                    let points: Vec<Pos2> = own.map(|(_, point)| point).collect();
                    painter.extend(Shape::dashed_line(
                        &points,
                        Stroke::new(1.5, palette.accent),
                        5.0,
                        3.0,
                    ));
                }
                None => {
                    let points = self
                        .points(&state.tree.original)
                        .into_iter()
                        .map(|(_, point)| point)
                        .collect();
                    painter.add(Shape::line(points, Stroke::new(1.2, palette.faint)));
                }
            }
        }
        let colour =
            if state.cursor.line == LineId::ORIGINAL { palette.ink } else { palette.accent };
        painter.add(Shape::line(shown, Stroke::new(1.8, colour)));
        for branch in state.tree.branches() {
            let fork =
                self.points(&branch.line).into_iter().find(|&(turn, _)| turn == branch.fork_turn);
            painter.extend(fork.map(|(_, point)| Shape::circle_filled(point, 3.0, palette.accent)));
        }
    }

    /// The area between a curve and the middle, in the colour of whoever is ahead.
    fn area_under(&self, curve: &[Pos2], palette: &Palette) -> Mesh {
        let (mut area, middle) = (Mesh::default(), self.rect.center().y);
        for pair in curve.windows(2) {
            let crosses = (pair[0].y - middle) * (pair[1].y - middle) < 0.0;
            let crossing = crosses
                .then(|| pair[0].lerp(pair[1], (middle - pair[0].y) / (pair[1].y - pair[0].y)));
            let parts: Vec<Pos2> =
                [Some(pair[0]), crossing, Some(pair[1])].into_iter().flatten().collect();
            for part in parts.windows(2) {
                let leader = if part[0].y + part[1].y < 2.0 * middle {
                    self.side
                } else {
                    self.side.opponent()
                };
                let first = area.vertices.len() as u32;
                for corner in [part[0], part[1], pos2(part[1].x, middle), pos2(part[0].x, middle)] {
                    area.colored_vertex(corner, palette.teams[leader].gamma_multiply(0.33));
                }
                area.add_triangle(first, first + 1, first + 2);
                area.add_triangle(first, first + 2, first + 3);
            }
        }
        area
    }

    /// Names each line at its end. A label that finds no free place is left to the Lines tab.
    pub fn labels_ui(&self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        if state.tree.branches().is_empty() {
            return;
        }
        let (palette, mut taken) = (Palette::of(ui), Vec::<Rect>::new());
        let others = state.tree.line_ids().filter(|&id| id != state.cursor.line);
        for id in std::iter::once(state.cursor.line).chain(others) {
            let line = state.tree.line(id);
            let Some(&(_, end)) = self.points(line).last() else { continue };
            let name: String = state.tree.line_name(id).chars().take(LONGEST_LABEL).collect();
            let text = format!("{name}: {}", result_text(&line.replay, self.side));
            let colour = if id == LineId::ORIGINAL { palette.ink } else { palette.accent };
            let galley = ui.painter().layout_no_wrap(text.clone(), regular(SMALL), colour);
            let size = vec2(galley.size().x + 10.0, LABEL_HEIGHT);
            let left = (end.x + 4.0).min(self.rect.right() - size.x);
            let rows = (0..=(self.rect.height() / LABEL_HEIGHT) as u8)
                .map(|row| self.rect.top() + f32::from(row) * LABEL_HEIGHT);
            let places = rows.map(|y| Align2::LEFT_CENTER.anchor_size(pos2(left, y), size));
            let free = places
                .filter(|place| taken.iter().all(|other| !other.shrink(0.5).intersects(*place)));
            let Some(place) = free.min_by(|a, b| {
                (a.center().y - end.y).abs().total_cmp(&(b.center().y - end.y).abs())
            }) else {
                continue;
            };
            taken.push(place);

            let response = ui.interact(place, ui.scope_id().with(("line", id.0)), Sense::click());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &text));
            let is_lit = id == state.cursor.line || response.hovered();
            ui.painter().rect_filled(
                place,
                LABEL_HEIGHT / 2.0,
                if is_lit { palette.selected } else { palette.card },
            );
            ui.painter().galley(place.center() - galley.size() / 2.0, galley, colour);
            response.context_menu(|ui| line_menu(ui, state, id, out));
            if response
                .on_hover_text(
                    "Click to show this line. Right-click to compare, rename or delete it",
                )
                .clicked()
            {
                out.send(Action::ShowLine(id));
            }
        }
    }
}
