//! Paints a [`Skin`], smoothly shaded, into pixels. A canvas can only fill a triangle with one colour.

use glam::{Mat3, Vec2, Vec3, Vec4, Vec4Swizzles, vec2};

use crate::vibrations::Skin;

/// A look has a colour for so many directions across, and as many up.
const DIRECTIONS: usize = 256;
/// The two of a pixel's four bytes that can be scaled in one multiplication.
const ALTERNATE_BYTES: u32 = 0x00FF_00FF;

/// How a material looks: its colour and opacity for each way that its surface can face.
pub struct Look {
    /// Each is multiplied by its opacity already.
    colours: Vec<u32>,
    glow: u32,
    /// Whether what lies behind shows through.
    is_clear: bool,
}

impl Look {
    /// `shade` is given a normal as the camera sees it, with z toward the eye. It returns red, green, blue and opacity from
    /// 0 to 1. `glow` is the colour of a place that swings.
    pub fn new(shade: &dyn Fn(Vec3) -> Vec4, glow: Vec3) -> Self {
        let colour = |index: usize| {
            let across =
                (vec2((index % DIRECTIONS) as f32, (index / DIRECTIONS) as f32) + 0.5) / DIRECTIONS as f32;
            let across = (2.0 * across - 1.0).clamp_length_max(1.0);
            packed(shade(across.extend((1.0 - across.length_squared()).max(0.0).sqrt())))
        };
        let colours: Vec<u32> = (0..DIRECTIONS * DIRECTIONS).map(colour).collect();
        let is_clear = colours.iter().any(|colour| colour >> 24 < 255);
        Self { colours, glow: packed(glow.extend(if is_clear { 0.3 } else { 1.0 })), is_clear }
    }

    #[inline]
    fn colour(&self, normal: Vec2, glow: f32) -> u32 {
        let index = |part: f32| (((part + 1.0) * (DIRECTIONS / 2) as f32) as usize).min(DIRECTIONS - 1);
        let share = ((glow * 256.0) as u32).min(256);
        scaled(self.colours[index(normal.y) * DIRECTIONS + index(normal.x)], 256 - share)
            + scaled(self.glow, share)
    }
}

fn packed(colour: Vec4) -> u32 {
    let colour = colour.clamp(Vec4::ZERO, Vec4::ONE);
    u32::from_le_bytes(((colour.xyz() * colour.w).extend(colour.w) * 255.0).to_array().map(|part| part as u8))
}

/// `share` is in 256ths.
#[inline]
fn scaled(colour: u32, share: u32) -> u32 {
    let even = (((colour & ALTERNATE_BYTES) * share) >> 8) & ALTERNATE_BYTES;
    let odd = (((colour >> 8) & ALTERNATE_BYTES) * share) & !ALTERNATE_BYTES;
    even | odd
}

/// A skin as it stands at one moment.
pub struct Pose<'a> {
    /// The skin at rest.
    pub skin: &'a Skin,
    /// How far each vertex has moved. It may be empty.
    pub motion: &'a [Vec3],
    /// How much each vertex glows, from 0 to 1. It may be empty.
    pub glow: &'a [f32],
}

/// A vertex as it is seen.
#[derive(Clone, Copy)]
struct Corner {
    /// In the picture's pixels.
    at: Vec2,
    /// The x and the y of its normal, its glow, and how near it is.
    values: Vec4,
}

/// Pixels, and where they belong. It keeps its memory from one painting to the next.
#[derive(Default)]
pub struct Picture {
    /// Red, green, blue and opacity, row by row from the top.
    pub bytes: Vec<u8>,
    /// In its own pixels.
    pub size: [usize; 2],
    /// Its top left and bottom right corner on the canvas.
    pub corners: [Vec2; 2],
    pixels: Vec<u32>,
    nearness: Vec<f32>,
}

