//! Orders the springs of an irregular patch in stars: fours that start at the same mass.
//!
//! [`Solo`](super::kernel::Solo) then reads and writes that mass once for all four.

use crate::dsp::simd::LANES;
use crate::program::{Link, Program};

/// A patch with fewer springs is cheap in any order.
pub const FEWEST_SPRINGS: usize = 256;

/// A spring, and the end from which it is measured.
#[derive(Clone, Copy)]
pub struct Arm {
    link: u32,
    is_reversed: bool,
}

impl Arm {
    pub fn of(self, links: &[Link]) -> Link {
        let link = links[self.link as usize];
        let [from, to] = link.ends;
        if self.is_reversed { Link { ends: [to, from], span: -link.span, ..link } } else { link }
    }
}

/// Every spring once, first the stars and then those that are left over; and how many stars there are.
pub fn in_stars(program: &Program) -> (Vec<Arm>, usize) {
    let links = &program.coefficients.links;
    let mut arms_at = vec![Vec::new(); program.rest.len()];
    for (link, Link { ends: [from, to], .. }) in (0..).zip(links) {
        arms_at[*from as usize].push(Arm { link, is_reversed: false });
        arms_at[*to as usize].push(Arm { link, is_reversed: true });
    }

    let mut order = Vec::with_capacity(links.len());
    let mut is_placed = vec![false; links.len()];
    for (mass, arms) in (0..).zip(arms_at) {
        // A spring to a later mass will have another chance there, so it goes last.
        let free = arms.into_iter().filter(|arm| !is_placed[arm.link as usize]);
        let (mut arms, later): (Vec<Arm>, Vec<Arm>) = free.partition(|arm| arm.of(links).ends[1] < mass);
        arms.extend(later);
        for arm in &arms[..arms.len() / LANES * LANES] {
            is_placed[arm.link as usize] = true;
            order.push(*arm);
        }
    }
    let stars = order.len() / LANES;
    let left_over = (0..).zip(is_placed).filter(|(_, is_placed)| !is_placed);
    order.extend(left_over.map(|(link, _)| Arm { link, is_reversed: false }));
    (order, stars)
}
