use serde::{Deserialize, Serialize};

/// An engine with more voices than this reports the poses of only one.
pub(crate) const FILMED_VOICES: usize = 4;
/// The most frames of tape that a snapshot holds. If it comes late, the oldest are lost.
pub const TAPE_FRAMES: usize = 8192;
pub const FORCE_BINS: usize = 240;
/// For `trace` and `objects` together.
const TRACE_ROOM: usize = if crate::FULL { 2048 } else { 0 };

/// The most past poses that a snapshot holds of one voice: fewer of a large patch, since they are copied on the
/// audio thread. Odd, so that those of its second swing fall between those of its first.
pub(crate) fn most_poses(masses: usize) -> usize {
    (8192 / masses.max(1)).clamp(3, 23) | 1
}

/// Everything that a drawing may know about the engine.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Snapshot {
    pub voices: Vec<VoiceSnapshot>,
    /// The voice in hand, or else the ringing one that was struck last. It always has poses.
    pub newest: usize,
    /// How far a score has got, while one plays.
    pub score_seconds: Option<f32>,
    /// The speed of time, 1 at full speed.
    pub slow_motion: f32,
    /// Whether a hand holds something.
    pub gripped: bool,
    /// How many notes and strikes there have been.
    pub strikes: u32,
    /// How often the guard has reset a voice.
    pub runaways: u32,
    /// The share of real time that rendering takes, if the host measures it.
    pub load: f32,
    /// Fewer than `voices` on a device that cannot keep up.
    pub voice_limit: usize,
    /// What the microphones measured since the last snapshot: frames of left, right, then each voice.
    pub tape: Vec<f32>,
    /// Frames of tape per second at full speed.
    pub tape_rate: f32,
    /// The force in newtons that the first mallet applied to the first voice in its latest strike.
    pub force: Vec<f32>,
    pub force_now: f32,
    /// Those of a scene.
    pub objects: Vec<ObjectSnapshot>,
    /// Whether they are coarser than they should be, because the device cannot keep up.
    pub is_coarsened: bool,
    /// The latest samples of the object last struck, at its own rate. Or the heights along a clavichord's newest
    /// string, at each pose.
    pub trace: Vec<f32>,
    /// The height of that string's tangent. Both are in normal key depths.
    pub tangent: f32,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct ObjectSnapshot {
    pub level: usize,
    /// How many samples it gives in a second.
    pub hz: f32,
    /// Zero while it sleeps.
    pub loudness: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct VoiceSnapshot {
    pub ringing: bool,
    /// The note it plays or last played.
    pub note: Option<u8>,
    /// Whether a key or the pedal keeps its damper off.
    pub held: bool,
    pub steals: u32,
    /// Simulated seconds per second, before slow motion.
    pub dilation: f32,
    /// The pitch of gentle motion, before slow motion.
    pub pitch_hz: f32,
    pub clock_seconds: f64,
    /// In joules, above the rest shape.
    pub energy: f32,
    /// Every mass's displacement at several moments since the last snapshot, and last of all now.
    pub poses: Vec<[f32; 3]>,
}

impl Snapshot {
    /// How many periods of the fundamental `force` spans.
    pub const FORCE_PERIODS: f32 = crate::engine::SCRAPE as f32;

    pub(crate) fn with_room(masses: usize, voices: usize) -> Self {
        let voice = |_| VoiceSnapshot {
            poses: Vec::with_capacity((most_poses(masses) + 1) * masses),
            ..Default::default()
        };
        Self {
            voices: (0..voices).map(voice).collect(),
            tape: Vec::with_capacity(TAPE_FRAMES * (2 + voices)),
            force: Vec::with_capacity(FORCE_BINS),
            trace: Vec::with_capacity(TRACE_ROOM),
            ..Default::default()
        }
    }

    /// An upper bound on the encoded size of any snapshot of such an engine.
    pub fn most_bytes(masses: usize, voices: usize) -> usize {
        let poses = (most_poses(masses) + 1) * if voices > FILMED_VOICES { 1 } else { voices };
        4 * (TAPE_FRAMES * (2 + voices) + FORCE_BINS + TRACE_ROOM + poses * masses * 3) + 64 * (2 + voices)
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    /// What an engine that has never been played reports.
    pub fn at_rest(masses: usize, voices: usize) -> Self {
        let voice = VoiceSnapshot { dilation: 1.0, poses: vec![[0.0; 3]; masses], ..Default::default() };
        Self { voices: vec![voice; voices], slow_motion: 1.0, voice_limit: voices, ..Default::default() }
    }

    pub fn is_moving(&self) -> bool {
        self.gripped || self.score_seconds.is_some() || self.voices.iter().any(|voice| voice.ringing)
    }
}
