//! The colours that a pen can draw in.

/// One colour per idea. The style sheet defines each, for the prose and the controls too.
#[derive(Clone, Copy, PartialEq)]
pub enum Ink {
    Text,
    Quiet,
    Rule,
    Card,
    Pane,
    Spring,
    Mass,
    MassLight,
    MassDark,
    Force,
    Net,
    NetText,
    Mallet,
    MalletText,
    Wave,
    OtherWave,
    Loss,
    Target,
}

/// In the order of the variants.
pub(super) const NAMES: [&str; 18] = [
    "text",
    "quiet",
    "rule",
    "card",
    "pane",
    "spring",
    "mass",
    "mass-light",
    "mass-dark",
    "force",
    "net",
    "net-text",
    "mallet",
    "mallet-text",
    "wave",
    "other-wave",
    "loss",
    "target",
];

impl Ink {
    /// Its CSS class, and after `--` its custom property.
    pub fn name(self) -> &'static str {
        NAMES[self as usize]
    }

    /// The one that a coloured word of the prose has this class for.
    pub fn named(name: &str) -> Option<Self> {
        const OF_WORDS: [Ink; 9] = [
            Ink::Spring,
            Ink::Mass,
            Ink::Force,
            Ink::Net,
            Ink::Mallet,
            Ink::Wave,
            Ink::OtherWave,
            Ink::Loss,
            Ink::Target,
        ];
        OF_WORDS.into_iter().find(|ink| ink.name() == name)
    }

    /// The ink of the words that speak of what is drawn in this one.
    pub(super) fn idea(self) -> Self {
        match self {
            Self::MassLight | Self::MassDark => Self::Mass,
            Self::NetText => Self::Net,
            Self::MalletText => Self::Mallet,
            other => other,
        }
    }

    pub fn faded(self, opacity: f32) -> Paint {
        Paint { ink: self, opacity }
    }
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub(super) ink: Ink,
    pub(super) opacity: f32,
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.faded(1.0)
    }
}
