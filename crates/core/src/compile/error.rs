use std::fmt;

/// Why a patch cannot be played. Its message names the part at fault and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatchError {
    message: String,
}

impl PatchError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}

impl fmt::Display for PatchError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for PatchError {}
