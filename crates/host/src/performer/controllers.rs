//! Where one channel's controllers stand, for a patch's routes to follow.

use std::ops::{Range, RangeInclusive};

/// The numbers above these are messages about the channel's mode.
pub const ALL_CONTROLLERS: Range<u8> = 0..120;
const BREATH: u8 = 2;
pub const EXPRESSION: u8 = 11;
/// Brightness, which is 74, and its neighbours.
const SOUND_CONTROLLERS: RangeInclusive<u8> = 70..=79;
const EFFECT_DEPTHS: RangeInclusive<u8> = 91..=95;

/// How far each controller is from where it rests, from -1 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct Controllers([f32; ALL_CONTROLLERS.end as usize]);

impl Controllers {
    pub const AT_REST: Self = Self([0.0; ALL_CONTROLLERS.end as usize]);

    pub fn offset(&self, number: u8) -> f32 {
        self.0[usize::from(number)]
    }

    /// `value` is as MIDI sends it, from 0 to 127.
    pub fn set(&mut self, number: u8, value: u8) {
        let value = f32::from(value);
        self.0[usize::from(number)] = match number {
            // A player who has no breath controller or pedal should still be heard in full.
            BREATH | EXPRESSION => value / 127.0 - 1.0,
            _ if SOUND_CONTROLLERS.contains(&number) => (value.max(1.0) - 64.0) / 63.0,
            _ => value / 127.0,
        };
    }

    /// MIDI's "reset all controllers" spares those that choose a sound or an effect.
    pub fn reset(&mut self) {
        for (number, offset) in ALL_CONTROLLERS.zip(&mut self.0) {
            if !SOUND_CONTROLLERS.contains(&number) && !EFFECT_DEPTHS.contains(&number) {
                *offset = 0.0;
            }
        }
    }
}
