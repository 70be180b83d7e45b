//! A room of objects, each with a mesh as fine as the listener can tell.

mod costs;
mod drawing;
mod floor_plan;
mod lesson;
mod model;
mod panes;
mod rain;
#[cfg(test)]
mod tests;

pub use self::lesson::LevelOfDetailLesson;
