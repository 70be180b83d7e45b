//! A view in perspective of an object at the origin. Lengths are in units of the object's size.

use glam::{Mat3, Vec2, Vec3, vec2};

use crate::diagram::{Rect, flip};

const DISTANCE: f32 = 4.5;

#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// From the object's axes to the camera's, and from the floor's.
    pub turn: Mat3,
    floor_turn: Mat3,
    pub centre: Vec2,
    /// Pixels to the object's size.
    pub scale: f32,
}

impl Camera {
    /// Fits an object that reaches `half_size` along each of the floor's axes, once `stance` has stood it there. `orbit` is
    /// the turn and the tilt, in radians.
    pub fn fit(stage: Rect, half_size: Vec3, stance: Mat3, orbit: Vec2) -> Self {
        let floor_turn = Mat3::from_rotation_x(orbit.y) * Mat3::from_rotation_y(orbit.x);
        // There must be room for any turn, and for the usual tilts.
        let across = half_size.with_y(0.0).length().min(0.62) + 0.12;
        let up = half_size.y + 0.44 * half_size.with_y(0.0).length().min(0.6) + 0.04;
        Self {
            turn: floor_turn * stance,
            floor_turn,
            centre: stage.at(0.5, 0.48),
            scale: (stage.size / 2.0 / vec2(across, up)).min_element(),
        }
    }

    /// The same view, of points on the floor's axes.
    pub fn of_floor(&self) -> Self {
        Self { turn: self.floor_turn, ..*self }
    }

    /// Where a point appears on the canvas, and in z how near it is.
    pub fn project(&self, point: Vec3) -> Vec3 {
        let turned = self.turn * point;
        let from_centre = flip(turned.truncate()) * self.scale * DISTANCE / (DISTANCE - turned.z);
        (self.centre + from_centre).extend(turned.z)
    }

    pub fn point(&self, point: Vec3) -> Vec2 {
        self.project(point).truncate()
    }
}
