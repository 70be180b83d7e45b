//! Finds the springs that line up when a row of all the masses is cut into quarters and laid side by side.
//!
//! Each quarter is one lane of a SIMD vector. Four springs that line up are one folded spring, which a kernel steps
//! with no shuffling between lanes.

use glam::Vec3;

use crate::program::{Link, Program};

/// Folded springs must be this full on average to beat gathering the springs in fours.
const LEAST_FILL: f64 = 0.7;
/// With fewer springs, moving a voice in and out of the kernel costs more than it saves.
const FEWEST_SPRINGS: usize = 64;
const EMPTY_LANE: u32 = u32::MAX;
/// Masses are in one row if they are level to within this share of the shortest spring.
const ROW_WIDTH: f32 = 0.25;

/// Up to four springs that join the same places in each quarter.
#[derive(Clone, Copy)]
pub struct FoldedSpring {
    /// The places of the two ends within their quarters.
    pub nodes: [u32; 2],
    /// Whether the second end is in the next quarter.
    pub crosses: bool,
    /// The link that starts in each quarter, or `u32::MAX`.
    pub links: [u32; 4],
    /// Whether that link is listed from its second end.
    pub is_reversed: [bool; 4],
}

pub struct Folding {
    /// The masses, in the order in which they are cut into quarters.
    pub order: Vec<u32>,
    pub springs: Vec<FoldedSpring>,
}

impl Folding {
    /// Tries the masses as they are listed, and then row by row as they lie. `None` if the patch is too irregular.
    pub fn of(program: &Program) -> Option<Self> {
        let links = &program.coefficients.links;
        if links.len() < FEWEST_SPRINGS || program.modal.is_some() {
            return None;
        }
        let as_listed = (0..program.rest.len() as u32).collect();
        Self::in_order(links, as_listed).or_else(|| Self::in_order(links, row_by_row(links, &program.rest)))
    }

    /// Each mass's place in the order.
    pub fn places(&self) -> Vec<u32> {
        let mut places = vec![0; self.order.len()];
        for (place, &mass) in (0..).zip(&self.order) {
            places[mass as usize] = place;
        }
        places
    }

    fn in_order(links: &[Link], order: Vec<u32>) -> Option<Self> {
        let quarter = order.len().div_ceil(4) as u32;
        let folding = Self { order, springs: Vec::new() };
        let places = folding.places();
        let most_worthwhile = links.len() as f64 / 4.0 / LEAST_FILL;
        let mut by_first_node: Vec<Vec<FoldedSpring>> = vec![Vec::new(); quarter as usize];
        let mut count = 0;
        for (index, link) in (0..).zip(links) {
            let [from, to] = link.ends.map(|end| places[end as usize]);
            let ends = [from.min(to), from.max(to)];
            let nodes = ends.map(|end| end % quarter);
            let [lane, far_lane] = ends.map(|end| (end / quarter) as usize);
            if far_lane > lane + 1 || f64::from(count) > most_worthwhile {
                return None;
            }
            let crosses = far_lane != lane;
            let candidates = &mut by_first_node[nodes[0] as usize];
            let has_room = |folded: &FoldedSpring| {
                folded.nodes == nodes && folded.crosses == crosses && folded.links[lane] == EMPTY_LANE
            };
            let with_room = candidates.iter().position(has_room).unwrap_or_else(|| {
                candidates.push(FoldedSpring {
                    nodes,
                    crosses,
                    links: [EMPTY_LANE; 4],
                    is_reversed: [false; 4],
                });
                count += 1;
                candidates.len() - 1
            });
            candidates[with_room].links[lane] = index;
            candidates[with_room].is_reversed[lane] = from > to;
        }
        Some(Self { springs: by_first_node.concat(), ..folding })
    }
}

/// The rows run along the shortest spring, and follow each other along the shortest that leaves its row.
fn row_by_row(links: &[Link], positions: &[Vec3]) -> Vec<u32> {
    let shortest =
        |spans: &mut dyn Iterator<Item = Vec3>| spans.min_by(|a, b| a.length().total_cmp(&b.length()));
    let along = shortest(&mut links.iter().map(|link| link.span)).unwrap_or(Vec3::X);
    let width = ROW_WIDTH * along.length();
    let mut sideways =
        links.iter().map(|link| link.span.reject_from(along)).filter(|span| span.length() > width);
    let across = shortest(&mut sideways).unwrap_or(along.any_orthogonal_vector()).normalize();
    let through = along.cross(across).normalize();

    let mut order: Vec<u32> = (0..positions.len() as u32).collect();
    let offset = |mass: u32| positions[mass as usize] - positions[0];
    order.sort_by(|&a, &b| offset(a).dot(along).total_cmp(&offset(b).dot(along)));
    for axis in [across, through] {
        order.sort_by_key(|&mass| (offset(mass).dot(axis) / width).round() as i32);
    }
    order
}
