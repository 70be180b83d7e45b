//! Three frames of springs on a floor, which show why solids are made of tetrahedra.

use glam::DVec3;
use sproing_core::sim::FreeBodies;
use sproing_core::{Mass, Patch, Spring};

const SIDE: f64 = 0.72;
pub const FLOOR: f64 = -0.36;
/// A frame is at rest once nothing has been faster than this, in m/s, for so many seconds.
const STILL_SPEED: f64 = 0.004;
const STILL_SECONDS: f64 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub enum FrameKind {
    Tetrahedron,
    BareCube,
    /// A cube of five tetrahedra.
    BracedCube,
}

impl FrameKind {
    pub const ALL: [Self; 3] = [Self::Tetrahedron, Self::BareCube, Self::BracedCube];

    pub fn name(self) -> &'static str {
        match self {
            Self::Tetrahedron => "tetrahedron",
            Self::BareCube => "bare cube",
            Self::BracedCube => "braced cube",
        }
    }

    pub fn tetrahedra(self) -> usize {
        match self {
            Self::Tetrahedron => 1,
            Self::BareCube => 0,
            Self::BracedCube => 5,
        }
    }

    /// In sides. The bits of the number of a cube's corner are its x, y and z.
    fn corners(self) -> Vec<[f64; 3]> {
        if self == Self::Tetrahedron {
            return vec![[-0.1, 0.0, 0.9], [1.2, 0.0, 0.9], [0.55, 0.0, -0.23], [0.55, 1.06, 0.52]];
        }
        (0..8).map(|corner| [0, 1, 2].map(|axis| f64::from(corner >> axis & 1))).collect()
    }

    fn joins(self, corner: usize, other: usize) -> bool {
        let is_edge = (corner ^ other).count_ones() == 1;
        // Every second corner of a cube belongs to the tetrahedron in its middle.
        let is_brace = corner.count_ones().is_multiple_of(2) && other.count_ones().is_multiple_of(2);
        match self {
            Self::Tetrahedron => true,
            Self::BareCube => is_edge,
            Self::BracedCube => is_edge || is_brace,
        }
    }
}

pub struct Frame {
    pub kind: FrameKind,
    pub patch: Patch,
    pub bodies: FreeBodies,
    still_seconds: f64,
}

impl Frame {
    pub fn new(kind: FrameKind) -> Self {
        let mut patch = Patch::new(kind.name());
        for (corner, place) in kind.corners().into_iter().map(DVec3::from).enumerate() {
            let id = corner.to_string();
            let position = (SIDE * (place - 0.5)).into();
            let is_on_floor = place.y == 0.0;
            patch.masses.push(if is_on_floor {
                Mass::anchor(&id, position)
            } else {
                Mass::free(&id, position, 1.0)
            });
            for other in (0..corner).filter(|&other| kind.joins(corner, other)) {
                patch.springs.push(Spring::new(&other.to_string(), &id, 170.0));
            }
        }
        patch.gravity = Some([0.0, -2.0, 0.0]);
        patch.damping = 0.8;
        patch.internal_friction = 0.004;
        Self { kind, bodies: FreeBodies::new(&patch), patch, still_seconds: STILL_SECONDS }
    }

    /// Shoves its top sideways, first standing it up if it has fallen.
    pub fn shove(&mut self) {
        if self.has_fallen() {
            *self = Self::new(self.kind);
        }
        let impulse = if self.kind == FrameKind::BareCube { 0.55 } else { 0.9 };
        for (velocity, inverse_mass) in self.bodies.velocities.iter_mut().zip(&self.bodies.inverse_masses) {
            *velocity = DVec3::X * inverse_mass * impulse;
        }
        self.still_seconds = 0.0;
    }

    /// As a share of a side.
    pub fn height(&self) -> f64 {
        self.bodies.positions.iter().map(|position| (position.y - FLOOR) / SIDE).fold(0.0, f64::max)
    }

    pub fn has_fallen(&self) -> bool {
        self.height() < 0.5
    }

    /// Returns whether it is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        if self.still_seconds < STILL_SECONDS && seconds > 0.0 {
            self.bodies.advance(seconds);
            for (position, velocity) in self.bodies.positions.iter_mut().zip(&mut self.bodies.velocities) {
                if position.y < FLOOR {
                    position.y = FLOOR;
                    *velocity = DVec3::ZERO;
                }
            }
            let is_still = self.bodies.velocities.iter().all(|velocity| velocity.length() < STILL_SPEED);
            self.still_seconds = if is_still { self.still_seconds + seconds } else { 0.0 };
        }
        self.still_seconds < STILL_SECONDS
    }
}
