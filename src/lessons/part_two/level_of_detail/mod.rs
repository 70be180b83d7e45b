//! A room of objects, each with a mesh as fine as the listener can tell.

mod costs;
mod drawing;
mod lesson;
mod mesh_sketch;
mod model;
mod panes;
mod rain;
mod steps;
#[cfg(test)]
mod tests;
mod things;

pub use self::lesson::LevelOfDetailLesson;
