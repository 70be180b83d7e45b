//! The room from above.

use std::f32::consts::PI;

use glam::{Vec2, vec2};
use sproing_core::solids::placing;

use super::floor_plan::FloorPlan;
use super::model::{Listener, OBJECTS, ROOM, SPACING, Shape, in_3d, place};
use super::rain::{Ball, FALL_SECONDS};
use crate::diagram::{Align, Ink, Model, Pen, Rect};
use crate::format;
use crate::lessons::part_two::finishes::FINISHES;

/// From the listener's head to the knob that turns it.
const NOSE_PIXELS: f32 = 50.0;

/// Where the room is on the canvas.
#[derive(Clone, Copy, Default)]
pub struct RoomView(pub Rect);

impl RoomView {
    pub fn point(self, metres: Vec2) -> Vec2 {
        self.0.corner + self.0.size * metres / ROOM
    }

    pub fn metres(self, point: Vec2) -> Vec2 {
        (point - self.0.corner) / self.0.size * ROOM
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
                self.point(metres).clamp(self.0.corner, self.0.at(1.0, 1.0))
            };
            pen.shape(&(-LAST_STEP..=LAST_STEP).map(edge).collect::<Vec<_>>(), Ink::Mass.faded(0.1));
        }
    }

    pub fn draw_objects(
        self,
        pen: &Pen,
        plans: &[FloorPlan],
        model: &Model,
        listener: Listener,
        has_detail: bool,
    ) {
        let size = (self.0.size / ROOM * SPACING - vec2(20.0, 26.0)).min_element().min(70.0) * 0.88;
        for (object, plan) in plans.iter().enumerate() {
            let centre = self.point(place(object));
            let awake = model.snapshot.scene.objects.get(object).filter(|state| state.loudness > 0.0);
            if let Some(state) = awake {
                let glow = (1.0 + state.loudness.log10() / 3.5).clamp(0.05, 1.0);
                pen.disc(centre, size * (0.56 + 0.24 * glow), Ink::Force.faded(0.26 * glow));
            }
            draw_body(pen, object, plan, centre, size, if awake.is_some() { 0.9 } else { 0.45 });

            // An object that sleeps shows the mesh that it would wake with.
            let level = match awake {
                Some(state) => state.level,
                None if has_detail => {
                    placing::regard(in_3d(place(object) - listener.position), in_3d(listener.facing), 2).1
                }
                None => 0,
            };
            let mesh = &plan.meshes[level];
            let lines: Vec<_> = mesh.lines.iter().map(|ends| ends.map(|end| centre + size * end)).collect();
            let width = if mesh.tetrahedra > 100 { 0.6 } else { 1.0 };
            let opacity = if awake.is_some() { 0.8 } else { 0.4 };
            pen.lines(lines.iter().map(|line| &line[..]), width, Ink::Text.faded(opacity));

            let (label, ink) = match awake {
                Some(state) => {
                    (format!("{} at {}k/s", mesh.tetrahedra, format::number(state.hz / 1000.0, 0)), Ink::Text)
                }
                None => (format!("{}, asleep", mesh.tetrahedra), Ink::Quiet),
            };
            pen.text(&label, centre + vec2(0.0, size / 2.0 + 12.0), Align::Centre, ink);
        }
    }

    pub fn draw_ball(self, pen: &Pen, ball: &Ball) {
        let height = 1.0 - (1.0 - ball.seconds_left / FALL_SECONDS).powi(2);
        let spot = self.point(place(ball.object));
        pen.disc(spot, 5.0 + 5.0 * height, Ink::Text.faded(0.3 * (1.0 - height)));
        pen.ball(spot + vec2(-16.0, -26.0) * height, 5.0 + 7.0 * height, 4.0 * (1.0 - height));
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

fn draw_body(pen: &Pen, object: usize, plan: &FloorPlan, centre: Vec2, size: f32, opacity: f32) {
    let faces = plan.faces.iter().map(|corners| corners.map(|corner| centre + size * corner));
    pen.tinted(faces, FINISHES[OBJECTS[object].material as usize].colour, opacity);
    // From above, a bowl and a bell would both be plain discs.
    match OBJECTS[object].shape {
        Shape::Bowl => pen.disc(centre, 0.4 * size, Ink::Pane.faded(0.5)),
        Shape::Bell => {
            pen.disc(centre, 0.27 * size, Ink::Pane.faded(0.4));
            pen.disc(centre, 0.08 * size, Ink::Pane.faded(0.4));
        }
        _ => {}
    }
}
