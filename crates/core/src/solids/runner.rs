//! Steps one mesh of a solid at its own rate, and gives its sound at the audio rate.
//!
//! A solid's masses move by a thousandth of a spring's length, so its springs are taken as linear. That makes a step
//! half the work, and lets drift and spin be taken out of a blow exactly.

use std::f64::consts::TAU;

use glam::{DMat2, DVec2, Mat3, Vec3, dvec2};
use wide::f32x4;

use super::level::Level;
use super::{Solid, hermite};
use crate::dsp::decimator::Decimator;
use crate::dsp::simd::{point, vector};
use crate::dsp::substeps::MAX_SUBSTEPS;

/// Must stay under 4: the fastest mode's phase advance in a step, squared, and twice what friction takes from it.
const STABLE: f64 = 3.0;
const LONGEST_STRIDE: usize = 16;
/// The most radians that any mode turns between samples that are interpolated.
const COARSEST_TURN: f64 = 1.4;
/// How many frames the decimator's output is behind the masses.
const DECIMATOR_LAG: u64 = 12;
/// About as long as the ear takes to judge loudness.
const SURVEY_SECONDS: f64 = 0.2;
const KEPT_SAMPLES: usize = 512;

#[derive(Clone, Copy, Default)]
struct Node {
    displacement: f32x4,
    velocity: f32x4,
    /// Where the springs feel it to be: ahead by the time of their friction.
    felt: f32x4,
    force: f32x4,
    inverse_mass: f32x4,
    weight: f32x4,
}

impl Node {
    /// As if half of it had come a step ago. All at once, it would make the fastest modes up to 6 dB too loud.
    fn kick(&mut self, velocity: Vec3, step: Step) {
        self.velocity += point(velocity);
        self.displacement += point(velocity) * (step.length / 2.0);
        self.felt = self.displacement + self.velocity * step.friction;
    }
}

/// A step, in the time for which the fundamental takes a radian.
#[derive(Clone, Copy, Default)]
struct Step {
    turn: f64,
    /// What is left of the fundamental's swing after it.
    keeps: f64,
    length: f32,
    drag: f32,
    friction: f32,
}

impl Step {
    /// The one that gives the fundamental exactly its pitch and decay.
    fn new(turn: f64, [damping, friction]: [f64; 2]) -> Self {
        let lost = -(-turn * (damping + friction / 2.0).min(0.25)).exp_m1();
        let length = (lost * lost + 4.0 * (1.0 - lost) * f64::sin(turn / 2.0).powi(2)).sqrt();
        let drag = (lost * (2.0 - lost) - friction * length).max((damping * turn).min(0.01));
        Self { turn, keeps: 1.0 - lost, length: length as f32, drag: drag as f32, friction: friction as f32 }
    }

    fn longest(level: &Level, [_, friction]: [f64; 2]) -> f64 {
        (friction * friction + STABLE / (level.top * level.top)).sqrt() - friction
    }

    /// A velocity lives half a step before its displacement. The fundamental's is the first of these times its
    /// displacement, plus the second times its true velocity.
    fn staggering(self) -> [f32; 2] {
        let (sagging, scale) = (2.0 * f64::sin(self.turn / 2.0).powi(2), self.keeps * f64::from(self.length));
        [((self.keeps - 1.0 + sagging) / scale) as f32, (f64::sin(self.turn) / scale) as f32]
    }
}

/// How often a mesh is stepped: once in `stride` frames, or `substeps` times in one.
#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub stride: usize,
    pub substeps: usize,
}

impl Rate {
    /// `None` if it would need more substeps than an engine takes.
    pub fn of(solid: &Solid, level: usize, sample_rate: f64) -> Option<Self> {
        let turn = TAU * solid.pitch_hz() / sample_rate;
        let (mesh, longest) = (&solid.levels[level], Step::longest(&solid.levels[level], solid.losses()));
        let (stride, substeps) =
            ((longest.min(COARSEST_TURN / mesh.top) / turn) as usize, (turn / longest).ceil() as usize);
        (substeps <= MAX_SUBSTEPS).then_some(Self {
            stride: stride.clamp(1, if level == 0 { 1 } else { LONGEST_STRIDE }),
            substeps,
        })
    }
}

