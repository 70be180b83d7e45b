//! A surface with no thickness, such as a scan of a bowl, and the wall that can be made of it.

use disjoint::DisjointSet;
use glam::DVec3;
use sproing_shapes::Mesh;

use super::surface::sorted_sides;

/// A surface is open if its holes come to this share of its area. A cup's mouth is a fifth, and a tall glass's a ninth.
const WIDE_OPEN: f64 = 0.1;
/// At a fold, a vertex moves further so that the wall keeps its thickness, but at most this many times as far.
const SHARPEST_FOLD: f64 = 2.0;

/// A surface with each face given once, and neighbours turned the same way.
pub struct Sheet<'a> {
    mesh: &'a Mesh,
    triangles: Vec<[u32; 3]>,
    /// For each triangle, the first of those that it is joined to.
    parts: Vec<usize>,
    /// The sides that have no neighbour, each with its triangle.
    rim: Vec<([u32; 2], usize)>,
}

impl<'a> Sheet<'a> {
    pub fn of(mesh: &'a Mesh) -> Self {
        let in_order = |triangle: &[u32; 3]| {
            let mut corners = *triangle;
            corners.sort_unstable();
            corners
        };
        let mut triangles = mesh.welded_triangles();
        triangles.retain(|&[a, b, c]| a != b && b != c && c != a);
        triangles.sort_by_cached_key(in_order);
        triangles.dedup_by_key(|triangle| in_order(triangle));

        let sides = sorted_sides(&triangles);
        let mut neighbours = vec![Vec::new(); triangles.len()];
        let mut rim = Vec::new();
        for sharers in sides.chunk_by(|a, b| a.0 == b.0) {
            match *sharers {
                [(ends, only)] => rim.push((ends, only as usize)),
                [(ends, first), (_, second)] => {
                    neighbours[first as usize].push((ends, second as usize));
                    neighbours[second as usize].push((ends, first as usize));
                }
                _ => {}
            }
        }
        let parts = turn_alike(&mut triangles, &neighbours);
        for ([from, to], triangle) in &mut rim {
            if !runs_along(triangles[*triangle], [*from, *to]) {
                std::mem::swap(from, to);
            }
        }
        Self { mesh, triangles, parts, rim }
    }

    /// Whether most of it is one part with wide openings. Cracks between faces do not count, as they enclose nothing.
    pub fn is_wide_open(&self) -> bool {
        let mut areas = vec![0.0; self.triangles.len()];
        for (&triangle, &part) in self.triangles.iter().zip(&self.parts) {
            areas[part] += self.doubled_area(triangle).length();
        }
        let whole: f64 = areas.iter().sum();
        let Some(main) = areas.iter().position(|&area| area > whole / 2.0) else { return false };

        let rim =
            || self.rim.iter().filter(|(_, triangle)| self.parts[*triangle] == main).map(|&(ends, _)| ends);
        let mut holes = DisjointSet::with_len(self.mesh.vertices.len());
        for [from, to] in rim() {
            holes.join(from as usize, to as usize);
        }
        let mut openings = vec![DVec3::ZERO; self.mesh.vertices.len()];
        for [from, to] in rim() {
            let hole = holes.root_of(from as usize);
            openings[hole] += self.doubled_area([hole as u32, from, to]);
        }
        openings.iter().map(|opening| opening.length()).sum::<f64>() > WIDE_OPEN * areas[main]
    }

    /// A closed wall, which reaches half of this thickness to each side.
    pub fn wall(&self, thickness: f64) -> Mesh {
        let offsets = self.offsets();
        let side = |sign: f64| {
            let moved = self.mesh.vertices.iter().zip(&offsets);
            moved.map(move |(&vertex, offset)| {
                (DVec3::from(vertex) + offset * sign * thickness / 2.0).to_array()
            })
        };
        let mut wall =
            Mesh { vertices: side(1.0).chain(side(-1.0)).collect(), triangles: self.triangles.clone() };
        let behind = self.mesh.vertices.len() as u32;
        wall.triangles.extend(self.triangles.iter().map(|&[a, b, c]| [behind + a, behind + c, behind + b]));
        for &([from, to], _) in &self.rim {
            wall.add_quad([to, from, behind + from, behind + to]);
        }
        wall
    }

    /// How each vertex must move for the faces round it to move by 1.
    fn offsets(&self) -> Vec<DVec3> {
        let mut sums = vec![DVec3::ZERO; self.mesh.vertices.len()];
        let mut angles = vec![0.0; sums.len()];
        for &triangle in &self.triangles {
            let Some(normal) = self.doubled_area(triangle).try_normalize() else { continue };
            let corners = self.mesh.corners(triangle);
            for (turn, &vertex) in triangle.iter().enumerate() {
                let [here, next, last] = [0, 1, 2].map(|step| corners[(turn + step) % 3]);
                let angle = (next - here).angle_between(last - here);
                sums[vertex as usize] += normal * angle;
                angles[vertex as usize] += angle;
            }
        }
        // The more the faces disagree, the shorter is their mean normal, by the cosine of their lean from it.
        let offset =
            |(sum, angle): (DVec3, f64)| sum.normalize_or_zero() * (angle / sum.length()).min(SHARPEST_FOLD);
        sums.into_iter().zip(angles).map(offset).collect()
    }

    fn doubled_area(&self, triangle: [u32; 3]) -> DVec3 {
        let [a, b, c] = self.mesh.corners(triangle);
        (b - a).cross(c - a)
    }
}

/// Whether a triangle goes round from the first of two corners to the second.
fn runs_along([a, b, c]: [u32; 3], side: [u32; 2]) -> bool {
    [[a, b], [b, c], [c, a]].contains(&side)
}

/// Flips triangles until neighbours run along their shared side in opposite ways. Returns each one's part.
fn turn_alike(triangles: &mut [[u32; 3]], neighbours: &[Vec<([u32; 2], usize)>]) -> Vec<usize> {
    let mut parts = vec![None; triangles.len()];
    for first in 0..triangles.len() {
        if parts[first].is_some() {
            continue;
        }
        parts[first] = Some(first);
        let mut waiting = vec![first];
        while let Some(triangle) = waiting.pop() {
            for &(side, next) in &neighbours[triangle] {
                if parts[next].is_none() {
                    if runs_along(triangles[triangle], side) == runs_along(triangles[next], side) {
                        triangles[next].reverse();
                    }
                    parts[next] = Some(first);
                    waiting.push(next);
                }
            }
        }
    }
    parts.into_iter().flatten().collect()
}
