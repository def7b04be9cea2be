//! Writes frames as an animated GIF. Each frame stores only the pixels that changed.

use std::collections::HashMap;

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use image::RgbImage;

/// The palette's last entry means "as in the frame before".
const UNCHANGED: u8 = 255;
/// The palette is learnt from one pixel in this many.
const SAMPLING: i32 = 3;

pub struct GifWriter {
    encoder: Encoder<Vec<u8>>,
    palette: NeuQuant,
    known_colours: HashMap<[u8; 3], u8>,
    shown: Vec<u8>,
}

impl GifWriter {
    /// `samples` are frames that have the colours of the whole animation. There is at least one.
    pub fn new(samples: &[RgbImage]) -> Result<Self> {
        // A run of one colour counts once, or the background would take most of the palette.
        let mut pixels: Vec<[u8; 4]> = samples
            .iter()
            .flat_map(RgbImage::pixels)
            .map(|&image::Rgb([r, g, b])| [r, g, b, 255])
            .collect();
        pixels.dedup();
        let palette = NeuQuant::new(SAMPLING, UNCHANGED.into(), pixels.as_flattened());
        let (width, height) = samples[0].dimensions();
        let mut encoder = Encoder::new(
            Vec::new(),
            width.try_into()?,
            height.try_into()?,
            &palette.color_map_rgb(),
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            palette,
            known_colours: HashMap::new(),
            shown: vec![UNCHANGED; (width * height) as usize],
        })
    }

    pub fn add(&mut self, image: &RgbImage, centiseconds: u16) -> Result<()> {
        let mut changes = Vec::with_capacity(self.shown.len());
        for (pixel, shown) in image.pixels().zip(&mut self.shown) {
            let [r, g, b] = pixel.0;
            let index = *self
                .known_colours
                .entry(pixel.0)
                .or_insert_with(|| self.palette.index_of(&[r, g, b, 255]) as u8);
            changes.push(if *shown == index { UNCHANGED } else { index });
            *shown = index;
        }
        let frame = Frame::from_indexed_pixels(
            image.width().try_into()?,
            image.height().try_into()?,
            changes,
            Some(UNCHANGED),
        );
        Ok(self.encoder.write_frame(&Frame { delay: centiseconds, ..frame })?)
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.encoder.into_inner()?)
    }
}
