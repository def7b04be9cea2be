//! A pac. Team is colour and type is shape, so that each can be read without the other.

use std::f32::consts::TAU;

use egui::{vec2, Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Vec2};

use crate::app::model::scene::{Figure, Presence};
use crate::app::views::theme::Palette;
use crate::game::pac::{Pac, PacType, Player, COOLDOWN_TURNS};

const BOOST_COLOUR: Color32 = Color32::from_rgb(0xff, 0xc9, 0x28);

#[derive(Clone, Copy)]
pub struct Look {
    pub player: Player,
    pub pac: Pac,
    pub presence: Presence,
    pub is_selected: bool,
    /// Our pacs wear their id in the colour of their route.
    pub is_ours: bool,
    /// Lists spell the id and timers out instead.
    pub has_badges: bool,
}

impl Look {
    pub fn of(figure: &Figure) -> Self {
        Self { presence: figure.presence, has_badges: true, ..Self::plain(figure.player, figure.pac) }
    }

    pub fn plain(player: Player, pac: Pac) -> Self {
        Self { player, pac, presence: Presence::Solid, is_selected: false, is_ours: false, has_badges: false }
    }
}

pub fn paint(painter: &Painter, palette: &Palette, centre: Pos2, radius: f32, look: Look) {
    let (team, line) = (palette.teams[look.player], (radius * 0.14).max(1.3));
    if look.is_selected {
        painter.circle(
            centre,
            radius * 1.36,
            palette.backdrop.gamma_multiply(0.7),
            Stroke::new(line, palette.highlight),
        );
    }
    let (body, glyph) = match look.presence {
        Presence::Solid => (team, Color32::WHITE),
        Presence::Ghost | Presence::Hidden => (palette.backdrop.lerp_to_gamma(team, 0.2), team),
    };
    match look.presence {
        Presence::Solid => drop(painter.circle(centre, radius, body, Stroke::new(1.0, palette.backdrop))),
        Presence::Ghost => ghost(painter, centre, radius, body, Stroke::new(line, team)),
        Presence::Hidden => {
            painter.circle_filled(centre, radius, body);
            painter.extend(Shape::dashed_line(
                &arc(centre, radius, 1.0),
                Stroke::new(line, team),
                radius * 0.45,
                radius * 0.3,
            ));
        }
    }
    type_glyph(painter, centre, radius * 0.62, look.pac.kind, glyph, body);
    if look.has_badges {
        badges(painter, palette, centre, radius, look);
    }
}

/// The points of an arc that runs clockwise from the top, over `share` of the circle.
fn arc(centre: Pos2, radius: f32, share: f32) -> Vec<Pos2> {
    (0..=24u8)
        .map(|step| centre + Vec2::angled(TAU * (share * f32::from(step) / 24.0 - 0.25)) * radius)
        .collect()
}

fn ghost(painter: &Painter, centre: Pos2, radius: f32, fill: Color32, stroke: Stroke) {
    let at = |x: f32, y: f32| centre + vec2(x, y) * radius;
    let dome = (0..=12u8).map(|step| centre + Vec2::angled(TAU * (0.5 + f32::from(step) / 24.0)) * radius);
    painter.add(Shape::convex_polygon(
        dome.clone().chain([at(1.0, 0.75), at(-1.0, 0.75)]).collect(),
        fill,
        Stroke::NONE,
    ));
    let hem = (0..=6u8).map(|step| at(1.0 - f32::from(step) / 3.0, if step % 2 == 0 { 1.05 } else { 0.75 }));
    painter.add(Shape::closed_line(dome.chain(hem).collect(), stroke));
}

fn type_glyph(painter: &Painter, centre: Pos2, reach: f32, kind: PacType, colour: Color32, ground: Color32) {
    let at = |(x, y): (f32, f32)| centre + vec2(x, y) * reach;
    let polygon = |corners: &[(f32, f32)]| {
        painter.add(Shape::convex_polygon(corners.iter().copied().map(at).collect(), colour, Stroke::NONE));
    };
    let line = |from, to, width: f32, colour| {
        painter.line_segment([at(from), at(to)], Stroke::new((reach * width).max(1.0), colour));
    };
    match kind {
        PacType::Rock => polygon(&[
            (-1.05, 0.25),
            (-0.6, -0.55),
            (0.15, -0.85),
            (0.85, -0.35),
            (1.05, 0.4),
            (0.7, 0.72),
            (-0.7, 0.72),
        ]),
        PacType::Paper => {
            polygon(&[(-0.72, -0.98), (0.3, -0.98), (0.72, -0.56), (0.72, 0.98), (-0.72, 0.98)]);
            for y in [-0.25, 0.15, 0.55] {
                line((-0.42, y), (0.42, y), 0.14, ground);
            }
        }
        PacType::Scissors => {
            for side in [-1.0, 1.0] {
                line((0.62 * side, -1.05), (-0.36 * side, 0.38), 0.26, colour);
                painter.circle_stroke(
                    at((-0.52 * side, 0.66)),
                    reach * 0.26,
                    Stroke::new((reach * 0.19).max(1.0), colour),
                );
            }
        }
        PacType::Neutral => drop(painter.circle_filled(centre, reach * 0.45, colour)),
        PacType::Dead => [-0.7, 0.7].into_iter().for_each(|x| line((x, -0.7), (-x, 0.7), 0.3, colour)),
    }
}

/// The cooldown is an arc that runs down, the id is top left, and the boost is top right.
fn badges(painter: &Painter, palette: &Palette, centre: Pos2, radius: f32, look: Look) {
    let Look { pac, is_ours, .. } = look;
    if pac.cooldown > 0 && look.presence == Presence::Solid {
        let share = (f32::from(pac.cooldown) / f32::from(COOLDOWN_TURNS)).min(1.0);
        painter.add(Shape::line(
            arc(centre, radius * 1.04, share),
            Stroke::new((radius * 0.15).max(1.5), palette.ink),
        ));
    }
    let size = (radius * 0.44).max(5.5);
    let badge = |corner: Vec2, number: u8, fill: Color32, text: Color32| {
        let at = centre + corner * (radius * 0.6 + size * 0.6);
        painter.circle(at, size, fill, Stroke::new(1.0, palette.backdrop));
        painter.text(at, Align2::CENTER_CENTER, number, FontId::monospace((size * 1.7).round()), text);
    };
    let (fill, text) =
        if is_ours { (palette.routes[pac.id], palette.backdrop) } else { (palette.wall, palette.ink) };
    badge(vec2(-1.0, -1.0), pac.id.index() as u8, fill, text);
    if pac.is_fast() {
        let at = centre + vec2(1.0, -1.0) * (radius * 0.6 + size * 0.6);
        let bolt = |points: [(f32, f32); 3]| points.map(|(x, y)| at + vec2(x, y) * size * 1.25).to_vec();
        painter.circle_filled(at, size, Color32::from_black_alpha(200));
        for half in
            [[(0.3, -0.95), (0.08, 0.16), (-0.55, 0.16)], [(-0.08, -0.16), (0.55, -0.16), (-0.3, 0.95)]]
        {
            painter.add(Shape::convex_polygon(bolt(half), BOOST_COLOUR, Stroke::NONE));
        }
        // One pip for each fast turn that is left.
        for pip in 0..pac.boost.min(6) {
            let across = (f32::from(pip) - f32::from(pac.boost.min(6) - 1) / 2.0) * radius * 0.38;
            painter.circle(
                centre + vec2(across, radius * 1.1),
                radius * 0.15,
                BOOST_COLOUR,
                Stroke::new(0.7, Color32::BLACK),
            );
        }
    }
}
