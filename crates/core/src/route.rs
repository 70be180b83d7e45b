//! Routes, by which the way that a note is played changes the values of a patch.

use serde::{Deserialize, Serialize};

use crate::whole_number;

/// Adds `amount` times a signal to one value of the patch, for each note on its own.
///
/// ```
/// use sproing_core::{Route, Signal, Target};
///
/// // The mod wheel brings in up to a third of a semitone of vibrato.
/// let vibrato = Route::new(Signal::Lfo(5.5), Target::Pitch, 0.33).times(Signal::Controller(1));
/// assert_eq!(vibrato.times, Some(Signal::Controller(1)));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a route")]
#[non_exhaustive]
pub struct Route {
    /// What moves the value.
    pub from: Signal,
    /// A second signal, which multiplies the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub times: Option<Signal>,
    /// The value that is moved.
    pub to: Target,
    /// How far a signal of 1 moves it, in the target's unit.
    pub amount: f64,
}

/// Where a route starts. A signal that the player sets is 0 until the player does something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Signal {
    /// From -1 for the softest note to 0 for the hardest.
    Velocity,
    /// The octaves above middle C.
    Key,
    /// Aftertouch, from 0 to 1. With a route from it, pressure no longer eases the damping by itself.
    Pressure,
    /// From -1 to 1, drawn anew for each note and each route, from the patch's `seed`.
    Random,
    /// How far this MIDI controller is from where it rests, as a share of its travel. Breath (2) and expression (11)
    /// rest at the top, the sound controllers (70 to 79) in the middle, and all others at the bottom.
    Controller(#[serde(deserialize_with = "whole_number::controller")] u8),
    /// A sine wave of this many hertz, from -1 to 1, which starts with the note.
    Lfo(f64),
    /// An envelope that goes from 0 to 1 in this many seconds from the start of the note.
    Rise(f64),
    /// An envelope that goes from 1 to 0 in this many seconds.
    Fall(f64),
    /// The value of the patch's macro of this name.
    Macro(String),
}

/// What a route changes. Where the unit is doublings, 1 doubles the value and -1 halves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Target {
    /// In semitones.
    Pitch,
    /// In decibels.
    Gain,
    /// From -1, left, to 1, right.
    Pan,
    /// The damping of the patch and of its masses, in doublings.
    Damping,
    /// The friction of the patch and of its springs, in doublings.
    Friction,
    /// The patch's `bending` as a note starts, in doublings.
    Bending,
    /// How much the body takes from the strings, as a note starts, in doublings.
    Bridge,
    /// The release time, in doublings.
    Release,
    /// A mallet's impulse, a plectrum's force, or the speed of a hammer or a bow, in doublings.
    Strength,
    /// Added to the hardness of a mallet, a plectrum or a hammer, which may then pass 0 and 1.
    Hardness,
    /// Added to the noise of a mallet or a bow.
    Noise,
    /// Added to the pressure of a bow.
    Pressure,
}

/// A named knob, which acts only through the routes that start from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a macro")]
#[non_exhaustive]
pub struct Macro {
    /// What the knob is called.
    pub name: String,
    /// From -1 to 1.
    #[serde(default)]
    pub value: f64,
}

impl Route {
    /// A route from one signal.
    pub fn new(from: Signal, to: Target, amount: f64) -> Self {
        Self { from, times: None, to, amount }
    }

    /// The same route, multiplied by a second signal.
    pub fn times(self, signal: Signal) -> Self {
        Self { times: Some(signal), ..self }
    }
}

impl Target {
    pub(crate) const COUNT: usize = Self::Pressure as usize + 1;
}

impl Macro {
    /// A knob at zero.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), value: 0.0 }
    }
}
