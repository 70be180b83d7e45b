//! Cuts a solid into pieces by a grid, and measures each.

use disjoint::DisjointSet;
use glam::DVec3;
use sproing_shapes::Mesh;

use crate::brick::Moments;
use crate::error::SolveError;
use crate::grid::{Block, Frame, Grid};
use crate::rays::Rays;
use crate::voxels::Voxels;

/// The most bricks along the longest side.
const MOST_RESOLUTION: usize = 48;
/// Rays across each side of a brick: to count the bricks that hold material, and to measure it.
const COUNTING_RAYS: usize = 6;
const MEASURING_RAYS: usize = 32;
/// A solid may have this many times as many pieces as it was allowed bricks, before a coarser grid is tried.
const PIECES_PER_BRICK: f64 = 1.25;
/// Of parts that do not touch, only so many of the largest ring, and none under this share of the first one's volume.
const MOST_PARTS: usize = 6;
const SMALLEST_PART: f64 = 0.02;

/// Material that is joined up within one block.
pub struct Piece {
    pub block: Block,
    pub moments: Moments,
    /// Which of the solid's separate parts it is in. It is `None` for a scrap that is left out, and once it has been split.
    pub part: Option<usize>,
    /// The piece that it was split from.
    pub parent: Option<usize>,
}

pub struct Pieces {
    pub frame: Frame,
    pub grid: Grid,
    rays: Rays,
    pub voxels: Voxels,
    pub all: Vec<Piece>,
    pub parts: usize,
    pub silent_parts: usize,
}

impl Pieces {
    /// On the finest grid in which the solid fills at most so many bricks.
    pub fn cut(mesh: &Mesh, most_bricks: usize) -> Result<Self, SolveError> {
        let frame = Frame::round(mesh);
        if !frame.extent.recip().is_finite() {
            return Err(SolveError::NothingInside);
        }
        let in_frame = mesh.map(|vertex| frame.share_of(vertex));
        let resolutions: Vec<usize> = (2..=MOST_RESOLUTION).collect();
        let mut resolution = 1 + resolutions.partition_point(|&resolution| {
            filled_bricks(&in_frame, Grid::new(&frame, resolution)) <= most_bricks
        });
        while resolution > 0 {
            let grid = Grid::new(&frame, resolution);
            let rays = Rays::cast(&in_frame, grid, MEASURING_RAYS);
            let voxels = Voxels::new(grid, &rays);
            if voxels.blocks.len() as f64 <= PIECES_PER_BRICK * most_bricks as f64 {
                let mut pieces =
                    Self { frame, grid, rays, voxels, all: Vec::new(), parts: 0, silent_parts: 0 };
                pieces.add_new(None, None);
                pieces.measure_from(0);
                return pieces.sort_into_parts();
            }
            resolution = resolution * 7 / 8;
        }
        Err(SolveError::TooIntricate)
    }

    /// The pieces that ring, with their numbers.
    pub fn ringing(&self) -> impl Iterator<Item = (usize, &Piece)> {
        self.all.iter().enumerate().filter(|(_, piece)| piece.part.is_some())
    }

    pub fn volume(&self) -> f64 {
        let volume = |piece: &Piece| piece.moments.volume() * piece.block.sides(&self.grid).element_product();
        self.ringing().map(|(_, piece)| volume(piece)).sum()
    }

    /// Splits these pieces in turn, until so many ring.
    pub fn split(&mut self, roughest_first: &[usize], most_pieces: usize) {
        let first_new = self.all.len();
        for &piece in roughest_first {
            if self.ringing().count() >= most_pieces {
                break;
            }
            self.voxels.split(piece);
            let part = self.all[piece].part.take();
            self.add_new(part, Some(piece));
        }
        self.measure_from(first_new);
    }

    /// Takes in the pieces that the voxels have gained.
    fn add_new(&mut self, part: Option<usize>, parent: Option<usize>) {
        let blocks = &self.voxels.blocks[self.all.len()..];
        self.all.extend(blocks.iter().map(|&block| Piece {
            block,
            moments: Moments::default(),
            part,
            parent,
        }));
    }

    /// A ray is exact along its length and only a sample across it. So each piece is measured by the rays that cross its
    /// surface most often, which are those that go through a wall and not along it.
    fn measure_from(&mut self, first: usize) {
        let Self { grid, rays, voxels, all, .. } = self;
        let sound_shares = rays.sound_shares();
        let mut merits = vec![[0.0; 3]; all.len()];
        rays.for_each_stretch(|stretch| {
            // Rays that were lost to a hole leave a gap in the sample, which is worse than a slanting view.
            let soundness = sound_shares[grid.index(stretch.brick)][stretch.axis].powi(64);
            let merit = (stretch.surface_ends as f64 + 1e-3) * soundness.max(1e-100);
            voxels.share_out(stretch, |piece, stretch| merits[piece][stretch.axis] += merit);
        });

        let best_axes: Vec<usize> =
            merits.into_iter().map(|merits| DVec3::from(merits).max_position()).collect();
        rays.for_each_stretch(|stretch| {
            voxels.share_out(stretch, |piece, stretch| {
                if piece >= first && best_axes[piece] == stretch.axis {
                    let rays_across = rays.across * all[piece].block.span / Block::WHOLE;
                    all[piece].moments.add(&stretch, (rays_across as f64).powi(-2));
                }
            });
        });
    }

    fn sort_into_parts(mut self) -> Result<Self, SolveError> {
        let mut joined = DisjointSet::with_len(self.all.len());
        for &[a, b] in &self.voxels.joints {
            joined.join(a, b);
        }
        let volume_of = |pieces: &[usize]| pieces.iter().map(|&piece| self.all[piece].moments.volume()).sum();
        let mut parts: Vec<(f64, Vec<usize>)> =
            joined.sets().into_iter().map(|set| (volume_of(&set), set)).collect();
        parts.sort_by(|a, b| b.0.total_cmp(&a.0));
        let largest = parts.first().ok_or(SolveError::NothingInside)?.0;

        self.parts = parts.partition_point(|(volume, _)| *volume >= SMALLEST_PART * largest).min(MOST_PARTS);
        self.silent_parts = parts.len() - self.parts;
        for (part, (_, pieces)) in parts[..self.parts].iter().enumerate() {
            for &piece in pieces {
                self.all[piece].part = Some(part);
            }
        }
        Ok(self)
    }
}

fn filled_bricks(in_frame: &Mesh, grid: Grid) -> usize {
    let mut is_filled = vec![false; grid.bricks()];
    Rays::cast(in_frame, grid, COUNTING_RAYS)
        .for_each_stretch(|stretch| is_filled[grid.index(stretch.brick)] = true);
    is_filled.into_iter().filter(|&is_filled| is_filled).count()
}
