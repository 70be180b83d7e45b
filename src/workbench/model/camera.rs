//! How the patch's space appears on the board. There is no perspective, so a length looks the same anywhere.
//!
//! A `DVec3` is in the patch's space, in metres. A `Vec2` is on the board, in pixels from its top left corner.
//! An axis is 0, 1 or 2, for x, y or z.

use glam::{DVec2, DVec3, Vec2, dvec2, dvec3, vec2};

use super::position::round_off;

const MIN_GRID_PIXELS: f64 = 20.0;
/// In pixels per metre.
const MIN_SCALE: f64 = 1e-4;
const MAX_SCALE: f64 = 1e7;
/// Looking down more steeply than this sine, new masses go on the floor.
const FLOOR_SINE: f64 = 0.4;
/// Looking down more steeply than this sine, no wall can be seen well enough to work on.
const OVERHEAD_SINE: f64 = 0.95;
const FIRST_ORBIT: Orbit = Orbit { turn: 0.3, tilt: 0.5 };
const ORBIT_PIXELS_PER_RADIAN: f64 = 150.0;
/// Just short of straight up or down.
const MAX_TILT_RADIANS: f64 = 1.57;
/// A fitted patch leaves this share of the board free, within these bounds.
const MARGIN_SHARE: f32 = 0.16;
const MIN_MARGIN_PIXELS: Vec2 = vec2(56.0, 100.0);
const MAX_MARGIN_PIXELS: Vec2 = vec2(150.0, 110.0);
const MIN_ROOM_PIXELS: Vec2 = Vec2::splat(50.0);
/// What is shown when the patch has no size.
const EMPTY_VIEW_METRES: DVec2 = dvec2(2.4, 1.0);

/// Where the 3D view looks from, in radians.
#[derive(Clone, Copy, Default)]
pub struct Orbit {
    pub turn: f64,
    pub tilt: f64,
}

#[derive(Clone, Copy)]
pub struct Camera {
    /// The size of the board.
    pub size: Vec2,
    pub centre: DVec3,
    /// In pixels per metre.
    pub scale: f64,
    /// `None` in the flat view.
    pub orbit: Option<Orbit>,
}

/// The directions in space that appear rightwards, upwards and toward the viewer.
struct Basis {
    right: DVec3,
    up: DVec3,
    toward: DVec3,
}

impl Camera {
    pub const START: Self = Self { size: vec2(800.0, 400.0), centre: DVec3::ZERO, scale: 250.0, orbit: None };

    fn basis(&self) -> Basis {
        let Orbit { turn, tilt } = self.orbit.unwrap_or_default();
        let right = dvec3(turn.cos(), 0.0, -turn.sin());
        let toward = dvec3(turn.sin() * tilt.cos(), tilt.sin(), turn.cos() * tilt.cos());
        Basis { right, up: toward.cross(right), toward }
    }

    pub fn is_3d(&self) -> bool {
        self.orbit.is_some()
    }

    pub fn set_3d(&mut self, is_3d: bool) {
        self.orbit = is_3d.then_some(FIRST_ORBIT);
    }

    /// The middle of the board.
    pub fn middle(&self) -> Vec2 {
        self.size / 2.0
    }

    pub fn project(&self, position: DVec3) -> Vec2 {
        self.projection()(position)
    }

    pub fn project_all(&self, positions: &[DVec3]) -> Vec<Vec2> {
        positions.iter().copied().map(self.projection()).collect()
    }

    /// [`Camera::project`] with the trigonometry done once, for many points.
    pub fn projection(&self) -> impl Fn(DVec3) -> Vec2 + use<> {
        let Basis { right, up, .. } = self.basis();
        let camera = *self;
        move |position| {
            let offset = position - camera.centre;
            camera.middle() + (dvec2(offset.dot(right), -offset.dot(up)) * camera.scale).as_vec2()
        }
    }

