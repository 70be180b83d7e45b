//! The drum or the bar, as the reader has set it.

use sproing_core::builders::{carved_bar, tom};
use sproing_core::{Command, Mode, Patch, presets};

pub const OBJECTS: [&str; 3] = ["Tom", "Timpani", "Bar"];
pub const BAR: usize = 2;
/// A skin has this many rings of masses between its middle and its rim, each with this many spokes.
pub const RINGS: usize = 11;
pub const SPOKES: usize = 20;
/// Where each skin is usually struck.
pub const USUAL_RINGS: [usize; 2] = [3, 8];
/// A marimba's bar has this share of its thickness carved away, which is so many strokes of the chisel.
pub const MARIMBA_DEPTH: f64 = 0.6925;
pub const MARIMBA_STROKES: f64 = 50.0;
/// The shaker is on this ring, where none of the lowest modes is still.
const SHAKEN_RING: usize = 9;
/// Modes within this ratio are a pair, which differ only in how they are turned.
const PAIR: f64 = 1.001;

#[derive(Clone, Copy)]
pub struct Struck {
    pub object: usize,
    pub ring: usize,
    pub depth: f64,
    pub has_tube: bool,
}

impl Default for Struck {
    fn default() -> Self {
        Self { object: 0, ring: USUAL_RINGS[0], depth: 0.0, has_tube: false }
    }
}

impl Struck {
    pub fn patch(&self) -> Patch {
        if self.object == BAR {
            return carved_bar(self.depth, self.has_tube);
        }
        let mut patch = if self.object == 0 { tom() } else { presets::drum() };
        *patch.exciters[0].aim_mut().0 = patch.masses[skin_mass(self.ring, 0)].id.clone();
        patch
    }
}

/// Ring 0 is the middle, and the one after the last is the rim.
pub fn skin_mass(ring: usize, spoke: usize) -> usize {
    if ring == 0 { 0 } else { 1 + (ring - 1) * SPOKES + spoke % SPOKES }
}

/// Pushes a skin in time with one of its modes, counted from 0 with a pair as one. It swings the shaken mass by `metres`
/// if that mode is at the `note_hz`, and by less the higher it is, so that all are equally loud.
pub fn shake(modes: &[Mode], number: usize, metres: f32, note_hz: f64) -> Option<Command> {
    let pair = modes.chunk_by(|a, b| b.hz < PAIR * a.hz).nth(number)?;
    let mass = skin_mass(SHAKEN_RING, 0);
    let mobility: f32 = pair.iter().map(|mode| mode.shape[mass][1].powi(2)).sum();
    let decay_rate = 1000_f64.ln() / pair[0].t60;
    let newtons = metres * (2.0 * decay_rate * std::f64::consts::TAU * note_hz) as f32 / mobility;
    Some(Command::Drive { mass: mass as u32, force: [0.0, newtons, 0.0], hz: pair[0].hz as f32 })
}

/// The frequencies of a bar's first two partials. The modes in which it bounces on its cords, or its tube rings, do not count.
pub fn bar_partials(patch: &Patch, modes: &[Mode]) -> Option<[f32; 2]> {
    let in_bar = |mode: &&Mode| {
        let parts = patch.masses.iter().zip(&mode.shape).filter(|(mass, _)| mass.id.starts_with("top "));
        // The top rail has half of the bar's mass.
        parts.map(|(mass, moved)| mass.mass.unwrap_or(0.0) as f32 * moved[1].powi(2)).sum::<f32>() > 0.25
    };
    let mut partials = modes
        .iter()
        .filter(|mode| mode.hz > patch.note.near_hz.unwrap_or(0.0) / 2.0)
        .filter(in_bar)
        .map(|mode| mode.hz as f32);
    Some([partials.next()?, partials.next()?])
}
