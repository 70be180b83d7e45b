//! What each of MIDI's channel messages does.

use sproing_core::Command;

use super::Performer;
use super::channels::{Channel, NO_PARAMETER, Parameter};
use super::controllers::ALL_CONTROLLERS;
use super::notes::{Holder, Pedal, Press};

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
    pub const BANK: u8 = 0;
    pub const DATA_ENTRY: u8 = 6;
    pub const VOLUME: u8 = 7;
    pub const PAN: u8 = 10;
    pub const FINE_BANK: u8 = 32;
    pub const FINE_DATA_ENTRY: u8 = 38;
    pub const SUSTAIN_PEDAL: u8 = 64;
    pub const SOSTENUTO_PEDAL: u8 = 66;
    pub const SOFT_PEDAL: u8 = 67;
    pub const UNREGISTERED_PARAMETER_LOW: u8 = 98;
    pub const UNREGISTERED_PARAMETER_HIGH: u8 = 99;
    pub const PARAMETER_LOW: u8 = 100;
    pub const PARAMETER_HIGH: u8 = 101;
    pub const ALL_SOUND_OFF: u8 = 120;
    pub const RESET_CONTROLLERS: u8 = 121;
    pub const ALL_NOTES_OFF: u8 = 123;
    pub const LAST_MODE_CHANGE: u8 = 127;
}

const BEND_RANGE: Parameter = [0, 0];
const FINE_TUNING: Parameter = [0, 1];
const COARSE_TUNING: Parameter = [0, 2];
const MPE_ZONE: Parameter = [0, 6];

/// The middle of a data byte's range.
pub const MIDDLE: u8 = 64;

/// A value of 14 bits, from -1 to just under 1.
pub fn offset_from_middle(high: u8, low: u8) -> f32 {
    f32::from(u16::from(high) << 7 | u16::from(low)) / 8192.0 - 1.0
}

impl Performer {
    /// Acts on one MIDI message. Whatever it does not know, such as clock ticks, it ignores.
    pub fn midi(&mut self, port: u32, bytes: &[u8]) {
        let [status, ref data @ ..] = *bytes else { return };
        if data.iter().any(|&byte| byte > 127) {
            return;
        }
        let channel = status & 0x0F;
        let is_key = |press: &Press, key| {
            (press.holder, press.channel, press.key) == (Holder::Midi(port), channel, key)
        };
        let share = |value: u8| f32::from(value) / 127.0;
        match (status & 0xF0, data) {
            (kind::NOTE_OFF, &[key, _]) | (kind::NOTE_ON, &[key, 0]) => {
                self.lift_presses(|press| is_key(press, key))
            }
            (kind::NOTE_ON, &[key, velocity]) => self.note_on(port, channel, key, share(velocity)),
            (kind::KEY_PRESSURE, &[key, amount]) => {
                let press = self.notes.presses().iter().find(|press| is_key(press, key));
                let note = press.map_or(self.channels.note_of(channel, key), |press| press.note);
                if !self.pressed_on.contains(&(channel, note)) {
                    self.pressed_on.push((channel, note));
                }
                self.commands.push(Command::Pressure { channel, note: Some(note), amount: share(amount) });
            }
            (kind::CONTROL_CHANGE, &[number, value]) => self.control(port, channel, number, value),
            (kind::CHANNEL_PRESSURE, &[amount]) => {
                self.set(port, channel, |state| state.pressure = share(amount))
            }
            (kind::PITCH_BEND, &[low, high]) => {
                // The wheel has one step fewer above its middle than below.
                let offset = f32::from(u16::from(high) << 7 | u16::from(low)) - 8192.0;
                let wheel = offset / if offset > 0.0 { 8191.0 } else { 8192.0 };
                self.set_wheel(port, channel, wheel);
            }
            _ => {}
        }
    }

    fn note_on(&mut self, port: u32, channel: u8, key: u8, velocity: f32) {
        // An MPE keyboard deals its notes out over all its channels, 10 among them.
        if self.channels.is_in_zone(channel) || !self.drums.leaves_out_note(channel) {
            let note = self.channels.note_of(channel, key);
            self.strike(Press { holder: Holder::Midi(port), channel, key, note }, velocity);
        }
    }

    fn set(&mut self, port: u32, channel: u8, change: impl FnOnce(&mut Channel)) {
        self.change_channels(|channels| {
            channels[channel].set_by = Some(port);
            change(&mut channels[channel]);
        });
    }

