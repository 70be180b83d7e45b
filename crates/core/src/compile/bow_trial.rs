//! Tries a bow out, to find how hard it may grip and still play the note.
//!
//! A string whose partials are harmonic takes a firm bow. On a row of a few equal beads the same bow drags the note flat,
//! or sets a higher mode whistling, and no formula says when. So the stroke is played through on the patch's lowest
//! modes, as a player would try it.

use std::f32::consts::TAU;

use wide::f32x4;

use super::lanczos::Lanczos;
use super::network::{Network, Probe};
use super::pitch::Sounding;
use crate::bow::{Arm, BowHair, Gesture, Guidance, MEDIUM_PRESSURE, Rub};
use crate::dsp::resonance::Resonance;
use crate::dsp::simd::{LANES, gather};
use crate::patch::Patch;
use crate::program::stretch;

/// Each is tried alone. Any further bows keep their usual grip, so that compiling stays quick.
const MOST_BOWS_TRIED: usize = 4;
/// Enough to find the modes that are tried.
const LANCZOS_STEPS: usize = 192;
const STEPS_PER_PERIOD: usize = 256;
/// Modes are tried up to this many times the note.
const HIGHEST_RATIO: f64 = 64.0;
/// A mode with a smaller share of the bow's push than this owes it only to rounding.
const ROUNDING: f64 = 1e-10;
/// In periods: how long a stroke has to settle, and how long it is then listened to.
const SETTLING: usize = 300;
const LISTENING: usize = 40;
/// A mode within this share of the note's frequency is the note.
const UNISON: f64 = 0.01;
/// The note swings with about the bow's speed or more. With under this share of it, the note is not being played.
const LEAST_SWING: f32 = 0.5;
/// A note whose swings differ by more than this share is a crunch.
const MOST_WOBBLE: f32 = 0.15;
/// How far out a grip may put the note, if it is to be chosen, to be left alone, and to go unremarked.
const CHOSEN_CENTS: f32 = 5.5;
const UNHELPED_CENTS: f32 = 8.0;
const TOLERATED_CENTS: f32 = 15.0;
/// With more modes than this, what a free stroke settles on differs from key to key.
const MOST_UNHELPED_MODES: usize = 15;
/// The grip is lightened in steps of this factor, at most this many times.
const LIGHTENING: f32 = 0.8;
const MOST_LIGHTENINGS: usize = 24;
/// A heavy bow is also tried with this many times its pressure.
const FIRMER: f32 = 1.06;
/// Friction feeds a mode once the grip is 12.8 times its decay rate times its mass, for a bow of unit speed.
const SAFE_GRIP: f32 = 1.4 * 12.8;
/// A bow that the arm leads has this share of its full grip, which makes it about as loud as one that plays freely.
const LED_SHARE: f32 = 0.08;

/// What a stroke settles on.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    Note { cents: f32 },
    Whistle,
    Crunch,
    Silence,
}

/// A mode, as the bow feels it. Time is counted in periods of the note.
struct FeltMode {
    frequency: f32,
    decay: f32,
    /// One over the root of the mass that it seems to have at the bow.
    motion: f32,
    is_note: bool,
}

/// Four such modes, in motion.
struct Swinging {
    resonance: Resonance,
    motion: f32x4,
    /// The same for the note's modes, and zero for the others.
    note_motion: f32x4,
    swing: f32x4,
    stride: f32x4,
}

/// A patch's bows, with their grips found.
#[derive(Default)]
pub(super) struct Bows {
    pub hairs: Vec<BowHair>,
    /// For the first few.
    trials: Vec<Trial>,
}

impl Bows {
    pub fn tried_on(patch: &Patch, network: &Network, sounding: &Sounding) -> Self {
        let note_mode = sounding.response.fundamental;
        let mut bows = Self::default();
        for exciter in &sounding.exciters {
            let Some(mut hair) = exciter.untried_bow(note_mode) else { continue };
            if bows.trials.len() < MOST_BOWS_TRIED {
                let trial = Trial::new(patch, network, &hair, note_mode);
                if !exciter.has_stated_grip() {
                    hair = trial.adjust(hair);
                }
                bows.trials.push(trial);
            }
            bows.hairs.push(hair);
        }
        bows
    }

    /// What is wrong with their tone, in words for the builder.
    pub fn complaint(&self) -> Option<String> {
        self.trials.iter().zip(&self.hairs).find_map(|(trial, hair)| {
            // A heavy bow that is on the edge of losing the note will lose it on some keys.
            let firmer = BowHair { pressure: hair.pressure * FIRMER, ..*hair };
            let is_heavy = hair.pressure > MEDIUM_PRESSURE;
            trial.complaint(hair).or_else(|| if is_heavy { trial.complaint(&firmer) } else { None })
        })
    }
}

