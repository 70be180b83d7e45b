//! The description of an instrument, as plain data in kilograms, metres and seconds.

use serde::{Deserialize, Serialize};

use crate::acoustics::{Body, Room};
use crate::exciter::Exciter;
use crate::json::{self, is_default, one};
use crate::route::{Macro, Route};
use crate::tuning::Tuning;
use crate::whole_number;

/// Masses, the springs between them, and the means to strike and hear them.
///
/// ```
/// use sproing_core::{Mallet, Mass, Mic, Patch, Spring, compile};
///
/// let mut patch = Patch::new("One mass");
/// patch.masses = vec![Mass::anchor("wall", [0.0; 3]), Mass::free("ball", [1.0, 0.0, 0.0], 0.001)];
/// patch.springs = vec![Spring::new("wall", "ball", 1910.7554)];
/// patch.exciters = vec![Mallet::new("ball", [1.0, 0.0, 0.0]).into()];
/// patch.mics = vec![Mic::new("ball", [2.0, 0.0, 0.0])];
/// assert!((compile(&patch)?.pitch_hz() - 220.0).abs() < 0.001);
/// # Ok::<(), sproing_core::PatchError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a patch")]
#[non_exhaustive]
pub struct Patch {
    /// Editors look here for the schema to check a file against.
    #[serde(rename = "$schema", default, skip_serializing_if = "Option::is_none")]
    pub(crate) schema: Option<String>,
    /// The version of the format, now 1.
    #[serde(deserialize_with = "whole_number::any")]
    pub version: u32,
    /// What the instrument is called.
    #[serde(default)]
    pub name: String,
    /// Free masses and anchors.
    pub masses: Vec<Mass>,
    /// The springs that join them.
    pub springs: Vec<Spring>,
    /// The rate at which every swing shrinks, in 1/s of simulated time.
    #[serde(default)]
    pub damping: f64,
    /// Loss inside the springs, in seconds. A mode of angular frequency ω decays faster by
    /// `internal_friction · ω² / 2`, so high partials die first.
    #[serde(default)]
    pub internal_friction: f64,
    /// How far decay follows pitch. At 1 a note an octave up dies twice as fast, as pure time
    /// dilation has it. At 0 all notes ring equally long.
    #[serde(default = "one")]
    pub decay_tracking: f64,
    /// Resistance to bending, which stretches the partials. A mode `n` times as high as the note is raised to
    /// `n √((1 + bending n²) / (1 + bending))`. It acts only on a patch that is played as modes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bending: f64,
    /// Played as modes, it keeps only so many of the lowest. With `None` it keeps as many as the engine allows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most_modes: Option<u32>,
    /// Which frequency the keys tune. By default, that of the lowest mode that is heard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Note,
    /// The seconds in which a damper takes 60 dB from a note whose key is up. With `None` there is no damper.
    #[serde(
        default = "usual_release",
        skip_serializing_if = "is_usual_release",
        with = "json::seconds_or_none"
    )]
    pub release: Option<f64>,
    /// Whether a repeated note is struck while it rings, instead of being stopped first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub strikes_add: bool,
    /// Chooses the noise of the exciters and the values of random routes.
    #[serde(default, skip_serializing_if = "is_default", deserialize_with = "whole_number::any")]
    pub seed: u32,
    /// Whether every key plays the patch at its own speed, instead of at the key's pitch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub natural_speed: bool,
    /// How it is played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub engine: Method,
    /// The acceleration of free fall, in m/s². It sags and tightens the rest shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gravity: Option<[f64; 3]>,
    /// Whether an unseen support keeps a patch with no anchors from drifting or turning. It takes nothing from the ring.
    #[serde(default, skip_serializing_if = "is_default")]
    pub supported: bool,
    /// The displacement that a microphone turns into a full-scale sample. By default, four times
    /// the swing that the exciters cause.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub full_scale: Option<f64>,
    /// What sets the masses moving. All act together.
    #[serde(default)]
    pub exciters: Vec<Exciter>,
    /// What turns their motion into samples.
    #[serde(default)]
    pub mics: Vec<Mic>,
    /// Its skin, for microphones that hear one: triangles of masses' ids, anticlockwise from outside.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub faces: Vec<[String; 3]>,
    /// The masses that all voices share, if there are any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub body: Option<Body>,
    /// The room that it is heard in, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<Room>,
    /// Named knobs for routes to start from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub macros: Vec<Macro>,
    /// How the key, the velocity and the controllers change each note.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub routes: Vec<Route>,
    /// The pitch of each key, if that is not equal temperament at 440 Hz.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuning: Option<Tuning>,
}

/// Says which frequency is the note, for a bell or a drum whose lowest mode is not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a note")]
#[non_exhaustive]
pub struct Note {
    /// Chooses the heard mode that is nearest to this frequency at the patch's own speed, instead of the lowest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near_hz: Option<f64>,
    /// The note's frequency over that mode's.
    #[serde(default = "one")]
    pub ratio: f64,
}

impl Default for Note {
    fn default() -> Self {
        Self { near_hz: None, ratio: one() }
    }
}

/// The ways in which an engine can play a patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Method {
    /// Steps every spring. Loud notes glide, and contacts buzz.
    #[default]
    Springs,
    /// Sums the lowest modes, up to 256 of them. It is far cheaper, and true for gentle motion only.
    Modes,
}

impl Method {
    pub(crate) fn is_springs(&self) -> bool {
        *self == Self::Springs
    }
}

