//! The look-ahead as a matrix: each command of the pac against each reply of an enemy.

use egui::{vec2, Align2, Color32, Rect, RichText, Sense, Ui};

use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::fight_matrix::{EnemyReplies, FightMatrix, Reply, ReplyMove, Upshot};
use crate::analysis::words::{listed, number, percent};
use crate::app::action::Outbox;
use crate::app::views::theme::{bold, Palette, SMALL};
use crate::app::views::widgets::{fold, paint_text, phrase_ui};
use crate::game::cell::Direction;

const ROW_HEIGHT: f32 = 17.0;
const HEADER_HEIGHT: f32 = 28.0;
const LABEL_WIDTH: f32 = 74.0;
const WORTH_WIDTH: f32 = 36.0;
/// As many replies are shown as fit with this much room each.
const LEAST_COLUMN_WIDTH: f32 = 44.0;

/// Without a look-ahead it lists the facts behind a chase, and without those it is not shown.
pub fn ui(ui: &mut Ui, out: &mut Outbox, explanation: &PacExplanation) {
    let Some(fight) = &explanation.fight else {
        if !explanation.evidence.is_empty() {
            fold(ui, "The chase", "", |ui| {
                for line in &explanation.evidence {
                    phrase_ui(ui, out, line, Palette::of(ui).faint);
                }
            });
        }
        return;
    };
    let enemies: Vec<String> = fight.enemies.iter().map(|enemy| enemy.enemy.to_string()).collect();
    fold(ui, "Look-ahead", &format!("against enemy {}", listed(&enemies, " and ")), |ui| {
        for enemy in &fight.enemies {
            let whereabouts = if enemy.in_sight { "in sight" } else { "guessed" };
            ui.label(
                RichText::new(format!("Replies of enemy {} ({whereabouts})", enemy.enemy)).small(),
            );
            matrix_ui(ui, out, fight, enemy);
        }
    });
}

fn matrix_ui(ui: &mut Ui, out: &mut Outbox, fight: &FightMatrix, enemy: &EnemyReplies) {
    let height = HEADER_HEIGHT + ROW_HEIGHT * fight.commands.len() as f32;
    let (block, _) =
        ui.allocate_exact_size(vec2(ui.available_width() - 4.0, height), Sense::hover());
    paint_text(ui, header_of(block), Align2::RIGHT_BOTTOM, small("worth").weak());
    for (index, command) in fight.commands.iter().enumerate() {
        let row = row_of(block, index);
        let label = match command.is_chosen {
            true => RichText::new(&command.label).font(bold(SMALL)),
            false => small(&command.label).weak(),
        };
        paint_text(ui, row.with_max_x(row.left() + LABEL_WIDTH), Align2::LEFT_CENTER, label);
        paint_text(
            ui,
            row,
            Align2::RIGHT_CENTER,
            small(&command.worth.map_or("–".to_owned(), number)),
        );
    }

    // A reply that ends in a death or a kill is shown before a likelier one that ends in nothing.
    let mut replies: Vec<&Reply> = enemy.replies.iter().collect();
    replies.sort_by_key(|reply| reply.outcomes.iter().all(|outcomes| outcomes.gravest().is_none()));
    let room = block.width() - LABEL_WIDTH - WORTH_WIDTH;
    replies.truncate((room / LEAST_COLUMN_WIDTH) as usize);
    let width = room / replies.len().max(1) as f32;
    for (index, reply) in replies.into_iter().enumerate() {
        let left = block.left() + LABEL_WIDTH + width * index as f32;
        let column = block.with_min_x(left).with_max_x(left + width);
        ui.push_id((enemy.enemy.index(), index), |ui| column_ui(ui, out, column, fight, reply));
    }
}

fn column_ui(ui: &Ui, out: &mut Outbox, column: Rect, fight: &FightMatrix, reply: &Reply) {
    let palette = Palette::of(ui);
    let header = header_of(column).shrink(1.0);
    paint_text(ui, header, Align2::CENTER_TOP, small(&column_title(&reply.action)));
    paint_text(ui, header, Align2::CENTER_BOTTOM, small(&percent(reply.chance)).weak());
    for (index, (command, outcomes)) in fight.commands.iter().zip(&reply.outcomes).enumerate() {
        let cell = row_of(column, index).shrink(1.0);
        let result = match outcomes.gravest() {
            Some((upshot, chance)) => {
                let fill = colour_of(palette, upshot).gamma_multiply(0.12 + 0.3 * chance as f32);
                ui.painter().rect_filled(cell, 3.0, fill);
                paint_text(ui, cell, Align2::CENTER_CENTER, small(upshot.word()));
                format!("{}, with a chance of {}", upshot.word(), percent(chance))
            }
            None => {
                ui.painter().rect_filled(cell, 3.0, palette.card);
                "nothing happens".to_owned()
            }
        };
        let response = ui.interact(cell, ui.scope_id().with(index), Sense::hover());
        if response.hovered() {
            out.lit.extend(command.cells.iter().chain(&reply.cells));
        }
        response.on_hover_text(format!("{} against {}: {result}", command.label, reply.label));
    }
}

fn header_of(block: Rect) -> Rect {
    block.with_max_y(block.top() + HEADER_HEIGHT)
}

fn row_of(block: Rect, index: usize) -> Rect {
    let top = block.top() + HEADER_HEIGHT + ROW_HEIGHT * index as f32;
    Rect::from_x_y_ranges(block.x_range(), top..=top + ROW_HEIGHT)
}

fn small(text: &str) -> RichText {
    RichText::new(text).size(SMALL - 1.0)
}

fn colour_of(palette: &Palette, upshot: Upshot) -> Color32 {
    match upshot {
        Upshot::Dies | Upshot::Trapped => palette.bad,
        Upshot::Kills | Upshot::Traps => palette.good,
        Upshot::Blocked => palette.warning,
    }
}

/// Short enough for a column: an arrow for each step.
fn column_title(action: &ReplyMove) -> String {
    match action {
        ReplyMove::Walk(steps) if steps.is_empty() => "wait".to_owned(),
        ReplyMove::Walk(steps) => steps.iter().map(|&step| arrow(step)).collect(),
        ReplyMove::Speed => "SPEED".to_owned(),
        ReplyMove::Switch(kind) => kind.to_string(),
    }
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::Left => '←',
        Direction::Right => '→',
        Direction::Up => '↑',
        Direction::Down => '↓',
    }
}
