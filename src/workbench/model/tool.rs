//! The tools, which decide what a tap or a drag on the board does.

use super::part::Part;

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Pluck,
    Select,
    Mass,
    Anchor,
    Spring,
    Contact,
    Mallet,
    Plectrum,
    Bow,
    Mic,
}

impl Tool {
    /// In the order of the toolbar.
    pub const ALL: [Self; 10] = [
        Self::Pluck,
        Self::Select,
        Self::Mass,
        Self::Anchor,
        Self::Spring,
        Self::Contact,
        Self::Mallet,
        Self::Plectrum,
        Self::Bow,
        Self::Mic,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pluck => "Pluck",
            Self::Select => "Select",
            Self::Mass => "Mass",
            Self::Anchor => "Anchor",
            Self::Spring => "Spring",
            Self::Contact => "Contact",
            Self::Mallet => "Mallet",
            Self::Plectrum => "Plectrum",
            Self::Bow => "Bow",
            Self::Mic => "Microphone",
        }
    }

    /// How to use it.
    pub fn hint(self) -> &'static str {
        match self {
            Self::Pluck => "Pull a mass and let go, or play the keys. To change it, pick another tool.",
            Self::Select => "Tap a part to inspect it, or drag to move it. Drag a box round several.",
            Self::Mass => "Tap to place a mass.",
            Self::Anchor => "Tap to place an anchor, which never moves.",
            Self::Spring => "Drag from one to another, or tap them in turn. Between anchors, it comes taut.",
            Self::Contact => "Join two with a spring that only pushes. It buzzes when its gap closes.",
            Self::Mallet => "Tap the mass that each note should strike. Drag the mallet to aim it.",
            Self::Plectrum => "Tap the mass that each note should pluck.",
            Self::Bow => "Tap a mass, best near the end of a string. It sounds while a key is down.",
            Self::Mic => "Tap the mass to listen to. It hears motion toward and away from it.",
        }
    }

    /// The tool that a key of the number row chooses, given the key's `code`.
    pub fn for_key(code: &str) -> Option<Self> {
        match code {
            "Digit1" => Some(Self::Pluck),
            "Digit2" => Some(Self::Select),
            "Digit3" => Some(Self::Mass),
            "Digit4" => Some(Self::Anchor),
            "Digit5" => Some(Self::Spring),
            "Digit6" => Some(Self::Contact),
            "Digit7" => Some(Self::Mallet),
            "Digit8" => Some(Self::Plectrum),
            "Digit9" => Some(Self::Bow),
            "Digit0" => Some(Self::Mic),
            _ => None,
        }
    }

    pub fn joins_masses(self) -> bool {
        matches!(self, Self::Spring | Self::Contact)
    }

    pub fn places_masses(self) -> bool {
        matches!(self, Self::Mass | Self::Anchor)
    }

    /// Whether a tap or a drag with this tool takes notice of a part.
    pub fn can_target(self, part: Part) -> bool {
        match part {
            Part::Mass(_) => true,
            Part::Spring(_) => self == Self::Select,
            Part::Exciter(_) | Part::Mic(_) => !self.joins_masses() && !self.places_masses(),
        }
    }
}
