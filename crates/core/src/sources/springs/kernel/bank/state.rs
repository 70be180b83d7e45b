//! The modes of one voice, tuned to its note and its pace.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use wide::f32x4;

use super::port::Port;
use super::stepped_springs::SteppedSpring;
use crate::dsp::resonance::{FADE_TO, Resonance, SPENT};
use crate::dsp::simd::{LANES, fours};
use crate::program::{Modal, Pickup, Program, stretch};
use crate::sources::springs::kernel::interface::Energy;
use crate::sources::springs::pace::Step;
use crate::sources::springs::sympathy::LATENESS_FRAMES;

/// The frequency of the modes that only pad a list, or that a note leaves out. It is too high for any step.
const NEVER: f32 = 1e15;
/// A note with substeps leaves out the modes above this many radians a sample, which the decimator would remove.
const INAUDIBLE: f32 = 0.5 * TAU;
/// But it keeps this many harmonics, so that a bow or a contact meets much the same string on every note.
const FEWEST_HARMONICS: f32 = 16.5;
/// The most that a body's give moves a mode, as a share of its frequency. This is 2.5 cents. A real string moves
/// further, and a tuner makes up for it.
const MOST_SHIFT: f32 = 0.001_44;
/// The most that a body adds to a mode's decay rate, as a share of its frequency.
const MOST_BRIDGE_DECAY: f32 = 0.01;

/// What sets one note's string apart from another's, besides its speed.
#[derive(Clone, Copy)]
pub struct Stringing {
    /// Simulated seconds in a second, and in a sample.
    pub dilation: f32,
    pub sample_seconds: f32,
    pub has_substeps: bool,
    /// Factors on the patch's bending, and on what the body takes.
    pub bending: f32,
    pub bridge: f32,
}

/// All lists have an entry for each mode, padded to whole groups.
pub struct Bank {
    pub(super) modal: Arc<Modal>,
    pub(super) swings: Vec<f32x4>,
    pub(super) strides: Vec<f32x4>,
    pub(super) resonances: Vec<Resonance>,
    /// For this note: each mode's frequency, and the decay rate that the body gives it.
    pub(super) frequencies: Vec<f32>,
    bridge_decays: Vec<f32>,
    /// For this note: how fast a newton on the bridge changes each mode's swing, and its velocity.
    pub(super) answers: [Vec<f32>; 2],
    /// One list for each pickup.
    pub(super) gains: Vec<f32x4>,
    /// What the lists were made for.
    pub(super) step: Step,
    pub(super) pickups: Vec<Pickup>,
    /// For each pickup, the first that hears the same. A microphone with no channel is two such pickups.
    pub(super) twins: Vec<usize>,
    /// Whether the swings or the frequencies have been set since then.
    pub(super) is_stale: bool,
    /// How many vectors hold modes that are not dropped, in whole groups.
    pub(super) playing: usize,
    pub(super) is_held: bool,
    /// One for each stepped spring, contacts first.
    pub(super) stepped: Vec<SteppedSpring>,
    /// For the first bow.
    pub(super) bow: Port,
}

impl Bank {
    pub fn new(modal: &Arc<Modal>, program: &Program) -> Self {
        let pickups = &program.coefficients.pickups;
        let vectors = modal.width() / LANES;
        let mut frequencies = modal.frequencies.clone();
        frequencies.resize(modal.width(), NEVER);
        Self {
            modal: Arc::clone(modal),
            swings: vec![f32x4::ZERO; vectors],
            strides: vec![f32x4::ZERO; vectors],
            resonances: vec![Resonance::default(); vectors],
            frequencies,
            bridge_decays: vec![0.0; modal.width()],
            answers: [vec![0.0; modal.width()], vec![0.0; modal.width()]],
            gains: vec![f32x4::ZERO; vectors * pickups.len()],
            step: Step { drift: 1.0, ..Step::default() },
            pickups: pickups.clone(),
            twins: vec![0; pickups.len()],
            is_stale: true,
            playing: 0,
            is_held: false,
            stepped: (0..program.coefficients.contacts.len() + program.stepped_links.len())
                .map(|_| SteppedSpring::new(modal))
                .collect(),
            bow: Port::new(modal),
        }
    }

    pub fn clear(&mut self) {
        self.swings.fill(f32x4::ZERO);
        self.strides.fill(f32x4::ZERO);
        for spring in &mut self.stepped {
            spring.gap = 0.0;
        }
        self.is_held = false;
    }

    /// Fits the modes to a note: stretched by bending, and each damped and moved by the body as it is at that pitch.
    pub fn string(&mut self, program: &Program, stringing: Stringing) {
        let bending = program.bending * f64::from(stringing.bending);
        let highest = (INAUDIBLE / stringing.sample_seconds)
            .max(FEWEST_HARMONICS * program.coefficients.fundamental as f32);
        for (mode, &unbent) in self.modal.frequencies.iter().enumerate() {
            let mut frequency =
                unbent * stretch(bending, f64::from(unbent) / program.unbent_frequency) as f32;
            if let Some(body) = &program.body {
                let [conductance, susceptance] = body.admittance(frequency * stringing.dilation);
                let coupling = stringing.bridge * (self.modal.bridge_forces[mode] / frequency).powi(2) / 2.0;
                self.bridge_decays[mode] = (coupling * conductance).min(MOST_BRIDGE_DECAY * frequency);
                let lateness =
                    Vec2::from_angle(frequency * stringing.sample_seconds * LATENESS_FRAMES as f32);
                let give = stringing.bridge * self.modal.bridge_forces[mode] / frequency;
                let answer = give * lateness.rotate(Vec2::new(conductance, susceptance));
                self.answers[0][mode] = -answer.x / frequency;
                self.answers[1][mode] = answer.y;
                frequency *= 1.0 - (coupling * susceptance / frequency).clamp(-MOST_SHIFT, MOST_SHIFT);
            }
            self.frequencies[mode] =
                if stringing.has_substeps && frequency > highest { NEVER } else { frequency };
        }
        self.is_stale = true;
    }

