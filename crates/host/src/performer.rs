//! Turns fingers, computer keys and MIDI bytes into commands, and remembers enough to end every note.

use sproing_core::Command;

use crate::channels::{ALL_CHANNELS, BEND_RANGE_PARAMETER, Channels, MPE_ZONE_PARAMETER, NO_PARAMETER};

/// The upper half of a status byte.
mod kind {
    pub const NOTE_OFF: u8 = 0x80;
    pub const NOTE_ON: u8 = 0x90;
    pub const KEY_PRESSURE: u8 = 0xA0;
    pub const CONTROL_CHANGE: u8 = 0xB0;
    pub const CHANNEL_PRESSURE: u8 = 0xD0;
    pub const PITCH_BEND: u8 = 0xE0;
}

mod controller {
    pub const DATA_ENTRY: u8 = 6;
    pub const FINE_DATA_ENTRY: u8 = 38;
    pub const SUSTAIN_PEDAL: u8 = 64;
    pub const UNREGISTERED_PARAMETER_LOW: u8 = 98;
    pub const UNREGISTERED_PARAMETER_HIGH: u8 = 99;
    pub const PARAMETER_LOW: u8 = 100;
    pub const PARAMETER_HIGH: u8 = 101;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const RESET_CONTROLLERS: u8 = 121;
    pub const ALL_NOTES_OFF: u8 = 123;
    pub const LAST_MODE_CHANGE: u8 = 127;
}

/// What holds a note down. Fingers and computer keys play on the first channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Holder {
    /// A finger, a pen or the mouse, by its pointer's id.
    Pointer(i32),
    /// A key of the computer's keyboard, by any number that tells it from the others.
    Key(u8),
    /// A MIDI device, by the number of its port.
    Midi(u32),
}

#[derive(Clone, Copy, PartialEq)]
struct Press {
    holder: Holder,
    channel: u8,
    note: u8,
}

/// Everything that a player is doing: which notes are down and by what, the pedals, the wheels and the MPE zones.
///
/// Its methods queue [`Command`]s, which [`Performer::commands`] hands over. A note ends only when the last thing
/// that holds it lets go.
#[derive(Default)]
pub struct Performer {
    presses: Vec<Press>,
    /// Channels and notes that only a pedal holds.
    sustained: Vec<(u8, u8)>,
    /// Ports and channels whose pedal is down.
    pedals: Vec<(u32, u8)>,
    channels: Channels,
    /// The port that last set a bend range or a zone.
    configured_by: Option<u32>,
    commands: Vec<Command>,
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
    pub fn press(&mut self, holder: Holder, note: u8, velocity: f32) {
        let press = Press { holder, channel: 0, note };
        if !self.presses.contains(&press) {
            self.lift(|other| other == holder);
            self.strike(press, velocity);
        }
    }

    /// Lifts every press of the chosen holders.
    pub fn lift(&mut self, is_chosen: impl Fn(Holder) -> bool) {
        self.lift_presses(|press| is_chosen(press.holder));
    }

    /// Ends every note, pedal or no pedal. Pedals and wheels stay where the player has them.
    pub fn end_all_notes(&mut self) {
        self.lift(|_| true);
        for (channel, note) in self.sustained.drain(..) {
            self.commands.push(Command::NoteOff { channel, note });
        }
    }

    /// Repeats where every wheel stands, for an engine that has not heard.
    pub fn restate_controllers(&mut self) {
        for channel in ALL_CHANNELS {
            self.send_bend(channel);
            self.set_pressure(channel, self.channels[channel].pressure);
        }
    }

    /// Undoes all that a port has done: its notes, pedals, wheels, ranges and zones.
    pub fn unplug(&mut self, port: u32) {
        self.lift(|holder| holder == Holder::Midi(port));
        if self.configured_by == Some(port) {
            self.configured_by = None;
            self.channels.forget_settings();
            self.restate_controllers();
        }
        for channel in ALL_CHANNELS {
            self.set_pedal(port, channel, false);
            if self.channels[channel].moved_by == Some(port) {
                self.reset_controllers(port, channel);
            }
        }
    }

