//! The Log page: the bot's stderr turn by turn, and beside it the shown turn's input and output.

use egui::{vec2, Align2, Label, RichText, Role, ScrollArea, Sense, TextEdit, Ui, WidgetInfo};

use crate::analysis::words::count;
use crate::app::action::{Action, Outbox};
use crate::app::model::log::{printable, ListLog, LogLine, MOST_LINES};
use crate::app::model::open_match::OpenMatch;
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
    pub fn ui(&mut self, ui: &mut Ui, open: &OpenMatch, out: &mut Outbox) {
        let size = ui.available_size();
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(size.x - PROTOCOL_WIDTH - 12.0, size.y), |ui| {
                ui.vertical(|ui| self.stderr_ui(ui, open, out))
            });
            ui.allocate_ui(vec2(PROTOCOL_WIDTH, size.y), |ui| {
                ui.vertical(|ui| protocol_ui(ui, open))
            });
        });
    }

    fn stderr_ui(&mut self, ui: &mut Ui, open: &OpenMatch, out: &mut Outbox) {
        let answer =
            open.cache.ask(ListLog(open.side().study.clone(), open.view.log_filter.clone()));
        let lines = answer.value().map_or(&[][..], Vec::as_slice);
        ui.horizontal(|ui| filter_ui(ui, open, lines.len(), out));

        let now = open.cursor().turn;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut area =
            ScrollArea::vertical().id_salt("stderr").auto_shrink(false).min_scrolled_height(0.0);
        if self.followed != Some((now, lines.len())) {
            self.followed = Some((now, lines.len()));
            let first = lines.partition_point(|(turn, _)| *turn < now);
            area = area.vertical_scroll_offset(first.saturating_sub(1) as f32 * LINE_HEIGHT);
        }
        area.show_rows(ui, LINE_HEIGHT, lines.len(), |ui, rows| {
            for line @ (turn, _) in &lines[rows] {
                if line_ui(ui, line, *turn == now) {
                    self.followed = Some((*turn, lines.len()));
                    out.send(Action::GoTo(*turn));
                }
            }
        });
    }
}

fn filter_ui(ui: &mut Ui, open: &OpenMatch, line_count: usize, out: &mut Outbox) {
    let mut filter = open.view.log_filter.clone();
    let search = TextEdit::singleline(&mut filter.search).hint_text("Search stderr");
    ui.add(search.desired_width(170.0)).on_hover_text("Search stderr");
    let records = toggle(ui, filter.shows_records, "Debug records");
    filter.shows_records ^= records.on_hover_text("List the @pac lines too").clicked();
    let limit = if line_count == MOST_LINES { "the first " } else { "" };
    ui.weak(format!("{limit}{}", count(line_count, "line")));
    if filter != open.view.log_filter {
        out.send(Action::FilterLog(filter));
    }
}

/// Says whether it was clicked.
fn line_ui(ui: &mut Ui, (turn, line): &LogLine, is_shown_turn: bool) -> bool {
    let size = vec2(ui.available_width(), LINE_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, line));
    if is_shown_turn {
        ui.painter().rect_filled(rect, 0.0, Palette::of(ui).card);
    }
    let (left, right) = rect.split_left_right_at_x(rect.left() + 34.0);
    let number = RichText::new(turn.to_string()).monospace().weak();
    paint_text(ui, left.shrink2(vec2(6.0, 0.0)), Align2::RIGHT_CENTER, number);
    paint_text(ui, right, Align2::LEFT_CENTER, RichText::new(line).monospace());
    response.on_hover_text(line).clicked()
}

fn protocol_ui(ui: &mut Ui, open: &OpenMatch) {
    let Some(entry) = open.study().view_turn(open.cursor().turn) else { return };
    let input = entry.observation.as_ref().map(|seen| seen.to_input(&open.replay().maze));
    let output_title = match entry.millis {
        Some(millis) => format!("Output, {millis:.1} ms"),
        None => "Output".to_owned(),
    };
    let area = ScrollArea::vertical().id_salt("protocol").auto_shrink(false);
    area.min_scrolled_height(0.0).show(ui, |ui| {
        stream_ui(ui, &output_title, entry.answer.as_deref().unwrap_or("(none)"));
        stream_ui(ui, "Input", &input.unwrap_or_default());
        stream_ui(ui, "Stderr", &entry.stderr);
    });
}

fn stream_ui(ui: &mut Ui, title: &str, text: &str) {
    ui.horizontal(|ui| {
        heading(ui, title);
        if right_aligned(ui, |ui| ui.small_button("Copy").clicked()) {
            ui.ctx().copy_text(text.to_owned());
        }
    });
    let text = RichText::new(printable(text.trim_end())).monospace();
    ui.add(Label::new(text).wrap().selectable(true));
}
