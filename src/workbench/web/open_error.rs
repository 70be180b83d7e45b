//! Why a link, a file or a stored piece could not be opened.

use std::error::Error;

use crate::browser::files;

/// Each message is a clause that follows "… could not be opened: ".
#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("there is no such preset")]
    NoSuchPreset,
    #[error("it has been removed")]
    Removed,
    #[error(transparent)]
    Inaccessible(#[from] files::Unreadable),
    /// The reader of its format refused it.
    #[error("{0}")]
    Unreadable(Box<dyn Error>),
}

impl OpenError {
    pub fn unreadable(cause: impl Into<Box<dyn Error>>) -> Self {
        Self::Unreadable(cause.into())
    }
}
