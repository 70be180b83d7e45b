//! A solid in 3D: its skin shaded, or the mesh inside it, and the places on it that can be struck.

use glam::{Mat3, Vec2, Vec3, vec3};
use sproing_core::sources::scene::{Blend, Lattice, Sketch};

use super::camera::Camera;
use super::motion::MassMotion;
use crate::diagram::{Ink, Pen};
use crate::lessons::part_two::finishes::Finish;

/// The direction toward the lamp.
const LIGHT: Vec3 = vec3(-0.43, 0.72, 0.54);
/// A face that looks this way, half-way between the lamp and the camera, glints.
const GLINT: Vec3 = vec3(-0.25, 0.41, 0.88);
/// What a place that swings is tinted with.
const GLOW: Vec3 = vec3(255.0, 70.0, 160.0);
/// Faces are painted from far to near in so many slices, which is quicker than sorting them.
const DEPTH_SLICES: usize = 512;
/// The mesh has so many degrees of faintness, from far to near.
const MESH_LAYERS: usize = 5;

/// A point of the skin.
#[derive(Clone, Copy)]
pub struct Spot {
    pub point: Vec3,
    /// The way out of the solid there.
    pub normal: Vec3,
}

pub struct SolidPicture {
    pub sketch: Sketch,
    /// How each corner of the skin moves with the finest mesh.
    blends: Vec<Blend>,
    /// Whether all its faces are known to face outwards, so that those that face away can be left out.
    faces_outwards: bool,
}

impl SolidPicture {
    pub fn new(sketch: Sketch, faces_outwards: bool) -> Self {
        let blends =
            sketch.skin.as_flattened().iter().map(|&corner| sketch.levels[0].blend(corner)).collect();
        Self { sketch, blends, faces_outwards }
    }

    pub fn lattice(&self) -> &Lattice {
        &self.sketch.levels[0]
    }

    /// How far it reaches along each axis.
    pub fn half_size(&self) -> Vec3 {
        self.sketch.skin.as_flattened().iter().fold(Vec3::ZERO, |most, corner| most.max(corner.abs()))
    }

    /// The nearest spot under a point of the canvas.
    pub fn hit(&self, camera: &Camera, at: Vec2) -> Option<Spot> {
        let mut nearest = f32::MIN;
        let mut found = None;
        for &[a, b, c] in &self.sketch.skin {
            let seen = [a, b, c].map(|corner| camera.project(corner));
            let [p, q, r] = seen.map(|corner| corner.truncate() - at);
            // The point splits the face into three triangles, whose areas are its barycentric coordinates.
            let areas = vec3(q.perp_dot(r), r.perp_dot(p), p.perp_dot(q));
            let area = areas.element_sum();
            let shares = areas / area;
            let nearness = vec3(seen[0].z, seen[1].z, seen[2].z).dot(shares);
            if shares.cmpge(Vec3::ZERO).all() && nearness > nearest {
                nearest = nearness;
                let normal = (b - a).cross(c - a).normalize() * -area.signum();
                found = Some(Spot { point: Mat3::from_cols(a, b, c) * shares, normal });
            }
        }
        found
    }

    /// A spot in view at which a blow starts the lowest mode well. It keeps to the left, clear of the microphone.
    pub fn sweet_spot(&self, camera: &Camera) -> Spot {
        let mut best_merit = 0.0;
        let mut best = Spot { point: Vec3::ZERO, normal: Vec3::Y };
        for (&[a, b, c], blends) in self.sketch.skin.iter().zip(self.blends.chunks(3)) {
            let middle = (a + b + c) / 3.0;
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let moved: Vec3 =
                blends.iter().flatten().map(|&(mass, share)| share * self.sketch.fundamental[mass]).sum();
            let merit = moved.dot(normal).abs() * (1.2 - (camera.turn * middle).x);
            if merit > best_merit
                && let Some(spot) = self.hit(camera, camera.point(middle))
                && spot.point.distance(middle) < 0.02
            {
                best_merit = merit;
                best = spot;
            }
        }
        best
    }