    /// A wheel sends hundreds of messages a second, so it does not look for changes in every other setting.
    fn set_wheel(&mut self, port: u32, channel: u8, wheel: f32) {
        self.channels[channel].set_by = Some(port);
        self.channels[channel].wheel = wheel;
        for channel in self.channels.governed_by(channel) {
            let [bend, ..] = self.channels.settings(channel);
            self.commands.push(bend);
        }
    }

    fn control(&mut self, port: u32, channel: u8, number: u8, value: u8) {
        use controller::*;
        let is_down = value >= MIDDLE;
        match number {
            BANK => self.drums.select_bank(port, channel, value),
            VOLUME => self.set(port, channel, |state| state.volume = value),
            // Both 0 and 1 are hard left, so that 64 is the middle.
            PAN => self.set(port, channel, |state| state.pan = (f32::from(value.max(1)) - 64.0) / 63.0),
            SUSTAIN_PEDAL => self.set_pedal(Pedal::Sustain, port, channel, is_down),
            SOSTENUTO_PEDAL => self.set_pedal(Pedal::Sostenuto, port, channel, is_down),
            SOFT_PEDAL => self.set_pedal(Pedal::Soft, port, channel, is_down),
            DATA_ENTRY => self.enter_data(port, channel, value, None),
            FINE_DATA_ENTRY => self.enter_data(port, channel, self.channels[channel].entered, Some(value)),
            UNREGISTERED_PARAMETER_LOW | UNREGISTERED_PARAMETER_HIGH => {
                self.channels[channel].parameter = NO_PARAMETER;
            }
            PARAMETER_HIGH => self.channels[channel].parameter[0] = value,
            PARAMETER_LOW => self.channels[channel].parameter[1] = value,
            ALL_SOUND_OFF => {
                for channel in self.channels.governed_by(channel) {
                    self.notes.forget_channel(channel);
                    self.commands.push(Command::Mute { channel });
                }
            }
            RESET_CONTROLLERS => {
                for channel in self.channels.governed_by(channel) {
                    self.reset_controllers(port, channel);
                }
            }
            // Each change of mode implies "all notes off".
            ALL_NOTES_OFF..=LAST_MODE_CHANGE => {
                for channel in self.channels.governed_by(channel) {
                    self.lift_presses(|press| press.holder == Holder::Midi(port) && press.channel == channel);
                }
            }
            FINE_BANK => {}
            _ if ALL_CONTROLLERS.contains(&number) => {
                self.set(port, channel, |state| state.controllers.set(number, value));
            }
            _ => {}
        }
    }

    /// Sets the registered parameter that the channel has chosen. The low part of its value may not have come.
    fn enter_data(&mut self, port: u32, channel: u8, high: u8, low: Option<u8>) {
        self.channels[channel].entered = high;
        match (self.channels[channel].parameter, low) {
            (BEND_RANGE, _) => {
                self.configured_by = Some(port);
                let semitones = match low {
                    Some(cents) => {
                        self.channels[channel].bend_range.floor() + f32::from(cents.min(99)) / 100.0
                    }
                    None => f32::from(high),
                };
                self.change_channels(|channels| channels.set_bend_range(channel, semitones));
            }
            (FINE_TUNING, _) => {
                self.set(port, channel, |state| {
                    state.tuning.fine = offset_from_middle(high, low.unwrap_or(0))
                });
            }
            (COARSE_TUNING, None) => {
                self.set(port, channel, |state| {
                    state.tuning.coarse = high.cast_signed() - MIDDLE.cast_signed()
                });
            }
            // Only the first and the last channel can manage a zone.
            (MPE_ZONE, None) if channel == 0 || channel == 15 => {
                self.configured_by = Some(port);
                self.change_channels(|channels| channels.set_zone(channel, high));
                self.notes.end_unpedalled(&self.channels, &mut self.commands);
            }
            _ => {}
        }
    }

    fn reset_controllers(&mut self, port: u32, channel: u8) {
        self.lift_pedals(port, channel);
        self.change_channels(|channels| channels[channel].reset_controllers());
        for (_, note) in self.pressed_on.extract_if(.., |(other, _)| *other == channel) {
            self.commands.push(Command::Pressure { channel, note: Some(note), amount: 0.0 });
        }
    }
}
