//! A range of turns as an animated GIF.

use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::Result;
use egui::Theme;

use super::gif_writer::GifWriter;
use super::picture::{offscreen, Picture};
use crate::app::model::document::line::Line;
use crate::app::model::heat_scale::HeatScale;
use crate::app::model::scene::Scene;
use crate::app::model::settings::Preferences;
use crate::app::model::shared::Shared;
use crate::app::model::shown::Shown;
use crate::app::model::view::Cursor;
use crate::app::model::viewpoint::Viewpoint;
use crate::app::views::board::walls::Walls;
use crate::game::turn::Turn;
use crate::support::progress::Progress;

/// The side of a cell, in pixels.
const CELL_SIZE: f32 = 26.0;
const FRAMES_PER_TURN: u8 = 6;
/// It rests on its last frame for this long before it starts again.
const FINAL_CENTISECONDS: u16 = 150;

pub struct Animation {
    line: Shared<Line>,
    cursor: Cursor,
    preferences: Preferences,
    heat_scale: Option<Arc<HeatScale>>,
    theme: Theme,
    turns: RangeInclusive<Turn>,
}

impl Animation {
    pub fn of(shown: &Shown<'_>, theme: Theme, turns: RangeInclusive<Turn>) -> Self {
        Self {
            line: shown.open.view.line().clone(),
            cursor: shown.cursor,
            preferences: shown.preferences.clone(),
            heat_scale: Scene::heat_scale(shown),
            theme,
            turns,
        }
    }

    /// It plays at the speed that is set for the window.
    pub fn to_gif(&self, progress: &Progress) -> Result<Vec<u8>> {
        let ctx = offscreen(self.theme);
        let walls = Walls::new(&self.line.replay.maze);
        let frame = |turn, phase| self.picture(turn, phase).render(&ctx, &walls, CELL_SIZE);
        let first = *self.turns.start();
        let last = *self.turns.end();
        let middle = first.offset(last.since(first) as isize / 2);
        let mut writer = GifWriter::new(&[first, middle, last].map(|turn| frame(turn, 0.0)))?;
        // Browsers slow a frame of less than 2 centiseconds down to 10.
        let centiseconds = (100.0 / self.preferences.turns_per_second / f32::from(FRAMES_PER_TURN))
            .round()
            .max(2.0) as u16;
        for turn in first.through(last) {
            progress.check()?;
            progress.set(turn.since(first), last.since(first) + 1);
            for step in 0..FRAMES_PER_TURN {
                writer.add(
                    &frame(turn, f32::from(step) / f32::from(FRAMES_PER_TURN)),
                    centiseconds,
                )?;
            }
        }
        writer.add(&frame(last.next().min(self.line.end()), 0.0), FINAL_CENTISECONDS)?;
        writer.finish()
    }

    fn picture(&self, turn: Turn, phase: f32) -> Picture {
        let cursor = Cursor { turn, ..self.cursor };
        let view = Viewpoint {
            playback: Some(phase),
            heat_scale: self.heat_scale.clone(),
            ..Viewpoint::as_played(&self.line, cursor, &self.preferences)
        };
        Picture::new(&view, self.theme)
    }
}
