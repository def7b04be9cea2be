//! The board as a captioned picture or an animation, drawn off screen at a size of its own.

mod gif_writer;
mod raster;

use std::io::Cursor as Buffer;
use std::ops::RangeInclusive;

use anyhow::Result;
use egui::{pos2, vec2, Align2, Context, RawInput, Rect, Theme, Ui};
use image::{ImageFormat, RgbImage};

use super::board::canvas::{Canvas, Extras};
use super::board::grid::Grid;
use super::board::legend;
use super::board::walls::Walls;
use super::theme::{self, bold, regular, Palette, BODY, LARGE, SMALL};
use crate::app::model::camera::Camera;
use crate::app::model::document::line::Line;
use crate::app::model::result::short_name;
use crate::app::model::scene::Scene;
use crate::app::model::settings::Preferences;
use crate::app::model::shared::Shared;
use crate::app::model::shown::Shown;
use crate::app::model::view::Cursor;
use crate::app::model::viewpoint::Viewpoint;
use crate::game::pac::{PerPlayer, Player};
use crate::game::turn::Turn;
use crate::support::progress::Progress;
use gif_writer::GifWriter;

/// The side of a cell, in pixels.
const PICTURE_CELL: f32 = 40.0;
const ANIMATION_CELL: f32 = 26.0;
const FRAMES_PER_TURN: u8 = 6;
/// An animation rests on its last frame for this long before it starts again.
const FINAL_CENTISECONDS: u16 = 150;
const MARGIN: f32 = 18.0;
const HEADER_HEIGHT: f32 = 48.0;
const SENTENCE_HEIGHT: f32 = 44.0;
const LEAST_WIDTH: f32 = 640.0;

/// One moment, with all that is needed to draw it on another thread.
pub struct Picture {
    scene: Scene,
    theme: Theme,
    names: PerPlayer<String>,
    scores: PerPlayer<u16>,
    /// Which turn it is.
    moment: String,
    sentence: Option<String>,
}

pub struct Animation {
    line: Shared<Line>,
    cursor: Cursor,
    preferences: Preferences,
    theme: Theme,
    turns: RangeInclusive<Turn>,
}

impl Picture {
    /// What the board shows now. The caption is the turn's note, or else the selected pac's
    /// verdict.
    pub fn of(shown: &Shown<'_>, theme: Theme) -> Self {
        let view = Viewpoint { playback: None, ..Viewpoint::of(shown) };
        let note = shown
            .open
            .tree()
            .annotations
            .note(shown.cursor.line, shown.cursor.turn)
            .map(|note| note.text.clone());
        let verdict = view.selected().map(|explanation| explanation.happened.text());
        Self { sentence: note.or(verdict), ..Self::new(&view, theme) }
    }

