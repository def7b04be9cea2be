//! Enlarges the whole window on a large screen, on top of any zoom that the user has chosen.

use egui::{Context, Id};

/// The least size of window, in the system's points, for each scale.
const SCALES: [([f32; 2], f32); 3] =
    [([3400.0, 1900.0], 2.25), ([2300.0, 1300.0], 1.5), ([1750.0, 960.0], 1.15)];

pub fn follow_window_size(ctx: &Context) {
    let size = ctx.content_rect().size() * ctx.zoom_factor();
    let fits = |&([width, height], _): &([f32; 2], f32)| size.x >= width && size.y >= height;
    let scale = SCALES.into_iter().find(fits).map_or(1.0, |(_, scale)| scale);
    // egui saves its zoom from run to run, so the part of it that is ours is saved too.
    let applied = ctx.data_mut(|data| {
        std::mem::replace(data.get_persisted_mut_or(Id::unique("window scale"), 1.0), scale)
    });
    if applied != scale {
        ctx.set_zoom_factor(ctx.zoom_factor() * scale / applied);
    }
}
