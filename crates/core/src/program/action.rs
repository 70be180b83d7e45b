//! How a program responds to its player: what a key does, and the routes.

use serde::{Deserialize, Serialize};

use crate::route::Target;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Action {
    /// `None` if there are no dampers.
    pub release_seconds: Option<f64>,
    pub strikes_add: bool,
    pub seed: u32,
    /// Whether pressure lets a note ring longer, which it does unless a route uses it.
    pub pressure_sustains: bool,
}

/// A route, with each macro replaced by its value.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Wire {
    /// Their product moves the target.
    pub inputs: [Input; 2],
    pub target: Target,
    pub amount: f32,
}

/// See [`Signal`](crate::Signal).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Input {
    Constant(f32),
    Velocity,
    Key,
    Pressure,
    Random,
    Controller(u8),
    Lfo { hz: f32 },
    Rise { seconds: f32 },
    Fall { seconds: f32 },
}
