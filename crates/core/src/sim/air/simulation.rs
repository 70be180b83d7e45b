//! The box as a whole: its settings, its thermostat and its step.

use std::hint::black_box;

use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};
use wide::f32x4;

use super::constants::{SPACING, SPEED, STEP, STRENGTH};
use super::microphones::{self, PulseTimer};
use super::particles::Particles;
use super::piston::{Piston, Pulse, soundboard_shifts, tone_shift};
use super::walls::{MARGIN, Walls};

/// The height of a triangle of the cold lattice.
const ROW_HEIGHT: f32 = 0.779_422_9;
/// The cells of a larger box could not be numbered in 16 bits.
const MOST_PARTICLES: u32 = 50_000;
/// The box's length over its height.
const ASPECT_RATIO: f32 = 2.5;

/// The settings of an [`Air`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AirSettings {
    /// About how many particles there are, up to 50,000. The box is sized to hold them in whole rows.
    pub particles: u32,
    /// The mean square of each part of their velocities. At zero they lie in a lattice, and at 0.15 they are a gas.
    pub temperature: f32,
    /// The share of energy that a wall takes from a bounce or an echo, from 0 to 1.
    pub loss: f32,
    /// Where the two microphones are, as shares of the box's length from the left wall.
    pub mics: [f32; 2],
}

/// Where a particle lies when the air is cold, and how it is squeezed there.
#[derive(Clone, Copy, Default)]
struct Home {
    position: Vec2,
    squeeze: f32,
}

/// A box of particles with a moving wall and two microphones.
///
/// x runs along the box from the moving wall, and y across it. The same calls always give the same motion.
pub struct Air {
    settings: AirSettings,
    particles: Particles,
    walls: Walls,
    /// One for each particle, by its id.
    homes: Vec<Home>,
    rows: usize,
    piston: Option<Piston>,
    /// The soundboard's motion, once it has been wanted.
    soundboard_shifts: Vec<f32>,
    /// The steps since the piston started.
    steps: usize,
    /// There is one only while a pulse can be timed.
    timer: Option<PulseTimer>,
    /// The mean square of the velocities across the box, which sound does not add to.
    measured_temperature: f32,
    random: fastrand::Rng,
}

impl Air {
    /// A box whose particles are stacked in a lattice, and whose walls are still.
    pub fn new(settings: AirSettings) -> Self {
        let settings = AirSettings { particles: settings.particles.min(MOST_PARTICLES), ..settings };
        let exact_rows = (settings.particles as f32 * SPACING / (ASPECT_RATIO * ROW_HEIGHT)).sqrt();
        let rows = ((exact_rows + 0.5) as usize).max(2);
        let columns = ((settings.particles as usize + rows / 2) / rows).max(2);
        let size = 2.0 * MARGIN + vec2(SPACING * (columns as f32 - 0.5), ROW_HEIGHT * (rows - 1) as f32);

        let positions = (0..rows * columns).map(|id| lattice_position(id / rows, id % rows));
        let mut particles = Particles::new(positions, size);
        particles.sort();
        let mut homes = vec![Home::default(); rows * columns];
        for particle in &particles.list {
            homes[particle.id as usize] =
                Home { position: particle.position(), squeeze: particles.squeeze(particle) };
        }
        let mut air = Self {
            settings: AirSettings { temperature: 0.0, ..settings },
            particles,
            walls: Walls::new(size),
            homes,
            rows,
            piston: None,
            soundboard_shifts: Vec::new(),
            steps: 0,
            timer: None,
            measured_temperature: 0.0,
            random: fastrand::Rng::with_seed(1),
        };
        air.set(settings);
        air
    }

    /// Changes the settings. With another number of particles, or cooled right down, the air is stacked afresh.
    /// Moving a microphone while a pulse is under way cancels its timing.
    pub fn set(&mut self, settings: AirSettings) {
        let before = std::mem::replace(&mut self.settings, settings);
        let has_frozen = before.temperature > 0.0 && settings.temperature == 0.0;
        if before.particles != settings.particles || has_frozen {
            self.restack();
        } else if before.temperature == 0.0 && settings.temperature > 0.0 {
            self.add_random_velocities();
        }
        if before.mics != settings.mics && self.steps > 0 {
            self.timer = None;
        }
        self.walls.restitution = (1.0 - settings.loss).sqrt();
    }

    /// Gives the particles twice the temperature, since half of it goes into squeezing.
    fn add_random_velocities(&mut self) {
        // A value spread evenly within ±limit has a mean square of limit² / 3.
        let limit = (6.0 * self.settings.temperature).sqrt();
        for particle in &mut self.particles.list {
            let [along, across] = std::array::from_fn(|_| 2.0 * self.random.f32() - 1.0);
            particle.state += f32x4::from([0.0, 0.0, along, across]) * limit;
        }
    }

    /// A tone or the soundboard starts again, and a pulse does not.
    fn restack(&mut self) {
        *self = Self {
            piston: self.piston.filter(|piston| *piston != Piston::Pulse),
            soundboard_shifts: std::mem::take(&mut self.soundboard_shifts),
            ..Self::new(self.settings)
        };
    }