struct Trial {
    modes: Vec<FeltMode>,
    period_seconds: f32,
}

impl Trial {
    /// `note_mode` is the frequency of the mode that names the pitch, in rad/s.
    fn new(patch: &Patch, network: &Network, hair: &BowHair, note_mode: f64) -> Self {
        let at = Probe { mass: hair.mass as usize, vector: hair.direction.as_dvec3() };
        let period = std::f64::consts::TAU / note_mode;
        let bending = if patch.engine.is_springs() { 0.0 } else { patch.bending };
        let mut modes = Vec::new();
        if let Some(mut lanczos) = Lanczos::start(network, &[at], &[], 1.0) {
            lanczos.extend_to(LANCZOS_STEPS);
            for mode in lanczos.modes().0 {
                let frequency = mode.frequency * stretch(bending, mode.frequency / note_mode);
                let decay = patch.damping + patch.internal_friction * frequency.powi(2) / 2.0;
                if frequency < HIGHEST_RATIO * note_mode && mode.excited > ROUNDING {
                    modes.push(FeltMode {
                        frequency: (frequency * period) as f32,
                        decay: (decay * period) as f32,
                        motion: (mode.excited.sqrt() * lanczos.push_norm) as f32,
                        is_note: (frequency / note_mode - 1.0).abs() < UNISON,
                    });
                }
            }
        }
        Self { modes, period_seconds: period as f32 }
    }

    /// The same bow, with its tuneful grip and its least one found.
    fn adjust(&self, hair: BowHair) -> BowHair {
        let led = BowHair { guidance: Guidance::Always, tuneful_grip: LED_SHARE * hair.full_grip, ..hair };
        // With no losses, modes never forget how a stroke began, and so one trial says little about the next stroke.
        if self.modes.len() > 1 && self.modes.iter().all(|mode| mode.decay == 0.0) {
            return led;
        }
        if hair.guidance == Guidance::None && self.needs_no_help(&hair) {
            return hair;
        }
        // Whoever asks for guidance has tried the bow out too, and wants it as firm as they set it.
        let margin = if hair.guidance == Guidance::None { 3 } else { 1 };
        let notes = || self.modes.iter().filter(|mode| mode.is_note);
        let mobility: f32 = notes().map(|mode| mode.motion.powi(2)).sum();
        let decay_rate = notes().map(|mode| mode.decay).fold(0.0, f32::max) / self.period_seconds;
        let least_grip = (SAFE_GRIP * decay_rate * hair.speed / mobility).min(hair.full_grip);
        let hair = BowHair { least_grip, guidance: Guidance::AtFirst, ..hair };
        match self.firmest_tuneful_grip(&hair, margin) {
            Some(tuneful_grip) => BowHair { tuneful_grip, ..hair },
            None => BowHair { least_grip, ..led },
        }
    }

    fn needs_no_help(&self, hair: &BowHair) -> bool {
        let grip = hair.full_grip * hair.pressure.powi(2);
        self.modes.len() <= MOST_UNHELPED_MODES
            && [grip, grip / LIGHTENING, grip * LIGHTENING]
                .into_iter()
                .all(|grip| self.plays_note(hair, grip, UNHELPED_CENTS))
    }

    fn plays_note(&self, hair: &BowHair, grip: f32, most_cents: f32) -> bool {
        let outcome = self.play(&BowHair { pressure: 1.0, full_grip: grip, ..*hair });
        matches!(outcome, Outcome::Note { cents } if cents.abs() < most_cents)
    }

    /// A grip is taken once the next lighter plays the note too, and so do `margin` firmer ones. That allows for what the
    /// trial leaves out.
    fn firmest_tuneful_grip(&self, hair: &BowHair, margin: usize) -> Option<f32> {
        let mut grip = hair.full_grip * MEDIUM_PRESSURE.powi(2) / LIGHTENING;
        let mut in_a_row = 0;
        for lightenings in 0..MOST_LIGHTENINGS {
            in_a_row = if self.plays_note(hair, grip, CHOSEN_CENTS) { in_a_row + 1 } else { 0 };
            if in_a_row == margin + 2 {
                // If the usual grip will do, there is nothing to hold back.
                return Some(if lightenings == 2 { hair.full_grip } else { grip / LIGHTENING });
            }
            if grip < hair.least_grip {
                break;
            }
            grip *= LIGHTENING;
        }
        None
    }

