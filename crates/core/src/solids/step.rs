//! How long a mesh's steps are, and how often it takes one.
//!
//! The unit of time is that in which the fundamental turns one radian.

use super::level::Level;
use super::losses::Losses;
use crate::dsp::substeps::MAX_SUBSTEPS;

/// The limit on the fastest mode's phase advance in a step, squared, plus twice what friction takes from it. At 4 the
/// steps would blow up.
const STABILITY_LIMIT: f64 = 3.0;
/// The greatest decay rate of the fundamental.
const FASTEST_DECAY: f64 = 0.25;
const LONGEST_STRIDE: usize = 16;
/// The most radians that any mode turns between samples that are interpolated.
const COARSEST_TURN: f64 = 1.4;

#[derive(Clone, Copy, Default)]
pub struct Step {
    /// The radians that the fundamental turns in it.
    pub turn: f64,
    /// The share of the fundamental's swing that is left after it.
    pub decay: f64,
    /// Its length, pre-warped.
    pub length: f32,
    /// The share of its velocity that each mass loses.
    pub drag: f32,
    pub friction: f32,
}

impl Step {
    /// The step that gives the fundamental exactly its pitch and decay.
    pub fn new(turn: f64, Losses { damping, friction }: Losses) -> Self {
        let decay_rate = (damping + friction / 2.0).min(FASTEST_DECAY);
        let lost = -(-turn * decay_rate).exp_m1();
        let length = (lost * lost + 4.0 * (1.0 - lost) * (turn / 2.0).sin().powi(2)).sqrt();
        // Drag takes whatever of the fundamental's loss friction does not.
        let drag = (lost * (2.0 - lost) - friction * length).max((damping * turn).min(0.01));
        Self { turn, decay: 1.0 - lost, length: length as f32, drag: drag as f32, friction: friction as f32 }
    }

    /// The greatest turn at which a mesh is stable.
    pub fn longest_turn(mesh: &Level, Losses { friction, .. }: Losses) -> f64 {
        (friction * friction + STABILITY_LIMIT / (mesh.top * mesh.top)).sqrt() - friction
    }

    /// A stored velocity belongs to the moment half a step before its displacement. This gives the fundamental's from
    /// its displacement and its true velocity.
    pub fn stagger(self, displacement: f32, velocity: f32) -> f32 {
        let [from_displacement, from_velocity] = self.stagger_factors();
        from_displacement * displacement + from_velocity * velocity
    }

    /// The inverse of [`Step::stagger`].
    pub fn unstagger(self, displacement: f32, stored_velocity: f32) -> f32 {
        let [from_displacement, from_velocity] = self.stagger_factors();
        (stored_velocity - from_displacement * displacement) / from_velocity
    }

    fn stagger_factors(self) -> [f32; 2] {
        let one_less_cosine = 2.0 * (self.turn / 2.0).sin().powi(2);
        let scale = self.decay * f64::from(self.length);
        [((self.decay - 1.0 + one_less_cosine) / scale) as f32, (self.turn.sin() / scale) as f32]
    }
}

/// How often a mesh is stepped: once in `stride` frames, or `substeps` times in one.
#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub stride: usize,
    pub substeps: usize,
}

impl Rate {
    /// Returns `None` if the mesh would need more substeps than an engine takes. The finest mesh never skips a frame.
    pub fn of(mesh: &Level, is_finest: bool, turn_per_frame: f64, losses: Losses) -> Option<Self> {
        let longest_turn = Step::longest_turn(mesh, losses);
        let substeps = (turn_per_frame / longest_turn).ceil() as usize;
        if substeps > MAX_SUBSTEPS {
            return None;
        }
        let stride = (longest_turn.min(COARSEST_TURN / mesh.top) / turn_per_frame) as usize;
        Some(Self { stride: if is_finest { 1 } else { stride.clamp(1, LONGEST_STRIDE) }, substeps })
    }
}
