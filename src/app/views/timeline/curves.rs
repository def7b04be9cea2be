//! The curve of the shown line, and those of the lines around it from where they fork. Up is good
//! for the side shown.

use egui::{pos2, Align2, Mesh, Pos2, Rect, Shape, Stroke, Ui};

use super::axis::Axis;
use crate::analysis::review::win_chance::pass_through;
use crate::app::model::document::annotations::LineId;
use crate::app::model::open_match::OpenMatch;
use crate::app::model::reviews::{reviewed_chances, ReviewSide};
use crate::app::model::settings::Curve;
use crate::app::model::shown::Shown;
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::game::pac::Player;
use crate::game::turn::Turn;

/// Beside the original, the shown line and its parent, so many of the newest lines are drawn.
const MOST_OTHER_LINES: usize = 6;
const LEAST_LEAD_SCALE: f32 = 10.0;

pub struct Plot<'a> {
    open: &'a OpenMatch,
    axis: &'a Axis,
    pub rect: Rect,
    curve: Curve,
    /// The lines that are drawn, the shown one first.
    pub lines: Vec<LineId>,
    /// The lead at the top of the plot.
    largest_lead: f32,
    /// The win chance of the line shown.
    shown_chances: Vec<(Turn, f64)>,
}

impl<'a> Plot<'a> {
    pub fn new(shown: &Shown<'a>, curve: Curve, axis: &'a Axis, rect: Rect) -> Self {
        let open = shown.open;
        let lines = drawn_lines(open);
        let mut largest_lead = LEAST_LEAD_SCALE;
        for outline in lines.iter().map(|&id| open.tree().outline(id)) {
            // The bonus of a sole survivor would flatten the rest, so the end does not count.
            for &(_, lead) in outline.leads.iter().filter(|(turn, _)| *turn <= outline.last_turn) {
                largest_lead = largest_lead.max(lead.abs() as f32);
            }
        }
        let shown_chances = shown.review.win_chances(open);
        Self { open, axis, rect, curve, lines, largest_lead, shown_chances }
    }

    /// The line's point on each known turn.
    pub fn points(&self, id: LineId) -> Vec<(Turn, Pos2)> {
        let outline = self.open.tree().outline(id);
        let side = self.open.cursor().side;
        match self.curve {
            Curve::WinChance => {
                let is_shown = id == self.open.cursor().line;
                let chances =
                    if is_shown { self.shown_chances.clone() } else { self.other_chances(id) };
                let chances = chances.into_iter();
                chances.map(|(turn, chance)| self.point(turn, 2.0 * chance as f32 - 1.0)).collect()
            }
            Curve::Lead => {
                let scale =
                    if side == Player::Red { self.largest_lead } else { -self.largest_lead };
                let leads = outline.leads.iter();
                leads.map(|&(turn, lead)| self.point(turn, lead as f32 / scale)).collect()
            }
        }
    }

    /// The win chance of a line that is not shown. A reviewed original keeps the curve that it has
    /// by itself. Any other is bent to meet the shown line's, which a review may have bent.
    fn other_chances(&self, id: LineId) -> Vec<(Turn, f64)> {
        let side = self.open.cursor().side;
        let outline = self.open.tree().outline(id);
        if id == LineId::ORIGINAL {
            let study = self.open.tree().original.side(side).study.clone();
            if let Some(review) = self.open.cache.peek(&ReviewSide(study)) {
                return reviewed_chances(outline, side, Some(&review));
            }
        }
        let mut curve = Vec::new();
        for (turn, chance) in outline.win_chances(side) {
            curve.resize(turn.index(), None);
            curve.push(Some(chance));
        }
        let forks = [id, self.open.cursor().line].map(|id| self.first_fork(id));
        let last_shared =
            forks.into_iter().flatten().min().filter(|turn| turn.index() < curve.len());
        let meeting = self.shown_chances.iter().find(|(turn, _)| Some(*turn) == last_shared);
        pass_through(&mut curve, meeting.copied().as_slice());
        let turns = (0..).map(Turn::from_index).zip(curve);
        turns.filter_map(|(turn, chance)| Some((turn, chance?))).collect()
    }

    /// Where a line leaves the original. `None` for the original itself.
    fn first_fork(&self, id: LineId) -> Option<Turn> {
        let ancestry = self.open.tree().annotations.ancestry(id);
        ancestry.iter().map(|branch| branch.fork_turn).min()
    }

    /// `height` runs from -1 at the bottom to 1 at the top.
    fn point(&self, turn: Turn, height: f32) -> (Turn, Pos2) {
        let y = self.rect.center().y - height.clamp(-1.0, 1.0) * self.rect.height() / 2.0;
        (turn, pos2(self.axis.x(turn), y))
    }

