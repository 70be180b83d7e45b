//! A patch's program, and what the board needs to know of it: where the masses rest and how far to pull them.

use std::rc::Rc;

use glam::{DVec3, Vec3};
use sproing_core::{Patch, Program};

use super::aiming::likely_direction;
use super::scene::Scene;

/// How many times further than a full pluck a mass may be pulled.
pub const MAX_PULL_FACTOR: f64 = 1.5;
/// A full pluck reaches this share of full scale in the loudest microphone.
const PULL_LEVEL: f64 = 0.7;
/// As shares of the patch's extent: the longest pull, how long it is drawn, and the least offset that shows.
const MAX_PULL_SHARE: f64 = 0.3;
const SHOWN_PULL_SHARE: f64 = 0.11;
const VISIBLE_SHARE: f64 = 0.004;
/// How long a pull along the springs is drawn, as a share of a spring. More would draw masses passing each other.
const LENGTHWISE_PULL_SHARE: f64 = 0.3;
const LENGTHWISE_COSINE: f64 = 0.9;

pub struct Compiled {
    pub program: Program,
    /// Whether a note makes no sound.
    pub is_silent: bool,
    pub rest_positions: Vec<DVec3>,
    /// Whether masses rest visibly away from where they were put.
    pub is_off_balance: bool,
    /// The displacement of a full pluck.
    pub pull_metres: f64,
    /// How large that displacement is drawn.
    pub shown_pull_metres: f64,
}

impl Compiled {
    pub fn new(patch: &Rc<Patch>, program: Program, is_silent: bool) -> Self {
        let scene = Scene::new(patch);
        let rest_positions: Vec<DVec3> =
            program.rest_positions().map(|position| Vec3::from(position).as_dvec3()).collect();
        let mut offsets =
            rest_positions.iter().zip(&scene.positions).map(|(rest, placed)| rest.distance(*placed));
        let is_off_balance = offsets.any(|offset| offset > VISIBLE_SHARE * scene.extent);

        let loudest_gain = patch.mics.iter().map(|mic| mic.gain.abs()).fold(1.0, f64::max);
        let loud_pull = PULL_LEVEL * f64::from(program.full_scale()) / loudest_gain;
        let pull_metres = loud_pull.min(MAX_PULL_SHARE * scene.extent);
        let mut room = SHOWN_PULL_SHARE * scene.extent;
        if moves_lengthwise(&scene, &rest_positions) {
            room = room.min(LENGTHWISE_PULL_SHARE * scene.mean_spring_length);
        }
        let shown_pull_metres = room.max(pull_metres);
        Self { program, is_silent, rest_positions, is_off_balance, pull_metres, shown_pull_metres }
    }
}

/// Whether the masses move along their springs, to judge by the first spring.
fn moves_lengthwise(scene: &Scene, rest_positions: &[DVec3]) -> bool {
    let Some(&[from, to]) = scene.spring_ends.first() else { return false };
    let free_end = [from, to].into_iter().find(|&end| !scene.patch.masses[end].fixed).unwrap_or(0);
    let along = (rest_positions[from] - rest_positions[to]).normalize_or_zero();
    along.dot(likely_direction(&scene.patch, free_end)).abs() > LENGTHWISE_COSINE
}
