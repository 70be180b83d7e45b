//! Pictures of the room's objects, each on a stool. Lengths are in units of the object's size, from its middle.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::mesh_sketch::seen;
use super::model::{Material, Object, Shape};
use crate::diagram::{Ink, Pen};
use crate::lessons::part_two::finishes::FINISHES;

/// How far under an object's middle the floor is.
pub const HEIGHT: f32 = 0.62;
/// How much a level circle is flattened.
const FLATTENING: f32 = 0.38;
/// The radius and the height of points on a bell's side, from its lip to its crown.
const BELL: [[f32; 2]; 8] = [
    [0.47, -0.3],
    [0.4, -0.22],
    [0.33, -0.08],
    [0.285, 0.1],
    [0.265, 0.26],
    [0.23, 0.36],
    [0.14, 0.42],
    [0.0, 0.44],
];

pub struct Sketch<'a> {
    pub pen: &'a Pen,
    pub middle: Vec2,
    pub size: f32,
    pub opacity: f32,
}

impl Sketch<'_> {
    pub fn draw(&self, object: &Object) {
        let colour = FINISHES[object.material as usize].colour;
        let shine = if matches!(object.material, Material::Bronze | Material::Glass) { 0.6 } else { 0.2 };
        let round =
            [0.72 * colour, colour.lerp(Vec3::splat(255.0), shine), colour, 0.8 * colour, 0.52 * colour];
        self.pen.shape(&self.placed(arc(vec2(0.0, HEIGHT), 0.52, 0.0, TAU)), Ink::Text.faded(0.1));
        match object.shape {
            Shape::Bell => self.bell(&round),
            Shape::Bowl => self.bowl(&round),
            Shape::Bar => self.block(vec3(0.56, 0.06, 0.12), colour),
            Shape::Plate => self.block(vec3(0.46, 0.03, 0.4), colour),
            Shape::Cube => self.block(Vec3::splat(0.33), colour),
        }
    }

    fn placed(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.middle + self.size * point).collect()
    }

    fn fill(&self, points: impl IntoIterator<Item = Vec2>, colours: &[Vec3]) {
        self.pen.shaded(&self.placed(points), colours, self.opacity);
    }

    fn timber(&self, points: &[[f32; 2]]) {
        self.pen.line(&self.placed(points.iter().map(|&point| point.into())), 0.055 * self.size, Ink::Loss);
    }

    /// Its legs end this far under the object's middle.
    fn stool(&self, top: f32) {
        self.timber(&[[-0.32, HEIGHT], [-0.2, top], [0.2, top], [0.32, HEIGHT]]);
    }

    fn bell(&self, colours: &[Vec3]) {
        self.timber(&[[-0.56, HEIGHT], [-0.56, -0.56], [0.56, -0.56], [0.56, HEIGHT]]);
        self.timber(&[[0.0, -0.56], [0.0, -0.4]]);
        self.pen.disc(self.middle + self.size * vec2(0.0, 0.49), 0.065 * self.size, Ink::Spring);
        let side = |way: f32| BELL.map(|[radius, height]| vec2(way * radius, -height));
        let lip = arc(vec2(0.0, -BELL[0][1]), BELL[0][0], PI, 0.0);
        self.fill(side(1.0).into_iter().chain(side(-1.0).into_iter().rev()).chain(lip), colours);
    }

    fn bowl(&self, colours: &[Vec3]) {
        self.stool(0.3);
        let rim = vec2(0.0, -0.16);
        self.fill(
            arc(Vec2::ZERO, 0.5, 0.0, PI).map(|point| rim + point * vec2(1.0, 0.92 / FLATTENING)),
            colours,
        );
        self.fill(arc(rim, 0.5, 0.0, TAU), &colours[1..2]);
        self.fill(arc(rim, 0.455, 0.0, TAU), &[colours[4], colours[3], colours[2]]);
    }

    /// It reaches so far from its middle along each axis.
    fn block(&self, half: Vec3, colour: Vec3) {
        self.stool(half.y);
        let faces = [
            ([[-1.0, 1.0, -1.0], [1.0, 1.0, -1.0], [1.0, 1.0, 1.0], [-1.0, 1.0, 1.0]], 1.16),
            ([[-1.0, 1.0, 1.0], [1.0, 1.0, 1.0], [1.0, -1.0, 1.0], [-1.0, -1.0, 1.0]], 0.88),
            ([[1.0, 1.0, 1.0], [1.0, 1.0, -1.0], [1.0, -1.0, -1.0], [1.0, -1.0, 1.0]], 0.64),
        ];
        for (corners, light) in faces {
            self.fill(
                corners.map(|corner| seen(half * Vec3::from(corner))),
                &[light * colour, 0.9 * light * colour],
            );
        }
    }
}

/// Part of a level circle, between two angles.
fn arc(centre: Vec2, radius: f32, from: f32, to: f32) -> impl Iterator<Item = Vec2> {
    let angle = move |step: u8| from + (to - from) * f32::from(step) / 20.0;
    (0..=20).map(move |step| centre + radius * Vec2::from_angle(angle(step)) * vec2(1.0, FLATTENING))
}
