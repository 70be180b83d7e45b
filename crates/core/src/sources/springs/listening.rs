//! Turns what a kernel read at each pickup into the samples of a voice's tracks.

use wide::f32x4;

use super::world::World;
use crate::dsp::decimator::Decimator;
use crate::dsp::simd::LANES;
use crate::patch::Sense;

/// What one pickup remembers, to find an acceleration.
#[derive(Clone, Copy, Default)]
struct Memory {
    /// `None` until the first step, since a voice may wake up already moving.
    velocity: Option<f32>,
    acceleration: f32,
}

pub struct Listening(Vec<Memory>);

impl Listening {
    pub fn new(pickups: usize) -> Self {
        Self(vec![Memory::default(); pickups])
    }

    pub fn forget(&mut self) {
        self.0.fill(Memory::default());
    }

    /// `heard` has what each pickup read after each step, in this voice's `lane`. The steps are `seconds` long.
    pub fn feed(
        &mut self,
        decimator: &mut Decimator,
        heard: &[f32x4],
        lane: usize,
        seconds: f32,
        world: &World,
    ) {
        let pickups = &world.tuning.pickups;
        // Dividing by the note's angular frequency makes the note equally loud in all three senses.
        let per_radian = world.tuning.now.fundamental.recip() as f32;
        // In slow motion one step changes a velocity by little more than its rounding, so several are averaged.
        let share = world.clock.speed() as f32;
        decimator.extend(heard.len() / pickups.len());
        for (number, (pickup, memory)) in pickups.iter().zip(&mut self.0).enumerate() {
            let readings =
                heard.chunks_exact(pickups.len()).map(|heard| heard[number].as_array()[lane % LANES]);
            let steps = decimator.newest(pickup.track.into()).iter_mut().zip(readings);
            if pickup.sense == Sense::Acceleration {
                let scale = per_radian * per_radian / seconds;
                for (sample, velocity) in steps {
                    let change = velocity - memory.velocity.replace(velocity).unwrap_or(velocity);
                    memory.acceleration += (change * scale - memory.acceleration) * share;
                    *sample += memory.acceleration;
                }
            } else {
                let scale = if pickup.sense == Sense::Velocity { per_radian } else { 1.0 };
                for (sample, reading) in steps {
                    *sample += reading * scale;
                }
            }
        }
    }
}
