//! One moment of a match as a picture, with the score above it and a caption below.

use std::io::Cursor as Buffer;
use std::sync::Arc;

use anyhow::Result;
use egui::{pos2, vec2, Align2, Color32, Context, Galley, Pos2, RawInput, Rect, Theme, Ui};
use egui_system_font_provider::SystemFontProvider;
use image::{ImageFormat, RgbImage};

use super::raster::rasterise;
use crate::app::model::camera::Camera;
use crate::app::model::log::printable;
use crate::app::model::result::short_name;
use crate::app::model::scene::Scene;
use crate::app::model::shown::Shown;
use crate::app::model::viewpoint::Viewpoint;
use crate::app::views::board::canvas::Canvas;
use crate::app::views::board::grid::Grid;
use crate::app::views::board::legend;
use crate::app::views::board::paint::Extras;
use crate::app::views::board::walls::Walls;
use crate::app::views::theme::{self, bold, regular, Palette, BODY, LARGE, SMALL};
use crate::game::pac::PerPlayer;

/// The side of a cell, in pixels.
const CELL_SIZE: f32 = 40.0;
const MARGIN: f32 = 18.0;
const HEADER_HEIGHT: f32 = 48.0;
const LEAST_WIDTH: f32 = 640.0;
const LONGEST_NAME: usize = 20;
/// More than any caption needs. The picture is cut to what it uses.
const MOST_HEIGHT: f32 = 4000.0;

/// One moment, with all that is needed to draw it on another thread.
pub struct Picture {
    scene: Scene,
    theme: Theme,
    names: PerPlayer<String>,
    scores: PerPlayer<u16>,
    /// Which turn it is.
    moment: String,
    caption: Option<String>,
}

impl Picture {
    /// What the board shows now. The caption is the turn's note, or else the selected pac's
    /// verdict.
    pub fn of(shown: &Shown<'_>, theme: Theme) -> Self {
        let heat_scale = Scene::heat_scale(shown);
        let view = Viewpoint { playback: None, heat_scale, ..Viewpoint::of(shown) };
        let caption = match shown.open.tree().annotations.note(shown.cursor.line, shown.cursor.turn)
        {
            Some(note) => Some(printable(&note.text)),
            None => view.selected().map(|explanation| explanation.happened.text()),
        };
        Self { caption, ..Self::new(&view, theme) }
    }

    pub(super) fn new(view: &Viewpoint<'_>, theme: Theme) -> Self {
        let replay = &view.line.replay;
        let turn = view.cursor.turn;
        let moment = if turn > replay.last_turn() {
            "Final position".to_owned()
        } else {
            format!("Turn {turn} of {}", replay.turn_count())
        };
        Self {
            scene: Scene::of(view),
            theme,
            names: replay.names.clone(),
            scores: replay.scores_at(turn).unwrap_or_else(|| replay.scores()),
            moment,
            caption: None,
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>> {
        let image = self.render(&offscreen(self.theme), &Walls::new(&self.scene.maze), CELL_SIZE);
        let mut png = Buffer::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png)?;
        Ok(png.into_inner())
    }

    pub(super) fn render(&self, ctx: &Context, walls: &Walls, cell_size: f32) -> RgbImage {
        let maze =
            vec2(self.scene.maze.width() as f32, self.scene.maze.height() as f32) * cell_size;
        let width = (maze.x + 2.0 * MARGIN).max(LEAST_WIDTH);
        let board = Align2::CENTER_TOP.anchor_size(pos2(width / 2.0, HEADER_HEIGHT), maze);
        let page = Rect::from_min_size(Pos2::ZERO, vec2(width, MOST_HEIGHT));
        let input = RawInput { screen_rect: Some(page), ..RawInput::default() };
        let mut background = Color32::BLACK;
        let mut height = 0.0;
        let mut output = ctx.run_ui(input, |ui| {
            background = Palette::of(ui).floor;
            height = self.paint(ui, walls, board);
        });
        output.textures_delta.clear();
        let triangles = ctx.tessellate(output.shapes, 1.0);
        let atlas = ctx.fonts(|fonts| fonts.image());
        rasterise(&triangles, &atlas, [width as u32, height as u32], background)
    }

    /// Gives the height that it took.
    fn paint(&self, ui: &Ui, walls: &Walls, board: Rect) -> f32 {
        let palette = Palette::of(ui);
        let page = ui.max_rect();
        let maze = &self.scene.maze;
        self.paint_header(ui);
        let grid = Grid::new(maze, board, Camera::default());
        let canvas = Canvas { painter: ui.painter_at(board), grid, maze, palette };
        canvas.paint(&self.scene, walls, &Extras::default());

        let top = board.bottom() + 4.0;
        let legend =
            Rect::from_x_y_ranges(page.x_range(), top..=top + legend::height(page.width()));
        legend::paint(ui.painter(), palette, legend, &self.scene, false);
        let Some(caption) = self.lay_out_caption(ui) else { return legend.bottom() + 4.0 };
        let place =
            Align2::CENTER_TOP.anchor_size(legend.center_bottom() + vec2(0.0, 4.0), caption.size());
        ui.painter().galley(place.min, caption, palette.ink);
        place.bottom() + MARGIN
    }

    fn lay_out_caption(&self, ui: &Ui) -> Option<Arc<Galley>> {
        let width = ui.max_rect().width() - 2.0 * MARGIN;
        Some(ui.painter().layout(
            self.caption.clone()?,
            regular(BODY + 1.0),
            Palette::of(ui).ink,
            width,
        ))
    }

    fn paint_header(&self, ui: &Ui) {
        let palette = Palette::of(ui);
        let painter = ui.painter();
        let row = ui.max_rect().with_max_y(HEADER_HEIGHT + 4.0).shrink2(vec2(MARGIN + 4.0, 0.0));
        let us = self.scene.side;
        let them = us.opponent();
        let score = format!("{} : {}", self.scores[us], self.scores[them]);
        painter.text(row.center(), Align2::CENTER_CENTER, score, bold(LARGE + 4.0), palette.ink);
        for (player, x, align) in
            [(us, -66.0, Align2::RIGHT_CENTER), (them, 66.0, Align2::LEFT_CENTER)]
        {
            let name: String = short_name(&self.names[player]).chars().take(LONGEST_NAME).collect();
            painter.text(
                row.center() + vec2(x, 0.0),
                align,
                name,
                bold(BODY + 1.0),
                palette.teams[player],
            );
        }
        painter.text(
            row.left_center(),
            Align2::LEFT_CENTER,
            &self.moment,
            regular(BODY),
            palette.faint,
        );
        painter.text(
            row.right_center(),
            Align2::RIGHT_CENTER,
            "pacscope",
            bold(SMALL),
            palette.faint,
        );
    }
}

/// A context with the window's fonts, the system's included.
pub(super) fn offscreen(theme: Theme) -> Context {
    let ctx = Context::default();
    theme::install(&ctx);
    ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
    ctx.set_theme(theme);
    ctx
}
