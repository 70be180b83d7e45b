//! A hanging chain, a net, and a chain pulled taut into a string.

mod drawing;
mod hanging;
mod hurried;
mod lesson;
mod patches;
mod steps;
#[cfg(test)]
mod tests;

pub use self::lesson::NetLesson;
