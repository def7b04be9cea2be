//! For a pac that stood still: a card for each way out, with what shuts it and the smallest edit
//! that opens it.

use egui::{vec2, Frame, Label, RichText, Role, Sense, Ui, UiBuilder, WidgetInfo};

use crate::analysis::explain::explanation::PacExplanation;
use crate::analysis::explain::ways_out::WayOut;
use crate::analysis::words::{count, number};
use crate::app::action::{Action, Outbox};
use crate::app::model::flips::Flips;
use crate::app::model::option_rows::OptionRow;
use crate::app::model::shown::Shown;
use crate::app::views::board::labels::{paint_card_number, CARD_NUMBER_RADIUS};
use crate::app::views::theme::{Palette, BODY};
use crate::app::views::widgets::{right_aligned, strong};
use crate::bot::forced_move::Move;
use crate::game::pac::PacType;

pub fn ui(ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox, explanation: &PacExplanation) {
    let options = shown.options();
    if let Some(standing) = options.iter().find(|row| row.action == Move::WAIT && row.is_chosen) {
        let is_best = options.iter().all(|row| row.score <= standing.score);
        if let (Some(score), true) = (standing.score, is_best && explanation.would.is_none()) {
            ui.weak(format!("Standing scores {}, and no way out beats it.", number(score)));
        }
    }
    let flips = Flips::of(shown, ui.input(|input| input.pointer.any_down()));
    for (card, way) in (1..).zip(shown.ways_out()) {
        let option = options.iter().find(|row| row.action == Move::Go(way.direction));
        let card = Card { number: card, way, option, flips: flips.as_ref() };
        card.ui(ui, shown, out);
    }
    if let Some(pac) =
        shown.selected_pac().filter(|pac| pac.cooldown > 0 && pac.kind != PacType::Neutral)
    {
        let turns = count(pac.cooldown.into(), "turn");
        ui.label(RichText::new(format!("SPEED and SWITCH are ready in {turns}.")).small().weak());
    }
}

struct Card<'a> {
    number: usize,
    way: &'a WayOut,
    option: Option<&'a OptionRow<'a>>,
    /// `None` while the weights are not being tried.
    flips: Option<&'a Flips>,
}

impl Card<'_> {
    fn ui(&self, ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
        let palette = Palette::of(ui);
        let action = Move::Go(self.way.direction);
        let is_picked = shown.cursor.option == Some(action);
        let fill = if is_picked { palette.selected } else { palette.card };
        let card = ui.scope_builder(UiBuilder::new().sense(Sense::click()), |ui| {
            Frame::NONE.fill(fill).corner_radius(7).inner_margin(8).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.spacing_mut().interact_size.y = 16.0;
                self.contents_ui(ui, shown, out);
            });
        });
        let response = card.response;
        let name = format!("Way out {}", self.way.direction.name());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_picked, &name));
        if response.contains_pointer() {
            out.lit.extend(self.way.causes.iter().map(|cause| cause.cell));
            if let Some(option) = self.option {
                out.preview.clone_from(&option.cells);
            }
        }
        if response.clicked() {
            out.send(Action::PickOption((!is_picked).then_some(action)));
        }
    }

    fn contents_ui(&self, ui: &mut Ui, shown: &Shown<'_>, out: &mut Outbox) {
        ui.horizontal(|ui| {
            let (disc, _) =
                ui.allocate_exact_size(vec2(2.0, 2.0) * CARD_NUMBER_RADIUS, Sense::hover());
            paint_card_number(ui.painter(), Palette::of(ui), disc.center(), self.number);
            ui.label(strong(self.way.direction.name()));
            if let Some(score) = self.option.and_then(|option| option.score) {
                right_aligned(ui, |ui| ui.label(number(score)));
            }
        });
        for (index, cause) in self.way.causes.iter().enumerate() {
            let link = if index == 0 { "" } else { "And: " };
            ui.add(
                Label::new(RichText::new(format!("{link}{}", cause.detail)).size(BODY - 1.0))
                    .wrap(),
            );
        }
        let is_its_choice = self.option.is_some_and(|option| option.is_chosen);
        if let (Some(flips), false) = (self.flips, is_its_choice) {
            self.edit_ui(ui, shown, flips, out);
        }
    }

    fn edit_ui(&self, ui: &mut Ui, shown: &Shown<'_>, flips: &Flips, out: &mut Outbox) {
        let action = Move::Go(self.way.direction);
        let link = |text: String| RichText::new(format!("{text} ›")).size(BODY - 1.0);
        if flips.is_searching || !flips.is_current() {
            ui.label(RichText::new("Trying each weight…").size(BODY - 1.0).weak());
        } else if let Some((weight, value)) = flips.smallest_edit(shown, action) {
            let text = format!("Goes {} with {} = {value}", self.way.direction.name(), weight.name);
            let help = format!(
                "{}. Click to set it (E). That opens the way on this turn, and only games can tell \
                 if it is better",
                weight.help
            );
            if ui.link(link(text)).on_hover_text(help).clicked() {
                out.send(Action::SetWeight(weight.name.clone(), value.to_string()));
            }
        } else if ui.link(link("No one weight opens it. Try two".to_owned())).clicked() {
            out.send(Action::FindFixes(Some(action)));
        }
    }
}
