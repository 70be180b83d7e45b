//! Carries the sound on into a patch whose parts have changed.

use std::collections::BTreeMap;

use super::Engine;
use super::controls::SILENCE_SECONDS;
use super::voice::Next;

impl Engine {
    /// Takes up `old`'s notes and motion, mass by mass, and fades in over the time that `Silence` takes to
    /// fade `old` out. A new mass starts at rest.
    pub(crate) fn take_over(&mut self, old: &mut Self) {
        if let Some(clavichord) = &mut self.clavichord {
            return old.clavichord.iter().for_each(|old| clavichord.take_over(old));
        }
        (self.shared.channels, self.shared.slow_motion) = (old.shared.channels, old.shared.slow_motion);
        self.strikes = old.strikes;
        let origins: BTreeMap<u64, u32> = old.shared.program.ids.iter().copied().zip(0..).collect();
        let (world, before) = (self.shared.world(), old.shared.world());
        // The same loudness, and the same width of swing at another pitch.
        let wider = world.program.full_scale / before.program.full_scale;
        let faster = (world.tuning.now.fundamental / before.tuning.now.fundamental) as f32;

        let voices = self.voices.iter_mut().zip(&mut self.motions);
        for ((voice, motion), (former, was)) in voices.zip(old.voices.iter().zip(&mut old.motions)) {
            if !former.will_ring() || former.calmed {
                continue;
            }
            voice.key = former.key;
            if let Some(next @ Next::Strike(_)) = former.next {
                voice.fade_then(0.0, next, &world, motion);
                continue;
            }
            voice.wake(&world, former.pitch_hz);
            (voice.arm, voice.clock) = (former.arm, former.clock);
            voice.gate.open(SILENCE_SECONDS);
            let was = was.look();
            motion.set_all(&world.tuning.now.bodies, |mass| {
                let [displacement, velocity] = was.motion(*origins.get(&world.program.ids[mass])?);
                Some([wider * displacement, wider * faster * velocity])
            });
        }
    }
}
