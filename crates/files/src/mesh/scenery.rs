//! Finds what a file holds besides its model: a floor, a backdrop, or a speck far away.
//!
//! Such things are often exported by accident. Left in, they widen the box that the mesh must fill, or make the model
//! seem open. So we split the surface into parts that share no edge. The parts that enclose something are the model,
//! and we leave out the others if they reach beyond it. Whatever lies within the model stays, since a loose face there
//! may close a hole.

use disjoint::DisjointSet;
use glam::DVec3;
use sproing_core::solids::Shape;
use sproing_shapes::Mesh;

use super::surface::sorted_sides;

/// An open part is a sheet if the square of its rim is over this many times its area. A disc has 12.6, and half a
/// sphere 6.3.
const SHEET_RIM: f64 = 10.0;
/// A part is flat if it strays from one plane by less than this share of its size.
const FLATNESS: f64 = 1e-4;
/// A part is a speck if it is under this share of the largest part's size.
const SPECK_SIZE: f64 = 0.05;
/// How far beyond the model a part must reach to be left out, as a share of the model's size. Curved sheets and specks
/// get more room, since they may be a lid or its knob.
const FLAT_REACH: f64 = 0.01;
const OTHER_REACH: f64 = 0.25;

/// A surface's triangles, sorted.
pub struct Sorted {
    pub model: Vec<[u32; 3]>,
    /// How many separate parts were left out.
    pub scenery_parts: usize,
}

#[derive(Clone, Copy)]
struct Bounds {
    low: DVec3,
    high: DVec3,
}

impl Bounds {
    const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    fn with(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    fn size(self) -> f64 {
        (self.high - self.low).max_element()
    }

    fn reach_beyond(self, other: Self) -> f64 {
        (other.low - self.low).max(self.high - other.high).max_element()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Flat,
    CurvedSheet,
    Body,
}

struct Part {
    triangles: Vec<[u32; 3]>,
    bounds: Bounds,
    form: Form,
}

/// Returns `None` if all of the surface is the model.
pub fn leave_out(surface: &Mesh) -> Option<Sorted> {
    let parts = parts(surface);
    let bodies = || parts.iter().filter(|part| part.form == Form::Body);
    let largest = bodies().map(|part| part.bounds.size()).reduce(f64::max)?;
    let model = bodies()
        .filter(|part| part.bounds.size() >= SPECK_SIZE * largest)
        .fold(Bounds::EMPTY, |bounds, part| bounds.with(part.bounds));
    let is_scenery = |part: &&Part| {
        let reach = if part.form == Form::Flat { FLAT_REACH } else { OTHER_REACH };
        part.bounds.reach_beyond(model) > reach * model.size()
    };
    let (scenery, kept): (Vec<&Part>, Vec<&Part>) = parts.iter().partition(is_scenery);
    if scenery.is_empty() {
        return None;
    }

    // Faces whose corners do not quite meet are each a sheet, but together they may be the greater part of the model.
    let sheets = triangles_of(parts.iter().filter(|part| part.form != Form::Body));
    if scenery.iter().any(|part| part.form != Form::Body) && Shape::new(&surface.vertices, &sheets).is_ok() {
        return None;
    }
    Some(Sorted { model: triangles_of(kept.into_iter()), scenery_parts: scenery.len() })
}

fn triangles_of<'a>(parts: impl Iterator<Item = &'a Part>) -> Vec<[u32; 3]> {
    parts.flat_map(|part| &part.triangles).copied().collect()
}

fn parts(surface: &Mesh) -> Vec<Part> {
    let position = |vertex: u32| DVec3::from(surface.vertices[vertex as usize]);
    let edges = sorted_sides(&surface.welded_triangles());

    let mut joined = DisjointSet::with_len(surface.triangles.len());
    let mut rims = vec![0.0; surface.triangles.len()];
    for sharers in edges.chunk_by(|a, b| a.0 == b.0) {
        let ([from, to], first) = sharers[0];
        if sharers.len() == 1 {
            rims[first as usize] += position(from).distance(position(to));
        }
        for &(_, other) in &sharers[1..] {
            joined.join(first as usize, other as usize);
        }
    }

    let measure = |members: Vec<usize>| {
        let triangles: Vec<[u32; 3]> = members.iter().map(|&index| surface.triangles[index]).collect();
        let rim: f64 = members.iter().map(|&index| rims[index]).sum();
        let corners = || triangles.as_flattened().iter().map(|&corner| position(corner));
        let bounds = corners().fold(Bounds::EMPTY, |bounds, at| bounds.with(Bounds { low: at, high: at }));
        let vector_areas = triangles.iter().map(|triangle| {
            let [a, b, c] = triangle.map(position);
            (b - a).cross(c - a) / 2.0
        });
        let area: f64 = vector_areas.clone().map(DVec3::length).sum();
        let widest = vector_areas.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let normal = widest.unwrap_or_default().normalize_or_zero();
        let origin = position(triangles[0][0]);
        let form = if corners().all(|at| (at - origin).dot(normal).abs() <= FLATNESS * bounds.size()) {
            Form::Flat
        } else if rim * rim > SHEET_RIM * area {
            Form::CurvedSheet
        } else {
            Form::Body
        };
        Part { triangles, bounds, form }
    };
    joined.sets().into_iter().map(measure).collect()
}
