//! Tells which stretches of a ray are inside a surface, from the faces that it meets.
//!
//! A ray measures a wall of any thinness exactly. One that enters and never leaves has found a hole, and is ignored.

use glam::DVec2;

/// Crossings nearer than this are of one face, given twice.
const SAME_DEPTH: f32 = 1e-6;
/// If a greater share of the rays show flipped faces, no face's direction is believed.
const MOST_FLIPPED: f64 = 0.02;

/// Where a ray meets a face.
#[derive(Clone, Copy)]
pub struct Crossing {
    depth: f32,
    is_entry: bool,
}

/// The stretches of a ray that are inside, from depth to depth. It is `None` for a ray that found a hole.
pub type Spans = Option<Vec<[f32; 2]>>;

impl Crossing {
    /// Where a ray meets a triangle, if it does. Each corner is given across the ray, with the ray at the origin, and
    /// by its depth along it, from 0 to 1.
    pub fn of([a, b, c]: [DVec2; 3], depths: [f64; 3]) -> Option<Self> {
        // These are the ray's barycentric coordinates, times the area.
        let shares = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
        let area: f64 = shares.iter().sum();
        shares.iter().all(|share| share * area > 0.0).then(|| {
            let depth: f64 = shares.iter().zip(depths).map(|(share, depth)| share * depth).sum();
            Self { depth: (depth / area).abs() as f32, is_entry: area < 0.0 }
        })
    }
}

/// The spans of each ray through one surface. All are judged together, as they show how far its faces can be trusted.
pub fn spans_inside(mut rays: Vec<Vec<Crossing>>) -> Vec<Spans> {
    for ray in &mut rays {
        ray.sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
    }
    let as_given = judge(&rays);
    let inside: f64 = as_given.iter().flatten().flatten().map(|[from, to]| f64::from(to - from)).sum();
    if inside > f64::from(SAME_DEPTH) * rays.len() as f64 {
        return as_given;
    }
    // Some models give every face twice, once for each side, and the two cancel.
    for ray in &mut rays {
        ray.dedup_by(|next, last| next.depth - last.depth < SAME_DEPTH);
        for crossing in ray {
            crossing.is_entry = true;
        }
    }
    judge(&rays)
}

fn judge(rays: &[Vec<Crossing>]) -> Vec<Spans> {
    let hits = rays.iter().filter(|ray| !ray.is_empty()).count().max(1) as f64;
    let flipped = rays.iter().filter(|ray| ray.len().is_multiple_of(2) && !is_balanced(ray)).count();
    let is_oriented = flipped as f64 <= MOST_FLIPPED * hits;
    rays.iter().map(|ray| spans_of(ray, is_oriented && is_balanced(ray))).collect()
}

/// Whether as many faces lead in as out.
fn is_balanced(ray: &[Crossing]) -> bool {
    2 * ray.iter().filter(|crossing| crossing.is_entry).count() == ray.len()
}

/// An odd number of faces means a hole. Believing the faces' directions gets overlapping parts right. Otherwise every
/// second stretch is inside.
fn spans_of(ray: &[Crossing], believes_faces: bool) -> Spans {
    if !ray.len().is_multiple_of(2) {
        return None;
    }
    let mut spans = Vec::new();
    let mut winding = 0;
    for pair in ray.windows(2) {
        if believes_faces {
            winding += if pair[0].is_entry { 1 } else { -1 };
        } else {
            winding = 1 - winding;
        }
        if winding != 0 {
            spans.push([pair[0].depth, pair[1].depth]);
        }
    }
    Some(spans)
}
