//! The frames, and all that surrounds a solid: its shadow, mallet, microphone, ruler and knob.

use glam::{DVec3, Vec2, Vec3, vec2, vec3};

use super::camera::Camera;
use super::frames::{Frame, FrameKind};
use super::solid_picture::Spot;
use crate::diagram::layers::{Apparatus, Figure, mallet_at, mic_at};
use crate::diagram::{Align, Ink, Pen, Rect, flip};
use crate::format;

const MALLET_GAP_PIXELS: f32 = 30.0;
const MALLET_SIZE_PIXELS: f32 = 10.0;

/// Faint ellipses on top of each other make a soft edge.
pub fn shadow(pen: &Pen, camera: &Camera, half_size: Vec3) {
    for ring in 0..6 {
        let radii = vec2(half_size.x, half_size.z) * 0.9 + 0.035 * ring as f32;
        let point = |step: u8| {
            let rim = Vec2::from_angle(0.196 * f32::from(step)) * radii;
            camera.of_floor().point(vec3(rim.x, -half_size.y - 0.02, rim.y))
        };
        pen.shape(&(0..32).map(point).collect::<Vec<_>>(), Ink::Quiet.faded(0.035));
    }
}

/// Draws a frame with a mallet beside its top, and returns where the mallet is.
pub fn frame(pen: &Pen, camera: &Camera, frame: &Frame) -> Vec2 {
    let folds = frame.kind == FrameKind::BareCube;
    // It falls to the right, so it stands to the left.
    let shift = if folds { 0.16 * Vec3::X } else { Vec3::ZERO };
    let place = |position: DVec3| camera.point(position.as_vec3() - shift);
    let points: Vec<Vec2> = frame.bodies.positions.iter().copied().map(place).collect();
    let faces: &[&[usize]] = match frame.kind {
        FrameKind::Tetrahedron => &[&[0, 1, 3], &[1, 2, 3], &[2, 0, 3]],
        FrameKind::BareCube => &[&[4, 5, 7, 6], &[0, 1, 3, 2]],
        FrameKind::BracedCube => &[&[0, 3, 5], &[0, 3, 6], &[0, 5, 6], &[3, 5, 6]],
    };
    let ink = if folds { Ink::Force } else { Ink::Wave };
    for face in faces {
        let corners: Vec<Vec2> = face.iter().map(|&corner| points[corner]).collect();
        pen.shape(&corners, ink.faded(0.11));
    }

    let ends: Vec<[usize; 2]> = frame.bodies.ties.iter().map(|tie| tie.ends).collect();
    let rest: Vec<Vec2> = frame.patch.masses.iter().map(|mass| place(mass.position.into())).collect();
    let top = rest[if frame.kind == FrameKind::Tetrahedron { 3 } else { 6 }];
    let figure = Figure { patch: &frame.patch, ends: &ends, scale: camera.scale, rest, poses: vec![points] };
    Apparatus::for_average(&frame.patch, 0.042).paint(pen, &figure);

    let mallet = (top - vec2(40.0, 0.0)).max(vec2(16.0, 36.0));
    mallet_at(pen, mallet, Vec2::X, MALLET_SIZE_PIXELS);
    mallet
}

/// Has `draw_solid` paint the solid, with any microphone and the mallet each behind or before it. Returns where
/// the mallet is.
pub fn with_props(
    pen: &Pen,
    stage: Rect,
    camera: &Camera,
    microphone: Option<Vec3>,
    aim: Spot,
    draw_solid: impl FnOnce(),
) -> Vec2 {
    let on_stage =
        |point: Vec2, margin: f32| point.max(stage.corner + margin).min(stage.at(1.0, 1.0) - margin);
    let mic = microphone.map(|microphone| camera.project(microphone * 1.12));
    let spot = camera.point(aim.point);
    let normal = camera.turn * aim.normal;
    let away = flip(normal.truncate() + vec2(-0.2, 0.2)).normalize_or(Vec2::NEG_Y);
    let mallet = on_stage(spot + MALLET_GAP_PIXELS * away, 16.0);

    let draw_props = |in_front: bool| {
        if let Some(mic) = mic.filter(|mic| (mic.z > 0.0) == in_front) {
            mic_at(pen, on_stage(mic.truncate(), 20.0), camera.centre, 8.0, Ink::Wave);
        }
        if (normal.z > -0.15) == in_front {
            pen.dashed(&[mallet, spot], 1.5, Ink::Text.faded(0.7));
            pen.disc(spot, 3.0, Ink::Text);
            mallet_at(pen, mallet, -away, MALLET_SIZE_PIXELS);
        }
    };
    draw_props(false);
    draw_solid();
    draw_props(true);
    mallet
}

/// `metres` is the size of the object.
pub fn ruler(pen: &Pen, stage: Rect, camera: &Camera, metres: f32) {
    let pixels_per_centimetre = camera.scale / metres / 100.0;
    let lengths = (-1..4).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f32.powi(power)));
    let centimetres =
        lengths.take_while(|length| length * pixels_per_centimetre < 100.0).last().unwrap_or(0.1);
    let label = match centimetres {
        ..0.9 => format::amount(10.0 * centimetres, 0, "mm"),
        ..99.0 => format::amount(centimetres, 0, "cm"),
        _ => format::amount(centimetres / 100.0, 0, "m"),
    };
    let start = stage.corner + vec2(10.0, 30.0);
    pen.line(&[start, start + vec2(centimetres * pixels_per_centimetre, 0.0)], 3.0, Ink::Mass);
    pen.text(&label, start - vec2(0.0, 13.0), Align::Left, Ink::Mass);
}

pub fn invitation(pen: &Pen, stage: Rect) {
    let at = stage.at(0.5, 0.42);
    pen.text("Drop an STL, OBJ, GLB or PLY file here,", at, Align::Centre, Ink::Text);
    pen.text("or press Open model.", at + vec2(0.0, 22.0), Align::Centre, Ink::Text);
}

/// A knob with an arrow round it, to turn the view by.
pub fn knob(pen: &Pen, at: Vec2) {
    pen.disc(at, 21.0, Ink::Pane);
    pen.ring(at, 21.0, 1.0, Ink::Rule);
    let arc: Vec<Vec2> =
        (0..=20).map(|step| at + vec2(13.0, 6.5) * Vec2::from_angle(2.1 + 0.255 * step as f32)).collect();
    pen.line(&arc, 1.8, Ink::Text);
    pen.shape(&[vec2(1.0, 6.5), vec2(8.5, 1.0), vec2(9.5, 10.0)].map(|corner| at + corner), Ink::Text);
    pen.disc(at - vec2(0.0, 0.5), 2.5, Ink::Text);
}
