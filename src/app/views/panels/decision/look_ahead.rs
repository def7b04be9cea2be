//! The look-ahead as a matrix: each command of the pac against each reply of an enemy.

use egui::{vec2, Align2, Color32, Rect, RichText, Sense, Ui};

use super::phrase_ui;
use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::fight_matrix::{EnemyReplies, FightMatrix};
use crate::analysis::words::{listed, number, percent};
use crate::app::action::Outbox;
use crate::app::views::theme::{bold, Palette, SMALL};
use crate::app::views::widgets::{fold, paint_text};

const ROW_HEIGHT: f32 = 17.0;
const LABEL_WIDTH: f32 = 74.0;
const WORTH_WIDTH: f32 = 36.0;
/// As many replies are shown as fit with this much room each, the likeliest first.
const LEAST_COLUMN_WIDTH: f32 = 44.0;

pub fn ui(ui: &mut Ui, out: &mut Outbox, explanation: &PacExplanation) {
    let enemies = explanation
        .fight
        .iter()
        .flat_map(|fight| &fight.enemies)
        .map(|enemy| enemy.enemy.to_string());
    let summary = explanation.fight.as_ref().map_or("not used here".to_owned(), |_| {
        format!("against enemy {}", listed(&enemies.collect::<Vec<_>>(), " and "))
    });
    fold(ui, "Look-ahead", &summary, |ui| {
        let Some(fight) = &explanation.fight else {
            ui.weak("No enemy is near enough, or the weight look_ahead is off.");
            return explanation
                .evidence
                .iter()
                .for_each(|line| phrase_ui(ui, out, line, Palette::of(ui).faint));
        };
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
    let palette = Palette::of(ui);
    let (block, _) = ui.allocate_exact_size(
        vec2(ui.available_width() - 4.0, ROW_HEIGHT * (fight.commands.len() + 2) as f32 - 6.0),
        Sense::hover(),
    );
    let room = block.width() - LABEL_WIDTH - WORTH_WIDTH;
    // A reply that ends in a death or a kill is shown before a likelier one that ends in nothing.
    let mut replies: Vec<_> = enemy.replies.iter().collect();
    replies.sort_by_key(|reply| reply.outcomes.iter().all(|outcomes| outcomes.gravest().is_none()));
    replies.truncate((room / LEAST_COLUMN_WIDTH) as usize);
    let width = room / replies.len().max(1) as f32;
    let row = |index: usize| {
        Rect::from_min_size(
            block.min + vec2(0.0, ROW_HEIGHT * (index + 2) as f32 - 6.0),
            vec2(block.width(), ROW_HEIGHT),
        )
    };
    let small = |text: &str| RichText::new(text).size(SMALL - 1.0);

    let header = block.with_max_y(row(0).top());
    paint_text(ui, header, Align2::RIGHT_BOTTOM, small("worth").weak());
    for (index, command) in fight.commands.iter().enumerate() {
        let label = if command.is_chosen {
            RichText::new(&command.label).font(bold(SMALL))
        } else {
            small(&command.label).weak()
        };
        paint_text(
            ui,
            row(index).with_max_x(block.left() + LABEL_WIDTH),
            Align2::LEFT_CENTER,
            label,
        );
        paint_text(
            ui,
            row(index),
            Align2::RIGHT_CENTER,
            small(&command.worth.map_or("–".to_owned(), number)),
        );
    }
    for (column, reply) in replies.into_iter().enumerate() {
        let left = block.left() + LABEL_WIDTH + width * column as f32;
        let in_column = |row: Rect| row.with_min_x(left).with_max_x(left + width).shrink(1.0);
        paint_text(ui, in_column(header), Align2::CENTER_TOP, small(&column_title(&reply.label)));
        paint_text(
            ui,
            in_column(header),
            Align2::CENTER_BOTTOM,
            small(&percent(reply.chance)).weak(),
        );
        for (index, (command, outcomes)) in fight.commands.iter().zip(&reply.outcomes).enumerate() {
            let cell = in_column(row(index));
            let gravest = outcomes.gravest();
            ui.painter().rect_filled(
                cell,
                3.0,
                gravest.map_or(palette.card, |(word, chance)| {
                    colour_of(palette, word).gamma_multiply(0.12 + 0.3 * chance as f32)
                }),
            );
            if let Some((word, _)) = gravest {
                paint_text(ui, cell, Align2::CENTER_CENTER, small(word));
            }
            let response = ui.interact(
                cell,
                ui.scope_id().with(("matrix", enemy.enemy.index(), column, index)),
                Sense::hover(),
            );
            if response.hovered() {
                out.lit.extend(command.cells.iter().chain(&reply.cells));
            }
            let result = gravest.map_or("nothing happens".to_owned(), |(word, chance)| {
                format!("{word}, with a chance of {}", percent(chance))
            });
            response.on_hover_text(format!("{} against {}: {result}", command.label, reply.label));
        }
    }
}

fn colour_of(palette: &Palette, outcome: &str) -> Color32 {
    match outcome {
        "dies" | "trapped" => palette.bad,
        "kills" | "traps" => palette.good,
        _ => palette.warning,
    }
}

/// A reply's name, short enough for a column: `two cells left` is `←←`, and `SWITCH ROCK` is
/// `ROCK`.
fn column_title(label: &str) -> String {
    let arrow = |word| match word {
        "left" => Some('←'),
        "right" => Some('→'),
        "up" => Some('↑'),
        "down" => Some('↓'),
        _ => None,
    };
    let arrows: String = label.split(' ').filter_map(arrow).collect();
    match label.strip_prefix("two cells") {
        _ if arrows.is_empty() => label.trim_start_matches("SWITCH ").to_owned(),
        Some(_) => arrows.repeat(2),
        None => arrows,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_column_title_keeps_the_directions() {
        let labels = ["two cells left", "one cell up", "right then down", "SWITCH ROCK", "wait"];
        assert_eq!(labels.map(super::column_title), ["←←", "↑", "→↓", "ROCK", "wait"]);
    }
}
