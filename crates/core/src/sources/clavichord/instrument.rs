//! The strings and the board together, as a source.

use glam::Vec3;

use super::board::Board;
use super::keyboard::{Channel, Holders, NOTES, key_index};
use super::wire::{DRAWN_POINTS, Wire};
use crate::dsp::clock::{Clock, Span, TICK_FRAMES};
use crate::dsp::decimator::Decimator;
use crate::dsp::fade_out::FadeOut;
use crate::program::{MAX_CHANNELS, Program};
use crate::source::command::CHANNELS;
use crate::source::{Command, Load, MOST_POSES, Recorder, Snapshot, Source, VoiceLimit};

/// The highest string needs about this many steps a second, to have room for enough masses.
const LEAST_STEP_RATE: f64 = 40_000.0;
/// The note that a strike plays, and for how many seconds, since nothing else will let it go.
const MIDDLE_C: u8 = 60;
const STRIKE_SECONDS: f64 = 3.0;
/// It looks for strings that have come to rest once in this many frames.
const SLEEP_CHECK_FRAMES: u64 = 1024;
/// With every string at rest, a mean level under this ends the sound.
const SILENT_LEVEL: f32 = 2e-5;

pub struct Clavichord {
    board: Board,
    /// One for each key.
    wires: Vec<Wire>,
    /// The keys whose strings are being stepped.
    awake: Vec<usize>,
    /// The keys that have been struck, the latest last.
    by_age: Vec<usize>,
    channels: [Channel; CHANNELS],
    /// The time until a strike's key comes up.
    strike_seconds_left: Option<f64>,
    is_ringing: bool,
    /// The mean size of the samples since the last check for sleep.
    level: f32,
    clock: Clock,
    substeps: usize,
    decimator: Decimator,
    fade_out: FadeOut,
    voice_limit: VoiceLimit,
    /// The newest string's shape at each of the recorder's poses.
    past_heights: Vec<f32>,
}

impl Clavichord {
    /// `None` unless the program has strings.
    pub fn new(program: &Program, sample_rate: f64) -> Option<Self> {
        let substeps = (LEAST_STEP_RATE / sample_rate).ceil() as usize;
        let step_rate = sample_rate * substeps as f64;
        let board = Board::new(program, step_rate)?;
        let mut decimator = Decimator::new(program.channels);
        decimator.restart(substeps);
        Some(Self {
            wires: NOTES
                .map(|note| {
                    Wire::new(note, program.key_hz.get(usize::from(note)).copied(), step_rate, &board)
                })
                .collect(),
            board,
            awake: Vec::with_capacity(NOTES.len()),
            by_age: Vec::with_capacity(NOTES.len()),
            channels: [Channel::default(); CHANNELS],
            strike_seconds_left: None,
            is_ringing: false,
            level: 0.0,
            clock: Clock::new(sample_rate),
            substeps,
            decimator,
            fade_out: FadeOut::default(),
            voice_limit: VoiceLimit::new(NOTES.len()),
            past_heights: Vec::with_capacity((MOST_POSES + 1) * DRAWN_POINTS),
        })
    }

    /// The key that was struck last.
    fn newest(&self) -> usize {
        self.by_age.last().copied().unwrap_or(key_index(MIDDLE_C))
    }

    pub(super) fn newest_wire(&self) -> &Wire {
        &self.wires[self.newest()]
    }

    /// Where the bridge is, in metres.
    pub(super) fn bridge(&self) -> f32 {
        self.board.bridge
    }

    fn note_on(&mut self, channel: u8, note: u8, velocity: f32) {
        self.wake();
        let key = key_index(note);
        self.wires[key].holders.press(channel, note);
        self.strike(key, velocity);
        if (channel, note) == (0, MIDDLE_C) {
            self.strike_seconds_left = None;
        }
        self.keep_to_voice_limit();
    }

