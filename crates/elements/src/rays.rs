//! Casts rays through a solid along the three axes of a grid, and cuts what lies inside into a stretch for each brick.

use glam::{DVec2, DVec3, dvec2};
use sproing_shapes::Mesh;
use sproing_shapes::crossings::{Crossing, Spans, spans_inside};

use crate::grid::{Grid, Place};

/// Each row of rays is shifted against the last by this share of their spacing, and each column likewise. A wall that
/// runs along the rows is then met at every depth, and not at two or three.
const STAGGER: f64 = 0.381_966_011_250_105;
/// So odd a start keeps the rays off every edge and corner.
const FIRST_SHIFT: DVec2 = dvec2(0.500_013_7, 0.309_117_3);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ray {
    axis: u8,
    row: u16,
    column: u16,
}

/// The part of one ray that lies in the material of one brick.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub axis: usize,
    pub brick: Place,
    /// Where it starts in the brick, from 0 to 1 along each side.
    pub start: DVec3,
    /// As a share of the brick's side.
    pub length: f64,
    /// How many of its two ends are on the solid's surface.
    pub surface_ends: usize,
}

pub struct Rays {
    grid: Grid,
    /// How many there are across each side of a brick.
    pub across: usize,
    /// Those that meet the surface.
    hits: Vec<(Ray, Spans)>,
}

impl Rays {
    /// The mesh must lie between 0 and 1 on every axis.
    pub fn cast(mesh: &Mesh, grid: Grid, across: usize) -> Self {
        let mut found = Vec::new();
        for axis in 0..3 {
            let [columns, rows] = across_of(axis).map(|other| (grid.counts[other] * across) as f64);
            for &triangle in &mesh.triangles {
                add_crossings(&mut found, axis, dvec2(columns, rows), mesh.corners(triangle));
            }
        }
        found.sort_unstable_by_key(|&(ray, _)| ray);
        let by_ray = || found.chunk_by(|a, b| a.0 == b.0);
        let spans = spans_inside(by_ray().map(|hits| hits.iter().map(|hit| hit.1).collect()).collect());
        Self { grid, across, hits: by_ray().map(|hits| hits[0].0).zip(spans).collect() }
    }

    pub fn for_each_stretch(&self, mut visit: impl FnMut(Stretch)) {
        for (ray, spans) in &self.hits {
            let axis = usize::from(ray.axis);
            let (mut brick, mut start) = self.entry(*ray);
            let layers = self.grid.counts[axis] as f64;
            for span in spans.iter().flatten().filter(|[from, to]| from < to) {
                let [from, to] = span.map(|depth| (f64::from(depth) * layers).min(layers));
                for layer in from as usize..to.ceil() as usize {
                    let [from, to] = [from, to].map(|depth| depth - layer as f64);
                    brick[axis] = layer;
                    start[axis] = from.max(0.0);
                    let surface_ends = usize::from(from >= 0.0) + usize::from(to <= 1.0);
                    visit(Stretch { axis, brick, start, length: to.min(1.0) - start[axis], surface_ends });
                }
            }
        }
    }

    /// For each brick and axis, the share of its rays that found no hole.
    pub fn sound_shares(&self) -> Vec<[f64; 3]> {
        let mut shares = vec![[1.0; 3]; self.grid.bricks()];
        for &(ray, _) in self.hits.iter().filter(|(_, spans)| spans.is_none()) {
            let axis = usize::from(ray.axis);
            let (mut brick, _) = self.entry(ray);
            for layer in 0..self.grid.counts[axis] {
                brick[axis] = layer;
                shares[self.grid.index(brick)][axis] -= (self.across as f64).powi(-2);
            }
        }
        shares
    }

    /// The first brick on a ray's way, and where in it the ray starts.
    fn entry(&self, ray: Ray) -> (Place, DVec3) {
        let mut brick = [0; 3];
        let mut start = DVec3::ZERO;
        let in_bricks = position(ray.column, ray.row) / self.across as f64;
        for (other, at) in across_of(ray.axis.into()).into_iter().zip(in_bricks.to_array()) {
            brick[other] = at as usize;
            start[other] = at.fract();
        }
        (brick, start)
    }
}

/// The two axes at right angles to one.
pub fn across_of(axis: usize) -> [usize; 2] {
    [(axis + 1) % 3, (axis + 2) % 3]
}

/// Where a ray lies, in the rays' spacings. It is somewhere in its own square.
fn position(column: u16, row: u16) -> DVec2 {
    let square = dvec2(column.into(), row.into());
    square + (FIRST_SHIFT + STAGGER * dvec2(square.y, square.x)).fract()
}

/// `counts` are the columns and the rows of rays along this axis.
fn add_crossings(found: &mut Vec<(Ray, Crossing)>, axis: usize, counts: DVec2, corners: [DVec3; 3]) {
    let [u, v] = across_of(axis);
    let flat = corners.map(|corner| dvec2(corner[u], corner[v]) * counts);
    let depths = corners.map(|corner| corner[axis]);
    let [a, b, c] = flat;
    for row in a.y.min(b.y).min(c.y) as u16..a.y.max(b.y).max(c.y).ceil().min(counts.y) as u16 {
        let [left, right] = reach_in_row(flat, row.into());
        for column in left as u16..right.ceil().min(counts.x) as u16 {
            let at = position(column, row);
            if let Some(crossing) = Crossing::of(flat.map(|corner| corner - at), depths) {
                found.push((Ray { axis: axis as u8, row, column }, crossing));
            }
        }
    }
}

/// The least and the greatest x of a triangle between `bottom` and one above it. Without this, a long and slanting
/// triangle would be tried against every ray in its bounding box.
fn reach_in_row(corners: [DVec2; 3], bottom: f64) -> [f64; 2] {
    let mut reach = [f64::MAX, f64::MIN];
    for side in 0..3 {
        let [from, to] = [corners[side], corners[(side + 1) % 3]];
        if from.y != to.y && from.y.max(to.y) >= bottom && from.y.min(to.y) <= bottom + 1.0 {
            for end in [from, to] {
                let share = (end.y.clamp(bottom, bottom + 1.0) - from.y) / (to.y - from.y);
                let x = from.x + share * (to.x - from.x);
                reach = [reach[0].min(x), reach[1].max(x)];
            }
        }
    }
    reach
}