/// A point that springs attach to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a mass")]
#[non_exhaustive]
pub struct Mass {
    /// The name by which springs, exciters and microphones refer to it.
    pub id: String,
    /// Where it is placed. If the springs do not balance there, it rests where they do.
    pub position: [f64; 3],
    /// Its mass. An anchor needs none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mass: Option<f64>,
    /// Whether it is an anchor, which no force moves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// Damping of its own along x, y and z, in 1/s, on top of the patch's.
    #[serde(default, skip_serializing_if = "is_default", with = "json::per_axis")]
    pub damping: [f64; 3],
}

/// An ideal spring.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a spring")]
#[non_exhaustive]
pub struct Spring {
    /// The id of the mass at one end.
    pub from: String,
    /// The id of the mass at the other.
    pub to: String,
    /// Newtons per metre of stretch.
    pub stiffness: f64,
    /// The length at which it exerts no force. By default, the distance between its ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest_length: Option<f64>,
    /// Whether it only pushes. Longer than its rest length, it then exerts no force.
    #[serde(default, skip_serializing_if = "is_default")]
    pub contact: bool,
    /// Friction of its own, in seconds, on top of the patch's `internal_friction`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub friction: f64,
    /// Whether it is stepped even when the patch is played as modes, so that it can buzz or stiffen as it stretches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stepped: bool,
}

/// Hears one mass's motion along the line from its rest position to the microphone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a microphone")]
#[non_exhaustive]
pub struct Mic {
    /// The id of the mass it listens to.
    pub mass: String,
    /// Where it stands. Only the direction matters, not the distance.
    pub position: [f64; 3],
    /// The output channel, 0 to 7. Without one it feeds left and right alike.
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "whole_number::channel")]
    pub channel: Option<u8>,
    /// A factor on its signal.
    #[serde(default = "one")]
    pub gain: f64,
    /// Whether it hears all the [`Patch::faces`] that are turned to it, and the nearer ones more. It then only points
    /// at its mass.
    #[serde(default, skip_serializing_if = "is_default")]
    pub surface: bool,
    /// What it measures.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sense: Sense,
}

/// What a microphone measures. All three hear the note itself equally loud, or on a body 440 Hz.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Sense {
    /// How far the mass is from rest.
    #[default]
    Displacement,
    /// How fast it moves, which is 6 dB louder for each octave up.
    Velocity,
    /// How fast its velocity changes, which is 12 dB louder for each octave up. A small surface radiates this.
    Acceleration,
}

fn usual_release() -> Option<f64> {
    Some(Patch::USUAL_RELEASE)
}

fn is_usual_release(release: &Option<f64>) -> bool {
    *release == usual_release()
}

impl Patch {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

    /// The release time of a patch that states none, in seconds. It lets a short tap ring.
    pub const USUAL_RELEASE: f64 = 1.4;

    /// An empty, undamped patch.
    pub fn new(name: &str) -> Self {
        Self {
            schema: None,
            version: Self::VERSION,
            name: name.into(),
            masses: Vec::new(),
            springs: Vec::new(),
            damping: 0.0,
            internal_friction: 0.0,
            decay_tracking: one(),
            bending: 0.0,
            most_modes: None,
            note: Note::default(),
            release: usual_release(),
            strikes_add: false,
            seed: 0,
            natural_speed: false,
            engine: Method::Springs,
            gravity: None,
            supported: false,
            full_scale: None,
            exciters: Vec::new(),
            mics: Vec::new(),
            faces: Vec::new(),
            body: None,
            room: None,
            macros: Vec::new(),
            routes: Vec::new(),
            tuning: None,
        }
    }
}

impl Mass {
    /// A mass that springs can move.
    pub fn free(id: &str, position: [f64; 3], kilograms: f64) -> Self {
        Self { id: id.into(), position, mass: Some(kilograms), fixed: false, damping: [0.0; 3] }
    }

    /// A point that is bolted down.
    pub fn anchor(id: &str, position: [f64; 3]) -> Self {
        Self { id: id.into(), position, mass: None, fixed: true, damping: [0.0; 3] }
    }
}

impl Spring {
    /// A spring that is relaxed where its ends are placed.
    pub fn new(from: &str, to: &str, stiffness: f64) -> Self {
        Self {
            from: from.into(),
            to: to.into(),
            stiffness,
            rest_length: None,
            contact: false,
            friction: 0.0,
            stepped: false,
        }
    }

    /// A contact, which pushes its ends apart once they are nearer than `metres`.
    pub fn contact(from: &str, to: &str, stiffness: f64, metres: f64) -> Self {
        Self { contact: true, ..Self::new(from, to, stiffness).with_rest_length(metres) }
    }

    /// The same spring with a rest length of its own. One shorter than the span makes it taut.
    pub fn with_rest_length(self, metres: f64) -> Self {
        Self { rest_length: Some(metres), ..self }
    }
}

impl Mic {
    /// A microphone that feeds left and right alike.
    pub fn new(mass: &str, position: [f64; 3]) -> Self {
        Self {
            mass: mass.into(),
            position,
            channel: None,
            gain: one(),
            surface: false,
            sense: Sense::Displacement,
        }
    }

    /// The channels that it feeds.
    pub(crate) fn channels(&self) -> std::ops::RangeInclusive<u8> {
        self.channel.map_or(0..=1, |channel| channel..=channel)
    }

    /// The same microphone, feeding one channel only.
    pub fn on_channel(self, channel: u8) -> Self {
        Self { channel: Some(channel), ..self }
    }
}
