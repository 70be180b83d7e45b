//! Why a patch cannot be played, and where in it the fault lies.

use std::fmt;

use thiserror::Error;

use crate::excerpt::excerpt;

/// Why a patch cannot be played. Its message names the part at fault and the cause.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{place}{cause}")]
pub struct PatchError {
    place: Place,
    field: Option<&'static str>,
    cause: Box<Cause>,
}

impl PatchError {
    pub(super) fn in_field(self, field: &'static str) -> Self {
        Self { field: Some(field), ..self }
    }

    /// The list that holds the part at fault, as a patch file names it, and the part's index there.
    pub fn part(&self) -> Option<(&'static str, usize)> {
        match self.place {
            Place::Patch | Place::Section(_) => None,
            Place::Item(list, index) => Some((list, index)),
        }
    }

    /// The object that holds the field at fault, if that is the patch's `"body"`, `"room"` or `"note"`.
    pub fn section(&self) -> Option<&'static str> {
        match self.place {
            Place::Section(name) => Some(name),
            Place::Patch | Place::Item(..) => None,
        }
    }

    /// The field at fault, of that part or section, or else of the patch itself.
    pub fn field(&self) -> Option<&'static str> {
        self.field
    }
}

/// The whole patch, an object in it, or one item in one of its lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Patch,
    Section(&'static str),
    Item(&'static str, usize),
}

impl Place {
    pub fn error(self, cause: Cause) -> PatchError {
        PatchError { place: self, field: None, cause: Box::new(cause) }
    }
}

/// Writes the start of a message, such as `springs[3]: `.
impl fmt::Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Patch => Ok(()),
            Self::Section(name) => write!(formatter, "{name}: "),
            Self::Item(list, index) => write!(formatter, "{list}[{index}]: "),
        }
    }
}

/// A mass's id or a macro's name, as a message quotes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Id(String);

impl From<&str> for Id {
    fn from(id: &str) -> Self {
        Self(excerpt(id))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub(super) enum Cause {
    #[error("the patch has version {found}; this release reads {known}")]
    UnknownVersion { found: u32, known: u32 },
    #[error("the patch has {count} {list}; the limit is {limit}")]
    TooMany { list: &'static str, count: usize, limit: usize },
    #[error("{field} must be {range}")]
    OutOfRange { field: &'static str, range: &'static str },
    #[error("the id \"{id}\" is taken by masses[{first}]")]
    RepeatedId { id: Id, first: usize },
    #[error("no mass has the id \"{0}\"")]
    UnknownId(Id),
    #[error("needs a mass, or to be fixed")]
    Massless,
    #[error("joins \"{0}\" to itself")]
    JoinedToItself(Id),
    #[error("\"{0}\" is fixed and cannot be struck")]
    StruckAnchor(Id),
    #[error("a patch with strings can have no other exciter")]
    StringsNotAlone,
    #[error("the bridge \"{0}\" must be fixed")]
    LooseBridge(Id),
    #[error("no spring joins the bridge \"{0}\" to a mass outside the body")]
    BareBridge(Id),
    #[error("\"{0}\" is fixed, so the bridge cannot move it")]
    FixedBody(Id),
    #[error("\"{0}\" is part of the body, which only its bridge can drive")]
    StruckBody(Id),
    #[error("nothing in the body pushes back against the bridge")]
    LimpBody,
    #[error("a patch with strings is a soundboard already, and can have no body")]
    BodyWithStrings,
    #[error("no macro is called \"{0}\"")]
    UnknownMacro(Id),
    #[error("the name \"{name}\" is taken by macros[{first}]")]
    RepeatedMacro { name: Id, first: usize },
    #[error("direction is zero")]
    ZeroDirection,
    #[error("channel must be between 0 and {last}")]
    NoSuchChannel { last: usize },
    #[error("sits on its mass, so it points nowhere")]
    MicOnMass,
    #[error("hears the surface, but no face is turned to it")]
    NoFaceInView,
    #[error(
        "the spring from \"{from}\" to \"{to}\" is too stiff for the mass \"{mass}\": it needs {substeps} steps for \
         each sample, and the limit is {limit}"
    )]
    TooStiff { from: Id, to: Id, mass: Id, substeps: u64, limit: usize },
    #[error("Nothing holds this together: no spring keeps a mass in place")]
    NothingHolds,
    #[error("no anchor holds \"{0}\" up against gravity")]
    FallsFreely(Id),
    #[error("the springs do not settle into a rest shape; place the masses nearer to one")]
    NoRestShape,
    #[error("both ends rest in one place")]
    ZeroSpan,
    #[error("The shape is unstable: squeezed springs would buckle it at the least touch")]
    Unstable,
    #[error("The modes lie too close together to tell apart")]
    ModesTooClose,
    #[error("There are no modes: no spring keeps a mass in place")]
    NoModes,
}
