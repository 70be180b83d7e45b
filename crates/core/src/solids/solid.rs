//! A shape in a material and at a size, meshed at three levels of detail.

use std::f64::consts::TAU;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::cells::Cells;
use super::error::{Cause, SolidError};
use super::lattice::{Lattice, TETRAHEDRA_PER_CUBE};
use super::level::Level;
use super::losses::Losses;
use super::material::Material;
use super::shape::Shape;
use super::survey::{Survey, TRIAL_SECONDS};
use crate::compile::compile;
use crate::dsp::substeps::COURANT;
use crate::exciter::Mallet;
use crate::patch::{Mic, Patch};

/// The limits on the finest mesh when the caller does not choose its resolution.
const MOST_AUTOMATIC_CUBES: usize = 72;
const MOST_AUTOMATIC_RESOLUTION: usize = 16;
/// Spring updates in each sample of middle C, as a patch: about a third of one core.
const MOST_WORK: f64 = 1200.0;
const MIDDLE_C_RADIANS_PER_SAMPLE: f64 = TAU * 261.63 / 48_000.0;
/// The limits when the caller does choose, which keep the patch within those of its format.
const MOST_CUBES: usize = 1000;
const MOST_RESOLUTION: usize = 48;
/// How many times fewer cubes the middle level has than the finest.
const COARSENING: usize = 5;
/// About how far the blow that measures a patch's level swings it, as a share of its size.
const TRIAL_SWING: f64 = 1e-3;

/// A shape filled with tetrahedra, at three levels of detail that have one pitch and one loudness.
///
/// Its coordinates are metres from the middle of the shape's bounding box. Clones share their meshes. Its serialised
/// form passes between threads of one build, and is not a format to store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solid {
    /// The finest comes first.
    pub(crate) levels: Arc<Vec<Level>>,
    pub(super) survey: Arc<Survey>,
    material: Material,
    /// Its longest side, in metres.
    pub(crate) size: f64,
    /// As a share of its size cubed.
    volume: f64,
    /// The factor on every frequency that brings the fundamental to a true pitch.
    tuning: f64,
    parts: usize,
}

impl Solid {
    /// With the finest mesh that runs in real time at ordinary pitches. `size` is its longest side, from 0.01 to 100
    /// metres. A mesh costs more the higher it rings, so give small, stiff things [fewer cubes](Self::with_resolution).
    ///
    /// # Errors
    /// If the size or a value of the material is out of range.
    pub fn new(shape: &Shape, material: Material, size: f64) -> Result<Self, SolidError> {
        for cells in Cells::candidates(shape, MOST_AUTOMATIC_RESOLUTION, MOST_AUTOMATIC_CUBES) {
            let finest = Level::new(&cells, None)?;
            let substeps = (MIDDLE_C_RADIANS_PER_SAMPLE * finest.top_bound / COURANT).ceil();
            if substeps * finest.lattice.springs.len() as f64 <= MOST_WORK {
                return Self::from_finest(shape, finest, cells.parts)?.recast(material, size);
            }
        }
        Self::with_resolution(shape, material, size, 1)
    }

    /// With `resolution` cubes along its longest side, from 1 to 48. Each cube is five tetrahedra.
    ///
    /// # Errors
    /// As [`Solid::new`], and if that makes more than 5,000 tetrahedra.
    pub fn with_resolution(
        shape: &Shape,
        material: Material,
        size: f64,
        resolution: usize,
    ) -> Result<Self, SolidError> {
        if !(1..=MOST_RESOLUTION).contains(&resolution) {
            return Err(Cause::ResolutionOutOfRange { most: MOST_RESOLUTION }.into());
        }
        let cells = Cells::of(shape, resolution);
        if cells.cubes() > MOST_CUBES {
            let count = TETRAHEDRA_PER_CUBE * cells.cubes();
            return Err(Cause::TooManyTetrahedra { count, limit: TETRAHEDRA_PER_CUBE * MOST_CUBES }.into());
        }
        Self::from_finest(shape, Level::new(&cells, None)?, cells.parts)?.recast(material, size)
    }

    /// Adds the coarser meshes. The result has no survey, so it must be recast.
    fn from_finest(shape: &Shape, mut finest: Level, parts: usize) -> Result<Self, SolidError> {
        finest.set_loud_partials_apart()?;
        let coarser = |most_cubes: usize| {
            let cells =
                Cells::candidates(shape, most_cubes.min(MOST_AUTOMATIC_RESOLUTION), most_cubes).next();
            Level::new(&cells.unwrap_or_else(|| Cells::of(shape, 1)), Some(&finest))
        };
        let middle = coarser((finest.lattice.cubes.len() / COARSENING).max(2))?;
        let coarsest = coarser(1)?;
        Ok(Self {
            levels: Arc::new(vec![finest, middle, coarsest]),
            survey: Arc::default(),
            material: Material::STEEL,
            size: 1.0,
            volume: shape.volume(),
            tuning: 1.0,
            parts,
        })
    }