pub struct Runner {
    pub level: usize,
    pub rate: Rate,
    step: Step,
    nodes: Vec<Node>,
    decimator: Option<Decimator>,
    /// A ring of the latest samples, how many there have been, and the frame that the newest belongs to.
    samples: Vec<f32>,
    made: usize,
    clock: u64,
}

impl Runner {
    pub fn new(solid: &Solid, needs_decimator: bool) -> Self {
        let masses = solid.levels.iter().map(|level| level.shape.len()).fold(0, usize::max);
        Self {
            level: 0,
            rate: Rate::default(),
            step: Step::default(),
            nodes: Vec::with_capacity(masses),
            decimator: needs_decimator.then(|| Decimator::new(1)),
            samples: vec![0.0; KEPT_SAMPLES],
            made: 0,
            clock: 0,
        }
    }

    /// Starts from rest. It runs two samples ahead of `frame`, so that the curve never has to guess one.
    pub fn start(&mut self, solid: &Solid, level: usize, rate: Rate, frame: u64) {
        let mesh = &solid.levels[level];
        (self.level, self.rate, self.clock) = (level, rate, frame + 2 * rate.stride as u64);
        self.samples.fill(0.0);
        self.made = 0;
        self.nodes.clear();
        for ((share, shape), overtones) in mesh.rigid.shares.iter().zip(&mesh.shape).zip(&mesh.overtones) {
            let weight = point(overtones + mesh.heard * share * shape);
            self.nodes.push(Node { inverse_mass: f32x4::splat(share.recip()), weight, ..Node::default() });
        }
        self.decimator.iter_mut().for_each(|decimator| decimator.restart(rate.substeps));
    }

    /// Sets how many radians the fundamental turns in a frame.
    pub fn pace(&mut self, solid: &Solid, radians: f64) {
        self.step = Step::new(radians * self.rate.stride as f64 / self.rate.substeps as f64, solid.losses());
    }

    /// Kicks one of the finest mesh's masses. A coarse mesh may be unable to bend there as the finest does, so it gets
    /// the same fundamental, and overtones that are as loud.
    pub fn strike(&mut self, solid: &Solid, mass: usize, kick: Vec3) {
        let (finest, mesh) = (&solid.levels[0], &solid.levels[self.level]);
        let mut fundamental = finest.shape[mass].dot(kick);
        if self.level == 0 {
            let velocity =
                |other: usize| if other == mass { kick / mesh.rigid.shares[mass] } else { Vec3::ZERO };
            for (other, whole) in mesh.rigid.part_of(&velocity).enumerate() {
                self.nodes[other].kick(velocity(other) - whole - fundamental * mesh.shape[other], self.step);
            }
        } else {
            // A near neighbour of the fundamental can cancel part of it.
            let whole = solid.loudness(mass, kick) / mesh.heard;
            fundamental = fundamental.clamp(-whole, whole);
            self.ring_overtones(solid, mesh.heard * mesh.heard * (whole * whole - fundamental * fundamental));
        }
        self.ring_fundamental(mesh, 0.0, fundamental);
    }

    /// By a kick under the pickup, which is sure to be heard. `power` is a tone's amplitude, squared.
    fn ring_overtones(&mut self, solid: &Solid, power: f32) {
        let strength = (power.max(0.0) / solid.echoes[self.level]).sqrt();
        for (node, weight) in self.nodes.iter_mut().zip(&solid.levels[self.level].overtones) {
            node.kick(vector(point(weight * strength) * node.inverse_mass), self.step);
        }
    }

    fn ring_fundamental(&mut self, mesh: &Level, swing: f32, speed: f32) {
        let [lead, scale] = self.step.staggering();
        for (node, shape) in self.nodes.iter_mut().zip(&mesh.shape) {
            node.displacement += point(swing * shape);
            node.velocity += point((lead * swing + scale * speed) * shape);
            node.felt = node.displacement + node.velocity * self.step.friction;
        }
    }

