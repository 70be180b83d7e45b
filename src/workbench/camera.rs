//! How the patch's space appears on the board. There is no perspective, so a length looks the same anywhere.

use glam::{DVec3, Vec2, dvec3, vec2};

use super::draft::tidy;

const LEAST_GRID_PIXELS: f64 = 20.0;
/// Pixels per metre.
const SCALES: (f64, f64) = (1e-4, 1e7);
/// Looking down more steeply than this sine, new masses go on the floor.
const FLOOR_SINE: f64 = 0.4;
const DEPTH_VIEW: (f64, f64) = (0.3, 0.5);

#[derive(Clone, Copy)]
pub struct Camera {
    pub size: Vec2,
    pub centre: DVec3,
    /// Pixels per metre.
    pub scale: f64,
    /// Turn and tilt in radians, in the 3D view.
    pub orbit: Option<(f64, f64)>,
}

impl Camera {
    pub const START: Self = Self { size: vec2(800.0, 400.0), centre: DVec3::ZERO, scale: 250.0, orbit: None };

    /// The directions that appear rightwards and upwards, and the one toward the viewer.
    fn axes(&self) -> [DVec3; 3] {
        let (turn, tilt) = self.orbit.unwrap_or_default();
        let (right, toward) = (
            dvec3(turn.cos(), 0.0, -turn.sin()),
            dvec3(turn.sin() * tilt.cos(), tilt.sin(), turn.cos() * tilt.cos()),
        );
        [right, toward.cross(right), toward]
    }

    pub fn point(&self, world: DVec3) -> Vec2 {
        self.projection()(world)
    }

    /// [`Camera::point`], for many points.
    pub fn projection(&self) -> impl Fn(DVec3) -> Vec2 + use<> {
        let ([right, up, _], Self { size, centre, scale, .. }) = (self.axes(), *self);
        move |world| {
            size / 2.0
                + vec2(
                    ((world - centre).dot(right) * scale) as f32,
                    -((world - centre).dot(up) * scale) as f32,
                )
        }
    }

    /// The axis at right angles to the plane that masses are moved in.
    pub fn floor(&self) -> usize {
        if self.axes()[2].y.abs() > FLOOR_SINE { 1 } else { self.wall() }
    }

    /// The same for plucking and aiming, which are mostly up and down.
    pub fn wall(&self) -> usize {
        match self.axes()[2].abs() {
            DVec3 { y: 0.95.., .. } => 1,
            DVec3 { x, z, .. } if x > z => 0,
            _ => 2,
        }
    }

    /// What lies under a point of the board, on the plane through `through` at right angles to an axis.
    pub fn world(&self, point: Vec2, through: DVec3, axis: usize) -> DVec3 {
        let ([right, up, toward], offset) = (self.axes(), (point - self.size / 2.0).as_dvec2() / self.scale);
        let seen = self.centre + right * offset.x - up * offset.y;
        let mut found = seen + toward * (through[axis] - seen[axis]) / toward[axis];
        found[axis] = through[axis];
        found
    }

    /// 1, 2 or 5 times a power of ten, in metres.
    pub fn grid(&self) -> f64 {
        let least = LEAST_GRID_PIXELS / self.scale;
        let power = 10_f64.powi(least.log10().floor() as i32);
        [1.0, 2.0, 5.0]
            .into_iter()
            .map(|times| times * power)
            .find(|&step| step >= least)
            .unwrap_or(10.0 * power)
    }

    /// The nearest point of the grid, at the same depth.
    pub fn snap(&self, world: DVec3) -> DVec3 {
        let mut snapped = tidy((world / self.grid()).round() * self.grid());
        snapped[self.floor()] = world[self.floor()];
        snapped
    }

    /// One step of the grid, in the direction that appears most like `way` on the board.
    pub fn stride(&self, way: Vec2) -> DVec3 {
        let likeness =
            |step: &DVec3| (self.point(*step) - self.point(DVec3::ZERO)).normalize_or_zero().dot(way);
        let steps = (0..3)
            .filter(|&axis| axis != self.floor())
            .flat_map(|axis| [DVec3::AXES[axis], -DVec3::AXES[axis]]);
        steps
            .map(|step| step * self.grid())
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
            .unwrap_or_default()
    }

    pub fn pan(&mut self, by: Vec2) {
        let [right, up, _] = self.axes();
        self.centre += (up * f64::from(by.y) - right * f64::from(by.x)) / self.scale;
    }

    /// What is under `about` stays there.
    pub fn zoom(&mut self, factor: f32, about: Vec2) {
        self.pan(self.size / 2.0 - about);
        self.scale = (self.scale * f64::from(factor)).clamp(SCALES.0, SCALES.1);
        self.pan(about - self.size / 2.0);
    }

    /// Orbits in the 3D view, and otherwise pans.
    pub fn drag(&mut self, by: Vec2) {
        match &mut self.orbit {
            Some((turn, tilt)) => {
                (*turn, *tilt) =
                    (*turn - f64::from(by.x) / 150.0, (*tilt + f64::from(by.y) / 150.0).clamp(-1.57, 1.57))
            }
            None => self.pan(by),
        }
    }

    pub fn set_depth(&mut self, has_depth: bool) {
        self.orbit = has_depth.then_some(DEPTH_VIEW);
    }

    /// Shows all of the points.
    pub fn fit(&mut self, points: &[DVec3]) {
        let axes = self.axes();
        let seen = points.iter().map(|point| DVec3::from(axes.map(|axis| axis.dot(*point))));
        let (low, high) =
            seen.fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(low, high), at| (low.min(at), high.max(at)));
        let (middle, extent) =
            if points.is_empty() { Default::default() } else { ((low + high) / 2.0, high - low) };
        self.centre = axes[0] * middle.x + axes[1] * middle.y + axes[2] * middle.z;
        let margin = (0.16 * self.size).min(vec2(150.0, 110.0)).max(vec2(56.0, 100.0));
        let room = (self.size - margin).max(Vec2::splat(50.0)).as_dvec2();
        let extent = if extent.truncate().length() > 0.0 { extent.truncate() } else { glam::dvec2(2.4, 1.0) };
        self.scale = (room / extent).min_element().clamp(SCALES.0, SCALES.1);
    }
}
