//! Draws a patch of many parts as the thing that it stands for: strings as strings, and bars, skins and bodies as solids.

use glam::Vec2;

use super::motion::Pose;
use crate::diagram::{Ink, Paint, Pen};
use crate::workbench::model::{Outline, Scene};

const STRING_PIXELS: f32 = 2.5;
const LONE_MASS_PIXELS: f32 = 4.5;
/// Past this many lone masses, they are dots.
const MOST_BALLS: usize = 300;

/// The last pose is drawn crisply, over a faint trace of the others.
pub fn draw(pen: &Pen, scene: &Scene, outline: &Outline, poses: &[Pose]) {
    let Some((pose, swing)) = poses.split_last() else { return };
    let stroke = |springs: &[[usize; 2]], width: f32, paint: Paint| {
        let segments: Vec<[Vec2; 2]> = springs.iter().map(|ends| ends.map(|end| pose[end])).collect();
        pen.lines(segments.iter().map(|segment| segment.as_slice()), width, paint);
    };
    for (faces, ink) in [(&outline.body_faces, Ink::Loss), (&outline.faces, Ink::Mass)] {
        let corners: Vec<[Vec2; 4]> = faces.iter().map(|face| face.map(|corner| pose[corner])).collect();
        pen.cover(&corners, ink.faded(0.6));
    }
    stroke(&outline.struts, 1.0, Ink::Text.faded(0.13));

    let mut swept = Vec::new();
    for pair in swing.windows(2) {
        swept.extend(
            outline
                .strings
                .iter()
                .map(|&[from, to]| [pair[0][from], pair[0][to], pair[1][to], pair[1][from]]),
        );
    }
    pen.cover(&swept, Ink::Mass.faded(0.16));
    stroke(&outline.strings, STRING_PIXELS, Ink::Mass.faded(1.0));

    let radius = if outline.lone_masses.len() > MOST_BALLS { 1.5 } else { LONE_MASS_PIXELS };
    for &mass in &outline.lone_masses {
        pen.disc(pose[mass], radius, if scene.patch.masses[mass].fixed { Ink::Spring } else { Ink::Mass });
    }
}
