//! Keeps a source within the time that the device has.
//!
//! The host reports the share of real time that rendering took, about every 24 ms. [`Load`] judges those reports,
//! and each source decides what to give up. For those with voices, [`VoiceLimit`] decides how many.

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
const SMOOTHING_REPORTS: f32 = 8.0;

#[derive(Default)]
pub struct Load {
    latest_share: f32,
    smoothed_share: f32,
    /// How many reports in a row have been too busy, and by how much in all.
    busy_reports: u32,
    excess: f32,
}

impl Load {
    pub fn report(&mut self, share: f32) {
        self.latest_share = share;
        self.smoothed_share += (share - self.smoothed_share) / SMOOTHING_REPORTS;
        if share > TOO_BUSY {
            self.busy_reports += 1;
            self.excess += share - TOO_BUSY;
        } else {
            self.forgive();
        }
    }

    /// Forgets the busy reports so far, because the source has just become cheaper.
    pub fn forgive(&mut self) {
        self.busy_reports = 0;
        self.excess = 0.0;
    }

    pub fn smoothed_share(&self) -> f32 {
        self.smoothed_share
    }

    pub fn busy_reports(&self) -> u32 {
        self.busy_reports
    }

    /// Whether the source is far too much for the device, and has had nothing to give up.
    pub fn is_hopeless(&self) -> bool {
        self.is_behind_by(HOPELESS)
    }

    fn is_behind_by(&self, excess: f32) -> bool {
        self.busy_reports >= BUSY_REPORTS && self.excess > excess
    }
}

/// How many of a source's voices may ring.
pub struct VoiceLimit {
    allowed: usize,
    voices: usize,
    calm_reports: u32,
}

impl VoiceLimit {
    pub fn new(voices: usize) -> Self {
        Self { allowed: voices, voices, calm_reports: 0 }
    }

    pub fn allowed(&self) -> usize {
        self.allowed
    }

    /// The limit, while it is less than all the voices.
    pub fn if_reduced(&self) -> Option<usize> {
        (self.allowed < self.voices).then_some(self.allowed)
    }

    /// Follows a report that was made with this many voices ringing. The last voice is never given up.
    pub fn follow(&mut self, load: &mut Load, ringing: usize) {
        if load.is_behind_by(SLACK) && ringing > 1 {
            let affordable = (ringing as f32 * COMFORTABLE / load.latest_share) as usize;
            self.allowed = self.allowed.min(affordable.max(1));
            load.forgive();
        }
        // Silence proves nothing about what one more voice would cost.
        if ringing > 0 {
            let share_with_one_more = load.smoothed_share * (self.allowed + 1) as f32 / ringing as f32;
            self.calm_reports = if share_with_one_more < COMFORTABLE { self.calm_reports + 1 } else { 0 };
        }
        if self.calm_reports >= CALM_REPORTS {
            self.allowed = self.voices.min(self.allowed + 1);
            self.calm_reports = 0;
        }
    }
}
