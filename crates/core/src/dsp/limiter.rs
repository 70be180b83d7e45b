//! The last stage: nothing leaves above -1 dBFS.

/// A hair under -1 dBFS, so that rounding cannot cross it.
const CEILING: f32 = 0.891;
const LOOKAHEAD_SECONDS: f64 = 0.001;
/// Longer than half a cycle of A0, so that the gain does not follow the wave and distort it.
const HOLD_SECONDS: f64 = 0.025;
const RELEASE_SECONDS: f64 = 0.15;

/// Turns all channels down together, smoothly, just before a peak arrives.
pub struct Limiter {
    channels: usize,
    delayed: Vec<f32>,
    /// The latest values of `cut`. Their mean reaches each one's depth as its frame leaves `delayed`.
    cuts: Vec<f32>,
    cut_sum: f64,
    cursor: usize,
    /// One less the gain.
    cut: f32,
    hold_frames: usize,
    holding: usize,
    release: f32,
    silent_frames: usize,
}

impl Limiter {
    /// A limiter for frames of this many samples. It delays the sound by a millisecond.
    pub fn new(sample_rate: f64, channels: usize) -> Self {
        let frames = (LOOKAHEAD_SECONDS * sample_rate).ceil() as usize;
        Self {
            channels,
            delayed: vec![0.0; frames * channels],
            cuts: vec![0.0; frames],
            cut_sum: 0.0,
            cursor: 0,
            cut: 0.0,
            hold_frames: (HOLD_SECONDS * sample_rate) as usize,
            holding: 0,
            release: (1.0 / (RELEASE_SECONDS * sample_rate)) as f32,
            silent_frames: frames,
        }
    }

    /// Whether silence in would give silence out, and change nothing.
    pub fn is_idle(&self) -> bool {
        self.silent_frames >= self.cuts.len() && self.cut_sum == 0.0
    }

    /// Limits whole frames in place.
    pub fn process(&mut self, interleaved: &mut [f32]) {
        let is_clear = self.cut_sum == 0.0 && interleaved.len() >= self.delayed.len();
        if is_clear && interleaved.iter().fold(true, |is_low, sample| is_low & (sample.abs() <= CEILING)) {
            return self.delay(interleaved);
        }
        for frame in interleaved.chunks_exact_mut(self.channels) {
            let peak = frame.iter().fold(0.0, |most, sample| sample.abs().max(most));
            self.silent_frames = if peak == 0.0 { self.silent_frames.saturating_add(1) } else { 0 };
            let gain = 1.0 - (self.cut_sum / self.cuts.len() as f64) as f32;

            if peak > CEILING {
                self.cut = self.cut.max(1.0 - CEILING / peak);
                self.holding = self.hold_frames;
            } else if self.holding > 0 {
                self.holding -= 1;
            } else {
                self.cut = if self.cut > 1e-5 { self.cut - self.cut * self.release } else { 0.0 };
            }
            // Sums of these few `f32`s are exact in an `f64`, so the total does not drift.
            self.cut_sum += f64::from(self.cut) - f64::from(self.cuts[self.cursor]);
            self.cuts[self.cursor] = self.cut;

            for (sample, slot) in frame.iter_mut().zip(&mut self.delayed[self.cursor * self.channels..]) {
                *sample = (gain * std::mem::replace(slot, *sample)).clamp(-CEILING, CEILING);
            }
            self.cursor = if self.cursor + 1 == self.cuts.len() { 0 } else { self.cursor + 1 };
        }
    }

    /// What `process` comes to when there is nothing to turn down.
    fn delay(&mut self, interleaved: &mut [f32]) {
        let kept = self.delayed.len();
        self.delayed.rotate_left(std::mem::take(&mut self.cursor) * self.channels);
        interleaved.rotate_right(kept);
        interleaved[..kept].swap_with_slice(&mut self.delayed);
        self.silent_frames =
            self.delayed.iter().rev().take_while(|&&sample| sample == 0.0).count() / self.channels;
    }
}