impl Picture {
    /// `turn` takes a direction to the camera's axes. `project` takes a point to the canvas, with y downwards, and gives in z
    /// how near it is. The picture has as many pixels as it can, up to `most_pixels` and to `most_ratio` across each of the
    /// canvas's.
    pub fn paint(
        &mut self,
        pose: &Pose,
        look: &Look,
        turn: Mat3,
        project: &dyn Fn(Vec3) -> Vec3,
        (most_pixels, most_ratio): (f32, f32),
    ) {
        let rest = &pose.skin.vertices;
        let moved: Vec<Vec3> = rest
            .iter()
            .enumerate()
            .map(|(index, at)| at + pose.motion.get(index).unwrap_or(&Vec3::ZERO))
            .collect();
        let seen: Vec<Vec3> = moved.iter().map(|&at| project(at)).collect();
        let low = seen.iter().fold(Vec2::MAX, |low, at| low.min(at.truncate())).floor() - 1.0;
        let extent = seen.iter().fold(low, |high, at| high.max(at.truncate())) + 1.0 - low;
        let ratio = (most_pixels / extent.element_product()).sqrt().min(most_ratio);
        let size = (extent * ratio).ceil();
        self.size = [size.x as usize, size.y as usize];
        self.corners = [low, low + size / ratio];
        self.pixels.clear();
        self.pixels.resize(self.size[0] * self.size[1], 0);
        self.nearness.clear();
        self.nearness.resize(self.pixels.len(), f32::MIN);

        // The faces alone would give lumpy normals, so they only say how far the smooth ones have turned.
        let [before, after] = [rest, &moved].map(|vertices| face_normals(pose.skin, vertices));
        let corner = |index: usize| {
            let normal = turn * (pose.skin.normal(index) + after[index] - before[index]).normalize_or_zero();
            let glow = pose.glow.get(index).copied().unwrap_or(0.0);
            Corner {
                at: (seen[index].truncate() - low) * ratio,
                values: Vec4::new(normal.x, normal.y, glow, seen[index].z),
            }
        };
        let corners: Vec<Corner> = (0..rest.len()).map(corner).collect();
        for triangle in &pose.skin.triangles {
            self.fill(triangle.map(|index| corners[usize::from(index)]), look);
        }

        self.bytes.resize(4 * self.pixels.len(), 0);
        for (bytes, &pixel) in self.bytes.as_chunks_mut().0.iter_mut().zip(&self.pixels) {
            *bytes = without_opacity(pixel.to_le_bytes());
        }
    }

    /// Fills the pixels whose middles are in a triangle. Neighbours work out their shared side alike, so no pixel is missed
    /// or painted twice.
    fn fill(&mut self, [a, b, c]: [Corner; 3], look: &Look) {
        let [first, second] = [b.at - a.at, c.at - a.at];
        let area = first.perp_dot(second);
        if area == 0.0 {
            return;
        }
        // A face that is seen from behind is lit as if it were turned round, since a model's faces may be flipped.
        let facing = Vec4::new(-area.signum(), -area.signum(), 1.0, 1.0);
        let [to_b, to_c] = [b.values - a.values, c.values - a.values];
        let along_x = (to_b * second.y - to_c * first.y) * facing / area;
        let along_y = (to_c * first.x - to_b * second.x) * facing / area;

        let mut downwards = [a.at, b.at, c.at];
        downwards.sort_unstable_by(|p, q| p.y.total_cmp(&q.y));
        let [top, middle, bottom] = downwards;
        let first_pixel = |edge: f32| (edge - 0.5).ceil() as usize;
        for row in first_pixel(top.y)..first_pixel(bottom.y).min(self.size[1]) {
            let y = row as f32 + 0.5;
            let x_on = |from: Vec2, to: Vec2| from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
            let ends =
                [x_on(top, bottom), if y < middle.y { x_on(top, middle) } else { x_on(middle, bottom) }];
            let [left, right] =
                [ends[0].min(ends[1]), ends[0].max(ends[1])].map(|x| first_pixel(x).min(self.size[0]));
            let mut values =
                a.values * facing + along_x * (left as f32 + 0.5 - a.at.x) + along_y * (y - a.at.y);
            let span = row * self.size[0] + left..row * self.size[0] + right;
            for (pixel, nearness) in self.pixels[span.clone()].iter_mut().zip(&mut self.nearness[span]) {
                if values.w > *nearness || look.is_clear {
                    let colour = look.colour(values.xy(), values.z);
                    let [front, back] =
                        if values.w > *nearness { [colour, *pixel] } else { [*pixel, colour] };
                    *pixel = if look.is_clear {
                        front + scaled(back, 255 - (front >> 24))
                    } else {
                        front | 0xFF << 24
                    };
                    *nearness = if values.w > *nearness { values.w } else { *nearness };
                }
                values += along_x;
            }
        }
    }
}

/// For each vertex, the mean direction of the faces round it.
fn face_normals(skin: &Skin, vertices: &[Vec3]) -> Vec<Vec3> {
    let mut sums = vec![Vec3::ZERO; vertices.len()];
    for triangle in &skin.triangles {
        let [a, b, c] = triangle.map(|corner| vertices[usize::from(corner)]);
        for &corner in triangle {
            sums[usize::from(corner)] += (b - a).cross(c - a);
        }
    }
    sums.into_iter().map(Vec3::normalize_or_zero).collect()
}

/// A canvas takes colours that are not multiplied by their opacity.
#[inline]
fn without_opacity(pixel @ [red, green, blue, opacity]: [u8; 4]) -> [u8; 4] {
    if opacity == 0 || opacity == u8::MAX {
        return pixel;
    }
    let factor = 255 * 256 / u32::from(opacity);
    let restored = |part: u8| ((u32::from(part) * factor) >> 8).min(255) as u8;
    [restored(red), restored(green), restored(blue), opacity]
}
