//! One mesh of a solid, retuned so that its fundamental turns one radian in unit time, with a whole mass of 1.

use std::f64::consts::TAU;

use glam::{DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::cells::Cells;
use super::error::{Cause, SolidError};
use super::lattice::Lattice;
use super::loud_partials::LoudPartial;
use super::pickup::{Pickup, reading, remove_mode};
use crate::compile::{Mode, modes};
use crate::rigid::Rigid;

/// How many of the lowest modes are found. A symmetric mesh has several of one frequency.
const MODES_FOUND: usize = 6;
/// The loudest overtones are looked for among so many.
const MODES_SEARCHED: usize = 64;
/// Modes within this ratio, which is two cents, count as having one frequency.
const SAME_FREQUENCY: f64 = 1.0012;
/// A coarse mesh's modes are not heard within this share of a loud partial, which they would swell or cancel.
const CLASHING_SHARE: f32 = 0.01;
/// A coarse mesh's modes within this ratio of its fundamental are not heard. They would beat with it, as the finest
/// mesh's do not.
const BEATING_FREQUENCY: f64 = 1.12;
/// So many of a coarse mesh's overtones are made equally strong, if it has so many with `FAINT_SHARE` of the strongest. A mesh
/// with more modes than were searched gets the smaller number, or one of the unsearched would stand out instead.
const EQUAL_OVERTONES: [usize; 2] = [5, 2];
const FAINT_SHARE: f32 = 0.01;
const POWER_ROUNDS: usize = 80;
/// Those rounds come this near to the fastest mode, or nearer.
const POWER_MARGIN: f64 = 1.03;

/// A spring that is taken as linear.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct LinearSpring {
    pub ends: [u32; 2],
    /// Its direction times the root of its stiffness, and a zero to fill a SIMD vector.
    pub axis: [f32; 4],
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Level {
    pub lattice: Lattice,
    pub rigid: Rigid,
    /// They are padded to whole fours with springs of no stiffness.
    pub springs: Vec<LinearSpring>,
    /// The fundamental before retuning, in rad/s, at a size of 1 m and a speed of sound of 1 m/s.
    pub frequency: f64,
    /// The fastest mode, as a multiple of the fundamental.
    pub top: f64,
    /// Gershgorin's looser bound on that, which an engine goes by.
    pub top_bound: f64,
    /// How each mass moves in the fundamental.
    pub shape: Vec<Vec3>,
    /// Where the pickup is.
    pub microphone: DVec3,
    /// What the pickup reads from the fundamental. It is the same at every level.
    pub fundamental_gain: f32,
    /// The pickup's weights for all other motion.
    pub overtone_weights: Vec<Vec3>,
    /// The mass at which a push moves the fundamental most, and the direction of that push.
    pub sweet_spot: (usize, Vec3),
    /// Only the finest mesh has any. They are not among the overtones that its pickup hears.
    pub loud_partials: Vec<LoudPartial>,
}

impl Level {
    /// A coarse mesh is given the finest one, whose loudness it copies.
    pub fn new(cells: &Cells, finest: Option<&Self>) -> Result<Self, SolidError> {
        let lattice = Lattice::new(cells);
        let total_mass: f64 = lattice.masses.iter().sum();
        let modes = lowest_modes(&lattice, if finest.is_some() { MODES_SEARCHED } else { MODES_FOUND })?;
        let modes_within = |ratio: f64| &modes[..modes.partition_point(|mode| mode.hz < ratio * modes[0].hz)];

        let positions: Vec<Vec3> = lattice.positions.iter().map(|position| position.as_vec3()).collect();
        let masses: Vec<f32> = lattice.masses.iter().map(|&mass| mass as f32).collect();
        let rigid = Rigid::new(&positions, &masses);

        let pickup = Pickup::best(&lattice, modes_within(SAME_FREQUENCY));
        let mut overtone_weights = pickup.weights.clone();
        rigid.remove_from_weights(&mut overtone_weights);
        for mode in modes_within(if finest.is_some() { BEATING_FREQUENCY } else { SAME_FREQUENCY }) {
            remove_mode(&mut overtone_weights, mode, &rigid.shares);
        }
        let loud_partials = finest.map_or(&[][..], |finest| &finest.loud_partials);
        for mode in &modes {
            let ratio = (mode.hz / modes[0].hz) as f32;
            if loud_partials.iter().any(|partial| (ratio / partial.frequency - 1.0).abs() < CLASHING_SHARE) {
                remove_mode(&mut overtone_weights, mode, &rigid.shares);
            }
        }
        if finest.is_some() {
            even_out(&mut overtone_weights, &modes, &rigid.shares);
        }

        let frequency = TAU * modes[0].hz;
        let mut springs = Vec::new();
        let mut stiffness_per_mass = vec![0.0; positions.len()];
        for &([from, to], stiffness) in &lattice.springs {
            let stiffness = stiffness / (total_mass * frequency * frequency);
            let axis = (positions[to] - positions[from]).normalize() * stiffness.sqrt() as f32;
            springs.push(LinearSpring { ends: [from as u32, to as u32], axis: axis.extend(0.0).into() });
            for end in [from, to] {
                stiffness_per_mass[end] += stiffness * total_mass / lattice.masses[end];
            }
        }
        springs.resize(springs.len().next_multiple_of(4), LinearSpring::default());

        Ok(Self {
            top: POWER_MARGIN * fastest_mode(&springs, &rigid.shares),
            top_bound: (2.0 * stiffness_per_mass.into_iter().fold(0.0, f64::max)).sqrt(),
            fundamental_gain: finest.map_or(pickup.gain, |finest| finest.fundamental_gain),
            sweet_spot: pickup.sweet_spot(),
            microphone: pickup.position,
            shape: pickup.fundamental,
            overtone_weights,
            lattice,
            rigid,
            springs,
            frequency,
            loud_partials: Vec::new(),
        })
    }

    /// Finds the overtones that the pickup hears best, which from now on are played apart from the mesh.
    pub fn set_loud_partials_apart(&mut self) -> Result<(), SolidError> {
        let modes = lowest_modes(&self.lattice, MODES_SEARCHED)?;
        let partial_of = |alike: &[Mode]| {
            let frequency = (alike[0].hz / modes[0].hz) as f32;
            let mut swings = vec![Vec3::ZERO; self.shape.len()];
            for mode in alike {
                let gain = reading(&self.overtone_weights, mode) / frequency;
                for (swing, &part) in swings.iter_mut().zip(&mode.shape) {
                    *swing += gain * Vec3::from(part);
                }
            }
            LoudPartial { frequency, swings }
        };
        let mut overtones: Vec<(LoudPartial, &[Mode])> = modes
            .chunk_by(|a, b| b.hz < SAME_FREQUENCY * a.hz)
            .skip(1)
            .map(|alike| (partial_of(alike), alike))
            .collect();
        while self.loud_partials.len() < LoudPartial::MOST {
            let loudness = |index: &usize| overtones[*index].0.loudness();
            let loudest = (0..overtones.len()).max_by(|a, b| loudness(a).total_cmp(&loudness(b)));
            let Some((partial, alike)) = loudest.map(|index| overtones.swap_remove(index)) else { break };
            for mode in alike {
                remove_mode(&mut self.overtone_weights, mode, &self.rigid.shares);
            }
            self.loud_partials.push(partial);
        }
        Ok(())
    }
}

/// A coarse mesh's overtones stand in for very many faint ones. So its strongest are turned down until several share the
/// power, or one alone could become the object's loudest partial.
fn even_out(weights: &mut [Vec3], modes: &[Mode], shares: &[f32]) {
    let groups: Vec<&[Mode]> = modes.chunk_by(|a, b| b.hz < SAME_FREQUENCY * a.hz).collect();
    // After a kick under the pickup a higher mode swings less, and it dies sooner too.
    let strength_of = |alike: &&[Mode]| {
        alike.iter().map(|mode| reading(weights, mode).powi(2) / mode.hz.powf(1.5) as f32).sum()
    };
    let strengths: Vec<f32> = groups.iter().map(strength_of).collect();
    let equal = EQUAL_OVERTONES[usize::from(modes.len() >= MODES_SEARCHED)];
    let mut sorted = strengths.clone();
    sorted.sort_by(|a, b| b.total_cmp(a));
    let Some(&most) = sorted.iter().take(equal).rfind(|&&strength| strength > FAINT_SHARE * sorted[0]) else {
        return;
    };
    for (alike, strength) in groups.into_iter().zip(strengths).filter(|&(_, strength)| strength > most) {
        let mut without = weights.to_vec();
        for mode in alike {
            remove_mode(&mut without, mode, shares);
        }
        for (weight, without) in weights.iter_mut().zip(without) {
            *weight = without.lerp(*weight, (most / strength).sqrt());
        }
    }
}

/// With a whole mass of 1.
fn lowest_modes(lattice: &Lattice, count: usize) -> Result<Vec<Mode>, Cause> {
    let density = lattice.masses.iter().sum::<f64>().recip();
    modes(&lattice.patch("", 1.0, density, density), count).map_err(|error| Cause::NoModes(Box::new(error)))
}

/// The frequency of the fastest mode, by the power method. Gershgorin's bound is up to twice too high for a solid.
fn fastest_mode(springs: &[LinearSpring], masses: &[f32]) -> f64 {
    // The first motion shares no symmetry with any mesh, so it holds some of every mode.
    let irrational = Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);
    let mut motion: Vec<Vec3> =
        (0..masses.len()).map(|mass| (irrational * (mass * mass + 1) as f32).fract() - 0.5).collect();
    let mut square = 1.0_f32;
    for _ in 0..POWER_ROUNDS {
        let mut next = vec![Vec3::ZERO; masses.len()];
        for spring in springs {
            let [from, to] = spring.ends.map(|end| end as usize);
            let axis = Vec3::from_slice(&spring.axis);
            let force = axis * axis.dot(motion[to] - motion[from]) / square;
            next[from] -= force / masses[from];
            next[to] += force / masses[to];
        }
        square = next.iter().zip(masses).map(|(part, mass)| mass * part.length_squared()).sum::<f32>().sqrt();
        motion = next;
    }
    square.sqrt().into()
}
