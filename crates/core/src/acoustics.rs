//! The parts of a patch that all its notes share: a body, and the room that it is played in.

use serde::{Deserialize, Serialize};

use crate::json::is_default;

/// Masses and springs that keep their own pitch whatever the note, as a guitar's box does.
///
/// The strings end on an anchor, the bridge. Whatever force they put on it acts on one mass of the body, and
/// microphones on the body hear the result. In return the body takes energy from the strings, most of all at its own
/// resonances. It is always played as modes, and there is one for all voices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a body")]
#[non_exhaustive]
pub struct Body {
    /// The id of the anchor that the strings pull on.
    pub bridge: String,
    /// The id of the mass under the bridge. The body is that mass and all that springs join to it.
    pub mass: String,
    /// The line along which the bridge passes force on. The length does not matter.
    pub direction: [f64; 3],
    /// As [`Patch::damping`](crate::Patch::damping), which leaves the body alone.
    #[serde(default)]
    pub damping: f64,
    /// As [`Patch::internal_friction`](crate::Patch::internal_friction).
    #[serde(default)]
    pub internal_friction: f64,
    /// As [`Patch::bending`](crate::Patch::bending). The body's lowest mode keeps its pitch.
    #[serde(default, skip_serializing_if = "is_default")]
    pub bending: f64,
}

/// Reverberation on the left and right channels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a room")]
#[non_exhaustive]
pub struct Room {
    /// From 0, no room, to 1, where a steady sound's echoes are as loud as the sound itself.
    pub amount: f64,
    /// The time in which a low echo falls by 60 dB. High ones die sooner.
    #[serde(default = "usual_seconds")]
    pub seconds: f64,
}

fn usual_seconds() -> f64 {
    1.5
}

impl Body {
    /// An undamped body.
    pub fn new(bridge: &str, mass: &str, direction: [f64; 3]) -> Self {
        Self {
            bridge: bridge.into(),
            mass: mass.into(),
            direction,
            damping: 0.0,
            internal_friction: 0.0,
            bending: 0.0,
        }
    }
}

impl Room {
    /// A small hall.
    pub fn new(amount: f64) -> Self {
        Self { amount, seconds: usual_seconds() }
    }
}
