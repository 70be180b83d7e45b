//! The four masses, and the camera that follows them.

use glam::{DQuat, DVec3, dvec3};
use sproing_core::sim::{FreeBodies, Law};
use sproing_core::{Mass, Patch, Spring};

use crate::lessons::part_two::patches::{mallet_over, mic_over};

pub const NAMES: [&str; 4] = ["A", "B", "C", "D"];
pub const PAIRS: [&str; 6] = ["AB", "AC", "AD", "BC", "BD", "CD"];
/// In N/m, of every spring at the start.
pub const STIFFNESS: f64 = 20.0;
pub const GRAVITY: Law = Law::InverseSquare { strength: 1.6, core: 0.2 };
const STARTING_PLACES: [DVec3; 4] =
    [dvec3(-0.75, 0.45, 0.0), dvec3(0.2, 0.6, 0.0), dvec3(0.8, -0.55, 0.0), dvec3(-0.3, -0.25, 0.0)];
/// The way that A faces in the 3D view. It has unit length.
const APEX: DVec3 = dvec3(0.0, 0.1, 0.994_987_437_106_62);
/// In m/s. Slower than this, and nothing moves a pixel in a second.
const STILL_SPEED: f64 = 0.003;
const LEAST_REACH_METRES: f64 = 0.85;

/// The picture eases after the masses.
#[derive(Clone, Copy)]
pub struct Camera {
    /// How far it has turned to show depth.
    pub turn: DQuat,
    pub middle: DVec3,
    /// Half the height that it shows, in metres.
    pub reach: f64,
}

pub struct Molecule {
    pub bodies: FreeBodies,
    pub camera: Camera,
    is_3d: bool,
    shakes: u32,
}

impl Default for Molecule {
    fn default() -> Self {
        let mut patch = masses_at(&STARTING_PLACES);
        patch.springs = PAIRS.iter().map(|pair| spring(pair, STIFFNESS, 1.0)).collect();
        patch.damping = 0.9;
        patch.internal_friction = 0.004;
        Self {
            bodies: FreeBodies::new(&patch),
            camera: Camera { turn: DQuat::IDENTITY, middle: DVec3::ZERO, reach: LEAST_REACH_METRES },
            is_3d: false,
            shakes: 0,
        }
    }
}

fn masses_at(places: &[DVec3]) -> Patch {
    let mut patch = Patch::new("Molecule");
    patch.masses =
        NAMES.iter().zip(places).map(|(name, place)| Mass::free(name, place.to_array(), 1.0)).collect();
    patch
}

fn spring(pair: &str, stiffness: f64, rest_length: f64) -> Spring {
    let (from, to) = pair.split_at(1);
    Spring::new(from, to, stiffness).with_rest_length(rest_length)
}

impl Molecule {
    pub fn is_3d(&self) -> bool {
        self.is_3d
    }

    pub fn set_3d(&mut self, is_3d: bool) {
        self.is_3d = is_3d;
        // Flat is a balance, like a pencil on its point, and takes a nudge to leave.
        self.shake(0.3);
    }

    pub fn has_gravity(&self) -> bool {
        self.bodies.law != Law::Spring
    }

    /// Gravity acts in the springs' place.
    pub fn set_gravity(&mut self, has_gravity: bool) {
        self.bodies.law = if has_gravity { GRAVITY } else { Law::Spring };
        self.shake(0.6);
    }

    /// Gives each pair of masses opposite kicks, so that the whole stays where it is.
    pub fn shake(&mut self, speed: f64) {
        self.shakes += 1;
        let depth = if self.is_3d { 1.0 } else { 0.0 };
        for (mass, velocity) in self.bodies.velocities.iter_mut().enumerate() {
            let angle = 2.4 * f64::from(self.shakes) + 1.9 * (mass / 2) as f64;
            let sign = if mass % 2 == 0 { 1.0 } else { -1.0 };
            *velocity += speed * sign * dvec3(angle.cos(), angle.sin(), depth);
        }
    }