    /// Takes up a voice's pace and the microphones, before it is pushed or stepped.
    pub fn tune(&mut self, step: Step, program: &Program, pickups: &[Pickup]) {
        let is_new_pace = self.is_stale || step != self.step;
        if is_new_pace {
            self.set_pace(step);
            self.aim_ports(program);
        }
        if is_new_pace || pickups.iter().zip(&self.pickups).any(|(new, old)| new.weight != old.weight) {
            self.set_pickups(pickups);
        }
    }

    /// Gives each mode exactly its pitch and decay at this pace, and drops those that are too high for it.
    fn set_pace(&mut self, step: Step) {
        let quicker = step.drift / self.step.drift;
        self.step = step;
        self.is_stale = false;

        let highest = self.frequencies.iter().rposition(|frequency| frequency * step.drift < FADE_TO);
        self.playing = highest.map_or(0, |mode| (mode + 1).next_multiple_of(Modal::GROUP) / LANES);
        self.swings[self.playing..].fill(f32x4::ZERO);
        self.strides[self.playing..].fill(f32x4::ZERO);

        let own_decays = fours(&self.modal.mass_decays).zip(fours(&self.modal.spring_decays));
        let modes = fours(&self.frequencies).zip(fours(&self.bridge_decays)).zip(own_decays);
        for (four, ((frequency, to_bridge), (in_masses, in_springs))) in modes.enumerate().take(self.playing)
        {
            let is_sounding = (frequency * step.drift).simd_lt(f32x4::splat(FADE_TO));
            let from_friction = (frequency & is_sounding) * frequency * (step.friction / 2.0);
            let rate =
                from_friction + to_bridge + in_masses * step.damping_scale + in_springs * step.friction_scale;
            self.resonances[four] = Resonance::new(frequency, rate * step.drift + step.drag, step.drift);
            self.swings[four] &= is_sounding;
            self.strides[four] = (self.strides[four] * quicker) & is_sounding;
        }
    }

    fn aim_ports(&mut self, program: &Program) {
        let resonances = &self.resonances[..self.playing];
        if let Some(hair) = program.bows.first() {
            self.bow.aim(&self.modal, &[(hair.mass, hair.direction)], resonances, self.step.drift);
        }
        let contacts = program.coefficients.contacts.iter().map(|contact| contact.ends);
        let links = program.stepped_links.iter().map(|link| link.ends);
        for (spring, [from, to]) in self.stepped.iter_mut().zip(contacts.chain(links)) {
            for (port, axis) in spring.ports.iter_mut().zip(Vec3::AXES) {
                port.aim(&self.modal, &[(to, axis), (from, -axis)], resonances, self.step.drift);
            }
        }
    }

    fn set_pickups(&mut self, pickups: &[Pickup]) {
        self.pickups.copy_from_slice(pickups);
        let reading = |pickup: &Pickup| (pickup.mass, pickup.weight, pickup.reads_velocity());
        for (number, (gains, pickup)) in
            self.gains.chunks_exact_mut(self.swings.len()).zip(pickups).enumerate()
        {
            self.twins[number] =
                pickups.iter().position(|other| reading(other) == reading(pickup)).unwrap_or(number);
            let weight =
                if pickup.reads_velocity() { pickup.weight / self.step.drift } else { pickup.weight };
            let [x, y, z] = self.modal.rows(pickup.mass).map(fours);
            let motions = x.zip(y).zip(z).map(|((x, y), z)| x * weight.x + y * weight.y + z * weight.z);
            for ((gain, motion), frequency) in
                gains[..self.playing].iter_mut().zip(motions).zip(fours(&self.frequencies))
            {
                *gain = motion * Resonance::audible_share(frequency * self.step.drift);
            }
        }
    }

    /// Stops the modes that have died away. It must be called at fixed frames, to keep the sound the same at any
    /// block size.
    pub fn stop_spent_modes(&mut self) {
        for (swing, stride) in self.swings.iter_mut().zip(&mut self.strides) {
            let is_spent = swing.abs().fast_max(stride.abs()).simd_lt(f32x4::splat(SPENT));
            *swing &= !is_spent;
            *stride &= !is_spent;
        }
    }

    pub fn energy(&self) -> Energy {
        let (mut kinetic, mut stored) = (f32x4::ZERO, f32x4::ZERO);
        for ((&swing, &stride), frequency) in
            self.swings.iter().zip(&self.strides).zip(fours(&self.frequencies))
        {
            let (velocity, pull) = (stride / self.step.drift, swing * frequency);
            kinetic += velocity * velocity;
            stored += (pull * pull) & frequency.simd_lt(f32x4::splat(NEVER));
        }
        Energy { kinetic: kinetic.reduce_add() / 2.0, total: (kinetic + stored).reduce_add() / 2.0 }
    }
}
