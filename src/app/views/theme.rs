//! Colours and spacing, in a dark and a light version.

use egui::{vec2, Color32, Context, CornerRadius, FontId, Stroke, TextStyle, Theme, Ui};

use crate::analysis::incidents::Kind;
use crate::arena::experiments::ab_test::Verdict;
use crate::game::pac::{PerPac, PerPlayer};

pub struct Palette {
    pub panel: Color32,
    /// Behind the board, and the colour of floor under fog.
    pub backdrop: Color32,
    pub wall: Color32,
    pub floor_in_sight: Color32,
    /// The strongest colour on the floor: pellets, outlines and numbers.
    pub ink: Color32,
    pub faint: Color32,
    pub teams: PerPlayer<Color32>,
    pub routes: PerPac<Color32>,
    /// The two ends of the heat scale. Teal and amber stay apart under every common colour blindness.
    pub gain: Color32,
    pub loss: Color32,
    /// Marks all that is a what-if.
    pub edited: Color32,
    pub highlight: Color32,
    pub good: Color32,
    pub warning: Color32,
    pub bad: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

const DARK: Palette = Palette {
    panel: rgb(0x1a1d24),
    backdrop: rgb(0x0e1015),
    wall: rgb(0x222a40),
    floor_in_sight: rgb(0x46484e),
    ink: rgb(0xf2f4f8),
    faint: rgb(0x99a1b3),
    teams: PerPlayer([rgb(0xee4b5b), rgb(0x3f8cf5)]),
    routes: PerPac([rgb(0xffe066), rgb(0xff9ecf), rgb(0x9fdcff), rgb(0xc2f58a), rgb(0xffffff)]),
    gain: rgb(0x14b8a6),
    loss: rgb(0xf08a1c),
    edited: rgb(0xc39bff),
    highlight: rgb(0xffffff),
    good: rgb(0x5fd39a),
    warning: rgb(0xf5b84a),
    bad: rgb(0xff7b86),
};

const LIGHT: Palette = Palette {
    panel: rgb(0xf7f8fa),
    backdrop: rgb(0xe9ecf1),
    wall: rgb(0xc3c9d6),
    floor_in_sight: rgb(0xffffff),
    ink: rgb(0x1b2130),
    faint: rgb(0x5d6678),
    teams: PerPlayer([rgb(0xd92c3f), rgb(0x1c68d8)]),
    routes: PerPac([rgb(0x8a5a00), rgb(0xc01a7a), rgb(0x1447b8), rgb(0x2c6e10), rgb(0x22262e)]),
    gain: rgb(0x0ba594),
    loss: rgb(0xee7d08),
    edited: rgb(0x7a35dd),
    highlight: rgb(0x11141b),
    good: rgb(0x13804a),
    warning: rgb(0xa86200),
    bad: rgb(0xc62536),
};

impl Palette {
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode {
            &DARK
        } else {
            &LIGHT
        }
    }

    pub fn verdict(&self, verdict: Verdict) -> Color32 {
        match verdict {
            Verdict::Stronger => self.good,
            Verdict::Weaker => self.bad,
            Verdict::Unclear => self.warning,
        }
    }

    pub fn incident(&self, kind: Kind) -> Color32 {
        match kind {
            Kind::Death => self.bad,
            Kind::Kill => self.good,
            Kind::Freeze | Kind::DuelLock | Kind::MateBlock => self.warning,
            _ => self.faint,
        }
    }
}

pub fn install(ctx: &Context) {
    for (theme, palette) in [(Theme::Dark, &DARK), (Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            style.spacing.item_spacing = vec2(6.0, 4.0);
            style.spacing.button_padding = vec2(7.0, 2.0);
            style.spacing.tooltip_width = 340.0;
            style.interaction.selectable_labels = false;
            style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
            style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
            style.text_styles.insert(TextStyle::Heading, FontId::proportional(16.0));

            let shade = |amount| palette.panel.lerp_to_gamma(palette.faint, amount);
            let visuals = &mut style.visuals;
            (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
            (visuals.faint_bg_color, visuals.window_stroke) = (shade(0.06), Stroke::new(1.0, shade(0.35)));
            (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.bad);
            visuals.weak_text_color = Some(palette.faint);
            visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.gain, 0.3);
            visuals.selection.stroke.color = palette.ink;
            let widgets = &mut visuals.widgets;
            widgets.noninteractive.bg_stroke.color = shade(0.18);
            for (widget, amount) in
                [(&mut widgets.inactive, 0.18), (&mut widgets.hovered, 0.3), (&mut widgets.open, 0.3)]
            {
                (widget.bg_fill, widget.weak_bg_fill) = (shade(amount + 0.1), shade(amount));
            }
            for widget in [&mut widgets.noninteractive, &mut widgets.inactive] {
                widget.fg_stroke.color = palette.ink.lerp_to_gamma(palette.panel, 0.12);
            }
            for widget in
                [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active, &mut widgets.open]
            {
                widget.corner_radius = CornerRadius::same(4);
            }
        });
    }
}
