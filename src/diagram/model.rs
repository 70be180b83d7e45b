//! A diagram's patch as the reader has set it, and the latest state of its motion. It knows no browser.

use glam::{DVec3, Vec2, Vec3};
use sproing_core::analysis::compile_plain;
use sproing_core::source::Snapshot;
use sproing_core::{Patch, PatchError, Program};

use super::stroboscope::Stroboscope;
use super::tape::Tape;
use crate::format;

/// Faster swings than this are a blur to the eye, so they are drawn as under a stroboscope.
pub const BLUR_HZ: f32 = 5.0;

pub struct Model {
    pub patch: Patch,
    /// Its pitch at its own speed.
    pub own_pitch_hz: f64,
    /// The displacement in metres that gives a full-scale sample.
    pub full_scale: f32,
    /// Where each mass rests.
    pub rest: Vec<Vec3>,
    /// The masses that each spring joins.
    pub ends: Vec<[usize; 2]>,
    pub snapshot: Snapshot,
    pub tape: Tape,
    /// Real time for which the diagram has been moving.
    pub seconds: f32,
    /// Whether its sound reaches the speakers. It does not while sound is muted, locked or broken.
    pub is_heard: bool,
    /// Time stands still, so nothing is a blur.
    pub is_paused: bool,
    /// One for each voice.
    stroboscopes: Vec<Stroboscope>,
}

impl Model {
    /// `program` is the compiled `patch`.
    pub fn new(patch: Patch, program: &Program, voices: usize) -> Self {
        let mut model = Self::as_placed(patch, program.pitch_hz(), voices);
        model.follow(program);
        model
    }

    /// For a patch that is drawn but not compiled, such as a solid of a scene. It must rest where it is placed.
    pub fn as_placed(patch: Patch, own_pitch_hz: f64, voices: usize) -> Self {
        let ends =
            patch.springs.iter().map(|spring| [&spring.from, &spring.to].map(|id| index_of(&patch, id)));
        Self {
            own_pitch_hz,
            full_scale: patch.full_scale.unwrap_or(1.0) as f32,
            rest: patch.masses.iter().map(|mass| DVec3::from(mass.position).as_vec3()).collect(),
            ends: ends.collect(),
            snapshot: Snapshot::at_rest(patch.masses.len(), voices),
            tape: Tape::default(),
            seconds: 0.0,
            is_heard: false,
            is_paused: false,
            stroboscopes: vec![Stroboscope::default(); voices],
            patch,
        }
    }

    /// For a source that has no patch, and reports poses of so many entries.
    pub fn of_poses(entries: usize, own_pitch_hz: f64) -> Self {
        let snapshot = Snapshot::at_rest(entries, 1);
        Self { rest: vec![Vec3::ZERO; entries], snapshot, ..Self::as_placed(Patch::new(""), own_pitch_hz, 1) }
    }

    /// Changes values in the patch, and returns it compiled. If the change makes it unplayable, nothing changes.
    pub fn edit(&mut self, change: &dyn Fn(&mut Patch)) -> Result<Program, PatchError> {
        let mut patch = self.patch.clone();
        change(&mut patch);
        let program = compile_plain(&patch)?;
        self.patch = patch;
        self.follow(&program);
        Ok(program)
    }

    fn follow(&mut self, program: &Program) {
        self.own_pitch_hz = program.pitch_hz();
        self.full_scale = program.full_scale();
        self.rest = program.rest_positions().map(Vec3::from).collect();
    }

    /// Whether a snapshot can be of this patch, and not of one that it has just replaced.
    pub fn fits(&self, snapshot: &Snapshot) -> bool {
        // A sample, or a scene of several objects, has no poses and fits anything.
        snapshot.voices[0].poses.len().is_multiple_of(self.rest.len())
    }

    pub fn receive(&mut self, snapshot: Snapshot) {
        self.tape.record(&snapshot);
        self.snapshot = snapshot;
        let masses = self.rest.len();
        for voice in 0..self.stroboscopes.len().min(self.snapshot.voices.len()) {
            let poses = &self.snapshot.voices[voice].poses;
            let past = &poses[..poses.len().saturating_sub(masses)];
            if !self.is_blurred(voice) {
                self.stroboscopes[voice] = Stroboscope::default();
            } else if past.len() > masses {
                self.stroboscopes[voice].follow(past, masses, self.seconds);
            }
        }
    }

