//! *Provisional.* A solid as its true modes, in a material and at a size: what each rings at, and how loudly.

use std::f64::consts::{PI, TAU};
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};
use sproing_shapes::{Vibration, Vibrations};

use super::comb::{Tine, comb};
use super::error::SolidError;
use super::material::Material;
use crate::patch::Patch;

const SOUND_IN_AIR: f64 = 343.0;
/// A firm blow is 1 m/s. This is how long one lasts, for a thing that has no beater of its own.
const USUAL_BLOW_SECONDS: f64 = 0.2e-3;
/// A blow that lasted longer than this share of the note's period would hardly start it.
const LONGEST_BLOW_PERIODS: f64 = 0.5;
/// The amplitude of one tone as strong as a firm blow's partials together, at the spot that is best for the note.
const USUAL_AMPLITUDE: f32 = 0.22;
/// Partials above this are hardly heard, and do not count toward that.
const HEARD_HZ: f64 = 16_000.0;
/// A mode is not the note if another, within this ratio above it, can be struck this many times as loud. The stem of a
/// wine glass often sways below the note of its bowl.
const MASKING: (f64, f32) = (2.5, 3.0);
/// A spring that rang much higher would be too stiff for a patch.
const HIGHEST_TINE_HZ: f64 = 400_000.0;
/// Modes within this ratio are heard as one.
const TWINS: f64 = 1.01;

/// One mode, as it sounds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Partial {
    /// Its frequency.
    pub hz: f64,
    /// The amplitude that is heard for a unit of its velocity.
    pub gain: f32,
}

/// The true modes of a shape, in a material and at a size. Clones share their shapes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ModalSolid {
    vibrations: Arc<Vibrations>,
    /// One for each of the modes.
    partials: Vec<Partial>,
    /// Which of them is heard as the note.
    note: usize,
    material: Material,
    blow_seconds: f64,
}

impl ModalSolid {
    /// `size` is its longest side in metres, and `blow_seconds` how long a firm blow of its own beater lasts.
    ///
    /// # Errors
    /// As [`Solid::new`](super::Solid::new).
    pub fn new(
        vibrations: Arc<Vibrations>,
        material: Material,
        size: f64,
        blow_seconds: Option<f64>,
    ) -> Result<Self, SolidError> {
        material.check_at(size)?;
        let partial = |mode: &Vibration| {
            let adjustment =
                f64::from(mode.poisson_slope) * (material.poissons_ratio - vibrations.poissons_ratio);
            let hz = mode.frequency * adjustment.exp() * material.speed_of_sound() / size / TAU;
            Partial { hz, gain: mode.surface_motion * radiation(mode, hz * size) }
        };
        let partials: Vec<Partial> = vibrations.modes.iter().map(partial).collect();
        let note = note_among(&partials, &vibrations);
        let hz = partials[note].hz;
        let blow_seconds = blow_seconds.unwrap_or(USUAL_BLOW_SECONDS).min(LONGEST_BLOW_PERIODS / hz);
        let mut solid =
            Self { vibrations, partials, note, material: material.able_to_ring_at(hz), blow_seconds };

        let (point, direction) = solid.sweet_spot();
        let heard = solid.partials.iter().zip(solid.heard_amplitudes(point, direction));
        let power: f32 =
            heard.filter(|(partial, _)| partial.hz <= HEARD_HZ.max(TWINS * hz)).map(|(_, it)| it * it).sum();
        for partial in &mut solid.partials {
            partial.gain *= USUAL_AMPLITUDE / power.sqrt().max(1e-9);
        }
        Ok(solid)
    }

    /// What it was made from.
    pub fn vibrations(&self) -> &Vibrations {
        &self.vibrations
    }

    /// One for each of its modes.
    pub fn partials(&self) -> &[Partial] {
        &self.partials
    }

    /// The frequency of its lowest mode.
    pub fn lowest_hz(&self) -> f64 {
        self.partials.iter().map(|partial| partial.hz).fold(f64::INFINITY, f64::min)
    }

    /// The frequency that is heard as its note. It is the lowest, unless that one is faint.
    pub fn note_hz(&self) -> f64 {
        self.partials[self.note].hz
    }

    /// How well a blow at one of the spots starts the note.
    pub fn note_strength(&self, spot: usize) -> f32 {
        let twins = self.vibrations.modes.iter().zip(&self.partials).skip(self.note);
        let twins = twins.take_while(|(_, partial)| partial.hz < TWINS * self.note_hz());
        twins.map(|(mode, _)| (f32::from(mode.at_spots[spot]) * mode.unit).powi(2)).sum::<f32>().sqrt()
    }

