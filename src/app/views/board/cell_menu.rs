//! The right-click menu of a cell, which edits the position of this turn.

use egui::{Button, Popup, PopupCloseBehavior, Response, Slider, Ui};

use crate::analysis::study::Study;
use crate::analysis::what_if::position::{Contents, PositionEdit};
use crate::app::action::{Action, Outbox};
use crate::app::model::shown::Shown;
use crate::bot::belief::memory::Memory;
use crate::game::cell::Cell;
use crate::game::pac::{Pac, PacType, BOOST_TURNS, COOLDOWN_TURNS};

pub fn show(board: &Response, cell: Cell, shown: &Shown<'_>, out: &mut Outbox) {
    let Some(rerun) = shown.rerun() else { return };
    Popup::context_menu(board).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.weak(format!("Edit {} for this turn", rerun.memory.tables.maze.pos(cell)));
        if let Some(edit) = contents_ui(ui, cell, shown.open.study(), &rerun.memory) {
            out.send(Action::EditPosition(edit));
        }
    });
}

fn contents_ui(ui: &mut Ui, cell: Cell, study: &Study, memory: &Memory) -> Option<PositionEdit> {
    if let Some(&pac) = memory.pacs.iter().find(|pac| pac.cell == cell) {
        return pac_ui(ui, pac).map(PositionEdit::Mine);
    }
    let mut choices = Vec::new();
    if let Some(enemy) = memory.enemies.iter().find(|enemy| enemy.pac.cell == cell) {
        if let Some(pac) = pac_ui(ui, enemy.pac) {
            return Some(PositionEdit::Enemy(pac));
        }
        choices
            .push(("Remove this enemy".to_owned(), Some(PositionEdit::RemoveEnemy(enemy.pac.id))));
    } else {
        let contents = [
            ("Put a pellet here", Contents::Pellet),
            ("Put a super pellet here", Contents::SuperPellet),
            ("Empty this cell", Contents::Nothing),
        ];
        choices.extend(contents.map(|(label, contents)| {
            (label.to_owned(), Some(PositionEdit::Contents(cell, contents)))
        }));
        choices.extend(PacType::HANDS.map(|kind| {
            (format!("Add an enemy {kind}"), PositionEdit::new_enemy(study, memory, cell, kind))
        }));
        let hidden = PositionEdit::reveals(study, memory, cell).into_iter();
        choices.extend(hidden.map(|(id, edit)| (format!("Put enemy {id} here"), Some(edit))));
    }
    let mut chosen = None;
    for (label, edit) in choices {
        if ui
            .add_enabled(edit.is_some(), Button::new(label))
            .on_disabled_hover_text("Five enemies are alive already")
            .clicked()
        {
            chosen = edit;
            ui.close();
        }
    }
    chosen
}

/// Gives the pac if it was changed.
fn pac_ui(ui: &mut Ui, before: Pac) -> Option<Pac> {
    let mut pac = before;
    ui.horizontal(|ui| {
        for kind in PacType::HANDS {
            ui.selectable_value(&mut pac.kind, kind, kind.name());
        }
    });
    ui.add(Slider::new(&mut pac.boost, 0..=BOOST_TURNS).text("Boost"));
    ui.add(Slider::new(&mut pac.cooldown, 0..=COOLDOWN_TURNS - 1).text("Cooldown"));
    (pac != before).then_some(pac)
}