    fn new(view: &Viewpoint<'_>, theme: Theme) -> Self {
        let replay = &view.line.replay;
        let turn = view.cursor.turn;
        Self {
            scene: Scene::of(view),
            theme,
            names: replay.names.clone(),
            scores: replay.scores_at(turn).unwrap_or_else(|| replay.scores()),
            moment: if turn > replay.last_turn() {
                "Final position".to_owned()
            } else {
                format!("Turn {turn} of {}", replay.turn_count())
            },
            sentence: None,
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut png = Buffer::new(Vec::new());
        self.render(&offscreen(self.theme), &Walls::new(&self.scene.maze), PICTURE_CELL)
            .write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }

    fn render(&self, ctx: &Context, walls: &Walls, cell_size: f32) -> RgbImage {
        let maze =
            vec2(self.scene.maze.width() as f32, self.scene.maze.height() as f32) * cell_size;
        let width = (maze.x + 2.0 * MARGIN).max(LEAST_WIDTH);
        let board = Align2::CENTER_TOP.anchor_size(pos2(width / 2.0, HEADER_HEIGHT), maze);
        let height = board.bottom()
            + legend::HEIGHT
            + self.sentence.as_ref().map_or(6.0, |_| SENTENCE_HEIGHT);
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(width, height))),
            ..RawInput::default()
        };
        let mut background = egui::Color32::BLACK;
        let mut output = ctx.run_ui(input, |ui| {
            background = Palette::of(ui).floor;
            self.paint(ui, walls, board);
        });
        output.textures_delta.clear();
        let triangles = ctx.tessellate(output.shapes, 1.0);
        raster::rasterise(
            &triangles,
            &ctx.fonts(|fonts| fonts.image()),
            [width as u32, height as u32],
            background,
        )
    }

    fn paint(&self, ui: &Ui, walls: &Walls, board: Rect) {
        let painter = ui.painter();
        let palette = Palette::of(ui);
        let scene = &self.scene;
        let page = ui.max_rect();
        let canvas = Canvas {
            painter: painter.clone(),
            grid: Grid::new(&scene.maze, board, Camera::default()),
            maze: &scene.maze,
            palette,
        };
        canvas.paint(scene, walls, &Extras::default());
        let legend =
            Rect::from_x_y_ranges(page.x_range(), board.bottom()..=board.bottom() + legend::HEIGHT);
        legend::paint(painter, palette, legend, scene, false);

        let middle = pos2(page.center().x, HEADER_HEIGHT / 2.0 + 2.0);
        let [us, them] = [scene.side, scene.side.opponent()];
        painter.text(
            middle,
            Align2::CENTER_CENTER,
            format!("{} : {}", self.scores[us], self.scores[them]),
            bold(LARGE + 4.0),
            palette.ink,
        );
        let name =
            |player: Player| short_name(&self.names[player]).chars().take(20).collect::<String>();
        painter.text(
            middle - vec2(66.0, 0.0),
            Align2::RIGHT_CENTER,
            name(us),
            bold(BODY + 1.0),
            palette.teams[us],
        );
        painter.text(
            middle + vec2(66.0, 0.0),
            Align2::LEFT_CENTER,
            name(them),
            bold(BODY + 1.0),
            palette.teams[them],
        );
        painter.text(
            pos2(MARGIN + 4.0, middle.y),
            Align2::LEFT_CENTER,
            &self.moment,
            regular(BODY),
            palette.faint,
        );
        painter.text(
            pos2(page.right() - MARGIN - 4.0, middle.y),
            Align2::RIGHT_CENTER,
            "pacscope",
            bold(SMALL),
            palette.faint,
        );
        if let Some(sentence) = &self.sentence {
            let galley = painter.layout(
                sentence.clone(),
                regular(BODY + 1.0),
                palette.ink,
                page.width() - 2.0 * MARGIN,
            );
            painter.galley(
                pos2(page.center().x - galley.size().x / 2.0, legend.bottom() + 2.0),
                galley,
                palette.ink,
            );
        }
    }
}

impl Animation {
    pub fn of(shown: &Shown<'_>, theme: Theme, turns: RangeInclusive<Turn>) -> Self {
        Self {
            line: shown.open.view.line().clone(),
            cursor: shown.cursor,
            preferences: shown.preferences.clone(),
            theme,
            turns,
        }
    }

    /// It plays at the speed that is set for the window.
    pub fn to_gif(&self, progress: &Progress) -> Result<Vec<u8>> {
        let ctx = offscreen(self.theme);
        let walls = Walls::new(&self.line.replay.maze);
        let frame = |turn, phase| self.picture(turn, phase).render(&ctx, &walls, ANIMATION_CELL);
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
        let view = Viewpoint {
            line: &self.line,
            cursor: Cursor { turn, ..self.cursor },
            preferences: &self.preferences,
            explanation: None,
            bot_turn: None,
            alternative: None,
            search: None,
            shows_truth: self.preferences.shows_truth || turn > self.line.replay.last_turn(),
            playback: Some(phase),
            compared: None,
        };
        Picture::new(&view, self.theme)
    }
}

fn offscreen(theme: Theme) -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx.set_theme(theme);
    ctx
}
