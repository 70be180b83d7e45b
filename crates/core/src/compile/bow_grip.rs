//! How hard a bow may grip, and still play the note.
//!
//! Friction drives the bowed mass at every harmonic of the note. Where a harmonic meets a mode, the two lock together.
//! Where it misses, the mass resists as a weight or a spring would, and that pulls the whole note out of tune. So a
//! string whose partials are harmonic takes a firm bow, and a row of a few equal beads only a light one.

use std::f64::consts::{PI, TAU};

use super::lanczos::Lanczos;
use super::network::{Network, Probe};
use crate::patch::Patch;
use crate::program::stretch;

/// The grip at full pressure, as a share of the force that builds up while the bow drags its mass for one
/// period. With a quarter of it, which is medium pressure, a harmonic string sings; with all of it, it crunches.
const FIRMEST_GRIP: f64 = 0.67;
/// The share of the full grip that medium pressure has.
const MEDIUM: f64 = 0.25;
/// The share by which medium pressure may be expected to detune the note. This is 3 cents.
const MOST_DETUNING: f64 = 0.0017;
/// Each harmonic of the friction is about this share of the grip, over the harmonic's number.
const RIPPLE: f64 = 0.2;
const HARMONICS: u32 = 48;
/// Enough to find the modes that those harmonics meet.
const LANCZOS_STEPS: usize = 192;
/// The grip is lightened in steps of this factor, at most this many times.
const LIGHTENING: f64 = 0.95;
const MOST_LIGHTENINGS: usize = 120;

/// A mode, as the bow feels it.
struct Resonance {
    /// In rad/s.
    frequency: f64,
    decay: f64,
    /// One over the mass that it seems to have at the bow.
    mobility: f64,
}

/// The grip at full pressure, in newtons for each m/s of the bow's speed. `compliance` is how far the bowed mass gives
/// way, in metres for each newton.
pub(super) fn full_grip(
    patch: &Patch,
    network: &Network,
    at: Probe,
    fundamental: f64,
    compliance: f64,
) -> f64 {
    if compliance <= 0.0 {
        return 0.0;
    }
    let resonances = resonances(patch, network, at, fundamental / patch.note.ratio);
    let in_unison = resonances.iter().filter(|mode| (mode.frequency / fundamental - 1.0).abs() < 0.01);
    let mobility: f64 = in_unison.map(|mode| mode.mobility).sum();
    let impedances: Vec<[f64; 2]> =
        (2..=HARMONICS).map(|harmonic| impedance(&resonances, f64::from(harmonic) * fundamental)).collect();

    let mut grip = FIRMEST_GRIP * TAU / fundamental / compliance;
    for _ in 0..MOST_LIGHTENINGS {
        // The pull of the harmonics is balanced by the fundamental's own, which is twice its mass times its detuning.
        let detuning = pull_of_harmonics(&impedances, MEDIUM * grip) * mobility / (2.0 * fundamental);
        if detuning <= crate::knob("det", MOST_DETUNING) {
            break;
        }
        grip *= LIGHTENING;
    }
    grip
}

fn resonances(patch: &Patch, network: &Network, at: Probe, unbent_frequency: f64) -> Vec<Resonance> {
    let Some(mut lanczos) = Lanczos::start(network, &[at], &[], 1.0) else { return Vec::new() };
    lanczos.extend_to(LANCZOS_STEPS);
    let bending = if patch.engine.is_springs() { 0.0 } else { patch.bending };
    let mut resonances = Vec::new();
    for mode in lanczos.modes() {
        let frequency = mode.frequency * stretch(bending, mode.frequency / unbent_frequency);
        resonances.push(Resonance {
            frequency,
            decay: patch.damping + patch.internal_friction * frequency.powi(2) / 2.0,
            mobility: mode.excited * lanczos.push_norm.powi(2),
        });
    }
    resonances
}

/// Force over velocity at the bow, as its resistance and its reactance.
fn impedance(resonances: &[Resonance], frequency: f64) -> [f64; 2] {
    let (mut conductance, mut susceptance) = (0.0, 0.0);
    for mode in resonances {
        let resistance = 2.0 * mode.decay + 1e-9 * frequency;
        let reactance = frequency - mode.frequency.powi(2) / frequency;
        let share = mode.mobility / (resistance.powi(2) + reactance.powi(2));
        conductance += share * resistance;
        susceptance -= share * reactance;
    }
    let square = conductance.powi(2) + susceptance.powi(2);
    [conductance / square, -susceptance / square]
}

/// In any steady oscillation that friction drives, the harmonics' reactances cancel when each is weighted by its
/// number and its velocity squared (Groszkowski's balance). This is the size of that sum without the fundamental, for
/// a bow of unit speed.
fn pull_of_harmonics(impedances: &[[f64; 2]], grip: f64) -> f64 {
    let mut pull = 0.0;
    for (harmonic, &[resistance, reactance]) in (2..).map(f64::from).zip(impedances) {
        // The mass cannot outrun the hair, which limits a harmonic that resonates.
        let fastest = (1.0 / (PI * 0.1 * harmonic)).min(1.0) * crate::knob("cap", 1.0);
        let velocity =
            (crate::knob("ripple", RIPPLE) * grip / harmonic / resistance.hypot(reactance)).min(fastest);
        pull += harmonic * velocity.powi(2) * reactance.abs();
    }
    pull
}
