//! Solid objects, filled with tetrahedra of springs and struck.

mod camera;
mod drawing;
mod frames;
mod lesson;
mod model_file;
mod motion;
mod solid_picture;
mod supply;
#[cfg(test)]
mod tests;
mod viewer;

pub use self::lesson::SolidsLesson;
