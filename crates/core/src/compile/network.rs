//! Checks a patch and resolves its ids to indices.

use std::collections::BTreeMap;
use std::fmt;

use glam::DVec3;

use super::PatchError;
use crate::patch::{Exciter, Patch};
use crate::program::MAX_CHANNELS;

const MAX_MASSES: usize = 8192;
const MAX_SPRINGS: usize = 32_768;
const MAX_MICS: usize = 64;
const MAX_EXCITERS: usize = 64;

/// Bounds that keep every product in the engine within the range of an `f32`.
type Range = (f64, f64, &'static str);
const KILOGRAMS: Range = (1e-9, 1e9, "between 1e-9 and 1e9 kg");
const STIFFNESS: Range = (0.0, 1e12, "between 0 and 1e12 N/m");
const COORDINATE: Range = (-1e6, 1e6, "within 1e6 of zero");
const NOT_NEGATIVE: Range = (0.0, 1e6, "between 0 and 1e6");
const LENGTH: Range = (1e-12, 1e6, "between 1e-12 and 1e6 m");
const FRACTION: Range = (0.0, 1.0, "between 0 and 1");

pub(super) struct Network {
    pub positions: Vec<DVec3>,
    /// Zero for an anchor.
    pub inverse_masses: Vec<f64>,
    pub edges: Vec<Edge>,
    pub pushes: Vec<Push>,
    /// For each microphone, the mass it listens to.
    pub heard: Vec<usize>,
}

pub(super) struct Edge {
    pub ends: [usize; 2],
    pub stiffness: f64,
    pub rest_length: f64,
}

pub(super) struct Push {
    pub mass: usize,
    pub direction: DVec3,
    pub impulse: Option<f64>,
    pub hardness: f64,
    pub noise: f64,
}

/// A part of the patch, for messages: `springs[3]`.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Patch,
    Item(&'static str, usize),
}

impl Place {
    pub fn error(self, cause: fmt::Arguments<'_>) -> PatchError {
        PatchError::new(match self {
            Self::Patch => format!("{cause}"),
            Self::Item(list, index) => format!("{list}[{index}]: {cause}"),
        })
    }

    fn number(self, field: &str, value: f64, (low, high, words): Range) -> Result<f64, PatchError> {
        if (low..=high).contains(&value) {
            Ok(value)
        } else {
            Err(self.error(format_args!("{field} must be {words}")))
        }
    }

    fn optional(self, field: &str, value: Option<f64>, range: Range) -> Result<Option<f64>, PatchError> {
        value.map(|value| self.number(field, value, range)).transpose()
    }

    fn vector(self, field: &str, value: [f64; 3]) -> Result<DVec3, PatchError> {
        for part in value {
            self.number(field, part, COORDINATE)?;
        }
        Ok(value.into())
    }
}

impl Network {
    pub fn read(patch: &Patch) -> Result<Self, PatchError> {
        check_whole(patch)?;
        let mut network = Self {
            positions: Vec::new(),
            inverse_masses: Vec::new(),
            edges: Vec::new(),
            pushes: Vec::new(),
            heard: Vec::new(),
        };

        let mut ids = BTreeMap::new();
        for (index, mass) in patch.masses.iter().enumerate() {
            let place = Place::Item("masses", index);
            if let Some(first) = ids.insert(mass.id.as_str(), index) {
                return Err(place.error(format_args!("the id \"{}\" is taken by masses[{first}]", mass.id)));
            }
            network.positions.push(place.vector("position", mass.position)?);
            network.inverse_masses.push(match place.optional("mass", mass.mass, KILOGRAMS)? {
                _ if mass.fixed => 0.0,
                Some(kilograms) => 1.0 / kilograms,
                None => return Err(place.error(format_args!("needs a mass, or to be fixed"))),
            });
        }
        let find = |place: Place, id: &str| {
            ids.get(id).copied().ok_or_else(|| place.error(format_args!("no mass has the id \"{id}\"")))
        };

        for (index, spring) in patch.springs.iter().enumerate() {
            let place = Place::Item("springs", index);
            let ends = [find(place, &spring.from)?, find(place, &spring.to)?];
            if ends[0] == ends[1] {
                return Err(place.error(format_args!("joins \"{}\" to itself", spring.from)));
            }
            let span = network.positions[ends[0]].distance(network.positions[ends[1]]);
            network.edges.push(Edge {
                ends,
                stiffness: place.number("stiffness", spring.stiffness, STIFFNESS)?,
                rest_length: place.optional("rest_length", spring.rest_length, NOT_NEGATIVE)?.unwrap_or(span),
            });
        }

        for (index, Exciter::Mallet(mallet)) in patch.exciters.iter().enumerate() {
            let place = Place::Item("exciters", index);
            let mass = find(place, &mallet.mass)?;
            if patch.masses[mass].fixed {
                return Err(place.error(format_args!("\"{}\" is fixed and cannot be struck", mallet.mass)));
            }
            let direction = place.vector("direction", mallet.direction)?.try_normalize();
            network.pushes.push(Push {
                mass,
                direction: direction.ok_or_else(|| place.error(format_args!("direction is zero")))?,
                impulse: place.optional("impulse", mallet.impulse, NOT_NEGATIVE)?,
                hardness: place.number("hardness", mallet.hardness, FRACTION)?,
                noise: place.number("noise", mallet.noise, FRACTION)?,
            });
        }

        for (index, mic) in patch.mics.iter().enumerate() {
            let place = Place::Item("mics", index);
            place.vector("position", mic.position)?;
            place.number("gain", mic.gain, COORDINATE)?;
            if mic.channel.is_some_and(|channel| usize::from(channel) >= MAX_CHANNELS) {
                return Err(place.error(format_args!("channel must be between 0 and {}", MAX_CHANNELS - 1)));
            }
            network.heard.push(find(place, &mic.mass)?);
        }
        Ok(network)
    }

    pub fn span(&self, edge: &Edge) -> DVec3 {
        self.positions[edge.ends[1]] - self.positions[edge.ends[0]]
    }

    /// For each mass, the stiffness of all the springs attached to it.
    pub fn stiffness_sums(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.positions.len()];
        for edge in &self.edges {
            for end in edge.ends {
                sums[end] += edge.stiffness;
            }
        }
        sums
    }

    pub fn mean_spring_length(&self) -> f64 {
        self.edges.iter().map(|edge| self.span(edge).length()).sum::<f64>() / self.edges.len() as f64
    }
}

fn check_whole(patch: &Patch) -> Result<(), PatchError> {
    let place = Place::Patch;
    if patch.version != Patch::VERSION {
        let (found, known) = (patch.version, Patch::VERSION);
        return Err(place.error(format_args!("the patch has version {found}; this release reads {known}")));
    }
    for (list, count, most) in [
        ("masses", patch.masses.len(), MAX_MASSES),
        ("springs", patch.springs.len(), MAX_SPRINGS),
        ("exciters", patch.exciters.len(), MAX_EXCITERS),
        ("mics", patch.mics.len(), MAX_MICS),
    ] {
        if count > most {
            return Err(place.error(format_args!("the patch has {count} {list}; the limit is {most}")));
        }
    }
    if patch.springs.is_empty() {
        return Err(PatchError::new("the patch has no springs, so nothing can vibrate"));
    }
    place.number("damping", patch.damping, NOT_NEGATIVE)?;
    place.number("internal_friction", patch.internal_friction, FRACTION)?;
    place.number("decay_tracking", patch.decay_tracking, FRACTION)?;
    place.optional("full_scale", patch.full_scale, LENGTH)?;
    Ok(())
}
