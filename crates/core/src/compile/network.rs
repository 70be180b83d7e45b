//! A patch as a graph: masses and springs by index, in `f64`.

use glam::{DMat3, DVec3, Vec3};

/// How many times over a contact counts toward the stability bound, since an impact must last a few steps to be
/// followed.
const CONTACT_WEIGHT: f64 = 4.0;
/// A contact that is squeezed by less than this share of its length only just touches, and counts as open.
const LEAST_SQUEEZE: f64 = 1e-9;

#[derive(Clone, Default)]
pub(super) struct Network {
    pub positions: Vec<DVec3>,
    /// An anchor's is zero.
    pub inverse_masses: Vec<f64>,
    /// Each mass's own, along each axis.
    pub dampings: Vec<DVec3>,
    pub edges: Vec<Edge>,
    /// Once the rest shape is known, every contact. Those that are pressed in it stay in `edges` too.
    pub contacts: Vec<Edge>,
    pub gravity: DVec3,
    pub pushes: Vec<Push>,
    /// For each microphone, the mass it listens to.
    pub mic_masses: Vec<usize>,
    pub faces: Vec<[usize; 3]>,
    pub coupling: Option<Coupling>,
    /// The mode nearest to this frequency, in rad/s, names the pitch. At zero that is the lowest.
    pub note_near: f64,
    /// A small patch needs none, and the first page has no room for their code.
    pub shortcuts: Option<&'static Shortcuts>,
}

/// Adds to the second vector the inverse times the first. Both are scaled by the root of each mass.
pub(super) type Solve = Box<dyn Fn(&[DVec3], &mut [DVec3])>;
/// Says of the force on each mass whether all are as good as zero.
pub(super) type IsBalanced<'a> = &'a dyn Fn(&[DVec3]) -> bool;

/// Ways to finish what the plain methods are slow at. Each may decline.
pub(super) struct Shortcuts {
    /// Moves the masses to where their forces balance, or leaves them as they are.
    pub settle: fn(&mut Network, IsBalanced),
    /// Inverts these springs' stiffness plus so many times the masses.
    pub inverse: fn(&Network, &[TangentStiffness], f64) -> Option<Solve>,
}

/// Where the voices meet the body.
#[derive(Clone)]
pub(super) struct Coupling {
    /// The anchor that the strings pull on.
    pub bridge: usize,
    /// The mass that their force acts on, and which way.
    pub push: Probe,
    /// For each mass, whether it is a free one of the body.
    pub is_in_body: Vec<bool>,
}

/// A spring or a contact.
#[derive(Clone)]
pub(super) struct Edge {
    pub ends: [usize; 2],
    pub stiffness: f64,
    pub rest_length: f64,
    pub is_contact: bool,
    pub friction: f64,
    pub is_stepped: bool,
}

/// An exciter.
#[derive(Clone)]
pub(super) struct Push {
    pub kind: PushKind,
    pub mass: usize,
    pub direction: DVec3,
    /// A mallet's impulse, a plectrum's force, or a hammer's or a bow's speed, if the patch states it.
    pub strength: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum PushKind {
    Mallet { hardness: f64, noise: f64 },
    Plectrum { hardness: f64 },
    Hammer { hardness: f64, exponent: f64, weight: Option<f64> },
    Bow { pressure: f64, noise: f64, is_guided: bool, grip: Option<f64> },
    Strings,
}

/// A vector at one mass: an impulse that acts there, or the weight with which a microphone reads its displacement.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub mass: usize,
    pub vector: DVec3,
}

/// How a spring resists small motions of its ends.
#[derive(Clone, Copy)]
pub(super) struct TangentStiffness {
    pub direction: DVec3,
    /// The stiffness that its tension gives in every direction.
    pub transverse: f64,
    /// The further stiffness along it.
    pub axial: f64,
}

impl TangentStiffness {
    pub fn force(&self, stretch: DVec3) -> DVec3 {
        self.transverse * stretch + self.axial * self.direction.dot(stretch) * self.direction
    }

    pub fn matrix(&self) -> DMat3 {
        let unit = self.direction;
        let projection = DMat3::from_cols(unit * unit.x, unit * unit.y, unit * unit.z);
        DMat3::IDENTITY * self.transverse + projection * self.axial
    }
}

impl Network {
    pub fn is_free(&self, mass: usize) -> bool {
        self.inverse_masses[mass] > 0.0
    }

    pub fn is_in_body(&self, mass: usize) -> bool {
        self.coupling.as_ref().is_some_and(|coupling| coupling.is_in_body[mass])
    }

