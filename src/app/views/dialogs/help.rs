//! The list of keys, and the key to the board's symbols.

use egui::{vec2, Grid, ScrollArea, Sense, Ui};

use crate::app::action::Action;
use crate::app::model::scene::Presence;
use crate::app::ui_command::UiCommand;
use crate::app::views::board::pac::{self, Look};
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{heading, key_name, right_aligned};
use crate::game::cell::Cell;
use crate::game::pac::{Pac, PacId, PacType, Player};

/// The input that is no command.
const OTHER_INPUT: [(&str, &str); 7] = [
    ("0 to 4", "Select a pac"),
    ("Click a cell", "Why not there?"),
    ("Tab, Enter", "Reach and press any control"),
    ("Drag a pac", "Move it, for this turn"),
    ("Right-click", "Edit a cell or a pac"),
    ("Wheel, drag", "Zoom and pan"),
    ("Drop a file", "Open it"),
];

const REMARKS: [&str; 4] = [
    "A badge on a first step is an option, with its score. Yellow marks what stopped a pac, and \
     its number is that of a card on the left. Striped cells may not be entered.",
    "A route is numbered step by step. A filled number ends a turn of a fast pac.",
    "Grey floor is in sight. A tile is the cell's value to the selected pac.",
    "Violet always means the alternative to what was played: a dashed route, a line on the \
     timeline, or the part of a slider where the move changes.",
];

pub fn ui(ui: &mut Ui, side: Player) -> Option<Action> {
    let keys = UiCommand::ALL
        .iter()
        .filter_map(|command| Some((key_name(ui, *command)?, command.label())));
    let mut rows: Vec<_> = keys.collect();
    rows.extend(OTHER_INPUT.map(|(input, effect)| (input.to_owned(), effect)));
    let room = ui.ctx().content_rect().height() - 100.0;
    ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
        ui.horizontal_top(|ui| {
            for (title, half) in ["Keys", ""].into_iter().zip(rows.chunks(rows.len().div_ceil(2))) {
                ui.vertical(|ui| table(ui, title, half));
                ui.add_space(14.0);
            }
            ui.vertical(|ui| symbols_ui(ui, side));
        });
    });
    let footer = |ui: &mut Ui| {
        ui.weak(concat!("pacscope ", env!("CARGO_PKG_VERSION")));
        right_aligned(ui, |ui| ui.button("Close").clicked())
    };
    ui.horizontal(footer).inner.then_some(Action::CloseDialog)
}

fn table(ui: &mut Ui, title: &str, rows: &[(String, &str)]) {
    heading(ui, title);
    Grid::new(title).spacing([12.0, 3.0]).min_row_height(15.0).show(ui, |ui| {
        for (input, effect) in rows {
            ui.strong(input);
            ui.label(effect.trim_end_matches('…'));
            ui.end_row();
        }
    });
}

fn symbols_ui(ui: &mut Ui, side: Player) {
    heading(ui, "Symbols");
    let look = |kind, boost, cooldown| {
        Look::icon(side, Pac { id: PacId::ALL[0], cell: Cell::default(), kind, boost, cooldown })
    };
    let enemy = |presence| Look {
        player: side.opponent(),
        is_enemy: true,
        presence,
        ..look(PacType::Rock, 0, 0)
    };
    let symbols = [
        (look(PacType::Rock, 0, 0), "Rock"),
        (look(PacType::Paper, 0, 0), "Paper"),
        (look(PacType::Scissors, 0, 0), "Scissors"),
        (
            Look { shows_timers: true, ..look(PacType::Rock, 3, 7) },
            "Streaks are SPEED; the arc is the cooldown",
        ),
        (enemy(Presence::Solid), "An enemy in sight"),
        (enemy(Presence::Guessed(None)), "An enemy where the bot guesses it to be"),
    ];
    for (look, meaning) in symbols {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(44.0, 30.0), Sense::hover());
            pac::paint(ui.painter(), Palette::of(ui), rect.center(), 12.0, look);
            ui.label(meaning);
        });
    }
    for remark in REMARKS {
        ui.label(remark);
    }
}
