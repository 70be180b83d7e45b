//! Sound in a box of particles, slowly enough to watch. Lengths are in the particles' range, and times are such that
//! two of them make a spring of stiffness 1 on a mass of 1.
#![allow(missing_docs)]

mod crowd;
mod walls;

use std::f32::consts::{PI, TAU};

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use self::crowd::Crowd;
use self::walls::{MARGIN, Walls};

/// Cold, the particles lie in triangles with this side.
pub const SPACING: f32 = 0.9;
const ROW_HEIGHT: f32 = 0.779_422_9;
/// Of long waves in that lattice: the root of `3/8 a² (3 - (1 - a) / a)`.
pub const SPEED: f32 = 0.936_75;
pub const STEP: f32 = 0.35;
/// So many steps make a second, when a trace is played.
pub const PLAYED_STEPS: usize = 16_000;
/// The wall's greatest speed. Each time as much again makes sound 0.15% slower.
pub const STRENGTH: f32 = 0.005 * SPEED;
const TONE_HZ: f32 = 220.0;
/// The cells of a larger box could not be numbered in 16 bits.
const MOST_PARTICLES: u32 = 50_000;
/// The box's length over its height.
const SHAPE: f32 = 2.5;
/// The board plays its note again after this many steps.
const NOTE_STEPS: usize = 14_400;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Piston {
    Pulse,
    Tone,
    Soundboard,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weather {
    /// About how many.
    pub particles: u32,
    /// The mean square of each part of their velocities.
    pub temperature: f32,
    /// The share of energy that a wall takes.
    pub loss: f32,
    /// As shares of the box's length.
    pub mics: [f32; 2],
}

/// What the microphones have made of a pulse.
#[derive(Clone, Copy, Default)]
struct Stopwatch {
    /// How far the air has moved at each, and when that passed half of the pulse's height.
    moved: [f32; 2],
    arrivals: [Option<f32>; 2],
}

pub struct Air {
    weather: Weather,
    crowd: Crowd,
    walls: Walls,
    /// Where each particle lies when cold, and how it is squeezed there.
    homes: Vec<(Vec2, f32)>,
    rows: usize,
    piston: Option<Piston>,
    /// The board's motion, once it has been wanted.
    note: Vec<f32>,
    /// Since the piston started.
    steps: usize,
    stopwatch: Stopwatch,
    /// The measured mean square of the upward velocities, which sound does not add to.
    warmth: f32,
    noise: u64,
}

impl Air {
    pub fn new(weather: Weather) -> Self {
        let weather = Weather { particles: weather.particles.min(MOST_PARTICLES), ..weather };
        let rows = ((weather.particles as f32 * SPACING / (SHAPE * ROW_HEIGHT)).sqrt() + 0.5) as usize;
        let (rows, count) = (rows.max(2), weather.particles as usize);
        let columns = ((count + rows / 2) / rows).max(2);
        let place = |id: usize| {
            MARGIN
                + vec2(
                    SPACING * ((id / rows) as f32 + (id % rows % 2) as f32 / 2.0),
                    ROW_HEIGHT * (id % rows) as f32,
                )
        };
        let size = 2.0 * MARGIN + vec2(SPACING * (columns as f32 - 0.5), ROW_HEIGHT * (rows - 1) as f32);
        let mut air = Self {
            weather: Weather { temperature: 0.0, ..weather },
            crowd: Crowd::new((0..rows * columns).map(place), size),
            walls: Walls::new(size),
            homes: vec![Default::default(); rows * columns],
            piston: None,
            note: Vec::new(),
            steps: 0,
            stopwatch: Stopwatch::default(),
            warmth: 0.0,
            noise: 1,
            rows,
        };
        air.crowd.sort();
        air.crowd
            .particles
            .iter()
            .for_each(|it| air.homes[it.id as usize] = (it.position(), air.crowd.squeeze(it)));
        air.set(weather);
        air
    }

    /// With another number of particles, or cooled right down, it is stacked afresh.
    pub fn set(&mut self, weather: Weather) {
        let before = std::mem::replace(&mut self.weather, weather);
        if before.particles != weather.particles || (before.temperature > 0.0 && weather.temperature == 0.0) {
            self.restack();
        } else if before.temperature == 0.0 && weather.temperature > 0.0 {
            let mut random = || {
                self.noise = self.noise.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                (self.noise >> 32) as i32 as f32 / i32::MAX as f32
            };
            // Half of it goes into squeezing.
            let most = (6.0 * weather.temperature).sqrt();
            self.crowd
                .particles
                .iter_mut()
                .for_each(|it| it.state += f32x4::from([0.0, 0.0, random(), random()]) * most);
        }
        if before.mics != weather.mics && self.steps > 0 {
            self.stopwatch = Stopwatch { moved: [f32::NAN; 2], arrivals: [None; 2] };
        }
        self.walls.bounce = (1.0 - weather.loss).sqrt();
    }

    fn restack(&mut self) {
        *self = Self {
            piston: self.piston.filter(|it| *it != Piston::Pulse),
            note: std::mem::take(&mut self.note),
            ..Self::new(self.weather)
        };
    }

    /// Starts the wall afresh. Cold air is first brought to rest, so that no old echo confuses the timing.
    pub fn start(&mut self, piston: Piston) {
        if self.weather.temperature == 0.0 {
            self.restack();
        }
        if piston == Piston::Soundboard && self.note.is_empty() {
            self.note = crate::sources::clavichord::bridge_motion(NOTE_STEPS, 48_000 / PLAYED_STEPS)
                .unwrap_or(vec![0.0]);
            let fastest = self
                .note
                .windows(2)
                .fold(f32::MIN_POSITIVE, |most, pair| (pair[1] - pair[0]).abs().max(most));
            self.note.iter_mut().for_each(|place| *place *= 1.5 * STRENGTH * STEP / fastest);
        }
        (self.piston, self.steps, self.stopwatch) = (Some(piston), 0, Stopwatch::default());
    }

    pub fn size(&self) -> Vec2 {
        self.walls.size
    }

    /// How far the near and the far wall have moved.
    pub fn shifts(&self) -> [f32; 2] {
        self.walls.shifts
    }

    /// How long the wall takes to go out and back. Any quicker, and the pulse would feel that the air is grainy.
    fn pulse_time(&self) -> f32 {
        (36.0 * SPACING).max(self.walls.size.x / 4.0) / SPEED
    }

    fn pulse_height(&self) -> f32 {
        STRENGTH * self.pulse_time() / PI
    }

    fn piston_shift(&self) -> f32 {
        let (time, sine) = (self.steps as f32 * STEP, |angle: f32| f64::sin(angle.into()) as f32);
        match self.piston {
            Some(Piston::Pulse) => {
                self.pulse_height() * f32::sin(PI * (time / self.pulse_time()).min(1.0)).powi(2)
            }
            Some(Piston::Tone) => {
                let turn = TAU * TONE_HZ / PLAYED_STEPS as f32;
                STRENGTH * STEP / turn
                    * f32::sin(turn * (self.steps % PLAYED_STEPS) as f32)
                    * (turn * self.steps as f32 / 3.0).min(1.0)
            }
            Some(Piston::Soundboard) => self.note[self.steps % self.note.len()],
            None => 0.0,
        }
    }

    /// Returns what each microphone then hears: the mean speed along the box of the particles near it.
    pub fn step(&mut self) -> [f32; 2] {
        self.walls.shifts[0] = self.piston_shift();
        // The air is held at its temperature. Otherwise the walls would cool it, and so long a step would heat it.
        let wanted = self.weather.temperature;
        let warming = if wanted > 0.0 && self.warmth > 0.0 {
            0.98 + 0.02 * (wanted / self.warmth).min(4.0)
        } else {
            1.0
        };
        let (walls, mut squares) = (&mut self.walls, f32x4::ZERO);
        let ([low, high], warming) = (walls.clear_room(STEP), f32x4::from([1.0, 1.0, warming, warming]));
        let [kick, drift] = std::hint::black_box([f32x4::splat(STEP), [STEP, STEP, 0.0, 0.0].into()]);
        self.crowd.push(|state, force| {
            let state = state * warming + force * kick;
            let [.., across, down] = state.to_array();
            let moved = state + f32x4::from([across, down, across, down]) * drift;
            let is_clear = (state.simd_lt(low) | state.simd_gt(high)).none();
            let state = if is_clear { moved } else { walls.carry(state, STEP) };
            squares += state * state;
            state
        });
        walls.give_way(self.rows as f32 * SPEED / SPACING, STEP);
        (self.warmth, self.steps) = (squares.to_array()[3] / self.homes.len() as f32, self.steps + 1);

        let (heard, half) =
            (self.weather.mics.map(|share| self.hear(share * self.walls.size.x)), self.pulse_height() / 2.0);
        for ((moved, arrival), speed) in
            self.stopwatch.moved.iter_mut().zip(&mut self.stopwatch.arrivals).zip(heard)
        {
            *moved += speed * STEP;
            if *moved >= half && arrival.is_none() && self.piston == Some(Piston::Pulse) {
                *arrival = Some(self.steps as f32 * STEP - (*moved - half) / speed);
            }
        }
        heard
    }

    /// Weights that fall off over whole columns are centred exactly on the microphone.
    fn mic_reach(&self) -> f32 {
        SPACING * (0.015 * self.walls.size.x).ceil().max(2.0)
    }

    fn hear(&self, x: f32) -> f32 {
        let (reach, mut sum, mut total) = (self.mic_reach(), 0.0, f32::MIN_POSITIVE);
        for particle in self.crowd.between(x - reach, x + reach) {
            let [place, _, speed, _] = particle.state.to_array();
            let slope = reach - (place - x).abs();
            // Twice its part above zero, with no branch.
            let weight = slope + slope.abs();
            (sum, total) = (sum + weight * speed, total + weight);
        }
        sum / total
    }

    /// The time that the latest pulse took from the nearer microphone to the further, once it has.
    pub fn delay(&self) -> Option<f32> {
        Some((self.stopwatch.arrivals[1]? - self.stopwatch.arrivals[0]?).abs())
    }

    /// How large the jitter in a microphone is, against the wall's greatest speed.
    pub fn noisiness(&self) -> f32 {
        (self.warmth * SPACING / (1.5 * self.mic_reach() * self.rows as f32)).sqrt() / STRENGTH
    }

    /// Each particle's number, position and velocity; its place when cold; and how much more it is squeezed than there.
    pub fn particles(&mut self) -> Vec<(usize, [Vec2; 3], f32)> {
        self.crowd.sort();
        self.crowd
            .particles
            .iter()
            .map(|particle| {
                let (home, usual) = self.homes[particle.id as usize];
                (
                    particle.id as usize,
                    [particle.position(), particle.velocity(), home],
                    self.crowd.squeeze(particle) - usual,
                )
            })
            .collect()
    }

    /// The number of one in the middle.
    pub fn marked(&self) -> usize {
        self.homes.len() / self.rows / 2 * self.rows + self.rows / 2
    }
}
