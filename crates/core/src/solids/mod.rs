//! Any closed shape as a solid that rings: filled with tetrahedra of masses and springs.
//!
//! A [`Shape`] and a [`Material`] make a [`Solid`]. That gives an ordinary [`Patch`], or goes into a [`Scene`] of
//! many objects for a physics engine to knock about.
//!
//! ```
//! use sproing_core::solids::{Material, Scene, Shape, Solid};
//!
//! let bell = Solid::new(&Shape::bell(), Material::BRONZE, 1.0)?;
//! let mut scene = Scene::new(48_000.0);
//! let object = scene.add(&bell, [0.0, 0.0, -2.0]);
//! scene.strike(object, [0.5, -0.4, 0.0], [-bell.kilograms() as f32, 0.0, 0.0]);
//!
//! let mut stereo = vec![0.0; 2 * 4800];
//! scene.render(&mut stereo);
//! assert!(stereo.iter().any(|sample| sample.abs() > 0.05));
//! # Ok::<(), sproing_core::solids::SolidError>(())
//! ```

mod built_in;
mod cells;
pub(crate) mod hermite;
pub(crate) mod lattice;
mod level;
mod material;
pub(crate) mod object;
#[doc(hidden)]
pub mod placing;
mod rays;
mod runner;
mod scene;
mod shape;
pub(crate) mod sketch;
pub(crate) mod skin;
#[cfg(test)]
mod tests;

use std::f64::consts::TAU;
use std::fmt;
use std::sync::Arc;

use glam::{Mat3, Vec3};
use serde::{Deserialize, Serialize};

use self::hermite::hermite;
use self::level::Level;
pub use self::material::Material;
use self::runner::Runner;
pub use self::scene::{ObjectId, Scene};
pub use self::shape::Shape;
use crate::dsp::substeps::COURANT;
use crate::{Mallet, Mic, Patch};

/// The finest mesh that is chosen unasked has at most this many cubes, and this many along one side.
const MOST_CELLS: (usize, usize) = (72, 16);
/// Spring updates in each sample of middle C, as a patch: about a third of one core.
const MOST_WORK: f64 = 1200.0;
const MIDDLE_C_RADIANS_PER_SAMPLE: f64 = TAU * 261.63 / 48_000.0;
/// So that the patch stays within the limits of its format.
const MOST_CHOSEN_CELLS: (usize, usize) = (1000, 48);
/// How many times fewer cubes the middle level has than the finest.
const COARSER: usize = 5;
const SIZES_METRES: std::ops::RangeInclusive<f64> = 0.01..=100.0;

/// Why a shape or a solid could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolidError(String);

impl fmt::Display for SolidError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for SolidError {}

/// A shape filled with tetrahedra, at three levels of detail that have one pitch and one loudness.
///
/// Its coordinates are metres from the middle of the shape's bounding box. Clones share their meshes. Its serialised
/// form passes between threads of one build, and is not a format to store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Solid {
    /// Finest first.
    pub(crate) levels: Arc<Vec<Level>>,
    /// How loud a kick is: at each mass of the finest mesh, and under each mesh's pickup. See [`Runner::survey`].
    echo_forms: Arc<Vec<Mat3>>,
    echoes: Vec<f32>,
    material: Material,
    pub(crate) size: f64,
    /// As a share of its size cubed.
    volume: f64,
    parts: usize,
}

