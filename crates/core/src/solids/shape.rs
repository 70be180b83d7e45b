//! The inside of a closed surface.

use glam::{DVec3, Vec3};

use super::error::{Cause, SolidError};
use super::rays::Rays;

/// If a greater share of the rays that meet a surface find a hole, it is not a closed shape with a few flaws.
const MOST_LEAKS: f64 = 0.4;
/// The least thickness, as a share of the longest side.
const THINNEST: f64 = 1e-6;
/// The least volume, as a share of the bounding box.
const LEAST_VOLUME: f64 = 1e-5;

/// The inside of a closed surface. It has no size or place of its own, so any unit of length will do.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Its bounding box, with a longest side of 1.
    pub(super) extent: DVec3,
    pub(super) rays: Rays,
}

impl Shape {
    /// From triangles, each as three indices into `vertices`. A model may have small holes, flipped or doubled faces,
    /// hollows, and separate or overlapping parts.
    ///
    /// # Errors
    /// If there are no triangles, they enclose no volume, an index is out of range, or a coordinate is not finite.
    pub fn new(vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<Self, SolidError> {
        let [low, high] = bounding_box(vertices, triangles)?;
        let extent = high - low;
        if extent.min_element() <= THINNEST * extent.max_element() {
            return Err(Cause::Flat.into());
        }
        let in_unit_box: Vec<Vec3> =
            vertices.iter().map(|&vertex| ((DVec3::from(vertex) - low) / extent).as_vec3()).collect();
        let rays = Rays::cast(&in_unit_box, triangles);
        if rays.leaks > MOST_LEAKS || rays.share_inside() < LEAST_VOLUME {
            return Err(Cause::NotClosed.into());
        }
        let extent = extent / extent.max_element();
        Ok(Self { extent, rays })
    }

    /// *Provisional.* Only the checks that [`Shape::new`] starts with: for faces, indices in range and finite coordinates.
    ///
    /// # Errors
    /// If one fails.
    pub fn check(vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<(), SolidError> {
        bounding_box(vertices, triangles)?;
        Ok(())
    }

    /// Its volume when its longest side is 1.
    pub(super) fn volume(&self) -> f64 {
        self.rays.share_inside() * self.extent.element_product()
    }
}

/// The lowest and the highest corner of the box round the vertices that the triangles use.
fn bounding_box(vertices: &[[f64; 3]], triangles: &[[u32; 3]]) -> Result<[DVec3; 2], Cause> {
    if triangles.is_empty() {
        return Err(Cause::NoFaces);
    }
    let mut low = DVec3::INFINITY;
    let mut high = DVec3::NEG_INFINITY;
    for &corner in triangles.as_flattened() {
        let vertex = DVec3::from(*vertices.get(corner as usize).ok_or(Cause::MissingVertex)?);
        // It is doubled because the difference of two coordinates must be finite too.
        if !(2.0 * vertex).is_finite() {
            return Err(Cause::NotFinite);
        }
        low = low.min(vertex);
        high = high.max(vertex);
    }
    Ok([low, high])
}
