//! A simulated string: where its beads are, where it has corners, and how it is drawn.
//!
//! Every string here runs from its bridge at x = -1 to its nut at x = 1. A place on it is a share of the way from the bridge.

use glam::{Vec2, vec2};
use sproing_core::{Mic, Patch};

use crate::diagram::{Ink, Model, Pen, Rect};

/// An exciter swings its bead by this share of the patch's full scale.
pub const USUAL_SWING: f32 = 0.25;
/// A corner is looked for across this many beads to each side, and bends the string by at least this many usual swings
/// over its length.
const CORNER_BEADS: usize = 3;
const LEAST_BEND: f32 = 0.8;

#[derive(Clone, Copy)]
pub struct Bead {
    pub mass: usize,
    pub place: f32,
}

/// The beads of each string, from the bridge on.
pub fn strings_of(patch: &Patch) -> Vec<Vec<Bead>> {
    let beads: Vec<Bead> = (0..patch.masses.len())
        .filter(|&mass| patch.masses[mass].id.starts_with("bead "))
        .map(|mass| Bead { mass, place: (patch.masses[mass].position[0] as f32 + 1.0) / 2.0 })
        .collect();
    beads.chunk_by(|a, b| a.place < b.place).map(<[Bead]>::to_vec).collect()
}

/// On the first string.
pub fn bead_near(patch: &Patch, place: f32) -> Bead {
    let distance = |bead: &Bead| (bead.place - place).abs();
    let beads = strings_of(patch).into_iter().next().unwrap_or_default();
    beads.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Bead { mass: 0, place })
}

/// The bead that the first exciter plays.
pub fn played_bead(patch: &Patch) -> Bead {
    let id = patch.exciters[0].aim().0;
    let played = patch.masses.iter().find(|mass| mass.id == id).map_or(0.0, |mass| mass.position[0]);
    bead_near(patch, (played as f32 + 1.0) / 2.0)
}

/// Moves the first exciter to the bead that is nearest to a place.
pub fn play_at(patch: &mut Patch, place: f32) {
    let id = patch.masses[bead_near(patch, place).mass].id.clone();
    *patch.exciters[0].aim_mut().0 = id;
}

/// A microphone on the first bead, whose height is in proportion to the string's pull on the bridge.
pub fn listen_at_bridge(patch: &mut Patch, loudness: f32) {
    let first = bead_near(patch, 0.0);
    let bead = &patch.masses[first.mass];
    let mut mic = Mic::new(&bead.id, [bead.position[0], 0.4, 0.0]);
    mic.gain = f64::from(loudness * played_bead(patch).place / first.place);
    patch.mics = vec![mic];
}

/// The place and the height of each point of a string, ends included. Heights are in multiples of `swing` metres.
pub fn shape(beads: &[Bead], pose: &[[f32; 3]], swing: f32) -> Vec<Vec2> {
    let points = beads.iter().map(|bead| vec2(bead.place, pose[bead.mass][1] / swing));
    [Vec2::ZERO].into_iter().chain(points).chain([Vec2::X]).collect()
}

/// The sharpest points of a shape, sharpest first.
pub fn corners(shape: &[Vec2], most: usize) -> Vec<Vec2> {
    let slope = |from: Vec2, to: Vec2| (to.y - from.y) / (to.x - from.x);
    let bend = |index: usize| {
        let [before, here, after] =
            [index - CORNER_BEADS, index, index + CORNER_BEADS].map(|index| shape[index]);
        (slope(here, after) - slope(before, here)).abs()
    };
    let mut candidates: Vec<usize> =
        (CORNER_BEADS..shape.len() - CORNER_BEADS).filter(|&index| bend(index) > LEAST_BEND).collect();
    let mut found = Vec::new();
    while found.len() < most
        && let Some(sharpest) = candidates.iter().copied().max_by(|&a, &b| bend(a).total_cmp(&bend(b)))
    {
        found.push(shape[sharpest]);
        candidates.retain(|&index| {
            index.abs_diff(sharpest) > 2 * CORNER_BEADS && bend(index) > 0.4 * bend(sharpest)
        });
    }
    found
}

/// Where a string lies on the canvas.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub bridge: Vec2,
    pub length: f32,
    /// How far a usual swing is drawn.
    pub reach: f32,
}

impl Span {
    /// It leaves this share of the width to the left of the bridge.
    pub fn across(scene: Rect, margin: f32) -> Self {
        let bridge = scene.at(margin, 0.5);
        let length = scene.size.x * (1.0 - margin) - 26.0;
        Self { bridge, length, reach: (0.3 * scene.size.y).min(0.13 * length) }
    }

    pub fn at(&self, point: Vec2) -> Vec2 {
        self.bridge + vec2(point.x * self.length, -point.y * self.reach)
    }

    /// The place and the height that a point of the canvas stands for.
    pub fn under(&self, point: Vec2) -> Vec2 {
        (point - self.bridge) / vec2(self.length, -self.reach)
    }

    pub fn is_near(&self, point: Vec2) -> bool {
        (0.0..1.0).contains(&self.under(point).x)
            && (point.y - self.bridge.y).abs() < self.reach.clamp(24.0, 48.0)
    }

    pub fn draw_posts(&self, pen: &Pen) {
        for place in [0.0, 1.0] {
            let corner = self.at(vec2(place, 0.0)) - vec2(5.0, 15.0);
            pen.rounded(Rect { corner, size: vec2(10.0, 30.0) }, 3.0, Ink::Spring);
        }
    }

    /// Draws a voice's string over the blur that it sweeps out, and returns its shape.
    pub fn draw(&self, pen: &Pen, model: &Model, voice: usize, beads: &[Bead], swing: f32) -> Vec<Vec2> {
        let on_canvas = |shape: &[Vec2]| shape.iter().map(|&point| self.at(point)).collect::<Vec<_>>();
        let sharp = shape(beads, model.sharp_pose(voice), swing);
        if model.is_blurred(voice) {
            let (mut highest, mut lowest) = (sharp.clone(), sharp.clone());
            for pose in model.poses(voice) {
                for (index, point) in shape(beads, pose, swing).into_iter().enumerate() {
                    highest[index] = highest[index].max(point);
                    lowest[index] = lowest[index].min(point);
                }
            }
            highest.extend(lowest.into_iter().rev());
            pen.shape(&on_canvas(&highest), Ink::Mass.faded(0.2));
        }
        pen.line(&on_canvas(&sharp), (self.length / 220.0).clamp(2.2, 3.5), Ink::Mass);
        sharp
    }

    pub fn ring_corners(&self, pen: &Pen, shape: &[Vec2], most: usize) {
        for corner in corners(shape, most) {
            pen.ring(self.at(corner), 8.0, 2.5, Ink::Net);
        }
    }
}

pub fn usual_swing(model: &Model) -> f32 {
    USUAL_SWING * model.full_scale
}
