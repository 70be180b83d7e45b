//! The pushed string, and the graph of its response.

use glam::{Vec2, vec2};

use super::model::{DRIVEN, MIDDLE, Resonance};
use crate::diagram::layers::{Apparatus, Plot, arrow, pane, target};
use crate::diagram::{Align, Ink, Model, Pen, Rect, View};

const MAGNIFY: f32 = 21.0;
const BEAD_RADIUS_METRES: f32 = 0.095;

pub fn string(pen: &Pen, scene: Rect, model: &Model, is_driven: bool, shows_target: bool) {
    let view = View::around(scene, vec2(1.12, 0.4)).magnified(MAGNIFY);
    if shows_target {
        target::ring(pen, view.point(model.rest[MIDDLE].truncate()), 1.45 * BEAD_RADIUS_METRES * view.scale);
    }
    Apparatus::for_average(&model.patch, BEAD_RADIUS_METRES).draw(pen, view, model, 0);
    let bead = view.mass(model.rest[DRIVEN], model.centre(0, DRIVEN));
    let beside = bead - vec2(BEAD_RADIUS_METRES * view.scale + 14.0, 0.0);
    let ink = if is_driven { Ink::Mallet } else { Ink::MalletText };
    for way in [1.0, -1.0] {
        arrow(pen, beside, vec2(0.0, way * 0.2 * view.scale), 5.0, ink);
    }
}

/// Heights go by the root of the swing in millimetres, so that the valleys show as well as the peaks.
fn height(metres: f32) -> f32 {
    (1000.0 * metres).sqrt()
}

/// `swing` is the present one, in metres.
pub fn response(pen: &Pen, rect: Rect, resonance: &Resonance, swing: f32) {
    let room = pane(pen, rect, "Swing", Ink::Wave).inset(38.0, 0.0, 0.0, 0.0);
    let plot = Plot::new(room, vec2(100.0, 0.0), vec2(460.0, 3.5));
    for (hz, label) in [(100.0, "100"), (200.0, "200"), (300.0, "300"), (400.0, "400 Hz")] {
        plot.mark(pen, hz, label);
    }
    for (level, label) in [(1.0, "1 mm"), (2.0, "4"), (3.0, "9")] {
        plot.labelled_level(pen, level, label);
    }

    let graph = |name, swings: &[Vec2]| -> Vec<Vec2> {
        let point = |swing: &Vec2| plot.at(swing.x, height(swing.y));
        let in_millimetres = |swing: &Vec2| [*swing * vec2(1.0, 1000.0), point(swing)];
        pen.offer(["Frequency (Hz)", name], plot.rect, &mut swings.iter().map(in_millimetres));
        swings.iter().map(point).collect()
    };
    let predicted: Vec<Vec2> =
        (100..=460).map(|hz| vec2(hz as f32, resonance.predicted(hz as f32))).collect();
    pen.line(&graph("Predicted swing (mm)", &predicted), 1.5, Ink::Spring.faded(0.8));
    for point in graph("Measured swing (mm)", &resonance.measured) {
        pen.disc(point, 3.0, Ink::Wave);
    }
    let hz = resonance.hz;
    pen.line(&[plot.at(hz, 0.0), plot.at(hz, plot.high.y)], 1.5, Ink::MalletText);
    if resonance.is_driven {
        pen.ring(plot.at(hz, height(swing)), 6.0, 2.0, Ink::Wave);
    }
    legend(pen, rect.at(1.0, 0.0) + vec2(-10.0, 13.0));
}

fn legend(pen: &Pen, right: Vec2) {
    pen.text("predicted", right, Align::Right, Ink::Quiet);
    pen.line(&[right - vec2(78.0, 0.0), right - vec2(64.0, 0.0)], 1.5, Ink::Spring);
    pen.text("measured", right - vec2(92.0, 0.0), Align::Right, Ink::Wave);
    pen.disc(right - vec2(161.0, 0.0), 3.0, Ink::Wave);
}