    /// Strikes a key that has just been given its holders.
    fn strike(&mut self, key: usize, velocity: f32) {
        self.wires[key].strike(velocity);
        if !self.awake.contains(&key) {
            self.wires[key].start_at_gain_of(&self.channels);
            self.awake.push(key);
        }
        self.by_age.retain(|&other| other != key);
        self.by_age.push(key);
    }

    /// Sets the bare board moving, with each mass's velocity in proportion to this.
    fn knock(&mut self, velocity: &dyn Fn(usize) -> Vec3) {
        self.wake();
        self.board.knock(velocity);
    }

    fn wake(&mut self) {
        if self.fade_out.has_started() {
            self.reset();
        }
        self.is_ringing = true;
        self.level = 1.0;
    }

    fn held_keys(&self) -> usize {
        self.awake.iter().filter(|&&key| self.wires[key].holders.any()).count()
    }

    /// Lets the oldest keys up. The felt then stops their strings, as it does when a finger lifts.
    fn keep_to_voice_limit(&mut self) {
        let mut too_many = self.held_keys().saturating_sub(self.voice_limit.allowed());
        for &key in &self.by_age {
            if too_many > 0 && self.wires[key].holders.any() {
                self.wires[key].holders = Holders::default();
                too_many -= 1;
            }
        }
    }

    /// Tells each key how hard it is pressed.
    pub(super) fn follow_fingers(&mut self) {
        for &key in &self.awake {
            self.wires[key].follow_finger(&self.channels);
        }
    }

    fn tick(&mut self) {
        if let Some(seconds_left) = &mut self.strike_seconds_left {
            *seconds_left -= self.clock.tick_seconds() * self.clock.speed();
            if *seconds_left <= 0.0 {
                self.strike_seconds_left = None;
                self.wires[key_index(MIDDLE_C)].holders.release(0, MIDDLE_C);
            }
        }
        self.follow_fingers();

        let mut is_spent = false;
        if self.clock.is_at_multiple_of(SLEEP_CHECK_FRAMES) {
            self.awake.retain(|&key| !self.wires[key].fall_asleep_if_spent());
            is_spent = self.level < SILENT_LEVEL && self.awake.is_empty();
            self.level = 0.0;
        }
        if is_spent || self.fade_out.is_over() {
            self.reset();
        }
    }

    /// Steps the strings and the board through a stretch of frames, and returns what each channel hears.
    pub(super) fn run(&mut self, frames: usize) -> [Span; MAX_CHANNELS] {
        let seconds = (self.clock.speed() / (self.clock.sample_rate * self.substeps as f64)) as f32;
        let channels = self.board.channels();
        let mut spans = [[0.0; TICK_FRAMES]; MAX_CHANNELS];
        for frame in 0..frames {
            self.decimator.extend(self.substeps);
            for step in 0..self.substeps {
                let bridge = self.board.bridge;
                let pull = self.awake.iter().map(|&key| self.wires[key].step(bridge, seconds)).sum();
                self.board.step(pull, seconds);
                for channel in 0..channels {
                    self.decimator.newest(channel)[step] = self.board.heard(channel);
                }
            }
            for (channel, span) in spans[..channels].iter_mut().enumerate() {
                self.decimator.output(channel, &mut span[frame..=frame]);
                self.level += span[frame].abs() / SLEEP_CHECK_FRAMES as f32;
            }
        }
        spans
    }
}

impl Source for Clavichord {
    /// A clavichord has no wheel, and its pedal only keeps the keys down.
    fn apply(&mut self, command: Command) {
        match command {
            Command::NoteOn { channel, note, velocity } => self.note_on(channel, note, velocity),
            Command::NoteOff { channel, note } => self.wires[key_index(note)].holders.release(channel, note),
            Command::Strike { velocity } => {
                self.note_on(0, MIDDLE_C, velocity);
                self.strike_seconds_left = Some(STRIKE_SECONDS);
            }
            Command::Mute { channel } => {
                for wire in &mut self.wires {
                    wire.holders.release_channel(channel);
                }
            }
            Command::Pressure { note: Some(note), amount, .. } => {
                self.wires[key_index(note)].pressure = amount
            }
            Command::Pressure { note: None, channel, amount } => {
                self.channels[usize::from(channel)].pressure = amount
            }
            Command::Mix { channel, gain, .. } => self.channels[usize::from(channel)].gain = gain,
            // Its modes cannot be held, so a pluck is a knock.
            Command::LetGo { mass } => {
                self.knock(&|other| if other == mass as usize { Vec3::NEG_Y } else { Vec3::ZERO });
            }
            Command::SlowMotion { speed } => self.clock.slow_motion.aim(speed),
            Command::Silence if self.is_ringing => self.fade_out.start(),
            _ => {}
        }
        if !self.is_ringing {
            self.clock.slow_motion.arrive();
        }
    }