    pub fn kick_outwards(&mut self, mass: usize) {
        let outwards = (self.bodies.positions[mass] - self.camera.middle).normalize_or(DVec3::X);
        self.bodies.velocities[mass] += 3.0 * outwards;
    }

    /// Returns whether anything is still moving.
    pub fn advance(&mut self, seconds: f64) -> bool {
        let positions_before = self.bodies.positions.clone();
        let camera_before = self.camera;
        let ease = 1.0 - (-5.0 * seconds).exp();
        self.bodies.advance(seconds);
        if !self.is_3d {
            self.flatten(ease);
        }
        if self.bodies.held.is_none() {
            self.follow_with_camera(ease);
        }

        let steps = positions_before.iter().zip(&self.bodies.positions).map(|(from, to)| from.distance(*to));
        let longest_step = steps.fold(0.0, f64::max);
        let camera_step = (self.camera.turn - camera_before.turn).length()
            + self.camera.middle.distance(camera_before.middle)
            + (self.camera.reach - camera_before.reach).abs();
        longest_step.max(camera_step) > STILL_SPEED * seconds || self.is_about_to_move()
    }

    /// At the end of a swing everything pauses, so this looks a little way ahead.
    fn is_about_to_move(&self) -> bool {
        let mut ahead = self.bodies.clone();
        ahead.advance(0.1);
        ahead.velocities.iter().any(|velocity| velocity.length() > STILL_SPEED)
    }

    fn flatten(&mut self, ease: f64) {
        for (position, velocity) in self.bodies.positions.iter_mut().zip(&mut self.bodies.velocities) {
            position.z *= 1.0 - 2.0 * ease.min(0.5);
            velocity.z = 0.0;
        }
    }

    fn follow_with_camera(&mut self, ease: f64) {
        // From a little beside one corner, no spring of a tetrahedron hides another.
        let wanted_turn = if self.is_3d {
            DQuat::from_rotation_arc(self.seen(0).normalize_or(APEX), APEX) * self.camera.turn
        } else {
            DQuat::IDENTITY
        };
        self.camera.turn = self.camera.turn.lerp(wanted_turn, 0.6 * ease);
        let centre_of_mass = self.bodies.positions.iter().sum::<DVec3>() / NAMES.len() as f64;
        self.camera.middle += (centre_of_mass - self.camera.middle) * ease;
        let heights = (0..NAMES.len()).map(|mass| self.seen(mass).y.abs() + 0.2);
        self.camera.reach += (heights.fold(LEAST_REACH_METRES, f64::max) - self.camera.reach) * ease;
    }

    /// Where a mass is from the camera's point of view.
    pub fn seen(&self, mass: usize) -> DVec3 {
        self.camera.turn * (self.bodies.positions[mass] - self.camera.middle)
    }

    /// How far each spring is from its rest length, as a share of it. `None` for one that exerts no force.
    pub fn strains(&self) -> impl Iterator<Item = Option<f64>> + '_ {
        self.bodies.ties.iter().map(|tie| {
            let exerts_force = !self.has_gravity() && tie.stiffness > 0.0;
            exerts_force.then(|| self.bodies.length(tie) / tie.rest_length - 1.0)
        })
    }

    /// The molecule as it stands, made playable.
    pub fn patch(&self) -> Patch {
        let mut patch = masses_at(&self.bodies.positions);
        for (pair, tie) in PAIRS.iter().zip(&self.bodies.ties) {
            patch.springs.push(spring(pair, tie.stiffness, tie.rest_length));
        }
        patch.damping = 0.01;
        patch.exciters = vec![mallet_over(&patch, 0, 0.5, None).into()];
        patch.mics = vec![mic_over(&patch, 1)];
        patch
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum SpringState {
    Stretched,
    Squeezed,
    Relaxed,
}

impl SpringState {
    pub fn of(strain: f64) -> Self {
        /// A spring within this share of its rest length counts as relaxed.
        const RELAXED: f64 = 0.005;
        if strain > RELAXED {
            Self::Stretched
        } else if strain < -RELAXED {
            Self::Squeezed
        } else {
            Self::Relaxed
        }
    }
}
