//! The parts of a patch that put energy in.

use serde::{Deserialize, Serialize};

use crate::json::is_default;

/// Something that puts energy in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", expecting = "an exciter")]
#[non_exhaustive]
pub enum Exciter {
    /// A brief push.
    Mallet(Mallet),
    /// A pull and a sudden release.
    Plectrum(Plectrum),
    /// Friction that lasts as long as the note is held.
    Bow(Bow),
    /// A clavichord's keys and strings, for which the patch is the soundboard.
    Strings(Strings),
    /// A weight in felt, thrown at a mass.
    Hammer(Hammer),
}

/// A brief push on one mass, in one direction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mallet {
    /// The id of the mass it pushes.
    pub mass: String,
    /// Which way it pushes. The length does not matter.
    pub direction: [f64; 3],
    /// From 0, a push as long as one swing, to 1, a twentieth of that.
    #[serde(default = "half")]
    pub hardness: f64,
    /// From 0, a smooth push, to 1, a scrape.
    #[serde(default)]
    pub noise: f64,
    /// The whole push at full velocity, in N·s. By default, enough to swing the mass by a fiftieth
    /// of a spring's length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub impulse: Option<f64>,
}

/// Draws one mass aside, for as long as one swing takes, and slips off it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Plectrum {
    /// The id of the mass it plucks.
    pub mass: String,
    /// Which way it draws the mass. The length does not matter.
    pub direction: [f64; 3],
    /// From 0, a release as long as half a swing, to 1, a twentieth of that.
    #[serde(default = "half")]
    pub hardness: f64,
    /// The force at which it slips off at full velocity, in N. By default, enough to draw the mass
    /// aside by a fiftieth of a spring's length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub force: Option<f64>,
}

/// A weight that flies at one mass and bounces off. Its felt stiffens as it is pressed, so a harder blow is a shorter
/// and brighter one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Hammer {
    /// The id of the mass it hits.
    pub mass: String,
    /// Which way it flies. The length does not matter.
    pub direction: [f64; 3],
    /// From 0, felt that at full velocity would take one swing to bounce off a wall, to 1, a twentieth of that.
    #[serde(default = "half")]
    pub hardness: f64,
    /// The felt's force grows as its compression to this power, from 1 to 5.
    #[serde(default = "usual_exponent")]
    pub exponent: f64,
    /// Its mass, in kg. By default, a twentieth of the mass that the note's mode seems to have where it is hit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// How fast it flies at full velocity, in m/s. By default, enough to swing the mass by about a fiftieth of a
    /// spring's length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
}

/// Slides past one mass, which sticks to it and slips back by turns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Bow {
    /// The id of the mass it rubs.
    pub mass: String,
    /// Which way it slides. The length does not matter.
    pub direction: [f64; 3],
    /// From 0, no grip, through a whistle and a clear tone, to 1, a crunch.
    #[serde(default = "half")]
    pub pressure: f64,
    /// From 0, smooth hair, to 1, hair so rough that it hisses and scratches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub noise: f64,
    /// Whether the arm starts each stroke on the note, so that it speaks at once. Otherwise it does so only where a free
    /// stroke would miss the note.
    #[serde(default, skip_serializing_if = "is_default")]
    pub guided: bool,
    /// How fast it slides at full velocity, in m/s. By default, enough to swing the mass by a fiftieth
    /// of a spring's length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speed: Option<f64>,
    /// The most newtons that the hair holds, at full pressure and full velocity. The grip goes as the square of the pressure.
    /// By default, one is found that plays the note.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grip: Option<f64>,
}

/// A string for each key from C2 to C6, all crossing a bridge that stands on one mass.
///
/// The patch then keeps its own pitch, is played as its lowest 48 modes, and is heard by its acceleration. It can
/// have no other exciter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Strings {
    /// The id of the mass under the bridge.
    pub mass: String,
    /// Which way the strings pull it. The length does not matter.
    pub direction: [f64; 3],
    /// The gain of a microphone that hears the bridge rock, and feeds every channel. It carries the partials above 3 kHz,
    /// which are higher than a coarse board's modes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bridge_gain: f64,
}

fn half() -> f64 {
    0.5
}

fn usual_exponent() -> f64 {
    2.5
}

impl Exciter {
    /// The id of the mass that it acts on, and the direction in which it does.
    pub fn aim(&self) -> (&str, [f64; 3]) {
        match self {
            Self::Mallet(Mallet { mass, direction, .. })
            | Self::Plectrum(Plectrum { mass, direction, .. })
            | Self::Hammer(Hammer { mass, direction, .. })
            | Self::Strings(Strings { mass, direction, .. })
            | Self::Bow(Bow { mass, direction, .. }) => (mass, *direction),
        }
    }

    /// The same two, to change.
    pub fn aim_mut(&mut self) -> (&mut String, &mut [f64; 3]) {
        match self {
            Self::Mallet(Mallet { mass, direction, .. })
            | Self::Plectrum(Plectrum { mass, direction, .. })
            | Self::Hammer(Hammer { mass, direction, .. })
            | Self::Strings(Strings { mass, direction, .. })
            | Self::Bow(Bow { mass, direction, .. }) => (mass, direction),
        }
    }
}

impl Mallet {
    /// A smooth mallet of medium hardness.
    pub fn new(mass: &str, direction: [f64; 3]) -> Self {
        Self { mass: mass.into(), direction, hardness: half(), noise: 0.0, impulse: None }
    }
}

impl Plectrum {
    /// A plectrum of medium hardness.
    pub fn new(mass: &str, direction: [f64; 3]) -> Self {
        Self { mass: mass.into(), direction, hardness: half(), force: None }
    }
}

impl Hammer {
    /// A hammer with felt of medium hardness.
    pub fn new(mass: &str, direction: [f64; 3]) -> Self {
        Self {
            mass: mass.into(),
            direction,
            hardness: half(),
            exponent: usual_exponent(),
            weight: None,
            speed: None,
        }
    }
}

impl Bow {
    /// A bow with medium pressure.
    pub fn new(mass: &str, direction: [f64; 3]) -> Self {
        Self {
            mass: mass.into(),
            direction,
            pressure: half(),
            noise: 0.0,
            guided: false,
            speed: None,
            grip: None,
        }
    }
}

impl Strings {
    /// With the bridge on this mass.
    pub fn new(mass: &str, direction: [f64; 3]) -> Self {
        Self { mass: mass.into(), direction, bridge_gain: 0.0 }
    }
}

impl From<Strings> for Exciter {
    fn from(strings: Strings) -> Self {
        Self::Strings(strings)
    }
}

impl From<Mallet> for Exciter {
    fn from(mallet: Mallet) -> Self {
        Self::Mallet(mallet)
    }
}

impl From<Plectrum> for Exciter {
    fn from(plectrum: Plectrum) -> Self {
        Self::Plectrum(plectrum)
    }
}

impl From<Hammer> for Exciter {
    fn from(hammer: Hammer) -> Self {
        Self::Hammer(hammer)
    }
}

impl From<Bow> for Exciter {
    fn from(bow: Bow) -> Self {
        Self::Bow(bow)
    }
}
