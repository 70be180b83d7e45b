//! Turns fingers, computer keys and MIDI bytes into commands, and remembers enough to end every note.

use crate::Command;

const DEFAULT_BEND_SEMITONES: f32 = 2.0;
const MPE_BEND_SEMITONES: f32 = 48.0;
const NO_PARAMETER: [u8; 2] = [127, 127];
const BEND_RANGE_PARAMETER: [u8; 2] = [0, 0];
const MPE_PARAMETER: [u8; 2] = [0, 6];

/// What holds a note down. Fingers and computer keys play on the first channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Pointer(i32),
    Key(u8),
    Midi(u32),
}

#[derive(Clone, Copy, PartialEq)]
struct Press {
    source: Source,
    channel: u8,
    note: u8,
}

#[derive(Clone, Copy)]
struct Channel {
    /// From -1 to 1.
    wheel: f32,
    bend_range: f32,
    pressure: f32,
    parameter: [u8; 2],
    /// In an MPE zone, the channel whose wheel and pedal also apply here.
    manager: Option<u8>,
    /// The port that last moved the wheel or the pressure.
    moved_by: Option<u32>,
}

pub struct Performer {
    presses: Vec<Press>,
    /// Channels and notes that only a pedal holds.
    sustained: Vec<(u8, u8)>,
    /// Ports and channels whose pedal is down.
    pedals: Vec<(u32, u8)>,
    channels: [Channel; 16],
    /// The port that last set a bend range or a zone.
    configured_by: Option<u32>,
    commands: Vec<Command>,
}

impl Default for Performer {
    fn default() -> Self {
        let channel = Channel {
            wheel: 0.0,
            bend_range: DEFAULT_BEND_SEMITONES,
            pressure: 0.0,
            parameter: NO_PARAMETER,
            manager: None,
            moved_by: None,
        };
        let (presses, sustained, pedals, commands) = Default::default();
        Self { presses, sustained, pedals, channels: [channel; 16], configured_by: None, commands }
    }
}

impl Performer {
    /// Takes the commands that have built up.
    pub fn commands(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    /// The notes whose keys are down.
    pub fn pressed(&self) -> impl Iterator<Item = u8> + '_ {
        self.presses.iter().map(|press| press.note)
    }

    /// Puts a finger or computer key on a note, leaving any other that it held.
    pub fn press(&mut self, source: Source, note: u8, velocity: f32) {
        let press = Press { source, channel: 0, note };
        if !self.presses.contains(&press) {
            self.lift(|other| other == source);
            self.strike(press, velocity);
        }
    }

    /// Lifts every press from the chosen sources.
    pub fn lift(&mut self, chosen: impl Fn(Source) -> bool) {
        self.lift_presses(|press| chosen(press.source));
    }

    /// Ends every note, pedal or no pedal. Pedals and wheels stay where the player has them.
    pub fn end_all_notes(&mut self) {
        self.lift(|_| true);
        self.commands
            .extend(self.sustained.drain(..).map(|(channel, note)| Command::NoteOff { channel, note }));
    }

    /// Repeats where every wheel stands, for an engine that has not heard.
    pub fn restate_controllers(&mut self) {
        for channel in 0..16 {
            self.send_bend(channel);
            self.set_pressure(channel, self.channels[usize::from(channel)].pressure);
        }
    }

    /// Undoes all that a port has done: its notes, pedals, wheels, ranges and zones.
    pub fn unplug(&mut self, port: u32) {
        self.lift(|source| source == Source::Midi(port));
        if self.configured_by.take_if(|other| *other == port).is_some() {
            for state in &mut self.channels {
                (state.manager, state.bend_range) = (None, DEFAULT_BEND_SEMITONES);
            }
            self.restate_controllers();
        }
        for channel in 0..16 {
            self.set_pedal(port, channel, false);
            if self.channels[usize::from(channel)].moved_by == Some(port) {
                self.reset_controllers(port, channel);
            }
        }
    }

    /// Acts on one MIDI message. Whatever it does not know, such as clock ticks, it ignores.
    pub fn midi(&mut self, port: u32, bytes: &[u8]) {
        let [status @ 0x80..0xF0, ref data @ ..] = *bytes else { return };
        let channel = status & 0x0F;
        let press = |note| Press { source: Source::Midi(port), channel, note };
        let unit = |value: u8| f32::from(value) / 127.0;
        match (status & 0xF0, data) {
            _ if data.iter().any(|&byte| byte > 127) => {}
            (0x80, &[note, _]) | (0x90, &[note, 0]) => self.lift_presses(|other| *other == press(note)),
            (0x90, &[note, velocity]) => self.strike(press(note), unit(velocity)),
            (0xA0, &[note, amount]) => {
                self.commands.push(Command::Pressure { channel, note: Some(note), amount: unit(amount) });
            }
            (0xB0, &[controller, value]) => self.control(port, channel, controller, value),
            (0xD0, &[amount]) => {
                self.channels[usize::from(channel)].moved_by = Some(port);
                self.set_pressure(channel, unit(amount));
            }
            (0xE0, &[low, high]) => {
                let offset = f32::from(u16::from(high) << 7 | u16::from(low)) - 8192.0;
                self.channels[usize::from(channel)].moved_by = Some(port);
                self.set_wheel(channel, offset / if offset > 0.0 { 8191.0 } else { 8192.0 });
            }
            _ => {}
        }
    }