    /// Starts the wall afresh. Cold air is first brought to rest, so that no old echo confuses the timing.
    pub fn start(&mut self, piston: Piston) {
        if self.settings.temperature == 0.0 {
            self.restack();
        }
        if piston == Piston::Soundboard && self.soundboard_shifts.is_empty() {
            self.soundboard_shifts = soundboard_shifts();
        }
        self.piston = Some(piston);
        self.steps = 0;
        self.timer = (piston == Piston::Pulse).then(PulseTimer::default);
    }

    /// Advances by [`STEP`]. Returns what each microphone then hears: the mean speed along the box of the particles
    /// near it.
    pub fn step(&mut self) -> [f32; 2] {
        let length = self.walls.size.x;
        let pulse = Pulse::for_box(length);
        self.walls.shifts[0] = match self.piston {
            Some(Piston::Pulse) => pulse.shift(self.steps),
            Some(Piston::Tone) => tone_shift(self.steps),
            Some(Piston::Soundboard) => self.soundboard_shifts[self.steps % self.soundboard_shifts.len()],
            None => 0.0,
        };
        self.move_particles();
        let impedance = self.rows as f32 * SPEED / SPACING;
        self.walls.give_way(impedance, STEP);
        self.steps += 1;

        let reach = microphones::reach(length);
        let heard = self.settings.mics.map(|share| microphones::hear(&self.particles, share * length, reach));
        if let Some(timer) = &mut self.timer {
            timer.observe(heard, self.steps as f32 * STEP, pulse.height());
        }
        heard
    }

    /// One step of symplectic Euler, which also measures the temperature.
    fn move_particles(&mut self) {
        let factor = self.thermostat_factor();
        let thermostat = f32x4::from([1.0, 1.0, factor, factor]);
        let [low, high] = self.walls.untouched_states(STEP);
        // These are hidden from the compiler, or V8 would build them afresh at each use.
        let [kick, drift] = black_box([f32x4::splat(STEP), f32x4::from([STEP, STEP, 0.0, 0.0])]);
        let walls = &mut self.walls;
        let mut squares = f32x4::ZERO;
        self.particles.update(|state, force| {
            let kicked = state * thermostat + force * kick;
            let [.., along, across] = kicked.to_array();
            let drifted = kicked + f32x4::from([along, across, along, across]) * drift;
            let is_clear_of_walls = (kicked.simd_lt(low) | kicked.simd_gt(high)).none();
            let next = if is_clear_of_walls { drifted } else { walls.move_particle(kicked, STEP) };
            squares += next * next;
            next
        });
        self.measured_temperature = squares.to_array()[3] / self.homes.len() as f32;
    }

    /// The factor on every velocity that draws the air toward its temperature. Without it the walls would cool the
    /// air, and so long a step would heat it.
    fn thermostat_factor(&self) -> f32 {
        let wanted = self.settings.temperature;
        if wanted > 0.0 && self.measured_temperature > 0.0 {
            0.98 + 0.02 * (wanted / self.measured_temperature).min(4.0)
        } else {
            1.0
        }
    }

    /// The box's length and height, with its walls in their usual places.
    pub fn size(&self) -> Vec2 {
        self.walls.size
    }

    /// How far the left and the right wall are to the right of their usual places.
    pub fn shifts(&self) -> [f32; 2] {
        self.walls.shifts
    }

    /// The time that the latest pulse took from the nearer microphone to the further, once it has reached both.
    pub fn delay(&self) -> Option<f32> {
        self.timer?.delay()
    }

    /// The root mean square of the noise that heat makes in a microphone, as a multiple of [`STRENGTH`].
    pub fn noisiness(&self) -> f32 {
        // Under its sloping weights, a microphone averages as if over a strip 1.5 reaches wide.
        let strip = 1.5 * microphones::reach(self.walls.size.x);
        (self.measured_temperature * SPACING / (strip * self.rows as f32)).sqrt() / STRENGTH
    }

    /// Every particle, in no fixed order, as `(id, [position, velocity, home], squeeze)`.
    ///
    /// Its id stays with it. Its home is where it lies when the air is cold, and its squeeze is how much harder its
    /// neighbours push on it than they do there.
    pub fn particles(&mut self) -> Vec<(usize, [Vec2; 3], f32)> {
        self.particles.sort();
        let mut described = Vec::with_capacity(self.homes.len());
        for particle in &self.particles.list {
            let id = particle.id as usize;
            let home = self.homes[id];
            let squeeze = self.particles.squeeze(particle) - home.squeeze;
            described.push((id, [particle.position(), particle.velocity(), home.position], squeeze));
        }
        described
    }

    /// The id of a particle whose home is in the middle of the box, for a picture to mark.
    pub fn marked(&self) -> usize {
        let columns = self.homes.len() / self.rows;
        columns / 2 * self.rows + self.rows / 2
    }
}

/// Every second row is shifted by half a spacing.
fn lattice_position(column: usize, row: usize) -> Vec2 {
    MARGIN + vec2(SPACING * (column as f32 + (row % 2) as f32 / 2.0), ROW_HEIGHT * row as f32)
}
