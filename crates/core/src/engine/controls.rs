//! What each command does to the voices.

use glam::Vec3;

use super::Engine;
use super::keys::{Key, Touch, choose_voice, note_hz, playable};
use super::pace::fastest_dilation;
use super::voice::{Blow, Next};
use crate::command::Command;

/// A stolen or repeated note is delayed by this much, while the old one fades.
const STEAL_SECONDS: f32 = 0.0035;
pub const GRAB_SECONDS: f32 = 0.012;
pub const SILENCE_SECONDS: f32 = 0.04;
const FARTHEST_PULL_METRES: f32 = 1e6;
const WIDEST_BEND_SEMITONES: f32 = 96.0;
/// However well they are timed, repeated strikes build the swing up to no more than this many strikes' worth.
const MOST_STRIKES: f32 = 2.0;

impl Engine {
    /// Acts on a command, starting with the next frame.
    pub fn apply(&mut self, command: Command) {
        if let Some(clavichord) = &mut self.clavichord {
            return clavichord.apply(command);
        }
        let unit = |value: f32| value.is_finite().then(|| value.clamp(0.0, 1.0));
        let valid = |channel: u8| channel.min(15);
        match command {
            Command::NoteOn { channel, note, velocity } => {
                if let Some(velocity) = unit(velocity) {
                    self.note_on(valid(channel), note, velocity);
                }
            }
            Command::NoteOff { channel, note } => {
                self.with_key(valid(channel), note, |key| key.touch = Touch::Released);
            }
            Command::Sustain { channel, note } => {
                self.with_key(valid(channel), note, |key| key.touch = key.touch.min(Touch::Sustained));
            }
            Command::Bend { channel, semitones } if semitones.is_finite() => {
                self.shared.channels[usize::from(valid(channel))].semitones =
                    semitones.clamp(-WIDEST_BEND_SEMITONES, WIDEST_BEND_SEMITONES);
            }
            Command::Pressure { channel, note, amount } => match (note, unit(amount)) {
                (Some(note), Some(amount)) => {
                    self.with_key(valid(channel), note, |key| key.pressure = amount)
                }
                (None, Some(amount)) => self.shared.channels[usize::from(valid(channel))].pressure = amount,
                (_, None) => {}
            },
            Command::Mute { channel } => self.silence(Some(valid(channel))),
            Command::Strike { velocity } => {
                if let Some(velocity) = unit(velocity) {
                    self.strike(velocity);
                }
            }
            Command::Hold { mass, displacement } => self.hold(mass, displacement.into()),
            Command::LetGo { mass } => self.hands.let_go(mass),
            Command::Drive { mass, force, hz } if crate::FULL => self.drive(mass, force.into(), hz),
            Command::SlowMotion { speed } if speed.is_finite() => {
                self.shared.slow_motion.aim(speed);
                self.arrive_if_at_rest();
            }
            Command::Silence => {
                self.hands.forget();
                self.voices[0].calmed = false;
                self.silence(None);
            }
            _ => {}
        }
    }

    fn blow(&mut self, pitch_hz: Option<f64>, velocity: f32) -> Blow {
        self.strikes = self.strikes.wrapping_add(1);
        Blow { pitch_hz, velocity, seed: self.strikes }
    }

    fn note_on(&mut self, channel: u8, note: u8, velocity: f32) {
        let tuning = &self.shared.tuning;
        let fastest = fastest_dilation(&tuning.now, tuning.top_frequency, self.shared.sample_rate);
        let sounding = playable(note, fastest * self.shared.program.pitch_hz());
        let blow = self.blow((!self.shared.program.natural_speed).then(|| note_hz(sounding)), velocity);
        let is_full = self.ringing_voices() >= self.load.voice_limit;
        let candidates = self.voices.iter().enumerate().filter(|(_, voice)| !is_full || voice.will_ring());
        let index = choose_voice(candidates, Some((channel, note)));

        let world = self.shared.world();
        let (voice, motion) = (&mut self.voices[index], &mut self.motions[index]);
        if voice.awake && voice.key.is_some_and(|key| !key.is(channel, note)) {
            voice.steals = voice.steals.wrapping_add(1);
        }
        voice.key =
            Some(Key { channel, note, sounding, touch: Touch::Down, pressure: 0.0, order: self.strikes });
        // A fresh start even for a repeated note: struck in mid-swing, it could cancel as well as add.
        voice.fade_then(STEAL_SECONDS, Next::Strike(blow), &world, motion);
    }

