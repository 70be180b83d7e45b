//! Keeps the engine within the time that the device has, by playing fewer voices.

/// Shares of real time. The rest of the audio thread needs its part too.
const TOO_BUSY: f32 = 0.85;
const COMFORTABLE: f32 = 0.55;
/// One busy report may be the system's doing, not ours.
const BUSY_REPORTS: u32 = 2;
/// The time over `TOO_BUSY`, in reports, that the device's buffer is trusted to absorb.
const SLACK: f32 = 0.5;
/// The time over `TOO_BUSY` after which even the last voice is given up: about two seconds of crackle.
const HOPELESS: f32 = 80.0;
/// About five seconds, so that the limit does not flutter.
const CALM_REPORTS: u32 = 200;

pub struct Load {
    /// The share of real time that rendering takes, smoothed.
    pub share: f32,
    /// How many voices may ring.
    pub voice_limit: usize,
    voices: usize,
    busy_reports: u32,
    excess: f32,
    calm_reports: u32,
}

impl Load {
    pub fn new(voices: usize) -> Self {
        Self { share: 0.0, voice_limit: voices, voices, busy_reports: 0, excess: 0.0, calm_reports: 0 }
    }

    /// Whether one voice alone is far too much.
    pub fn is_hopeless(&self) -> bool {
        self.busy_reports >= BUSY_REPORTS && self.excess > HOPELESS
    }

    /// Takes in the share of real time just spent, with this many voices ringing.
    pub fn report(&mut self, share: f32, ringing: usize) {
        self.share += (share - self.share) / 8.0;
        (self.busy_reports, self.excess) =
            if share > TOO_BUSY { (self.busy_reports + 1, self.excess + share - TOO_BUSY) } else { (0, 0.0) };
        if self.busy_reports >= BUSY_REPORTS && self.excess > SLACK && ringing > 1 {
            let affordable = (ringing as f32 * COMFORTABLE / share) as usize;
            self.voice_limit = self.voice_limit.min(affordable.max(1));
            (self.busy_reports, self.excess) = (0, 0.0);
        }
        // Silence proves nothing about what one more voice would cost.
        if ringing > 0 {
            let has_room = self.share * (self.voice_limit + 1) as f32 / (ringing as f32) < COMFORTABLE;
            self.calm_reports = if has_room { self.calm_reports + 1 } else { 0 };
        }
        if self.calm_reports >= CALM_REPORTS {
            (self.voice_limit, self.calm_reports) = (self.voices.min(self.voice_limit + 1), 0);
        }
    }
}
