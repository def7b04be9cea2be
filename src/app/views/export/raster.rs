//! Draws egui's triangles into an image with no window or graphics card.

use egui::epaint::{ClippedPrimitive, Primitive, Vertex};
use egui::{pos2, Color32, ColorImage, Pos2, Rect};
use image::{Rgb, RgbImage};

/// `font_atlas` is the only texture that the board uses.
pub fn rasterise(
    primitives: &[ClippedPrimitive],
    font_atlas: &ColorImage,
    size: [u32; 2],
    background: Color32,
) -> RgbImage {
    let mut image = RgbImage::from_pixel(
        size[0],
        size[1],
        Rgb([background.r(), background.g(), background.b()]),
    );
    let whole = Rect::from_min_max(Pos2::ZERO, pos2(size[0] as f32, size[1] as f32));
    for ClippedPrimitive { clip_rect, primitive } in primitives {
        let Primitive::Mesh(mesh) = primitive else { continue };
        for corners in mesh.triangles() {
            draw_triangle(
                &mut image,
                clip_rect.intersect(whole),
                corners.map(|index| mesh.vertices[index as usize]),
                font_atlas,
            );
        }
    }
    image
}

fn draw_triangle(image: &mut RgbImage, clip: Rect, corners: [Vertex; 3], atlas: &ColorImage) {
    let [a, b, c] = corners.map(|corner| corner.pos);
    let double_area = |from: Pos2, to: Pos2, point: Pos2| (to - from).rot90().dot(point - from);
    let total = double_area(a, b, c);
    let bounds = Rect::from_points(&[a, b, c]).intersect(clip);
    if total == 0.0 {
        return;
    }
    let colours = corners.map(|corner| corner.color.to_array().map(f32::from));
    for y in bounds.top().floor() as u32..bounds.bottom().ceil() as u32 {
        for x in bounds.left().floor() as u32..bounds.right().ceil() as u32 {
            // The sample lies a little off the pixel's centre, so that it is on no edge that two
            // triangles share.
            let point = pos2(x as f32 + 0.503, y as f32 + 0.507);
            let shares =
                [double_area(b, c, point), double_area(c, a, point), double_area(a, b, point)]
                    .map(|area| area / total);
            if shares.iter().any(|&share| share < 0.0) {
                continue;
            }
            let mix = |values: [f32; 3]| (0..3).map(|it| values[it] * shares[it]).sum::<f32>();
            let coverage = sample(
                atlas,
                mix(corners.map(|corner| corner.uv.x)),
                mix(corners.map(|corner| corner.uv.y)),
            );
            let channel = |index: usize| mix(colours.map(|colour| colour[index])) * coverage;
            let shows_through = 1.0 - channel(3) / 255.0;
            for (index, value) in image.get_pixel_mut(x, y).0.iter_mut().enumerate() {
                *value = (channel(index) + f32::from(*value) * shows_through).round() as u8;
            }
        }
    }
}

/// The atlas's opacity at a place from 0 to 1, blended between its four nearest pixels.
fn sample(atlas: &ColorImage, u: f32, v: f32) -> f32 {
    let [width, height] = atlas.resolution();
    let x = (u * width as f32 - 0.5).max(0.0);
    let y = (v * height as f32 - 0.5).max(0.0);
    let columns = [x as usize, x as usize + 1].map(|column| column.min(width - 1));
    let rows = [y as usize, y as usize + 1].map(|row| row.min(height - 1));
    let [upper, lower] = rows.map(|row| {
        let [left, right] = columns.map(|column| atlas.pixels()[row * width + column].a());
        egui::lerp(f32::from(left)..=f32::from(right), x.fract())
    });
    egui::lerp(upper..=lower, y.fract()) / 255.0
}
