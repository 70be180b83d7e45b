//! One note of the clavichord from the side: key, tangent, felt, string, bridge and board.

use glam::{Vec2, vec2};
use sproing_core::sources::clavichord::{AT_REST, DRAWN_POINTS, POINT_OVER_TANGENT};

use super::model::BuiltBoard;
use super::string_motion::{StringMotion, draw_envelope};
use crate::diagram::{Align, Ink, Model, Pen, Rect};

// Places as shares of the width.
const HITCH_PIN: f32 = 0.035;
const TANGENT: f32 = 0.19;
const PIVOT: f32 = 0.345;
const KEY_END: f32 = 0.5;
const BOARD_LEFT: f32 = 0.63;
const BOARD_RIGHT: f32 = 0.955;
const TUNING_PIN: f32 = 0.978;

// Levels as shares of the height.
const STRING_LEVEL: f32 = 0.33;
const BOARD_LEVEL: f32 = 0.47;
const KEY_LEVEL: f32 = 0.69;
const FLOOR_LEVEL: f32 = 0.95;
/// One normal depth of the key.
const KEY_DEPTH: f32 = 0.085;

/// The least displacement of the board that fills its scale.
const LEAST_WIDEST_METRES: f32 = 6e-7;

#[derive(Default)]
pub struct Cutaway {
    /// The greatest displacement of the board since it was at rest. It moves a thousandth as far as the string,
    /// so it has a scale of its own.
    pub widest: f32,
    pub string: StringMotion,
    rect: Rect,
}

impl Cutaway {
    pub fn key_depth_pixels(&self) -> f32 {
        KEY_DEPTH * self.rect.size.y
    }

    pub fn follow(&mut self, model: &Model, built: &BuiltBoard) {
        self.string.follow(model);
        let section = built.row(built.board.bridge[1]);
        let lifts = model.poses(0).flat_map(|pose| section.iter().map(|&mass| pose[mass][1].abs()));
        self.widest =
            if model.snapshot.is_moving() { lifts.fold(self.widest, f32::max) } else { LEAST_WIDEST_METRES };
    }

    /// Returns where the end of the key is.
    pub fn draw(&mut self, pen: &Pen, rect: Rect, model: &Model, built: &BuiltBoard) -> Vec2 {
        let [along, across] = built.board.bridge;
        let section = built.row(across);
        let tangent = if model.snapshot.is_moving() { model.snapshot.clavichord.tangent } else { AT_REST };
        self.rect = rect;

        self.draw_case(pen);
        let bridge_top = self.draw_board(pen, model, section, along.into());
        self.draw_string(pen, model, tangent, bridge_top);
        let key_end = self.draw_key(pen, tangent);
        self.draw_labels(pen, bridge_top);
        key_end - vec2(0.0, 4.0)
    }

    fn draw_case(&self, pen: &Pen) {
        let rect = self.rect;
        let foot = FLOOR_LEVEL - 0.005;
        let timbers = [
            (rect.at(0.0, FLOOR_LEVEL), rect.at(1.0, 1.0)),
            (rect.at(0.0, STRING_LEVEL + 0.04), rect.at(HITCH_PIN + 0.02, foot)),
            (rect.at(BOARD_LEFT - 0.025, BOARD_LEVEL - 0.02), rect.at(BOARD_LEFT, foot)),
            (rect.at(BOARD_RIGHT, STRING_LEVEL + 0.08), rect.at(1.0, foot)),
        ];
        for (from, to) in timbers {
            pen.rounded(Rect { corner: from, size: to - from }, 3.0, Ink::Loss.faded(0.4));
        }
    }

    /// `section` has the masses across the board, and `bridge` says which of them the bridge stands on. Returns
    /// the top of the bridge.
    fn draw_board(&self, pen: &Pen, model: &Model, section: &[usize], bridge: usize) -> Vec2 {
        let point = |index: usize, lift: f32| {
            let across = BOARD_LEFT + (BOARD_RIGHT - BOARD_LEFT) * index as f32 / (section.len() - 1) as f32;
            self.rect.at(across, BOARD_LEVEL) - vec2(0.0, 0.8 * self.key_depth_pixels() * lift / self.widest)
        };
        let shape = |pose: &[[f32; 3]]| -> Vec<Vec2> {
            (0..section.len()).map(|index| point(index, pose[section[index]][1])).collect()
        };
        draw_envelope(pen, &model.poses(0).map(shape).collect::<Vec<_>>());
        let sharp = shape(model.sharp_pose(0));
        pen.line(&sharp, 4.5, Ink::Loss);
        let foot = sharp[bridge];
        let top = foot - vec2(0.0, (BOARD_LEVEL - STRING_LEVEL) * self.rect.size.y);
        let outline =
            [foot - vec2(7.0, 1.0), top - vec2(2.0, 0.0), top + vec2(2.0, 0.0), foot + vec2(7.0, -1.0)];
        pen.shape(&outline, Ink::Net);
        top
    }

