//! One weight: its name, value and help, and a slider that shows where the selected pac's move
//! would change.

use egui::style::HandleShape;
use egui::{
    Align2, Button, Color32, Label, Margin, Rangef, Rect, RichText, Role, Shape, Slider,
    SliderClamping, TextEdit, Ui, WidgetInfo,
};

use crate::analysis::what_if::engine::{Values, Weight};
use crate::analysis::what_if::flips::Stretch;
use crate::analysis::words::number;
use crate::app::action::{Action, Outbox};
use crate::app::model::flips::Flips;
use crate::app::model::shown::Shown;
use crate::app::views::theme::Palette;
use crate::app::views::widgets::{right_aligned, strong};
use crate::bot::forced_move::Move;
use crate::bot::weights::Kind;
use crate::game::pac::Pac;

const RAIL_HEIGHT: f32 = 5.0;

/// What all sliders share in one frame.
pub struct Sliders<'a> {
    shown: &'a Shown<'a>,
    pub flips: Option<Flips>,
    values: Values,
    unedited: Values,
    pac: Option<Pac>,
    played: Option<Move>,
    /// The move whose ranges are marked. With none, they are those of any move but the played one.
    wanted: Option<Move>,
}

impl<'a> Sliders<'a> {
    pub fn of(shown: &'a Shown<'a>, is_dragging: bool) -> Self {
        let mut sliders = Self {
            shown,
            flips: Flips::of(shown, is_dragging),
            values: shown.what_if.values().clone(),
            unedited: shown.what_if.unedited.clone(),
            pac: shown.selected_pac(),
            played: shown.open.played_move(),
            wanted: None,
        };
        sliders.wanted = shown.alternative().filter(|&wanted| sliders.can_make(wanted));
        sliders
    }

    fn can_make(&self, wanted: Move) -> bool {
        let flips = self.flips.iter().flat_map(Flips::iter);
        flips.flat_map(|flip| &flip.stretches).any(|stretch| self.makes(wanted, stretch))
    }

    pub fn is_edited(&self, weight: &Weight) -> bool {
        weight.value_in(&self.values) != weight.value_in(&self.unedited)
    }

    /// Words that can follow "would".
    pub fn meaning_of_ranges(&self) -> String {
        self.wanted.map_or("give another command".to_owned(), |wanted| self.shown.deed(wanted))
    }

    fn makes(&self, wanted: Move, stretch: &Stretch) -> bool {
        self.pac.is_some_and(|pac| {
            wanted.is_made_by(&self.shown.open.replay().maze, &pac, stretch.command)
        })
    }

    fn move_in(&self, stretch: &Stretch) -> Option<Move> {
        Some(Move::of(&self.shown.open.replay().maze, &self.pac?, stretch.command))
    }

    pub fn has_marks(&self, weight: &Weight) -> bool {
        !self.marked_stretches(weight).is_empty()
    }

    fn marked_stretches(&self, weight: &Weight) -> Vec<Stretch> {
        let played = self.pac.and_then(|pac| {
            self.shown.open.study().pac_turn(self.shown.cursor.turn, pac.id)?.command
        });
        let is_marked = |stretch: &Stretch| match self.wanted {
            Some(wanted) => self.makes(wanted, stretch),
            None => Some(stretch.command) != played,
        };
        let flip = self.flips.as_ref().and_then(|flips| flips.along(weight));
        let stretches = flip.iter().flat_map(|flip| &flip.stretches);
        stretches.copied().filter(is_marked).collect()
    }