    /// Acts on one MIDI message. Whatever it does not know, such as clock ticks, it ignores.
    pub fn midi(&mut self, port: u32, bytes: &[u8]) {
        let [status, ref data @ ..] = *bytes else { return };
        if data.iter().any(|&byte| byte > 127) {
            return;
        }
        let channel = status & 0x0F;
        let press = |note| Press { holder: Holder::Midi(port), channel, note };
        let share = |value: u8| f32::from(value) / 127.0;
        match (status & 0xF0, data) {
            (kind::NOTE_OFF, &[note, _]) | (kind::NOTE_ON, &[note, 0]) => {
                self.lift_presses(|other| *other == press(note));
            }
            (kind::NOTE_ON, &[note, velocity]) => self.strike(press(note), share(velocity)),
            (kind::KEY_PRESSURE, &[note, amount]) => {
                self.commands.push(Command::Pressure { channel, note: Some(note), amount: share(amount) });
            }
            (kind::CONTROL_CHANGE, &[number, value]) => self.control(port, channel, number, value),
            (kind::CHANNEL_PRESSURE, &[amount]) => {
                self.channels[channel].moved_by = Some(port);
                self.set_pressure(channel, share(amount));
            }
            (kind::PITCH_BEND, &[low, high]) => {
                // The wheel has one step fewer above its middle than below.
                let offset = f32::from(u16::from(high) << 7 | u16::from(low)) - 8192.0;
                self.channels[channel].moved_by = Some(port);
                self.set_wheel(channel, offset / if offset > 0.0 { 8191.0 } else { 8192.0 });
            }
            _ => {}
        }
    }

    fn control(&mut self, port: u32, channel: u8, number: u8, value: u8) {
        use controller::*;
        match number {
            DATA_ENTRY | FINE_DATA_ENTRY => self.enter_data(port, channel, number == FINE_DATA_ENTRY, value),
            SUSTAIN_PEDAL => self.set_pedal(port, channel, value >= 64),
            UNREGISTERED_PARAMETER_LOW | UNREGISTERED_PARAMETER_HIGH => {
                self.channels[channel].parameter = NO_PARAMETER;
            }
            PARAMETER_HIGH => self.channels[channel].parameter[0] = value,
            PARAMETER_LOW => self.channels[channel].parameter[1] = value,
            ALL_SOUND_OFF => {
                for channel in self.channels.governed_by(channel) {
                    self.presses.retain(|press| press.channel != channel);
                    self.sustained.retain(|&(other, _)| other != channel);
                    self.commands.push(Command::Mute { channel });
                }
            }
            RESET_CONTROLLERS => self.reset_controllers(port, channel),
            // Each change of mode implies "all notes off".
            ALL_NOTES_OFF..=LAST_MODE_CHANGE => {
                for channel in self.channels.governed_by(channel) {
                    self.lift_presses(|press| press.holder == Holder::Midi(port) && press.channel == channel);
                }
            }
            _ => {}
        }
    }

    /// Sets the registered parameter that the channel has chosen.
    fn enter_data(&mut self, port: u32, channel: u8, is_fine: bool, value: u8) {
        match self.channels[channel].parameter {
            BEND_RANGE_PARAMETER => {
                self.configured_by = Some(port);
                let semitones = if is_fine {
                    self.channels[channel].bend_range.floor() + f32::from(value.min(99)) / 100.0
                } else {
                    f32::from(value)
                };
                self.channels.set_bend_range(channel, semitones);
                self.send_bends_under(self.channels[channel].manager.unwrap_or(channel));
            }
            MPE_ZONE_PARAMETER => {
                self.configured_by = Some(port);
                let can_manage = channel == 0 || channel == 15;
                if can_manage && !is_fine {
                    self.channels.set_zone(channel, value);
                    self.end_unpedalled_notes();
                    self.restate_controllers();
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

    fn lift_presses(&mut self, is_chosen: impl Fn(&Press) -> bool) {
        while let Some(index) = self.presses.iter().position(&is_chosen) {
            let Press { channel, note, .. } = self.presses.remove(index);
            let is_still_held =
                self.presses.iter().any(|other| other.channel == channel && other.note == note);
            if is_still_held {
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

    fn is_pedalled(&self, channel: u8) -> bool {
        let manager = self.channels[channel].manager;
        self.pedals.iter().any(|&(_, pedal)| pedal == channel || Some(pedal) == manager)
    }

    fn set_pedal(&mut self, port: u32, channel: u8, is_down: bool) {
        self.pedals.retain(|&pedal| pedal != (port, channel));
        if is_down {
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
        self.channels[channel].parameter = NO_PARAMETER;
    }

    fn set_pressure(&mut self, channel: u8, amount: f32) {
        self.channels[channel].pressure = amount;
        self.commands.push(Command::Pressure { channel, note: None, amount });
    }

    fn set_wheel(&mut self, channel: u8, wheel: f32) {
        self.channels[channel].wheel = wheel;
        self.send_bends_under(channel);
    }

    fn send_bends_under(&mut self, manager: u8) {
        for channel in self.channels.governed_by(manager) {
            self.send_bend(channel);
        }
    }

    fn send_bend(&mut self, channel: u8) {
        self.commands.push(Command::Bend { channel, semitones: self.channels.semitones(channel) });
    }
}
