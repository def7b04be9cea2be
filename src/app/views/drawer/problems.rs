//! What is wrong with the file, or had to be assumed.

use egui::{RichText, ScrollArea, Ui};

use crate::app::model::log::printable;
use crate::app::model::open_match::OpenMatch;
use crate::app::views::theme::Palette;

/// Laying out more than this many would stall the window. `pacscope inspect` lists them all.
const MOST_SHOWN: usize = 200;

pub fn ui(ui: &mut Ui, open: &OpenMatch) {
    let problems = &open.replay().problems;
    if problems.is_empty() {
        ui.weak("This file opened whole.");
    }
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        for problem in problems.iter().take(MOST_SHOWN) {
            ui.label(RichText::new(printable(&problem.to_string())).color(Palette::of(ui).warning));
        }
        if problems.len() > MOST_SHOWN {
            ui.weak(format!(
                "And {} more, which `pacscope inspect` lists.",
                problems.len() - MOST_SHOWN
            ));
        }
    });
}
