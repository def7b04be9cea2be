//! A pac as a Pac-Man. Type is silhouette and the id is inside. Team is colour, and an enemy is
//! darker with a rim.

use std::f32::consts::{PI, TAU};

use egui::emath::Rot2;
use egui::{vec2, Align2, Color32, Mesh, Painter, Pos2, Shape, Stroke, Vec2};

use crate::app::model::scene::Presence;
use crate::app::views::theme::{bold, Palette};
use crate::game::pac::{Pac, PacType, Player, COOLDOWN_TURNS};

/// Half the angle of a mouth that is not chewing, in radians.
pub const RESTING_MOUTH: f32 = 0.55;
/// The corner of the mouth lies this far ahead of the centre, which leaves room for the id.
const THROAT: f32 = 0.22;

/// How one pac is drawn.
#[derive(Clone, Copy)]
pub struct Look {
    pub player: Player,
    pub pac: Pac,
    pub is_enemy: bool,
    pub presence: Presence,
    /// A unit vector.
    pub facing: Vec2,
    /// Half the angle of the mouth, in radians.
    pub mouth: f32,
    pub shows_timers: bool,
}

impl Look {
    /// A pac of our own, as lists show it.
    pub fn icon(player: Player, pac: Pac) -> Self {
        Self {
            player,
            pac,
            is_enemy: false,
            presence: Presence::Solid,
            facing: Vec2::RIGHT,
            mouth: RESTING_MOUTH,
            shows_timers: false,
        }
    }
}

pub fn paint(painter: &Painter, palette: &Palette, centre: Pos2, radius: f32, look: Look) {
    let team = palette.teams[look.player];
    let rotation = Rot2::from_angle(look.facing.angle());
    let at = |point: Vec2| centre + rotation * point * radius;
    let line = (radius * 0.12).max(1.2);
    let (body, rim, digit) = match look.presence {
        Presence::Solid if look.is_enemy => {
            (team.lerp_to_gamma(Color32::BLACK, 0.45), team, Color32::WHITE)
        }
        Presence::Solid => (team, team, palette.floor),
        Presence::Guessed(_) | Presence::Hidden => {
            (palette.floor.lerp_to_gamma(team, 0.16), team, team)
        }
    };

    if look.shows_timers && look.pac.is_fast() {
        for (across, length) in [(-0.5, 0.55), (0.0, 0.85), (0.5, 0.55)] {
            let streak = [at(vec2(-1.2, across)), at(vec2(-1.2 - length, across))];
            painter.line_segment(streak, Stroke::new(line, team.gamma_multiply(0.6)));
        }
    }
    if look.pac.kind == PacType::Scissors {
        for side in [-1.0, 1.0] {
            painter.circle(
                at(vec2(-0.78, 0.72 * side)),
                radius * 0.28,
                palette.floor,
                Stroke::new(line * 1.2, rim),
            );
        }
    }

    let outline: Vec<Pos2> = silhouette(look.pac.kind, look.mouth).into_iter().map(at).collect();
    let mut fill = Mesh::default();
    for &point in &outline {
        fill.colored_vertex(point, body);
    }
    for corner in 2..outline.len() as u32 {
        fill.add_triangle(0, corner - 1, corner);
    }
    painter.add(fill);
    if let Presence::Guessed(_) = look.presence {
        let closed = [&outline[..], &outline[..1]].concat();
        painter.extend(Shape::dashed_line(
            &closed,
            Stroke::new(line, rim),
            radius * 0.34,
            radius * 0.2,
        ));
    } else {
        painter.add(Shape::closed_line(outline, Stroke::new(line, rim)));
    }
    let font = bold((radius * 1.15).round().max(8.0));
    painter.text(at(vec2(-0.26, 0.0)), Align2::CENTER_CENTER, look.pac.id, font, digit);

    if look.shows_timers && look.pac.cooldown > 0 {
        let share = (f32::from(look.pac.cooldown) / f32::from(COOLDOWN_TURNS)).min(1.0);
        let angles = (0..=24_u8).map(|step| TAU * (share * f32::from(step) / 24.0 - 0.25));
        let arc = angles.map(|angle| centre + Vec2::angled(angle) * radius * 1.3).collect();
        painter.add(Shape::line(arc, Stroke::new(1.0, palette.ink.gamma_multiply(0.3))));
    }
}

/// The outline of a pac that faces right, with a radius of about 1. It begins with the corner of
/// the mouth.
fn silhouette(kind: PacType, mouth: f32) -> Vec<Vec2> {
    let corners = match kind {
        PacType::Rock => polygon(6, 1.08, PI / 6.0),
        PacType::Paper => polygon(4, 1.24, PI / 4.0),
        PacType::Scissors => vec![
            vec2(1.3, 0.5),
            vec2(0.1, 0.8),
            vec2(-0.55, 0.62),
            vec2(-0.85, 0.0),
            vec2(-0.55, -0.62),
            vec2(0.1, -0.8),
            vec2(1.3, -0.5),
        ],
        PacType::Neutral | PacType::Dead => polygon(24, 1.0, PI / 24.0),
    };
    // A pair of scissors opens no wider than its blades are apart.
    let mouth = if kind == PacType::Scissors { mouth.min(0.42) } else { mouth };
    let throat = vec2(THROAT, 0.0);
    let lip = |angle: f32| where_ray_leaves(&corners, throat, Vec2::angled(angle));
    let outside_mouth =
        corners.iter().copied().filter(|&corner| (corner - throat).angle().abs() > mouth);
    [throat, lip(mouth)].into_iter().chain(outside_mouth).chain([lip(-mouth)]).collect()
}

fn polygon(corners: u8, reach: f32, first_angle: f32) -> Vec<Vec2> {
    let angle = |corner| first_angle + TAU * f32::from(corner) / f32::from(corners);
    (0..corners).map(|corner| Vec2::angled(angle(corner)) * reach).collect()
}

/// Where a ray from a point inside a convex polygon crosses its edge.
fn where_ray_leaves(corners: &[Vec2], from: Vec2, heading: Vec2) -> Vec2 {
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let distances = edges.map(|(&a, &b)| {
        let normal = (b - a).rot90();
        (a - from).dot(normal) / heading.dot(normal)
    });
    from + heading * distances.filter(|&distance| distance > 0.0).fold(f32::INFINITY, f32::min)
}
