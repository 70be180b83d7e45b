//! How a patch answers one push: at what pitch, how far, and whether a microphone hears it.

use super::lanczos::{ExcitedMode, Lanczos};
use super::network::{Network, Probe};

/// The Lanczos steps before the first look at the modes. Their number then doubles until the pitch is steady.
const FIRST_STEPS: usize = 24;
/// A long, thin patch can need about a step for each mass.
const MAX_STEPS: usize = 12_288;
const PITCH_TOLERANCE: f64 = 1e-9;
/// A mode under this share of the strongest, which is -70 dB, does not name the pitch.
const AUDIBLE_SHARE: f64 = 3e-4;
/// A mode that is excited or heard less than this owes it only to rounding.
const ROUNDING: f64 = 1e-12;

pub(super) struct Response {
    /// The angular frequency of the lowest mode that is both excited and heard.
    pub fundamental: f64,
    /// The most that the pushed masses move, in metres, when the push is an instant impulse.
    pub swing: f64,
    /// How far they move, in metres, for each newton of a steady push.
    pub compliance: f64,
    /// Whether a microphone hears anything of the push.
    pub is_heard: bool,
}

/// Returns `None` if the push only moves things and bends nothing. `axial_scale` multiplies each
/// spring's stiffness along itself, which shows how much of the pitch is owed to stretching.
pub(super) fn analyse(
    network: &Network,
    push: &[Probe],
    mics: &[Vec<Probe>],
    axial_scale: f64,
) -> Option<Response> {
    let mut lanczos = Lanczos::start(network, push, mics, axial_scale)?;
    let mut previous = f64::NAN;
    let mut steps = FIRST_STEPS;
    loop {
        let has_more_modes = lanczos.extend_to(steps);
        let modes = lanczos.modes();
        let lowest_heard = lowest(&modes, |mode| mode.heard);
        let fundamental = lowest_heard.or_else(|| lowest(&modes, |mode| mode.excited))?;
        let is_steady = (fundamental / previous - 1.0).abs() < PITCH_TOLERANCE;
        if is_steady || !has_more_modes || steps >= MAX_STEPS {
            // An impulse moves each mode as 1/ω, and a steady force as 1/ω².
            let push_size: f64 = push.iter().map(|probe| probe.vector.length()).sum();
            let motion = |power| {
                let sum: f64 = modes.iter().map(|mode| mode.excited / mode.frequency.powi(power)).sum();
                sum * lanczos.push_norm.powi(2) / push_size
            };
            let is_heard = lowest_heard.is_some();
            return Some(Response { fundamental, swing: motion(1), compliance: motion(2), is_heard });
        }
        previous = fundamental;
        steps *= 2;
    }
}

/// The lowest frequency among the modes that are strong enough to count.
fn lowest(modes: &[ExcitedMode], strength: impl Fn(&ExcitedMode) -> f64) -> Option<f64> {
    let amplitude =
        |mode: &ExcitedMode| if strength(mode) > ROUNDING { strength(mode) / mode.frequency } else { 0.0 };
    let floor = AUDIBLE_SHARE * modes.iter().map(amplitude).fold(0.0, f64::max);
    modes.iter().filter(|mode| amplitude(mode) > floor).map(|mode| mode.frequency).reduce(f64::min)
}