    /// The same meshes in another material and size, which is much quicker than making them again.
    ///
    /// # Errors
    /// As [`Solid::new`].
    pub fn recast(&self, material: Material, size: f64) -> Result<Self, SolidError> {
        material.check_at(size)?;
        let mut solid = Self { material, size, ..self.clone() };
        solid.survey = Arc::new(Survey::new(&solid.levels, solid.angular_frequency(), solid.losses()));
        Ok(solid)
    }

    /// The same meshes in this material and size, with every spring softened or stiffened to put the lowest mode at `hz`.
    /// So few springs make a thin wall far too stiff, so give it the pitch that finite elements or a recording find.
    ///
    /// # Errors
    /// As [`Solid::new`], and if the pitch is not between 0.001 and 1e6 Hz.
    pub fn retuned(&self, material: Material, size: f64, hz: f64) -> Result<Self, SolidError> {
        if !(1e-3..=1e6).contains(&hz) {
            return Err(Cause::PitchOutOfRange.into());
        }
        let untuned = Self { material, size, tuning: 1.0, ..self.clone() };
        Self { tuning: hz / untuned.pitch_hz(), ..untuned }.recast(material, size)
    }

    /// The frequency of its lowest mode.
    pub fn pitch_hz(&self) -> f64 {
        self.tuning * self.levels[0].frequency * self.material.speed_of_sound() / self.size / TAU
    }

    /// Its mass, as estimated by rays. A wall under a sixtieth of its size may be partly missed, so scale a physics
    /// engine's impulses to this mass, or give the engine this one.
    pub fn kilograms(&self) -> f64 {
        self.material.density * self.volume * self.size.powi(3)
    }

    /// How many tetrahedra each level of detail has, finest first.
    pub fn tetrahedra(&self) -> impl Iterator<Item = usize> + '_ {
        self.levels.iter().map(|level| TETRAHEDRA_PER_CUBE * level.lattice.cubes.len())
    }

    /// How many pieces its finest mesh came in, before struts joined them. Those are the shape's separate parts, and
    /// any that only something much thinner than a cube connects.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// *Provisional.* Its meshes, finest first, at a size of 1.
    pub fn lattices(&self) -> impl Iterator<Item = &Lattice> {
        self.levels.iter().map(|level| &level.lattice)
    }

    /// *Provisional.* Where its finest mesh is heard from, as a share of its size.
    pub fn microphone(&self) -> [f32; 3] {
        self.levels[0].microphone.as_vec3().into()
    }

    /// The finest mesh, with a mallet and a microphone that hears its surface.
    pub fn patch(&self, name: &str) -> Patch {
        let finest = &self.levels[0];
        let material = self.material.able_to_ring_at(self.pitch_hz());
        let Material { youngs_modulus, density, damping, internal_friction, .. } = material;
        // Thin walls fill only a share of their cubes, which are lighter and softer to match.
        let filled = self.volume / finest.lattice.masses.iter().sum::<f64>();
        let stiffness = youngs_modulus * filled * self.tuning.powi(2);
        let heft = finest.lattice.heft_within_limits(self.size, stiffness, density * filled);
        let mut patch = finest.lattice.patch(name, self.size, heft * stiffness, heft * density * filled);
        patch.damping = damping;
        patch.internal_friction = internal_friction;
        patch.decay_tracking = material.decay_tracking_from(self.pitch_hz());
        patch.supported = true;

        let (mass, inward) = finest.sweet_spot;
        let id = patch.masses[mass].id.clone();
        let mallet = Mallet { hardness: 0.9, ..Mallet::new(&id, inward.as_dvec3().into()) };
        // A patch's level goes by how far its mallet swings one mass, and a surface is heard far more faintly. The
        // microphone's gain makes up the difference, which a trial blow measures.
        let kilograms = heft * self.kilograms();
        let impulse = (kilograms * TAU * self.pitch_hz() * TRIAL_SWING * self.size).min(1e6);
        patch.exciters = vec![Mallet { impulse: Some(impulse), ..mallet.clone() }.into()];
        let swing = compile(&patch).map_or(0.0, |program| f64::from(program.full_scale()) / 4.0);
        let heard = impulse * f64::from(self.sweet_spot_loudness()) / (kilograms * TAU * self.pitch_hz());
        let gain = (0.8 * swing / heard).clamp(1.0, 1e6);

        patch.exciters = vec![mallet.into()];
        patch.mics.push(Mic { surface: true, gain, ..Mic::new(&id, (finest.microphone * self.size).into()) });
        patch
    }

    /// The fundamental's, in rad/s.
    pub(super) fn angular_frequency(&self) -> f64 {
        TAU * self.pitch_hz()
    }

    /// The amplitude that the pickup hears after a kick of 1 m/s at the sweet spot.
    pub(super) fn sweet_spot_loudness(&self) -> f32 {
        let (mass, inward) = self.levels[0].sweet_spot;
        let radians = self.angular_frequency() * TRIAL_SECONDS;
        let partials = self.levels[0].loud_partials.iter();
        let power: f32 = partials.map(|partial| partial.power(mass, inward, self.losses(), radians)).sum();
        self.survey.loudness(mass, inward).hypot(power.sqrt())
    }

    pub(super) fn losses(&self) -> Losses {
        let frequency = self.angular_frequency();
        Losses {
            damping: self.material.damping / frequency,
            friction: self.material.internal_friction * frequency,
        }
    }
}
