//! The wheels, faders, tunings and MPE zones of MIDI's sixteen channels.

use std::ops::{Index, IndexMut, Range};

use sproing_core::Command;

use super::controllers::{ALL_CONTROLLERS, Controllers, EXPRESSION};

pub const CHANNELS: u8 = 16;
pub const ALL_CHANNELS: Range<u8> = 0..CHANNELS;
const DEFAULT_BEND_SEMITONES: f32 = 2.0;
const MPE_BEND_SEMITONES: f32 = 48.0;
/// General MIDI starts a channel at this volume, so it is the one that leaves a patch's level as it is.
const USUAL_VOLUME: u8 = 100;
const HIGHEST_NOTE: i16 = 127;

/// The number of a registered parameter, as its high and its low part.
pub type Parameter = [u8; 2];
pub const NO_PARAMETER: Parameter = [127, 127];

/// How far something is tuned from concert pitch.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    /// Whole semitones, which move new notes to other keys.
    pub coarse: i8,
    /// From -1 to 1 semitone, which bend the notes.
    pub fine: f32,
}

#[derive(Clone, Copy)]
pub struct Channel {
    /// From -1 to 1.
    pub wheel: f32,
    /// In semitones.
    pub bend_range: f32,
    pub pressure: f32,
    pub volume: u8,
    pub controllers: Controllers,
    /// From -1, left, to 1.
    pub pan: f32,
    pub tuning: Tuning,
    /// What data entry now sets.
    pub parameter: Parameter,
    /// The high part of the latest data entry, which a low part may follow.
    pub entered: u8,
    /// In an MPE zone, the channel whose controls and pedals also apply here.
    pub manager: Option<u8>,
    /// The port that last changed any of this.
    pub set_by: Option<u32>,
}

impl Channel {
    const AT_START: Self = Self {
        wheel: 0.0,
        bend_range: DEFAULT_BEND_SEMITONES,
        pressure: 0.0,
        volume: USUAL_VOLUME,
        controllers: Controllers::AT_REST,
        pan: 0.0,
        tuning: Tuning { coarse: 0, fine: 0.0 },
        parameter: NO_PARAMETER,
        entered: 64,
        manager: None,
        set_by: None,
    };

    /// "Reset all controllers" spares volume, pan and tuning, which belong to the mix and not to the performance.
    pub fn reset_controllers(&mut self) {
        self.wheel = 0.0;
        self.pressure = 0.0;
        self.controllers.reset();
        self.parameter = NO_PARAMETER;
    }

    fn leave_zone(&mut self) {
        self.manager = None;
        self.bend_range = DEFAULT_BEND_SEMITONES;
    }

    fn semitones(&self) -> f32 {
        self.wheel * self.bend_range + self.tuning.fine
    }

    fn level(&self) -> f32 {
        f32::from(self.volume) / f32::from(USUAL_VOLUME) * (1.0 + self.controllers.offset(EXPRESSION))
    }
}

#[derive(Clone)]
pub struct Channels {
    each: [Channel; CHANNELS as usize],
    /// From 0 to 1.
    pub master_volume: f32,
    pub master_tuning: Tuning,
}

impl Default for Channels {
    fn default() -> Self {
        Self {
            each: [Channel::AT_START; CHANNELS as usize],
            master_volume: 1.0,
            master_tuning: Tuning::default(),
        }
    }
}

impl Channels {
    /// Whether `channel` is `governor` itself, or a member of the MPE zone that it manages.
    pub fn governs(&self, governor: u8, channel: u8) -> bool {
        channel == governor || self[channel].manager == Some(governor)
    }

    pub fn governed_by(&self, governor: u8) -> Vec<u8> {
        ALL_CHANNELS.filter(|&channel| self.governs(governor, channel)).collect()
    }

    /// Whether a channel manages an MPE zone, or is a member of one.
    pub fn is_in_zone(&self, channel: u8) -> bool {
        self[channel].manager.is_some() || self.each.iter().any(|other| other.manager == Some(channel))
    }

    /// Outside a zone, a manager that changes nothing.
    fn manager_of(&self, channel: u8) -> &Channel {
        self[channel].manager.map_or(&Channel::AT_START, |manager| &self[manager])
    }

    /// All that an engine must know of a channel, but for its controllers.
    pub fn settings(&self, channel: u8) -> [Command; 3] {
        let (own, manager) = (&self[channel], self.manager_of(channel));
        let level = own.level() * manager.level() * self.master_volume;
        [
            Command::Bend {
                channel,
                semitones: own.semitones() + manager.semitones() + self.master_tuning.fine,
            },
            Command::Pressure { channel, note: None, amount: own.pressure.max(manager.pressure) },
            // General MIDI's faders follow a square law: half way is 12 dB down.
            Command::Mix { channel, gain: level * level, pan: (own.pan + manager.pan).clamp(-1.0, 1.0) },
        ]
    }

    /// Where a controller stands. In an MPE zone, the manager's is added to each member's own.
    pub fn controller(&self, channel: u8, number: u8) -> Command {
        let offset =
            self[channel].controllers.offset(number) + self.manager_of(channel).controllers.offset(number);
        Command::Controller { channel, number, offset: offset.clamp(-1.0, 1.0) }
    }

    /// What tells an engine of a channel's controllers, if it last knew them as they were `before`.
    pub fn moved_controllers(&self, before: &Self, channel: u8) -> impl Iterator<Item = Command> {
        let has_moved =
            move |&number: &u8| self.controller(channel, number) != before.controller(channel, number);
        ALL_CONTROLLERS.filter(has_moved).map(move |number| self.controller(channel, number))
    }

    /// The note that a key sounds after coarse tuning. One that would leave MIDI's range is moved back by octaves.
    pub fn note_of(&self, channel: u8, key: u8) -> u8 {
        let tunings = [self[channel].tuning, self.manager_of(channel).tuning, self.master_tuning];
        let mut note = i16::from(key) + tunings.iter().map(|tuning| i16::from(tuning.coarse)).sum::<i16>();
        while note > HIGHEST_NOTE {
            note -= 12;
        }
        while note < 0 {
            note += 12;
        }
        note as u8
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

    pub fn forget_zones_and_ranges(&mut self) {
        for state in &mut self.each {
            state.leave_zone();
        }
    }

    /// Leaves zones and ranges, which another port may have set.
    pub fn reset_those_set_by(&mut self, port: u32) {
        for state in self.each.iter_mut().filter(|state| state.set_by == Some(port)) {
            *state = Channel { manager: state.manager, bend_range: state.bend_range, ..Channel::AT_START };
        }
    }
}

impl Index<u8> for Channels {
    type Output = Channel;

    fn index(&self, channel: u8) -> &Channel {
        &self.each[usize::from(channel)]
    }
}

impl IndexMut<u8> for Channels {
    fn index_mut(&mut self, channel: u8) -> &mut Channel {
        &mut self.each[usize::from(channel)]
    }
}
