//! A hanging chain, a net, and a chain pulled taut into a string.

mod drawing;
mod hanging;
mod lesson;
mod patches;
#[cfg(test)]
mod tests;

pub use self::lesson::NetLesson;
