//! What the engine runs: a patch reduced to the numbers of its inner loop.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::rigid::Rigid;

pub(crate) const MAX_CHANNELS: usize = 8;

/// A compiled [`Patch`](crate::Patch), ready for an [`Engine`](crate::Engine).
///
/// Its serialised form passes between threads of one build. It is not a format to store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub(crate) rest: Vec<Vec3>,
    pub(crate) coefficients: Coefficients,
    pub(crate) mallets: Vec<MalletHead>,
    pub(crate) bows: Vec<BowHair>,
    pub(crate) support: Option<Rigid>,
    /// The mass that a clavichord's strings pull on, and which way.
    pub(crate) bridge: Option<(u32, Vec3)>,
    /// A hash of each mass's id, by which another program knows it again.
    pub(crate) ids: Vec<u64>,
    pub(crate) natural_speed: bool,
    pub(crate) modal: Option<Arc<Modal>>,
    pub(crate) row: Option<Row>,
    pub(crate) folded_springs: Vec<FoldedSpring>,
    /// The one line along which strikes move everything, if there is one.
    pub(crate) axis: Option<Vec3>,
    pub(crate) channels: usize,
    /// The most energy that one full strike puts in, in joules.
    pub(crate) strike_energy: f32,
    /// Below this energy no mass can move audibly.
    pub(crate) silent_energy: f32,
    pub(crate) full_scale: f32,
}

/// The part of a program that can glide to new values while it rings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Coefficients {
    pub links: Vec<Link>,
    pub contacts: Vec<Contact>,
    pub bodies: Vec<Body>,
    pub pickups: Vec<Pickup>,
    /// The angular frequency of the patch's pitch, in rad/s.
    pub fundamental: f64,
    pub damping: f64,
    pub internal_friction: f64,
    pub decay_tracking: f64,
    /// Whether modes are summed, and the links never stepped.
    pub is_modal: bool,
}

/// The modes that stand in for the springs.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Modal {
    /// In rad/s, lowest first.
    pub frequencies: Vec<f32>,
    /// A row for each axis of each mass, with its motion in each mode.
    pub shapes: Vec<f32>,
}

impl Modal {
    /// Rows are padded with zeros to a multiple of this.
    pub const GROUP: usize = 16;

    pub fn width(&self) -> usize {
        self.frequencies.len().next_multiple_of(Self::GROUP)
    }

    pub fn rows(&self, mass: u32) -> [&[f32]; 3] {
        [0, 1, 2].map(|axis| &self.shapes[(3 * mass as usize + axis) * self.width()..][..self.width()])
    }

    /// How a mass moves in each mode.
    pub fn motions(&self, mass: u32) -> impl Iterator<Item = Vec3> + '_ {
        let [x, y, z] = self.rows(mass);
        x.iter().zip(y).zip(z).map(|((&x, &y), &z)| Vec3::new(x, y, z))
    }
}

/// Masses that are joined one after another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    pub masses: Vec<u32>,
    /// The link from each mass to the next.
    pub links: Vec<u32>,
}

/// Up to four springs that join the same places in each quarter of the list of masses.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct FoldedSpring {
    /// The places of the two ends within their quarters.
    pub nodes: [u32; 2],
    /// Whether the second end is in the next quarter.
    pub crosses: bool,
    /// The link that starts in each quarter, or `u32::MAX`.
    pub links: [u32; 4],
}

/// A spring, described about the rest shape.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Link {
    pub ends: [u32; 2],
    /// From the first end to the second, at rest.
    pub span: Vec3,
    pub length: f32,
    /// `k (1 - L0 / length)`: the stiffness that tension gives in every direction.
    pub transverse: f32,
    /// `k L0 / length`: the further stiffness along the spring.
    pub axial: f32,
    pub dashpot: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    /// Zero for an anchor.
    pub inverse_mass: f32,
    /// The sum over the springs attached to it.
    pub stiffness: f32,
}

/// One microphone's share of one channel.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub mass: u32,
    pub channel: u8,
    /// Sample units per metre of displacement.
    pub weight: Vec3,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct MalletHead {
    pub mass: u32,
    pub impulse: Vec3,
    pub hardness: f32,
    pub noise: f32,
    /// Whether it is a plectrum, whose `impulse` is its greatest force times one period.
    pub plucks: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct BowHair {
    pub mass: u32,
    pub direction: Vec3,
    pub speed: f32,
    /// The most force that it holds without slipping.
    pub grip: f32,
}

/// A spring that only pushes.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub ends: [u32; 2],
    pub span: Vec3,
    /// The length at rest, less the length at which it touches.
    pub gap: f32,
    pub stiffness: f32,
    /// Whether it is pressed at rest, and so among the links as well.
    pub is_link: bool,
}

