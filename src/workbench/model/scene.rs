//! Where each part of a patch is, in space and on the board.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DVec3, Vec2, vec2};
use sproing_core::Patch;

use super::camera::Camera;
use super::part::{Part, all_parts};

/// How far an exciter stands from its mass.
const EXCITER_PIXELS: f32 = 52.0;
/// How much further off each later exciter on the same mass stands, as a share of that.
const EXCITER_SPACING: f64 = 0.7;
/// The nearest that an exciter or a microphone is drawn to its mass.
const CLEAR_OF_MASS_PIXELS: f32 = 0.7 * EXCITER_PIXELS;
/// The nearest that a microphone is drawn to a mass that also has an exciter.
const CLEAR_OF_EXCITER_PIXELS: f32 = 1.7 * EXCITER_PIXELS;
const SPRING_REACH_PIXELS: f32 = 9.0;
/// The share of a short spring, at each end, where a tap goes to the mass.
const SPRING_END_SHARE: f32 = 0.35;
/// The room that a view leaves above and below each mass, as a share of the patch's extent.
const HEADROOM_SHARE: f64 = 0.12;
/// A patch is flat if its depth is under this share of its extent.
const FLAT_SHARE: f64 = 1e-6;

/// A patch with its ids resolved to indices of masses.
pub struct Scene {
    pub patch: Rc<Patch>,
    /// Where each mass is shown while it is still.
    pub positions: Vec<DVec3>,
    pub spring_ends: Vec<[usize; 2]>,
    pub exciter_masses: Vec<usize>,
    pub mic_masses: Vec<usize>,
    /// The greatest size along an axis, or the longest spring at rest if that is more, in metres.
    pub extent: f64,
    /// In metres. It is infinite if there are no springs.
    pub mean_spring_length: f64,
}

impl Scene {
    pub fn new(patch: &Rc<Patch>) -> Self {
        let indices: BTreeMap<&str, usize> =
            patch.masses.iter().enumerate().map(|(index, mass)| (mass.id.as_str(), index)).collect();
        let index_of = |id: &str| indices.get(id).copied().unwrap_or(0);
        let positions: Vec<DVec3> = patch.masses.iter().map(|mass| mass.position.into()).collect();
        let spring_ends: Vec<[usize; 2]> =
            patch.springs.iter().map(|spring| [index_of(&spring.from), index_of(&spring.to)]).collect();

        let low = positions.iter().copied().reduce(DVec3::min).unwrap_or_default();
        let high = positions.iter().copied().reduce(DVec3::max).unwrap_or_default();
        // Masses that lie in a heap are as far apart as their springs will push them.
        let rest_lengths = patch.springs.iter().filter_map(|spring| spring.rest_length);
        let extent = rest_lengths.fold((high - low).max_element(), f64::max);
        let length: f64 = spring_ends.iter().map(|&[from, to]| positions[from].distance(positions[to])).sum();
        Self {
            patch: Rc::clone(patch),
            exciter_masses: patch.exciters.iter().map(|exciter| index_of(exciter.aim().0)).collect(),
            mic_masses: patch.mics.iter().map(|mic| index_of(&mic.mass)).collect(),
            extent: if extent > 0.0 { extent } else { 1.0 },
            mean_spring_length: if length > 0.0 { length / spring_ends.len() as f64 } else { f64::INFINITY },
            positions,
            spring_ends,
        }
    }

    pub fn has_depth(&self) -> bool {
        let Some(first) = self.positions.first() else { return false };
        self.positions.iter().any(|position| (position.z - first.z).abs() > FLAT_SHARE * self.extent)
    }

    /// What a view should take in: the masses with room to swing, and the microphones unless they are far off.
    pub fn positions_to_fit(&self) -> Vec<DVec3> {
        let headroom = HEADROOM_SHARE * self.extent * DVec3::Y;
        let mut positions = Vec::new();
        for &mass in &self.positions {
            positions.extend([mass + headroom, mass - headroom]);
        }
        for (spring, &[from, to]) in self.patch.springs.iter().zip(&self.spring_ends) {
            let squeeze =
                spring.rest_length.unwrap_or(0.0) - self.positions[from].distance(self.positions[to]);
            if squeeze > self.extent / 2.0 {
                positions.extend(
                    [-squeeze, squeeze].map(|offset| self.positions[from] + DVec3::new(offset, offset, 0.0)),
                );
            }
        }
        for (mic, &mass) in self.patch.mics.iter().zip(&self.mic_masses) {
            let offset = DVec3::from(mic.position) - self.positions[mass];
            positions.push(self.positions[mass] + offset.clamp_length_max(2.0 * self.extent));
        }
        positions
    }

