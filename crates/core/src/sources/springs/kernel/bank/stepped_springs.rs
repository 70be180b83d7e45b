//! The few springs that are stepped beside the modes.
//!
//! The modes already hold each spring as it is for gentle motion. What is added here is the rest of its force: a
//! contact's push, or the further pull of a spring that is stretched by moving sideways.

use glam::Vec3;
use wide::f32x4;

use super::port::Port;
use crate::dsp::simd::{larger, smaller};
use crate::program::{Link, Modal};
use crate::sources::springs::four_springs::LEAST_LENGTH;
use crate::sources::springs::kernel::contact::measure;
use crate::sources::springs::world::World;

/// The least loss while a contact touches, in steps. Stepping into a contact can add energy, and this takes it out.
const LEAST_LOSS: f32 = 0.1;

pub(super) struct SteppedSpring {
    /// How its second end moves against its first, along x, y and z.
    pub ports: [Port; 3],
    /// A contact's gap at the last step.
    pub gap: f32,
    /// In this step: how far the second end has moved against the first, and the impulse on the first.
    moved: Vec3,
    impulse: Vec3,
}

impl SteppedSpring {
    pub fn new(modal: &Modal) -> Self {
        Self {
            ports: std::array::from_fn(|_| Port::new(modal)),
            gap: 0.0,
            moved: Vec3::ZERO,
            impulse: Vec3::ZERO,
        }
    }

    #[inline(always)]
    fn read(&mut self, swings: &[f32x4]) {
        let along = |port: &Port| if port.mobility > 0.0 { port.read(swings) } else { 0.0 };
        self.moved = Vec3::new(along(&self.ports[0]), along(&self.ports[1]), along(&self.ports[2]));
    }

    /// A spring that is too stiff for the step is softened, which keeps it stable.
    #[inline(always)]
    fn pull_with(&mut self, force: Vec3, stiffness: f32, seconds: f32) {
        let [x, y, z] = &self.ports;
        let mobility = larger(larger(x.mobility, y.mobility), z.mobility);
        self.impulse = force * (seconds / (1.0 + stiffness * mobility * seconds * seconds));
    }

    #[inline(always)]
    fn push(&self, strides: &mut [f32x4]) {
        for (port, impulse) in self.ports.iter().zip(self.impulse.to_array()) {
            if port.mobility > 0.0 && impulse != 0.0 {
                port.push(strides, -impulse);
            }
        }
    }
}

/// Gives each stepped spring's impulse for one step. The swings and the strides are those of the playing modes.
///
/// All are read, then all worked out, and then all push, so that none waits for another's square root.
#[inline]
pub(super) fn press(
    springs: &mut [SteppedSpring],
    swings: &[f32x4],
    strides: &mut [f32x4],
    world: &World,
    seconds: f32,
) {
    for spring in &mut *springs {
        spring.read(swings);
    }
    let contacts = &world.tuning.now.contacts;
    for (spring, contact) in springs.iter_mut().zip(contacts) {
        let (direction, gap) = measure(contact, spring.moved);
        let opening = gap - std::mem::replace(&mut spring.gap, gap);
        let pull = match (contact.is_link, gap < 0.0) {
            (true, false) => -gap,
            (false, true) => {
                smaller(gap + smaller(LEAST_LOSS + contact.friction / seconds, 1.0) * opening, 0.0)
            }
            _ => {
                spring.impulse = Vec3::ZERO;
                continue;
            }
        };
        spring.pull_with(contact.stiffness * pull * direction, contact.stiffness, seconds);
    }
    for (spring, link) in springs[contacts.len()..].iter_mut().zip(&world.program.stepped_links) {
        let (force, stiffness) = further_pull(link, spring.moved);
        spring.pull_with(force, stiffness, seconds);
    }
    for spring in springs {
        spring.push(strides);
    }
}

/// The force on a spring's first end beyond what the modes hold, and about how fast that grows with the motion.
#[inline(always)]
fn further_pull(link: &Link, moved: Vec3) -> (Vec3, f32) {
    let span = link.span + moved;
    let length = larger(span.length(), LEAST_LENGTH * link.length);
    let stretch = moved.dot(link.span + span) / (length + link.length);
    let gentle_pull = link.span * (moved.dot(link.span) / (link.length * link.length));
    (link.axial * (span * (stretch / length) - gentle_pull), 3.0 * link.axial * (stretch / length).abs())
}