    /// What lies under a point of the board, on the plane through `through` at right angles to an axis.
    pub fn unproject(&self, point: Vec2, through: DVec3, axis: usize) -> DVec3 {
        let Basis { right, up, toward } = self.basis();
        let offset = (point - self.middle()).as_dvec2() / self.scale;
        let on_line_of_sight = self.centre + right * offset.x - up * offset.y;
        let mut found = on_line_of_sight + toward * (through[axis] - on_line_of_sight[axis]) / toward[axis];
        found[axis] = through[axis];
        found
    }

    /// The axis at right angles to the grid, which is the plane that masses are moved in.
    pub fn grid_axis(&self) -> usize {
        if self.basis().toward.y.abs() > FLOOR_SINE { 1 } else { self.aiming_axis() }
    }

    /// The axis at right angles to the plane of plucking and aiming. Those are mostly up and down, so it is
    /// the wall that best faces the viewer.
    pub fn aiming_axis(&self) -> usize {
        let toward = self.basis().toward.abs();
        if toward.y >= OVERHEAD_SINE {
            1
        } else if toward.x > toward.z {
            0
        } else {
            2
        }
    }

    /// The distance between the grid's lines: 1, 2 or 5 times a power of ten.
    pub fn grid_metres(&self) -> f64 {
        let least = MIN_GRID_PIXELS / self.scale;
        let power = 10_f64.powi(least.log10().floor() as i32);
        let steps = [power, 2.0 * power, 5.0 * power];
        steps.into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
    }

    /// The nearest point of the grid, at the same depth.
    pub fn snap(&self, position: DVec3) -> DVec3 {
        let step = self.grid_metres();
        let mut snapped = round_off((position / step).round() * step);
        snapped[self.grid_axis()] = position[self.grid_axis()];
        snapped
    }

    /// The step along the grid that appears most like `direction` on the board.
    pub fn grid_step(&self, direction: Vec2) -> DVec3 {
        let origin = self.project(DVec3::ZERO);
        let likeness = |step: DVec3| (self.project(step) - origin).normalize_or_zero().dot(direction);
        (0..3)
            .filter(|&axis| axis != self.grid_axis())
            .flat_map(|axis| [DVec3::AXES[axis], -DVec3::AXES[axis]])
            .map(|unit| unit * self.grid_metres())
            .max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))
            .unwrap_or_default()
    }

    pub fn pan(&mut self, pixels: Vec2) {
        let Basis { right, up, .. } = self.basis();
        self.centre += (up * f64::from(pixels.y) - right * f64::from(pixels.x)) / self.scale;
    }

    /// What is under `about` stays there.
    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        self.pan(self.middle() - about);
        self.scale = (self.scale * f64::from(factor)).clamp(MIN_SCALE, MAX_SCALE);
        self.pan(about - self.middle());
    }

    /// Orbits in the 3D view, and otherwise pans.
    pub fn orbit_or_pan(&mut self, pixels: Vec2) {
        if let Some(orbit) = &mut self.orbit {
            let radians = pixels.as_dvec2() / ORBIT_PIXELS_PER_RADIAN;
            orbit.turn -= radians.x;
            orbit.tilt = (orbit.tilt + radians.y).clamp(-MAX_TILT_RADIANS, MAX_TILT_RADIANS);
        } else {
            self.pan(pixels);
        }
    }

    /// Pans and zooms to show all of these positions.
    pub fn fit(&mut self, positions: &[DVec3]) {
        let Basis { right, up, toward } = self.basis();
        let seen = positions.iter().map(|&at| dvec3(right.dot(at), up.dot(at), toward.dot(at)));
        let low = seen.clone().reduce(DVec3::min).unwrap_or_default();
        let high = seen.reduce(DVec3::max).unwrap_or_default();
        let middle = (low + high) / 2.0;
        self.centre = right * middle.x + up * middle.y + toward * middle.z;

        let extent = (high - low).truncate();
        let extent = if extent.length() > 0.0 { extent } else { EMPTY_VIEW_METRES };
        let margin = (MARGIN_SHARE * self.size).clamp(MIN_MARGIN_PIXELS, MAX_MARGIN_PIXELS);
        let room = (self.size - margin).max(MIN_ROOM_PIXELS).as_dvec2();
        self.scale = (room / extent).min_element().clamp(MIN_SCALE, MAX_SCALE);
    }
}