    /// The point at which a blow starts the note best, and that blow's direction.
    pub fn sweet_spot(&self) -> (Vec3, Vec3) {
        let Vibrations { skin, spots, .. } = &*self.vibrations;
        let best = (0..spots.len()).max_by(|&a, &b| self.note_strength(a).total_cmp(&self.note_strength(b)));
        let vertex = usize::from(spots[best.unwrap_or(0)]);
        (skin.vertices[vertex], -skin.normal(vertex).normalize())
    }

    /// The velocity that each mode gains from an instant kick at a point, which is given as a share of the size.
    pub(crate) fn pushes(&self, point: Vec3, kick: Vec3) -> impl Iterator<Item = f32> {
        let Vibrations { skin, spots, modes, .. } = &*self.vibrations;
        let direction = kick.normalize_or_zero();
        let nearest = |count: usize, vertex_of: &dyn Fn(usize) -> usize| {
            let distances =
                (0..count).map(|index| (index, skin.separation(vertex_of(index), point, direction)));
            distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index)
        };
        let vertex = nearest(skin.vertices.len(), &|vertex| vertex);
        let spot = nearest(spots.len(), &|spot| spots[spot].into());
        let outward_kick = skin.normal(spots[spot].into()).dot(kick);
        modes.iter().map(move |mode| {
            if mode.at_vertices.is_empty() {
                f32::from(mode.at_spots[spot]) * mode.unit * outward_kick
            } else {
                mode.motion_at(vertex).dot(kick)
            }
        })
    }

    /// How long a blow of this speed lasts. A beater stiffens as it is pressed, so a harder blow is over sooner.
    pub(crate) fn blow_seconds(&self, metres_per_second: f32) -> f64 {
        self.blow_seconds / f64::from(metres_per_second).clamp(0.1, 10.0).sqrt()
    }

    /// In 1/s.
    pub(crate) fn decay_rate(&self, hz: f64) -> f64 {
        self.material.damping + self.material.internal_friction * (TAU * hz).powi(2) / 2.0
    }

    /// The amplitude of each partial after a firm blow.
    fn heard_amplitudes(&self, point: Vec3, direction: Vec3) -> Vec<f32> {
        let amplitude = |(partial, push): (&Partial, f32)| {
            partial.gain * push * blow_share(partial.hz * self.blow_seconds)
        };
        self.partials.iter().zip(self.pushes(point, direction)).map(amplitude).collect()
    }

    /// A patch with one mass on a spring for each mode, which sounds as a blow at this point does.
    pub fn patch(&self, name: &str, point: Vec3, direction: Vec3) -> Patch {
        let pushes = self.pushes(point, direction).zip(self.heard_amplitudes(point, direction));
        let tine = |(partial, (push, heard)): (&Partial, (f32, f32))| Tine {
            hz: partial.hz,
            amplitude: (partial.gain * push).into(),
            loudness: if partial.hz <= HEARD_HZ { heard.abs() } else { 0.0 },
        };
        let can_ring = |tine: &Tine| {
            tine.hz <= self.note_hz()
                || (tine.hz < HIGHEST_TINE_HZ && self.decay_rate(tine.hz) < TAU * tine.hz)
        };
        let tines = self.partials.iter().zip(pushes).map(tine).filter(can_ring).collect();
        let mut patch = comb(name, tines, self.note_hz(), self.blow_seconds);
        patch.decay_tracking = self.material.decay_tracking_from(self.note_hz());
        patch.damping = self.material.damping;
        patch.internal_friction = self.material.internal_friction;
        patch
    }
}

/// Roughly how well a mode's surface makes sound, from 0 to 1. Where its ripples are shorter than the sound's waves, the air
/// slips from each crest into the next trough instead of being squeezed.
fn radiation(mode: &Vibration, hz_times_size: f64) -> f32 {
    let ratio = TAU * hz_times_size / SOUND_IN_AIR / f64::from(mode.wavenumber).max(PI);
    (ratio / ratio.hypot(1.0)) as f32
}

fn note_among(partials: &[Partial], vibrations: &Vibrations) -> usize {
    let (ratio, times) = MASKING;
    let loudest = |index: usize| {
        let mode = &vibrations.modes[index];
        partials[index].gain
            * mode.unit
            * f32::from(mode.at_spots.iter().map(|it| it.unsigned_abs()).fold(0, u8::max))
    };
    let is_clear = |&index: &usize| {
        let mut above =
            (index..partials.len()).take_while(|&other| partials[other].hz < ratio * partials[index].hz);
        above.all(|other| loudest(other) <= times * loudest(index))
    };
    (0..partials.len()).find(is_clear).unwrap_or(0)
}

/// The share of its impulse that a smooth push gives to a mode which swings so many times while it lasts.
fn blow_share(swings: f64) -> f32 {
    let sinc = |x: f64| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
    (sinc(swings) + (sinc(swings - 1.0) + sinc(swings + 1.0)) / 2.0) as f32
}
