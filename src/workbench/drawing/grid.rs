//! Draws the plane that masses are placed on, and a scale bar.

use glam::{DVec3, Vec2, vec2};

use crate::diagram::{Align, Ink, Pen};
use crate::workbench::model::Camera;
use crate::workbench::model::numbers::significant;

/// How far the lines reach from the middle, in diagonals of the board. A tilted plane needs more to fill it.
const FLAT_REACH: f64 = 0.55;
const TILTED_REACH: f64 = 1.2;
const MAX_SCALE_BAR_PIXELS: f64 = 104.0;

/// `middle` is the point of the plane that is in the middle of the board.
pub fn draw(pen: &Pen, camera: &Camera, middle: DVec3) {
    draw_lines(pen, camera, camera.snap(middle));
    draw_scale_bar(pen, camera);
}

fn draw_lines(pen: &Pen, camera: &Camera, middle: DVec3) {
    let step = camera.grid_metres();
    let along = DVec3::AXES[(camera.grid_axis() + 1) % 3] * step;
    let across = DVec3::AXES[(camera.grid_axis() + 2) % 3] * step;
    let steps_in_diagonal = f64::from(camera.size.length()) / (step * camera.scale);
    let reach = (steps_in_diagonal * if camera.is_3d() { TILTED_REACH } else { FLAT_REACH }) as i32;

    let project = camera.projection();
    let mut lines = Vec::new();
    for index in -reach..=reach {
        for (direction, sideways) in [(along, across), (across, along)] {
            let centre = middle + sideways * f64::from(index);
            let half = direction * f64::from(reach);
            lines.push([project(centre - half), project(centre + half)]);
        }
    }
    pen.lines(lines.iter().map(|line| line.as_slice()), 1.0, Ink::Rule.faded(0.45));
}

/// It spans five steps of the grid, or two if five would be too long.
fn draw_scale_bar(pen: &Pen, camera: &Camera) {
    let step = camera.grid_metres();
    let metres = if 5.0 * step * camera.scale > MAX_SCALE_BAR_PIXELS { 2.0 * step } else { 5.0 * step };
    let length = (metres * camera.scale) as f32;
    let start = vec2(14.0, camera.size.y - 16.0);
    let outline = [vec2(0.0, -4.0), Vec2::ZERO, vec2(length, 0.0), vec2(length, -4.0)];
    pen.line(&outline.map(|corner| start + corner), 1.2, Ink::Quiet);
    let label = format!("{} m", significant(metres));
    pen.text(&label, start + vec2(length / 2.0, -10.0), Align::Centre, Ink::Quiet);
}
