//! What each command does to the voices.

use glam::Vec3;

use super::excitation::Blow;
use super::keys::{Key, Touch, playable, playable_hz};
use super::pace::fastest_dilation;
use super::state::{GRAB_SECONDS, SpringSource};
use super::stealing::choose_voice;
use super::voice::Next;
use crate::dsp::fade_out::SILENCE_SECONDS;
use crate::dsp::notes::note_hz;
use crate::source::{Command, Load};

/// A stolen or repeated note is delayed by this much, while the old one fades.
const STEAL_SECONDS: f32 = 0.0035;
const FARTHEST_PULL_METRES: f32 = 1e6;
const STRONGEST_DRIVE_NEWTONS: f32 = 1e6;
const SLOWEST_DRIVE_HZ: f32 = 0.01;
const FASTEST_DRIVE_HZ: f32 = 1e6;
/// However well they are timed, repeated strikes build the swing up to no more than this many strikes' worth.
const MOST_STRIKES: f32 = 2.0;
const SEED_SPACING: u32 = 1_000_003;

impl SpringSource {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::NoteOn { channel, note, velocity } => self.note_on(channel, note, velocity),
            Command::NoteOff { channel, note } => {
                self.change_key(channel, note, |key| key.touch = Touch::Released);
            }
            Command::Sustain { channel, note } => {
                self.change_key(channel, note, |key| key.touch = key.touch.min(Touch::Sustained));
            }
            Command::Bend { channel, semitones } => {
                self.world.channels[usize::from(channel)].semitones = semitones;
            }
            Command::Pressure { channel, note: Some(note), amount } => {
                self.change_key(channel, note, |key| key.pressure = amount);
            }
            Command::Pressure { channel, note: None, amount } => {
                self.world.channels[usize::from(channel)].pressure = amount;
            }
            Command::Mix { channel, gain, pan } => {
                let channel = &mut self.world.channels[usize::from(channel)];
                channel.gain = gain;
                channel.pan = pan;
            }
            Command::Controller { channel, number, offset } => {
                if let Some(controller) =
                    self.world.controllers[usize::from(channel)].get_mut(usize::from(number))
                {
                    *controller = offset;
                }
            }
            Command::ResetControllers { channel } => self.world.controllers[usize::from(channel)].fill(0.0),
            Command::Mute { channel } => self.silence(Some(channel)),
            Command::Strike { velocity } => self.strike(velocity),
            Command::Hold { mass, displacement } => self.hold(mass, displacement.into()),
            Command::LetGo { mass } => self.hands.let_go(mass),
            Command::Drive { mass, force, hz } => self.drive(mass, force.into(), hz),
            Command::SlowMotion { speed } => {
                self.world.clock.slow_motion.aim(speed);
                self.arrive_if_at_rest();
            }
            Command::Silence => {
                self.hands.forget();
                self.voices[0].calmed = false;
                self.silence(None);
            }
            Command::Scene(_) => {}
        }
    }

    fn next_blow(&mut self, pitch_hz: Option<f64>, velocity: f32) -> Blow {
        self.strikes = self.strikes.wrapping_add(1);
        // Far apart, so that one patch seed does not give another's notes a little later.
        let first_seed = self.world.program.action.seed.wrapping_mul(SEED_SPACING);
        Blow { pitch_hz, velocity, seed: first_seed.wrapping_add(self.strikes) }
    }

    fn note_on(&mut self, channel: u8, note: u8, velocity: f32) {
        let (program, tuning) = (&self.world.program, &self.world.tuning);
        let fastest = fastest_dilation(&tuning.now, tuning.top_frequency, self.world.clock.sample_rate);
        let highest_hz = fastest * program.pitch_hz();
        let sounding = playable(note, highest_hz);
        let key_hz = match program.key_hz.get(usize::from(note)) {
            None => note_hz(sounding),
            Some(0.0) => return,
            Some(&hz) => playable_hz(hz, highest_hz),
        };
        let pitch_hz = if program.natural_speed { None } else { Some(key_hz) };
        let blow = self.next_blow(pitch_hz, velocity);

        // At the limit, the note must take the place of one that rings.
        let may_wake_one = self.ringing_voices() < self.voice_limit.allowed();
        let index = choose_voice(&self.voices, may_wake_one, Some((channel, note)));
        let voice = &mut self.voices[index];
        let is_repeat = voice.key.is_some_and(|key| key.is(channel, note));
        if voice.awake && voice.key.is_some() && !is_repeat {
            voice.steals = voice.steals.wrapping_add(1);
        }
        voice.key =
            Some(Key { channel, note, sounding, touch: Touch::Down, pressure: 0.0, order: self.strikes });
        let is_in_hand = index == 0 && !self.hands.is_empty();
        if is_repeat
            && self.world.program.action.strikes_add
            && voice.awake
            && voice.next.is_none()
            && !is_in_hand
        {
            self.add_strike(index, blow);
        } else {
            voice.fade_then(STEAL_SECONDS, Next::Strike(blow), &self.world, &mut self.motions[index]);
        }
    }

    /// Strikes a voice that is awake, on top of its motion.
    fn add_strike(&mut self, index: usize, blow: Blow) {
        let (world, voice) = (&self.world, &mut self.voices[index]);
        let swing_energy = self.motions[index].energy(&world.tuning).total.abs();
        let room = MOST_STRIKES - (swing_energy / world.program.strike_energy).sqrt();
        voice.strike(world, blow, room.max(0.0));
        if world.program.action.strikes_add {
            voice.excitation.wait_for_swing();
        }
    }

    fn change_key(&mut self, channel: u8, note: u8, change: impl Fn(&mut Key)) {
        for key in self.voices.iter_mut().filter_map(|voice| voice.key.as_mut()) {
            if key.is(channel, note) {
                change(key);
            }
        }
    }

    fn strike(&mut self, velocity: f32) {
        let blow = self.next_blow(None, velocity);
        let world = &self.world;
        let (voice, motion) = (&mut self.voices[0], &mut self.motions[0]);
        let was_playing_a_note = voice.key.take().is_some();
        let is_at_rest = !voice.awake && motion.look().farthest() == 0.0;
        if was_playing_a_note || voice.next.is_some() || is_at_rest {
            voice.fade_then(STEAL_SECONDS, Next::Strike(blow), world, motion);
            return;
        }

        if voice.awake {
            return self.add_strike(0, blow);
        }
        // A sleeping voice may be strained by a moved anchor, but that energy is no swing.
        voice.wake_at_own_speed(world, motion);
        voice.open(world);
        voice.strike(world, blow, 1.0);
    }

    fn has_mass(&self, mass: u32) -> bool {
        (mass as usize) < self.world.program.rest.len()
    }

    fn hold(&mut self, mass: u32, displacement: Vec3) {
        if self.has_mass(mass) {
            self.hands.hold(mass, displacement.clamp_length_max(FARTHEST_PULL_METRES));
            self.move_hands(0.0);
        }
    }

    fn drive(&mut self, mass: u32, force: Vec3, hz: f32) {
        if !self.has_mass(mass) {
            return;
        }
        let voice = &mut self.voices[0];
        let is_switched_on = force != Vec3::ZERO && !voice.driver.is_on();
        let rings_at_own_speed = voice.will_ring() && voice.key.is_none();
        if is_switched_on && !rings_at_own_speed {
            voice.key = None;
            voice.fade_then(STEAL_SECONDS, Next::Drive, &self.world, &mut self.motions[0]);
        }
        let force = force.clamp_length_max(STRONGEST_DRIVE_NEWTONS);
        voice.driver.set(mass, force, hz.clamp(SLOWEST_DRIVE_HZ, FASTEST_DRIVE_HZ));
    }

    /// Incoming sound wakes the voices that it pushes.
    pub(super) fn take_in(&mut self, samples: &[f32]) {
        self.world.incoming.fill(samples);
        if !self.world.incoming.is_sounding() {
            return;
        }
        let is_any_key_down = self.voices.iter().any(|voice| voice.is_key_down() == Some(true));
        let mut room = self.voice_limit.allowed().saturating_sub(self.ringing_voices());
        for (index, (voice, motion)) in self.voices.iter_mut().zip(&mut self.motions).enumerate() {
            if voice.awake || room == 0 {
                continue;
            }
            if voice.is_key_down() == Some(true) {
                voice.resume(&self.world, motion);
            } else if index == 0 && !is_any_key_down {
                voice.key = None;
                voice.wake_at_own_speed(&self.world, motion);
                voice.open(&self.world);
            } else {
                continue;
            }
            room -= 1;
        }
    }

    /// While any played string rings, those that may answer it are kept awake.
    pub(super) fn rouse_answering_voices(&mut self) {
        if !self.voices.iter().any(|voice| voice.awake && !voice.is_unstruck) {
            return;
        }
        let mut room = self.voice_limit.allowed().saturating_sub(self.ringing_voices());
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            if !voice.is_held_silently() {
                continue;
            }
            if !voice.awake && room > 0 {
                voice.resume(&self.world, motion);
                room -= 1;
            }
            voice.energy_monitor.disturb();
        }
    }

    /// Lets the first voice go from a shape, given as each mass's displacement.
    pub(super) fn release_first_voice(&mut self, shape: &[[f32; 3]]) {
        self.hands.forget();
        self.world.release_shape.clear();
        for &displacement in shape.iter().take(self.world.program.rest.len()) {
            self.world.release_shape.push(Vec3::from(displacement).clamp_length_max(FARTHEST_PULL_METRES));
        }
        let voice = &mut self.voices[0];
        voice.key = None;
        voice.calmed = false;
        voice.fade_then(GRAB_SECONDS, Next::Release, &self.world, &mut self.motions[0]);
    }

    /// Fades out the notes of one channel, or all voices.
    fn silence(&mut self, channel: Option<u8>) {
        for (voice, motion) in self.voices.iter_mut().zip(&mut self.motions) {
            if channel.is_none() || voice.key.map(|key| key.channel) == channel {
                voice.stop(SILENCE_SECONDS, &self.world, motion);
            }
        }
        let is_any_left = self.ringing_voices() > 0;
        if let Some(body) = &mut self.body {
            body.is_hushed = !is_any_left;
        }
    }

    /// Fades out the voices that the device has no time for.
    pub(super) fn keep_to_voice_limit(&mut self, load: &mut Load) {
        self.voice_limit.follow(load, self.ringing_voices());
        while self.ringing_voices() > self.voice_limit.allowed() {
            let index = choose_voice(&self.voices, false, None);
            self.voices[index].stop(GRAB_SECONDS, &self.world, &mut self.motions[index]);
        }
    }

    pub(super) fn ringing_voices(&self) -> usize {
        self.voices.iter().filter(|voice| voice.will_ring()).count()
    }
}
