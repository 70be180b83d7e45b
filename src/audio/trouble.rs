//! The reasons for a silence, and how each is explained.

/// What stands between the visitor and sound, when it is worth saying.
#[derive(Clone, Copy, PartialEq)]
pub enum Trouble {
    Locked,
    Muted,
    TurnedDown,
    NoWorklet,
    Loading,
    NotLoaded,
    Crashed,
    /// The engine has cut down to this many voices.
    Overloaded(usize),
}

impl Trouble {
    /// Whether the Sound button would mend it, and so should catch the eye.
    pub fn needs_sound_button(self) -> bool {
        matches!(self, Self::Locked | Self::Muted | Self::NotLoaded)
    }

    pub fn explanation(self) -> String {
        String::from(match self {
            Self::Overloaded(voices) => {
                return format!(
                    "This device cannot keep up, so for now only {voices} of the voices can play."
                );
            }
            Self::Locked => "Your browser is waiting for a tap before it plays anything. Press Sound.",
            Self::Muted => "You have muted this page. Press Sound to hear it.",
            Self::TurnedDown => "This page’s volume is at zero. Its slider is beside Sound.",
            Self::Loading => "The sound engine is still loading…",
            Self::NoWorklet => {
                "The diagrams will move but cannot sound. Sound needs AudioWorklet, which browsers offer only \
                 over HTTPS or on localhost."
            }
            Self::NotLoaded => {
                "The sound engine did not load. Check your connection, then press Sound to try again."
            }
            Self::Crashed => {
                "The sound engine stopped. It will restart when you next play, with your settings kept."
            }
        })
    }
}
