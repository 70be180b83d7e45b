//! How a solid of some shape vibrates, whatever its size and material.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The modes of a free solid. They are those at a size, a Young's modulus and a density of 1, so they serve for any.
///
/// Its serialised form passes between the programs of one build, and is not a format to store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vibrations {
    /// Its surface.
    pub skin: Skin,
    /// Vertices that are spread evenly over the skin, at which every mode's motion is kept.
    pub spots: Vec<u16>,
    /// Lowest first.
    pub modes: Vec<Vibration>,
    /// As a share of its size cubed.
    pub volume: f64,
    /// The Poisson's ratio with which the modes were found.
    pub poissons_ratio: f64,
    /// The share by which the lowest modes may be too high, or `None` if that has not been estimated.
    pub doubt: Option<f64>,
    /// How many parts ring, each by itself because they do not touch.
    pub parts: usize,
    /// How many further parts were left out.
    pub silent_parts: usize,
}

/// A surface with about as many triangles as can be drawn in a frame, none too long to bend. It is centred on the
/// origin, and has a size of 1.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    /// There is a vertex for each side of a sharp edge.
    pub vertices: Vec<Vec3>,
    /// The direction at right angles to the surface at each vertex, in 127ths. In an untidy model it may point inwards.
    pub normals: Vec<[i8; 3]>,
    /// Indices into `vertices`.
    pub triangles: Vec<[u16; 3]>,
}

/// One mode. Its motion is scaled to a mean square of 1 through the solid.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vibration {
    /// Its angular frequency, times the size, over the speed of sound in a thin rod.
    pub frequency: f64,
    /// How fast the logarithm of that grows with Poisson's ratio.
    pub poisson_slope: f32,
    /// The root mean square of the surface's motion along its normal, which is all that moves the air.
    pub surface_motion: f32,
    /// How fast that motion changes across the surface, in radians over the size.
    pub wavenumber: f32,
    /// The motion that a 1 stands for in the two lists below.
    pub unit: f32,
    /// Its motion along the normal at each of the spots.
    pub at_spots: Vec<i8>,
    /// Its motion at each vertex of the skin. It is empty for all but the lowest [`Vibrations::DRAWN`] modes.
    pub at_vertices: Vec<[i8; 3]>,
}

impl Vibrations {
    /// How many of the lowest modes have their whole shape kept.
    pub const DRAWN: usize = 12;
    /// For a solid that may be given any material. It is in the middle of their ratios, which the modes are adjusted to.
    pub const USUAL_POISSONS_RATIO: f64 = 0.28;

    /// The modes that have their whole shape kept.
    pub fn drawn(&self) -> &[Vibration] {
        &self.modes[..self.modes.len().min(Self::DRAWN)]
    }

    /// How each vertex of the skin moves when each of the drawn modes has swung so far.
    pub fn motion(&self, swings: &[f32]) -> Vec<Vec3> {
        let mut motion = vec![Vec3::ZERO; self.skin.vertices.len()];
        for (mode, &swing) in self.drawn().iter().zip(swings).filter(|(_, swing)| **swing != 0.0) {
            for (vertex, sum) in motion.iter_mut().enumerate() {
                *sum += mode.motion_at(vertex) * swing;
            }
        }
        motion
    }
}

impl Vibration {
    /// How a vertex of the skin moves in a drawn mode.
    #[inline]
    pub fn motion_at(&self, vertex: usize) -> Vec3 {
        let [x, y, z] = self.at_vertices[vertex];
        Vec3::new(x.into(), y.into(), z.into()) * self.unit
    }
}

impl Skin {
    /// How far a vertex is from a point where the surface has this normal. It counts as further if it lies at an angle
    /// to that surface, so that the top of a bar is not taken for its side.
    pub fn separation(&self, vertex: usize, point: Vec3, normal: Vec3) -> f32 {
        self.vertices[vertex].distance(point) + 0.15 * (1.0 - self.normal(vertex).dot(normal).abs())
    }

    /// The index of the vertex that is nearest to a point.
    pub fn nearest_vertex(&self, point: Vec3) -> usize {
        let distances = self.vertices.iter().map(|vertex| vertex.distance_squared(point)).enumerate();
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
    }

    /// The normal at a vertex, with a length of about 1.
    pub fn normal(&self, vertex: usize) -> Vec3 {
        Vec3::from(self.normals[vertex].map(f32::from)) / f32::from(i8::MAX)
    }
}
