//! Describes the engine's state for drawing.

use super::Engine;
use super::keys::Touch;
use super::lanes::LANES;
use super::mallet::Stroke;
use crate::host::Snapshot;

impl Engine {
    /// A snapshot with all the room that [`Engine::snapshot`] will need.
    #[doc(hidden)]
    pub fn blank_snapshot(&self) -> Snapshot {
        Snapshot::with_room(self.shared.program.rest.len(), self.voices().count())
    }

    /// Reports the present state, and what has happened since the last snapshot.
    #[doc(hidden)]
    pub fn snapshot(&mut self, snapshot: &mut Snapshot) {
        let world = self.shared.world();
        let pitch_hz = world.tuning.now.fundamental / std::f64::consts::TAU;
        snapshot.slow_motion = world.slow_motion as f32;
        snapshot.gripped = !self.hands.is_empty();
        snapshot.runaways = self.banks.iter().map(|bank| bank.runaways).sum();
        snapshot.strikes = self.strikes;
        snapshot.tape_rate = self.camera.tape_rate as f32;
        snapshot.tape.clear();
        snapshot.tape.extend(self.camera.tape.drain(..));
        snapshot.force.clear();
        snapshot.force.extend(self.camera.force);
        let pushing = self.banks[0].voices[0].strokes.first().is_some_and(Stroke::is_pushing);
        snapshot.force_now = if pushing { self.camera.force_now } else { 0.0 };

        for (first, bank) in (0..).step_by(LANES).zip(&self.banks) {
            let energies = bank.lanes.energies(&world.tuning.now);
            for (voice, report) in bank.voices.iter().zip(snapshot.voices.iter_mut().skip(first)) {
                let index = first + voice.lane;
                report.ringing = voice.awake;
                report.note = voice.key.map(|key| key.sounding);
                report.held = voice.key.is_some_and(|key| key.touch != Touch::Released);
                report.steals = voice.steals;
                report.dilation = voice.dilation as f32;
                report.pitch_hz = (pitch_hz * voice.dilation) as f32;
                report.clock_seconds = voice.clock;
                report.energy = energies[voice.lane].total;
                report.poses.clear();
                if voice.awake {
                    report.poses.extend(&self.camera.exposures[index].poses);
                }
                report.poses.extend(bank.lanes.pose(voice.lane));
                self.camera.expose(index, voice.period_seconds(&world));
            }
        }
    }
}
