//! The body that all voices share, as its modes. The force on the bridge drives them, and no note changes their pitch.
//!
//! Each channel has a copy of its own. The body is linear, so that sounds just as one would, but lets a voice be panned.

use std::sync::Arc;

use wide::f32x4;

use crate::dsp::clock::{Clock, Span, TICK_FRAMES};
use crate::dsp::resonance::{Resonance, SPENT};
use crate::dsp::simd::{LANES, gather};
use crate::dsp::smoothing::share;
use crate::program::BodyModes;

/// The decay rate that a hand on the body adds, in 1/s, and how long the hand takes to settle or to lift.
const HAND_DECAY: f32 = 300.0;
const HAND_SECONDS: f64 = 0.004;
/// A body that nothing drives, and whose samples stay under this for so long, is at rest.
const SILENT: f32 = 1e-5;
const SILENT_SECONDS: f64 = 0.05;
/// Under a hand it is dying so fast that there is no next swing to wait for.
const HUSHED_SILENT_SECONDS: f64 = 0.004;
/// Vectors stepped side by side, so that each need not wait for its own last result.
const ABREAST: usize = 2;

/// Four modes of one channel's copy.
#[derive(Clone, Copy, Default)]
struct Modes {
    swing: f32x4,
    stride: f32x4,
    resonance: Resonance,
    /// The change of stride that a unit of force gives in a step.
    drive: f32x4,
    /// The sample that a unit of swing gives, a unit of stride, and a unit of the stride's change.
    gains: [f32x4; 3],
}

pub struct Body {
    shapes: Arc<BodyModes>,
    /// For each channel.
    copies: Vec<Vec<Modes>>,
    /// Whether a hand is to stop it, and the decay rate that the hand adds so far.
    pub is_hushed: bool,
    hand_decay: f32,
    /// The speed of time and the hand's decay rate that the modes are tuned for.
    tuned_for: Option<(f64, f32)>,
    is_ringing: bool,
    quiet_seconds: f64,
}

impl Body {
    pub fn new(shapes: &Arc<BodyModes>) -> Self {
        let fours = shapes.modes.len().div_ceil(LANES).next_multiple_of(ABREAST);
        Self {
            shapes: Arc::clone(shapes),
            copies: vec![vec![Modes::default(); fours]; shapes.gains.len()],
            is_hushed: false,
            hand_decay: 0.0,
            tuned_for: None,
            is_ringing: false,
            quiet_seconds: 0.0,
        }
    }

    pub fn is_ringing(&self) -> bool {
        self.is_ringing
    }

    pub fn clear(&mut self) {
        for modes in self.copies.iter_mut().flatten() {
            modes.swing = f32x4::ZERO;
            modes.stride = f32x4::ZERO;
        }
        self.is_ringing = false;
        self.hand_decay = 0.0;
    }

    /// Follows the hand and slow motion, and comes to rest if it is spent.
    pub fn tick(&mut self, clock: &Clock, is_driven: bool) {
        let wanted = if self.is_hushed { HAND_DECAY } else { 0.0 };
        let left_to_go = (self.hand_decay - wanted) * (1.0 - share(clock.tick_seconds(), HAND_SECONDS));
        self.hand_decay = if left_to_go.abs() < 0.1 { wanted } else { wanted + left_to_go };
        self.tune(clock);
        for modes in self.copies.iter_mut().flatten() {
            let is_moving = modes.swing.abs().fast_max(modes.stride.abs()).simd_ge(f32x4::splat(SPENT));
            modes.swing &= is_moving;
            modes.stride &= is_moving;
        }
        self.quiet_seconds = if is_driven { 0.0 } else { self.quiet_seconds + clock.tick_seconds() };
        let long_enough = if self.is_hushed { HUSHED_SILENT_SECONDS } else { SILENT_SECONDS };
        if self.quiet_seconds > long_enough {
            self.clear();
        }
    }

    fn tune(&mut self, clock: &Clock) {
        let wanted = (clock.speed(), self.hand_decay);
        let before = self.tuned_for.replace(wanted);
        if before == Some(wanted) {
            return;
        }
        let seconds = (clock.speed() / clock.sample_rate) as f32;
        let quicker = before.map_or(1.0, |(speed, _)| (clock.speed() / speed) as f32);
        for (copy, gains) in self.copies.iter_mut().zip(&self.shapes.gains) {
            for (first, modes) in (0..).step_by(LANES).zip(copy) {
                let frequency =
                    gather(&self.shapes.modes, first, |mode| mode.frequency).fast_max(f32x4::splat(1e-3));
                let decay = gather(&self.shapes.modes, first, |mode| mode.decay) * seconds
                    + self.hand_decay / clock.sample_rate as f32;
                modes.resonance = Resonance::new(frequency, decay, seconds);
                modes.drive = gather(&self.shapes.modes, first, |mode| mode.at_bridge)
                    * modes.resonance.reach
                    * seconds;
                modes.stride *= quicker;
                let audible = Resonance::audible_share(frequency * seconds);
                modes.gains = [0, 1, 2].map(|sense| {
                    gather(gains, first, |gains| gains[sense]) * audible / seconds.powi(sense as i32)
                });
            }
        }
    }

    /// Steps through some frames with these forces on the bridge, to the left and the right, and fills a span for each
    /// channel with what is heard.
    pub fn run(&mut self, clock: &Clock, [left, right]: &[Span; 2], frames: usize, heard: &mut [Span]) {
        if !self.is_ringing {
            self.tune(clock);
            self.is_ringing = true;
            self.quiet_seconds = 0.0;
        }
        let middle: Span = std::array::from_fn(|frame| (left[frame] + right[frame]) / 2.0);
        for (channel, (copy, heard)) in self.copies.iter_mut().zip(heard).enumerate() {
            let forces = [left, right].get(channel).copied().unwrap_or(&middle);
            let mut sums = [f32x4::ZERO; TICK_FRAMES];
            for group in copy.as_chunks_mut::<ABREAST>().0 {
                step_group(group, &forces[..frames], &mut sums);
            }
            *heard = sums.map(f32x4::reduce_add);
            if heard.iter().any(|sample| sample.abs() > SILENT) {
                self.quiet_seconds = 0.0;
            }
        }
    }
}

fn step_group(group: &mut [Modes; ABREAST], forces: &[f32], sums: &mut [f32x4]) {
    let mut local = *group;
    for (sum, &force) in sums.iter_mut().zip(forces) {
        for modes in &mut local {
            let change = modes.drive * force
                - modes.swing * modes.resonance.pull
                - modes.stride * modes.resonance.drag;
            modes.stride += change;
            modes.swing += modes.stride;
            *sum += modes.swing * modes.gains[0] + modes.stride * modes.gains[1] + change * modes.gains[2];
        }
    }
    *group = local;
}
