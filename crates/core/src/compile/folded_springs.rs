//! Finds the springs that line up when the list of masses is cut into quarters and laid side by side.
//!
//! Each quarter is one lane of a SIMD vector. Four springs that line up are one folded spring, which a kernel steps
//! with no shuffling between lanes.

use crate::program::{FoldedSpring, Link};

/// Folded springs must be this full on average to beat gathering the springs in fours.
const LEAST_FILL: f64 = 0.7;
/// With fewer springs, moving a voice in and out of the kernel costs more than it saves.
const FEWEST_SPRINGS: usize = 64;
const EMPTY_LANE: u32 = u32::MAX;

/// Returns none if the patch, as it is listed, is too irregular. It turns links to run from the earlier mass.
pub(super) fn folded_springs(links: &mut [Link], masses: usize) -> Vec<FoldedSpring> {
    if links.len() < FEWEST_SPRINGS {
        return Vec::new();
    }
    let quarter = masses.div_ceil(4) as u32;
    let most_worthwhile = links.len() as f64 / 4.0 / LEAST_FILL;
    let mut by_first_node: Vec<Vec<FoldedSpring>> = vec![Vec::new(); quarter as usize];
    let mut count = 0;
    for (index, link) in links.iter_mut().enumerate() {
        if link.ends[0] > link.ends[1] {
            link.ends.reverse();
            link.span = -link.span;
        }
        let nodes = link.ends.map(|end| end % quarter);
        let [lane, far_lane] = link.ends.map(|end| (end / quarter) as usize);
        if far_lane > lane + 1 || f64::from(count) > most_worthwhile {
            return Vec::new();
        }
        let crosses = far_lane != lane;
        let candidates = &mut by_first_node[nodes[0] as usize];
        let with_room = candidates.iter_mut().find(|folded| {
            folded.nodes == nodes && folded.crosses == crosses && folded.links[lane] == EMPTY_LANE
        });
        if let Some(folded) = with_room {
            folded.links[lane] = index as u32;
        } else {
            let mut links = [EMPTY_LANE; 4];
            links[lane] = index as u32;
            candidates.push(FoldedSpring { nodes, crosses, links });
            count += 1;
        }
    }
    by_first_node.concat()
}
