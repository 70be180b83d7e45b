//! Makes a surface fit to be drawn: not too many triangles, none too long to bend, and smooth but for its sharp edges.

use std::collections::BTreeMap;

use glam::Vec3;
use optimesh::simplifier::{SimplifyTarget, VertexData, simplify, simplify_sloppy};
use sproing_shapes::{Mesh, Skin};

/// The most triangles before long ones are split, and after.
const MOST_SIMPLIFIED: usize = 5000;
const MOST_SPLIT: usize = 9000;
/// The longest edges that are tried, as shares of the size.
const LONGEST_EDGES: [f32; 5] = [0.05, 0.07, 0.1, 0.15, 0.3];
/// Faces that meet at a sharper angle than this, which is 40°, show an edge.
const CREASE_COSINE: f32 = 0.766;

/// The mesh must be centred on the origin, with a size of 1.
pub fn skin_of(mesh: &Mesh) -> Skin {
    let vertices: Vec<Vec3> =
        mesh.vertices.iter().map(|vertex| vertex.map(|part| part as f32).into()).collect();
    let mut triangles = mesh.welded_triangles();
    triangles.retain(|&triangle| face_normal(&vertices, triangle) != Vec3::ZERO);
    if triangles.len() > MOST_SIMPLIFIED {
        triangles = simplified(&vertices, triangles.as_flattened());
    }
    let skin = with_normals(&vertices, &triangles);
    LONGEST_EDGES.into_iter().find_map(|longest| split_edges(skin.clone(), longest)).unwrap_or(skin)
}

/// It has a length of 1, or of 0 for a triangle with no area.
fn face_normal(vertices: &[Vec3], triangle: [u32; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|corner| vertices[corner as usize]);
    (b - a).cross(c - a).normalize_or_zero()
}

fn simplified(vertices: &[Vec3], indices: &[u32]) -> Vec<[u32; 3]> {
    // The library takes two vertices in one place for a seam, even if one is unused, so it gets only the used ones.
    let mut used = indices.to_vec();
    used.sort_unstable();
    used.dedup();
    let positions: Vec<f32> = used.iter().flat_map(|&vertex| vertices[vertex as usize].to_array()).collect();
    let indices: Vec<u32> =
        indices.iter().map(|index| used.partition_point(|other| other < index) as u32).collect();

    let data = VertexData { positions: &positions, count: used.len(), stride: size_of::<[f32; 3]>() };
    let target = SimplifyTarget { target_index_count: 3 * MOST_SIMPLIFIED, target_error: 0.02, options: 0 };
    let mut kept = vec![0; indices.len()];
    let (mut count, _) = simplify(&mut kept, &indices, &data, &target);
    // Faces that are not joined up cannot be merged along their edges.
    if count > 3 * MOST_SPLIT {
        (count, _) = simplify_sloppy(&mut kept, &indices, &data, None, 3 * MOST_SIMPLIFIED, 1.0);
    }
    kept[..count].as_chunks().0.iter().map(|triangle| triangle.map(|index| used[index as usize])).collect()
}

/// Each corner's normal is the mean of the faces at it that lie about as its own does, weighted by their angles there.
fn with_normals(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Skin {
    let mut faces_at: BTreeMap<u32, Vec<(Vec3, f32)>> = BTreeMap::new();
    for &triangle in triangles {
        for turn in 0..3 {
            let [here, next, last] = [0, 1, 2].map(|step| vertices[triangle[(turn + step) % 3] as usize]);
            let face = (face_normal(vertices, triangle), (next - here).angle_between(last - here));
            faces_at.entry(triangle[turn]).or_default().push(face);
        }
    }

    let mut skin = Skin::default();
    let mut numbers = BTreeMap::new();
    for &triangle in triangles {
        let own = face_normal(vertices, triangle);
        let corners = triangle.map(|corner| {
            let alike = faces_at[&corner].iter().filter(|(normal, _)| normal.dot(own).abs() > CREASE_COSINE);
            let normal =
                packed(alike.map(|&(normal, angle)| normal * angle * normal.dot(own).signum()).sum());
            *numbers
                .entry((corner, normal))
                .or_insert_with(|| add_vertex(&mut skin, vertices[corner as usize], normal))
        });
        skin.triangles.push(corners);
    }
    skin
}

fn packed(direction: Vec3) -> [i8; 3] {
    (direction.normalize_or(Vec3::Y) * f32::from(i8::MAX)).round().to_array().map(|part| part as i8)
}

fn add_vertex(skin: &mut Skin, position: Vec3, normal: [i8; 3]) -> u16 {
    skin.vertices.push(position);
    skin.normals.push(normal);
    skin.vertices.len() as u16 - 1
}

/// Halves every edge over `longest`. Returns `None` if that makes too many triangles.
///
/// Whether an edge is halved depends on it alone, so both its triangles agree and no crack opens.
fn split_edges(mut skin: Skin, longest: f32) -> Option<Skin> {
    let mut middles = BTreeMap::new();
    let mut index = 0;
    while let Some(&corners) = skin.triangles.get(index) {
        let place = |turn: usize| skin.vertices[usize::from(corners[turn % 3])];
        let lengths = [0, 1, 2].map(|from| place(from).distance(place(from + 1)));
        let from = (0..3).max_by(|&a, &b| lengths[a].total_cmp(&lengths[b])).unwrap_or(0);
        if lengths[from] <= longest {
            index += 1;
            continue;
        }
        let [a, b, c] = [0, 1, 2].map(|turn| corners[(from + turn) % 3]);
        let position = place(from).midpoint(place(from + 1));
        let normal = packed(skin.normal(a.into()) + skin.normal(b.into()));
        let middle =
            *middles.entry((a.min(b), a.max(b))).or_insert_with(|| add_vertex(&mut skin, position, normal));
        skin.triangles[index] = [a, middle, c];
        skin.triangles.push([middle, b, c]);
        if skin.triangles.len() > MOST_SPLIT {
            return None;
        }
    }
    Some(skin)
}
