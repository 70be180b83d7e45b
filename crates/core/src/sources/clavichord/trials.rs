//! Experiments on a clavichord, for a builder and for the lesson on air.

use serde::{Deserialize, Serialize};

use super::instrument::Clavichord;
use crate::compile::compile;
use crate::dsp::clock::TICK_FRAMES;
use crate::presets::clavichord::Soundboard;
use crate::program::Program;
use crate::source::{Command, Source};

const RATE: f64 = 48_000.0;
const A3: u8 = 57;
/// A2, A3 and A4.
const TRIED_NOTES: [u8; 3] = [45, A3, 69];
const VELOCITY: f32 = 0.8;
/// Each note is measured over three periods of this many ticks, which is a seventh of a second.
const PERIOD_TICKS: usize = 210;
const PERIOD_FRAMES: usize = PERIOD_TICKS * TICK_FRAMES;
/// Keeps the logarithm of silence finite.
const NEXT_TO_NOTHING: f32 = 1e-20;

/// How a clavichord sounds with its bridge in one place, as the mean of three notes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BridgeTrial {
    /// The level at first, in dBFS.
    pub level_db: f32,
    /// The time in which the strings would lose 60 dB.
    pub sustain_seconds: f32,
}

/// Moves the bridge to another mass, which changes none of the board's modes.
pub fn move_bridge(program: &mut Program, mass: usize) {
    if let Some((bridge_mass, _)) = &mut program.bridge {
        *bridge_mass = mass as u32;
    }
}

/// The frequency of one of the board's modes, and how far each mass moves up in it.
pub fn board_mode(program: &Program, mode: usize) -> Option<(f32, Vec<f32>)> {
    let modal = program.modal.as_ref()?;
    let hz = modal.frequencies.get(mode)? / std::f32::consts::TAU;
    let heights = (0..program.rest.len() as u32).map(|mass| modal.rows(mass)[1][mode]).collect();
    Some((hz, heights))
}

/// Plays three notes and measures them. It gives `None` unless the program has strings.
pub fn try_bridge(program: &Program) -> Option<BridgeTrial> {
    let mut clavichord = Clavichord::new(program, RATE)?;
    let mut level_db = 0.0;
    let mut fall_db = 0.0;
    for note in TRIED_NOTES {
        clavichord.reset();
        clavichord.apply(Command::NoteOn { channel: 0, note, velocity: VELOCITY });
        clavichord.follow_fingers();

        let mut power = NEXT_TO_NOTHING;
        let mut energies = [NEXT_TO_NOTHING; 3];
        for energy in &mut energies {
            for _ in 0..PERIOD_TICKS {
                let spans = clavichord.run(TICK_FRAMES);
                power += spans.as_flattened().iter().map(|sample| sample * sample).sum::<f32>();
                *energy += clavichord.newest_wire().squared_speeds();
            }
        }
        let stereo_samples = 2 * energies.len() * PERIOD_FRAMES;
        level_db += 10.0 * (power / stereo_samples as f32).log10() / TRIED_NOTES.len() as f32;
        // The first period holds the blow itself, so the fall is from the second to the third.
        fall_db += 10.0 * (energies[1] / energies[2]).log10() / TRIED_NOTES.len() as f32;
    }
    Some(BridgeTrial { level_db, sustain_seconds: 60.0 * PERIOD_FRAMES as f32 / RATE as f32 / fall_db })
}

/// Where the usual board's bridge is, in metres, once in each `stride` frames at 48 kHz. A3 is held for most of them.
pub fn bridge_motion(count: usize, stride: usize) -> Option<Vec<f32>> {
    let program = compile(&Soundboard::USUAL.patch()).ok()?;
    let mut clavichord = Clavichord::new(&program, RATE)?;
    clavichord.apply(Command::NoteOn { channel: 0, note: A3, velocity: VELOCITY });
    let mut motion = Vec::with_capacity(count);
    for index in 0..count {
        if index == count * 7 / 8 {
            clavichord.apply(Command::NoteOff { channel: 0, note: A3 });
        }
        clavichord.follow_fingers();
        clavichord.run(stride);
        motion.push(clavichord.bridge());
    }
    Some(motion)
}