impl Program {
    /// The frequency of the lowest mode that the exciters excite and the microphones hear.
    pub fn pitch_hz(&self) -> f64 {
        self.coefficients.fundamental / TAU
    }

    /// Where each mass lies when all forces balance, in the order of the patch.
    pub fn rest_positions(&self) -> impl Iterator<Item = [f32; 3]> + '_ {
        self.rest.iter().map(|position| position.to_array())
    }

    /// The displacement in metres that gives a full-scale sample.
    pub fn full_scale(&self) -> f32 {
        self.full_scale
    }

    /// Whether it is the soundboard of a clavichord.
    pub(crate) fn has_strings(&self) -> bool {
        self.bridge.is_some()
    }

    /// Whether both have the same parts joined in the same way, so that one can glide into the other.
    pub(crate) fn is_wired_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.coefficients, &other.coefficients);
        let route = |pickup: &Pickup| (pickup.mass, pickup.channel);
        let touch = |contact: &Contact| (contact.ends, contact.is_link);
        let is_anchor = |body: &Body| body.inverse_mass == 0.0;
        a.bodies.iter().map(is_anchor).eq(b.bodies.iter().map(is_anchor))
            && a.links.iter().map(|link| link.ends).eq(b.links.iter().map(|link| link.ends))
            && a.pickups.iter().map(route).eq(b.pickups.iter().map(route))
            && self.mallets.len() == other.mallets.len()
            && a.contacts.iter().map(touch).eq(b.contacts.iter().map(touch))
            && self.bows.len() == other.bows.len()
            && self.modal == other.modal
            && [self, other].iter().all(|program| program.support.is_none() && !program.has_strings())
    }
}

impl Coefficients {
    /// Gershgorin's bound on the fastest mode, in rad/s. It holds however far the springs stretch.
    /// A bank drops its fast modes, so they set no limit.
    pub fn top_frequency(&self) -> f64 {
        if self.is_modal {
            return self.fundamental;
        }
        let stiffest = self.bodies.iter().map(|body| body.stiffness * body.inverse_mass).fold(0.0, f32::max);
        (2.0 * f64::from(stiffest)).sqrt()
    }

    /// Takes the values of a set that is wired alike, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.links.copy_from_slice(&other.links);
        self.contacts.copy_from_slice(&other.contacts);
        self.bodies.copy_from_slice(&other.bodies);
        self.pickups.copy_from_slice(&other.pickups);
        self.fundamental = other.fundamental;
        self.damping = other.damping;
        self.internal_friction = other.internal_friction;
        self.decay_tracking = other.decay_tracking;
    }

    /// Moves every value the fraction `share` of the way to `target`'s.
    pub fn approach(&mut self, target: &Self, share: f32) {
        let ease = |value: &mut f32, to: f32| *value += (to - *value) * share;
        for (link, to) in self.links.iter_mut().zip(&target.links) {
            link.span += (to.span - link.span) * share;
            link.length = link.span.length();
            ease(&mut link.transverse, to.transverse);
            ease(&mut link.axial, to.axial);
            ease(&mut link.dashpot, to.dashpot);
        }
        for (contact, to) in self.contacts.iter_mut().zip(&target.contacts) {
            contact.span += (to.span - contact.span) * share;
            ease(&mut contact.gap, to.gap);
            ease(&mut contact.stiffness, to.stiffness);
        }
        for (body, to) in self.bodies.iter_mut().zip(&target.bodies) {
            ease(&mut body.inverse_mass, to.inverse_mass);
            ease(&mut body.stiffness, to.stiffness);
        }
        for (pickup, to) in self.pickups.iter_mut().zip(&target.pickups) {
            pickup.weight += (to.weight - pickup.weight) * share;
        }
        let eased = |value: f64, to: f64| value + (to - value) * f64::from(share);
        // Its square is what follows stiffness and inverse mass in a straight line.
        self.fundamental = eased(self.fundamental.powi(2), target.fundamental.powi(2)).sqrt();
        self.damping = eased(self.damping, target.damping);
        self.internal_friction = eased(self.internal_friction, target.internal_friction);
        self.decay_tracking = eased(self.decay_tracking, target.decay_tracking);
    }
}