    /// The line's curve from a turn on, in pieces that end where the file lacks turns.
    fn paths(&self, id: LineId, from: Turn) -> Vec<Vec<Pos2>> {
        let mut points = self.points(id);
        points.retain(|&(turn, _)| turn >= from);
        let pieces = points.chunk_by(|(earlier, _), (later, _)| earlier.next() == *later);
        pieces.map(|piece| piece.iter().map(|&(_, point)| point).collect()).collect()
    }

    pub fn paint(&self, ui: &Ui) {
        let palette = Palette::of(ui);
        let painter = ui.painter();
        self.paint_scale(ui);
        let shown = self.open.cursor().line;
        let shown_paths = self.paths(shown, Turn::FIRST);
        for path in &shown_paths {
            painter.add(self.area_under(path, palette));
        }
        // Up to here the shown line is the original, and one curve stands for both.
        let shared_until = self.first_fork(shown);
        for &id in &self.lines {
            let fork_turn = self.open.tree().branch(id).map(|branch| branch.fork_turn);
            for path in self.paths(id, fork_turn.or(shared_until).unwrap_or(Turn::FIRST)) {
                if fork_turn.is_none() {
                    painter.add(Shape::line(path, Stroke::new(1.2, palette.faint)));
                    continue;
                }
                let stroke = Stroke::new(1.5, palette.accent);
                painter.extend(Shape::dashed_line(&path, stroke, 5.0, 3.0));
                painter.circle_filled(path[0], 3.0, palette.accent);
            }
        }
        let colour = if shown == LineId::ORIGINAL { palette.ink } else { palette.accent };
        for path in shown_paths {
            painter.add(Shape::line(path, Stroke::new(1.8, colour)));
        }
    }

    fn paint_scale(&self, ui: &Ui) {
        let palette = Palette::of(ui);
        let lead = self.largest_lead;
        let labels = match self.curve {
            Curve::WinChance => ["100%", "50%", "0%"].map(str::to_owned),
            Curve::Lead => [format!("+{lead}"), "even".to_owned(), format!("−{lead}")],
        };
        let middle = self.rect.center().y;
        for (label, y) in
            labels.into_iter().zip([self.rect.top(), middle, self.rect.bottom() - 2.0])
        {
            let anchor = pos2(self.rect.left() - 7.0, y);
            let font = regular(SMALL - 1.0);
            ui.painter().text(anchor, Align2::RIGHT_CENTER, label, font, palette.faint);
        }
        ui.painter().hline(self.rect.x_range(), middle, Stroke::new(1.0, palette.divider));
    }

    /// The area between a curve and the middle, in the colour of whoever is ahead.
    fn area_under(&self, curve: &[Pos2], palette: &Palette) -> Mesh {
        let middle = self.rect.center().y;
        let mut area = Mesh::default();
        for pair in curve.windows(2) {
            let [from, to] = [pair[0], pair[1]];
            if (from.y - middle) * (to.y - middle) < 0.0 {
                let crossing = from.lerp(to, (middle - from.y) / (to.y - from.y));
                self.fill_under(&mut area, from, crossing, palette);
                self.fill_under(&mut area, crossing, to, palette);
            } else {
                self.fill_under(&mut area, from, to, palette);
            }
        }
        area
    }

    /// For a piece of the curve that stays on one side of the middle.
    fn fill_under(&self, area: &mut Mesh, from: Pos2, to: Pos2, palette: &Palette) {
        let middle = self.rect.center().y;
        let side = self.open.cursor().side;
        let leader = if from.y + to.y < 2.0 * middle { side } else { side.opponent() };
        let first = area.vertices.len() as u32;
        for corner in [from, to, pos2(to.x, middle), pos2(from.x, middle)] {
            area.colored_vertex(corner, palette.teams[leader].gamma_multiply(0.33));
        }
        area.add_triangle(first, first + 1, first + 2);
        area.add_triangle(first, first + 2, first + 3);
    }
}

fn drawn_lines(open: &OpenMatch) -> Vec<LineId> {
    let tree = open.tree();
    let mut lines = vec![open.cursor().line];
    let compared = open.view.compared.as_ref().map(|(id, _)| *id);
    let parent = tree.branch(open.cursor().line).map(|branch| branch.parent);
    let newest = tree.branches().iter().rev().take(MOST_OTHER_LINES).map(|branch| branch.id);
    for id in [LineId::ORIGINAL].into_iter().chain(compared).chain(parent).chain(newest) {
        if !lines.contains(&id) {
            lines.push(id);
        }
    }
    lines
}
