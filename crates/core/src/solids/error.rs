//! Why a shape or a solid could not be made.

use thiserror::Error;

use crate::compile::PatchError;

/// Why a shape or a solid could not be made.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error(transparent)]
pub struct SolidError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(super) enum Cause {
    #[error("a face uses a vertex that is missing")]
    MissingVertex,
    #[error("a coordinate is not a finite number")]
    NotFinite,
    #[error("it has no faces")]
    NoFaces,
    #[error("it encloses no volume: it is flat")]
    Flat,
    #[error("it encloses no volume: its faces do not join up into a closed surface")]
    NotClosed,
    #[error("the material's {name} must be between {range}")]
    MaterialOutOfRange { name: &'static str, range: &'static str },
    #[error("the size must be between 0.01 and 100 metres")]
    SizeOutOfRange,
    #[error("the pitch must be between 0.001 and 1e6 Hz")]
    PitchOutOfRange,
    #[error("the resolution must be between 1 and {most}")]
    ResolutionOutOfRange { most: usize },
    #[error("that resolution makes {count} tetrahedra; the limit is {limit}")]
    TooManyTetrahedra { count: usize, limit: usize },
    #[error("its mesh will not ring: {0}")]
    NoModes(Box<PatchError>),
}
