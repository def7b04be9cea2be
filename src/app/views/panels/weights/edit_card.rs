//! One edit of the weights with its gain, as Improve and "Make it go" list them.

use egui::{Color32, Frame, Label, RichText, Ui};

use crate::analysis::words::count;
use crate::app::views::gain;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{right_aligned_row, strong};
use crate::arena::stats::score::Estimate;

pub struct EditCard<'a> {
    pub name: &'a str,
    pub is_applied: bool,
    /// With the colour to show it in.
    pub gain: Option<(Estimate, Color32)>,
    /// How far its bar reaches.
    pub reach: f64,
    pub broken_pins: &'a [String],
}

impl EditCard<'_> {
    /// `footer` fills its last line.
    pub fn ui(&self, ui: &mut Ui, footer: impl FnOnce(&mut Ui)) {
        let palette = Palette::of(ui);
        Frame::NONE.fill(palette.card).corner_radius(7).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 14.0;
            ui.visuals_mut().widgets.inactive.weak_bg_fill = palette.selected;
            right_aligned_row(ui, |ui| self.title_ui(ui));
            if let Some((gain, colour)) = self.gain {
                gain::bar(ui, ui.available_width(), gain, self.reach, colour);
            }
            if !self.broken_pins.is_empty() {
                let text = format!("Breaks {}", count(self.broken_pins.len(), "pin"));
                let names = self.broken_pins.join("; ");
                let text = RichText::new(format!("{text}: {names}")).small().color(palette.bad);
                ui.add(Label::new(text).truncate());
            }
            ui.horizontal_wrapped(footer);
        });
    }

    fn title_ui(&self, ui: &mut Ui) {
        let palette = Palette::of(ui);
        if let Some((gain, colour)) = self.gain {
            ui.label(strong(gain::text(gain)).color(colour));
        }
        let colour = if self.is_applied { palette.accent } else { palette.ink };
        ui.with_layout(egui::Layout::top_down(egui::Align::LEFT), |ui| {
            ui.add(Label::new(strong(self.name).color(colour)).wrap());
        });
    }
}
