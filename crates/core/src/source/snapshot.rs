//! Everything that a drawing may know about an engine.

use serde::{Deserialize, Serialize};

/// The most frames of tape that a snapshot holds. If it comes late, the oldest are lost.
pub const TAPE_FRAMES: usize = 8192;
/// The number of values in [`Snapshot::force`].
pub const FORCE_BINS: usize = 240;
/// The most past poses that a snapshot holds of one voice.
pub const MOST_POSES: usize = 23;
/// The most displacements in those poses, since they are copied on the audio thread.
const MOST_DISPLACEMENTS: usize = 8192;
/// Room for the numbers that only one kind of source reports.
const DETAIL_ROOM: usize = 2048;
/// Room for the single values of a snapshot, or of one of its voices.
const HEADER_ROOM: usize = 16;

/// With more than four voices, all are posed only if each can have this many of the displacements that four would.
const FEWEST_SHARED_POSES: usize = 7;

/// Whether an engine of this size reports the poses of all its voices, and not only of the newest.
pub fn poses_every_voice(masses: usize, voices: usize) -> bool {
    voices <= 4 || (voices <= 12 && shared_poses(masses, voices) >= FEWEST_SHARED_POSES)
}

/// How many past poses a snapshot holds of one voice. The count is odd, so that the poses of a second swing fall
/// between those of the first.
pub fn past_poses(masses: usize, voices: usize) -> usize {
    let is_shared = voices > 4 && poses_every_voice(masses, voices);
    let room = if is_shared { shared_poses(masses, voices) } else { MOST_DISPLACEMENTS / masses.max(1) };
    room.clamp(3, MOST_POSES) | 1
}

fn shared_poses(masses: usize, voices: usize) -> usize {
    4 * MOST_DISPLACEMENTS / (masses * voices).max(1)
}

/// An engine's present state, and what has happened in it since the last snapshot.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Snapshot {
    /// One for each voice, ringing or not. A clavichord, a scene and a sample use only the first.
    pub voices: Vec<VoiceSnapshot>,
    /// The voice in hand, or else the ringing one that was struck last.
    pub newest: usize,
    /// How far a score has got, while the host plays one.
    pub score_seconds: Option<f32>,
    /// The speed of time, 1 at full speed.
    pub slow_motion: f32,
    /// Whether a hand holds something.
    pub gripped: bool,
    /// How many notes and strikes there have been.
    pub strikes: u32,
    /// How often a guard has had to reset a voice or the whole source.
    pub runaways: u32,
    /// The share of real time that rendering takes, if the host measures it.
    pub load: f32,
    /// How many notes may sound at once, while the device cannot keep up with all.
    pub voice_limit: Option<usize>,
    /// What the microphones measured since the last snapshot: frames of left, right, then each voice.
    pub tape: Vec<f32>,
    /// How many frames are missing between the last snapshot's tape and this one's.
    pub tape_lost: f32,
    /// Frames of tape per second at full speed.
    pub tape_rate: f32,
    /// The force in newtons that the first mallet applied to the first voice in its latest strike.
    pub force: Vec<f32>,
    /// That force at this moment.
    pub force_now: f32,
    /// Empty unless the source is a scene.
    pub scene: SceneSnapshot,
    /// Empty unless the source is a clavichord.
    pub clavichord: ClavichordSnapshot,
}

/// One voice of a [`Snapshot`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VoiceSnapshot {
    /// Whether it is moving.
    pub ringing: bool,
    /// The note it plays or last played.
    pub note: Option<u8>,
    /// Whether a key or the pedal keeps its damper off.
    pub held: bool,
    /// How often a note has cut off another that was still sounding here.
    pub steals: u32,
    /// Simulated seconds per second, before slow motion.
    pub dilation: f32,
    /// The pitch of gentle motion, before slow motion.
    pub pitch_hz: f32,
    /// Simulated seconds since it was struck.
    pub clock_seconds: f64,
    /// In joules, above the rest shape.
    pub energy: f32,
    /// Every mass's displacement at several moments since the last snapshot, and last of all now. With over twelve
    /// voices, or over four of a large patch, only the newest has any.
    pub poses: Vec<[f32; 3]>,
}

/// What only a scene of solids reports.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SceneSnapshot {
    /// In the order in which they were given.
    pub objects: Vec<ObjectSnapshot>,
    /// Whether their meshes are coarser than they should be, because the device cannot keep up.
    pub is_coarsened: bool,
    /// The latest samples of the object last struck, at its own rate.
    pub samples: Vec<f32>,
}

/// One object of a scene.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ObjectSnapshot {
    /// The mesh that it rings on, where 0 is the finest.
    pub level: usize,
    /// How many samples it gives in a second.
    pub hz: f32,
    /// About its amplitude one metre away. It is zero while the object sleeps.
    pub loudness: f32,
}

/// What only a clavichord reports, of the string last struck. Heights are in normal key depths.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClavichordSnapshot {
    /// The heights along the string at each pose.
    pub string_heights: Vec<f32>,
    /// The height of its tangent.
    pub tangent: f32,
}

impl Snapshot {
    /// How many periods of the fundamental [`Snapshot::force`] spans.
    pub const FORCE_PERIODS: f32 = 1.5;

    /// What an engine that has never been played reports.
    pub fn at_rest(masses: usize, voices: usize) -> Self {
        let voice = VoiceSnapshot { dilation: 1.0, poses: vec![[0.0; 3]; masses], ..Default::default() };
        Self { voices: vec![voice; voices], slow_motion: 1.0, ..Default::default() }
    }

    /// Whether a later snapshot may differ, with no further command.
    pub fn is_moving(&self) -> bool {
        self.gripped || self.score_seconds.is_some() || self.voices.iter().any(|voice| voice.ringing)
    }

    /// An upper bound on how many four-byte numbers any snapshot of such an engine holds.
    pub fn most_numbers(masses: usize, voices: usize) -> usize {
        let posed_voices = if poses_every_voice(masses, voices) { voices } else { 1 };
        let displacements = posed_voices * (past_poses(masses, voices) + 1) * masses;
        let tracks = 2 + voices;
        (TAPE_FRAMES + HEADER_ROOM) * tracks + FORCE_BINS + DETAIL_ROOM + 3 * displacements
    }

    /// An empty snapshot that can be filled without allocating.
    pub(crate) fn with_room(masses: usize, voices: usize) -> Self {
        let voice = |_| VoiceSnapshot {
            poses: Vec::with_capacity((past_poses(masses, voices) + 1) * masses),
            ..Default::default()
        };
        let mut snapshot = Self {
            voices: (0..voices).map(voice).collect(),
            tape: Vec::with_capacity(TAPE_FRAMES * (2 + voices)),
            force: Vec::with_capacity(FORCE_BINS),
            ..Default::default()
        };
        // An object is three numbers, and leaves a quarter of the room for the samples.
        snapshot.scene.objects.reserve_exact(DETAIL_ROOM / 4);
        snapshot.scene.samples.reserve_exact(DETAIL_ROOM / 4);
        snapshot.clavichord.string_heights.reserve_exact(DETAIL_ROOM);
        snapshot
    }
}
