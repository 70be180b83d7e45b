//! The system-exclusive messages that change what the music is: resets, master volume and tuning, and drum parts.

use super::Performer;
use super::channels::{ALL_CHANNELS, CHANNELS, Channels};
use super::drums::Standard;
use super::messages::{MIDDLE, offset_from_middle};

const END: u8 = 0xF7;

/// A message's first byte says whose it is, and its second which device it is for.
const UNIVERSAL: u8 = 0x7E;
const UNIVERSAL_REAL_TIME: u8 = 0x7F;
const ROLAND: u8 = 0x41;
const YAMAHA: u8 = 0x43;

const GENERAL_MIDI: u8 = 0x09;
const DEVICE_CONTROL: u8 = 0x04;
const MASTER_VOLUME: u8 = 0x01;
const MASTER_FINE_TUNING: u8 = 0x03;
const MASTER_COARSE_TUNING: u8 = 0x04;

/// A GS or XG message names its standard, and then an address of three bytes to write to.
const GS: u8 = 0x42;
const GS_WRITE: u8 = 0x12;
const XG: u8 = 0x4C;

impl Performer {
    /// Acts on a system-exclusive message, given as what follows its status byte. Only files have them, since a browser
    /// passes on a device's only after a further, alarming prompt.
    pub fn system_exclusive(&mut self, port: u32, data: &[u8]) {
        let data = data.strip_suffix(&[END]).unwrap_or(data);
        if data.iter().any(|&byte| byte > 127) {
            return;
        }
        match *data {
            // 1 switches the first version of the standard on, and 3 the second.
            [UNIVERSAL, _, GENERAL_MIDI, 1 | 3] => self.reset(port, Standard::GeneralMidi),
            [UNIVERSAL_REAL_TIME, _, DEVICE_CONTROL, control, low, high] => {
                self.master_control(control, high, low)
            }
            [ROLAND, _, GS, GS_WRITE, high, middle, low, value, ..] => {
                self.write_gs(port, [high, middle, low], value);
            }
            [YAMAHA, _, XG, high, middle, low, value, ..] => self.write_xg(port, [high, middle, low], value),
            _ => {}
        }
    }

    fn master_control(&mut self, control: u8, high: u8, low: u8) {
        self.change_channels(|channels| match control {
            MASTER_VOLUME => channels.master_volume = f32::from(high) / 127.0,
            MASTER_FINE_TUNING => channels.master_tuning.fine = offset_from_middle(high, low),
            MASTER_COARSE_TUNING => channels.master_tuning.coarse = high.cast_signed() - MIDDLE.cast_signed(),
            _ => {}
        });
    }

    fn write_gs(&mut self, port: u32, address: [u8; 3], value: u8) {
        match address {
            [0x40 | 0x00, 0x00, 0x7F] => self.reset(port, Standard::RolandGs),
            [0x40, 0x00, 0x04] => self.master_control(MASTER_VOLUME, value, 0),
            [0x40, 0x00, 0x05] => self.master_control(MASTER_COARSE_TUNING, value, 0),
            [0x40, part @ 0x10..=0x1F, 0x15] => {
                // GS lists channel 10 first, and then the others in order.
                let channel = match part - 0x10 {
                    0 => 9,
                    place @ 1..=9 => place - 1,
                    place => place,
                };
                self.drums.declare(port, channel, value != 0);
            }
            _ => {}
        }
    }

    fn write_xg(&mut self, port: u32, address: [u8; 3], value: u8) {
        match address {
            [0x00, 0x00, 0x7E] => self.reset(port, Standard::YamahaXg),
            [0x00, 0x00, 0x04] => self.master_control(MASTER_VOLUME, value, 0),
            [0x00, 0x00, 0x06] => self.master_control(MASTER_COARSE_TUNING, value, 0),
            [0x08, channel @ ..CHANNELS, 0x01] => self.drums.select_bank(port, channel, value),
            [0x08, channel @ ..CHANNELS, 0x07] => self.drums.declare(port, channel, value != 0),
            _ => {}
        }
    }

    fn reset(&mut self, port: u32, standard: Standard) {
        self.drums.reset(standard);
        self.change_channels(|channels| *channels = Channels::default());
        for channel in ALL_CHANNELS {
            self.lift_pedals(port, channel);
        }
    }
}