    /// `motion` is that of each mass, or empty at rest.
    pub fn draw_skin(&self, pen: &Pen, camera: &Camera, motion: &[MassMotion], finish: Finish) {
        let mut slices = vec![Vec::new(); DEPTH_SLICES];
        for (&corners, blends) in self.sketch.skin.iter().zip(self.blends.chunks(3)) {
            let (corners, glow) = moved_face(corners, blends, motion);
            let [a, b, c] = corners.map(|corner| camera.project(corner));
            let facing = -(b - a).truncate().perp_dot((c - a).truncate()).signum();
            if facing > 0.0 || !self.faces_outwards {
                let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize_or_zero();
                let colour = shade(finish, camera.turn * normal * facing, glow);
                let slice = (((a.z + b.z + c.z) / 6.0 + 0.5) * DEPTH_SLICES as f32) as usize;
                slices[slice.min(DEPTH_SLICES - 1)].push(([a, b, c].map(Vec3::truncate), colour));
            }
        }
        for &(corners, colour) in slices.iter().flatten() {
            pen.facet(corners, colour);
        }
    }

    /// The first `cubes` of the mesh, inside a ghost of the skin.
    pub fn draw_mesh(&self, pen: &Pen, camera: &Camera, motion: &[MassMotion], cubes: usize) {
        let skin = self.sketch.skin.iter().map(|corners| corners.map(|corner| camera.point(corner)));
        pen.union(skin, Ink::Spring.faded(0.13));

        let lattice = self.lattice();
        let motion_of = |mass: usize| motion.get(mass).copied().unwrap_or_default();
        // Masses are numbered as their cubes come.
        let masses = lattice.cubes[..cubes].as_flattened().iter().fold(0, |most, mass| most.max(mass + 1));
        let project =
            |mass: usize| camera.project(lattice.positions[mass].as_vec3() + motion_of(mass).displacement);
        let seen: Vec<Vec3> = (0..masses).map(project).collect();
        let far = seen.iter().map(|place| place.z).fold(f32::MAX, f32::min);
        let near = seen.iter().map(|place| place.z).fold(f32::MIN, f32::max);
        let layer_of = |z: f32| ((MESH_LAYERS as f32 - 0.01) * (z - far) / (near - far)) as usize;

        for layer in 0..MESH_LAYERS {
            let nearness = layer as f32 / (MESH_LAYERS - 1) as f32;
            let mut springs = Vec::new();
            for &([from, to], _) in &lattice.springs {
                if let (Some(from), Some(to)) = (seen.get(from), seen.get(to))
                    && layer_of((from.z + to.z) / 2.0) == layer
                {
                    springs.push([from.truncate(), to.truncate()]);
                }
            }
            let paint = Ink::Spring.faded(0.16 + 0.7 * nearness * nearness);
            pen.lines(springs.iter().map(|ends| &ends[..]), 0.7 + 0.7 * nearness, paint);

            let radius = camera.scale * (0.008 + 0.006 * nearness);
            for (mass, place) in seen.iter().enumerate().filter(|(_, place)| layer_of(place.z) == layer) {
                let glow = motion_of(mass).glow;
                pen.disc(place.truncate(), radius * (1.0 + 1.6 * glow), Ink::Force.faded(0.6 * glow));
                pen.disc(place.truncate(), radius, Ink::Mass.faded(0.35 + 0.65 * nearness));
            }
        }
    }
}

/// A face's corners as the masses have carried them, and its glow.
fn moved_face(mut corners: [Vec3; 3], blends: &[Blend], motion: &[MassMotion]) -> ([Vec3; 3], f32) {
    let mut glow = 0.0;
    if !motion.is_empty() {
        for (corner, blend) in corners.iter_mut().zip(blends) {
            for &(mass, share) in blend {
                *corner += share * motion[mass].displacement;
                glow += share * motion[mass].glow / 3.0;
            }
        }
    }
    (corners, glow)
}

/// The colour of a face, whose `normal` is as the camera sees it.
fn shade(finish: Finish, normal: Vec3, glow: f32) -> Vec3 {
    let lit = finish.colour.lerp(GLOW, 0.9 * glow.clamp(0.0, 1.0)) * (0.68 + 0.36 * normal.dot(LIGHT));
    lit.lerp(Vec3::splat(255.0), finish.gloss * normal.dot(GLINT).max(0.0).powi(14))
}
