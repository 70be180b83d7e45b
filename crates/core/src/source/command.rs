//! What can be done to an engine.

use serde::{Deserialize, Serialize};

/// Any `u8` is a channel.
pub(crate) const CHANNELS: usize = 256;
/// MIDI's higher numbers are messages, not controllers.
pub(crate) const CONTROLLERS: usize = 120;
const LOUDEST_GAIN: f32 = 4.0;
const WIDEST_BEND_SEMITONES: f32 = 96.0;

/// Something done to an [`Engine`](crate::Engine). None of them clicks.
///
/// Values out of range are clamped. A command with a value that is not finite, or that names a mass
/// the patch lacks, is ignored. Channels are like MIDI's, but there are 256, so that
/// several players can each have sixteen.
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
        /// From 0 to 1. Sets the force and the hardness of the strike. With 0 the key only lifts its damper, and if the
        /// patch is played as modes on a body, its string answers the other notes.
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
    /// Eases the damping of a channel's held notes, so that they ring up to four times as long. If the patch has a
    /// route from pressure, it acts through that instead.
    Pressure {
        /// The channel pressed on.
        channel: u8,
        /// The one note pressed on, or `None` for all present and future ones.
        note: Option<u8>,
        /// From 0 to 1.
        amount: f32,
    },
    /// Sets the level and the pan of a channel's present and future notes. A clavichord has one soundboard for all its
    /// notes, and so cannot pan them.
    Mix {
        /// The channel to set.
        channel: u8,
        /// From 0 to 4. At 1 the patch has its own level.
        gain: f32,
        /// From -1, left, to 1, right.
        pan: f32,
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
    /// *Provisional.* Something done to a scene of solids. An engine that plays a patch ignores it.
    Scene(SceneCommand),
    /// Moves a MIDI controller, for the present and future notes of a channel. It acts only through the patch's
    /// [routes](crate::Route).
    Controller {
        /// The channel that it belongs to.
        channel: u8,
        /// From 0 to 119. The mod wheel is 1.
        number: u8,
        /// How far it is from [where it rests](crate::Signal::Controller), from -1 to 1.
        offset: f32,
    },
    /// Puts every controller of a channel back where it rests.
    ResetControllers {
        /// The channel to reset.
        channel: u8,
    },
}

/// Something done to a scene of solids. Positions are in metres, with y upwards.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SceneCommand {
    /// Knocks on an object.
    Strike {
        /// Its place in the scene's list.
        object: u32,
        /// Where, from the middle of the object, as a share of its size.
        point: [f32; 3],
        /// The impulse over the object's mass, in m/s.
        kick: [f32; 3],
    },
    /// Moves and turns the listener.
    Listen {
        /// Where the listener stands.
        position: [f32; 3],
        /// The way that they look.
        facing: [f32; 3],
    },
    /// Switches level of detail on or off.
    Detail(bool),
}

impl Command {
    /// *Provisional.* The channel that it acts on, if any.
    pub fn channel_mut(&mut self) -> Option<&mut u8> {
        match self {
            Self::NoteOn { channel, .. }
            | Self::NoteOff { channel, .. }
            | Self::Sustain { channel, .. }
            | Self::Bend { channel, .. }
            | Self::Pressure { channel, .. }
            | Self::Mix { channel, .. }
            | Self::Controller { channel, .. }
            | Self::ResetControllers { channel }
            | Self::Mute { channel } => Some(channel),
            _ => None,
        }
    }

    /// The command with its amounts clamped, or `None` if one of its values is not finite.
    pub(crate) fn in_range(mut self) -> Option<Self> {
        if !self.is_finite() {
            return None;
        }
        match &mut self {
            Self::NoteOn { velocity: amount, .. }
            | Self::Strike { velocity: amount }
            | Self::Pressure { amount, .. } => *amount = amount.clamp(0.0, 1.0),
            Self::Mix { gain, pan, .. } => {
                *gain = gain.clamp(0.0, LOUDEST_GAIN);
                *pan = pan.clamp(-1.0, 1.0);
            }
            Self::Controller { offset, .. } => *offset = offset.clamp(-1.0, 1.0),
            Self::Bend { semitones, .. } => {
                *semitones = semitones.clamp(-WIDEST_BEND_SEMITONES, WIDEST_BEND_SEMITONES);
            }
            _ => {}
        }
        Some(self)
    }

    fn is_finite(self) -> bool {
        let are_finite = |values: &[f32]| values.iter().all(|value| value.is_finite());
        match self {
            Self::NoteOn { velocity: value, .. }
            | Self::Bend { semitones: value, .. }
            | Self::Pressure { amount: value, .. }
            | Self::Controller { offset: value, .. }
            | Self::Strike { velocity: value }
            | Self::SlowMotion { speed: value } => value.is_finite(),
            Self::Mix { gain, pan, .. } => are_finite(&[gain, pan]),
            Self::Hold { displacement, .. } => are_finite(&displacement),
            Self::Drive { force, hz, .. } => are_finite(&force) && hz.is_finite(),
            Self::Scene(SceneCommand::Strike { point, kick, .. }) => are_finite(&point) && are_finite(&kick),
            Self::Scene(SceneCommand::Listen { position, facing }) => {
                are_finite(&position) && are_finite(&facing)
            }
            Self::NoteOff { .. }
            | Self::Sustain { .. }
            | Self::Mute { .. }
            | Self::ResetControllers { .. }
            | Self::LetGo { .. }
            | Self::Silence
            | Self::Scene(SceneCommand::Detail(_)) => true,
        }
    }
}