    fn control(&mut self, port: u32, channel: u8, controller: u8, value: u8) {
        let state = &mut self.channels[usize::from(channel)];
        if matches!((controller, state.parameter), (6 | 38, BEND_RANGE_PARAMETER | MPE_PARAMETER)) {
            self.configured_by = Some(port);
        }
        match (controller, state.parameter) {
            (6, BEND_RANGE_PARAMETER) => self.set_bend_range(channel, value.into()),
            (38, BEND_RANGE_PARAMETER) => {
                let semitones = state.bend_range.floor() + f32::from(value.min(99)) / 100.0;
                self.set_bend_range(channel, semitones);
            }
            (6, MPE_PARAMETER) if channel == 0 || channel == 15 => self.set_zone(channel, value),
            (64, _) => self.set_pedal(port, channel, value >= 64),
            (98 | 99, _) => state.parameter = NO_PARAMETER,
            (100, _) => state.parameter[1] = value,
            (101, _) => state.parameter[0] = value,
            (120, _) => {
                for channel in self.governed_by(channel) {
                    self.presses.retain(|press| press.channel != channel);
                    self.sustained.retain(|&(other, _)| other != channel);
                    self.commands.push(Command::Mute { channel });
                }
            }
            (121, _) => self.reset_controllers(port, channel),
            // The mode changes, 124 to 127, each imply "all notes off".
            (123..=127, _) => {
                for channel in self.governed_by(channel) {
                    self.lift_presses(|press| (press.source, press.channel) == (Source::Midi(port), channel));
                }
            }
            _ => {}
        }
    }

    fn strike(&mut self, press: Press, velocity: f32) {
        if !self.presses.contains(&press) {
            self.presses.push(press);
        }
        self.sustained.retain(|&held| held != (press.channel, press.note));
        self.commands.push(Command::NoteOn { channel: press.channel, note: press.note, velocity });
    }

    fn lift_presses(&mut self, chosen: impl Fn(&Press) -> bool) {
        while let Some(index) = self.presses.iter().position(&chosen) {
            let Press { channel, note, .. } = self.presses.remove(index);
            if self.presses.iter().any(|other| (other.channel, other.note) == (channel, note)) {
                continue;
            }
            if self.is_pedalled(channel) {
                self.sustained.push((channel, note));
                self.commands.push(Command::Sustain { channel, note });
            } else {
                self.commands.push(Command::NoteOff { channel, note });
            }
        }
    }

    /// A channel itself and, if it manages an MPE zone, the zone's members.
    fn governed_by(&self, channel: u8) -> impl Iterator<Item = u8> + use<> {
        let managers = self.channels.map(|state| state.manager);
        (0..16).filter(move |&other| other == channel || managers[usize::from(other)] == Some(channel))
    }

    fn is_pedalled(&self, channel: u8) -> bool {
        let manager = self.channels[usize::from(channel)].manager;
        self.pedals.iter().any(|&(_, pedal)| pedal == channel || Some(pedal) == manager)
    }

    fn set_pedal(&mut self, port: u32, channel: u8, down: bool) {
        self.pedals.retain(|&pedal| pedal != (port, channel));
        if down {
            self.pedals.push((port, channel));
        }
        self.end_unpedalled_notes();
    }

    fn end_unpedalled_notes(&mut self) {
        while let Some(index) = self.sustained.iter().position(|&(channel, _)| !self.is_pedalled(channel)) {
            let (channel, note) = self.sustained.remove(index);
            self.commands.push(Command::NoteOff { channel, note });
        }
    }

    fn reset_controllers(&mut self, port: u32, channel: u8) {
        self.set_pedal(port, channel, false);
        self.set_wheel(channel, 0.0);
        self.set_pressure(channel, 0.0);
        self.channels[usize::from(channel)].parameter = NO_PARAMETER;
    }

    fn set_pressure(&mut self, channel: u8, amount: f32) {
        self.channels[usize::from(channel)].pressure = amount;
        self.commands.push(Command::Pressure { channel, note: None, amount });
    }

    fn set_wheel(&mut self, channel: u8, wheel: f32) {
        self.channels[usize::from(channel)].wheel = wheel;
        self.governed_by(channel).for_each(|channel| self.send_bend(channel));
    }

    /// The members of an MPE zone share one range.
    fn set_bend_range(&mut self, channel: u8, semitones: f32) {
        let zone = self.channels[usize::from(channel)].manager;
        for (other, state) in (0..).zip(&mut self.channels) {
            if other == channel || (zone.is_some() && state.manager == zone) {
                state.bend_range = semitones;
            }
        }
        self.governed_by(zone.unwrap_or(channel)).for_each(|channel| self.send_bend(channel));
    }

    fn set_zone(&mut self, manager: u8, members: u8) {
        for (channel, state) in (0..).zip(&mut self.channels) {
            if (1..=members).contains(&manager.abs_diff(channel)) {
                (state.manager, state.bend_range) = (Some(manager), MPE_BEND_SEMITONES);
            } else if channel == manager || state.manager == Some(manager) {
                (state.manager, state.bend_range) = (None, DEFAULT_BEND_SEMITONES);
            }
        }
        self.end_unpedalled_notes();
        self.restate_controllers();
    }

    fn send_bend(&mut self, channel: u8) {
        let bend = |channel: u8| {
            let state = self.channels[usize::from(channel)];
            state.wheel * state.bend_range
        };
        let semitones = bend(channel) + self.channels[usize::from(channel)].manager.map_or(0.0, bend);
        self.commands.push(Command::Bend { channel, semitones });
    }
}
