//! The room, seen from in front and above.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use sproing_core::solids::placing;

use super::mesh_sketch::MeshSketch;
use super::model::{Listener, OBJECTS, ROOM, SPACING, place};
use super::rain::{Ball, FALL_SECONDS};
use super::things::{HEIGHT, Sketch};
use crate::diagram::layers::mallet_at;
use crate::diagram::{Align, Ink, Model, Pen, Rect};

/// From the listener's head to the knob that turns it.
const NOSE_PIXELS: f32 = 50.0;
/// From the floor behind the mallet to the floor under its object, in metres.
pub const MALLET_FROM_OBJECT: Vec2 = vec2(1.0, 2.2);
/// The share of the picture's height that the far wall takes.
const WALL: f32 = 0.2;
/// How wide the far edge of the floor looks, as a share of the near one.
const FAR_WIDTH: f32 = 0.86;

/// Where the room is on the canvas.
#[derive(Clone, Copy, Default)]
pub struct RoomView(pub Rect);

impl RoomView {
    /// Where a place on the floor appears.
    pub fn point(self, metres: Vec2) -> Vec2 {
        let Vec2 { x: across, y: nearness } = metres / ROOM;
        self.0.at(0.5 + (across - 0.5) * width_at(nearness), WALL + (1.0 - WALL) * nearness)
    }

    pub fn metres(self, point: Vec2) -> Vec2 {
        let share = (point - self.0.corner) / self.0.size;
        let nearness = (share.y - WALL) / (1.0 - WALL);
        vec2(0.5 + (share.x - 0.5) / width_at(nearness), nearness) * ROOM
    }

    fn size_of(self, object: usize) -> f32 {
        let cell = self.0.size * vec2(0.62, 0.76 * (1.0 - WALL)) / ROOM * SPACING;
        cell.min_element() * width_at(place(object).y / ROOM.y)
    }

    pub fn middle_of(self, object: usize) -> Vec2 {
        self.point(place(object)) - vec2(0.0, (HEIGHT - 0.2) * self.size_of(object))
    }

    pub fn draw_walls(self, pen: &Pen) {
        pen.rounded(self.0, 10.0, Ink::Pane);
        let corners =
            [vec2(0.0, 1.0), Vec2::ZERO, vec2(1.0, 0.0), Vec2::ONE].map(|corner| self.point(corner * ROOM));
        pen.shape(&corners, Ink::Loss.faded(0.14));
        let board = |x: u8| [0.0, ROOM.y].map(|y| self.point(vec2(x.into(), y)));
        let boards: Vec<[Vec2; 2]> = (1..ROOM.x as u8).map(board).collect();
        pen.lines(boards.iter().map(|line| &line[..]), 1.0, Ink::Loss.faded(0.16));
        pen.line(&corners, 2.0, Ink::Loss.faded(0.35));
        for corner in &corners[1..3] {
            pen.line(&[*corner, corner.with_y(self.0.corner.y)], 1.0, Ink::Rule);
        }
    }

    pub fn draw_caption(self, pen: &Pen, words: &str) {
        pen.text(words, self.0.at(0.5, 0.0) + vec2(0.0, 11.0), Align::Centre, Ink::Text);
    }

    /// Returns where its head is.
    pub fn draw_mallet(self, pen: &Pen, object: usize) -> Vec2 {
        let size = self.size_of(object);
        let head = self.middle_of(object) - size * vec2(0.72, 0.36);
        mallet_at(pen, head, vec2(0.85, 0.5), (0.1 * size).max(5.0));
        head
    }

    /// The way that the listener faces on the canvas, where the room may be squashed.
    fn heading(self, listener: Listener) -> Vec2 {
        (self.point(listener.position + listener.facing) - self.point(listener.position)).normalize()
    }

    pub fn nose(self, listener: Listener) -> Vec2 {
        self.point(listener.position) + NOSE_PIXELS * self.heading(listener)
    }

