//! Paints a scene, layer by layer. The window and the exported pictures both use it.

use std::f32::consts::TAU;

use egui::{Align2, Rect, Shape, Stroke};

use super::canvas::Canvas;
use super::grid::unit_vector;
use super::pac::{self, Look, RESTING_MOUTH};
use super::walls::Walls;
use crate::analysis::misbeliefs::Misbeliefs;
use crate::app::model::scene::{PacMark, Presence, Scene};
use crate::app::views::theme::{regular, LARGE};
use crate::game::cell::Cell;

/// The radius of a pac, in cells.
const PAC_RADIUS: f32 = 0.47;

/// What the window adds to a scene.
#[derive(Default)]
pub struct Extras<'a> {
    /// The route that is pointed at, with its start first.
    pub preview: &'a [Cell],
    /// The walks of the search tree, each with its start first.
    pub walks: &'a [Vec<Cell>],
    /// The cells that the words under the pointer are about.
    pub lit: &'a [Cell],
}

impl Canvas<'_> {
    /// From the floor up. It gives the place of each of the scene's badges.
    pub fn paint(&self, scene: &Scene, walls: &Walls, extras: &Extras<'_>) -> Vec<Rect> {
        self.sight(&scene.in_sight);
        self.walls(walls);
        if let Some(heat) = &scene.heat {
            self.heat(heat);
        }
        self.barriers(&scene.reasons.barriers);
        if scene.shows_rulers {
            self.rulers();
        }
        for &cell in &scene.reasons.named {
            self.glow(self.grid.centre(cell), self.palette.warning);
        }
        if let Some(trails) = &scene.trails {
            self.trails(scene, trails);
        }
        self.walks(extras.walks);
        self.pellets(scene);
        self.suspected_enemies(scene);
        self.mistakes(&scene.mistakes);
        if let Some(heat) = &scene.heat {
            self.changed_cells(heat);
            if scene.shows_numbers {
                self.numbers(heat, scene);
            }
        }
        self.routes(scene, extras.preview);
        for mark in &scene.pacs {
            self.pac(scene, mark);
        }
        for &(cell, command) in &scene.standing_alternatives {
            self.tag(self.grid.centre(cell), &format!("would {command}"), self.palette.accent);
        }
        if scene.is_missing {
            let centre = self.grid.bounds().center();
            let text = "This turn is missing from the file";
            self.painter.text(
                centre,
                Align2::CENTER_CENTER,
                text,
                regular(LARGE),
                self.palette.warning,
            );
        }
        self.outlines(extras.lit, self.palette.ink);
        self.labels(scene)
    }

    fn pac(&self, scene: &Scene, mark: &PacMark) {
        let size = self.grid.size();
        let phase = scene.playback.unwrap_or(0.0);
        let centre = self.grid.along(mark.pac.cell, &mark.walk, phase);
        let steps = phase * mark.walk.len() as f32;
        let mut facing = mark.facing;
        if scene.playback.is_some() {
            let mut directions = self.maze.directions(mark.pac.cell, &mark.walk);
            facing = directions.nth(steps as usize).unwrap_or(facing);
        }
        let look = Look {
            is_enemy: mark.player != scene.side,
            presence: mark.presence,
            facing: unit_vector(facing),
            // It bites once for each cell.
            mouth: RESTING_MOUTH * (0.55 + 0.45 * (steps * TAU).cos()),
            shows_timers: mark.presence == Presence::Solid,
            ..Look::icon(mark.player, mark.pac)
        };
        let team = self.palette.teams[mark.player];
        if let Presence::Guessed(_) = mark.presence {
            self.glow(centre, team);
        }
        if mark.player == scene.side && Some(mark.pac.id) == scene.selected {
            self.painter.circle_stroke(
                centre,
                size * 0.72,
                Stroke::new(self.hairline(), self.palette.ink),
            );
        }
        let shrinking = if mark.dies { (4.0 * (1.0 - phase)).min(1.0) } else { 1.0 };
        pac::paint(&self.painter, self.palette, centre, size * PAC_RADIUS * shrinking, look);
        if let Presence::Guessed(Some(chance)) = mark.presence {
            self.tag(centre, &format!("{:.0}%", 100.0 * chance), team);
        }
        if mark.dies {
            let ink = self.palette.ink.gamma_multiply(0.85);
            self.cross(centre, 0.5, Stroke::new(self.hairline() * 1.2, ink));
        }
    }

    /// A ring in the enemy's colour, the larger and stronger the likelier.
    fn suspected_enemies(&self, scene: &Scene) {
        let team = self.palette.teams[scene.side.opponent()];
        for &(cell, chance) in &scene.suspected_enemies {
            let radius = self.grid.size() * (0.2 + 0.22 * chance.sqrt());
            let stroke = Stroke::new(self.hairline(), team.gamma_multiply(0.45 + 0.55 * chance));
            self.painter.circle_stroke(self.grid.centre(cell), radius, stroke);
        }
    }

    fn mistakes(&self, mistakes: &Misbeliefs) {
        let stroke = Stroke::new(self.hairline(), self.palette.bad);
        for &cell in &mistakes.phantom_pellets {
            self.cross(self.grid.centre(cell), 0.18, stroke);
        }
        for (believed, real) in &mistakes.misplaced_ghosts {
            let ends = [self.grid.centre(*believed), self.grid.centre(real.cell)];
            self.painter.extend(Shape::dashed_line(&ends, stroke, 4.0, 3.0));
        }
    }
}
