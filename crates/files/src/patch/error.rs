//! What can be wrong with a patch file.

use sproing_core::{Patch, PatchError};

use crate::other_kind::OtherKind;
use crate::size_limit::TooLarge;

/// Why a file is not a well-formed patch. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PatchFileError {
    /// It is over [`MAX_BYTES`](crate::MAX_BYTES).
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// It has nothing but spaces and comments.
    #[error("it is empty")]
    Empty,
    /// It is meant for [`midi::read`](crate::midi::read).
    #[error("it is a MIDI file, not a patch")]
    Midi,
    /// It is meant for [`mesh::Reader`](crate::mesh::Reader).
    #[error("it is a 3D model, not a patch")]
    Mesh,
    /// It is of some other kind that is known.
    #[error("it is {0}, not a patch")]
    OtherKind(OtherKind),
    /// It is not text at all.
    #[error("it is not a patch, which is JSON text; it holds binary data")]
    Binary,
    /// It is text in an encoding that is not read.
    #[error("line {line}: this is not UTF-8 text; save the file as UTF-8")]
    NotText {
        /// The first line that is not.
        line: usize,
    },
    /// Its comments cannot be told from the rest.
    #[error("a comment is not closed, or a / stands outside quotes")]
    BadComment,
    /// It is text, but not a JSON object.
    #[error("it is not a patch, which is JSON text that starts with {{")]
    NotAnObject,
    /// A later release wrote it, and this one cannot parse it.
    #[error("line {line}: the patch has version {version}; this release reads {}", Patch::VERSION)]
    NewerVersion {
        /// The line of the `version` field.
        line: usize,
        /// Its value.
        version: u32,
    },
    /// The JSON is malformed, or does not have a patch's fields.
    #[error("line {line}, column {column}: {}{fault}", as_prefix(.path))]
    Json {
        /// The line at which parsing stopped.
        line: usize,
        /// The character of that line.
        column: usize,
        /// The field that was being read, such as `masses[1].mass`.
        path: Option<String>,
        /// What is wrong there.
        fault: JsonFault,
    },
    /// A part is a list of values with no names, or a word is an object.
    #[error("line {line}: expected {expected}")]
    WrongForm {
        /// Where it starts.
        line: usize,
        /// Such as "an object".
        expected: &'static str,
    },
    /// It parses, but a value or an id is wrong.
    #[error(transparent)]
    Invalid(#[from] LocatedError),
}

/// What is wrong at one place in a patch's JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JsonFault {
    /// The file is cut off.
    #[error("the text stops before the patch is complete")]
    CutOff,
    /// A number such as `1e999`.
    #[error("the number is too large to be finite")]
    NumberTooLarge,
    /// `NaN` or `Infinity`, which some programs write though JSON has neither.
    #[error("a number must be finite")]
    NotFinite,
    /// Single quotes, or a word processor's curly ones.
    #[error("text needs straight double quotes, like \"this\"")]
    WrongQuotes,
    /// A no-break space, as comes of copying from a web page.
    #[error("there is a no-break space; use an ordinary one")]
    NoBreakSpace,
    /// A field's name has no quotes.
    #[error("expected a field's name in double quotes")]
    UnquotedName,
    /// Anything else, in the parser's words.
    #[error("{0}")]
    Other(String),
}

/// An error from the core, with the line of the file that causes it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{error}", as_prefix(&.line.map(|line| format!("line {line}"))))]
pub struct LocatedError {
    /// There is none if the patch as a whole is at fault.
    pub line: Option<usize>,
    /// What is wrong.
    pub error: PatchError,
}

fn as_prefix(place: &Option<String>) -> String {
    match place {
        Some(place) => format!("{place}: "),
        None => String::new(),
    }
}
