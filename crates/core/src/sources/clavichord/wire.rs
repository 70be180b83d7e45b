//! One key, its tangent and its string.
//!
//! The string's masses move only up and down. Its springs share one tension, which grows with the string's whole
//! length: in real wire a stretch spreads far faster than a sideways wave does. That leaves only sideways waves to
//! limit the step, so each can cross nearly a whole spring in one, and then the partials of a row of beads are harmonic.
//!
//! Heights are in normal key depths, from the string at rest.

use std::f64::consts::PI;

use wide::f32x4;

use super::board::Board;
use super::keyboard::{Channel, Holders};
use crate::dsp::notes::note_hz;

/// A snapshot gives a string's height at this many points.
pub const DRAWN_POINTS: usize = 41;
/// The tangent is under this one of them.
pub const POINT_OVER_TANGENT: usize = 8;

/// How far the tangent lifts the string at normal depth.
const DEPTH_METRES: f32 = 0.003;
/// The share by which that raises the tension, and the depth at full pressure. Together they make 20 cents.
const TIGHTENING: f32 = 0.009;
const DEEPEST: f32 = 1.9;
/// The tangent's height with the key up.
pub const AT_REST: f32 = -0.35;
/// The share of a spring that a wave crosses in a step. It leaves room for this much more tension.
const COURANT: f64 = 0.92;
const MOST_TENSION: f32 = 1.12;
const MOST_SPRINGS: usize = 160;
/// The root of tension times mass per metre, at A3, in kg/s: thin brass at about 30 N. Lower strings are thicker.
const IMPEDANCE: f64 = 0.1;
/// As `internal_friction`, in seconds.
const FRICTION: f32 = 2.2e-8;
/// The felt's drag, against the time that a wave takes to cross it. With more, waves would bounce off its edge.
const FELT: f32 = 3.0;
/// In depths a second: the tangent's speed at full velocity, and as it drops for a repeated note.
const FASTEST: f32 = 260.0;
/// In 1/s: how quickly a finger leans or lifts.
const FINGER: f32 = 80.0;
/// A string whose gain is less than this feels the bridge as if it were this.
const LEAST_FELT_GAIN: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
enum Stroke {
    /// On its way down to strike again.
    Resetting,
    /// Thrown, so that even the shortest tap sounds.
    Striking,
    Following,
}

pub struct Wire {
    /// The tangent's height.
    pub tangent: f32,
    /// The aftertouch on this key alone, and the velocity of its latest note.
    pub pressure: f32,
    pub velocity: f32,
    stroke: Stroke,
    pub holders: Holders,
    /// Where the finger wants the tangent, and where it has got the key to.
    wanted: f32,
    finger: f32,
    /// Its channel's volume, and where that has got to. The string acts on the board as if it swung this many times as
    /// wide, and feels the board that many times less. So its pitch and its decay stay as they were.
    wanted_gain: f32,
    gain: f32,
    /// From the hitch pin to the bridge.
    heights: Vec<f32>,
    speeds: Vec<f32>,
    /// A zero, and then each spring's slope as its friction feels it.
    slopes: Vec<f32>,
    /// The mass that the tangent is under. Those before it lie in the felt.
    struck: usize,
    hz: f64,
    /// Springs a second, at normal depth.
    wave_speed: f32,
    /// Turns the sum of the slopes' squares into tension.
    stretchiness: f32,
    /// Against that at normal depth.
    tension: f32,
    /// On the bridge, for a slope of 1.
    newtons: f32,
    /// The share of its speed that the air takes in a second.
    drag: f32,
}

/// Four values from `first` on.
fn four(list: &[f32], first: usize) -> f32x4 {
    list[first..].first_chunk::<4>().map_or(f32x4::ZERO, |&four| four.into())
}

