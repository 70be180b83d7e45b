//! Springs laid out in fours, as the kernels read them.

use super::folding::FoldedSpring;
use super::four_springs::FourSprings;
use crate::dsp::simd::LANES;
use crate::program::Link;

/// Any four springs, and the masses at their ends.
#[derive(Clone, Copy)]
pub struct Bundle {
    pub ends: [[u32; 2]; LANES],
    pub springs: FourSprings,
}

/// A [`FoldedSpring`] with its springs' coefficients.
#[derive(Clone, Copy)]
pub struct FoldedBundle {
    pub nodes: [u32; 2],
    pub crosses: bool,
    pub springs: FourSprings,
}

impl Bundle {
    pub fn all(links: &[Link]) -> impl Iterator<Item = Self> + '_ {
        links.chunks(LANES).map(|links| {
            let links = [0, 1, 2, 3].map(|lane| links.get(lane));
            let ends = links.map(|link| link.map_or([0, 0], |link| link.ends));
            Self { ends, springs: FourSprings::some(links) }
        })
    }
}

impl FoldedBundle {
    pub fn new(folded: &FoldedSpring, links: &[Link]) -> Self {
        let turned = [0, 1, 2, 3].map(|lane| {
            let link = links.get(folded.links[lane] as usize)?;
            Some(Link { span: if folded.is_reversed[lane] { -link.span } else { link.span }, ..*link })
        });
        let springs = FourSprings::some(turned.each_ref().map(Option::as_ref));
        Self { nodes: folded.nodes, crosses: folded.crosses, springs }
    }
}
