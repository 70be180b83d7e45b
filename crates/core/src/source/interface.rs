//! The one trait of everything that makes sound.

use std::any::Any;
use std::panic::{RefUnwindSafe, UnwindSafe};

use super::command::Command;
use super::load::Load;
use super::recorder::Recorder;
use super::snapshot::Snapshot;
use crate::program::Program;

/// The most incoming sound that a source takes at once.
pub const MOST_FED_FRAMES: usize = 2048;

/// Something that an engine plays. Its methods run on the audio thread, so none may panic or block, and only
/// [`Source::take_over`] may allocate.
///
/// The engine has the auto traits that are required here, and its users may rely on them.
pub trait Source: Any + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// Acts on a command without a click, or ignores it if it means nothing here. Its values are finite and in range.
    fn apply(&mut self, command: Command);

    /// Adds the next frames to `out`, which has `channels` samples to a frame, and shows them to the recorder. The
    /// samples must not depend on how the frames are split between calls.
    fn mix(&mut self, out: &mut [f32], channels: usize, recorder: &mut Recorder);

    /// Whether [`Source::mix`] may add anything but zeros.
    fn is_ringing(&self) -> bool;

    /// Comes to rest at once, whatever state it is in. The engine calls this when a sample is not a number.
    fn reset(&mut self);

    /// Follows each report of load. If the device cannot keep up, the source gives up whatever will be missed least
    /// and calls [`Load::forgive`]. It takes that back when there is room.
    fn shed_load(&mut self, load: &mut Load);

    /// Describes its present state for drawing. The engine fills in the tape, the load and the count of runaways.
    fn snapshot(&mut self, into: &mut Snapshot, recorder: &mut Recorder);

    /// Glides to a program with changed values, and returns whether it could.
    fn retune(&mut self, _program: &Program) -> bool {
        false
    }

    /// Carries on the notes of another source, if that is of its own kind.
    fn take_over(&mut self, _old: &mut dyn Source) {}

    /// Takes the sound that is to push it during its next frames, one sample for each.
    fn feed(&mut self, _samples: &[f32]) {}

    /// Sets itself moving from a shape, given as each mass's displacement.
    fn release_from(&mut self, _shape: &[[f32; 3]]) {}
}

impl dyn Source {
    /// This source as an `S`, if it is one.
    pub fn as_kind<S: Source>(&mut self) -> Option<&mut S> {
        (self as &mut dyn Any).downcast_mut()
    }
}
