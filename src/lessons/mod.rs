//! The lessons' diagrams. Their prose is in `www/lessons`.

pub mod opening;
pub mod part_one;
pub mod part_two;
#[cfg(test)]
mod tests;
