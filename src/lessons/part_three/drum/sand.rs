//! Sand on a round skin. Each grain hops at random, as far as the skin under it swings, and so ends up where it is still.
//!
//! Places are measured from the middle, with the rim at 1.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use sproing_core::dsp::noise;

use super::model::{RINGS, SPOKES, skin_mass};

const GRAINS: u32 = 2600;
/// How far the liveliest grain may hop in a sixtieth of a second.
const LONGEST_HOP: f32 = 0.24;

#[derive(Default)]
pub struct Sand {
    pub grains: Vec<Vec2>,
    hops: u32,
}

impl Sand {
    pub fn sprinkle(&mut self) {
        let grain = |index| {
            (0.5 + 0.5 * noise(0, index) as f32).sqrt() * Vec2::from_angle(TAU * noise(1, index) as f32)
        };
        self.grains = (0..GRAINS).map(grain).collect();
    }

    /// `pose` is the skin at the top of its swing. A swing of under `lively` metres throws the sand less far.
    pub fn shake(&mut self, pose: &[[f32; 3]], lively: f32, seconds: f32) {
        let widest = pose.iter().fold(lively, |widest, moved| widest.max(moved[1].abs()));
        let reach = LONGEST_HOP * (60.0 * seconds).min(2.0).sqrt() / widest;
        self.hops = self.hops.wrapping_add(2);
        for (index, grain) in (0..).zip(&mut self.grains) {
            let way = vec2(noise(self.hops, index) as f32, noise(self.hops + 1, index) as f32);
            *grain = (*grain + way * reach * height_at(pose, *grain)).clamp_length_max(0.995);
        }
    }
}

/// Between its masses, the skin is taken as straight.
pub fn height_at(pose: &[[f32; 3]], place: Vec2) -> f32 {
    let ring = (place.length() * (RINGS + 1) as f32).min(RINGS as f32 + 0.999);
    let spoke = (place.to_angle() / TAU).rem_euclid(1.0) * SPOKES as f32;
    let on_ring = |ring: usize| {
        let [before, after] = [0, 1].map(|next| pose[skin_mass(ring, spoke as usize + next)][1]);
        before + (after - before) * spoke.fract()
    };
    let [inner, outer] = [0, 1].map(|next| on_ring(ring as usize + next));
    inner + (outer - inner) * ring.fract()
}

/// Of several poses, the one in which the skin is furthest from flat.
pub fn widest_pose<'a>(poses: impl Iterator<Item = &'a [[f32; 3]]>) -> Option<&'a [[f32; 3]]> {
    let size = |pose: &[[f32; 3]]| pose.iter().map(|moved| moved[1].abs()).sum::<f32>();
    poses.max_by(|a, b| size(a).total_cmp(&size(b)))
}
