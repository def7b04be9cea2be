//! The board: the maze with everything on it, its legend, and what the pointer does there.

pub mod canvas;
mod cell_menu;
mod floor;
pub mod grid;
mod hover;
mod layers;
pub mod legend;
mod marks;
pub mod pac;
mod routes;
pub mod toolbar;
pub mod walls;

use std::sync::Arc;

use egui::{vec2, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo};

use super::theme::Palette;
use crate::analysis::what_if::position::PositionEdit;
use crate::app::action::{Action, Outbox};
use crate::app::model::queries::ShadeSearch;
use crate::app::model::scene::{PacMark, Presence, Scene};
use crate::app::model::settings::Layer;
use crate::app::model::shown::Shown;
use crate::app::model::viewpoint::Viewpoint;
use crate::game::cell::Cell;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacRef};
use canvas::{Canvas, Extras};
use grid::Grid;
use walls::Walls;

/// Cells of at least this many points have room for a number.
const SIZE_FOR_NUMBERS: f32 = 34.0;

/// The state that lives only as long as the user is looking or dragging.
#[derive(Default)]
pub struct Board {
    walls: Option<(Arc<Maze>, Arc<Walls>)>,
    /// The pac that is being dragged; a drag that began elsewhere pans.
    held: Option<PacRef>,
    /// The cell whose menu is open.
    menu_cell: Option<Cell>,
}

impl Board {
    pub fn ui(&mut self, ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
        let size = (ui.available_size() - vec2(0.0, legend::HEIGHT)).max(vec2(40.0, 40.0));
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));

        let decision = shown.decision().filter(|_| shown.preferences.shows(Layer::Search));
        let search = decision.and_then(|decision| {
            shown.open.cache.ask(ShadeSearch(decision, shown.what_if.version.clone())).value
        });
        let scene = Scene::of(&Viewpoint { search: search.as_deref(), ..Viewpoint::of(shown) });
        let palette = Palette::of(ui);
        let before = shown.open.view.camera;
        let camera = Grid::new(&scene.maze, response.rect, before).steered(
            ui,
            &response,
            before,
            self.held.is_none(),
        );
        if camera != before {
            out.send(Action::MoveCamera(camera));
        }
        let canvas = Canvas {
            painter,
            grid: Grid::new(&scene.maze, response.rect, camera),
            maze: &scene.maze,
            palette,
        };
        self.interact(ui, &response, &canvas, &scene, shown, out);

        let has_room = camera.zoom > 1.05 && canvas.grid.size() >= SIZE_FOR_NUMBERS;
        let extras = Extras {
            shows_numbers: has_room && shown.preferences.shows(Layer::Numbers),
            shows_rulers: shown.preferences.shows(Layer::Coordinates),
            preview: &out.preview,
        };
        canvas.paint(&scene, &self.walls_of(&scene.maze), &extras);
        canvas.outlines(shown.cursor.probe.as_slice(), palette.accent);
        canvas.outlines(&out.lit, palette.ink);
        canvas.outlines(out.hovered.as_slice(), palette.faint);

        let top = canvas.grid.bounds().bottom().min(response.rect.bottom());
        let legend = Rect::from_x_y_ranges(response.rect.x_range(), top..=top + legend::HEIGHT);
        legend::paint(&ui.painter_at(legend), palette, legend, &scene, !out.preview.is_empty());
    }

    fn walls_of(&mut self, maze: &Arc<Maze>) -> Arc<Walls> {
        self.walls.take_if(|(known, _)| !Arc::ptr_eq(known, maze));
        self.walls.get_or_insert_with(|| (maze.clone(), Arc::new(Walls::new(maze)))).1.clone()
    }

    fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: &Canvas<'_>,
        scene: &Scene,
        shown: &Shown<'_>,
        out: &mut Outbox,
    ) {
        let side = shown.open.study().side;
        let pac_on = |cell: Cell| {
            scene.pacs.iter().rfind(|mark| {
                mark.pac.cell == cell
                    && matches!(mark.presence, Presence::Solid | Presence::Guessed(_))
            })
        };
        let name = |mark: &PacMark| PacRef { player: mark.player, id: mark.pac.id };
        let pointed_at = response
            .hover_pos()
            .or(response.interact_pointer_pos())
            .and_then(|pos| canvas.grid.cell_at(pos));
        out.hovered = pointed_at;

        if response.drag_started_by(PointerButton::Primary) && !shown.shows_truth() {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.held = origin.and_then(|pos| canvas.grid.cell_at(pos)).and_then(pac_on).map(name);
        }
        self.held.take_if(|_| !response.dragged());
        let held = scene.pacs.iter().find(|mark| Some(name(mark)) == self.held);
        if let Some((mark, cell)) = held.zip(pointed_at).filter(|&(_, cell)| pac_on(cell).is_none())
        {
            let edit = if mark.player == side { PositionEdit::Mine } else { PositionEdit::Enemy };
            out.send(Action::EditPosition(edit(Pac { cell, ..mark.pac })));
        }

        if response.clicked() {
            out.send(match pointed_at.and_then(pac_on).filter(|mark| mark.player == side) {
                Some(mark) => Action::Select(mark.pac.id),
                None => Action::Probe(pointed_at.filter(|&cell| shown.cursor.probe != Some(cell))),
            });
        }
        if response.secondary_clicked() {
            self.menu_cell = pointed_at;
        }
        if let Some(cell) = self.menu_cell.filter(|cell| cell.index() < canvas.maze.cell_count()) {
            cell_menu::show(response, cell, shown, out);
        }
        if let Some(cell) =
            pointed_at.filter(|_| !response.dragged() && !response.context_menu_opened())
        {
            response.clone().on_hover_ui_at_pointer(|ui| hover::ui(ui, cell, scene, shown));
        }
    }
}
