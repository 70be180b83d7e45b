//! What a patch of many parts is made of, to the eye: strings, surfaces, and whatever is left.

use std::collections::BTreeSet;

use super::body::body_masses;
use super::scene::Scene;

/// A mass with more springs than this is a hub, and no face is looked for round it.
const MOST_NEIGHBOURS: usize = 40;
/// Two anchors close a surface's rim if they are within this many times as far apart as the masses that they hold.
const RIM_SPREAD: f64 = 1.7;

#[derive(Default)]
pub struct Outline {
    /// The springs of beads that have no other company, as their two masses.
    pub strings: Vec<[usize; 2]>,
    /// The corners of each face of what is played. A triangle has its last corner twice.
    pub faces: Vec<[usize; 4]>,
    pub body_faces: Vec<[usize; 4]>,
    /// All other springs.
    pub struts: Vec<[usize; 2]>,
    /// Masses that are part of no string or face.
    pub lone_masses: Vec<usize>,
}

impl Outline {
    pub fn of(scene: &Scene) -> Self {
        let patch = &scene.patch;
        let springs = || {
            patch
                .springs
                .iter()
                .zip(&scene.spring_ends)
                .filter(|(spring, _)| !spring.contact)
                .map(|(_, &ends)| ends)
        };
        let mut neighbours = vec![Vec::new(); patch.masses.len()];
        for [from, to] in springs() {
            neighbours[from].push(to);
            neighbours[to].push(from);
        }
        let in_body: BTreeSet<usize> = body_masses(patch).into_iter().collect();
        let mut outline = Self::default();
        let mut is_covered = vec![false; patch.masses.len()];
        for face in faces(scene, &neighbours) {
            for corner in face {
                is_covered[corner] = true;
            }
            if in_body.contains(&face[0]) { outline.body_faces.push(face) } else { outline.faces.push(face) }
        }
        let is_bead =
            |mass: usize| !patch.masses[mass].fixed && neighbours[mass].len() == 2 && !is_covered[mass];
        let (strings, struts) = springs().partition(|&[from, to]| is_bead(from) || is_bead(to));
        (outline.strings, outline.struts) = (strings, struts);
        for &mass in outline.strings.as_flattened() {
            is_covered[mass] |= !patch.masses[mass].fixed;
        }
        outline.lone_masses = (0..patch.masses.len()).filter(|&mass| !is_covered[mass]).collect();
        outline
    }
}

/// The shortest loops through each spring, and the strips between a surface and its anchors.
fn faces(scene: &Scene, neighbours: &[Vec<usize>]) -> Vec<[usize; 4]> {
    let is_anchor = |mass: usize| scene.patch.masses[mass].fixed;
    let distance = |a: usize, b: usize| scene.positions[a].distance(scene.positions[b]);
    let mut seen = BTreeSet::new();
    let mut faces = Vec::new();
    for (a, b) in (0..neighbours.len()).flat_map(|a| neighbours[a].iter().map(move |&b| (a, b))) {
        if a > b || neighbours[a].len().max(neighbours[b].len()) > MOST_NEIGHBOURS {
            continue;
        }
        let mut found: Vec<[usize; 4]> =
            neighbours[b].iter().filter(|c| neighbours[a].contains(c)).map(|&c| [a, b, c, c]).collect();
        if found.is_empty() {
            for (c, d) in neighbours[b].iter().flat_map(|&c| neighbours[a].iter().map(move |&d| (c, d))) {
                let is_rim = is_anchor(c) && is_anchor(d) && distance(c, d) < RIM_SPREAD * distance(a, b);
                if c != a && d != b && (is_rim || neighbours[c].contains(&d)) {
                    found.push([a, b, c, d]);
                }
            }
        }
        for face in found {
            if seen.insert(BTreeSet::from(face)) {
                faces.push(face);
            }
        }
    }
    faces
}
