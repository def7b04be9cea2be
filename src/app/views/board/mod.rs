//! The board: the maze with everything on it, its legend, and what the pointer does there.

mod camera;
mod cell_menu;
pub mod figure;
mod floor;
mod hover;
mod legend;
mod marks;
mod tracks;

use egui::{vec2, Align2, FontId, Painter, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo};

use super::theme::Palette;
use crate::analysis::what_if::position::PositionEdit;
use crate::app::action::{Action, Outbox};
use crate::app::model::scene::{Figure, Pellet, Presence, Scene};
use crate::app::model::settings::Layer;
use crate::app::model::State;
use crate::game::cell::Cell;
use crate::game::maze::Maze;
use crate::game::pac::{Pac, PacRef};
use camera::{Camera, Grid};

/// The state that lives only as long as the user is looking or dragging.
#[derive(Default)]
pub struct Board {
    camera: Camera,
    fit_requests_seen: usize,
    /// The pac that is being dragged; a drag that began elsewhere pans.
    held: Option<PacRef>,
    /// The cell whose menu is open.
    menu_cell: Option<Cell>,
}

/// What every layer draws with.
struct Canvas<'a> {
    painter: Painter,
    grid: Grid<'a>,
    maze: &'a Maze,
    palette: &'static Palette,
}

impl Board {
    pub fn ui(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        if std::mem::replace(&mut self.fit_requests_seen, state.fit_requests) != state.fit_requests {
            (self.camera, self.menu_cell) = Default::default();
        }
        let size = (ui.available_size() - vec2(0.0, legend::HEIGHT)).max(vec2(40.0, 40.0));
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
        let (maze, scene) = (&*state.study().tables.maze, Scene::of(state));
        let has_rulers = state.preferences.shows(Layer::Coordinates);
        let frame = if has_rulers { response.rect.shrink(14.0) } else { response.rect };

        self.camera.steer(ui, &response, frame, self.held.is_none());
        let canvas = Canvas { painter, grid: self.camera.grid(maze, frame), maze, palette: Palette::of(ui) };
        self.interact(ui, &response, &canvas, &scene, state, out);
        canvas.paint(&scene, state, out);

        let drawn = canvas.grid.bounds().expand(if has_rulers { 14.0 } else { 0.0 }).intersect(response.rect);
        let legend =
            Rect::from_x_y_ranges(response.rect.x_range(), drawn.bottom()..=drawn.bottom() + legend::HEIGHT);
        legend::paint(ui, legend, &scene, state);
        out.board_rect = Some(drawn.union(legend));
    }

    fn interact(
        &mut self,
        ui: &Ui,
        response: &Response,
        canvas: &Canvas<'_>,
        scene: &Scene,
        state: &State,
        out: &mut Outbox,
    ) {
        let side = state.study().side;
        let figure_on = |cell: Cell| {
            scene
                .figures
                .iter()
                .rfind(|figure| figure.pac.cell == cell && figure.presence != Presence::Hidden)
        };
        let name = |figure: &Figure| PacRef { player: figure.player, id: figure.pac.id };
        let pointed_at =
            response.hover_pos().or(response.interact_pointer_pos()).and_then(|pos| canvas.grid.cell_at(pos));
        out.hovered = pointed_at;

        if response.drag_started_by(PointerButton::Primary) && !state.shows_truth() {
            let origin = ui.input(|input| input.pointer.press_origin());
            self.held = origin.and_then(|pos| canvas.grid.cell_at(pos)).and_then(figure_on).map(name);
        }
        self.held.take_if(|_| !response.dragged());
        let held = scene.figures.iter().find(|figure| Some(name(figure)) == self.held);
        if let Some((figure, cell)) = held.zip(pointed_at).filter(|&(_, cell)| figure_on(cell).is_none()) {
            let edit = if figure.player == side { PositionEdit::Mine } else { PositionEdit::Enemy };
            out.send(Action::EditPosition(edit(Pac { cell, ..figure.pac })));
        }

        if response.clicked() {
            out.send(match pointed_at.and_then(figure_on).filter(|figure| figure.player == side) {
                Some(figure) => Action::Select(figure.pac.id),
                None => Action::Probe(pointed_at.filter(|&cell| state.cursor.probe != Some(cell))),
            });
        }
        if response.secondary_clicked() {
            self.menu_cell = pointed_at;
        }
        if let Some(cell) = self.menu_cell.filter(|cell| cell.index() < canvas.maze.cell_count()) {
            cell_menu::show(response, cell, state, out);
        }
        if let Some(cell) = pointed_at.filter(|_| !response.dragged() && !response.context_menu_opened()) {
            response.clone().on_hover_ui_at_pointer(|ui| hover::ui(ui, cell, scene, state));
        }
    }
}

impl Canvas<'_> {
    fn paint(&self, scene: &Scene, state: &State, out: &Outbox) {
        let shows = |layer| state.preferences.shows(layer);
        if shows(Layer::Fog) {
            self.sight(&scene.in_sight);
        }
        if let Some(heat) = &scene.heat {
            self.heat(heat);
        }
        self.walls();
        if shows(Layer::Coordinates) {
            self.rulers();
        }
        let numbers = scene.heat.as_ref().filter(|_| shows(Layer::Numbers) && self.has_room_for_numbers());
        if shows(Layer::Pellets) {
            self.pellets(&scene.pellets, numbers.is_some());
        }
        self.mistakes(&scene.mistakes);
        self.tracks(&scene.tracks, state.cursor.pac);
        self.preview(&out.preview);
        if let Some(heat) = numbers {
            let supers =
                scene.pellets.iter().filter(|(_, pellet)| *pellet == Pellet::Super && shows(Layer::Pellets));
            self.numbers(heat, &supers.map(|&(cell, _)| cell).collect::<Vec<_>>());
        }
        self.halos(&scene.named, self.palette.warning);
        self.outlines(state.cursor.probe.as_slice(), self.palette.edited);
        self.outlines(&out.lit, self.palette.highlight);
        self.outlines(out.hovered.as_slice(), self.palette.faint);
        for figure in &scene.figures {
            let is_selected = figure.player == state.cursor.side && Some(figure.pac.id) == state.cursor.pac;
            let centre = self.grid.along(figure.pac.cell, &figure.walk, state.playback.unwrap_or(0.0));
            let look = figure::Look {
                is_selected,
                is_ours: figure.player == state.cursor.side,
                ..figure::Look::of(figure)
            };
            figure::paint(&self.painter, self.palette, centre, self.grid.size() * 0.56, look);
        }
        self.graves(&scene.graves);
        if state.rerun().is_none() {
            let (centre, text) = (self.grid.bounds().center(), "This turn is missing from the file");
            self.painter.text(
                centre,
                Align2::CENTER_CENTER,
                text,
                FontId::proportional(18.0),
                self.palette.warning,
            );
        }
    }
}