impl Wire {
    /// `tuned_to` is the key's frequency in the patch's own tuning, which a wire can follow for a fifth either way.
    pub fn new(note: u8, tuned_to: Option<f64>, step_rate: f64, board: &Board) -> Self {
        let usual_hz = note_hz(note);
        let hz =
            tuned_to.filter(|&hz| hz > 0.0).map_or(usual_hz, |hz| hz.max(usual_hz / 1.5).min(usual_hz * 1.5));
        let impedance = (IMPEDANCE * (220.0 / hz).sqrt().sqrt()).min(board.heaviest_string());
        // A tuner makes up for the bridge, without ever knowing it.
        let tuned_hz = hz * (1.0 + board.flattening(hz, impedance));
        let sounding = ((COURANT * step_rate / (2.0 * tuned_hz)) as usize).min(MOST_SPRINGS);
        let springs = (sounding + sounding / 5).next_multiple_of(4);
        let wave_speed = step_rate * (PI * tuned_hz / step_rate).sin() / (PI / (2 * sounding) as f64).sin();
        let struck = springs - sounding;
        Self {
            tangent: AT_REST,
            pressure: 0.0,
            velocity: 0.0,
            stroke: Stroke::Following,
            holders: Holders::default(),
            wanted: AT_REST,
            finger: AT_REST,
            wanted_gain: 1.0,
            gain: 1.0,
            heights: vec![0.0; springs + 1],
            speeds: vec![0.0; springs + 1],
            slopes: vec![0.0; springs + 1],
            wave_speed: wave_speed as f32,
            stretchiness: TIGHTENING / (1.0 / struck as f32 + 1.0 / sounding as f32),
            tension: 1.0,
            newtons: (impedance * wave_speed) as f32 * DEPTH_METRES,
            drag: (0.8 + hz / 600.0) as f32,
            struck,
            hz,
        }
    }

    pub fn strike(&mut self, velocity: f32) {
        self.stroke = Stroke::Resetting;
        self.velocity = velocity;
        self.pressure = 0.0;
    }

    /// For a string at rest, whose level need not glide.
    pub fn start_at_gain_of(&mut self, channels: &[Channel]) {
        self.follow_gain(channels);
        self.gain = self.wanted_gain;
    }

    fn follow_gain(&mut self, channels: &[Channel]) {
        if let Some(loudest) = self.holders.channels().map(|channel| channels[channel].gain).reduce(f32::max)
        {
            self.wanted_gain = loudest;
        }
    }

    /// Takes up how hard the key is pressed and how loud it is, from the channels that hold it.
    pub fn follow_finger(&mut self, channels: &[Channel]) {
        self.follow_gain(channels);
        let hardest = self.holders.channels().map(|channel| channels[channel].pressure).reduce(f32::max);
        self.wanted = match hardest {
            Some(pressure) => 1.0 + (DEEPEST - 1.0) * pressure.max(self.pressure),
            None => AT_REST,
        };
    }

    /// Returns the tangent's speed. The string slows it as it rises.
    fn move_key(&mut self, seconds: f32) -> f32 {
        self.finger += (self.wanted - self.finger) * FINGER * seconds;
        let speed = match self.stroke {
            Stroke::Resetting => -FASTEST,
            Stroke::Striking => FASTEST * self.velocity.max(0.08) * (1.0 - self.tangent).min(1.0),
            Stroke::Following => {
                (self.finger - self.tangent) * FINGER.max(FASTEST * self.velocity * self.wanted.min(1.0))
            }
        };
        self.tangent += speed * seconds;
        match self.stroke {
            Stroke::Resetting if self.tangent < AT_REST => self.stroke = Stroke::Striking,
            Stroke::Striking if self.tangent > 0.99 || (!self.holders.any() && self.tangent > 0.8) => {
                self.stroke = Stroke::Following;
                self.finger = 1.0;
            }
            _ => {}
        }
        speed
    }

    /// With the bridge at this many metres. Returns the newtons with which the string pulls it up.
    pub fn step(&mut self, bridge: f32, seconds: f32) -> f32 {
        let tangent_speed = self.move_key(seconds);
        let last = self.heights.len() - 1;
        if self.gain != self.wanted_gain {
            self.glide_gain(seconds);
        }
        self.heights[last] = bridge / (DEPTH_METRES * self.gain.max(LEAST_FELT_GAIN));
        self.measure_slopes();
        self.move_masses(seconds);

        // The hitch pin holds the first mass.
        self.heights[0] = 0.0;
        self.speeds[0] = 0.0;
        // The tangent can only push.
        if self.heights[self.struck] < self.tangent {
            self.heights[self.struck] = self.tangent;
            self.speeds[self.struck] = tangent_speed;
        }
        -self.newtons * self.tension * self.slopes[last] * self.gain
    }

    fn glide_gain(&mut self, seconds: f32) {
        let left_to_go = (self.wanted_gain - self.gain) * (1.0 - FINGER * seconds);
        self.gain = if left_to_go.abs() < 1e-3 { self.wanted_gain } else { self.wanted_gain - left_to_go };
    }

