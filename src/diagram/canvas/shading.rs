//! The pen's further strokes, for part two: pictures of solids, and crowds of dots.
//!
//! Solid things keep their own colours in either theme. Those are red, green and blue, up to 255.

use glam::{Vec2, Vec3};
use leptos::prelude::document;
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::geometry::Rect;
use super::ink::Ink;
use super::pen::Pen;

/// How many tints a dot may have.
const TINTS: usize = 33;

impl Pen {
    /// Draws rows of red, green, blue and opacity over `rect`, by way of a `spare` canvas that the caller keeps.
    pub fn bitmap(
        &self,
        rect: Rect,
        bytes: &[u8],
        width: usize,
        spare: &mut Option<HtmlCanvasElement>,
    ) -> Option<()> {
        let image = ImageData::new_with_u8_clamped_array(Clamped(bytes), width as u32).ok()?;
        if spare.is_none() {
            *spare = document().create_element("canvas").ok().map(JsCast::unchecked_into);
        }
        let canvas = spare.as_ref()?;
        canvas.set_width(image.width());
        canvas.set_height(image.height());
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.put_image_data(&image, 0.0, 0.0).ok()?;
        let [corner, size] = [rect.corner, rect.size].map(|point| point.as_dvec2());
        self.context.set_global_alpha(1.0);
        self.context.set_shadow_blur(0.0);
        self.context
            .draw_image_with_html_canvas_element_and_dw_and_dh(canvas, corner.x, corner.y, size.x, size.y)
            .ok()
    }

    /// How many of the canvas's own pixels there are across a CSS pixel.
    pub fn pixel_ratio(&self) -> f32 {
        0.99 / self.hairline
    }

    /// A shape whose colour runs evenly through some others, from its left to its right.
    pub fn shaded(&self, points: &[Vec2], colours: &[Vec3], opacity: f32) {
        let left = points.iter().fold(f32::MAX, |least, point| least.min(point.x));
        let right = points.iter().fold(f32::MIN, |most, point| most.max(point.x));
        let shading = self.context.create_linear_gradient(left.into(), 0.0, right.into(), 0.0);
        for (stop, &colour) in colours.iter().enumerate() {
            _ = shading.add_color_stop(stop as f32 / (colours.len() - 1).max(1) as f32, &css(colour));
        }
        self.context.begin_path();
        self.trace(points);
        self.set_strength(Ink::Text.faded(opacity));
        self.context.set_fill_style_canvas_gradient(&shading);
        self.context.fill();
    }

    /// Replaces all that is in `rect` by dots, each with a value. At 0 it is the first ink, at 1 the second, and at -1
    /// faint. They are painted pixel by pixel in `pixels`, since a canvas takes far too long over 20,000 circles.
    pub fn stipple(
        &self,
        rect: Rect,
        dots: impl Iterator<Item = (Vec2, f32)>,
        radius: f32,
        inks: [Ink; 2],
        pixels: &mut Vec<u8>,
    ) {
        let ratio = self.pixel_ratio();
        let corner = (rect.corner * ratio).floor();
        let [width, height] = (rect.size * ratio + 1.0).to_array().map(|side| side as usize);
        pixels.clear();
        pixels.resize(4 * width * height, 0);
        let mut bitmap = Bitmap { pixels: pixels.as_chunks_mut().0, width, height };
        let tints = tints(inks.map(|ink| self.colour_of(ink)));
        for (place, value) in dots {
            let tint = ((value + 1.0) * (TINTS / 2) as f32 + 0.5) as usize;
            bitmap.dot(place * ratio - corner - 0.5, radius * ratio, tints[tint.min(TINTS - 1)]);
        }
        if let Ok(image) = ImageData::new_with_u8_clamped_array(Clamped(pixels), width as u32) {
            _ = self.context.put_image_data(&image, corner.x.into(), corner.y.into());
        }
    }

    /// The style sheets write each ink as `#rrggbb`.
    fn colour_of(&self, ink: Ink) -> Vec3 {
        let digits = self.colours[ink as usize].trim_matches(['#', ' ']);
        let [_, red, green, blue] = u32::from_str_radix(digits, 16).unwrap_or(0).to_be_bytes();
        Vec3::from([red, green, blue].map(f32::from))
    }
}

#[derive(Clone, Copy)]
struct Tint {
    colour: [u8; 3],
    /// Up to 255.
    opacity: f32,
}

/// The tints for values from -1 to 1.
fn tints([plain, strong]: [Vec3; 2]) -> [Tint; TINTS] {
    std::array::from_fn(|tint| {
        let value = 2.0 * tint as f32 / (TINTS - 1) as f32 - 1.0;
        let colour = plain.lerp(strong, (1.3 * value).clamp(0.0, 1.0));
        Tint {
            colour: colour.to_array().map(|part| part as u8),
            opacity: 255.0 * (0.72 + 0.55 * value).min(1.0),
        }
    })
}

struct Bitmap<'a> {
    pixels: &'a mut [[u8; 4]],
    width: usize,
    height: usize,
}

impl Bitmap<'_> {
    /// Paints a disc with a smooth edge. Where discs overlap, the more opaque wins.
    fn dot(&mut self, Vec2 { x, y }: Vec2, radius: f32, tint: Tint) {
        let [red, green, blue] = tint.colour;
        let reach = radius + 0.5;
        let left = (x - reach + 1.0) as usize;
        let right = ((x + reach + 1.0) as usize).min(self.width);
        let top = (y - reach + 1.0) as usize;
        let bottom = ((y + reach + 1.0) as usize).min(self.height);
        // Near the rim, the distance inside it is the difference of the squares over the diameter.
        let per_diameter = 0.5 / radius;
        for row in top..bottom {
            let down = row as f32 - y;
            let room = radius * radius - down * down;
            let mut across = left as f32 - x;
            let start = row * self.width;
            for pixel in self.pixels.get_mut(start + left..start + right).unwrap_or_default() {
                let covered = 0.5 + (room - across * across) * per_diameter;
                let alpha = (tint.opacity * if covered < 1.0 { covered } else { 1.0 }) as u8;
                if alpha > pixel[3] {
                    *pixel = [red, green, blue, alpha];
                }
                across += 1.0;
            }
        }
    }
}

fn css(colour: Vec3) -> String {
    let [red, green, blue] = colour.to_array().map(|part| part as u8);
    format!("#{:06x}", u32::from_be_bytes([0, red, green, blue]))
}