    fn complaint(&self, hair: &BowHair) -> Option<String> {
        let cure = if hair.pressure > MEDIUM_PRESSURE {
            "Lower its pressure."
        } else {
            "Change its pressure, move it, or add internal friction."
        };
        Some(match self.play(hair) {
            Outcome::Note { cents } if cents.abs() < TOLERATED_CENTS => return None,
            Outcome::Note { cents } => {
                let way = if cents < 0.0 { "flat" } else { "sharp" };
                format!("The bow pulls the note about {} cents {way}. {cure}", cents.abs().round() as u32)
            }
            Outcome::Whistle => {
                format!("The bow whistles on a higher mode, instead of playing the note. {cure}")
            }
            Outcome::Crunch => format!("The bow crunches, instead of playing a steady note. {cure}"),
            Outcome::Silence => {
                "The bow slides too lightly to keep the note going. Raise its pressure, or lower the damping."
                    .into()
            }
        })
    }

    fn play(&self, hair: &BowHair) -> Outcome {
        let step = (STEPS_PER_PERIOD as f32).recip();
        let mut modes: Vec<Swinging> =
            (0..self.modes.len()).step_by(LANES).map(|first| self.at_rest(first, step)).collect();
        let mobility =
            modes.iter().map(|four| (four.motion * four.motion * four.resonance.reach).reduce_add());
        let mut arm = Arm::begin(1.0, 0, Gesture::default());
        let mut rub = Rub::default();
        arm.prepare(&BowHair { noise: 0.0, ..*hair }, &mut rub, mobility.sum::<f32>() / step, 1.0);

        let mut listener = Listener::default();
        let mut impulse = 0.0;
        for count in 0..(SETTLING + LISTENING) * STEPS_PER_PERIOD {
            let (mut stride, mut note_stride) = (f32x4::ZERO, f32x4::ZERO);
            for four in &mut modes {
                // The last step's friction is taken up only now, so that one pass over the modes does for a step.
                four.stride += four.motion * four.resonance.reach * impulse;
                four.swing += four.stride;
                note_stride += four.stride * four.note_motion;
                four.stride -= four.swing * four.resonance.pull + four.stride * four.resonance.drag;
                stride += four.stride * four.motion;
            }
            let velocity = stride.reduce_add() / step;
            arm.advance(step * self.period_seconds, step, Some(true));
            impulse = arm.rub(&mut rub, velocity, step * self.period_seconds);
            if count >= SETTLING * STEPS_PER_PERIOD {
                listener.hear(note_stride.reduce_add() / step / hair.speed, velocity / hair.speed, step);
            }
        }
        listener.outcome()
    }

    fn at_rest(&self, first: usize, step: f32) -> Swinging {
        let frequency = gather(&self.modes, first, |mode| mode.frequency).fast_max(f32x4::splat(1e-3 * TAU));
        let decay = gather(&self.modes, first, |mode| mode.decay);
        Swinging {
            resonance: Resonance::new(frequency, decay * step, step),
            motion: gather(&self.modes, first, |mode| mode.motion),
            note_motion: gather(&self.modes, first, |mode| if mode.is_note { mode.motion } else { 0.0 }),
            swing: f32x4::ZERO,
            stride: f32x4::ZERO,
        }
    }
}

/// Follows the bowed mass's velocity, and the part of it that is the note's. Both are shares of the bow's speed.
#[derive(Default)]
struct Listener {
    periods: f32,
    last: f32,
    peak: f32,
    fastest: f32,
    /// For each swing of the note: when it ended, and its peak.
    swings: Vec<(f32, f32)>,
}

impl Listener {
    fn hear(&mut self, note: f32, whole: f32, step: f32) {
        self.periods += step;
        self.peak = self.peak.max(note);
        self.fastest = self.fastest.max(whole.abs());
        if self.last >= 0.0 && note < 0.0 {
            let overshoot = step * note / (note - self.last);
            self.swings.push((self.periods - overshoot, std::mem::take(&mut self.peak)));
        }
        self.last = note;
    }

    fn outcome(&self) -> Outcome {
        // The first swing was not heard whole.
        let [_, swings @ ..] = &self.swings[..] else { return Outcome::Silence };
        let peaks = || swings.iter().map(|(_, peak)| *peak);
        let (least, most) = (peaks().fold(f32::MAX, f32::min), peaks().fold(0.0, f32::max));
        match swings {
            [(start, _), .., (end, _)] if most >= LEAST_SWING => {
                if least < (1.0 - MOST_WOBBLE) * most {
                    return Outcome::Crunch;
                }
                Outcome::Note { cents: 1200.0 * ((swings.len() - 1) as f32 / (end - start)).log2() }
            }
            _ if self.fastest >= LEAST_SWING => Outcome::Whistle,
            _ => Outcome::Silence,
        }
    }
}
