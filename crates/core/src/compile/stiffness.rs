//! Refuses a patch whose fastest motion would need more substeps than the engine takes.

use std::f64::consts::TAU;

use super::error::{Cause, PatchError, Place};
use super::network::Network;
use crate::dsp::substeps::{COURANT, MAX_SUBSTEPS};
use crate::patch::Patch;

/// The fastest mode that can be stepped at 48 kHz, in rad/s.
const FASTEST_MODE: f64 = MAX_SUBSTEPS as f64 * COURANT * 48_000.0;
/// A0, in rad/s.
const LOWEST_NOTE: f64 = TAU * 27.5;

pub(super) fn check_own_speed(patch: &Patch, network: &Network) -> Result<(), PatchError> {
    check_at_speed(patch, network, 1.0)
}

/// Checks that at least the lowest key can be played. `fundamental` is in rad/s.
pub(super) fn check_lowest_note(
    patch: &Patch,
    network: &Network,
    fundamental: f64,
) -> Result<(), PatchError> {
    let is_transposed = !patch.natural_speed && network.bridge().is_none();
    if is_transposed { check_at_speed(patch, network, LOWEST_NOTE / fundamental) } else { Ok(()) }
}

/// Blames the stiffest spring on the fastest mass. `speed` is that of simulated time against real time.
fn check_at_speed(patch: &Patch, network: &Network, speed: f64) -> Result<(), PatchError> {
    let ratios = network.stiffness_per_kilogram();
    let Some((mass, ratio)) = ratios.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else {
        return Ok(());
    };
    let top_frequency = (2.0 * ratio).sqrt() * speed;
    if top_frequency <= FASTEST_MODE {
        return Ok(());
    }
    let id = &patch.masses[mass].id;
    let attached =
        patch.springs.iter().enumerate().filter(|(_, spring)| spring.from == *id || spring.to == *id);
    let Some((index, spring)) = attached.max_by(|a, b| a.1.stiffness.total_cmp(&b.1.stiffness)) else {
        return Ok(());
    };
    let cause = Cause::TooStiff {
        from: spring.from.as_str().into(),
        to: spring.to.as_str().into(),
        mass: id.as_str().into(),
        substeps: (top_frequency / FASTEST_MODE * MAX_SUBSTEPS as f64).ceil() as u64,
        limit: MAX_SUBSTEPS,
    };
    Err(Place::Item("springs", index).error(cause).in_field("stiffness"))
}
