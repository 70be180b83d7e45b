//! A fine map of where the material is, which tells what touches what.
//!
//! The two prongs of a fork may lie in one brick, and must still move apart. So each brick's material is split into
//! *pieces* that do not touch within it, and each piece becomes an element of its own.

use std::collections::BTreeSet;

use glam::{DVec3, IVec3};

use crate::grid::{Block, Grid};
use crate::rays::{Rays, Stretch};

/// Voxels along each side of a brick. A gap under two of them may be taken for a joint.
const ACROSS: i32 = 16;
const EMPTY: u32 = u32::MAX;
/// Full, but not yet given to a piece.
const FULL: u32 = u32::MAX - 1;

pub struct Voxels {
    grid: Grid,
    /// For each brick, the piece that each of its voxels is in. A brick with no material has no voxels.
    bricks: Vec<Vec<u32>>,
    /// The block that each piece is in.
    pub blocks: Vec<Block>,
    /// The pairs of pieces that touch, which are in neighbouring blocks.
    pub joints: BTreeSet<[usize; 2]>,
}

impl Voxels {
    pub fn new(grid: Grid, rays: &Rays) -> Self {
        let mut voxels = Self {
            grid,
            bricks: vec![Vec::new(); grid.bricks()],
            blocks: Vec::new(),
            joints: BTreeSet::new(),
        };
        let mut full = Vec::new();
        rays.for_each_stretch(|stretch| {
            let mut voxel = voxel_along(&stretch, 0.0);
            let last = voxel_along(&stretch, 1.0)[stretch.axis];
            while voxel[stretch.axis] <= last {
                if voxels.get(voxel) == EMPTY {
                    voxels.set(voxel, FULL);
                    full.push(voxel);
                }
                voxel[stretch.axis] += 1;
            }
        });
        for voxel in full {
            if voxels.get(voxel) == FULL {
                voxels.add_piece(voxel, Block::WHOLE);
            }
        }
        voxels
    }

    /// Hands a whole brick's piece over to new pieces, in the eight half bricks.
    pub fn split(&mut self, piece: usize) {
        let corner =
            IVec3::from(self.blocks[piece].corner.map(|half_bricks| half_bricks as i32)) * ACROSS / 2;
        let own: Vec<IVec3> = cube(corner, ACROSS).filter(|&voxel| self.get(voxel) == piece as u32).collect();
        for &voxel in &own {
            self.set(voxel, FULL);
        }
        for voxel in own {
            if self.get(voxel) == FULL {
                self.add_piece(voxel, Block::HALF);
            }
        }
    }

    /// Gives each piece that a stretch runs through, with the part of the stretch that is in it, in its own block's terms.
    pub fn share_out(&self, stretch: Stretch, mut visit: impl FnMut(usize, Stretch)) {
        let piece_at = |stretch: &Stretch| self.get(voxel_along(stretch, 0.0)) as usize;
        if self.blocks[piece_at(&stretch)].span == Block::WHOLE {
            return visit(piece_at(&stretch), stretch);
        }
        let from = stretch.start[stretch.axis];
        let to = from + stretch.length;
        for [from, to] in
            [[from, to.min(0.5)], [from.max(0.5), to]].into_iter().filter(|[from, to]| from < to)
        {
            let mut half = stretch;
            half.start[stretch.axis] = from;
            visit(
                piece_at(&half),
                Stretch { start: (2.0 * half.start).fract(), length: 2.0 * (to - from), ..half },
            );
        }
    }

    /// The nearest piece within a few voxels of a point, of those that `is_wanted` accepts. The point is in bricks.
    pub fn piece_near(&self, point: DVec3, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let point = point * f64::from(ACROSS);
        [1, 4].into_iter().find_map(|reach| {
            let distance = |voxel: &IVec3| point.distance_squared(voxel.as_dvec3() + 0.5);
            let near = cube(point.as_ivec3() - reach, 2 * reach + 1)
                .filter(|&voxel| self.get(voxel) != EMPTY && is_wanted(self.get(voxel) as usize));
            near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|voxel| self.get(voxel) as usize)
        })
    }

    /// Makes a piece of all that a voxel is joined to within its block, and notes which earlier pieces it touches.
    fn add_piece(&mut self, first: IVec3, span: usize) {
        let piece = self.blocks.len();
        let side = ACROSS * span as i32 / 2;
        let block = first / side;
        self.blocks.push(Block { corner: block.to_array().map(|place| place as usize * span), span });
        self.set(first, piece as u32);
        let steps: Vec<IVec3> = cube(IVec3::NEG_ONE, 3).collect();
        let mut waiting = vec![first];
        let mut last_touched = piece;
        while let Some(voxel) = waiting.pop() {
            for next in steps.iter().map(|step| voxel + step) {
                match self.get(next) {
                    FULL if next / side == block => {
                        self.set(next, piece as u32);
                        waiting.push(next);
                    }
                    EMPTY | FULL => {}
                    other if other as usize == piece || other as usize == last_touched => {}
                    other => {
                        last_touched = other as usize;
                        self.joints.insert([last_touched, piece]);
                    }
                }
            }
        }
    }

    /// A voxel's brick and its index there, unless it is outside the grid.
    #[inline]
    fn address(&self, voxel: IVec3) -> Option<(usize, usize)> {
        // A negative index wraps round to one far beyond the grid.
        let voxel = voxel.as_uvec3();
        let brick = (voxel / ACROSS as u32).as_usizevec3();
        let within = (voxel % ACROSS as u32).as_ivec3();
        let index = ((within.x * ACROSS + within.y) * ACROSS + within.z) as usize;
        brick.cmplt(self.grid.counts.into()).all().then(|| (self.grid.index(brick.into()), index))
    }

    #[inline]
    fn get(&self, voxel: IVec3) -> u32 {
        self.address(voxel).and_then(|(brick, index)| self.bricks[brick].get(index).copied()).unwrap_or(EMPTY)
    }

    fn set(&mut self, voxel: IVec3, value: u32) {
        if let Some((brick, index)) = self.address(voxel) {
            self.bricks[brick].resize(ACROSS.pow(3) as usize, EMPTY);
            self.bricks[brick][index] = value;
        }
    }
}

/// The voxel that is this share of the way along a stretch.
fn voxel_along(stretch: &Stretch, share: f64) -> IVec3 {
    let mut within = stretch.start;
    within[stretch.axis] += share * stretch.length;
    let corner = IVec3::from(stretch.brick.map(|place| place as i32)) * ACROSS;
    corner + (within * f64::from(ACROSS)).as_ivec3().min(IVec3::splat(ACROSS - 1))
}

fn cube(corner: IVec3, side: i32) -> impl Iterator<Item = IVec3> {
    (0..side.pow(3))
        .map(move |index| corner + IVec3::new(index / (side * side), index / side % side, index % side))
}
