//! A patch's program, and what the board needs to know of it: where the masses rest and how far to pull them.

use std::rc::Rc;

use glam::{DVec3, Vec3};
use sproing_core::analysis::{self, Remark};
use sproing_core::{Patch, Program};

use super::aiming::likely_direction;
use super::note_mode::NoteMode;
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
const USUAL_RATE: f64 = 48_000.0;

pub struct Compiled {
    pub program: Program,
    /// Whether a note makes no sound.
    pub is_silent: bool,
    /// Whether a note has the pitch of its key.
    pub is_pitched: bool,
    pub note_mode: NoteMode,
    pub rest_positions: Vec<DVec3>,
    /// Whether masses rest visibly away from where they were put.
    pub is_off_balance: bool,
    /// The displacement of a full pluck.
    pub pull_metres: f64,
    /// How large that displacement is drawn.
    pub shown_pull_metres: f64,
}

impl Compiled {
    pub fn new(patch: &Rc<Patch>, program: Program, remark: Option<&Remark>) -> Self {
        let is_silent = remark.is_some_and(|remark| remark.is_silent);
        let is_pitched = remark.is_none_or(|remark| remark.is_pitched);
        let note_mode = NoteMode::of(patch, &program);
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
        Self {
            program,
            is_silent,
            is_pitched,
            note_mode,
            rest_positions,
            is_off_balance,
            pull_metres,
            shown_pull_metres,
        }
    }

    /// The lowest and the highest key that play their own notes. The others are moved by octaves.
    pub fn keys_in_range(&self) -> [u8; 2] {
        let is_in_range = |&key: &u8| analysis::sounding_note(&self.program, key, USUAL_RATE) == key;
        [(0..128).find(is_in_range).unwrap_or(0), (0..128).rfind(is_in_range).unwrap_or(0)]
    }
}

/// Whether the masses move along their springs, to judge by the first spring.
fn moves_lengthwise(scene: &Scene, rest_positions: &[DVec3]) -> bool {
    let Some(&[from, to]) = scene.spring_ends.first() else { return false };
    let free_end = [from, to].into_iter().find(|&end| !scene.patch.masses[end].fixed).unwrap_or(0);
    let along = (rest_positions[from] - rest_positions[to]).normalize_or_zero();
    along.dot(likely_direction(&scene.patch, free_end)).abs() > LENGTHWISE_COSINE
}
