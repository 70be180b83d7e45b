//! The string as the reader has set it.

use sproing_core::builders::Shape;
use sproing_core::{Method, Patch, Plectrum, Tuning, presets};

use crate::lessons::part_three::string::{bead_near, listen_at_bridge, play_at, played_bead};

/// The first is a string of equal beads with no body. The others are presets.
pub const KINDS: [&str; 4] = ["Bare", "Harp", "Guitar", "Steel guitar"];
/// With 120 springs there is a bead at a half, a third, a quarter, a fifth and a sixth of the way.
const BEADS: usize = 119;
/// Equal beads flatten the high partials, and this much bending raises them again.
const EVENING_BENDING: f64 = 5.7e-5;
/// In kilograms, which is a thick guitar string.
const BEAD_KILOGRAMS: f64 = 0.0006 / BEADS as f64;
/// The damping of the bead under a finger, in 1/s.
const FINGER_DAMPING: f64 = 3000.0;

#[derive(Clone, Copy)]
pub struct Plucked {
    pub kind: usize,
    /// Over that at which it plays middle C.
    pub tension: f64,
    pub place: f32,
    /// In seconds.
    pub friction: f64,
    pub finger_place: f32,
    pub is_touched: bool,
}

impl Default for Plucked {
    fn default() -> Self {
        Self { kind: 0, tension: 1.0, place: 0.2, friction: 0.0, finger_place: 0.5, is_touched: false }
    }
}

impl Plucked {
    /// Takes up another string, plucked where its player would and with its own friction.
    pub fn choose(&mut self, kind: usize) {
        let patch = string(kind);
        *self = Self {
            kind,
            place: played_bead(&patch).place,
            friction: patch.internal_friction,
            ..Self::default()
        };
    }

    pub fn patch(&self) -> Patch {
        let mut patch = string(self.kind);
        patch.internal_friction = self.friction;
        play_at(&mut patch, self.place);
        if patch.body.is_none() {
            listen_at_bridge(&mut patch, 1.3);
        }
        if self.is_touched {
            let touched = bead_near(&patch, self.finger_place).mass;
            patch.masses[touched].damping = [FINGER_DAMPING; 3];
        }
        if self.tension != 1.0 {
            for spring in patch
                .springs
                .iter_mut()
                .filter(|spring| spring.from.starts_with("bead ") || spring.to.starts_with("bead "))
            {
                spring.stiffness *= self.tension;
            }
            // The keys act as frets do, and so follow the open string.
            let mut tuning = Tuning::default();
            tuning.concert_pitch *= self.tension.sqrt();
            patch.tuning = Some(tuning);
        }
        patch
    }
}

fn string(kind: usize) -> Patch {
    presets::named(&KINDS[kind].replace(' ', "-")).unwrap_or_else(bare_string)
}

fn bare_string() -> Patch {
    let mut patch = Shape::String.build(BEADS, 0.6);
    let lightness = BEAD_KILOGRAMS / patch.masses[1].mass.unwrap_or(1.0);
    for kilograms in patch.masses.iter_mut().filter_map(|mass| mass.mass.as_mut()) {
        *kilograms *= lightness;
    }
    for spring in &mut patch.springs {
        spring.stiffness *= lightness;
    }
    let mut plectrum = Plectrum::new("bead 24", [0.0, 1.0, 0.0]);
    plectrum.hardness = 1.0;
    patch.exciters.push(plectrum.into());
    patch.engine = Method::Modes;
    patch.bending = EVENING_BENDING;
    patch.damping = 1.2;
    patch.release = Some(0.5);
    patch
}

/// The pull along a patch's string in newtons, and the grams in each metre of it.
pub fn pull_and_weight(patch: &Patch) -> [f64; 2] {
    let spring = &patch.springs[0];
    let span = patch.masses[1].position[0] - patch.masses[0].position[0];
    let beads = patch.masses.iter().filter(|mass| mass.id.starts_with("bead "));
    let kilograms: f64 = beads.filter_map(|bead| bead.mass).sum();
    [spring.stiffness * (span - spring.rest_length.unwrap_or(span)), 1000.0 * kilograms / 2.0]
}

/// The number of the lowest harmonic that is within 20 dB of the strongest.
pub fn lowest_harmonic(amplitudes: &[f32]) -> Option<usize> {
    let strongest = amplitudes.iter().copied().fold(0.0, f32::max);
    let lowest = amplitudes.iter().position(|&amplitude| amplitude > 0.1 * strongest)?;
    (strongest > 2e-3).then_some(lowest + 1)
}