    /// The mass that a part is, plays or hears. For a spring it is the first end.
    pub fn mass_of(&self, part: Part) -> usize {
        match part {
            Part::Mass(index) => index,
            Part::Spring(index) => self.spring_ends[index][0],
            Part::Exciter(index) => self.exciter_masses[index],
            Part::Mic(index) => self.mic_masses[index],
        }
    }

    /// Where the mass that [`Scene::mass_of`] gives is.
    pub fn mass_position(&self, part: Part) -> DVec3 {
        self.positions[self.mass_of(part)]
    }

    /// Where a part is in space. An exciter has only a direction, so the camera says how far off it stands.
    pub fn position(&self, part: Part, camera: &Camera) -> DVec3 {
        match part {
            Part::Mass(index) => self.positions[index],
            Part::Spring(index) => {
                let [from, to] = self.spring_ends[index];
                self.positions[from].midpoint(self.positions[to])
            }
            Part::Mic(index) => self.patch.mics[index].position.into(),
            Part::Exciter(index) => {
                let mass = self.exciter_masses[index];
                let earlier = self.exciter_masses[..index].iter().filter(|&&other| other == mass).count();
                let pixels = f64::from(EXCITER_PIXELS) * (1.0 + EXCITER_SPACING * earlier as f64);
                let (_, direction) = self.patch.exciters[index].aim();
                self.positions[mass] - DVec3::from(direction).normalize_or_zero() * pixels / camera.scale
            }
        }
    }

    /// Where a part is on the board. One that would hide its mass is set beside it.
    pub fn point(&self, part: Part, camera: &Camera) -> Vec2 {
        let point = camera.project(self.position(part, camera));
        // The side that it goes to if it is exactly in front of its mass.
        let side = match part {
            Part::Mass(_) | Part::Spring(_) => return point,
            Part::Exciter(_) => vec2(-0.7, -0.7),
            Part::Mic(_) => vec2(0.7, -0.7),
        };
        let shares_mass = matches!(part, Part::Mic(_)) && self.exciter_masses.contains(&self.mass_of(part));
        let least_pixels = if shares_mass { CLEAR_OF_EXCITER_PIXELS } else { CLEAR_OF_MASS_PIXELS };
        let mass = camera.project(self.mass_position(part));
        mass + (point - mass).normalize_or(side) * point.distance(mass).max(least_pixels)
    }

    /// The nearest part within `reach` pixels, of those that are wanted. A spring counts along its length, but
    /// gives way to anything else that is about as near.
    pub fn hit(
        &self,
        camera: &Camera,
        at: Vec2,
        reach: f32,
        is_wanted: impl Fn(Part) -> bool,
    ) -> Option<Part> {
        let points = camera.project_all(&self.positions);
        let distance_to = |part: Part| match part {
            Part::Mass(index) => points[index].distance(at),
            Part::Spring(index) => {
                let [from, to] = self.spring_ends[index].map(|end| points[end]);
                let penalty = (reach - SPRING_REACH_PIXELS).min(SPRING_END_SHARE * from.distance(to));
                distance_to_segment(at, from, to) + penalty
            }
            Part::Exciter(_) | Part::Mic(_) => self.point(part, camera).distance(at),
        };
        all_parts(&self.patch)
            .filter(|&part| is_wanted(part))
            .map(|part| (part, distance_to(part)))
            .filter(|&(_, distance)| distance <= reach)
            .min_by(|(_, a), (_, b)| a.total_cmp(b))
            .map(|(part, _)| part)
    }

    /// The parts inside a box with these opposite corners. A spring must have both ends in it.
    pub fn parts_in_box(&self, camera: &Camera, corner: Vec2, opposite: Vec2) -> impl Iterator<Item = Part> {
        let is_inside = move |part| {
            let point = self.point(part, camera);
            point.cmpge(corner.min(opposite)).all() && point.cmple(corner.max(opposite)).all()
        };
        all_parts(&self.patch).filter(move |&part| match part {
            Part::Spring(index) => self.spring_ends[index].iter().all(|&end| is_inside(Part::Mass(end))),
            _ => is_inside(part),
        })
    }
}

fn distance_to_segment(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-6);
    from.lerp(to, share.clamp(0.0, 1.0)).distance(point)
}
