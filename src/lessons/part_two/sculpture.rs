//! Draws a solid in 3D: its skin shaded, or the mesh inside it.

use glam::{Mat3, Vec2, Vec3, vec2, vec3};
use sproing_core::host::{Blend, Lattice, Sketch};

use crate::diagram::{Ink, Pen, flip};

/// Toward the lamp, and half-way between that and the eye.
const LIGHT: Vec3 = vec3(-0.43, 0.72, 0.54);
const GLINT: Vec3 = vec3(-0.25, 0.41, 0.88);
/// What a place that swings is tinted with.
const GLOW: Vec3 = vec3(255.0, 70.0, 160.0);
/// The eye's distance, in the object's sizes.
const DISTANCE: f32 = 4.5;
const DEPTH_SLICES: usize = 512;

/// The colour of each of the materials, and how glossy it is.
pub const FINISHES: [(Vec3, f32); 4] = [
    (vec3(208.0, 146.0, 62.0), 0.6),
    (vec3(104.0, 196.0, 196.0), 0.8),
    (vec3(166.0, 112.0, 70.0), 0.05),
    (vec3(122.0, 128.0, 226.0), 0.25),
];

#[derive(Clone, Copy, Default)]
pub struct Eye {
    pub turn: Mat3,
    pub centre: Vec2,
    /// Pixels to the object's size.
    pub scale: f32,
}

impl Eye {
    /// Where a point appears, and how near it is.
    pub fn see(&self, point: Vec3) -> Vec3 {
        let turned = self.turn * point;
        (self.centre + flip(turned.truncate()) * self.scale * DISTANCE / (DISTANCE - turned.z))
            .extend(turned.z)
    }

    pub fn point(&self, point: Vec3) -> Vec2 {
        self.see(point).truncate()
    }
}

pub struct Sculpture {
    pub sketch: Sketch,
    /// How each corner of the skin moves with the finest mesh.
    blends: Vec<Blend>,
    /// Whether all its faces are known to face outwards.
    is_tidy: bool,
}

impl Sculpture {
    pub fn new(sketch: Sketch, is_tidy: bool) -> Self {
        let blends =
            sketch.skin.as_flattened().iter().map(|&corner| sketch.levels[0].blend(corner)).collect();
        Self { sketch, blends, is_tidy }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.sketch.levels[0]
    }

    /// The nearest point of the skin under a point of the canvas, and the way out of it there.
    pub fn hit(&self, eye: &Eye, at: Vec2) -> Option<(Vec3, Vec3)> {
        let (mut nearest, mut found) = (f32::MIN, None);
        for &[a, b, c] in &self.sketch.skin {
            let seen = [a, b, c].map(|corner| eye.see(corner));
            let [p, q, r] = seen.map(|corner| corner.truncate() - at);
            let shares = vec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
            let (area, depth) = (shares.element_sum(), vec3(seen[0].z, seen[1].z, seen[2].z));
            if (shares / area).cmpge(Vec3::ZERO).all() && depth.dot(shares / area) > nearest {
                nearest = depth.dot(shares / area);
                found = Some((
                    Mat3::from_cols(a, b, c) * (shares / area),
                    (b - a).cross(c - a).normalize() * -area.signum(),
                ));
            }
        }
        found
    }

    /// A point in view at which a blow starts the lowest mode well, and the way out there. It keeps to the left, clear
    /// of the microphone.
    pub fn sweet_spot(&self, eye: &Eye) -> (Vec3, Vec3) {
        let (mut best, mut found) = (0.0, (Vec3::ZERO, Vec3::Y));
        for (&[a, b, c], blends) in self.sketch.skin.iter().zip(self.blends.chunks(3)) {
            let (middle, normal) = ((a + b + c) / 3.0, (b - a).cross(c - a).normalize_or_zero());
            let moved: Vec3 =
                blends.iter().flatten().map(|&(mass, share)| share * self.sketch.fundamental[mass]).sum();
            let merit = moved.dot(normal).abs() * (1.2 - (eye.turn * middle).x);
            let in_view = || self.hit(eye, eye.point(middle)).filter(|hit| hit.0.distance(middle) < 0.02);
            if let Some(hit) = (merit > best).then(in_view).flatten() {
                (best, found) = (merit, hit);
            }
        }
        found
    }

