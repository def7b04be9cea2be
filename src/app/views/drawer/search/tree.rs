//! Draws a search tree: steps from left to right, a row for each branch, and thickness for the
//! walks that were tried.

use egui::epaint::CubicBezierShape;
use egui::{
    pos2, vec2, Align2, Color32, Pos2, Rect, RichText, Role, Sense, Shape, Stroke, Ui, WidgetInfo,
};

use crate::analysis::explain::search_tree::branch::{rows, Branch, End, Row};
use crate::analysis::words::{count, grouped, number};
use crate::app::action::{Action, Outbox};
use crate::app::model::log::printable;
use crate::app::model::search::ShownSearch;
use crate::app::model::shown::Shown;
use crate::app::views::board::pac::{self, Look};
use crate::app::views::theme::{regular, Palette, SMALL};
use crate::app::views::widgets::{paint_text, strong};
use crate::game::cell::Cell;
use crate::game::maze::Maze;

const ROW_HEIGHTS: std::ops::RangeInclusive<f32> = 19.0..=32.0;
const AXIS_HEIGHT: f32 = 16.0;
const ROOT_WIDTH: f32 = 26.0;
/// The room for a label after the last step.
const LABEL_WIDTH: f32 = 150.0;
const WIDEST_STEP: f32 = 70.0;

/// Where the rows and steps of one tree are.
struct Layout<'a> {
    rect: Rect,
    rows: Vec<Row<'a>>,
    row_height: f32,
    step_width: f32,
    search: &'a ShownSearch,
    maze: &'a Maze,
}

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, search: &ShownSearch, height: f32, out: &mut Outbox) {
    let rows = rows(&search.tree.branches);
    let row_height = ((height - AXIS_HEIGHT) / rows.len() as f32).floor();
    let row_height = row_height.clamp(*ROW_HEIGHTS.start(), *ROW_HEIGHTS.end());
    let size = vec2(ui.available_width(), AXIS_HEIGHT + row_height * rows.len() as f32);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let step_width = (size.x - ROOT_WIDTH - LABEL_WIDTH) / search.tree.depth.max(1) as f32;
    let maze = &shown.open.replay().maze;
    let layout =
        Layout { rect, rows, row_height, step_width: step_width.min(WIDEST_STEP), search, maze };

    layout.paint_axis(ui);
    let mut lit_cells = out.lit.clone();
    lit_cells.extend(out.was_hovered);
    let mut pointed_at = None;
    for index in 0..layout.rows.len() {
        if layout.row_ui(ui, index, out) {
            pointed_at = Some(layout.rows[index].branch);
        }
    }
    let lead = pointed_at.or(search.picked_branch()).map(Branch::best_route);
    for index in 0..layout.rows.len() {
        layout.paint_branch(ui, index, lead.unwrap_or(&search.lead), &lit_cells);
    }
    if let Some(pac) = shown.selected_pac() {
        let centre = layout.root() - vec2(11.0, 0.0);
        pac::paint(ui.painter(), Palette::of(ui), centre, 10.0, Look::icon(shown.cursor.side, pac));
    }
    layout.scroll_to_picked(ui);
}

