//! Cuts a face into triangles.
//!
//! A convex face becomes a fan from its first corner, as in other programs. That matters for a quad that is not
//! flat, whose shape depends on the diagonal. A concave face goes to `earcut`.
//!
//! Whatever `earcut` cannot take is a fan too. Where a fan strays outside its face it covers the ground twice, once
//! each way, so it encloses the right volume and only looks wrong.

use earcut::Earcut;
use glam::DVec3;

/// Clipping a tangled face takes time that grows faster than the square of its corners.
const MOST_CLIPPED_CORNERS: usize = 1024;
/// The share by which rounding may make the triangles' area differ from the face's.
const AREA_TOLERANCE: f64 = 1e-6;

/// Appends the triangles of a face. They turn the way that it does.
pub fn triangulate(face: &[u32], vertices: &[[f64; 3]], triangles: &mut Vec<[u32; 3]>) {
    match clip_if_concave(face, vertices) {
        Some(clipped) => triangles.extend(clipped),
        None => triangles.extend(fan(face)),
    }
}

fn fan(face: &[u32]) -> impl Iterator<Item = [u32; 3]> + '_ {
    face.windows(2).skip(1).map(|pair| [face[0], pair[0], pair[1]])
}

fn clip_if_concave(face: &[u32], vertices: &[[f64; 3]]) -> Option<Vec<[u32; 3]>> {
    // An OBJ face may come before its vertices.
    let is_placed = face.iter().all(|&corner| (corner as usize) < vertices.len());
    if !is_placed || !(4..=MOST_CLIPPED_CORNERS).contains(&face.len()) {
        return None;
    }
    let position = |corner: u32| DVec3::from(vertices[corner as usize]);
    let vector_area =
        |[a, b, c]: [u32; 3]| (position(b) - position(a)).cross(position(c) - position(a)) / 2.0;
    let face_area: DVec3 = fan(face).map(vector_area).sum();
    let normal = face_area.try_normalize()?;
    if fan(face).all(|triangle| vector_area(triangle).dot(normal) >= 0.0) {
        return None;
    }

    // Seen along these axes the face turns anticlockwise, as `earcut`'s triangles do.
    let across = normal.any_orthonormal_vector();
    let up = normal.cross(across);
    let outline = face.iter().map(|&corner| {
        let offset = position(corner) - position(face[0]);
        [offset.dot(across), offset.dot(up)]
    });
    let mut places: Vec<usize> = Vec::new();
    Earcut::new().earcut(outline, &[], &mut places);
    let clipped: Vec<[u32; 3]> =
        places.as_chunks().0.iter().map(|triangle| triangle.map(|place| face[place])).collect();

    // `earcut` leaves out parts of a face that crosses itself, and the gap would let rays through.
    let clipped_area: DVec3 = clipped.iter().copied().map(vector_area).sum();
    let is_whole = clipped_area.distance(face_area) <= AREA_TOLERANCE * face_area.length();
    is_whole.then_some(clipped)
}

#[cfg(test)]
mod tests {
    use glam::{DQuat, DVec3};

    /// The area of each triangle, which is negative if it turns against the outline's own axes.
    fn signed_areas(outline: &[[i32; 2]], face: &[u32], turn: DQuat) -> Vec<f64> {
        let place = |&[x, y]: &[i32; 2]| (turn * DVec3::new(x.into(), y.into(), 5.0)).to_array();
        let vertices: Vec<[f64; 3]> = outline.iter().map(place).collect();
        let mut triangles = Vec::new();
        super::triangulate(face, &vertices, &mut triangles);
        let area = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|corner| DVec3::from(vertices[corner as usize]));
            (b - a).cross(c - a).dot(turn * DVec3::Z) / 2.0
        };
        triangles.iter().map(area).collect()
    }

    #[test]
    fn the_triangles_of_a_letter_c_cover_only_the_letter_and_turn_as_it_does() {
        let letter = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 2], [3, 2], [3, 3], [0, 3]];
        for turn in
            [DQuat::IDENTITY, DQuat::from_rotation_x(90_f64.to_radians()), DQuat::from_rotation_y(2.0)]
        {
            for (first, sign) in (0..8).flat_map(|first| [(first, 1.0), (first, -1.0)]) {
                let mut face: Vec<u32> = (0..8).map(|step| (first + step) % 8).collect();
                if sign < 0.0 {
                    face.reverse();
                }
                let areas = signed_areas(&letter, &face, turn);
                assert!((areas.iter().map(|area| area.abs()).sum::<f64>() - 7.0).abs() < 1e-12);
                assert!((areas.iter().sum::<f64>() - 7.0 * sign).abs() < 1e-12);
            }
        }
    }

    #[test]
    fn a_face_that_crosses_itself_keeps_the_area_that_the_shoelace_formula_gives() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..500 {
            let outline: Vec<[i32; 2]> =
                (0..rng.usize(4..12)).map(|_| [rng.i32(0..9), rng.i32(0..9)]).collect();
            let next = outline.iter().cycle().skip(1);
            let twice: i32 = outline.iter().zip(next).map(|(a, b)| a[0] * b[1] - a[1] * b[0]).sum();
            let face: Vec<u32> = (0..outline.len() as u32).collect();
            let area: f64 = signed_areas(&outline, &face, DQuat::IDENTITY).iter().sum();
            assert_eq!(2.0 * area, f64::from(twice), "{outline:?}");
        }
    }
}
