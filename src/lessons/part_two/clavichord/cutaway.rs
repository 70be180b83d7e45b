//! One note of the clavichord from the side: key, tangent, felt, string, bridge and board.

use glam::{Vec2, vec2};
use sproing_core::host::clavichord::{AT_REST, DRAWN_POINTS};

use crate::diagram::{Align, Ink, Model, Pen, Rect};

/// As shares of the width: the hitch pin, the tangent, the key's pivot and its end, and the board's two edges.
const HITCH: f32 = 0.035;
const TANGENT: f32 = 0.19;
const PIVOT: f32 = 0.345;
const FINGER: f32 = 0.5;
const BOARD: (f32, f32) = (0.63, 0.955);
/// As shares of the height: the string, the board, the key, the floor, and one normal depth of the key.
const STRING: f32 = 0.33;
const BOARD_LEVEL: f32 = 0.47;
const KEY: f32 = 0.69;
const FLOOR: f32 = 0.95;
pub const DEPTH: f32 = 0.085;

/// `section` has the masses across the board at the bridge, and `bridge` says which of them it stands on. `widest` is
/// the greatest displacement of the board since it was at rest. Returns the end of the key.
pub fn draw(
    pen: &Pen,
    rect: Rect,
    model: &Model,
    section: &[usize],
    bridge: usize,
    widest: &mut f32,
) -> Vec2 {
    let (depth, is_moving) = (DEPTH * rect.size.y, model.snapshot.is_moving());
    let tangent = if is_moving { model.snapshot.tangent } else { AT_REST };
    let wood = |from: Vec2, to: Vec2, opacity: f32| {
        pen.rounded(Rect { corner: from, size: to - from }, 3.0, Ink::Loss.faded(opacity))
    };
    let label = |words: &str, at: Vec2, align, ink| pen.text(words, at, align, ink);
    wood(rect.at(0.0, FLOOR), rect.at(1.0, 1.0), 0.4);
    wood(rect.at(0.0, STRING + 0.04), rect.at(HITCH + 0.02, FLOOR - 0.005), 0.4);
    wood(rect.at(BOARD.0 - 0.025, BOARD_LEVEL - 0.02), rect.at(BOARD.0, FLOOR - 0.005), 0.4);
    wood(rect.at(BOARD.1, STRING + 0.08), rect.at(1.0, FLOOR - 0.005), 0.4);

    // The board's motion is a thousandth of the string's, so it has a scale of its own.
    let lifts = || model.poses(0).flat_map(|pose| section.iter().map(|&mass| pose[mass][1].abs()));
    *widest = if is_moving { lifts().fold(*widest, f32::max) } else { 6e-7 };
    let across = |index: usize| BOARD.0 + (BOARD.1 - BOARD.0) * index as f32 / (section.len() - 1) as f32;
    let board_at = |index: usize, lift: f32| {
        rect.at(across(index), BOARD_LEVEL) - vec2(0.0, 0.8 * depth * lift / *widest)
    };
    for pose in model.poses(0).step_by(2) {
        let points: Vec<Vec2> =
            section.iter().enumerate().map(|(index, &mass)| board_at(index, pose[mass][1])).collect();
        pen.line(&points, 4.5, Ink::Loss.faded(if model.is_blurred(0) { 0.2 } else { 1.0 }));
    }
    let foot = board_at(bridge, model.centre(0, section[bridge]).y);
    let top = foot - vec2(0.0, (BOARD_LEVEL - STRING) * rect.size.y);
    pen.shape(
        &[foot - vec2(7.0, 1.0), top - vec2(2.0, 0.0), top + vec2(2.0, 0.0), foot + vec2(7.0, -1.0)],
        Ink::Net,
    );

    let (hitch, pin, (points, under)) = (rect.at(HITCH, STRING), rect.at(0.978, STRING + 0.02), DRAWN_POINTS);
    let touch = rect.at(TANGENT, STRING);
    // Its swing is drawn larger than its lift, the more so the higher it is.
    let magnify = (model.pitch_hz(0) / 40.0).clamp(1.0, 16.0);
    let place = |(point, &height): (usize, &f32)| {
        let (base, share) = match point.checked_sub(under) {
            Some(along) => (
                touch.lerp(top, along as f32 / (points - 1 - under) as f32),
                1.0 - along as f32 / (points - 1 - under) as f32,
            ),
            None => (hitch.lerp(touch, point as f32 / under as f32), point as f32 / under as f32),
        };
        let lifted = share * tangent.max(0.0);
        base - vec2(
            0.0,
            depth
                * (lifted + ((height - lifted) * if point > under { magnify } else { 1.0 }).clamp(-1.6, 1.6)),
        )
    };
    let still = [0.0; DRAWN_POINTS.0];
    let film =
        if is_moving && model.snapshot.trace.len() >= points { &model.snapshot.trace[..] } else { &still };
    let mut shapes: Vec<Vec<Vec2>> =
        film.chunks_exact(points).map(|shape| shape.iter().enumerate().map(place).collect()).collect();
    shapes.drain(..if model.is_blurred(0) { 0 } else { shapes.len() - 1 });
    for tuft in shapes[0][1..under - 1].iter().step_by(if rect.is_wide() { 1 } else { 2 }) {
        pen.line(&[tuft - vec2(1.5, 8.0), tuft + vec2(1.5, 8.0)], 7.5, Ink::Force.faded(0.75));
    }
    shapes
        .iter()
        .for_each(|shape| pen.line(shape, 1.5, Ink::Mass.faded(if shapes.len() > 1 { 0.3 } else { 1.0 })));
    shapes[0]
        .iter()
        .filter(|_| shapes.len() == 1)
        .for_each(|bead| pen.disc(*bead, if rect.is_wide() { 2.6 } else { 1.9 }, Ink::Mass));
    pen.line(&[top, pin], 1.5, Ink::Mass);
    for pin in [hitch, pin] {
        pen.line(&[pin - vec2(0.0, 7.0), pin + vec2(0.0, 0.08 * rect.size.y)], 3.5, Ink::Spring);
    }

    let (pivot, rise) = (rect.at(PIVOT, KEY), depth * (tangent - AT_REST) - 0.6 * depth);
    let (heel, end) = (rect.at(TANGENT, KEY) - vec2(0.0, rise), rect.at(FINGER, KEY) + vec2(0.0, rise));
    let (tip, along) = (touch - vec2(0.0, depth * tangent - 1.0), (end - heel).normalize());
    pen.shape(
        &[
            pivot + vec2(0.0, 4.0),
            rect.at(PIVOT, FLOOR) - vec2(11.0, 0.0),
            rect.at(PIVOT, FLOOR) + vec2(11.0, 0.0),
        ],
        Ink::Loss.faded(0.4),
    );
    let blade = [
        tip - vec2(4.5, 0.0),
        tip + vec2(4.5, 0.0),
        heel + vec2(1.5, 0.0),
        heel - vec2(1.5, 0.0),
        tip - vec2(4.5, 0.0),
    ];
    pen.shape(&blade, Ink::Mallet);
    pen.line(&blade, 1.2, Ink::MalletText);
    pen.line(&[heel - 10.0 * along, end + 14.0 * along], 9.0, Ink::Loss);
    pen.line(&[end - 22.0 * along - vec2(0.0, 6.0), end + 16.0 * along - vec2(0.0, 6.0)], 6.0, Ink::Text);
    pen.disc(pivot, 2.2, Ink::Card);

    label("felt", rect.at(0.085, 0.1), Align::Centre, Ink::Force);
    label("string", rect.at(0.45, 0.1), Align::Centre, Ink::Mass);
    label(
        "bridge",
        vec2(top.x.min(rect.at(1.0, 0.0).x - 24.0), rect.at(0.0, STRING - 0.13).y),
        Align::Centre,
        Ink::NetText,
    );
    label("tangent", rect.at(TANGENT, 0.52) + vec2(9.0, 0.0), Align::Left, Ink::MalletText);
    label("key", rect.at(0.25, 0.86), Align::Centre, Ink::Loss);
    label("soundboard", rect.at((BOARD.0 + BOARD.1) / 2.0, 0.68), Align::Centre, Ink::Loss);
    end - vec2(0.0, 4.0)
}
