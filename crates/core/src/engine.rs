//! One source of sound, with everything that all sources need around it.

use crate::dsp::Limiter;
use crate::dsp::clock::usable_rate;
use crate::dsp::room::Reverberation;
use crate::program::{MAX_CHANNELS, Program};
use crate::source::{Command, Load, Recorder, Snapshot, Source};
use crate::sources::{Blueprint, Factory};

/// The runaway guard checks this many frames at a time.
const GUARDED_FRAMES: usize = 128;

/// Turns a [`Program`] and [`Command`]s into samples.
///
/// Only making an engine allocates. The same commands at the same frames give the same samples, whatever
/// the size of the blocks.
pub struct Engine {
    source: Box<dyn Source>,
    room: Option<Reverberation>,
    recorder: Recorder,
    load: Load,
    limiter: Limiter,
    channels: usize,
    /// The source's latest frames, which the guard has yet to pass.
    unchecked: Vec<f32>,
}

impl Engine {
    /// A silent engine with 1 to 16 voices, at a rate of 1,000 to 768,000 frames a second. Values
    /// outside those ranges are clamped.
    pub fn new(program: &Program, sample_rate: f64, voices: usize) -> Self {
        Self::from_blueprint(&Blueprint::patch(program.clone(), voices), sample_rate)
    }

    /// *Provisional.* A silent engine for any kind of source.
    pub fn from_blueprint(blueprint: &Blueprint, sample_rate: f64) -> Self {
        Self::with_factory(blueprint, sample_rate, Factory::EVERY_SOURCE)
    }

    /// *Provisional.* A silent engine for a source that this factory can build.
    pub fn with_factory(blueprint: &Blueprint, sample_rate: f64, factory: Factory) -> Self {
        let sample_rate = usable_rate(sample_rate);
        Self {
            source: factory.build(blueprint, sample_rate),
            room: blueprint.room().map(|room| Reverberation::new(room, sample_rate)),
            recorder: Recorder::new(sample_rate, blueprint.masses(), blueprint.voices()),
            load: Load::default(),
            limiter: Limiter::new(sample_rate, blueprint.channels()),
            channels: blueprint.channels(),
            unchecked: vec![0.0; GUARDED_FRAMES * MAX_CHANNELS],
        }
    }

    /// The samples in each frame: two, or as many as eight if the microphones ask for them.
    pub fn channels(&self) -> usize {
        self.channels
    }

    /// Whether any voice is still moving, or a body or a room still rings.
    pub fn is_ringing(&self) -> bool {
        self.source.is_ringing() || self.room.as_ref().is_some_and(Reverberation::is_ringing)
    }

    /// Acts on a command, starting with the next frame.
    pub fn apply(&mut self, command: Command) {
        let Some(command) = command.in_range() else { return };
        self.source.apply(command);
        match (&mut self.room, command) {
            (Some(room), Command::Silence) => {
                room.silence();
                // The source's own fade may outlast the room's, and must not start it again.
                room.silence_with_source();
            }
            (Some(room), Command::Mute { .. }) => room.silence_with_source(),
            _ => {}
        }
    }

    /// Glides to another compilation of the same patch with changed values, while it rings.
    ///
    /// Returns false, and changes nothing, if parts were added, removed or joined differently.
    #[must_use]
    pub fn retune(&mut self, program: &Program) -> bool {
        let is_retuned = self.source.retune(program);
        if is_retuned && let (Some(reverberation), Some(room)) = (&mut self.room, program.room) {
            reverberation.set(room);
        }
        is_retuned
    }

    /// Fills `interleaved` with the next frames. No sample exceeds -1 dBFS.
    pub fn render(&mut self, interleaved: &mut [f32]) {
        let was_ringing = self.is_ringing();
        interleaved.fill(0.0);
        self.mix(interleaved, self.channels);
        if was_ringing || !self.limiter.is_idle() {
            self.limiter.process(interleaved);
        }
    }

    /// *Provisional.* Adds the next frames to `interleaved` with no limiter, for a host that plays several
    /// engines behind one. It has 1 to 8 `channels`, and any others that the source has are left out.
    pub fn mix(&mut self, interleaved: &mut [f32], channels: usize) {
        let channels = channels.clamp(1, MAX_CHANNELS);
        for block in interleaved.chunks_mut(GUARDED_FRAMES * channels) {
            let unchecked = &mut self.unchecked[..block.len()];
            unchecked.fill(0.0);
            self.source.mix(unchecked, channels, &mut self.recorder);

            // One sample that is not a number would silence the limiter, and so every engine, for good.
            if unchecked.iter().fold(true, |is_finite, sample| is_finite & sample.is_finite()) {
                if let Some(room) = &mut self.room {
                    room.add_to(unchecked, channels);
                }
                for (sum, sample) in block.iter_mut().zip(unchecked) {
                    *sum += *sample;
                }
            } else {
                self.source.reset();
                self.recorder.forget_motion();
                self.recorder.count_runaway();
            }
        }
    }

    /// *Provisional.* Lets the first voice go from a shape, given as each mass's displacement in metres.
    pub fn release_from(&mut self, shape: &[[f32; 3]]) {
        self.source.release_from(shape);
    }

    /// *Provisional.* Takes sound for the next frames, one sample each and 2,048 at most. It pushes the first exciter's mass
    /// in every voice whose key is down, and in the first voice at the patch's own speed if that has no key.
    pub fn feed(&mut self, samples: &[f32]) {
        self.source.feed(samples);
    }

    /// *Provisional.* Carries on the notes of an engine whose patch had other parts, if it is of the same kind.
    /// Send [`Command::Silence`] to `old` next, and go on playing it until it has faded.
    pub fn take_over(&mut self, old: &mut Self) {
        self.source.take_over(old.source.as_mut());
    }

    /// *Provisional.* Takes in the share of real time that rendering has just taken, about every 24 ms. If that
    /// stays too high the source gives up voices or detail, and if nothing helps it is silenced.
    pub fn report_load(&mut self, share: f32) {
        self.load.report(share);
        self.source.shed_load(&mut self.load);
        if self.load.is_hopeless() {
            self.apply(Command::Silence);
        }
    }

    /// *Provisional.* A snapshot with all the room that [`Engine::snapshot`] will need.
    pub fn blank_snapshot(&self) -> Snapshot {
        self.recorder.blank_snapshot()
    }

    /// *Provisional.* Reports the present state, and what has happened since the last snapshot. `snapshot` must
    /// have come from this engine's [`Engine::blank_snapshot`].
    pub fn snapshot(&mut self, snapshot: &mut Snapshot) {
        snapshot.load = self.load.smoothed_share();
        self.recorder.report(snapshot);
        self.source.snapshot(snapshot, &mut self.recorder);
    }
}
