//! Paints a scene, layer by layer. The window and the exported pictures both use it.

use std::f32::consts::TAU;

use egui::{Align2, Painter, Stroke};

use super::grid::{unit_vector, Grid};
use super::pac::{self, Look, RESTING_MOUTH};
use super::walls::Walls;
use crate::app::model::scene::{PacMark, Presence, Scene};
use crate::app::views::theme::{regular, Palette, LARGE};
use crate::game::cell::Cell;
use crate::game::maze::Maze;

/// The radius of a pac, in cells.
const PAC_RADIUS: f32 = 0.47;

/// What every layer draws with.
pub struct Canvas<'a> {
    pub painter: Painter,
    pub grid: Grid<'a>,
    pub maze: &'a Maze,
    pub palette: &'static Palette,
}

/// What the window adds to a scene.
#[derive(Default)]
pub struct Extras<'a> {
    pub shows_numbers: bool,
    pub shows_rulers: bool,
    /// The route of a row that is pointed at, with its start first.
    pub preview: &'a [Cell],
}

impl Canvas<'_> {
    pub fn paint(&self, scene: &Scene, walls: &Walls, extras: &Extras<'_>) {
        if let Some(heat) = &scene.heat {
            self.heat(heat);
        }
        if let Some((_, layer)) = &scene.search {
            self.search_shading(layer);
        }
        self.walls(walls, &scene.in_sight);
        if extras.shows_rulers {
            self.rulers();
        }
        for &cell in &scene.named {
            self.glow(self.grid.centre(cell), self.palette.warning);
        }
        if let Some(trails) = &scene.trails {
            self.trails(scene, trails);
        }
        if let Some((start, layer)) = &scene.search {
            self.runners_up(*start, layer);
        }
        self.routes(scene);
        self.alternative(extras.preview, (self.grid.size() * 0.09).clamp(2.0, 5.0));
        self.pellets(scene);
        self.suspected_enemies(scene);
        self.mistakes(&scene.mistakes);
        if let Some(heat) = &scene.heat {
            self.changed_cells(heat);
            if extras.shows_numbers {
                self.numbers(heat);
            }
        }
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
    }

    fn pac(&self, scene: &Scene, mark: &PacMark) {
        let size = self.grid.size();
        let phase = scene.playback.unwrap_or(0.0);
        let centre = self.grid.along(mark.pac.cell, &mark.walk, phase);
        let steps = phase * mark.walk.len() as f32;
        let step = self
            .maze
            .directions(mark.pac.cell, &mark.walk)
            .nth(steps as usize)
            .filter(|_| scene.playback.is_some());
        let look = Look {
            is_enemy: mark.player != scene.side,
            presence: mark.presence,
            facing: unit_vector(step.unwrap_or(mark.facing)),
            // It bites once for each cell.
            mouth: RESTING_MOUTH * (0.55 + 0.45 * (steps * TAU).cos()),
            shows_timers: mark.presence == Presence::Solid,
            ..Look::icon(mark.player, mark.pac)
        };
        let team = self.palette.teams[mark.player];
        if let Presence::Guessed(_) = mark.presence {
            self.glow(centre, team);
        }
        if (mark.player, Some(mark.pac.id), mark.presence)
            == (scene.side, scene.selected, Presence::Solid)
        {
            self.painter.circle_stroke(
                centre,
                size * 0.8,
                Stroke::new((size * 0.05).max(1.5), self.palette.ink),
            );
        }
        let shrinking = if mark.dies { (4.0 * (1.0 - phase)).min(1.0) } else { 1.0 };
        pac::paint(&self.painter, self.palette, centre, size * PAC_RADIUS * shrinking, look);
        if let Presence::Guessed(Some(chance)) = mark.presence {
            self.tag(centre, &format!("{:.0}%", 100.0 * chance), team);
        }
        if mark.dies {
            self.cross(
                centre,
                0.5,
                Stroke::new((size * 0.06).max(1.5), self.palette.ink.gamma_multiply(0.85)),
            );
        }
    }
}
