//! Where to draw the masses of the newest voice. Real motion is too small to see, so it is enlarged.

use glam::{DVec3, Vec2, Vec3};
use sproing_core::source::Snapshot;

use crate::browser::dom;
use crate::diagram::{BLUR_HZ, Stroboscope};
use crate::workbench::model::{Camera, Compiled, MAX_PULL_FACTOR, Scene};

/// The most that fading motion is enlarged, beyond a full pluck's.
const MAX_BOOST: f64 = 6.0;

/// A point of the board for each mass.
pub type Pose = Vec<Vec2>;

/// Gives the present pose if the eye can follow the motion. If not, it gives those of a whole swing, and then the
/// stroboscope's. `None` means that nothing rings.
pub fn poses(
    snapshot: &Snapshot,
    stroboscope: &mut Stroboscope,
    swing_metres: f32,
    compiled: &Compiled,
    scene: &Scene,
    camera: &Camera,
) -> Option<Vec<Pose>> {
    let masses = scene.positions.len();
    let voice = snapshot.voices.get(snapshot.newest)?;
    // Just after an edit, the snapshot may still be of a patch with another number of masses.
    if !voice.ringing || voice.poses.len() % masses != 0 {
        return None;
    }
    let is_blurred = !snapshot.gripped && voice.pitch_hz * snapshot.slow_motion > BLUR_HZ;
    let boost = if snapshot.gripped { 1.0 } else { boost(compiled, swing_metres) };
    let magnification = if is_blurred || compiled.shown_pull_metres > compiled.pull_metres {
        (boost * compiled.shown_pull_metres / compiled.pull_metres).max(1.0)
    } else {
        1.0
    };

    // The last pose is the present one, and those before it sample the swing.
    let (earlier, present) = voice.poses.split_at(voice.poses.len().checked_sub(masses)?);
    let mut shown = vec![present];
    if is_blurred && earlier.len() > masses {
        stroboscope.follow(earlier, masses, dom::seconds_now() as f32);
        shown = earlier.chunks_exact(masses).chain([stroboscope.pose()]).collect();
    }
    let project = camera.projection();
    let place = |(rest, displacement): (&DVec3, &[f32; 3])| {
        project(rest + magnification * Vec3::from(*displacement).as_dvec3())
    };
    Some(shown.iter().map(|pose| scene.positions.iter().zip(*pose).map(place).collect()).collect())
}

/// The ear follows a fading note far further than the eye could, so quiet motion is enlarged more. Loud motion
/// is drawn no wider than a mass can be pulled.
fn boost(compiled: &Compiled, swing_metres: f32) -> f64 {
    let quietness = compiled.pull_metres / f64::from(swing_metres).max(1e-30);
    quietness.sqrt().min(MAX_PULL_FACTOR * quietness).min(MAX_BOOST)
}
