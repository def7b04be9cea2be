//! The Log page: the bot's stderr turn by turn, and beside it the shown turn's input and output.

use egui::{vec2, Align2, Label, RichText, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo};

use crate::analysis::words::count;
use crate::app::action::{Action, Outbox};
use crate::app::model::log::{printable, MOST_LINES};
use crate::app::model::State;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{heading, paint_text, right_aligned, toggle};
use crate::game::turn::Turn;

const LINE_HEIGHT: f32 = 15.0;
const PROTOCOL_WIDTH: f32 = 190.0;

#[derive(Default)]
pub struct Page {
    /// The turn that the list last scrolled to, and the length that it had then.
    followed: Option<(Turn, usize)>,
}

impl Page {
    pub fn ui(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        let size = ui.available_size();
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(size.x - PROTOCOL_WIDTH - 12.0, size.y), |ui| {
                ui.vertical(|ui| self.stderr_ui(ui, state, out))
            });
            ui.allocate_ui(vec2(PROTOCOL_WIDTH, size.y), |ui| {
                ui.vertical(|ui| protocol_ui(ui, state))
            });
        });
    }

    fn stderr_ui(&mut self, ui: &mut Ui, state: &State, out: &mut Outbox) {
        let lines = state
            .derived
            .log
            .get(|(study, _)| *study == state.side().study)
            .map_or(&[][..], Vec::as_slice);
        let mut filter = state.log_filter.clone();
        ui.horizontal(|ui| {
            ui.add(
                TextEdit::singleline(&mut filter.search)
                    .hint_text("Search stderr")
                    .desired_width(170.0),
            )
            .on_hover_text("Search stderr");
            if toggle(ui, filter.shows_records, "Debug records")
                .on_hover_text("List the @pac lines too")
                .clicked()
            {
                filter.shows_records = !filter.shows_records;
            }
            ui.weak(format!(
                "{}{}",
                if lines.len() == MOST_LINES { "the first " } else { "" },
                count(lines.len(), "line")
            ));
        });
        if filter != state.log_filter {
            out.send(Action::FilterLog(filter));
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area =
            ScrollArea::vertical().id_salt("stderr").auto_shrink(false).min_scrolled_height(0.0);
        let place = Some((state.cursor.turn, lines.len()));
        if std::mem::replace(&mut self.followed, place) != place {
            let first = lines.partition_point(|(turn, _)| *turn < state.cursor.turn);
            area = area.vertical_scroll_offset(first.saturating_sub(1) as f32 * LINE_HEIGHT);
        }
        area.show_rows(ui, LINE_HEIGHT, lines.len(), |ui, rows| {
            for (turn, line) in &lines[rows] {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::click());
                response.widget_info(|| WidgetInfo::labeled(Role::Button, true, line));
                if *turn == state.cursor.turn {
                    ui.painter().rect_filled(rect, 0.0, Palette::of(ui).card);
                }
                let (number, text) = rect.split_left_right_at_x(rect.left() + 34.0);
                paint_text(
                    ui,
                    number.shrink2(vec2(6.0, 0.0)),
                    Align2::RIGHT_CENTER,
                    RichText::new(turn.to_string()).monospace().weak(),
                );
                paint_text(ui, text, Align2::LEFT_CENTER, RichText::new(line).monospace());
                if response.on_hover_text(line).clicked() {
                    self.followed = Some((*turn, lines.len()));
                    out.send(Action::GoTo(*turn));
                }
            }
        });
    }
}

fn protocol_ui(ui: &mut Ui, state: &State) {
    let Some(entry) = state.study().view_turn(state.cursor.turn) else { return };
    let input = entry
        .observation
        .as_ref()
        .map(|seen| seen.to_input(&state.replay().maze))
        .unwrap_or_default();
    let output =
        entry.millis.map_or("Output".to_owned(), |millis| format!("Output, {millis:.1} ms"));
    let streams = [
        (output.as_str(), entry.answer.as_deref().unwrap_or("(none)")),
        ("Input", &input),
        ("Stderr", &entry.stderr),
    ];
    ScrollArea::vertical().id_salt("protocol").auto_shrink(false).min_scrolled_height(0.0).show(
        ui,
        |ui| {
            for (title, text) in streams {
                ui.horizontal(|ui| {
                    heading(ui, title);
                    if right_aligned(ui, |ui| ui.small_button("Copy").clicked()) {
                        ui.ctx().copy_text(text.to_owned());
                    }
                });
                ui.add(
                    Label::new(RichText::new(printable(text.trim_end())).monospace())
                        .wrap()
                        .selectable(true),
                );
            }
        },
    );
}
