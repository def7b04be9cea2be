//! The order in which the team planned and its super pellets, and what is known of the enemies.

use egui::{vec2, Label, RichText, Sense, Ui};

use crate::analysis::explain::enemies::EnemyGuess;
use crate::analysis::explain::explanation::TurnExplanation;
use crate::analysis::words::{count, percent};
use crate::app::action::Outbox;
use crate::app::model::scene::Presence;
use crate::app::model::shown::Shown;
use crate::app::views::board::pac::{self, Look};
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{fold, link_to_cells, timers};
use crate::game::cell::Cell;
use crate::game::pac::{PacId, MAX_PACS};

const PLACES: [&str; MAX_PACS] = ["1st", "2nd", "3rd", "4th", "5th"];

pub fn order_ui(
    ui: &mut Ui,
    shown: &Shown<'_>,
    out: &mut Outbox,
    turn: &TurnExplanation,
    selected: PacId,
) {
    let place = turn.order.iter().zip(PLACES).find(|(&id, _)| id == selected);
    fold(
        ui,
        "Team",
        &place.map(|(_, place)| format!("planned {place}")).unwrap_or_default(),
        |ui| {
            for (&id, place) in turn.order.iter().zip(PLACES) {
                let Some(pac) = shown.rerun().and_then(|rerun| rerun.memory.pac(id)) else {
                    continue;
                };
                let supers: Vec<Cell> = turn
                    .assignments
                    .iter()
                    .filter(|assignment| assignment.pac == id)
                    .map(|assignment| assignment.cell)
                    .collect();
                let assigned = supers.first().map(|&first| {
                    let distance =
                        count(shown.open.study().tables.distance(pac.cell, first), "step");
                    format!(
                        ", and is sent to {} ({distance} away)",
                        count(supers.len(), "super pellet")
                    )
                });
                let text = format!("Planned {place}{}", assigned.unwrap_or_default());
                row_ui(
                    ui,
                    out,
                    Some(Look::icon(shown.cursor.side, pac)),
                    &text,
                    &[vec![pac.cell], supers].concat(),
                );
            }
        },
    );
}

pub fn enemies_ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, turn: &TurnExplanation) {
    let seen = turn.enemies.iter().filter(|enemy| enemy.in_sight).count();
    fold(ui, "Enemies", &format!("{seen} in sight, {} hidden", turn.enemies.len() - seen), |ui| {
        for enemy in &turn.enemies {
            let presence = if enemy.in_sight { Presence::Solid } else { Presence::Guessed(None) };
            let pac = enemy.likeliest.or(enemy.last_seen.map(|(_, pac)| pac));
            let look = pac.map(|pac| Look {
                is_enemy: true,
                presence,
                ..Look::icon(shown.cursor.side.opponent(), pac)
            });
            let cells: Vec<Cell> = enemy.places.iter().map(|&(cell, _)| cell).collect();
            row_ui(ui, out, look, &whereabouts(shown, enemy), &cells);
        }
    });
}

fn whereabouts(shown: &Shown<'_>, enemy: &EnemyGuess) -> String {
    let sighting = match enemy.last_seen {
        _ if enemy.in_sight => "is in sight".to_owned(),
        Some((turn, _)) => format!("was seen {} ago", count(shown.cursor.turn.since(turn), "turn")),
        None => "has not been seen".to_owned(),
    };
    let guess = match (enemy.likeliest, enemy.places.first()) {
        (Some(pac), _) if enemy.in_sight => format!(": {}, {}", pac.kind, timers(&pac)),
        (Some(pac), Some(&(_, chance))) => {
            format!(". Likeliest ({}): {}, {}", percent(chance), pac.kind, timers(&pac))
        }
        _ => String::new(),
    };
    format!("Enemy {} {sighting}{guess}", enemy.id)
}

fn row_ui(ui: &mut Ui, out: &mut Outbox, look: Option<Look>, text: &str, cells: &[Cell]) {
    let row = ui.horizontal_top(|ui| {
        let (icon, _) = ui.allocate_exact_size(vec2(22.0, 18.0), Sense::hover());
        if let Some(look) = look {
            pac::paint(ui.painter(), Palette::of(ui), icon.center(), 8.0, look);
        }
        ui.add(Label::new(RichText::new(text).size(12.0)).wrap());
    });
    link_to_cells(ui, out, row.response.rect, cells);
}
