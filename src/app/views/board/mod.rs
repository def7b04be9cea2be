//! The board: the maze with everything on it, and its legend.
//!
//! To add a layer:
//! 1. Add a variant to `Layer` in `model/settings.rs`, and its name and help to `Layer::ALL`.
//! 2. Put its data into the `Scene`, in `model/scene`, if the layer is on.
//! 3. Paint it in a method of `Canvas`, which `Canvas::paint` calls, and explain it in `legend.rs`.

pub mod canvas;
mod cell_menu;
mod floor;
pub mod grid;
mod hover;
pub mod labels;
pub mod legend;
pub mod pac;
pub mod paint;
mod pointer;
mod routes;
pub mod status;
pub mod toolbar;
mod trails;
pub mod walls;

use egui::{vec2, Align2, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo};

use super::theme::Palette;
use super::widgets::{paint_text, strong};
use crate::app::action::{Action, Outbox};
use crate::app::model::camera::Camera;
use crate::app::model::document::annotations::LineId;
use crate::app::model::document::line::Line;
use crate::app::model::result::result_text;
use crate::app::model::scene::Scene;
use crate::app::model::shown::Shown;
use crate::app::model::viewpoint::Viewpoint;
use crate::game::cell::Cell;
use crate::game::maze::Maze;
use canvas::Canvas;
use grid::Grid;
use paint::Extras;
use pointer::Pointer;
use walls::Walls;

const TITLE_HEIGHT: f32 = 20.0;
const PANE_GAP: f32 = 8.0;

/// What the board remembers about one match.
#[derive(Default)]
pub struct Board {
    walls: Option<Walls>,
    pointer: Pointer,
    /// Where the selected pac was on the last frame.
    followed: Option<Cell>,
}

impl Board {
    pub fn ui(&mut self, ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
        let legend_height = legend::height(ui.available_width());
        let size = (ui.available_size() - vec2(0.0, legend_height)).max(vec2(40.0, 40.0));
        let (room, _) = ui.allocate_exact_size(size, Sense::hover());
        let scene = Scene::of_shown(shown);

        let mut bottom = room.bottom();
        if let Some((other_id, other)) = &shown.open.view.compared {
            let [ours, theirs] = panes(room, &scene.maze);
            let ours = titled(ui, ours, shown, shown.cursor.line, shown.open.line());
            let theirs = titled(ui, theirs, shown, *other_id, other);
            self.shown_line_ui(ui, ours, &scene, shown, out);
            if self.other_line_ui(ui, theirs, other, shown).clicked() {
                out.send(Action::ShowLine(*other_id, None));
            }
        } else {
            bottom = bottom.min(self.shown_line_ui(ui, room, &scene, shown, out).bottom());
        }
        let legend =
            Rect::from_x_y_ranges(room.x_range(), bottom + 2.0..=bottom + 2.0 + legend_height);
        legend::paint(
            &ui.painter_at(legend),
            Palette::of(ui),
            legend,
            &scene,
            !out.preview.is_empty(),
        );
    }

    /// Gives the place of the whole maze.
    fn shown_line_ui(
        &mut self,
        ui: &Ui,
        rect: Rect,
        scene: &Scene,
        shown: &Shown<'_>,
        out: &mut Outbox,
    ) -> Rect {
        let response = ui.interact(rect, ui.scope_id().with("board"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let camera = self.steer(ui, &response, shown);
        if camera != shown.open.view.camera {
            out.send(Action::MoveCamera(camera));
        }
        let canvas = canvas(ui, rect, &scene.maze, camera);
        self.pointer.ui(ui, &response, &canvas.grid, scene, shown, out);

        let walls = self.walls.get_or_insert_with(|| Walls::new(&scene.maze));
        let extras = Extras { preview: &out.preview, walks: &out.walks, lit: &out.lit };
        self.pointer.badge_places = canvas.paint(scene, walls, &extras);
        canvas.outlines(shown.cursor.probe.as_slice(), canvas.palette.accent);
        canvas.outlines(out.hovered.as_slice(), canvas.palette.faint);
        canvas.grid.bounds()
    }

    fn other_line_ui(&mut self, ui: &Ui, rect: Rect, line: &Line, shown: &Shown<'_>) -> Response {
        let response = ui.interact(rect, ui.scope_id().with("other board"), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Compared line"));
        let scene = Scene::of(&Viewpoint {
            playback: shown.open.view.playback,
            heat_scale: Scene::heat_scale(shown),
            ..Viewpoint::as_played(line, shown.cursor, shown.preferences)
        });
        let walls = self.walls.get_or_insert_with(|| Walls::new(&scene.maze));
        canvas(ui, rect, &scene.maze, shown.open.view.camera).paint(
            &scene,
            walls,
            &Extras::default(),
        );
        response.on_hover_text("Click to work on this line")
    }

    /// A zoomed board follows the selected pac when that leaves it.
    fn steer(&mut self, ui: &Ui, response: &Response, shown: &Shown<'_>) -> Camera {
        let maze = &shown.open.replay().maze;
        let camera = shown.open.view.camera;
        let grid = Grid::new(maze, response.rect, camera);
        let selected = shown.selected_pac().map(|pac| pac.cell);
        let has_moved = selected != self.followed && !self.pointer.holds_a_pac();
        self.followed = selected;
        match selected {
            Some(cell)
                if has_moved
                    && camera.is_zoomed()
                    && !response.rect.contains_rect(grid.rect(cell).expand(grid.size())) =>
            {
                Camera::on(maze, cell, camera.zoom)
            }
            _ => grid.steered(ui, response, camera, !self.pointer.holds_a_pac()),
        }
    }
}

fn canvas<'a>(ui: &Ui, rect: Rect, maze: &'a Maze, camera: Camera) -> Canvas<'a> {
    let grid = Grid::new(maze, rect, camera);
    Canvas { painter: ui.painter_at(rect), grid, maze, palette: Palette::of(ui) }
}

/// Two halves of `room`: side by side or one above the other, whichever leaves larger cells.
fn panes(room: Rect, maze: &Maze) -> [Rect; 2] {
    let cells = vec2(maze.width() as f32, maze.height() as f32);
    let (left, right) = room.split_left_right_at_fraction(0.5);
    let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
    let cell_size = |half: Rect| ((half.size() - vec2(0.0, TITLE_HEIGHT)) / cells).min_elem();
    if cell_size(left) >= cell_size(top) {
        [left, right].map(|half| half.shrink2(vec2(PANE_GAP / 2.0, 0.0)))
    } else {
        [top, bottom]
    }
}

/// Names a line at the top of its pane, and gives the room that is left.
fn titled(ui: &Ui, pane: Rect, shown: &Shown<'_>, id: LineId, line: &Line) -> Rect {
    let side = shown.cursor.side;
    let ending = result_text(&line.outline, side);
    let standing = match line.replay.scores_at(shown.cursor.turn) {
        Some(scores) => format!("{} : {} now, {ending}", scores[side], scores[side.opponent()]),
        None => ending,
    };
    // A long name is cut off, so it comes last.
    let text = format!("{standing} · {}", shown.open.tree().line_name(id));
    let text = if id == shown.cursor.line { strong(text) } else { RichText::new(text).weak() };
    let (title, rest) = pane.split_top_bottom_at_y(pane.top() + TITLE_HEIGHT);
    paint_text(ui, title, Align2::CENTER_CENTER, text);
    rest
}
