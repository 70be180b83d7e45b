//! The outlines of the exciters that only the workbench draws. Lengths are pixels.

use glam::{Vec2, vec2};

use crate::diagram::{Ink, Pen, Rect};

/// It points along x.
pub fn plectrum(pen: &Pen) {
    let tip = vec2(11.0, 0.0);
    let outline = [tip, vec2(-2.0, 7.0), vec2(-7.0, 5.0), vec2(-7.0, -5.0), vec2(-2.0, -7.0), tip];
    pen.line(&outline, 9.0, Ink::MalletText);
    pen.line(&outline, 6.0, Ink::Mallet);
    pen.shape(&outline, Ink::Mallet);
}

/// It stands on x, with strings across it.
pub fn bridge(pen: &Pen) {
    pen.shape(&[vec2(-10.0, -3.0), vec2(-10.0, 3.0), vec2(10.0, 10.0), vec2(10.0, -10.0)], Ink::Net);
    pen.line(&[vec2(-5.0, -30.0), vec2(-11.0, 0.0), vec2(-5.0, 30.0)], 1.5, Ink::Mass);
}

/// It is held at the origin, with its hair along x and across a mass that is `distance` away.
pub fn bow(pen: &Pen, distance: f32) {
    let tip = 2.0 * distance + 14.0;
    pen.line(&[Vec2::ZERO, vec2(tip, 0.0)], 3.0, Ink::Mallet);
    let stick = [
        vec2(-14.0, -10.0),
        vec2(0.3 * tip, -7.5),
        vec2(0.7 * tip, -7.0),
        vec2(tip - 5.0, -9.0),
        vec2(tip, 0.0),
    ];
    pen.line(&stick, 3.0, Ink::Loss);
    let frog = Rect { corner: vec2(-9.0, -9.0), size: vec2(17.0, 12.0) };
    pen.rounded(frog.inset(-1.5, -1.5, -1.5, -1.5), 4.5, Ink::MalletText);
    pen.rounded(frog, 3.0, Ink::Mallet);
}
