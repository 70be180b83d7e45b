//! A grid of equal bricks, turned to fit closely round a solid.

use faer::{Mat, Side};
use glam::{DMat3, DVec3};
use sproing_shapes::Mesh;

/// A solid is left along its own axes unless turning it shrinks its box to this share.
const WORTH_TURNING: f64 = 0.7;

/// The indices of a brick along the three axes.
pub type Place = [usize; 3];

/// The box that a solid fills best. A plate then lies in one layer of bricks, however it was tilted.
#[derive(Clone, Copy)]
pub struct Frame {
    /// From the box's axes to the solid's.
    pub turn: DMat3,
    low: DVec3,
    pub extent: DVec3,
}

impl Frame {
    pub fn round(mesh: &Mesh) -> Self {
        let upright = Self::along(mesh, DMat3::IDENTITY);
        let turned = Self::along(mesh, principal_axes(mesh));
        let is_smaller = turned.extent.element_product() < WORTH_TURNING * upright.extent.element_product();
        if is_smaller { turned } else { upright }
    }

    fn along(mesh: &Mesh, turn: DMat3) -> Self {
        let [low, high] = mesh.map(|vertex| turn.transpose() * vertex).bounds();
        Self { turn, low, extent: high - low }
    }

    /// Where a point lies in the box, from 0 to 1 along each side.
    pub fn share_of(&self, point: DVec3) -> DVec3 {
        (self.turn.transpose() * point - self.low) / self.extent
    }
}

/// The directions in which the surface is most and least spread out.
fn principal_axes(mesh: &Mesh) -> DMat3 {
    let square = |at: DVec3| DMat3::from_cols(at * at.x, at * at.y, at * at.z);
    let mut area = 0.0;
    let mut first_moment = DVec3::ZERO;
    let mut second_moment = DMat3::ZERO;
    for &triangle in &mesh.triangles {
        let [a, b, c] = mesh.corners(triangle);
        let weight = (b - a).cross(c - a).length();
        // The middles of a triangle's sides integrate a quadratic exactly.
        for middle in [a.midpoint(b), b.midpoint(c), c.midpoint(a)] {
            area += weight;
            first_moment += middle * weight;
            second_moment += square(middle) * weight;
        }
    }
    let spread = second_moment / area - square(first_moment / area);
    let Ok(axes) = Mat::from_fn(3, 3, |row, column| spread.col(column)[row]).self_adjoint_eigen(Side::Lower)
    else {
        return DMat3::IDENTITY;
    };
    let [x, y] = [0, 1].map(|column| DVec3::from([0, 1, 2].map(|row| axes.U()[(row, column)])));
    DMat3::from_cols(x, y, x.cross(y))
}

#[derive(Clone, Copy)]
pub struct Grid {
    /// How many bricks there are along each axis.
    pub counts: Place,
    /// The sides of one.
    pub sides: DVec3,
}

impl Grid {
    /// With `resolution` bricks along the frame's longest side.
    pub fn new(frame: &Frame, resolution: usize) -> Self {
        let counts = (frame.extent / frame.extent.max_element() * resolution as f64).round().max(DVec3::ONE);
        Self { counts: counts.to_array().map(|count| count as usize), sides: frame.extent / counts }
    }

    pub fn bricks(&self) -> usize {
        self.counts.iter().product()
    }

    pub fn index(&self, [x, y, z]: Place) -> usize {
        (x * self.counts[1] + y) * self.counts[2] + z
    }

    /// A point's place in bricks, from its place in the frame.
    pub fn in_bricks(&self, share: DVec3) -> DVec3 {
        share * DVec3::from(self.counts.map(|count| count as f64))
    }
}

/// A whole brick, or one of the eight that it can be split into. It is measured in half bricks.
#[derive(Clone, Copy)]
pub struct Block {
    pub corner: Place,
    pub span: usize,
}

impl Block {
    pub const WHOLE: usize = 2;
    pub const HALF: usize = 1;

    pub fn sides(&self, grid: &Grid) -> DVec3 {
        grid.sides * self.span as f64 / 2.0
    }

    /// Where a point lies in it, from 0 to 1 along each side. The point is in bricks.
    pub fn share_of(&self, point: DVec3) -> DVec3 {
        (2.0 * point - DVec3::from(self.corner.map(|half_bricks| half_bricks as f64))) / self.span as f64
    }
}
