//! The wheels, ranges and MPE zones of MIDI's sixteen channels.

use std::ops::{Index, IndexMut, Range};

pub const ALL_CHANNELS: Range<u8> = 0..16;
const DEFAULT_BEND_SEMITONES: f32 = 2.0;
const MPE_BEND_SEMITONES: f32 = 48.0;

/// The number of a registered parameter, as its high and its low part.
pub type Parameter = [u8; 2];
pub const NO_PARAMETER: Parameter = [127, 127];
pub const BEND_RANGE_PARAMETER: Parameter = [0, 0];
pub const MPE_ZONE_PARAMETER: Parameter = [0, 6];

#[derive(Clone, Copy)]
pub struct Channel {
    /// From -1 to 1.
    pub wheel: f32,
    /// In semitones.
    pub bend_range: f32,
    pub pressure: f32,
    /// What data entry now sets.
    pub parameter: Parameter,
    /// In an MPE zone, the channel whose wheel and pedal also apply here.
    pub manager: Option<u8>,
    /// The port that last moved the wheel or the pressure.
    pub moved_by: Option<u32>,
}

impl Channel {
    fn leave_zone(&mut self) {
        self.manager = None;
        self.bend_range = DEFAULT_BEND_SEMITONES;
    }
}

pub struct Channels([Channel; 16]);

impl Default for Channels {
    fn default() -> Self {
        let channel = Channel {
            wheel: 0.0,
            bend_range: DEFAULT_BEND_SEMITONES,
            pressure: 0.0,
            parameter: NO_PARAMETER,
            manager: None,
            moved_by: None,
        };
        Self([channel; 16])
    }
}

impl Channels {
    /// A channel itself and, if it manages an MPE zone, the zone's members.
    pub fn governed_by(&self, channel: u8) -> impl Iterator<Item = u8> + use<> {
        let managers = self.0.map(|state| state.manager);
        ALL_CHANNELS.filter(move |&other| other == channel || managers[usize::from(other)] == Some(channel))
    }

    /// How far a channel is bent, by its own wheel and its manager's.
    pub fn semitones(&self, channel: u8) -> f32 {
        let own_bend = |channel: u8| self[channel].wheel * self[channel].bend_range;
        own_bend(channel) + self[channel].manager.map_or(0.0, own_bend)
    }

    /// The members of an MPE zone share one range.
    pub fn set_bend_range(&mut self, channel: u8, semitones: f32) {
        let zone = self[channel].manager;
        for other in ALL_CHANNELS {
            if other == channel || (zone.is_some() && self[other].manager == zone) {
                self[other].bend_range = semitones;
            }
        }
    }

    /// Makes a zone of the channels next to `manager`. With no members, it ends that zone.
    pub fn set_zone(&mut self, manager: u8, members: u8) {
        for channel in ALL_CHANNELS {
            let state = &mut self[channel];
            if (1..=members).contains(&manager.abs_diff(channel)) {
                state.manager = Some(manager);
                state.bend_range = MPE_BEND_SEMITONES;
            } else if channel == manager || state.manager == Some(manager) {
                state.leave_zone();
            }
        }
    }

    /// Ends all zones, and gives every channel the usual range.
    pub fn forget_settings(&mut self) {
        for state in &mut self.0 {
            state.leave_zone();
        }
    }
}

impl Index<u8> for Channels {
    type Output = Channel;

    fn index(&self, channel: u8) -> &Channel {
        &self.0[usize::from(channel)]
    }
}

impl IndexMut<u8> for Channels {
    fn index_mut(&mut self, channel: u8) -> &mut Channel {
        &mut self.0[usize::from(channel)]
    }
}
