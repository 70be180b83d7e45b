//! How many signals an engine can carry side by side.

pub const MAX_CHANNELS: usize = 8;
/// The channels, and the force on a bridge as it is panned to left and right.
pub const MAX_TRACKS: usize = MAX_CHANNELS + 2;
