//! Plays one note on a small patch, and listens for what its parts alone cannot show.

use std::f32::consts::TAU;

use crate::compile::{Mend, Remark};
use crate::dsp::notes::note_hz;
use crate::dsp::strength_at;
use crate::engine::Engine;
use crate::exciter::Exciter;
use crate::patch::{Note, Patch, Sense};
use crate::program::Program;
use crate::source::Command;
use crate::sources::springs;

const RATE: f32 = 48_000.0;
const FRAMES: usize = 16_384;
const NOTE: u8 = 69;
const VELOCITY: f32 = 0.8;
/// A larger patch would take too long to play after every edit.
const MOST_SPRINGS: usize = 48;
/// The pitch is looked for in steps of this many cents, up to a tone either way.
const STEP_CENTS: i16 = 5;
const WIDEST_CENTS: i16 = 200;
const TOLERATED_CENTS: i16 = 10;
/// With under this share of the sound's power, the note is not what the ear picks out.
const LEAST_NOTE_SHARE: f32 = 0.25;
/// A note that has fallen to this share by the middle of the audition is too short to judge for pitch.
const FADED_SHARE: f32 = 0.05;
/// A plain tone with this peak in dBFS is as loud as the presets, whose own peaks are sharper. A patch may be so far from it.
const USUAL_PEAK_DB: f32 = -15.8;
const TOLERATED_DB: f32 = 2.6;

pub struct Audition {
    /// How far the strongest sound near the key is from it.
    cents: i16,
    /// That sound's share of all the power.
    note_share: f32,
    is_long: bool,
    is_floppy: bool,
    peak_db: f32,
}

impl Audition {
    /// Whether it is small, flat, and plain enough that its builder must want an ordinary note. A stated strength, a contact or
    /// a route may be there to bend the pitch or the level.
    pub fn suits(patch: &Patch) -> bool {
        let is_gentle = |exciter: &Exciter| match exciter {
            Exciter::Mallet(mallet) => mallet.impulse.is_none() && mallet.noise == 0.0,
            Exciter::Plectrum(plectrum) => plectrum.force.is_none(),
            _ => false,
        };
        patch.springs.len() <= MOST_SPRINGS
            && patch.exciters.iter().all(is_gentle)
            && patch.mics.iter().all(|mic| mic.sense == Sense::Displacement && mic.channel.is_none())
            && !patch.springs.iter().any(|spring| spring.contact)
            && patch.routes.is_empty()
            && patch.body.is_none()
            && patch.full_scale.is_none()
            && patch.note == Note::default()
            && !patch.natural_speed
            && patch.masses.iter().all(|mass| mass.position[2] == patch.masses[0].position[2])
    }

    pub fn of(program: &Program) -> Self {
        let plain = Program { room: None, key_hz: Vec::new(), ..program.clone() };
        let mut engine = Engine::new(&plain, RATE.into(), 1);
        engine.apply(Command::NoteOn { channel: 0, note: NOTE, velocity: VELOCITY });
        let mut samples = vec![0.0; FRAMES];
        engine.mix(&mut samples, 1);
        let peak_of = |samples: &[f32]| samples.iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        let peak = peak_of(&samples);
        let is_long = peak_of(&samples[FRAMES / 2..]) > FADED_SHARE * peak;

        for (frame, sample) in samples.iter_mut().enumerate() {
            *sample *= 0.5 - 0.5 * (TAU * frame as f32 / FRAMES as f32).cos();
        }
        let radians = TAU * note_hz(springs::sounding_note(&plain, NOTE, RATE.into())) as f32 / RATE;
        let mut strongest = (0, 0.0);
        for cents in (-WIDEST_CENTS..=WIDEST_CENTS).step_by(STEP_CENTS as usize) {
            let strength = strength_at(&samples, radians * (f32::from(cents) / 1200.0).exp2());
            if strength > strongest.1 {
                strongest = (cents, strength);
            }
        }
        // Under Hann's window, a steady tone's squared strength is a third of the frames times its energy.
        let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
        let note_share = 3.0 * strongest.1 * strongest.1 / (FRAMES as f32 * energy);
        Self {
            cents: strongest.0,
            note_share,
            is_long,
            is_floppy: program.is_floppy,
            peak_db: 20.0 * peak.log10(),
        }
    }

    /// The factor on its microphones that would make it as loud as the presets.
    pub fn wanted_gain(&self) -> f64 {
        10_f64.powf(f64::from(USUAL_PEAK_DB - self.peak_db) / 20.0)
    }

    pub fn remark(&self) -> Option<Remark> {
        let is_faint = self.is_long && self.note_share <= LEAST_NOTE_SHARE;
        if is_faint && self.is_floppy {
            return Some(Remark::unpitched(
                "Some springs are slack, so their masses flop about and blur the note.",
                Mend::Tauten,
            ));
        }
        if self.is_long && !is_faint && self.cents.abs() > TOLERATED_CENTS {
            let words = "The springs have so little tension that a note stretches them out of tune.";
            return Some(Remark::unpitched(words, Mend::Tauten));
        }
        if is_faint {
            let words = "The note is faint beside its overtones, because it is struck or heard where it hardly swings.";
            return Some(Remark::unpitched(words, Mend::Aim));
        }
        let excess = self.peak_db - USUAL_PEAK_DB;
        let words = if excess < 0.0 {
            "This is much quieter than the presets. The microphone needs more gain."
        } else {
            "This is much louder than the presets. The microphone needs less gain."
        };
        (excess.abs() > TOLERATED_DB).then(|| Remark::warning(words, Mend::Level))
    }
}