    /// The string's shape for these heights along it.
    fn string_shape(&self, model: &Model, heights: &[f32], tangent: f32, bridge_top: Vec2) -> Vec<Vec2> {
        let hitch_pin = self.rect.at(HITCH_PIN, STRING_LEVEL);
        let over_tangent = self.rect.at(TANGENT, STRING_LEVEL);
        // Its swing is drawn larger than its lift, the more so the higher its pitch.
        let magnify = (model.pitch_hz(0) / 40.0).clamp(1.0, 16.0);
        let place = |(point, &height): (usize, &f32)| {
            // The tangent lifts it into two straight lines, and it swings about those.
            let (level, share_of_lift) = if point < POINT_OVER_TANGENT {
                let along = point as f32 / POINT_OVER_TANGENT as f32;
                (hitch_pin.lerp(over_tangent, along), along)
            } else {
                let along =
                    (point - POINT_OVER_TANGENT) as f32 / (DRAWN_POINTS - 1 - POINT_OVER_TANGENT) as f32;
                (over_tangent.lerp(bridge_top, along), 1.0 - along)
            };
            let lift = share_of_lift * tangent.max(0.0);
            let swing = (height - lift) * if point > POINT_OVER_TANGENT { magnify } else { 1.0 };
            level - vec2(0.0, self.key_depth_pixels() * (lift + swing.clamp(-1.6, 1.6)))
        };
        heights.iter().enumerate().map(place).collect()
    }

    fn draw_string(&self, pen: &Pen, model: &Model, tangent: f32, bridge_top: Vec2) {
        let rect = self.rect;
        let shape = |heights: &[f32]| self.string_shape(model, heights, tangent, bridge_top);
        draw_envelope(pen, &self.string.moments().map(shape).collect::<Vec<_>>());
        let sharp = shape(&self.string.sharp());
        for felt in sharp[1..POINT_OVER_TANGENT - 1].iter().step_by(if rect.is_wide() { 1 } else { 2 }) {
            pen.line(&[felt - vec2(1.5, 8.0), felt + vec2(1.5, 8.0)], 7.5, Ink::Force.faded(0.75));
        }
        pen.line(&sharp, 1.5, Ink::Mass);
        for &bead in &sharp {
            pen.disc(bead, if rect.is_wide() { 2.6 } else { 1.9 }, Ink::Mass);
        }
        let tuning_pin = rect.at(TUNING_PIN, STRING_LEVEL + 0.02);
        pen.line(&[bridge_top, tuning_pin], 1.5, Ink::Mass);
        for pin in [rect.at(HITCH_PIN, STRING_LEVEL), tuning_pin] {
            pen.line(&[pin - vec2(0.0, 7.0), pin + vec2(0.0, 0.08 * rect.size.y)], 3.5, Ink::Spring);
        }
    }

    /// Draws the key on its pivot with the tangent at its heel, and returns its other end.
    fn draw_key(&self, pen: &Pen, tangent: f32) -> Vec2 {
        let rect = self.rect;
        let depth = self.key_depth_pixels();
        let pivot = rect.at(PIVOT, KEY_LEVEL);
        let base = rect.at(PIVOT, FLOOR_LEVEL);
        pen.shape(
            &[pivot + vec2(0.0, 4.0), base - vec2(11.0, 0.0), base + vec2(11.0, 0.0)],
            Ink::Loss.faded(0.4),
        );

        let rise = vec2(0.0, depth * (tangent - AT_REST) - 0.6 * depth);
        let heel = rect.at(TANGENT, KEY_LEVEL) - rise;
        let end = rect.at(KEY_END, KEY_LEVEL) + rise;
        let tip = rect.at(TANGENT, STRING_LEVEL) - vec2(0.0, depth * tangent - 1.0);
        let blade = [
            tip - vec2(4.5, 0.0),
            tip + vec2(4.5, 0.0),
            heel + vec2(1.5, 0.0),
            heel - vec2(1.5, 0.0),
            tip - vec2(4.5, 0.0),
        ];
        pen.shape(&blade, Ink::Mallet);
        pen.line(&blade, 1.2, Ink::MalletText);

        let along = (end - heel).normalize();
        pen.line(&[heel - 10.0 * along, end + 14.0 * along], 9.0, Ink::Loss);
        pen.line(&[end - 22.0 * along - vec2(0.0, 6.0), end + 16.0 * along - vec2(0.0, 6.0)], 6.0, Ink::Text);
        pen.disc(pivot, 2.2, Ink::Card);
        end
    }

    fn draw_labels(&self, pen: &Pen, bridge_top: Vec2) {
        let rect = self.rect;
        let over_bridge =
            vec2(bridge_top.x.min(rect.at(1.0, 0.0).x - 24.0), rect.at(0.0, STRING_LEVEL - 0.13).y);
        pen.text("felt", rect.at(0.085, 0.1), Align::Centre, Ink::Force);
        pen.text("string", rect.at(0.45, 0.1), Align::Centre, Ink::Mass);
        pen.text("bridge", over_bridge, Align::Centre, Ink::NetText);
        pen.text("tangent", rect.at(TANGENT, 0.52) + vec2(9.0, 0.0), Align::Left, Ink::MalletText);
        pen.text("key", rect.at(0.25, 0.86), Align::Centre, Ink::Loss);
        pen.text("soundboard", rect.at((BOARD_LEFT + BOARD_RIGHT) / 2.0, 0.68), Align::Centre, Ink::Loss);
    }
}
