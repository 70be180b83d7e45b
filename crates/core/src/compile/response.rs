//! How a patch answers one push: at what pitch, how far, and whether a microphone hears it.

use super::lanczos::{ExcitedMode, Lanczos};
use super::network::{Network, Probe};
use super::row::row;

/// The Lanczos steps before the first look at the modes. Their number then doubles until the pitch is steady.
const FIRST_STEPS: usize = 24;
/// If the pitch is not steady after this many, the process starts again with the inverse. A long row starts with that.
const STEPS_BEFORE_INVERSE: usize = 768;
const LONG_ROW_MASSES: usize = 128;
/// Where there is no inverse, a long, thin patch can need several steps for each mass.
const MAX_STEPS: usize = 12_288;
/// A mode that is not the lowest is far slower to find, and so is found only to a fifth of a cent.
const PITCH_TOLERANCE: f64 = 1e-9;
const HIGHER_MODE_TOLERANCE: f64 = 1e-4;
/// One that is not steady by `STEPS_BEFORE_INVERSE` lies in a crowd of others, and is found to a fiftieth of a cent.
const CROWDED_TOLERANCE: f64 = 1e-5;
/// A mode under this share of the strongest, which is -70 dB, does not name the pitch.
const AUDIBLE_SHARE: f64 = 3e-4;
/// A mode that is excited or heard less than this owes it only to rounding.
const ROUNDING: f64 = 1e-12;
/// Modes within this share of each other's frequency act as one.
const UNISON: f64 = 5e-3;

pub(super) struct Response {
    /// The angular frequency of the mode that names the pitch: the lowest that is both excited and heard, or the one
    /// nearest to the network's `note_near`.
    pub fundamental: f64,
    /// The kilograms that this mode seems to have, to the push.
    pub modal_mass: f64,
    /// The most that the pushed masses move, in metres, when the push is an instant impulse.
    pub swing: f64,
    /// How far they move, in metres, when the push is a steady force.
    pub compliance: f64,
    /// Whether a microphone hears anything of the push.
    pub is_heard: bool,
    /// The share of the push's energy that bends no spring, and so makes masses drift.
    pub free_share: f64,
}

/// Returns `None` if the push only moves things and bends nothing. `axial_scale` multiplies each
/// spring's stiffness along itself, which shows how much of the pitch is owed to stretching.
pub(super) fn analyse(
    network: &Network,
    push: &[Probe],
    mics: &[Vec<Probe>],
    axial_scale: f64,
) -> Option<Response> {
    let start = || Lanczos::start(network, push, mics, axial_scale);
    let mut lanczos = start()?;
    let is_long_row = network.positions.len() >= LONG_ROW_MASSES && row(network).is_some();
    let mut invert_after = Some(if is_long_row { 0 } else { STEPS_BEFORE_INVERSE });
    let tolerance = if network.note_near > 0.0 { HIGHER_MODE_TOLERANCE } else { PITCH_TOLERANCE };
    let mut previous = f64::NAN;
    let mut steps = FIRST_STEPS;
    loop {
        if invert_after.take_if(|after| steps > *after).is_some()
            && let Some(inverted) = start()?.inverted()
        {
            (lanczos, previous, steps) = (inverted, f64::NAN, FIRST_STEPS);
        }
        let has_more_modes = lanczos.extend_to(steps);
        let (modes, buckles) = lanczos.modes();
        let heard_note = note(network, &modes, |mode| mode.heard);
        let fundamental = heard_note.or_else(|| note(network, &modes, |mode| mode.excited))?;
        let change = (fundamental / previous - 1.0).abs();
        // A shape that buckles has modes down to no pitch at all, so its lowest would take for ever to find.
        let is_good_enough = steps >= STEPS_BEFORE_INVERSE && (change < CROWDED_TOLERANCE || buckles);
        if change < tolerance || is_good_enough || !has_more_modes || steps >= MAX_STEPS {
            // An impulse moves each mode as 1/ω, and a steady force as 1/ω².
            let push_size: f64 = push.iter().map(|probe| probe.vector.length()).sum();
            let motion = |power| {
                let sum: f64 = modes.iter().map(|mode| mode.excited / mode.frequency.powi(power)).sum();
                sum * lanczos.push_norm.powi(2) / push_size
            };
            // Rounding can split one mode into several, and a pair of strings has two that are nearly one.
            let alike = modes.iter().filter(|mode| (mode.frequency / fundamental - 1.0).abs() < UNISON);
            let share: f64 = alike.map(|mode| mode.excited).sum();
            return Some(Response {
                fundamental,
                modal_mass: (push_size / lanczos.push_norm).powi(2) / share,
                swing: motion(1),
                compliance: motion(2),
                is_heard: heard_note.is_some(),
                free_share: 1.0 - modes.iter().map(|mode| mode.excited).sum::<f64>(),
            });
        }
        previous = fundamental;
        steps *= 2;
    }
}

/// The frequency that names the pitch, among the modes that are strong enough to count.
fn note(network: &Network, modes: &[ExcitedMode], strength: impl Fn(&ExcitedMode) -> f64) -> Option<f64> {
    let amplitude =
        |mode: &ExcitedMode| if strength(mode) > ROUNDING { strength(mode) / mode.frequency } else { 0.0 };
    let floor = AUDIBLE_SHARE * modes.iter().map(amplitude).fold(0.0, f64::max);
    let distance = |frequency: f64| (frequency - network.note_near).abs();
    let frequencies = modes.iter().filter(|mode| amplitude(mode) > floor).map(|mode| mode.frequency);
    frequencies.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
}
