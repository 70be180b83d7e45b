//! What the engine runs: a patch reduced to the numbers of its inner loop.

mod action;
mod coefficients;
mod exciters;
mod modal;

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub(crate) use self::action::{Action, Input, Wire};
pub(crate) use self::coefficients::{Coefficients, Contact, Link, Pickup, PointMass};
pub(crate) use self::exciters::{HammerHead, MalletHead};
pub(crate) use self::modal::{BodyMode, BodyModes, Modal, stretch};
use crate::acoustics::Room;
use crate::bow::BowHair;
pub(crate) use crate::dsp::tracks::{MAX_CHANNELS, MAX_TRACKS};
use crate::rigid::Rigid;

/// A compiled [`Patch`](crate::Patch), ready for an [`Engine`](crate::Engine).
///
/// Its serialised form passes between threads of one build. It is not a format to store.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Program {
    pub(crate) rest: Vec<Vec3>,
    pub(crate) coefficients: Coefficients,
    pub(crate) mallets: Vec<MalletHead>,
    pub(crate) hammers: Vec<HammerHead>,
    pub(crate) bows: Vec<BowHair>,
    pub(crate) action: Action,
    pub(crate) wires: Vec<Wire>,
    pub(crate) support: Option<Rigid>,
    /// The mass that a clavichord's strings pull on, and which way.
    pub(crate) bridge: Option<(u32, Vec3)>,
    /// The weight of a microphone on that bridge.
    pub(crate) bridge_weight: f32,
    /// The force on a body's bridge that fills the scale of a voice's track.
    pub(crate) bridge_newtons: f32,
    /// A hash of each mass's id, by which another program knows it again.
    pub(crate) ids: Vec<u64>,
    pub(crate) natural_speed: bool,
    /// The frequency of each MIDI key, or 0 if it is silent. It is empty for equal temperament.
    pub(crate) key_hz: Vec<f64>,
    /// Whether some of its masses can drift, with no spring to bring them back.
    pub(crate) is_floppy: bool,
    /// The mass that incoming sound pushes, and the newtons of a full-scale sample.
    pub(crate) inlet: Option<(u32, Vec3)>,
    pub(crate) modal: Option<Arc<Modal>>,
    /// How the modes are stretched, and the frequency in rad/s of the one that keeps its pitch.
    pub(crate) bending: f64,
    pub(crate) unbent_frequency: f64,
    /// The springs that are stepped beside the modes. Contacts are among the coefficients.
    pub(crate) stepped_links: Vec<Link>,
    /// Whether any mass or spring has a loss of its own.
    pub(crate) has_own_losses: bool,
    pub(crate) body: Option<Arc<BodyModes>>,
    pub(crate) room: Option<Room>,
    pub(crate) row: Option<Row>,
    /// The one line along which strikes move everything, if there is one.
    pub(crate) axis: Option<Vec3>,
    pub(crate) channels: usize,
    /// The most energy that one full strike puts in, in joules.
    pub(crate) strike_energy: f32,
    /// Below this energy no mass can move audibly.
    pub(crate) silent_energy: f32,
    pub(crate) full_scale: f32,
}

/// Masses that are joined one after another.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Row {
    pub masses: Vec<u32>,
    /// The link from each mass to the next.
    pub links: Vec<u32>,
}

impl Program {
    /// The frequency of its note at its own speed. Unless the patch has a [`note`](crate::Patch::note), that is the
    /// lowest mode that the exciters excite and the microphones hear.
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

    /// The track of a voice that carries the force on the body's bridge. It starts a pair of tracks.
    pub(crate) fn bridge_track(&self) -> usize {
        self.channels.next_multiple_of(2)
    }

    /// How many tracks the pickups write to.
    pub(crate) fn tracks(&self) -> usize {
        if self.body.is_some() { self.bridge_track() + 1 } else { self.channels }
    }

    /// Whether both have the same parts joined in the same way, so that one can glide into the other.
    pub(crate) fn is_wired_like(&self, other: &Self) -> bool {
        let (a, b) = (&self.coefficients, &other.coefficients);
        let route = |pickup: &Pickup| (pickup.mass, pickup.track, pickup.sense);
        let touch = |contact: &Contact| (contact.ends, contact.is_link);
        let is_anchor = |point_mass: &PointMass| point_mass.inverse_mass == 0.0;
        a.point_masses.iter().map(is_anchor).eq(b.point_masses.iter().map(is_anchor))
            && a.links.iter().map(|link| link.ends).eq(b.links.iter().map(|link| link.ends))
            && a.pickups.iter().map(route).eq(b.pickups.iter().map(route))
            && self.mallets.len() == other.mallets.len()
            && a.contacts.iter().map(touch).eq(b.contacts.iter().map(touch))
            && self.bows.len() == other.bows.len()
            && self.hammers.len() == other.hammers.len()
            && self.wires.len() == other.wires.len()
            && self.key_hz.len() == other.key_hz.len()
            && self.stepped_links.len() == other.stepped_links.len()
            && self.has_own_losses == other.has_own_losses
            && self.modal == other.modal
            && (self.modal.is_none() || self.bending == other.bending)
            && self.body == other.body
            && self.room.is_some() == other.room.is_some()
            && [self, other].iter().all(|program| program.support.is_none() && !program.has_strings())
    }
}