impl Layout<'_> {
    fn x(&self, step: usize) -> f32 {
        self.rect.left() + ROOT_WIDTH + self.step_width * step as f32
    }

    fn y(&self, row: usize) -> f32 {
        self.rect.top() + AXIS_HEIGHT + self.row_height * (row as f32 + 0.65)
    }

    fn row_rect(&self, row: usize) -> Rect {
        let top = self.rect.top() + AXIS_HEIGHT + self.row_height * row as f32;
        Rect::from_x_y_ranges(self.rect.x_range(), top..=top + self.row_height)
    }

    /// Midway between the first and the last way out.
    fn root(&self) -> Pos2 {
        let first = self.rows.iter().position(|row| row.parent.is_none()).unwrap_or(0);
        let last = self.rows.iter().rposition(|row| row.parent.is_none()).unwrap_or(0);
        pos2(self.x(0), (self.y(first) + self.y(last)) / 2.0)
    }

    fn row_of(&self, branch: &Branch) -> Option<usize> {
        self.rows.iter().position(|row| std::ptr::eq(row.branch, branch))
    }

    fn paint_axis(&self, ui: &Ui) {
        let palette = Palette::of(ui);
        let depth = self.search.tree.depth;
        for step in (1..=depth).filter(|&step| step == 1 || step == depth || step % 5 == 0) {
            let label = if step == 1 { "step 1".to_owned() } else { step.to_string() };
            let top = pos2(self.x(step), self.rect.top());
            ui.painter().text(top, Align2::CENTER_TOP, label, regular(SMALL - 1.0), palette.faint);
            let line = self.rect.top() + AXIS_HEIGHT..=self.rect.bottom();
            ui.painter().vline(top.x, line, Stroke::new(1.0, palette.card));
        }
    }

    /// Says whether the row is pointed at.
    fn row_ui(&self, ui: &Ui, index: usize, out: &mut Outbox) -> bool {
        let branch = self.rows[index].branch;
        let rect = self.row_rect(index);
        let response = ui.interact(rect, ui.scope_id().with(("branch", index)), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.name(branch)));
        if response.hovered() || self.search.picked.as_deref() == Some(branch.stem()) {
            ui.painter().rect_filled(rect, 5.0, Palette::of(ui).card);
        }
        if response.clicked() {
            out.send(Action::ClickBranch(branch.stem().to_vec()));
        }
        let Some(pointer) = response.hover_pos() else { return false };
        out.preview_route(self.search.start, branch.best_route());
        out.pointed_branch = Some(branch.stem().to_vec());
        let step = ((pointer.x - self.x(0)) / self.step_width).round() as usize;
        out.lit.extend(step.checked_sub(1).and_then(|index| branch.walk.get(index)));
        response.on_hover_ui(|ui| self.tooltip_ui(ui, branch));
        true
    }

    /// Such as `down, left: -1.25, full depth`.
    fn name(&self, branch: &Branch) -> String {
        let mut ways: Vec<&str> =
            self.maze.directions(self.search.start, branch.stem()).map(|way| way.name()).collect();
        ways.dedup();
        format!("{}: {}", ways.join(", "), ending(branch))
    }

    fn tooltip_ui(&self, ui: &mut Ui, branch: &Branch) {
        ui.label(strong(self.name(branch)));
        if self.search.kind.is_none() {
            return;
        }
        if let Some(score) = branch.score {
            let steps = count(branch.best_steps, "step");
            ui.label(format!(
                "The best route in this branch has {steps}, and scores {}.",
                number(score)
            ));
        }
        ui.label(format!("Walks tried in it: {}.", grouped(branch.tried[0])));
        if branch.can_unfold {
            ui.weak(if branch.children.is_empty() {
                "Click to unfold it"
            } else {
                "Click to pick it"
            });
        }
    }

    /// `lead` is the route that stands out.
    fn paint_branch(&self, ui: &Ui, index: usize, lead: &[Cell], lit_cells: &[Cell]) {
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let Row { branch, parent } = self.rows[index];
        let y = self.y(index);
        let mut from = match parent.and_then(|parent| self.row_of(parent)) {
            Some(row) => pos2(self.x(branch.fork), self.y(row)),
            None => self.root(),
        };
        let shown_steps = if branch.children.is_empty() && !lead.starts_with(branch.stem()) {
            branch.steps_tried().max(branch.fork + 1)
        } else {
            branch.walk.len()
        };
        for step in branch.fork + 1..=shown_steps {
            let to = pos2(self.x(step), y);
            let tried = branch.tried[step - branch.fork - 1];
            let is_lead = lead.starts_with(&branch.walk[..step]);
            let colour = if is_lead { palette.ink } else { palette.faint.gamma_multiply(0.7) };
            painter.extend(segment(from, to, tried, colour));
            if lit_cells.contains(&branch.walk[step - 1]) {
                painter.circle(to, 4.5, palette.ink, Stroke::new(1.0, palette.panel));
            }
            from = to;
        }
        self.paint_directions(ui, branch, y, shown_steps);
        for child in &branch.children {
            let fork = pos2(self.x(child.fork), y);
            painter.circle(fork, 3.5, palette.panel, Stroke::new(1.5, palette.faint));
        }
        if branch.score.is_some() && branch.best_steps < shown_steps {
            painter.circle_filled(pos2(self.x(branch.best_steps), y), 3.0, palette.ink);
        }
        self.paint_end(ui, branch, from, lead == branch.best_route());
    }

    /// Names the direction where the branch begins, and where it turns if there is room.
    fn paint_directions(&self, ui: &Ui, branch: &Branch, y: f32, steps: usize) {
        let ways: Vec<_> = self.maze.directions(self.search.start, &branch.walk[..steps]).collect();
        let mut free_from = f32::MIN;
        for step in branch.fork..ways.len() {
            let x = self.x(step) + self.step_width * 0.6;
            if step > branch.fork && (ways[step] == ways[step - 1] || x < free_from) {
                continue;
            }
            let anchor = pos2(x, y - 3.0);
            let colour = Palette::of(ui).faint;
            let name = ways[step].name();
            let text =
                ui.painter().text(anchor, Align2::LEFT_BOTTOM, name, regular(SMALL - 1.5), colour);
            free_from = text.right() + 4.0;
        }
    }

    fn paint_end(&self, ui: &Ui, branch: &Branch, end: Pos2, is_lead: bool) {
        let palette = Palette::of(ui);
        let colour = match branch.end {
            End::Barrier(_) => palette.warning,
            _ if is_lead => palette.ink,
            _ => palette.faint,
        };
        ui.painter().circle_filled(end, 3.5, colour);
        let more = if branch.can_unfold && branch.children.is_empty() { "  +" } else { "" };
        let room =
            Rect::from_x_y_ranges(end.x + 22.0..=self.rect.right(), end.y - 8.0..=end.y + 8.0);
        let text = RichText::new(format!("{}{more}", ending(branch))).small().color(colour);
        paint_text(ui, room, Align2::LEFT_CENTER, text);
    }

    /// Brings a branch into view when it has just been picked, and else the leading one.
    fn scroll_to_picked(&self, ui: &Ui) {
        let mut branches = self.rows.iter().map(|row| row.branch);
        let leading = branches.rfind(|branch| branch.best_route() == self.search.lead);
        let Some(branch) = self.search.picked_branch().or(leading) else { return };
        let id = ui.scope_id().with("followed branch");
        if ui.data(|data| data.get_temp::<Vec<Cell>>(id)).as_deref() == Some(branch.stem()) {
            return;
        }
        ui.data_mut(|data| data.insert_temp(id, branch.stem().to_vec()));
        if let Some(row) = self.row_of(branch) {
            ui.scroll_to_rect(self.row_rect(row).expand2(vec2(0.0, self.row_height)), None);
        }
    }
}

/// The branch's best score, and why it ended.
fn ending(branch: &Branch) -> String {
    let parts = [branch.score.map(number), Some(printable(&branch.end.text()))];
    let parts: Vec<String> = parts.into_iter().flatten().filter(|part| !part.is_empty()).collect();
    parts.join(" · ")
}

/// One step. It is dotted if the search did not try it.
fn segment(from: Pos2, to: Pos2, walks_tried: usize, colour: Color32) -> Vec<Shape> {
    let reach = vec2((to.x - from.x) * 0.6, 0.0);
    let points = [from, from + reach, to - reach, to];
    let curve =
        CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, Stroke::NONE);
    let path = if from.y == to.y { vec![from, to] } else { curve.flatten(Some(0.3)) };
    if walks_tried == 0 {
        return Shape::dashed_line(&path, Stroke::new(1.0, colour), 2.0, 3.0);
    }
    let width = (1.2 + (walks_tried as f32).ln() * 0.6).min(6.0);
    vec![Shape::line(path, Stroke::new(width, colour))]
}
