//! A taut row of beads between two anchors, whose partials can be retuned one at a time.

use glam::DVec3;
use sproing_core::builders::beaded_string;
use sproing_core::{Patch, modes};

use super::scene::Scene;

/// The inverse problem grows too delicate past this.
const MOST_BEADS: usize = 32;
/// Two partials keep this ratio apart. Any nearer, and one bead would outweigh the rest many times over.
const LEAST_RATIO: f64 = 1.02;
/// The highest partial may go up to this many times the one below it.
const GREATEST_RATIO: f64 = 3.0;
/// A bead is in line if it is within this share of the string's length of the line between the anchors.
const STRAIGHTNESS: f64 = 1e-4;

#[derive(Clone)]
pub struct BeadString {
    /// From one anchor to the other, and the springs between them.
    masses: Vec<usize>,
    springs: Vec<usize>,
    /// The frequencies of its sideways modes, at the patch's own speed.
    pub partials_hz: Vec<f64>,
}

impl BeadString {
    /// `None` unless the first exciter plays such a string across, and nothing else is joined to it.
    pub fn of(scene: &Scene) -> Option<Self> {
        let patch = &scene.patch;
        let struck = *scene.exciter_masses.first()?;
        let (mut masses, mut springs) = walk(scene, struck, None)?;
        let (other_masses, other_springs) = walk(scene, struck, Some(springs[0]))?;
        masses.reverse();
        springs.reverse();
        masses.extend(&other_masses[1..]);
        springs.extend(other_springs);

        let position = |mass: usize| DVec3::from(patch.masses[mass].position);
        let (along, length) = (position(*masses.last()?) - position(masses[0])).normalize_and_length();
        let is_in_line = |&mass: &usize| {
            (position(mass) - position(masses[0])).cross(along).length() < STRAIGHTNESS * length
        };
        let is_across = DVec3::from(patch.exciters[0].aim().1).normalize().dot(along).abs() < 0.5;
        if masses.len() < 4 || !is_across || patch.bending > 0.0 || !masses.iter().all(is_in_line) {
            return None;
        }

        // Sideways, a taut spring acts as a slack one would lengthwise, with its tension over its span for a stiffness.
        let mut row = Patch::new("");
        row.masses = masses.iter().map(|&mass| patch.masses[mass].clone()).collect();
        for (&spring, ends) in springs.iter().zip(masses.windows(2)) {
            let mut spring = patch.springs[spring].clone();
            spring.stiffness *=
                1.0 - spring.rest_length.take()? / position(ends[0]).distance(position(ends[1]));
            row.springs.push(spring);
        }
        let partials_hz: Vec<f64> = modes(&row, MOST_BEADS).ok()?.iter().map(|mode| mode.hz).collect();
        (partials_hz.len() == masses.len() - 2).then_some(Self { masses, springs, partials_hz })
    }

    /// Each partial over the lowest.
    pub fn ratios(&self) -> Vec<f64> {
        self.partials_hz.iter().map(|hz| hz / self.partials_hz[0]).collect()
    }

    /// Moves one partial but the lowest as near to a ratio as its neighbours allow. The beads are weighed and spaced anew,
    /// and the string keeps its pitch, its weight and its anchors.
    pub fn retune(&self, patch: &mut Patch, partial: usize, ratio: f64) {
        let mut ratios = self.ratios();
        let least = LEAST_RATIO * ratios[partial - 1];
        let most =
            ratios.get(partial + 1).map_or(GREATEST_RATIO * ratios[partial - 1], |above| above / LEAST_RATIO);
        if least < most {
            ratios[partial] = ratio.clamp(least, most);
        }
        let design = beaded_string("", self.partials_hz[0], &ratios);

        let beads = &self.masses[1..self.masses.len() - 1];
        let kilograms: f64 = beads.iter().filter_map(|&bead| patch.masses[bead].mass).sum();
        let heaviness = kilograms / design.masses.iter().filter_map(|mass| mass.mass).sum::<f64>();
        let [start, end] =
            [0, self.masses.len() - 1].map(|end| DVec3::from(patch.masses[self.masses[end]].position));
        for (&bead, designed) in beads.iter().zip(&design.masses[1..]) {
            let bead = &mut patch.masses[bead];
            // The design lies from -1 to 1.
            let position = start.lerp(end, (designed.position[0] + 1.0) / 2.0);
            for mic in patch.mics.iter_mut().filter(|mic| mic.mass == bead.id) {
                mic.position = (DVec3::from(mic.position) + position - DVec3::from(bead.position)).into();
            }
            bead.position = position.into();
            bead.mass = designed.mass.map(|kilograms| heaviness * kilograms);
        }
        for (&spring, designed) in self.springs.iter().zip(&design.springs) {
            patch.springs[spring].stiffness = heaviness * designed.stiffness;
            patch.springs[spring].rest_length =
                designed.rest_length.map(|metres| metres * start.distance(end) / 2.0);
        }
    }
}

/// The masses and springs from a bead to an anchor, if each bead on the way has just two springs.
fn walk(scene: &Scene, bead: usize, mut came_by: Option<usize>) -> Option<(Vec<usize>, Vec<usize>)> {
    let (mut masses, mut springs) = (vec![bead], Vec::new());
    let mut here = bead;
    while !scene.patch.masses[here].fixed {
        let joined: Vec<usize> = (0..scene.spring_ends.len())
            .filter(|&spring| scene.spring_ends[spring].contains(&here))
            .collect();
        let onward = *joined.iter().find(|&&spring| Some(spring) != came_by)?;
        if joined.len() != 2 || masses.len() > MOST_BEADS || scene.patch.springs[onward].contact {
            return None;
        }
        let [from, to] = scene.spring_ends[onward];
        here = if from == here { to } else { from };
        came_by = Some(onward);
        masses.push(here);
        springs.push(onward);
    }
    (!springs.is_empty()).then_some((masses, springs))
}