    /// Takes up another mesh's sound at the moment that its masses have reached: the fundamental exactly, and
    /// overtones that are as loud. It must just have been started and paced.
    pub fn take_over(&mut self, solid: &Solid, old: &Self) {
        self.clock = (old.clock + old.lag()).saturating_sub(self.lag());
        let (former, [mut swing, mut staggered]) = (&solid.levels[old.level], [0.0; 2]);
        for ((node, shape), share) in old.nodes.iter().zip(&former.shape).zip(&former.rigid.shares) {
            swing += share * shape.dot(vector(node.displacement));
            staggered += share * shape.dot(vector(node.velocity));
        }
        let [lead, scale] = old.step.staggering();
        self.ring_fundamental(&solid.levels[self.level], swing, (staggered - lead * swing) / scale);
        self.ring_overtones(solid, old.overtone_power());
    }

    /// Of what is left of the last few swings, once the fundamental that fits them best is taken away.
    fn overtone_power(&self) -> f32 {
        let (turn, fading) =
            (self.step.turn * self.rate.substeps as f64, self.step.keeps.powi(self.rate.substeps as i32));
        let count = ((6.0 * TAU / turn) as usize).min(KEPT_SAMPLES).min(self.made);
        let (back, mut wave) = (dvec2(f64::sin(turn + TAU / 4.0), f64::sin(turn)) / fading, DVec2::X);
        let (mut overlaps, mut matched, mut total) = (DMat2::IDENTITY * 1e-9, DVec2::ZERO, 0.0);
        for sample in (1..=count).map(|age| f64::from(self.samples[(self.made - age) % KEPT_SAMPLES])) {
            overlaps += DMat2::from_cols(wave * wave.x, wave * wave.y);
            (matched, total, wave) = (matched + wave * sample, total + sample * sample, wave.rotate(back));
        }
        (2.0 * (total - matched.dot(overlaps.inverse() * matched)) / (overlaps.x_axis.x + overlaps.y_axis.y))
            as f32
    }

    fn lag(&self) -> u64 {
        if self.rate.substeps > 1 { DECIMATOR_LAG } else { 0 }
    }

    /// What the pickup hears at a frame. Frames are asked for in order.
    #[inline]
    pub fn sample(&mut self, mesh: &Level, frame: u64) -> f32 {
        let stride = self.rate.stride as u64;
        while self.clock <= frame + stride {
            self.samples[self.made % KEPT_SAMPLES] = self.next_sample(mesh);
            (self.made, self.clock) = (self.made.wrapping_add(1), self.clock + stride);
        }
        let latest = [4, 3, 2, 1].map(|age| self.samples[self.made.wrapping_sub(age) % KEPT_SAMPLES]);
        hermite(
            latest,
            (frame + 2 * stride).saturating_sub(self.clock) as u32 as f32 / self.rate.stride as f32,
        )
    }

    fn next_sample(&mut self, mesh: &Level) -> f32 {
        let Some(decimator) = self.decimator.as_mut().filter(|_| self.rate.substeps > 1) else {
            return advance(&mut self.nodes, mesh, self.step);
        };
        let mut sample = [0.0];
        decimator.extend(self.rate.substeps);
        decimator.newest(0).fill_with(|| advance(&mut self.nodes, mesh, self.step));
        decimator.output(0, &mut sample);
        sample[0]
    }

