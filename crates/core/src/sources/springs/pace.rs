//! Time dilation: how far each step moves a voice's world, so that it sounds at the wanted pitch.

use std::f64::consts::{PI, TAU};

use super::keys::playable;
use crate::dsp::notes::note_hz;
use crate::dsp::substeps::{COURANT, MAX_SUBSTEPS};
use crate::program::{Coefficients, Program};

/// The most velocity that friction may take from the fastest mode in a step. Past 1 it feeds it instead.
const MOST_FRICTION: f64 = 0.5;
/// As a share of the sample rate. The decimator passes nothing much higher.
const HIGHEST_PITCH: f64 = 0.4;
/// A bow or a contact gets no more steps in a sample than this, however high the note.
const MOST_OVERSAMPLING: f64 = 24.0;

/// The numbers that the kernel needs for one step of one voice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// Simulated seconds for which forces act on velocities: half the last step and half this one.
    pub kick: f32,
    /// Simulated seconds for which velocities act on displacements.
    pub drift: f32,
    /// The share of velocity lost. For a bank of modes, the logarithm of what each swing loses.
    pub drag: f32,
    /// Loss inside the springs, in seconds.
    pub friction: f32,
    /// Factors on the damping of single masses, and on the friction of single springs.
    pub damping_scale: f32,
    pub friction_scale: f32,
}

/// How a voice is being played.
#[derive(Clone, Copy, PartialEq)]
pub struct Playing {
    /// Simulated seconds per second, before slow motion.
    pub dilation: f64,
    pub slow_motion: f64,
    /// Factors on the patch's damping and its friction.
    pub damping: f64,
    pub friction: f64,
    /// A further decay rate in 1/s, which does not depend on the note.
    pub damper: f64,
}

/// How many steps a voice takes in each sample, and what each is like.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pace {
    pub substeps: usize,
    pub step: Step,
}

/// The greatest dilation at which a patch stays both stable and audible.
pub fn fastest_dilation(coefficients: &Coefficients, top_frequency: f64, sample_rate: f64) -> f64 {
    let stable =
        MAX_SUBSTEPS as f64 * 2.0 * (COURANT / 2.0 * coefficients.fundamental / top_frequency).asin();
    stable.min(HIGHEST_PITCH * TAU) * sample_rate / coefficients.fundamental
}

/// `note`, moved by octaves into the range that the patch can play at this rate.
pub fn sounding_note(program: &Program, note: u8, sample_rate: f64) -> u8 {
    let coefficients = &program.coefficients;
    let fastest = fastest_dilation(coefficients, coefficients.top_frequency(), sample_rate);
    playable(note, fastest * program.pitch_hz())
}

/// The steps in each sample for a note that is in range, or for a strike at the patch's own speed.
pub fn substeps(program: &Program, note: Option<u8>, sample_rate: f64) -> usize {
    let dilation = match note {
        Some(note) if !program.natural_speed => note_hz(note) / program.pitch_hz(),
        _ => 1.0,
    };
    Pace::steady(&program.coefficients, sample_rate, dilation).substeps
}

impl Pace {
    /// For a held note at full speed, with no wheel or pressure.
    pub fn steady(coefficients: &Coefficients, sample_rate: f64, dilation: f64) -> Self {
        let playing = Playing { dilation, slow_motion: 1.0, damping: 1.0, friction: 1.0, damper: 0.0 };
        Self::plan(coefficients, coefficients.top_frequency(), sample_rate, playing, 1)
    }

    pub fn plan(
        coefficients: &Coefficients,
        top_frequency: f64,
        sample_rate: f64,
        playing: Playing,
        least_substeps: usize,
    ) -> Self {
        let fundamental = coefficients.fundamental;
        let dilation = playing.dilation.min(fastest_dilation(coefficients, top_frequency, sample_rate));
        let tracking = dilation.powf(coefficients.decay_tracking - 1.0);
        let (damping_scale, friction_scale) = (playing.damping * tracking, playing.friction * tracking);
        let damping = damping_scale * coefficients.damping;
        let friction = friction_scale * coefficients.internal_friction;
        let scales = Step {
            damping_scale: damping_scale as f32,
            friction_scale: friction_scale as f32,
            ..Step::default()
        };

        // Substeps are counted at full speed, so that leaving slow motion never has to change them.
        let cycles = fundamental * dilation / (TAU * sample_rate);
        let oversampling = (coefficients.steps_per_period * cycles).min(MOST_OVERSAMPLING).ceil() as usize;
        let least_substeps = least_substeps.max(oversampling).max(1);

        if coefficients.is_modal {
            let seconds = playing.slow_motion / (sample_rate * least_substeps as f64);
            let step = (dilation * seconds) as f32;
            let drag = (damping * dilation + playing.damper) * seconds;
            return Self {
                substeps: least_substeps,
                step: Step {
                    kick: step,
                    drift: step,
                    drag: drag as f32,
                    friction: friction as f32,
                    ..scales
                },
            };
        }

        let elastic = PI * cycles / (COURANT / 2.0 * fundamental / top_frequency).asin();
        let viscous = friction * top_frequency.powi(2) * dilation / (sample_rate * MOST_FRICTION);
        let substeps = (elastic.max(viscous).ceil() as usize).max(least_substeps).min(MAX_SUBSTEPS);

        // The step that gives the fundamental exactly its pitch and decay. With the plain
        // `dilation / sample_rate`, C8 is 22 cents sharp.
        let seconds = playing.slow_motion / (sample_rate * substeps as f64);
        let angle = fundamental * dilation * seconds;
        let from_friction = friction * fundamental.powi(2) / 2.0;
        let decay = ((damping + from_friction) * dilation + playing.damper) * seconds;
        // The formula tunes a swing. What is damped too heavily to swing is not tuned.
        let shrink = -(-decay.min(angle / 4.0)).exp_m1();
        let step =
            (shrink * shrink + 4.0 * (1.0 - shrink) * (angle / 2.0).sin().powi(2)).sqrt() / fundamental;
        let drag = -(-2.0 * decay).exp_m1() - 2.0 * from_friction * step;

        Self {
            substeps,
            step: Step {
                kick: step as f32,
                drift: step as f32,
                drag: drag.clamp(0.0, 0.4) as f32,
                friction: friction.min(MOST_FRICTION / (step * top_frequency.powi(2))) as f32,
                ..scales
            },
        }
    }
}