    fn with_key(&mut self, channel: u8, note: u8, change: impl Fn(&mut Key)) {
        let keys = self.voices.iter_mut().filter_map(|voice| voice.key.as_mut());
        keys.filter(|key| key.is(channel, note)).for_each(change);
    }

    fn strike(&mut self, velocity: f32) {
        let blow = self.blow(None, velocity);
        let world = self.shared.world();
        let (voice, motion) = (&mut self.voices[0], &mut self.motions[0]);
        if voice.key.take().is_some()
            || voice.next.is_some()
            || (!voice.awake && motion.look().farthest() == 0.0)
        {
            return voice.fade_then(STEAL_SECONDS, Next::Strike(blow), &world, motion);
        }
        let mut moving = motion.energy(world.tuning).total;
        if !voice.awake {
            voice.wake(&world, None);
            voice.open(&world);
            moving = 0.0;
        }
        let room = MOST_STRIKES - (moving.abs() / world.program.strike_energy).sqrt();
        voice.strike(&world, blow, room.max(0.0));
    }

    fn hold(&mut self, mass: u32, displacement: Vec3) {
        if displacement.is_finite() && (mass as usize) < self.shared.program.rest.len() {
            self.hands.hold(mass, displacement.clamp_length_max(FARTHEST_PULL_METRES));
            self.move_hands(0.0);
        }
    }

    fn drive(&mut self, mass: u32, force: Vec3, hz: f32) {
        if !(force.is_finite() && hz.is_finite() && (mass as usize) < self.shared.program.rest.len()) {
            return;
        }
        let (world, voice) = (self.shared.world(), &mut self.voices[0]);
        if force != Vec3::ZERO && !voice.driver.is_on() && (!voice.will_ring() || voice.key.is_some()) {
            voice.key = None;
            voice.fade_then(STEAL_SECONDS, Next::Drive, &world, &mut self.motions[0]);
        }
        voice.driver.set(mass, force.clamp_length_max(1e6), hz.clamp(0.01, 1e6));
    }

    /// Lets the first voice go from a shape, given as each mass's displacement.
    pub(crate) fn release_from(&mut self, shape: &[[f32; 3]]) {
        if let Some(clavichord) = &mut self.clavichord {
            return clavichord.knock(&|mass| shape.get(mass).copied().unwrap_or_default().into());
        }
        self.hands.forget();
        self.shared.shape =
            shape.iter().map(|&moved| Vec3::from(moved).clamp_length_max(FARTHEST_PULL_METRES)).collect();
        let voice = &mut self.voices[0];
        (voice.key, voice.calmed) = (None, false);
        voice.fade_then(GRAB_SECONDS, Next::Release, &self.shared.world(), &mut self.motions[0]);
    }

    fn silence(&mut self, channel: Option<u8>) {
        let world = self.shared.world();
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            if channel.is_none() || voice.key.map(|key| key.channel) == channel {
                voice.stop(SILENCE_SECONDS, &world, motion);
            }
        }
    }

    /// Takes in the share of real time that rendering has just taken, and sheds voices if it is too much.
    pub(crate) fn report_load(&mut self, share: f32) {
        self.load.report(share, self.ringing_voices());
        if crate::FULL && self.load.is_hopeless() {
            self.apply(Command::Silence);
        }
        while self.ringing_voices() > self.load.voice_limit {
            let index =
                choose_voice(self.voices.iter().enumerate().filter(|(_, voice)| voice.will_ring()), None);
            self.voices[index].stop(GRAB_SECONDS, &self.shared.world(), &mut self.motions[index]);
        }
    }

    fn ringing_voices(&self) -> usize {
        self.voices.iter().filter(|voice| voice.will_ring()).count()
    }
}
