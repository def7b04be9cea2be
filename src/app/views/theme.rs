//! Colours, type and spacing, in a dark and a light version.

use std::cmp::Ordering;
use std::sync::Arc;

use egui::{
    vec2, Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke,
    Style, TextStyle, Theme, Ui,
};

use crate::analysis::incidents::Kind;
use crate::analysis::review::moment::MomentKind;
use crate::arena::experiments::verdict::Verdict;
use crate::game::pac::PerPlayer;

/// The sizes of type, in points.
pub const SMALL: f32 = 11.0;
pub const BODY: f32 = 13.0;
pub const LARGE: f32 = 18.0;
/// The room above each part of a panel.
pub const SECTION_GAP: f32 = 10.0;

const BOLD_FAMILY: &str = "bold";

pub struct Palette {
    pub panel: Color32,
    /// A raised surface on a panel, such as a button.
    pub card: Color32,
    pub selected: Color32,
    pub divider: Color32,
    /// Behind the board, and the colour of the floor.
    pub floor: Color32,
    pub wall: Color32,
    pub wall_outline: Color32,
    /// The floor that a team sees.
    pub sight: Color32,
    pub pellet: Color32,
    pub ink: Color32,
    pub faint: Color32,
    pub teams: PerPlayer<Color32>,
    /// The two ends of the heat scale. Teal and amber stay apart under every common colour
    /// blindness.
    pub gain: Color32,
    pub loss: Color32,
    /// Marks the alternative to what was played, and nothing else.
    pub accent: Color32,
    /// Marks what stopped a pac, on the board and on its cards.
    pub cause: Color32,
    pub good: Color32,
    pub warning: Color32,
    /// It is orange, since red is a team.
    pub bad: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    panel: rgb(0x151823),
    card: rgb(0x1f2332),
    selected: rgb(0x363d5c),
    divider: rgb(0x272c3d),
    floor: rgb(0x0a0c13),
    wall: rgb(0x151a3a),
    wall_outline: rgb(0x4c5cc4),
    sight: rgb(0x2c3145),
    pellet: rgb(0xfff3d0),
    ink: rgb(0xeceef5),
    faint: rgb(0x949cb2),
    teams: PerPlayer([rgb(0xff5f6d), rgb(0x4aa3ff)]),
    gain: rgb(0x14b8a6),
    loss: rgb(0xf08a1c),
    accent: rgb(0xc39bff),
    cause: rgb(0xffd84a),
    good: rgb(0x4fd69c),
    warning: rgb(0xf7d44a),
    bad: rgb(0xff9a45),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf3f4f8),
    card: rgb(0xe5e8f0),
    selected: rgb(0xc9d0ea),
    divider: rgb(0xd7dbe6),
    floor: rgb(0xffffff),
    wall: rgb(0xdde2f6),
    wall_outline: rgb(0x7c88d2),
    sight: rgb(0xe9e9e6),
    pellet: rgb(0x4a3b12),
    ink: rgb(0x171b29),
    faint: rgb(0x5b6478),
    teams: PerPlayer([rgb(0xdf3447), rgb(0x1c6fdc)]),
    gain: rgb(0x10b8a4),
    loss: rgb(0xf58a14),
    accent: rgb(0x7a35dd),
    cause: rgb(0xd9a400),
    good: rgb(0x0f7a46),
    warning: rgb(0x7d6400),
    bad: rgb(0xb04a00),
};

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD_FAMILY.into()))
}

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    pub fn moment(&self, kind: MomentKind) -> Color32 {
        match kind {
            MomentKind::Mistake => self.bad,
            MomentKind::Waste => self.warning,
            MomentKind::BadLuck => self.faint,
        }
    }

    pub fn verdict(&self, verdict: Verdict) -> Color32 {
        match verdict {
            Verdict::Stronger => self.good,
            Verdict::Weaker => self.bad,
            Verdict::Unclear => self.warning,
        }
    }

    /// `Greater` is a win.
    pub fn result(&self, result: Ordering) -> Color32 {
        match result {
            Ordering::Greater => self.good,
            Ordering::Equal => self.faint,
            Ordering::Less => self.bad,
        }
    }

    pub fn incident(&self, kind: Kind) -> Color32 {
        match kind {
            Kind::Death | Kind::Crash | Kind::InvalidAnswer => self.bad,
            Kind::Kill => self.good,
            Kind::Freeze | Kind::DuelLock | Kind::MateBlock | Kind::Loop => self.warning,
            _ => self.faint,
        }
    }
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    ctx.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    ctx.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

/// Inter in two weights, each followed by egui's own fonts for the signs that it lacks.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    let faces: [(FontFamily, &str, &[u8]); 2] = [
        (
            FontFamily::Proportional,
            "Inter",
            include_bytes!("../../../assets/fonts/Inter-Regular.otf"),
        ),
        (
            bold(BODY).family,
            "Inter SemiBold",
            include_bytes!("../../../assets/fonts/Inter-SemiBold.otf"),
        ),
    ];
    for (family, name, bytes) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [&[name.to_owned()], &fallbacks[..]].concat());
    }
    fonts
}

fn apply(style: &mut Style, palette: &Palette) {
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(9.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.tooltip_width = 340.0;
    style.interaction.selectable_labels = false;
    style.text_styles.extend([
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Heading, bold(LARGE)),
        (TextStyle::Monospace, FontId::monospace(SMALL)),
    ]);

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel;
    visuals.window_fill = palette.panel;
    visuals.faint_bg_color = palette.card;
    visuals.extreme_bg_color = palette.floor;
    visuals.warn_fg_color = palette.warning;
    visuals.error_fg_color = palette.bad;
    visuals.window_stroke = Stroke::new(1.0, palette.selected);
    visuals.weak_text_color = Some(palette.faint);
    visuals.hyperlink_color = palette.accent;
    visuals.selection.bg_fill = palette.selected;
    visuals.selection.stroke.color = palette.ink;

    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = palette.divider;
    widgets.noninteractive.fg_stroke.color = palette.ink;
    let hovered = palette.card.lerp_to_gamma(palette.selected, 0.6);
    for (widget, fill) in [
        (&mut widgets.inactive, palette.card),
        (&mut widgets.hovered, hovered),
        (&mut widgets.active, palette.selected),
        (&mut widgets.open, hovered),
    ] {
        widget.bg_fill = palette.selected;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = Stroke::NONE;
        widget.fg_stroke.color = palette.ink;
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the Web Content Accessibility Guidelines define it.
    fn contrast(a: Color32, b: Color32) -> f32 {
        let [a, b] = [a, b]
            .map(egui::Rgba::from)
            .map(|rgba| 0.2126 * rgba.r() + 0.7152 * rgba.g() + 0.0722 * rgba.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn walls_stand_out_from_the_floor_and_text_from_its_panel() {
        for palette in [&DARK, &LIGHT] {
            assert!(contrast(palette.wall_outline, palette.floor) >= 3.0);
            for text in [
                palette.ink,
                palette.faint,
                palette.accent,
                palette.good,
                palette.warning,
                palette.bad,
            ] {
                assert!(contrast(text, palette.panel) >= 4.5, "{text:?}");
            }
        }
    }
}
