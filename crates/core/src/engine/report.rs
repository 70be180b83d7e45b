//! Describes the engine's state for drawing.

use super::Engine;
use super::keys::Touch;
use super::mallet::Stroke;
use crate::host::{FILMED_VOICES, Snapshot};

impl Engine {
    /// A snapshot with all the room that [`Engine::snapshot`] will need.
    #[doc(hidden)]
    pub fn blank_snapshot(&self) -> Snapshot {
        Snapshot::with_room(self.shared.program.rest.len(), self.voices.len())
    }

    /// Reports the present state, and what has happened since the last snapshot.
    #[doc(hidden)]
    pub fn snapshot(&mut self, snapshot: &mut Snapshot) {
        if let Some(clavichord) = &mut self.clavichord {
            let masses = self.shared.program.rest.len();
            let idle = snapshot.voices.iter_mut().skip(1).filter(|_| self.voices.len() <= FILMED_VOICES);
            idle.for_each(|voice| voice.poses.resize(masses, [0.0; 3]));
            snapshot.load = self.load.share;
            return clavichord.snapshot(snapshot, &mut self.camera);
        }
        let world = self.shared.world();
        let pitch_hz = world.tuning.now.fundamental / std::f64::consts::TAU;
        snapshot.slow_motion = world.slow_motion as f32;
        snapshot.gripped = !self.hands.is_empty();
        snapshot.runaways = self.runaways;
        snapshot.load = self.load.share;
        snapshot.voice_limit = self.load.voice_limit;
        snapshot.strikes = self.strikes;
        snapshot.tape_rate = self.camera.tape_rate as f32;
        self.camera.note_watcher();
        self.camera.unwind(&mut snapshot.tape);
        snapshot.force.clear();
        snapshot.force.extend(self.camera.force);
        let pushing = self.voices[0].strokes.first().is_some_and(Stroke::is_pushing);
        snapshot.force_now = if pushing { self.camera.force_now } else { 0.0 };

        let age = |index: &usize| (self.voices[*index].clock / self.voices[*index].dilation).to_bits();
        let ringing =
            (0..self.voices.len()).filter(|&index| self.hands.is_empty() && self.voices[index].awake);
        snapshot.newest = ringing.min_by_key(age).unwrap_or(0);

        let voices = self.voices.iter().zip(&mut self.motions).zip(&mut snapshot.voices);
        for (index, ((voice, motion), report)) in voices.enumerate() {
            report.ringing = voice.awake;
            report.note = voice.key.map(|key| key.sounding);
            report.held = voice.key.is_some_and(|key| key.touch != Touch::Released);
            report.steals = voice.steals;
            report.dilation = voice.dilation as f32;
            report.pitch_hz = (pitch_hz * voice.dilation) as f32;
            report.clock_seconds = voice.clock;
            report.energy = motion.energy(world.tuning).total;
            report.poses.clear();
            let is_filmed = self.voices.len() <= FILMED_VOICES || index == snapshot.newest;
            if is_filmed {
                report.poses.extend_from_slice(if voice.awake {
                    &self.camera.exposures[index].poses
                } else {
                    &[]
                });
                report.poses.extend(motion.look().pose());
            }
            self.camera.expose(index, voice.period_seconds(&world), is_filmed);
        }
    }
}
