//! Finds the true modes of a free solid of any shape, by finite elements.
//!
//! No mesh is fitted to the surface. The solid is sunk in a grid of bricks, its motion in each brick is a polynomial, and
//! only the part of the brick that it fills counts. This is the *finite cell method*. A polynomial can bend a wall that
//! is far thinner than its brick and lies at any angle, so a few hundred bricks are enough for a wine glass.
//!
//! ```
//! use sproing_elements::{Effort, solve};
//!
//! // A slender free bar has an angular frequency of 6.46 c t / L².
//! let bar = sproing_shapes::plain::block([1.0, 0.01, 0.02]);
//! let vibrations = solve(&bar, 0.3, Effort::FIRST)?;
//! assert!((vibrations.modes[0].frequency / 0.0646 - 1.0).abs() < 0.01);
//! # Ok::<(), sproing_elements::SolveError>(())
//! ```
//!
//! This crate is not a stable interface. `docs/solids.md` in the repository explains the method.
#![warn(missing_docs)]

mod basis;
mod brick;
mod cautions;
mod error;
mod grid;
mod lanczos;
mod nodes;
mod pieces;
mod rays;
mod record;
mod roughness;
mod skin;
mod solver;
mod system;
mod voxels;

pub use self::cautions::cautions;
pub use self::error::SolveError;
pub use self::solver::{Effort, Solver, solve};
