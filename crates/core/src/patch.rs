//! The description of an instrument, as plain data in kilograms, metres and seconds.

use serde::{Deserialize, Serialize};

use crate::exciter::Exciter;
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
    schema: Option<String>,
    /// The version of the format, now 1.
    #[serde(deserialize_with = "whole_number::version")]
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
    /// Whether every key plays the patch at its own speed, instead of at the key's pitch.
    #[serde(default, skip_serializing_if = "is_false")]
    pub natural_speed: bool,
    /// How it is played.
    #[serde(default, skip_serializing_if = "Method::is_springs")]
    pub engine: Method,
    /// The acceleration of free fall, in m/s². It sags and tightens the rest shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub gravity: Option<[f64; 3]>,
    /// Whether an unseen support keeps a patch with no anchors from drifting or turning. It takes nothing from the ring.
    #[serde(default, skip_serializing_if = "is_false")]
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
    #[serde(default, skip_serializing_if = "is_false")]
    pub fixed: bool,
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
    #[serde(default, skip_serializing_if = "is_false")]
    pub contact: bool,
}

/// Hears one mass's displacement along the line from its rest position to the microphone.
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
    #[serde(default, skip_serializing_if = "is_false")]
    pub surface: bool,
}

fn one() -> f64 {
    1.0
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Patch {
    /// The newest version of the format.
    pub const VERSION: u32 = 1;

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
            natural_speed: false,
            engine: Method::Springs,
            gravity: None,
            supported: false,
            full_scale: None,
            exciters: Vec::new(),
            mics: Vec::new(),
            faces: Vec::new(),
        }
    }
}

impl Mass {
    /// A mass that springs can move.
    pub fn free(id: &str, position: [f64; 3], kilograms: f64) -> Self {
        Self { id: id.into(), position, mass: Some(kilograms), fixed: false }
    }

    /// A point that is bolted down.
    pub fn anchor(id: &str, position: [f64; 3]) -> Self {
        Self { id: id.into(), position, mass: None, fixed: true }
    }
}

impl Spring {
    /// A spring that is relaxed where its ends are placed.
    pub fn new(from: &str, to: &str, stiffness: f64) -> Self {
        Self { from: from.into(), to: to.into(), stiffness, rest_length: None, contact: false }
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
        Self { mass: mass.into(), position, channel: None, gain: one(), surface: false }
    }

    /// The same microphone, feeding one channel only.
    pub fn on_channel(self, channel: u8) -> Self {
        Self { channel: Some(channel), ..self }
    }
}