    pub fn ui(&self, ui: &mut Ui, out: &mut Outbox, weight: &Weight) {
        let marked = self.marked_stretches(weight);
        let mut set = |text: String| out.send(Action::SetWeight(weight.name.clone(), text));
        ui.push_id(&weight.name, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            ui.spacing_mut().interact_size.y = 18.0;
            let name = ui.horizontal(|ui| self.title_ui(ui, weight, !marked.is_empty(), &mut set));
            ui.add(Label::new(RichText::new(&weight.help).small().weak()).wrap());
            if weight.kind == Kind::Switch {
                return;
            }
            if let Some(value) = self.slider_ui(ui, weight, &marked, name.inner) {
                set(value.to_string());
            }
        });
        ui.add_space(4.0);
    }

    /// The name and the value. It gives the id of the name, which labels the slider too.
    fn title_ui(
        &self,
        ui: &mut Ui,
        weight: &Weight,
        flips_the_move: bool,
        set: &mut impl FnMut(String),
    ) -> egui::Id {
        let palette = Palette::of(ui);
        let (value, unedited) = (weight.value_in(&self.values), weight.value_in(&self.unedited));
        let colour = if self.is_edited(weight) { palette.accent } else { palette.ink };
        let name = ui.label(strong(&weight.name).color(colour)).id;
        right_aligned(ui, |ui| {
            let typed = match weight.kind {
                Kind::Switch => switch_ui(ui, value != 0.0, flips_the_move, name),
                Kind::Real | Kind::Whole => value_box_ui(ui, value, name),
            };
            if self.is_edited(weight) && reset_ui(ui, weight, unedited) {
                set(unedited.to_string());
            } else if let Some(text) = typed {
                set(text);
            }
        });
        name
    }

    /// Gives the value that it has been dragged to.
    fn slider_ui(
        &self,
        ui: &mut Ui,
        weight: &Weight,
        marked: &[Stretch],
        label: egui::Id,
    ) -> Option<f64> {
        let palette = Palette::of(ui);
        let rail_slot = ui.painter().add(Shape::Noop);
        let [min, max] = [weight.min, weight.max].map(|end| along(weight, end));
        let mut place = along(weight, weight.value_in(&self.values));
        ui.spacing_mut().slider_width = ui.available_width() - 4.0;
        ui.spacing_mut().slider_rail_height = 0.0;
        ui.spacing_mut().interact_size.y = 14.0;
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            (widget.bg_fill, widget.fg_stroke.color) = (palette.ink, Color32::TRANSPARENT);
        }
        let slider =
            Slider::new(&mut place, min..=max).show_value(false).clamping(SliderClamping::Edits);
        let response = ui.add(slider.handle_shape(HandleShape::Circle)).labelled_by(label);

        let rail = self.rail(palette, weight, marked, response.rect);
        ui.painter().set(rail_slot, rail);

        let dragged_to = response.changed().then(|| value_at(weight, place));
        response.on_hover_ui(|ui| self.tooltip_ui(ui, weight, marked));
        dragged_to
    }

    /// The rail, the marked stretches on it, and a tick at the unedited value.
    fn rail(
        &self,
        palette: &Palette,
        weight: &Weight,
        marked: &[Stretch],
        rect: Rect,
    ) -> Vec<Shape> {
        // egui keeps the handle's centre this far from both ends.
        let span = rect.x_range().shrink(rect.height() / 2.5);
        let [min, max] = [weight.min, weight.max].map(|end| along(weight, end) as f32);
        let x_at = |value: f64| egui::remap(along(weight, value) as f32, min..=max, span);
        let bar = |xs: Rangef, height: f32, colour| {
            let ys = Rangef::point(rect.center().y).expand(height / 2.0);
            Shape::rect_filled(Rect::from_x_y_ranges(xs, ys), height / 2.0, colour)
        };
        let mut shapes = vec![bar(rect.x_range(), RAIL_HEIGHT, palette.divider)];
        for stretch in marked {
            let xs = Rangef::new(x_at(stretch.low), x_at(stretch.high)).expand(2.0);
            shapes.push(bar(xs, RAIL_HEIGHT, palette.accent));
        }
        let tick = Rangef::point(x_at(weight.value_in(&self.unedited))).expand(0.75);
        shapes.push(bar(tick, 2.0 * RAIL_HEIGHT, palette.faint));
        shapes
    }

    fn tooltip_ui(&self, ui: &mut Ui, weight: &Weight, marked: &[Stretch]) {
        let [min, max, unedited] =
            [weight.min, weight.max, weight.value_in(&self.unedited)].map(number);
        ui.label(&weight.help);
        ui.weak(format!("From {min} to {max}. As played: {unedited}."));
        for stretch in marked {
            let Some(action) = self.move_in(stretch) else { continue };
            let [low, high] = [stretch.low, stretch.high].map(number);
            let mut text = format!("From {low} to {high} it would {}", self.shown.deed(action));
            if Some(action) == self.played {
                text += &format!(" ({})", stretch.command);
            }
            ui.colored_label(Palette::of(ui).accent, text);
        }
    }
}

/// The reverse of [`along`], rounded to a value that the weight can have.
fn value_at(weight: &Weight, place: f64) -> f64 {
    if !is_squeezed(weight) {
        return weight.nearest(place);
    }
    weight.nearest((place * place.abs() * 10.0).round() / 10.0)
}

/// Where `value` lies along a slider. Wide ranges are squeezed at their ends, since small values
/// matter most.
fn along(weight: &Weight, value: f64) -> f64 {
    if is_squeezed(weight) {
        value.abs().sqrt().copysign(value)
    } else {
        value
    }
}

fn is_squeezed(weight: &Weight) -> bool {
    weight.max >= 30.0 && weight.kind == Kind::Real || weight.max >= 200.0
}

fn switch_ui(
    ui: &mut Ui,
    mut is_on: bool,
    flips_the_move: bool,
    label: egui::Id,
) -> Option<String> {
    let is_changed = ui.checkbox(&mut is_on, "").labelled_by(label).changed();
    if flips_the_move {
        ui.label(RichText::new("●").small().color(Palette::of(ui).accent))
            .on_hover_text("One of its two settings changes the move");
    }
    is_changed.then(|| u8::from(is_on).to_string())
}

/// Gives what was typed, once the box is left. Text that was not changed is never sent, as it may
/// be rounded.
fn value_box_ui(ui: &mut Ui, value: f64, label: egui::Id) -> Option<String> {
    let shown = std::cmp::min_by_key(value.to_string(), format!("{value:.4}"), String::len);
    let id = ui.scope_id().with("typed");
    let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| shown.clone());
    let field = TextEdit::singleline(&mut text)
        .desired_width(46.0)
        .align(Align2::CENTER_CENTER)
        .margin(Margin::symmetric(3, 1));
    let mut output = field.background_color(Palette::of(ui).card).show(ui);
    let response = output.response.response.labelled_by(label);
    if response.gained_focus() {
        output
            .state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
        output.state.store(ui.ctx(), response.id);
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    (text != shown && !ui.input(|input| input.key_pressed(egui::Key::Escape))).then_some(text)
}

fn reset_ui(ui: &mut Ui, weight: &Weight, unedited: f64) -> bool {
    let reset = ui
        .add(Button::new("⟲").frame(false))
        .on_hover_text(format!("Back to {}", number(unedited)));
    reset.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Reset {}", weight.name)));
    reset.clicked()
}
