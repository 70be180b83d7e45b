//! Carries the sound on into a patch whose parts have changed.

use std::collections::BTreeMap;

use super::state::SpringSource;
use super::voice::Next;
use crate::dsp::fade_out::SILENCE_SECONDS;

impl SpringSource {
    /// Takes up `old`'s notes and motion, mass by mass, and fades in over the time that `Silence` takes to
    /// fade `old` out. A new mass starts at rest.
    pub(super) fn inherit_voices(&mut self, old: &mut Self) {
        self.world.channels = old.world.channels;
        self.world.controllers.copy_from_slice(&old.world.controllers);
        self.world.clock.slow_motion = old.world.clock.slow_motion;
        self.strikes = old.strikes;

        let world = &self.world;
        // `collect` would bring a whole sorting algorithm into the download.
        let mut old_index_of: BTreeMap<u64, u32> = BTreeMap::new();
        old_index_of.extend(old.world.program.ids.iter().copied().zip(0..));
        // The same loudness, and the same width of swing at another pitch.
        let wider = world.program.full_scale / old.world.program.full_scale;
        let faster = (world.tuning.now.fundamental / old.world.tuning.now.fundamental) as f32;

        for index in 0..self.voices.len().min(old.voices.len()) {
            let (voice, motion) = (&mut self.voices[index], &mut self.motions[index]);
            let old_voice = &old.voices[index];
            voice.is_unstruck = old_voice.is_unstruck;
            if old_voice.is_held_silently() {
                voice.key = old_voice.key;
                voice.pitch_hz = old_voice.pitch_hz;
                voice.modulation = old_voice.modulation.rerouted(world, voice.key);
            }
            if !old_voice.will_ring() || old_voice.calmed {
                continue;
            }
            voice.key = old_voice.key;
            if let Some(strike @ Next::Strike(_)) = old_voice.next {
                voice.fade_then(0.0, strike, world, motion);
                continue;
            }
            voice.wake(world, motion, old_voice.pitch_hz, old_voice.modulation.rerouted(world, voice.key));
            voice.excitation.arm = old_voice.excitation.arm;
            voice.clock_seconds = old_voice.clock_seconds;
            voice.gate.open(SILENCE_SECONDS);

            let old_masses = old.motions[index].look();
            motion.set_all(&world.tuning.now.point_masses, |mass| {
                let old_index = *old_index_of.get(&world.program.ids[mass])?;
                let [displacement, velocity] = old_masses.motion(old_index);
                Some([wider * displacement, wider * faster * velocity])
            });
        }
    }
}
