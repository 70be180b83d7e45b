//! Handles are the focusable elements that lie over whatever can be dragged.

use glam::Vec2;

use super::step::Layer;

#[derive(Clone, Copy)]
pub struct Handle {
    pub kind: HandleKind,
    pub attachment: Attachment,
    /// Its accessible name.
    pub label: &'static str,
    /// Shown beside it until the reader has caught on.
    pub hint: Option<&'static str>,
    /// It is there only while one of these is shown. With none, it always is.
    pub layers: &'static [Layer],
}

impl Handle {
    pub fn roving(kind: HandleKind, label: &'static str) -> Self {
        Self { kind, attachment: Attachment::Roving, label, hint: None, layers: &[] }
    }

    pub fn with_hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }

    pub fn in_layers(self, layers: &'static [Layer]) -> Self {
        Self { layers, ..self }
    }

    /// Its keys in one line, for the eye.
    pub fn keys(&self) -> &'static str {
        match (self.attachment, self.kind) {
            (Attachment::Roving, _) => {
                "Arrows move it. Enter lets go or plays. Comma and full stop pick another."
            }
            (Attachment::Fixed, HandleKind::Mass) => "Arrow keys pull it. Enter lets go, or plucks.",
            (Attachment::Fixed, HandleKind::Anchor | HandleKind::Listener) => {
                "Arrow keys move it. Enter lets go."
            }
            (Attachment::Fixed, HandleKind::Mic | HandleKind::Mallet) => "Arrow keys move it round.",
        }
    }

    /// The id of the paragraph in the page that explains its keys.
    pub fn help_id(&self) -> &'static str {
        match (self.attachment, self.kind) {
            (Attachment::Roving, _) => "help-roving",
            (Attachment::Fixed, HandleKind::Mass) => "help-mass",
            (Attachment::Fixed, HandleKind::Anchor | HandleKind::Listener) => "help-anchor",
            (Attachment::Fixed, HandleKind::Mic | HandleKind::Mallet) => "help-orbit",
        }
    }
}

#[derive(Clone, Copy)]
pub enum HandleKind {
    Mass,
    Anchor,
    Mic,
    Mallet,
    Listener,
}

impl HandleKind {
    /// The value of the element's `data-handle`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mass => "mass",
            Self::Anchor => "anchor",
            Self::Mic => "mic",
            Self::Mallet => "mallet",
            Self::Listener => "listener",
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Attachment {
    /// It stays on one thing, and so can catch that thing as soon as it is pressed.
    Fixed,
    /// It goes to whatever the reader picks, so that a dense network needs only one. A press may be meant for
    /// a neighbour that it covers, so it takes hold only once the pointer moves.
    Roving,
}

/// What the reader does with a handle, by pointer, touch or key. Points are on the canvas.
#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// A fixed handle is pressed, and should hold its thing where it is.
    Grab,
    Drag(Vec2),
    /// An arrow key on a fixed handle, with y upwards. On a roving handle, arrow keys come as a drag.
    Nudge {
        direction: Vec2,
        is_fine: bool,
    },
    Release,
    /// A tap should do something like a drag and release, for those who cannot drag.
    Tap,
    /// A roving handle is to go on to the next thing (1), or back (-1).
    Rove(isize),
}
