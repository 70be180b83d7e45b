//! The lessons' diagrams. Their prose is in `www/lessons`.

mod bars;
mod job_queue;
pub mod opening;
pub mod part_one;
pub mod part_three;
pub mod part_two;
#[cfg(test)]
mod tests;