impl Solid {
    /// With the finest mesh that runs in real time at ordinary pitches. `size` is its longest side, from 0.01 to 100
    /// metres. A mesh costs more the higher it rings, so give small, stiff things [fewer cubes](Self::with_resolution).
    ///
    /// # Errors
    /// If the size or a value of the material is out of range.
    pub fn new(shape: &Shape, material: Material, size: f64) -> Result<Self, SolidError> {
        for cells in cells::choices(shape, MOST_CELLS.1, MOST_CELLS.0) {
            let finest = Level::new(&cells, None)?;
            let substeps = (MIDDLE_C_RADIANS_PER_SAMPLE * finest.top_bound / COURANT).ceil();
            if substeps * finest.lattice.springs.len() as f64 <= MOST_WORK {
                return Self::around(shape, finest, cells.parts)?.recast(material, size);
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
        let (most, longest) = MOST_CHOSEN_CELLS;
        if !(1..=longest).contains(&resolution) {
            return Err(SolidError(format!("the resolution must be between 1 and {longest}")));
        }
        let cells = cells::choose(shape, resolution);
        if cells.count() > most {
            let (made, most) = (5 * cells.count(), 5 * most);
            return Err(SolidError(format!("that resolution makes {made} tetrahedra; the limit is {most}")));
        }
        Self::around(shape, Level::new(&cells, None)?, cells.parts)?.recast(material, size)
    }

    fn around(shape: &Shape, finest: Level, parts: usize) -> Result<Self, SolidError> {
        let coarser = |most: usize| {
            let cells = cells::choices(shape, most.min(MOST_CELLS.1), most).next();
            Level::new(&cells.unwrap_or_else(|| cells::choose(shape, 1)), Some(&finest))
        };
        let (middle, coarsest) = (coarser((finest.lattice.cubes.len() / COARSER).max(2))?, coarser(1)?);
        Ok(Self {
            levels: Arc::new(vec![finest, middle, coarsest]),
            echo_forms: Arc::default(),
            echoes: Vec::new(),
            material: Material::STEEL,
            size: 1.0,
            volume: shape.volume(),
            parts,
        })
    }

    /// The same meshes in another material and size, which is much quicker than making them again.
    ///
    /// # Errors
    /// As [`Solid::new`].
    pub fn recast(&self, material: Material, size: f64) -> Result<Self, SolidError> {
        material.check()?;
        if !SIZES_METRES.contains(&size) {
            return Err(SolidError("the size must be between 0.01 and 100 metres".into()));
        }
        let mut solid = Self { material, size, ..self.clone() };
        let (mut forms, echoes): (Vec<_>, _) =
            (0..self.levels.len()).map(|level| Runner::survey(&solid, level)).unzip();
        (solid.echo_forms, solid.echoes) = (Arc::new(forms.swap_remove(0)), echoes);
        Ok(solid)
    }

    /// The frequency of its lowest mode.
    pub fn pitch_hz(&self) -> f64 {
        self.levels[0].frequency * self.material.speed_of_sound() / self.size / TAU
    }

    /// Its mass, as estimated by rays. A wall under a sixtieth of its size may be partly missed, so scale a physics
    /// engine's impulses to this mass, or give the engine this one.
    pub fn kilograms(&self) -> f64 {
        self.material.density * self.volume * self.size.powi(3)
    }

    /// How many tetrahedra each level of detail has, finest first.
    pub fn tetrahedra(&self) -> impl Iterator<Item = usize> + '_ {
        self.levels.iter().map(|level| 5 * level.lattice.cubes.len())
    }

    /// How many pieces its finest mesh came in, before struts joined them. Those are the shape's separate parts, and
    /// any that only something much thinner than a cube connects.
    pub fn parts(&self) -> usize {
        self.parts
    }

    /// The finest mesh, with a mallet and a microphone that hears its surface.
    pub fn patch(&self, name: &str) -> Patch {
        let (level, material) = (&self.levels[0], self.material);
        // Thin walls fill only a share of their cubes, which are lighter and softer to match.
        let filled = self.volume / level.lattice.masses.iter().sum::<f64>();
        let mut patch =
            level.lattice.patch(name, self.size, material.youngs_modulus * filled, material.density * filled);
        (patch.damping, patch.internal_friction) = (material.damping, material.internal_friction);
        (patch.decay_tracking, patch.supported) = (0.4, true);

        let (mass, inward) = level.sweet_spot;
        let id = patch.masses[mass].id.clone();
        let mallet = Mallet { hardness: 0.9, ..Mallet::new(&id, inward.as_dvec3().into()) };
        // A patch's level goes by how far its mallet swings one mass, and a surface is heard far more faintly.
        patch.exciters = vec![Mallet { impulse: Some(1.0), ..mallet.clone() }.into()];
        let swing = crate::compile(&patch).map_or(0.0, |program| f64::from(program.full_scale()) / 4.0);
        let heard = f64::from(self.loudness(mass, inward)) / (self.kilograms() * TAU * self.pitch_hz());
        patch.exciters = vec![mallet.into()];
        let gain = (0.8 * swing / heard).clamp(1.0, 1e6);
        patch.mics.push(Mic { surface: true, gain, ..Mic::new(&id, (level.ear * self.size).into()) });
        patch
    }

    /// The amplitude of a tone as loud as the finest mesh is after a kick at one of its masses.
    fn loudness(&self, mass: usize, kick: Vec3) -> f32 {
        (self.echo_forms[mass] * kick).dot(kick).max(f32::MIN_POSITIVE).sqrt()
    }

    /// Its damping and internal friction, in the time for which its fundamental takes a radian.
    fn losses(&self) -> [f64; 2] {
        let radians = TAU * self.pitch_hz();
        [self.material.damping / radians, self.material.internal_friction * radians]
    }
}
