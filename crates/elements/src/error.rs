//! Why a shape's modes could not be found.

/// Why a shape's modes could not be found. Each message is written to follow the name of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// No ray found any material.
    #[error("it encloses no volume, or is too thin to find")]
    NothingInside,
    /// Its material lies in so many separate scraps that even the coarsest grid has too many unknowns.
    #[error("it is too intricate to solve; join its parts, or simplify it")]
    TooIntricate,
    /// The stiffness could not be factorised, or no mode settled.
    #[error("its modes could not be found; it may be too thin")]
    NoModes,
}
