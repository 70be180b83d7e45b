use std::fmt;

/// Why a patch cannot be played. Its message names the part at fault and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatchError {
    message: String,
    place: Place,
    field: Option<&'static str>,
}

/// A part of the patch, for messages: `springs[3]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Patch,
    Item(&'static str, usize),
}

impl Place {
    pub fn error(self, cause: fmt::Arguments<'_>) -> PatchError {
        let message = match self {
            Self::Patch => format!("{cause}"),
            Self::Item(list, index) => format!("{list}[{index}]: {cause}"),
        };
        PatchError { message, place: self, field: None }
    }
}

impl PatchError {
    pub(super) fn new(message: &str) -> Self {
        Place::Patch.error(format_args!("{message}"))
    }

    pub(super) fn in_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// The list that holds the part at fault, as a patch file names it, and the part's index there.
    pub fn part(&self) -> Option<(&'static str, usize)> {
        match self.place {
            Place::Patch => None,
            Place::Item(list, index) => Some((list, index)),
        }
    }

    /// The field at fault, of that part or else of the patch itself.
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }
}

impl fmt::Display for PatchError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for PatchError {}
