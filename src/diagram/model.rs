//! A diagram's patch as the reader has set it, and the latest news of its motion. It knows no browser.

use glam::{DVec3, Vec2, Vec3};
use sproing_core::host::Snapshot;
use sproing_core::{Exciter, Patch, PatchError, Program, compile};

use super::lesson::{Handle, Part, Spec};
use super::reach::Reach;
use super::tape::Tape;
use crate::format;

/// Faster swings than this strobe on a screen, so they are drawn as the blur that an eye would see.
pub const BLUR_HZ: f32 = 5.0;

pub struct Model {
    pub patch: Patch,
    pub program: Program,
    pub rest: Vec<Vec3>,
    /// The masses that each spring joins.
    pub ends: Vec<[usize; 2]>,
    pub snapshot: Snapshot,
    pub tape: Tape,
    /// Real time for which the diagram has been moving.
    pub seconds: f32,
}

impl Model {
    /// One of a lesson's patches, with its sliders at their starting positions.
    pub fn new(spec: &Spec, choice: usize) -> Result<Self, PatchError> {
        let mut patch = spec.patches[choice].clone();
        spec.sliders.iter().for_each(|slider| (slider.apply)(&mut patch, slider.value(slider.start)));
        let program = compile(&patch)?;
        Ok(Self::of(patch, program, spec.voices))
    }

    pub fn of(patch: Patch, program: Program, voices: usize) -> Self {
        Self {
            rest: program.rest_positions().map(Vec3::from).collect(),
            ends: patch
                .springs
                .iter()
                .map(|spring| [&spring.from, &spring.to].map(|id| index_of(&patch, id)))
                .collect(),
            snapshot: Snapshot::at_rest(patch.masses.len(), voices),
            tape: Tape::default(),
            seconds: 0.0,
            patch,
            program,
        }
    }

    /// With its anchors where the reader has dragged them.
    pub fn patch_as_set(&self) -> Patch {
        let mut patch = self.patch.clone();
        for (index, anchor) in patch.masses.iter_mut().enumerate().filter(|(_, mass)| mass.fixed) {
            anchor.position = (DVec3::from(anchor.position) + self.centre(0, index).as_dvec3()).into();
        }
        patch
    }

    /// Changes values in the patch. If that makes it unplayable, nothing changes.
    pub fn edit(&mut self, change: impl FnOnce(&mut Patch)) -> Result<(), PatchError> {
        let mut patch = self.patch.clone();
        change(&mut patch);
        self.program = compile(&patch)?;
        self.rest = self.program.rest_positions().map(Vec3::from).collect();
        self.patch = patch;
        Ok(())
    }

    /// Moves a microphone, or aims a mallet from, an offset from its mass.
    pub fn place(&mut self, part: Part, offset: Vec2) -> Result<(), PatchError> {
        let (rest, offset) = (self.rest[self.mass_of(part)].as_dvec3(), offset.extend(0.0).as_dvec3());
        self.edit(|patch| match part {
            Part::Mic(index) => patch.mics[index].position = (rest + offset).into(),
            Part::Mallet(index) => {
                if let Exciter::Mallet(mallet) = &mut patch.exciters[index] {
                    mallet.direction = (-offset).into();
                }
            }
            Part::Mass { .. } | Part::Anchor { .. } => {}
        })
    }

    pub fn receive(&mut self, snapshot: Snapshot) {
        self.tape.record(&snapshot);
        self.snapshot = snapshot;
    }

    /// The mass that a part is, listens to or strikes.
    pub fn mass_of(&self, part: Part) -> usize {
        match part {
            Part::Mass { index, .. } | Part::Anchor { index, .. } => index,
            Part::Mic(index) => index_of(&self.patch, &self.patch.mics[index].mass),
            Part::Mallet(index) => match &self.patch.exciters[index] {
                Exciter::Mallet(mallet) => index_of(&self.patch, &mallet.mass),
                _ => 0,
            },
        }
    }

    /// The direction from a part's mass to a microphone or mallet.
    pub fn bearing(&self, part: Part) -> Vec2 {
        let toward = match part {
            Part::Mic(index) => {
                DVec3::from(self.patch.mics[index].position).as_vec3() - self.rest[self.mass_of(part)]
            }
            Part::Mallet(index) => match &self.patch.exciters[index] {
                Exciter::Mallet(mallet) => -DVec3::from(mallet.direction).as_vec3(),
                _ => Vec3::ZERO,
            },
            Part::Mass { .. } | Part::Anchor { .. } => Vec3::ZERO,
        };
        toward.truncate().normalize_or_zero()
    }

    /// Where a handle is drawn, relative to the rest position of its mass.
    pub fn offset(&self, handle: &Handle, magnify: f32) -> Vec2 {
        match handle.reach {
            Reach::Arc { radius, .. } => radius * self.bearing(handle.part),
            _ => magnify * self.centre(0, self.mass_of(handle.part)).truncate(),
        }
    }

    /// The pitch of gentle motion, as slow motion leaves it.
    pub fn heard_hz(&self, voice: usize) -> f32 {
        self.pitch_hz(voice) * self.snapshot.slow_motion
    }

    /// The pitch of gentle motion at full speed.
    pub fn pitch_hz(&self, voice: usize) -> f32 {
        let voice = &self.snapshot.voices[voice];
        if voice.ringing { voice.pitch_hz } else { self.program.pitch_hz() as f32 * voice.dilation }
    }

    /// For a screen reader. `with_pitch` is for motion that can be heard.
    pub fn state_in_words(&self, with_pitch: bool) -> String {
        match (self.snapshot.gripped, self.snapshot.is_moving()) {
            (true, _) => "Held".into(),
            (_, false) => "At rest".into(),
            _ if with_pitch => format::ringing_at(self.heard_hz(0)),
            _ => "Swinging".into(),
        }
    }

    pub fn is_blurred(&self, voice: usize) -> bool {
        self.snapshot.voices[voice].ringing && !self.snapshot.gripped && self.heard_hz(voice) > BLUR_HZ
    }

    /// The poses that the eye takes in at once: those of whole swings in a blur, otherwise the present one.
    pub fn poses(&self, voice: usize) -> impl Iterator<Item = &[[f32; 3]]> + Clone {
        let poses = self.snapshot.voices[voice].poses.chunks_exact(self.rest.len());
        let count = poses.len();
        let (skipped, taken) =
            if self.is_blurred(voice) && count > 1 { (0, count - 1) } else { (count - 1, 1) };
        poses.skip(skipped).take(taken)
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
        let rest_length =
            spring.rest_length.map_or(self.rest[from].distance(self.rest[to]), |length| length as f32);
        spring.stiffness as f32 * (span - rest_length * span.normalize_or_zero())
    }
}

fn index_of(patch: &Patch, id: &str) -> usize {
    patch.masses.iter().position(|mass| mass.id == id).unwrap_or(0)
}
