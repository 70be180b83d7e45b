//! Any closed shape as a solid that rings: filled with tetrahedra of masses and springs.
//!
//! A [`Shape`] and a [`Material`] make a [`Solid`]. That gives an ordinary [`Patch`](crate::Patch), or goes into a
//! [`Scene`] of many objects for a physics engine to knock about.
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
mod comb;
mod error;
pub(crate) mod lattice;
mod level;
mod losses;
mod loud_partials;
mod material;
pub mod modal;
mod motion;
pub(crate) mod object;
mod pickup;
pub mod placing;
mod rays;
mod scene;
mod shape;
mod solid;
mod step;
mod stepper;
mod survey;
#[cfg(test)]
mod tests;

pub use self::error::SolidError;
pub use self::material::Material;
pub use self::scene::{ObjectId, Scene};
pub use self::shape::Shape;
pub use self::solid::Solid;
