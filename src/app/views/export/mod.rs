//! The board as a captioned picture or an animation, drawn off screen at a size of its own.

mod animation;
mod gif_writer;
mod picture;
mod raster;

pub use animation::Animation;
pub use picture::Picture;
