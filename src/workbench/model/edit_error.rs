//! Why an edit is refused. Each message is a sentence for the visitor.

use sproing_core::PatchError;
use thiserror::Error;

use super::numbers::{NumberError, significant};
use super::wording::sentence;

#[derive(Debug, Error, PartialEq)]
pub enum EditError {
    #[error("There is a mass there already.")]
    PlaceTaken,
    #[error("A spring needs two different ends.")]
    SameEnds,
    #[error("A spring between two anchors could never move.")]
    BothEndsAnchored,
    #[error("Those two are in the same place. Move them apart first.")]
    EndsCoincide,
    #[error("Those two are joined already.")]
    AlreadyJoined,
    #[error("An anchor never moves, so it cannot be played. Choose a mass.")]
    ExciterOnAnchor,
    #[error("That mass has one already.")]
    RepeatedExciter,
    #[error("An anchor never moves, so there is nothing to hear. Choose a mass.")]
    MicOnAnchor,
    #[error("A body goes under a bridge, so it needs an anchored string with an exciter on it.")]
    NoBridge,
    #[error("This is a clavichord’s soundboard, which is a body already.")]
    AlreadyABody,
    #[error("There is no mass here to join it to.")]
    NothingToJoin,
    #[error("The size of a {} is a whole number from {least} to {most}.", .shape.to_ascii_lowercase())]
    ShapeSize { shape: &'static str, least: usize, most: usize },
    #[error("Its tension must be between {least_percent} and {most_percent}%.")]
    ShapeTension { least_percent: f64, most_percent: f64 },
    #[error("{label}: {cause}")]
    UnreadableNumber { label: &'static str, cause: NumberError },
    #[error("{label} must be between {}.", describe_range(*.least, *.most, .unit))]
    OutOfRange { label: &'static str, least: f64, most: f64, unit: &'static str },
    #[error("{label} must be a whole number.")]
    NotWhole { label: &'static str },
    /// The result could not be opened again if it were saved.
    #[error("{}", sentence(.0))]
    InvalidPatch(#[from] PatchError),
}

fn describe_range(least: f64, most: f64, unit: &str) -> String {
    let bounds = format!("{} and {}", significant(least), significant(most));
    if unit.is_empty() { bounds } else { format!("{bounds} {unit}") }
}
