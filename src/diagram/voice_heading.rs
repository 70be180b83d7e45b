//! What the heading of a voice's panel says: its note, and the note that it was taken from.

use sproing_core::source::VoiceSnapshot;

use super::canvas::Rect;

const STEAL_SHOWN_SECONDS: f32 = 1.5;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct VoiceHeading {
    /// Where the panel is on the canvas.
    pub rect: Rect,
    /// The note that it plays, or played last.
    pub note: Option<u8>,
    pub is_ringing: bool,
    pub is_held: bool,
    pub recent_steal: Option<Steal>,
    steals: u32,
}

/// A new note has cut off the one that the voice was playing.
#[derive(Clone, Copy, PartialEq)]
pub struct Steal {
    pub from_note: Option<u8>,
    at_seconds: f32,
}

impl VoiceHeading {
    pub fn follow(&mut self, rect: Rect, voice: &VoiceSnapshot, seconds: f32) {
        if voice.steals > self.steals {
            self.recent_steal = Some(Steal { from_note: self.note, at_seconds: seconds });
        }
        self.recent_steal
            .take_if(|steal| !voice.ringing || seconds - steal.at_seconds >= STEAL_SHOWN_SECONDS);
        if voice.ringing && voice.note.is_some() {
            self.note = voice.note;
        }
        self.rect = rect;
        self.is_ringing = voice.ringing;
        self.is_held = voice.held;
        self.steals = voice.steals;
    }
}
