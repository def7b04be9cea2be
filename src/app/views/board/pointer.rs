//! What the pointer does on the board: pointing, picking, dragging a pac, and the cell's menu.

use egui::{PointerButton, Rect, Response, Ui};

use super::grid::Grid;
use super::{cell_menu, hover};
use crate::analysis::what_if::position::PositionEdit;
use crate::app::action::{Action, Outbox};
use crate::app::model::scene::reasons::Badge;
use crate::app::model::scene::{PacMark, Presence, Scene};
use crate::app::model::shown::Shown;
use crate::bot::forced_move::Move;
use crate::game::cell::Cell;
use crate::game::pac::{Pac, PacRef};

/// The state that lives only as long as the user is pointing or dragging.
#[derive(Default)]
pub struct Pointer {
    /// Where the scene's badges were painted on the last frame.
    pub badge_places: Vec<Rect>,
    /// The pac that is being dragged. A drag that began elsewhere pans.
    held: Option<PacRef>,
    /// The cell whose menu is open.
    menu_cell: Option<Cell>,
}

impl Pointer {
    pub fn holds_a_pac(&self) -> bool {
        self.held.is_some()
    }

    pub fn ui(
        &mut self,
        ui: &Ui,
        response: &Response,
        grid: &Grid<'_>,
        scene: &Scene,
        shown: &Shown<'_>,
        out: &mut Outbox,
    ) {
        if let Some(badge) = self.badge_under(response, scene) {
            out.preview.clone_from(&badge.route);
            if response.clicked() {
                let is_picked = shown.cursor.option == Some(Move::Go(badge.direction));
                out.send(Action::PickOption((!is_picked).then_some(Move::Go(badge.direction))));
            }
            return;
        }
        let position = response.hover_pos().or(response.interact_pointer_pos());
        let cell = position.and_then(|position| grid.cell_at(position));
        out.hovered = cell;

        if response.drag_started_by(PointerButton::Primary) && !shown.shows_truth() {
            let origin = ui.input(|input| input.pointer.press_origin());
            let pressed = origin.and_then(|origin| grid.cell_at(origin));
            self.held = pressed.and_then(|cell| pac_on(scene, cell)).map(name);
        }
        if !response.dragged() {
            self.held = None;
        }
        if let Some(edit) = cell.and_then(|cell| self.drop_on(scene, cell)) {
            out.send(Action::EditPosition(edit));
        }
        if response.clicked() {
            out.send(click_on(scene, cell, shown.cursor.probe));
        }
        if response.secondary_clicked() {
            self.menu_cell = cell;
        }
        if let Some(cell) = self.menu_cell {
            cell_menu::show(response, cell, shown, out);
        }
        if let (Some(cell), false) = (cell, response.dragged() || response.context_menu_opened()) {
            response.clone().on_hover_ui_at_pointer(|ui| hover::ui(ui, cell, scene, shown));
        }
    }

    fn badge_under<'a>(&self, response: &Response, scene: &'a Scene) -> Option<&'a Badge> {
        if response.dragged() {
            return None;
        }
        let position = response.hover_pos()?;
        let index = self.badge_places.iter().position(|place| place.contains(position))?;
        scene.reasons.badges.get(index)
    }

    /// The edit that moves the held pac to `cell`, if that is free.
    fn drop_on(&self, scene: &Scene, cell: Cell) -> Option<PositionEdit> {
        let held = scene.pacs.iter().find(|mark| Some(name(mark)) == self.held)?;
        let moved = Pac { cell, ..held.pac };
        match pac_on(scene, cell) {
            Some(_) => None,
            None if held.player == scene.side => Some(PositionEdit::Mine(moved)),
            None => Some(PositionEdit::Enemy(moved)),
        }
    }
}

/// A click selects one of our pacs, or else asks why the selected one does not go there.
fn click_on(scene: &Scene, cell: Option<Cell>, probed: Option<Cell>) -> Action {
    match cell.and_then(|cell| pac_on(scene, cell)) {
        Some(mark) if mark.player == scene.side => Action::Select(mark.pac.id),
        _ if cell == probed => Action::Probe(None),
        _ => Action::Probe(cell),
    }
}

fn pac_on(scene: &Scene, cell: Cell) -> Option<&PacMark> {
    scene.pacs.iter().rfind(|mark| mark.pac.cell == cell && mark.presence != Presence::Hidden)
}

fn name(mark: &PacMark) -> PacRef {
    PacRef { player: mark.player, id: mark.pac.id }
}