    fn mix(&mut self, mut out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        while out.len() >= channels && self.is_ringing {
            if self.clock.tick() {
                self.tick();
                if !self.is_ringing {
                    // The clock stands still in silence, and the next note is not to repeat this tick.
                    self.clock.advance(TICK_FRAMES);
                    return;
                }
            }
            let frames =
                (out.len() / channels).min(self.clock.frames_to_tick()).min(recorder.frames_to_pose(0));
            let (now, later) = out.split_at_mut(frames * channels);
            let spans = self.run(frames);
            self.fade_out.pass(&spans, now, channels, &self.clock);

            let newest = self.newest();
            recorder.observe(0, &[spans[0], spans[1]], frames, &mut |poses| {
                self.board.add_pose(poses);
                self.wires[newest].add_heights(&mut self.past_heights);
            });
            recorder.end_stretch(frames, self.clock.speed());
            self.clock.advance(frames);
            out = later;
        }
    }

    fn is_ringing(&self) -> bool {
        self.is_ringing
    }

    fn reset(&mut self) {
        for key in self.awake.drain(..) {
            self.wires[key].clear();
        }
        self.board.clear();
        self.decimator.restart(self.substeps);
        self.is_ringing = false;
        self.fade_out = FadeOut::default();
        self.clock.slow_motion.arrive();
    }

    fn shed_load(&mut self, load: &mut Load) {
        // A string costs as much after its key is up, until the felt has stopped it.
        self.voice_limit.follow(load, self.awake.len());
        self.keep_to_voice_limit();
    }

    fn snapshot(&mut self, into: &mut Snapshot, recorder: &mut Recorder) {
        let key = self.newest();
        let wire = &self.wires[key];
        recorder.report_only_voice(into, self.is_ringing, wire.pitch_hz(), self.clock.speed());
        into.voice_limit = self.voice_limit.if_reduced();

        let voice = &mut into.voices[0];
        voice.note = Some(NOTES.start() + key as u8);
        voice.held = wire.holders.any();
        self.board.add_pose(&mut voice.poses);
        if recorder.poses_every_voice() {
            for unused in &mut into.voices[1..] {
                unused.poses.resize(self.board.masses(), [0.0; 3]);
            }
        }

        let report = &mut into.clavichord;
        report.tangent = wire.tangent;
        report.string_heights.clear();
        if self.is_ringing {
            report.string_heights.extend_from_slice(&self.past_heights);
        }
        self.past_heights.clear();
        wire.add_heights(&mut report.string_heights);
    }

    /// Presses again the keys that are down on the other.
    fn take_over(&mut self, old: &mut dyn Source) {
        let Some(old) = old.as_kind::<Self>() else { return };
        self.channels = old.channels;
        self.clock.slow_motion = old.clock.slow_motion;
        self.strike_seconds_left = old.strike_seconds_left;
        for &key in &old.awake {
            let was = &old.wires[key];
            if was.holders.any() && !old.fade_out.has_started() {
                self.wake();
                self.wires[key].holders = was.holders;
                self.strike(key, was.velocity);
            }
        }
        self.by_age.clear();
        self.by_age.extend_from_slice(&old.by_age);
    }

    fn release_from(&mut self, shape: &[[f32; 3]]) {
        self.knock(&|mass| shape.get(mass).copied().unwrap_or_default().into());
    }
}
