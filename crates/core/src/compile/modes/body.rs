//! A body's modes: how the bridge drives each, how each is heard, and how the bridge gives way to the strings.

use std::f64::consts::TAU;
use std::ops::Range;

use glam::{DVec2, dvec2};

use super::analysis::{Analysis, Material, Mode};
use super::bank::{most_modes, reading};
use super::matrix;
use crate::acoustics::Body;
use crate::compile::error::{Cause, PatchError, Place};
use crate::compile::network::{Network, Probe};
use crate::patch::{Patch, Sense};
use crate::program::{BodyMode, BodyModes};

/// At this frequency, in rad/s, a microphone on a body is equally loud whatever it senses.
const REFERENCE: f64 = TAU * 440.0;
/// Over this band, in rad/s, a microphone that senses the bridge's velocity has a mean gain of 1.
const LEVELLED_BAND: Range<f64> = TAU * 100.0..TAU * 5000.0;
/// The least decay rate, as a share of a mode's frequency. With none, a note that met a mode would grow without end.
const LEAST_DAMPING_RATIO: f64 = 5e-4;

/// `network` is the body alone, and `mics` has the terms of each of the patch's microphones.
pub(in crate::compile) fn body_bank(
    patch: &Patch,
    body: &Body,
    network: &Network,
    push: Probe,
    mics: &[Vec<Probe>],
    channels: usize,
) -> Result<BodyModes, PatchError> {
    let found = driven_and_heard_modes(body, network, push, mics)?;
    let mut modes = Vec::new();
    for mode in &found {
        let frequency = TAU * mode.hz;
        let decay = (1000_f64.ln() / mode.t60).max(LEAST_DAMPING_RATIO * frequency);
        modes.push(BodyMode {
            frequency: frequency as f32,
            decay: decay as f32,
            at_bridge: reading(mode, &[push]),
        });
    }

    let table: Vec<(f64, DVec2)> =
        BodyModes::table_frequencies().map(|frequency| (frequency, admittance(&modes, frequency))).collect();
    let in_band = || table.iter().filter(|(frequency, _)| LEVELLED_BAND.contains(frequency));
    let mean_square =
        in_band().map(|(_, admittance)| admittance.length_squared()).sum::<f64>() / in_band().count() as f64;
    if mean_square == 0.0 {
        return Err(Place::Section("body").error(Cause::LimpBody));
    }

    let mut gains = vec![vec![[0.0; 3]; modes.len()]; channels];
    for (mic, probes) in patch.mics.iter().zip(mics) {
        let (sense, scale) = match mic.sense {
            Sense::Displacement => (0, REFERENCE),
            Sense::Velocity => (1, 1.0),
            Sense::Acceleration => (2, 1.0 / REFERENCE),
        };
        let gain = (mic.gain * scale / mean_square.sqrt()) as f32;
        for channel in mic.channels() {
            for (gains, mode) in gains[usize::from(channel)].iter_mut().zip(&found) {
                gains[sense] += gain * reading(mode, probes);
            }
        }
    }
    let admittances = table.iter().map(|(_, admittance)| admittance.as_vec2().into()).collect();
    Ok(BodyModes { modes, gains, admittances })
}

fn driven_and_heard_modes(
    body: &Body,
    network: &Network,
    push: Probe,
    mics: &[Vec<Probe>],
) -> Result<Vec<Mode>, PatchError> {
    let mut blocks = matrix::blocks(network);
    blocks.retain(|block| block.moves(&push));
    let is_heard = |block: &matrix::Block| mics.iter().flatten().any(|probe| block.moves(probe));
    if blocks.iter().any(is_heard) {
        blocks.retain(is_heard);
    }
    if blocks.is_empty() {
        return Err(Place::Section("body").error(Cause::LimpBody));
    }
    let count = most_modes(&blocks);
    Analysis::of_blocks(Material::of_body(body), network, blocks, count).finish()
}

/// The bridge's velocity over the force on it, at a frequency in rad/s, as its real and imaginary parts.
fn admittance(modes: &[BodyMode], frequency: f64) -> DVec2 {
    let mut sum = DVec2::ZERO;
    for mode in modes {
        let resistance = 2.0 * f64::from(mode.decay);
        let reactance = frequency - f64::from(mode.frequency).powi(2) / frequency;
        sum += f64::from(mode.at_bridge).powi(2) * dvec2(resistance, -reactance)
            / (resistance.powi(2) + reactance.powi(2));
    }
    sum
}
