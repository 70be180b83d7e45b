//! Finds the springs that line up when the list of masses is cut into quarters and laid side by side.

use crate::program::{FoldedSpring, Link};

/// Pleats must be this full on average to beat gathering the springs in fours.
const LEAST_FILL: f64 = 0.7;
/// With fewer springs, moving a voice in and out of the kernel costs more than it saves.
const FEWEST_SPRINGS: usize = 64;

/// Empty if the patch, as it is listed, is too irregular. Turns links to run from the earlier mass.
pub(super) fn folded_springs(links: &mut [Link], masses: usize) -> Vec<FoldedSpring> {
    let quarter = masses.div_ceil(4) as u32;
    let mut from_each_node: Vec<Vec<FoldedSpring>> = vec![Vec::new(); quarter as usize];
    let (most, mut count) = (links.len() as f64 / 4.0 / LEAST_FILL, 0.0);
    if links.len() < FEWEST_SPRINGS {
        return Vec::new();
    }
    for (index, link) in links.iter_mut().enumerate() {
        if link.ends[0] > link.ends[1] {
            (link.ends, link.span) = ([link.ends[1], link.ends[0]], -link.span);
        }
        let (nodes, [lane, far_lane]) =
            (link.ends.map(|end| end % quarter), link.ends.map(|end| (end / quarter) as usize));
        if far_lane > lane + 1 || count > most {
            return Vec::new();
        }
        let (near, crosses) = (&mut from_each_node[nodes[0] as usize], far_lane != lane);
        let has_room = |pleat: &FoldedSpring| {
            (pleat.nodes, pleat.crosses, pleat.links[lane]) == (nodes, crosses, u32::MAX)
        };
        let place = near.iter().position(has_room).unwrap_or_else(|| {
            near.push(FoldedSpring { nodes, crosses, links: [u32::MAX; 4] });
            count += 1.0;
            near.len() - 1
        });
        near[place].links[lane] = index as u32;
    }
    from_each_node.concat()
}