    /// Shades the zone of each level of detail, which reaches further inside the cone of view.
    pub fn draw_zones(self, pen: &Pen, listener: Listener) {
        /// Each side of the outline has so many steps inside the cone, and so many behind it.
        const STEPS_AHEAD: i8 = 8;
        const STEPS_BEHIND: i8 = 16;
        const LAST_STEP: i8 = STEPS_AHEAD + 1 + STEPS_BEHIND;
        let (cosine, further_in_view) = placing::VIEW;
        let half_cone = vec2(cosine, (1.0 - cosine * cosine).sqrt()).to_angle();
        for reach in placing::REACHES {
            let edge = |step: i8| {
                let (angle, reach) = if step.abs() <= STEPS_AHEAD {
                    (half_cone * f32::from(step) / f32::from(STEPS_AHEAD), reach)
                } else {
                    let behind =
                        (PI - half_cone) * f32::from(step.abs() - STEPS_AHEAD - 1) / f32::from(STEPS_BEHIND);
                    ((half_cone + behind) * f32::from(step.signum()), reach / further_in_view)
                };
                let metres = listener.position + reach * listener.facing.rotate(Vec2::from_angle(angle));
                self.point(metres.clamp(Vec2::ZERO, ROOM))
            };
            pen.shape(&(-LAST_STEP..=LAST_STEP).map(edge).collect::<Vec<_>>(), Ink::Mass.faded(0.13));
        }
    }

    /// With `levels`, each object shows that one of its `meshes`.
    pub fn draw_objects(
        self,
        pen: &Pen,
        meshes: &[Vec<MeshSketch>],
        model: &Model,
        levels: Option<&[usize]>,
    ) {
        for (object, meshes) in meshes.iter().enumerate() {
            let middle = self.middle_of(object);
            let size = self.size_of(object);
            let loudness = model.snapshot.scene.objects.get(object).map_or(0.0, |state| state.loudness);
            if loudness > 0.0 {
                let glow = (1.0 + loudness.log10() / 3.5).clamp(0.05, 1.0);
                pen.disc(middle, size * (0.5 + 0.3 * glow), Ink::Force.faded(0.24 * glow));
            }
            Sketch { pen, middle, size, opacity: if levels.is_some() { 0.6 } else { 1.0 } }
                .draw(&OBJECTS[object]);
            if let Some(levels) = levels {
                let mesh = &meshes[levels[object]];
                let lines: Vec<_> =
                    mesh.lines.iter().map(|ends| ends.map(|end| middle + 0.9 * size * end)).collect();
                let width = if mesh.tetrahedra > 100 { 0.7 } else { 1.1 };
                pen.lines(lines.iter().map(|line| &line[..]), width, Ink::Spring);
            }
        }
    }

    pub fn draw_ball(self, pen: &Pen, ball: &Ball) {
        let height = 1.0 - (1.0 - ball.seconds_left / FALL_SECONDS).powi(2);
        let size = self.size_of(ball.object);
        pen.ball(
            self.middle_of(ball.object) - size * vec2(0.0, 0.4 + 1.2 * height),
            0.11 * size,
            4.0 * (1.0 - height),
        );
    }

    pub fn draw_listener(self, pen: &Pen, listener: Listener) {
        let head = self.point(listener.position);
        pen.dashed(&[head, self.nose(listener)], 1.5, Ink::Mass);
        pen.turned(head, self.heading(listener), || {
            pen.disc(vec2(0.0, -13.0), 5.5, Ink::Wave);
            pen.disc(vec2(0.0, 13.0), 5.5, Ink::OtherWave);
            pen.shape(&[vec2(10.0, -5.0), vec2(19.0, 0.0), vec2(10.0, 5.0)], Ink::Text);
            pen.disc(Vec2::ZERO, 13.0, Ink::Text);
            let knob = vec2(NOSE_PIXELS, 0.0);
            pen.disc(knob, 9.0, Ink::Mass);
            pen.shape(
                &[vec2(-3.0, -4.5), vec2(5.0, 0.0), vec2(-3.0, 4.5)].map(|corner| corner + knob),
                Ink::Card,
            );
        });
    }
}

/// How wide the floor looks, from 0 at its far edge to 1 at its near one.
fn width_at(nearness: f32) -> f32 {
    FAR_WIDTH + (1.0 - FAR_WIDTH) * nearness
}
