use serde::{Deserialize, Serialize};

/// Something done to an [`Engine`](crate::Engine). None of them clicks.
///
/// Values out of range are clamped. A command with a value that is not finite, or that names a mass
/// the patch lacks, is ignored. Channels are MIDI's, numbered 0 to 15.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Command {
    /// Strikes a voice whose time runs at the speed that puts the patch at this pitch.
    ///
    /// A repeated note reuses its voice. Otherwise the least recently struck voice is taken: a silent
    /// one before a released one, and one under the pedal before one whose key is down. Notes outside
    /// 21 to 108, or too high for the patch at this sample rate, are moved by whole octaves.
    NoteOn {
        /// Equal notes on different channels get a voice each.
        channel: u8,
        /// The MIDI note number; 69 is 440 Hz.
        note: u8,
        /// From 0 to 1. Sets the force and the hardness of the strike.
        velocity: f32,
    },
    /// Damps a note gently.
    NoteOff {
        /// The channel it was played on.
        channel: u8,
        /// The note that was played.
        note: u8,
    },
    /// Says that a note's key is up but the pedal holds its damper off, until `NoteOff`.
    Sustain {
        /// The channel it was played on.
        channel: u8,
        /// The note that was played.
        note: u8,
    },
    /// Speeds up or slows down time for the present and future notes of a channel.
    Bend {
        /// The channel to bend.
        channel: u8,
        /// How far; 0 is in tune.
        semitones: f32,
    },
    /// Eases the damping of a channel's held notes, so that they ring up to four times as long.
    Pressure {
        /// The channel pressed on.
        channel: u8,
        /// The one note pressed on, or `None` for all present and future ones.
        note: Option<u8>,
        /// From 0 to 1.
        amount: f32,
    },
    /// Stops every note of a channel.
    Mute {
        /// The channel to stop.
        channel: u8,
    },
    /// Strikes the first voice at the patch's own speed, adding to whatever motion it has.
    Strike {
        /// From 0 to 1.
        velocity: f32,
    },
    /// Takes hold of a mass or anchor of the first voice, or moves one that is held. The voice is
    /// silent until all are let go.
    Hold {
        /// Its index in [`Patch::masses`](crate::Patch::masses).
        mass: u32,
        /// Where to, in metres from its rest position.
        displacement: [f32; 3],
    },
    /// Lets go, once the mass has arrived where it was pulled. An anchor stays there.
    LetGo {
        /// Its index in [`Patch::masses`](crate::Patch::masses).
        mass: u32,
    },
    /// Pushes a mass of the first voice to and fro, at the patch's own speed, until the force is zero.
    Drive {
        /// Its index in [`Patch::masses`](crate::Patch::masses).
        mass: u32,
        /// The push at its strongest, in newtons.
        force: [f32; 3],
        /// How often it repeats.
        hz: f32,
    },
    /// Glides the speed of all voices' time.
    SlowMotion {
        /// From 1, full speed, down to 0.0001.
        speed: f32,
    },
    /// Stops every voice and puts every mass and anchor back at rest.
    Silence,
    /// For the scenes of Sproing's own page. An engine ignores it.
    #[doc(hidden)]
    Scene(crate::host::Cue),
}