    pub fn has_own_losses(&self) -> bool {
        self.dampings.iter().any(|damping| *damping != DVec3::ZERO)
            || self.edges.iter().any(|edge| edge.friction > 0.0)
    }

    /// The mass that a clavichord's strings pull on, if there are any, and which way.
    pub fn bridge(&self) -> Option<(u32, Vec3)> {
        let strings = self.pushes.first().filter(|push| push.kind == PushKind::Strings)?;
        Some((strings.mass as u32, strings.direction.as_vec3()))
    }

    /// The vector from an edge's first end to its second.
    pub fn span(&self, edge: &Edge) -> DVec3 {
        self.positions[edge.ends[1]] - self.positions[edge.ends[0]]
    }

    pub fn tangent_stiffness(&self, edge: &Edge) -> TangentStiffness {
        let (direction, length) = self.span(edge).normalize_and_length();
        let axial = edge.stiffness * edge.rest_length / length;
        TangentStiffness { direction, transverse: edge.stiffness - axial, axial }
    }

    pub fn is_pressed(&self, contact: &Edge) -> bool {
        self.span(contact).length() < contact.rest_length * (1.0 - LEAST_SQUEEZE)
    }

    /// Writes the force of gravity and of the springs on each mass.
    pub fn find_forces(&self, forces: &mut [DVec3]) {
        for (force, &inverse_mass) in forces.iter_mut().zip(&self.inverse_masses) {
            *force = if inverse_mass > 0.0 && self.gravity != DVec3::ZERO {
                self.gravity / inverse_mass
            } else {
                DVec3::ZERO
            };
        }
        for edge in &self.edges {
            let span = self.span(edge);
            if edge.is_contact && span.length() > edge.rest_length {
                continue;
            }
            let force = edge.stiffness * (span - edge.rest_length * span.normalize_or_zero());
            forces[edge.ends[0]] += force;
            forces[edge.ends[1]] -= force;
        }
    }

    pub fn mean_spring_length(&self) -> f64 {
        self.edges.iter().map(|edge| self.span(edge).length()).sum::<f64>() / self.edges.len() as f64
    }

    /// One over the root of each mass. Scaling by these makes `K φ = ω² M φ` a symmetric problem.
    pub fn mass_scales(&self) -> Vec<f64> {
        self.inverse_masses.iter().map(|inverse| inverse.sqrt()).collect()
    }

    /// For each mass, the stiffness of all the springs attached to it.
    pub fn stiffness_sums(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.positions.len()];
        for (edges, weight) in [(&self.edges, 1.0), (&self.contacts, CONTACT_WEIGHT)] {
            for edge in edges {
                for end in edge.ends {
                    sums[end] += weight * edge.stiffness;
                }
            }
        }
        sums
    }

    /// For each mass, its stiffness sum over its mass. No mode's squared frequency exceeds twice the greatest.
    pub fn stiffness_per_kilogram(&self) -> Vec<f64> {
        self.stiffness_sums().iter().zip(&self.inverse_masses).map(|(sum, inverse)| sum * inverse).collect()
    }

    /// For each mass, a number that it shares with the masses that it can move. Anchors pass nothing on.
    pub fn components(&self) -> Vec<usize> {
        let mut parents: Vec<usize> = (0..self.positions.len()).collect();
        for [from, to] in self.joined_pairs() {
            if self.is_free(from) && self.is_free(to) {
                let from_root = find_root(&mut parents, from);
                parents[from_root] = find_root(&mut parents, to);
            }
        }
        (0..parents.len()).map(|mass| find_root(&mut parents, mass)).collect()
    }

    /// The free masses that no chain of springs ties to an anchor.
    pub fn unanchored(&self) -> Vec<usize> {
        let components = self.components();
        let mut is_anchored = vec![false; components.len()];
        for [from, to] in self.joined_pairs() {
            if !self.is_free(from) || !self.is_free(to) {
                is_anchored[components[from]] = true;
                is_anchored[components[to]] = true;
            }
        }
        (0..components.len()).filter(|&mass| self.is_free(mass) && !is_anchored[components[mass]]).collect()
    }

    fn joined_pairs(&self) -> impl Iterator<Item = [usize; 2]> + '_ {
        self.edges.iter().chain(&self.contacts).filter(|edge| edge.stiffness > 0.0).map(|edge| edge.ends)
    }
}

/// The "find" of union-find. It shortens the path as it goes.
fn find_root(parents: &mut [usize], mut mass: usize) -> usize {
    while parents[mass] != mass {
        let parent = parents[mass];
        parents[mass] = parents[parent];
        mass = parent;
    }
    mass
}
