//! Maps turns to the screen, and numbers them.

use egui::{pos2, Align2, Rangef, Ui};

use crate::app::views::theme::{regular, Palette, SMALL};
use crate::game::turn::Turn;

const LEAST_TICK_GAP: f32 = 44.0;

/// A turn begins at its own x, and lasts until that of the next.
pub struct Axis {
    pub span: Rangef,
    /// The final position of the longest line.
    pub end: Turn,
}

impl Axis {
    pub fn turn_width(&self) -> f32 {
        self.span.span() / self.end.index().max(1) as f32
    }

    pub fn x(&self, turn: Turn) -> f32 {
        self.span.min + self.turn_width() * turn.index() as f32
    }

    pub fn turn_at(&self, x: f32) -> Turn {
        Turn::from_index(((x - self.span.min) / self.turn_width() + 0.25) as usize).min(self.end)
    }

    /// The stretch from the start of one turn to the end of another, with a small gap after it.
    pub fn stretch(&self, first: Turn, last: Turn) -> Rangef {
        Rangef::new(self.x(first), self.x(last.next()) - (self.turn_width() * 0.12).min(2.0))
    }

    pub fn paint_ticks(&self, ui: &Ui, y: f32) {
        let every = [1, 5, 10, 20]
            .into_iter()
            .find(|&every| every as f32 * self.turn_width() >= LEAST_TICK_GAP)
            .unwrap_or(50);
        for turn in Turn::first(self.end.index()).filter(|turn| turn.number() % every == 0) {
            ui.painter().text(
                pos2(self.x(turn), y),
                Align2::CENTER_CENTER,
                turn,
                regular(SMALL - 1.0),
                Palette::of(ui).faint,
            );
        }
    }
}
