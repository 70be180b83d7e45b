//! Plays a patch in up to 16 voices, by stepping its springs or summing its modes.
//!
//! Each voice is a copy of the whole patch, with its time sped up or slowed down to reach the note. The source works
//! in stretches of up to 32 frames. Between two stretches it moves its settings and looks after its voices, and in
//! each stretch a stepper hands the voices to the kernels, which do the arithmetic. If the patch has a body, the
//! voices' forces on its bridge are summed and drive it.

mod body;
mod controls;
mod driver;
mod energy_monitor;
mod excitation;
mod folding;
mod four_springs;
mod hammer;
mod handover;
mod hands;
mod incoming;
mod kernel;
mod keys;
mod listening;
mod mallet;
mod modulation;
mod motion;
mod pace;
mod packed;
mod reference_voice;
mod render;
mod report;
mod stars;
mod state;
mod stealing;
mod stepper;
mod sympathy;
mod tuning;
mod voice;
mod world;

pub(crate) use self::pace::{sounding_note, substeps};
pub use self::reference_voice::ReferenceVoice;
pub(crate) use self::state::SpringSource;
pub(crate) use self::stepper::MAX_VOICES;
use crate::program::Program;
use crate::source::{Command, Load, Recorder, Snapshot, Source};

impl Source for SpringSource {
    fn apply(&mut self, command: Command) {
        self.obey(command);
    }

    fn mix(&mut self, out: &mut [f32], channels: usize, recorder: &mut Recorder) {
        self.render(out, channels, recorder);
    }

    fn is_ringing(&self) -> bool {
        self.is_anything_ringing()
    }

    fn reset(&mut self) {
        self.stop_dead();
    }

    fn shed_load(&mut self, load: &mut Load) {
        self.keep_to_voice_limit(load);
    }

    fn snapshot(&mut self, into: &mut Snapshot, recorder: &mut Recorder) {
        self.report(into, recorder);
    }

    fn retune(&mut self, program: &Program) -> bool {
        self.glide_to(program)
    }

    fn take_over(&mut self, old: &mut dyn Source) {
        if let Some(old) = old.as_kind::<Self>() {
            self.inherit_voices(old);
        }
    }

    fn feed(&mut self, samples: &[f32]) {
        self.take_in(samples);
    }

    fn release_from(&mut self, shape: &[[f32; 3]]) {
        self.release_first_voice(shape);
    }
}
