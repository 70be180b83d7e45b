//! Describes the voices for drawing.

use std::f64::consts::TAU;

use super::keys::Touch;
use super::state::SpringSource;
use crate::source::{Recorder, Snapshot};

impl SpringSource {
    pub(super) fn report(&mut self, snapshot: &mut Snapshot, recorder: &mut Recorder) {
        let world = &self.world;
        snapshot.slow_motion = world.clock.speed() as f32;
        snapshot.gripped = !self.hands.is_empty();
        snapshot.voice_limit = self.voice_limit.if_reduced();
        snapshot.strikes = self.strikes;
        snapshot.newest = self.newest_voice();
        if !self.voices[0].excitation.is_first_mallet_pushing() {
            snapshot.force_now = 0.0;
        }

        let own_pitch_hz = world.tuning.now.fundamental / TAU;
        for (index, (voice, report)) in self.voices.iter().zip(&mut snapshot.voices).enumerate() {
            let motion = &mut self.motions[index];
            report.ringing = voice.awake;
            report.note = voice.key.map(|key| key.sounding);
            report.held = voice.key.is_some_and(|key| key.touch != Touch::Released);
            report.steals = voice.steals;
            report.dilation = voice.dilation as f32;
            report.pitch_hz = (own_pitch_hz * voice.dilation) as f32;
            report.clock_seconds = voice.clock_seconds;
            report.energy = motion.energy(&world.tuning).total;

            report.poses.clear();
            let is_posed = recorder.poses_every_voice() || index == snapshot.newest;
            if is_posed {
                if voice.awake {
                    report.poses.extend_from_slice(recorder.poses(index));
                }
                motion.add_pose(&mut report.poses);
            }
            recorder.expose(index, is_posed.then(|| voice.period_seconds(world)));
        }
    }

    /// The voice in hand, or else the ringing one that was struck last.
    fn newest_voice(&self) -> usize {
        if !self.hands.is_empty() {
            return 0;
        }
        let age = |index: usize| self.voices[index].clock_seconds / self.voices[index].dilation;
        let awake = (0..self.voices.len()).filter(|&index| self.voices[index].awake);
        awake.min_by(|&a, &b| age(a).total_cmp(&age(b))).unwrap_or(0)
    }
}
