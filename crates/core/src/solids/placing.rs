//! *Provisional.* How an object's place in a [`Scene`](super::Scene) decides its loudness in each ear, and its level of detail.
//!
//! Level 0 is the finest mesh, 1 the middle one and 2 the coarsest.

use glam::Vec3;

/// The distances in metres within which the finest mesh is used, and the middle one.
pub const REACHES: [f32; 2] = [2.6, 6.5];
/// The listener's view: the cosine of its half angle, which is 35°, and how many times as far away an object outside
/// it counts as being.
pub const VIEW: (f32, f32) = (0.819, 2.5);
/// An object keeps its finer mesh until it is this many times past a boundary, so that it does not flit between two.
const HYSTERESIS: f32 = 1.08;
/// Within this distance a sound comes from all round, and gets no louder.
const NEAREST_METRES: f32 = 1.0;
/// The share of its power that a sound from one side moves from the far ear to the near one.
const WIDEST_PAN: f32 = 0.9;

/// Returns an object's gains for the left and the right ear, and the level of detail that it should have.
///
/// `offset` is the object's position less the listener's, in metres with y upwards. `facing` is the unit vector
/// along which the listener looks, and `level` is the object's present level.
pub fn regard(offset: Vec3, facing: Vec3, level: usize) -> ([f32; 2], usize) {
    let distance = offset.length().clamp(NEAREST_METRES, 1e9);
    let direction = (offset / distance).clamp(Vec3::NEG_ONE, Vec3::ONE);
    let ahead = direction.dot(facing);
    let right = facing.cross(Vec3::Y).normalize_or(Vec3::X);
    let pan = (WIDEST_PAN * direction.dot(right)).clamp(-1.0, 1.0);
    // A sound from straight behind is 3 dB quieter.
    let gain = (0.85 + 0.15 * ahead) / distance;
    let gains = [1.0 - pan, 1.0 + pan].map(|power| gain * power.sqrt());

    let (view_cosine, out_of_view_factor) = VIEW;
    let apparent_distance = if ahead >= view_cosine { distance } else { distance * out_of_view_factor };
    let mut wanted = 0;
    for (finer_level, reach) in REACHES.into_iter().enumerate() {
        let boundary = if level <= finer_level { reach * HYSTERESIS } else { reach };
        if apparent_distance > boundary {
            wanted += 1;
        }
    }
    (gains, wanted)
}
