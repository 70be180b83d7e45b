//! A solid's skin in 3D, and the places on it that can be struck.

use std::sync::Arc;

use glam::{Mat3, Vec2, Vec3, vec3};
use sproing_core::solids::modal::ModalSolid;
use sproing_shapes::Vibrations;
use sproing_shapes::picture::{Look, Picture, Pose};
use web_sys::HtmlCanvasElement;

use super::camera::Camera;
use super::motion::Motion;
use crate::diagram::{Pen, Rect};

/// The most pixels that are painted for a picture that stands still, one that moves, and one whose frames are running late.
const STILL_PIXELS: f32 = 1.0e6;
const MOVING_PIXELS: f32 = 2.5e5;
const HURRIED_PIXELS: f32 = 1.0e5;
/// How many of the best spots are tried, to find one on the outside that is in view.
const SPOTS_TRIED: usize = 40;

/// A point of the skin.
#[derive(Clone, Copy)]
pub struct Spot {
    pub point: Vec3,
    /// The way out of the solid there.
    pub normal: Vec3,
}

pub struct SolidPicture {
    pub vibrations: Arc<Vibrations>,
    /// How far it reaches along each axis.
    pub half_size: Vec3,
    picture: Picture,
    spare_canvas: Option<HtmlCanvasElement>,
}

impl SolidPicture {
    pub fn new(vibrations: Arc<Vibrations>) -> Self {
        let half_size =
            vibrations.skin.vertices.iter().fold(Vec3::ZERO, |most, vertex| most.max(vertex.abs()));
        Self { vibrations, half_size, picture: Picture::default(), spare_canvas: None }
    }

    /// The nearest spot under a point of the canvas.
    pub fn hit(&self, camera: &Camera, at: Vec2) -> Option<Spot> {
        let skin = &self.vibrations.skin;
        let seen: Vec<Vec3> =
            skin.vertices.iter().map(|&vertex| camera.project(vertex) - at.extend(0.0)).collect();
        let mut nearest = f32::MIN;
        let mut found = None;
        for triangle in &skin.triangles {
            let [a, b, c] = [triangle[0] as usize, triangle[1] as usize, triangle[2] as usize];
            let [p, q, r] = [seen[a].truncate(), seen[b].truncate(), seen[c].truncate()];
            // The point splits the face into three triangles, whose areas are its barycentric coordinates.
            let areas = vec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
            let area = areas.element_sum();
            let shares = areas / area;
            let nearness = vec3(seen[a].z, seen[b].z, seen[c].z).dot(shares);
            if shares.cmpge(Vec3::ZERO).all() && nearness > nearest {
                nearest = nearness;
                let normal = Mat3::from_cols(skin.normal(a), skin.normal(b), skin.normal(c)) * shares;
                let point = Mat3::from_cols(skin.vertices[a], skin.vertices[b], skin.vertices[c]) * shares;
                found = Some(Spot { point, normal: normal.normalize_or(Vec3::Y) * -area.signum() });
            }
        }
        found
    }

    /// A spot in view at which a blow starts the note well. It keeps to the left, clear of any microphone.
    pub fn sweet_spot(&self, camera: &Camera, solid: &ModalSolid) -> Spot {
        let Vibrations { skin, spots, .. } = &*self.vibrations;
        let merit = |(spot, &vertex): (usize, &u16)| {
            let seen = camera.turn * skin.vertices[usize::from(vertex)];
            let facing = (camera.turn * skin.normal(vertex.into())).z.abs().min(0.3);
            solid.note_strength(spot) * facing * (1.2 - seen.x + 0.3 * seen.z)
        };
        let mut merits: Vec<f32> = spots.iter().enumerate().map(merit).collect();
        for _ in 0..SPOTS_TRIED {
            let best = (0..merits.len()).max_by(|&a, &b| merits[a].total_cmp(&merits[b])).unwrap_or(0);
            merits[best] = -1.0;
            // A vertex may be on the very edge, so the aim is taken a little inside it.
            let point = 0.985 * skin.vertices[usize::from(spots[best])];
            let is_same = |spot: &Spot| {
                let is_outside = spot.normal.dot(spot.point) > 0.0;
                is_outside && skin.separation(spots[best].into(), spot.point, spot.normal) < 0.06
            };
            if let Some(spot) = self.hit(camera, camera.point(point)).filter(is_same) {
                return spot;
            }
        }
        let (point, direction) = solid.sweet_spot();
        Spot { point, normal: -direction }
    }

    pub fn draw(&mut self, pen: &Pen, camera: &Camera, motion: &Motion, look: &Look, is_moving: bool) {
        let most_pixels = match (is_moving, pen.is_hurried) {
            (false, _) => STILL_PIXELS,
            (true, false) => MOVING_PIXELS,
            (true, true) => HURRIED_PIXELS,
        };
        let pose = Pose { skin: &self.vibrations.skin, motion: &motion.displacements, glow: &motion.glows };
        // With two of its pixels across each of the canvas's, its edges come out smooth.
        let detail = (most_pixels, 2.0 * pen.pixel_ratio());
        self.picture.paint(&pose, look, camera.turn, &|point| camera.project(point), detail);
        let [corner, far_corner] = self.picture.corners;
        pen.bitmap(
            Rect { corner, size: far_corner - corner },
            &self.picture.bytes,
            self.picture.size[0],
            &mut self.spare_canvas,
        );
    }
}
