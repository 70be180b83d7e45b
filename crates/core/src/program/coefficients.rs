//! The masses, springs and microphones of a program.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::patch::Sense;

/// The part of a program that can glide to new values while it rings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Coefficients {
    pub links: Vec<Link>,
    pub contacts: Vec<Contact>,
    pub point_masses: Vec<PointMass>,
    pub pickups: Vec<Pickup>,
    /// The angular frequency of the patch's pitch, in rad/s.
    pub fundamental: f64,
    pub damping: f64,
    pub internal_friction: f64,
    pub decay_tracking: f64,
    /// Whether modes are summed, and the links never stepped.
    pub is_modal: bool,
    /// The fewest steps in a period of the note. Without enough, what a bow or a contact does is aliased.
    pub steps_per_period: f64,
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
    /// Its own, in seconds.
    pub friction: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PointMass {
    /// Zero for an anchor.
    pub inverse_mass: f32,
    /// The sum over the springs attached to it.
    pub stiffness: f32,
    /// Its own, along each axis, in 1/s.
    pub damping: Vec3,
}

/// One microphone's share of one track. A voice has a track for each channel, and one for the force on a bridge.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Pickup {
    pub mass: u32,
    pub track: u8,
    /// Sample units per metre of displacement.
    pub weight: Vec3,
    pub sense: Sense,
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
    /// Its own, in seconds.
    pub friction: f32,
}

impl Pickup {
    /// Whether a kernel reads it from the velocity. Acceleration is found from that afterwards, since the second
    /// difference of a displacement would be mostly rounding.
    pub fn reads_velocity(&self) -> bool {
        self.sense != Sense::Displacement
    }
}

impl Coefficients {
    /// Gershgorin's bound on the fastest mode, in rad/s. It holds however far the springs stretch.
    /// A bank drops its fast modes, so they set no limit.
    pub fn top_frequency(&self) -> f64 {
        if self.is_modal {
            return self.fundamental;
        }
        let stiffest = self
            .point_masses
            .iter()
            .map(|point_mass| point_mass.stiffness * point_mass.inverse_mass)
            .fold(0.0, f32::max);
        (2.0 * f64::from(stiffest)).sqrt()
    }

    /// Takes the values of a set that is wired alike, without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.links.copy_from_slice(&other.links);
        self.contacts.copy_from_slice(&other.contacts);
        self.point_masses.copy_from_slice(&other.point_masses);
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
            ease(&mut link.friction, to.friction);
        }
        for (contact, to) in self.contacts.iter_mut().zip(&target.contacts) {
            contact.span += (to.span - contact.span) * share;
            ease(&mut contact.gap, to.gap);
            ease(&mut contact.stiffness, to.stiffness);
            ease(&mut contact.friction, to.friction);
        }
        for (point_mass, to) in self.point_masses.iter_mut().zip(&target.point_masses) {
            ease(&mut point_mass.inverse_mass, to.inverse_mass);
            ease(&mut point_mass.stiffness, to.stiffness);
            point_mass.damping += (to.damping - point_mass.damping) * share;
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
