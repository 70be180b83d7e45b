//! The key in the cut-away, which the reader or the diagram itself can hold down.

use sproing_core::Command;

use crate::diagram::DiagramContext;

const A3: u8 = 57;
/// The diagram plays on a channel of its own, so that it never lifts one of the reader's keys.
const CHANNEL: u8 = 15;
/// How long a note is held for it to be heard, and how many times longer in slow motion.
const AUDITION_SECONDS: f64 = 1.3;
const SLOW_AUDITION_FACTOR: f64 = 9.0;

struct HeldNote {
    note: u8,
    seconds_left: f64,
}

#[derive(Default)]
pub struct Key {
    held: Option<HeldNote>,
    /// The height on the canvas at which a drag began.
    drag_start_y: Option<f32>,
}

impl Key {
    pub fn is_down(&self) -> bool {
        self.held.is_some()
    }

    fn press(&mut self, note: u8, seconds: f64, context: &DiagramContext) {
        self.lift(context);
        self.held = Some(HeldNote { note, seconds_left: seconds });
        context.send(Command::NoteOn { channel: CHANNEL, note, velocity: 0.8 });
    }

    pub fn lift(&mut self, context: &DiagramContext) {
        if let Some(HeldNote { note, .. }) = self.held.take() {
            context.send(Command::NoteOff { channel: CHANNEL, note });
        }
    }

    pub fn tap(&mut self, context: &DiagramContext) {
        let factor = if context.is_slow() { SLOW_AUDITION_FACTOR } else { 1.0 };
        self.press(latest_note(context), AUDITION_SECONDS * factor, context);
    }

    /// Plays a note by which to judge a new board.
    pub fn audition(&mut self, context: &DiagramContext) {
        self.press(A3, AUDITION_SECONDS, context);
    }

    /// Keeps a note that is down for long enough to judge a new board by.
    pub fn prolong(&mut self) {
        if let Some(held) = &mut self.held {
            held.seconds_left = held.seconds_left.max(AUDITION_SECONDS);
        }
    }

    /// A drag presses the key, and past its normal depth it presses harder.
    pub fn drag(&mut self, y: f32, depth_pixels: f32, context: &DiagramContext) {
        if self.drag_start_y.is_none() {
            self.press(latest_note(context), f64::INFINITY, context);
        }
        let start_y = *self.drag_start_y.get_or_insert(y);
        let amount = (y - start_y - depth_pixels) / (1.3 * depth_pixels);
        let note = self.held.as_ref().map(|held| held.note);
        context.send(Command::Pressure { channel: CHANNEL, note, amount });
    }

    pub fn end_drag(&mut self, context: &DiagramContext) {
        self.drag_start_y = None;
        self.lift(context);
    }

    /// Lifts the key when its time is up.
    pub fn advance(&mut self, seconds: f64, context: &DiagramContext) {
        if let Some(held) = &mut self.held {
            held.seconds_left -= seconds;
            if held.seconds_left <= 0.0 {
                self.lift(context);
            }
        }
    }
}

fn latest_note(context: &DiagramContext) -> u8 {
    match context.model() {
        Some(model) if model.snapshot.is_moving() => model.snapshot.voices[0].note.unwrap_or(A3),
        _ => A3,
    }
}
