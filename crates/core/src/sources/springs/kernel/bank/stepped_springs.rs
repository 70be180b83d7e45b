//! The few springs that are stepped beside the modes.
//!
//! The modes already hold each spring as it is for gentle motion. What is added here is the rest of its force: a
//! contact's push, or the further pull of a spring that is stretched by moving sideways.

use glam::Vec3;

use super::state::Bank;
use crate::program::Link;
use crate::sources::springs::four_springs::LEAST_LENGTH;
use crate::sources::springs::kernel::contact::measure;
use crate::sources::springs::kernel::interface::Kernel;
use crate::sources::springs::world::World;

/// The least loss while a contact touches, in steps. Stepping into a contact can add energy, and this takes it out.
const LEAST_LOSS: f32 = 0.1;

impl Bank {
    pub fn has_stepped_springs(&self) -> bool {
        !self.stepped.is_empty()
    }

    /// Finds how readily the ends of each stepped spring give way. That holds until the voice's pace changes.
    pub fn weigh_stepped_springs(&mut self, world: &World) {
        let contacts = world.tuning.now.contacts.iter().map(|contact| contact.ends);
        let links = world.program.stepped_links.iter().map(|link| link.ends);
        for (number, ends) in contacts.chain(links).enumerate() {
            let mut mobility = 0.0;
            for end in ends {
                let moving_axes = (0..3).filter(|&axis| self.modal.moving_row(end, axis).is_some());
                mobility += moving_axes
                    .map(|axis| self.mobility(&world.tuning, end, Vec3::AXES[axis]))
                    .fold(0.0, f32::max);
            }
            self.stepped[number].mobility = mobility;
        }
    }

    /// Gives each stepped spring's impulse for one step.
    #[inline]
    pub fn press_stepped_springs(&mut self, world: &World, seconds: f32) {
        let contacts = &world.tuning.now.contacts;
        for (number, contact) in contacts.iter().enumerate() {
            let (direction, gap) = measure(contact, self.moved(contact.ends));
            let opening = gap - std::mem::replace(&mut self.stepped[number].gap, gap);
            let pull = match (contact.is_link, gap < 0.0) {
                (true, false) => -gap,
                (false, true) => {
                    (gap + (LEAST_LOSS + contact.friction / seconds).min(1.0) * opening).min(0.0)
                }
                _ => continue,
            };
            self.pull_together(
                number,
                contact.ends,
                contact.stiffness * pull * direction,
                contact.stiffness,
                seconds,
            );
        }
        for (number, link) in (contacts.len()..).zip(&world.program.stepped_links) {
            let moved = self.moved(link.ends);
            let (force, stiffness) = further_pull(link, moved);
            self.pull_together(number, link.ends, force, stiffness, seconds);
        }
    }

    /// How far a spring's second end has moved, against its first.
    #[inline(always)]
    fn moved(&self, [from, to]: [u32; 2]) -> Vec3 {
        let swings = &self.swings[..self.playing];
        self.at_mass(swings, to) - self.at_mass(swings, from)
    }

    /// A spring that is too stiff for the step is softened, which keeps it stable.
    #[inline(always)]
    fn pull_together(
        &mut self,
        number: usize,
        [from, to]: [u32; 2],
        force: Vec3,
        stiffness: f32,
        seconds: f32,
    ) {
        let impulse =
            force * (seconds / (1.0 + stiffness * self.stepped[number].mobility * seconds * seconds));
        self.push(0, from, impulse);
        self.push(0, to, -impulse);
    }
}

/// The force on a spring's first end beyond what the modes hold, and about how fast that grows with the motion.
#[inline(always)]
fn further_pull(link: &Link, moved: Vec3) -> (Vec3, f32) {
    let span = link.span + moved;
    let length = span.length().max(LEAST_LENGTH * link.length);
    let stretch = moved.dot(link.span + span) / (length + link.length);
    let gentle_pull = link.span * (moved.dot(link.span) / (link.length * link.length));
    (link.axial * (span * (stretch / length) - gentle_pull), 3.0 * link.axial * (stretch / length).abs())
}