    /// `moved` has each mass's displacement as drawn, and last how much it glows, from 0 to 1.
    pub fn draw_skin(&self, pen: &Pen, eye: &Eye, moved: &[(Vec3, f32)], (colour, gloss): (Vec3, f32)) {
        let mut slices = vec![Vec::new(); DEPTH_SLICES];
        for (corners, blends) in self.sketch.skin.iter().zip(self.blends.chunks(3)) {
            let (mut corners, mut glow) = (*corners, 0.0);
            for (corner, blend) in corners.iter_mut().zip(blends).filter(|_| !moved.is_empty()) {
                for &(mass, share) in blend {
                    (*corner, glow) = (*corner + share * moved[mass].0, glow + share * moved[mass].1 / 3.0);
                }
            }
            let [a, b, c] = corners.map(|corner| eye.see(corner));
            let facing = -(b - a).truncate().perp_dot((c - a).truncate()).signum();
            if facing > 0.0 || !self.is_tidy {
                let normal = eye.turn
                    * (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero()
                    * facing;
                let lit = colour.lerp(GLOW, 0.9 * glow.clamp(0.0, 1.0)) * (0.68 + 0.36 * normal.dot(LIGHT));
                let shade = lit.lerp(Vec3::splat(255.0), gloss * normal.dot(GLINT).max(0.0).powi(14));
                let slice = (((a.z + b.z + c.z) / 6.0 + 0.5) * DEPTH_SLICES as f32) as usize;
                slices[slice.min(DEPTH_SLICES - 1)].push(([a, b, c].map(Vec3::truncate), shade));
            }
        }
        slices.iter().flatten().for_each(|(corners, shade)| pen.facet(*corners, *shade));
    }

    /// The first `cubes` of the mesh, inside a ghost of the skin.
    pub fn draw_mesh(&self, pen: &Pen, eye: &Eye, moved: &[(Vec3, f32)], cubes: usize) {
        let lattice = self.lattice();
        pen.union(
            self.sketch.skin.iter().map(|corners| corners.map(|corner| eye.point(corner))),
            Ink::Spring.faded(0.13),
        );
        let motion = |mass: usize| moved.get(mass).copied().unwrap_or_default();
        // Masses are numbered as their cubes come.
        let masses = lattice.cubes[..cubes].as_flattened().iter().fold(0, |most, mass| most.max(mass + 1));
        let seen: Vec<Vec3> =
            (0..masses).map(|mass| eye.see(lattice.positions[mass].as_vec3() + motion(mass).0)).collect();
        let (far, near) =
            seen.iter().fold((f32::MAX, f32::MIN), |(far, near), mass| (mass.z.min(far), mass.z.max(near)));
        let layer = |depth: f32| (4.99 * (depth - far) / (near - far)) as usize;
        for depth in 0..5 {
            let springs = lattice
                .springs
                .iter()
                .filter_map(|&([from, to], _)| Some([*seen.get(from)?, *seen.get(to)?]));
            let lines: Vec<_> = springs
                .filter(|[a, b]| layer((a.z + b.z) / 2.0) == depth)
                .map(|ends| ends.map(Vec3::truncate))
                .collect();
            let nearness = depth as f32 / 4.0;
            pen.lines(
                lines.iter().map(|line| &line[..]),
                0.7 + 0.7 * nearness,
                Ink::Spring.faded(0.16 + 0.7 * nearness * nearness),
            );
            for (mass, place) in seen.iter().enumerate().filter(|(_, place)| layer(place.z) == depth) {
                let radius = eye.scale * (0.008 + 0.006 * nearness);
                pen.disc(
                    place.truncate(),
                    radius * (1.0 + 1.6 * motion(mass).1),
                    Ink::Force.faded(0.6 * motion(mass).1),
                );
                pen.disc(place.truncate(), radius, Ink::Mass.faded(0.35 + 0.65 * nearness));
            }
        }
    }
}

/// A knob with arrows round it, to turn the view by.
pub fn draw_knob(pen: &Pen, at: Vec2) {
    pen.disc(at, 21.0, Ink::Pane);
    pen.ring(at, 21.0, 1.0, Ink::Rule);
    let arc: Vec<Vec2> =
        (0..=20).map(|step| at + vec2(13.0, 6.5) * Vec2::from_angle(2.1 + 0.255 * step as f32)).collect();
    pen.line(&arc, 1.8, Ink::Text);
    pen.shape(&[vec2(1.0, 6.5), vec2(8.5, 1.0), vec2(9.5, 10.0)].map(|corner| at + corner), Ink::Text);
    pen.disc(at - vec2(0.0, 0.5), 2.5, Ink::Text);
}
