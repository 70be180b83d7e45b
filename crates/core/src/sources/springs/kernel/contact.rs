//! Springs that push and never pull.
//!
//! One that is open at rest is no link, and pushes here once it closes. One that is pressed at rest is an
//! ordinary link, and here its pull is cancelled once it opens. Either way this force is zero at rest.

use glam::Vec3;

use super::interface::Kernel;
use crate::program::Contact;
use crate::sources::springs::tuning::Tuning;

/// The loss while touching, in periods of the fastest mode over 2π. Stepping into a contact at any moment
/// can add energy, and this takes out more.
const LOSS: f32 = 0.5;

/// The direction from the first end to the second, and the length beyond the rest length.
pub(super) fn measure(contact: &Contact, moved: Vec3) -> (Vec3, f32) {
    let span = contact.span + moved;
    let (direction, length) = span.normalize_and_length();
    (direction, contact.gap + moved.dot(contact.span + span) / (length + contact.span.length()))
}

/// Gives each contact's impulse over `seconds`.
pub fn press_contacts(kernel: &mut dyn Kernel, lane: usize, tuning: &Tuning, seconds: f32) {
    for contact in &tuning.now.contacts {
        let [from, from_velocity] = kernel.feel(lane, contact.ends[0]);
        let [to, to_velocity] = kernel.feel(lane, contact.ends[1]);
        let (direction, gap) = measure(contact, to - from);
        let pull = match (contact.is_link, gap < 0.0) {
            (true, false) => -gap,
            (false, true) => {
                let opening = direction.dot(to_velocity - from_velocity);
                (gap + (LOSS / tuning.top_frequency as f32 + contact.friction) * opening).min(0.0)
            }
            _ => continue,
        };
        let impulse = contact.stiffness * pull * seconds * direction;
        kernel.push(lane, contact.ends[0], impulse);
        kernel.push(lane, contact.ends[1], -impulse);
    }
}

/// What contacts add to the energy of the links, in joules.
pub fn contact_energy(tuning: &Tuning, displacement: impl Fn(u32) -> Vec3) -> f32 {
    let stored = |contact: &Contact| {
        let (_, gap) = measure(contact, displacement(contact.ends[1]) - displacement(contact.ends[0]));
        contact.stiffness / 2.0 * if contact.is_link { -gap.max(0.0).powi(2) } else { gap.min(0.0).powi(2) }
    };
    tuning.now.contacts.iter().map(stored).sum()
}
