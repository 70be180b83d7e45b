//! Finds what is inside a surface by casting rays through its bounding box, along all three axes.

use glam::{DVec2, Vec3, dvec2};
use sproing_shapes::crossings::{Crossing, Spans, spans_inside};

/// Rays across each side of the box. It divides by most small numbers, so cubes get equal shares.
const MOST_ACROSS: usize = 60;
/// Fewer rays are used for a mesh that would need more tests of a ray against a triangle than this, on one axis.
const MOST_TESTS: f32 = 12e6;
/// Where a ray lies within its square of the grid. So odd an offset misses every edge and corner.
const OFFSET: DVec2 = dvec2(0.500_013_7, 0.499_968_3);

#[derive(Clone, Debug)]
pub struct Rays {
    across: usize,
    /// For each axis, row by row.
    spans: Vec<Spans>,
    /// The share that found a hole, of those that meet anything.
    pub leaks: f64,
}

impl Rays {
    /// The vertices must lie between 0 and 1 on every axis.
    pub fn cast(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Self {
        let corners = |triangle: &[u32; 3]| triangle.map(|corner| vertices[corner as usize]);
        let shadows: f32 = triangles.iter().map(corners).map(shadow_area).sum();
        let across = ((MOST_TESTS / shadows).sqrt() as usize).clamp(2, MOST_ACROSS);

        let mut rays = vec![Vec::<Crossing>::new(); 3 * across * across];
        for (axis, rays) in rays.chunks_exact_mut(across * across).enumerate() {
            for triangle in triangles {
                add_crossings(rays, across, axis, corners(triangle));
            }
        }
        let hits = rays.iter().filter(|ray| !ray.is_empty()).count().max(1) as f64;
        let spans = spans_inside(rays);
        let leaks = spans.iter().filter(|ray| ray.is_none()).count() as f64 / hits;
        Self { across, spans, leaks }
    }

    /// The share of the whole box that is inside.
    pub fn share_inside(&self) -> f64 {
        self.fill([1; 3])[0]
    }

    /// The share of each cell that is inside, when the box is cut into so many along each axis. The last axis runs
    /// fastest.
    pub fn fill(&self, counts: [usize; 3]) -> Vec<f64> {
        let strides = [counts[1] * counts[2], counts[2], 1];
        // For each cell, the length of ray that is inside, and the length that passes through.
        let mut inside = vec![0.0; counts[0] * strides[0]];
        let mut through = inside.clone();
        // How far the middle of a ray's row or column moves a cell's index.
        let offset =
            |axis: usize, line: usize| (2 * line + 1) * counts[axis] / (2 * self.across) * strides[axis];
        for (index, spans) in self.spans.iter().enumerate() {
            let Some(spans) = spans else { continue };
            let axis = index / (self.across * self.across);
            let row = index / self.across % self.across;
            let column = index % self.across;
            let first_cell = offset((axis + 1) % 3, column) + offset((axis + 2) % 3, row);
            for step in 0..counts[axis] {
                let within =
                    |depth: f32| f64::from((depth * counts[axis] as f32 - step as f32).clamp(0.0, 1.0));
                let cell = first_cell + step * strides[axis];
                inside[cell] += spans.iter().map(|&[from, to]| within(to) - within(from)).sum::<f64>();
                through[cell] += 1.0;
            }
        }
        inside.into_iter().zip(through).map(|(inside, through)| inside / through.max(1.0)).collect()
    }
}

/// About the area that a triangle's bounding box shows to the rays along one axis.
fn shadow_area([a, b, c]: [Vec3; 3]) -> f32 {
    let sides = a.max(b).max(c) - a.min(b).min(c);
    sides.element_sum().powi(2) / 9.0
}

/// Notes where the rays along one axis meet a triangle.
fn add_crossings(rays: &mut [Vec<Crossing>], across: usize, axis: usize, corners: [Vec3; 3]) {
    let [a, b, c] = corners.map(|corner| {
        dvec2(corner[(axis + 1) % 3].into(), corner[(axis + 2) % 3].into()) * across as f64 - OFFSET
    });
    let low = a.min(b).min(c).ceil().as_uvec2();
    let high = (a.max(b).max(c) + 1.0).as_uvec2();
    let depths = corners.map(|corner| corner[axis].into());
    for row in low.y..high.y.min(across as u32) {
        for column in low.x..high.x.min(across as u32) {
            let from_ray = [a, b, c].map(|corner| corner - dvec2(column.into(), row.into()));
            rays[row as usize * across + column as usize].extend(Crossing::of(from_ray, depths));
        }
    }
}