    /// The pose to draw sharply: the present one, or in a blur the stroboscope's.
    pub fn sharp_pose(&self, voice: usize) -> &[[f32; 3]] {
        let poses = &self.snapshot.voices[voice].poses;
        match self.stroboscopes[voice].pose() {
            [] => &poses[poses.len().saturating_sub(self.rest.len())..],
            caught => caught,
        }
    }

    pub fn mass_named(&self, id: &str) -> usize {
        index_of(&self.patch, id)
    }

    /// The pitch of gentle motion, as slow motion leaves it.
    pub fn heard_hz(&self, voice: usize) -> f32 {
        self.pitch_hz(voice) * self.snapshot.slow_motion
    }

    /// Whether it moves with no hand on it.
    pub fn is_ringing(&self) -> bool {
        self.snapshot.is_moving() && !self.snapshot.gripped
    }

    /// The pitch of gentle motion at full speed.
    pub fn pitch_hz(&self, voice: usize) -> f32 {
        let voice = &self.snapshot.voices[voice];
        if voice.ringing { voice.pitch_hz } else { self.own_pitch_hz as f32 * voice.dilation }
    }

    /// For a screen reader. `with_pitch` is for motion that can be heard.
    pub fn state_in_words(&self, with_pitch: bool) -> String {
        if self.snapshot.gripped {
            "Held".into()
        } else if !self.snapshot.is_moving() {
            "At rest".into()
        } else if with_pitch {
            format::ringing_at(self.heard_hz(0))
        } else {
            "Swinging".into()
        }
    }

    /// Names the notes that ring, lowest first.
    pub fn notes_in_words(&self) -> String {
        let rings =
            |&note: &u8| self.snapshot.voices.iter().any(|voice| voice.ringing && voice.note == Some(note));
        let names: Vec<String> = (0..128).filter(rings).map(format::spoken_note).collect();
        if names.is_empty() { self.state_in_words(false) } else { format!("Ringing: {}", names.join(", ")) }
    }

    pub fn is_blurred(&self, voice: usize) -> bool {
        let is_free = !self.snapshot.gripped && !self.is_paused;
        is_free && self.snapshot.voices[voice].ringing && self.heard_hz(voice) > BLUR_HZ
    }

    /// The poses that the eye takes in at once: those of whole swings in a blur, otherwise the present one.
    pub fn poses(&self, voice: usize) -> impl Iterator<Item = &[[f32; 3]]> + Clone {
        let poses = self.snapshot.voices[voice].poses.chunks_exact(self.rest.len());
        // The present pose comes last.
        let past = poses.len().saturating_sub(1);
        let shown = if self.is_blurred(voice) && past > 0 { 0..past } else { past..past + 1 };
        poses.skip(shown.start).take(shown.len())
    }

    pub fn displacements(&self, voice: usize, mass: usize) -> impl Iterator<Item = Vec3> + Clone {
        self.poses(voice).map(move |pose| pose[mass].into())
    }

    /// Where a mass appears to be: its displacement, or the middle of its blur.
    pub fn centre(&self, voice: usize, mass: usize) -> Vec3 {
        self.displacements(voice, mass).sum::<Vec3>() / self.poses(voice).count() as f32
    }

    /// The force of a spring on the first voice's `mass`, in newtons, as things appear to stand.
    pub fn force(&self, spring: usize, mass: usize) -> Vec2 {
        self.force_when(spring, mass, |end| self.centre(0, end)).truncate()
    }

    /// The force of a spring on `mass`, if each of its ends were displaced so.
    pub fn force_when(&self, spring: usize, mass: usize, displacement: impl Fn(usize) -> Vec3) -> Vec3 {
        let [from, to] = self.ends[spring];
        let other = if mass == from { to } else { from };
        let span = self.rest[other] + displacement(other) - self.rest[mass] - displacement(mass);
        let spring = &self.patch.springs[spring];
        let rest_length = match spring.rest_length {
            Some(length) => length as f32,
            None => self.rest[from].distance(self.rest[to]),
        };
        spring.stiffness as f32 * (span - rest_length * span.normalize_or_zero())
    }
}

fn index_of(patch: &Patch, id: &str) -> usize {
    patch.masses.iter().position(|mass| mass.id == id).unwrap_or(0)
}