    /// Finds each spring's slope, and from them all the tension.
    #[inline(always)]
    fn measure_slopes(&mut self) {
        let (heights, speeds) = (&self.heights[..], &self.speeds[..]);
        let mut squares = f32x4::ZERO;
        for (first, slopes) in (0..).step_by(4).zip(self.slopes[1..].as_chunks_mut::<4>().0) {
            let slope = four(heights, first + 1) - four(heights, first);
            let steepening = four(speeds, first + 1) - four(speeds, first);
            squares += slope * slope;
            *slopes = (slope + steepening * FRICTION).to_array();
        }
        let stretched = 1.0 + self.stretchiness * squares.reduce_add();
        self.tension = (stretched / (1.0 + TIGHTENING)).min(MOST_TENSION);
    }

    #[inline(always)]
    fn move_masses(&mut self, seconds: f32) {
        let pull = self.tension * self.wave_speed * self.wave_speed * seconds;
        let felt = FELT * self.wave_speed * seconds / self.struck as f32;
        let loss_in_felt = f32x4::splat(felt / (1.0 + felt));
        let loss_in_air = f32x4::splat(self.drag * seconds);

        let slopes = &self.slopes[..];
        let heights = self.heights.as_chunks_mut::<4>().0.iter_mut();
        let speeds = self.speeds.as_chunks_mut::<4>().0;
        let mut past_tangent = f32x4::from([0.0, 1.0, 2.0, 3.0]) - self.struck as f32;
        for (first, (height, speed)) in (0..).step_by(4).zip(heights.zip(speeds)) {
            let pushed = f32x4::from(*speed) + (four(slopes, first + 1) - four(slopes, first)) * pull;
            let loss = past_tangent.simd_lt(f32x4::ZERO).select(loss_in_felt, loss_in_air);
            let slowed = pushed - pushed * loss;
            *speed = slowed.to_array();
            *height = (f32x4::from(*height) + slowed * seconds).to_array();
            past_tangent += f32x4::splat(4.0);
        }
    }

    /// In proportion to the energy of its motion.
    pub fn squared_speeds(&self) -> f32 {
        self.speeds.iter().map(|speed| speed * speed).sum()
    }

    /// Whether it has come to rest with its key up. If so, it is put exactly there.
    pub fn fall_asleep_if_spent(&mut self) -> bool {
        let is_up = !self.holders.any() && self.stroke == Stroke::Following && self.tangent < 0.98 * AT_REST;
        // Other strings shake it a little through the bridge, for ever.
        let bridge = self.heights[self.heights.len() - 1].abs();
        let is_spent = is_up && self.heights.iter().all(|height| height.abs() < 2e-5 + 10.0 * bridge);
        if is_spent {
            self.clear();
        }
        is_spent
    }

    pub fn clear(&mut self) {
        self.heights.fill(0.0);
        self.speeds.fill(0.0);
        self.tangent = AT_REST;
        self.finger = AT_REST;
        self.wanted = AT_REST;
        self.stroke = Stroke::Following;
        self.holders = Holders::default();
        self.tension = 1.0;
    }

    /// That of its sounding part, at the tension that the tangent now gives it.
    pub fn pitch_hz(&self) -> f64 {
        let lift = if self.tangent > 0.0 { self.tangent } else { 1.0 };
        self.hz * f64::from((1.0 + TIGHTENING * lift * lift) / (1.0 + TIGHTENING)).sqrt()
    }

    /// Adds its heights at [`DRAWN_POINTS`] places to a list, if there is room.
    pub fn add_heights(&self, list: &mut Vec<f32>) {
        let springs = self.heights.len() - 1;
        let room = list.capacity() - list.len();
        for point in (0..DRAWN_POINTS).take(room) {
            let place = match point.checked_sub(POINT_OVER_TANGENT) {
                Some(past_tangent) => {
                    let sounding_points = (DRAWN_POINTS - 1 - POINT_OVER_TANGENT) as f32;
                    self.struck as f32 + (past_tangent * (springs - self.struck)) as f32 / sounding_points
                }
                None => (point * self.struck) as f32 / POINT_OVER_TANGENT as f32,
            };
            let near = self.heights[place as usize];
            let far = self.heights[(place as usize + 1).min(springs)];
            list.push(near + (far - near) * place.fract());
        }
    }
}