    /// Oldest first.
    pub fn samples(&self) -> impl Iterator<Item = f32> + '_ {
        let (newer, older) = self.samples.split_at(self.made % KEPT_SAMPLES);
        older.iter().chain(newer).copied()
    }

    pub fn pose(&self) -> impl Iterator<Item = Vec3> + '_ {
        self.nodes.iter().map(|node| vector(node.displacement))
    }

    /// The square of the swing that the fundamental would have with all of its energy.
    pub fn doubled_energy(&self, solid: &Solid) -> f32 {
        let stretch = |&([from, to], way): &([u32; 2], [f32; 4])| {
            ((self.nodes[to as usize].displacement - self.nodes[from as usize].displacement)
                * f32x4::from(way))
            .reduce_add()
        };
        let stored: f32 = solid.levels[self.level].struts.iter().map(|strut| stretch(strut).powi(2)).sum();
        stored
            + self
                .nodes
                .iter()
                .map(|node| (node.velocity * node.velocity / node.inverse_mass).reduce_add())
                .sum::<f32>()
    }

    /// Kicks a mesh under its pickup, and measures the power: for each mass, as the form that gives it from a kick
    /// there; and of its overtones, as the pickup hears them.
    ///
    /// A kick here is heard there just as a kick there is heard here, so this one kick does for all places.
    pub fn survey(solid: &Solid, level: usize) -> (Vec<Mat3>, f32) {
        let (mesh, mut runner) = (&solid.levels[level], Self::new(solid, false));
        runner.start(solid, level, Rate { stride: 1, substeps: 1 }, 0);
        let (nodes, step) =
            (&mut runner.nodes, Step::new(Step::longest(mesh, solid.losses()).min(0.15), solid.losses()));
        for (node, overtones) in nodes.iter_mut().zip(&mesh.overtones) {
            node.kick(
                vector(if level == 0 { node.weight } else { point(*overtones) } * node.inverse_mass),
                step,
            );
        }
        let (mut forms, mut echo, mut whole, mut swing) = (vec![Mat3::ZERO; nodes.len()], 0.0, 0.0, 1.0);
        for index in 0..((TAU * solid.pitch_hz() * SURVEY_SECONDS).clamp(50.0, 1500.0) / step.turn) as u32 {
            let heard = advance(nodes, mesh, step);
            swing *= step.keeps as f32;
            (echo, whole) = (echo + heard * heard, whole + swing * swing / 2.0);
            // After the first clang, one step in eight will do. The golden ratio keeps time with no mode.
            let weight = if index < 1024 { 1.0 } else { 8.0 };
            if index < 1024 || index.wrapping_mul(0x9E37_79B9) >> 29 == 0 {
                for (form, moved) in forms.iter_mut().zip(nodes.iter().map(|node| vector(node.displacement)))
                {
                    *form += Mat3::from_cols(moved * moved.x, moved * moved.y, moved * moved.z) * weight;
                }
            }
            if swing < 1e-3 {
                break;
            }
        }
        let overtones =
            echo / whole - if level == 0 { mesh.heard.powi(4).min(0.9 * echo / whole) } else { 0.0 };
        (forms.into_iter().map(|form| form / whole).collect(), overtones.max(1e-20))
    }
}

/// Takes one step, and returns what the pickup then hears.
#[inline(never)]
fn advance(nodes: &mut [Node], mesh: &Level, step: Step) -> f32 {
    for struts in mesh.struts.as_chunks::<4>().0 {
        let along = |&([from, to], way): &([u32; 2], [f32; 4])| {
            (nodes[to as usize].felt - nodes[from as usize].felt) * f32x4::from(way)
        };
        let [x, y, z, _] =
            f32x4::transpose([along(&struts[0]), along(&struts[1]), along(&struts[2]), along(&struts[3])]);
        let pulls = (x + y + z).to_array();
        for (&([from, to], way), pull) in struts.iter().zip(pulls) {
            let force = f32x4::from(way) * pull;
            nodes[from as usize].force += force;
            nodes[to as usize].force -= force;
        }
    }
    let ([length, drag, friction], mut heard) =
        ([step.length, step.drag, step.friction].map(f32x4::splat), f32x4::ZERO);
    for node in nodes {
        node.velocity +=
            std::mem::take(&mut node.force) * (length * node.inverse_mass) - node.velocity * drag;
        node.displacement += node.velocity * length;
        node.felt = node.displacement + node.velocity * friction;
        heard += node.displacement * node.weight;
    }
    heard.reduce_add()
}
