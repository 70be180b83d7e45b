//! Solid objects that are struck, and heard through their true modes or through a lattice of springs.

mod camera;
mod drawing;
mod frames;
mod lesson;
mod mesh_picture;
mod motion;
mod own_model;
mod settings;
mod solid_picture;
mod steps;
mod supply;
#[cfg(test)]
mod tests;
mod viewer;
mod wide_spectrum;

pub use self::lesson::SolidsLesson;
