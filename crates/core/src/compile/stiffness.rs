//! Refuses a patch whose fastest motion would need more substeps than the engine takes.

use std::f64::consts::TAU;

use super::PatchError;
use super::error::Place;
use super::network::Network;
use crate::dsp::substeps::{COURANT, MAX_SUBSTEPS};
use crate::patch::Patch;

/// The fastest mode that can be stepped at 48 kHz, in rad/s.
const FASTEST: f64 = MAX_SUBSTEPS as f64 * COURANT * 48_000.0;
const A0: f64 = TAU * 27.5;

pub(super) fn check_own_speed(patch: &Patch, network: &Network) -> Result<(), PatchError> {
    check(patch, network, 1.0)
}

/// `fundamental` is in rad/s.
pub(super) fn check_lowest_note(
    patch: &Patch,
    network: &Network,
    fundamental: f64,
) -> Result<(), PatchError> {
    if patch.natural_speed || network.bridge().is_some() {
        Ok(())
    } else {
        check(patch, network, A0 / fundamental)
    }
}

fn check(patch: &Patch, network: &Network, dilation: f64) -> Result<(), PatchError> {
    let squares = network.stiffness_sums().into_iter().zip(&network.inverse_masses).map(|(k, m)| 2.0 * k * m);
    let Some((mass, square)) = squares.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else { return Ok(()) };
    if square.sqrt() * dilation <= FASTEST {
        return Ok(());
    }
    let id = &patch.masses[mass].id;
    let attached =
        patch.springs.iter().enumerate().filter(|(_, spring)| [&spring.from, &spring.to].contains(&id));
    let Some((index, spring)) = attached.max_by(|a, b| a.1.stiffness.total_cmp(&b.1.stiffness)) else {
        return Ok(());
    };
    let cause = format_args!(
        "the spring from \"{}\" to \"{}\" is too stiff for the mass \"{id}\": it needs {} steps for each sample, \
         and the limit is {MAX_SUBSTEPS}",
        spring.from,
        spring.to,
        (square.sqrt() * dilation / FASTEST * MAX_SUBSTEPS as f64).ceil() as u64,
    );
    Err(Place::Item("springs", index).error(cause).in_field("stiffness"))
}
