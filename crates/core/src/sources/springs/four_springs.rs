//! The force in four springs at once.

use std::ops::{Add, Mul, Sub};

use glam::Vec3;
use wide::f32x4;

use crate::program::Link;

/// As a share of its span at rest. Keeps a mass that lies exactly on its neighbour from dividing by zero.
pub const LEAST_LENGTH: f32 = 1e-3;
const LEAST_SQUARED: f32 = LEAST_LENGTH * LEAST_LENGTH;

/// Four vectors, as their x, y and z.
#[derive(Clone, Copy, Default)]
pub struct Vectors(pub [f32x4; 3]);

/// A [`Link`] in each lane.
#[derive(Clone, Copy)]
pub struct FourSprings {
    span: Vectors,
    length: f32x4,
    squared: f32x4,
    least_squared: f32x4,
    transverse: f32x4,
    axial: f32x4,
    dashpot: f32x4,
}

impl FourSprings {
    /// A lane with no link exerts no force.
    pub fn some(links: [Option<&Link>; 4]) -> Self {
        const SLACK: Link = Link {
            ends: [0, 0],
            span: Vec3::X,
            length: 1.0,
            transverse: 0.0,
            axial: 0.0,
            dashpot: 0.0,
            friction: 0.0,
        };
        let [a, b, c, d] = links.map(|link| link.unwrap_or(&SLACK));
        let all = |part: fn(&Link) -> f32| f32x4::from([part(a), part(b), part(c), part(d)]);
        Self {
            span: Vectors([all(|link| link.span.x), all(|link| link.span.y), all(|link| link.span.z)]),
            length: all(|link| link.length),
            squared: all(|link| link.length * link.length),
            least_squared: all(|link| link.length * link.length * LEAST_SQUARED),
            transverse: all(|link| link.transverse),
            axial: all(|link| link.axial),
            dashpot: all(|link| link.dashpot),
        }
    }

    /// One link in all lanes.
    #[inline(always)]
    pub fn splat(link: &Link) -> Self {
        let length = f32x4::splat(link.length);
        Self {
            span: Vectors::splat(link.span),
            length,
            squared: length * length,
            least_squared: length * length * LEAST_SQUARED,
            transverse: f32x4::splat(link.transverse),
            axial: f32x4::splat(link.axial),
            dashpot: f32x4::splat(link.dashpot),
        }
    }

    /// The force on each first end, less its value at rest. `moved` and `moving` are of the second end
    /// relative to the first. It costs one square root and one division.
    #[inline(always)]
    pub fn force(&self, moved: Vectors, moving: Vectors, friction: Option<f32x4>) -> Vectors {
        let span = self.span + moved;
        let (growth, squared) = self.measure(moved, span);
        let length = squared.sqrt();
        let (dashpot, sheared) = match friction {
            Some(friction) => (self.dashpot + friction * self.axial, moved + moving * friction),
            None => (self.dashpot, moved),
        };
        let lengths = length + self.length;
        let along =
            (self.axial * growth * length + dashpot * span.dot(moving) * lengths) / (squared * lengths);
        sheared * self.transverse + span * along
    }

    /// Twice the energy that each stores, above the rest shape.
    pub fn doubled_energy(&self, moved: Vectors) -> f32x4 {
        let (growth, squared) = self.measure(moved, self.span + moved);
        let stretch = growth / (squared.sqrt() + self.length);
        moved.dot(moved) * self.transverse + stretch * stretch * self.axial
    }

    /// How much the squared length has grown, found without subtracting large numbers; and what it is now.
    #[inline(always)]
    fn measure(&self, moved: Vectors, span: Vectors) -> (f32x4, f32x4) {
        let growth = moved.dot(self.span + span);
        (growth, (self.squared + growth).fast_max(self.least_squared))
    }
}

impl Vectors {
    #[inline(always)]
    pub fn splat(vector: Vec3) -> Self {
        Self([f32x4::splat(vector.x), f32x4::splat(vector.y), f32x4::splat(vector.z)])
    }

    /// From four vectors that each hold an x, a y, a z and a zero.
    #[inline(always)]
    pub fn from_points(points: [f32x4; 4]) -> Self {
        let [x, y, z, _] = f32x4::transpose(points);
        Self([x, y, z])
    }

    #[inline(always)]
    pub fn to_points(self) -> [f32x4; 4] {
        f32x4::transpose([self.0[0], self.0[1], self.0[2], f32x4::ZERO])
    }

    #[inline(always)]
    pub fn dot(self, Self(b): Self) -> f32x4 {
        self.0[0] * b[0] + self.0[1] * b[1] + self.0[2] * b[2]
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline(always)]
    fn add(self, Self(b): Self) -> Self {
        Self([self.0[0] + b[0], self.0[1] + b[1], self.0[2] + b[2]])
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, Self(b): Self) -> Self {
        Self([self.0[0] - b[0], self.0[1] - b[1], self.0[2] - b[2]])
    }
}

impl Mul<f32x4> for Vectors {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: f32x4) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
