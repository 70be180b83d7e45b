//! Gives each exciter its strength, from how the patch yields where it acts.

use std::f64::consts::TAU;

use super::network::{Network, Probe, Push, PushKind};
use super::response::analyse;
use crate::bow::{BowHair, Guidance};
use crate::program::{HammerHead, MalletHead};

/// An exciter with no stated strength swings its mass by this share of a spring's length, which is gentle
/// enough to stay in tune.
pub(super) const DEFAULT_SWING: f64 = 0.02;
/// A hammer with no stated weight has this share of the mass that the note's mode seems to have.
const HAMMER_SHARE: f64 = 0.05;
/// A bow's grip at full pressure, as a share of the force that builds up while it drags its mass for one
/// period. With a quarter of it, which is medium pressure, a harmonic string sings; with all of it, it crunches.
const FULL_GRIP: f64 = 0.67;

/// An exciter whose strength is known.
pub(super) struct Calibrated<'a> {
    push: &'a Push,
    /// A mallet's impulse, a plectrum's force, or a hammer's or a bow's speed.
    strength: f64,
    /// Metres per newton of a steady push. It is zero where nothing pushes back.
    compliance: f64,
    /// The size of the impulse that would swing the mass as far, in N·s.
    impulse: f64,
    /// A hammer's kilograms.
    weight: f64,
}

impl<'a> Calibrated<'a> {
    pub fn new(network: &Network, push: &'a Push) -> Self {
        if let (PushKind::Mallet { .. } | PushKind::Strings, Some(impulse)) = (push.kind, push.strength) {
            return Self { push, strength: impulse, compliance: 0.0, impulse, weight: 0.0 };
        }
        let unit_push = Probe { mass: push.mass, vector: push.direction };
        let Some(response) = analyse(network, &[unit_push], &[], 1.0) else {
            return Self { push, strength: 0.0, compliance: 0.0, impulse: 0.0, weight: 1.0 };
        };
        let weight = match push.kind {
            PushKind::Hammer { weight, .. } => weight.unwrap_or(HAMMER_SHARE * response.modal_mass),
            _ => 0.0,
        };
        let swing_per_strength = match push.kind {
            PushKind::Mallet { .. } | PushKind::Strings => response.swing,
            PushKind::Plectrum { .. } => response.compliance,
            // A light hammer bounces back as fast as it came, and a heavy one only passes its speed on.
            PushKind::Hammer { .. } => 2.0 * response.swing / (weight.recip() + response.modal_mass.recip()),
            // A bow carries its mass along for about half a period.
            PushKind::Bow { .. } => TAU / response.fundamental / 2.0,
        };
        let strength =
            push.strength.unwrap_or(DEFAULT_SWING * network.mean_spring_length() / swing_per_strength);
        let impulse = strength * swing_per_strength / response.swing;
        Self { push, strength, compliance: response.compliance, impulse, weight }
    }

    /// The impulse that stands in for it when the patch's pitch and level are found.
    pub fn equivalent_impulse(&self) -> Probe {
        Probe { mass: self.push.mass, vector: self.push.direction * self.impulse }
    }

    /// Returns `None` for a bow or a hammer. `fundamental` is the patch's, in rad/s.
    pub fn mallet_head(&self, fundamental: f64) -> Option<MalletHead> {
        let push = self.push.direction * self.strength;
        let (impulse, hardness, noise) = match self.push.kind {
            PushKind::Mallet { hardness, noise } => (push, hardness, noise),
            PushKind::Plectrum { hardness } => (push * (TAU / fundamental), hardness, 0.0),
            PushKind::Strings => (push, 0.0, 0.0),
            PushKind::Bow { .. } | PushKind::Hammer { .. } => return None,
        };
        Some(MalletHead {
            mass: self.push.mass as u32,
            impulse: impulse.as_vec3(),
            hardness: hardness as f32,
            noise: noise as f32,
            plucks: matches!(self.push.kind, PushKind::Plectrum { .. }),
        })
    }

    /// Returns `None` for anything but a hammer.
    pub fn hammer_head(&self) -> Option<HammerHead> {
        let PushKind::Hammer { hardness, exponent, .. } = self.push.kind else { return None };
        Some(HammerHead {
            mass: self.push.mass as u32,
            direction: self.push.direction.as_vec3(),
            kilograms: self.weight as f32,
            speed: self.strength as f32,
            hardness: hardness as f32,
            exponent: exponent as f32,
        })
    }

    pub fn has_stated_grip(&self) -> bool {
        matches!(self.push.kind, PushKind::Bow { grip: Some(_), .. })
    }

    /// Returns `None` for anything but a bow. `note_mode` is the frequency that names the pitch, in rad/s.
    pub fn untried_bow(&self, note_mode: f64) -> Option<BowHair> {
        let PushKind::Bow { pressure, noise, is_guided, grip } = self.push.kind else { return None };
        let force_after_a_period =
            if self.compliance > 0.0 { self.strength * TAU / note_mode / self.compliance } else { 0.0 };
        let full_grip = grip.unwrap_or(FULL_GRIP * force_after_a_period) as f32;
        Some(BowHair {
            mass: self.push.mass as u32,
            direction: self.push.direction.as_vec3(),
            speed: self.strength as f32,
            pressure: pressure as f32,
            noise: noise as f32,
            full_grip,
            tuneful_grip: full_grip,
            least_grip: 0.0,
            guidance: if is_guided { Guidance::AtFirst } else { Guidance::None },
        })
    }
}
