use glam::{Vec2, vec2};
use sproing_core::Mic;

use super::rigs::{A3_STIFFNESS, BALL, GRAM, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, mic, orbit, scope};
use crate::diagram::{Drawn, Handle, Ink, Lesson, Model, Part, Pen, Reach, Rect, Spec, View};
use crate::format;

const ORBIT: f32 = 1.0;

#[derive(Default)]
pub struct Microphone;

fn mic_handle() -> Handle {
    Handle::new(Part::Mic(0), "Microphone", Reach::circle(ORBIT)).hinting("Move me")
}

impl Lesson for Microphone {
    fn spec(&self) -> Spec {
        let mut patch = ball_on_springs("Microphone", GRAM, A3_STIFFNESS, 1.0, &[vec2(-0.78, 0.0)]);
        patch.mics.push(Mic::new("ball", [1.0, 1.0, 0.0]));
        (patch.damping, patch.full_scale) = (0.5, Some(0.62));
        Spec {
            handles: vec![ball_handle(Reach::either_way(vec2(0.4, 0.0)), vec2(0.36, 0.0)), mic_handle()],
            readouts: vec![("Angle to the motion", Ink::Text), ("Motion picked up", Ink::Wave)],
            ..Spec::sounding(
                "A ball that swings left and right, and a microphone on a circle round it. The ball's shadow on \
                 the line between them is the wave.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Drawn {
        let (scene, strip) = stage.above(if stage.is_wide() { 76.0 } else { 56.0 });
        let view = View::around(scene, Vec2::splat(1.2 * ORBIT));
        let (handle, bearing) = (mic_handle(), model.bearing(Part::Mic(0)));
        orbit(pen, view, model, &handle);
        Apparatus::for_average(&model.patch, 0.115).draw(pen, view, model, 0);
        pen.line(&[view.point(-0.62 * bearing), view.point(ORBIT * bearing)], 1.5, Ink::Wave);

        let swing = model.displacements(0, BALL).map(|moved| moved.x);
        let ends =
            [swing.clone().fold(f32::MAX, f32::min), swing.fold(f32::MIN, f32::max)].map(|x| vec2(x, 0.0));
        let shadows = ends.map(|end| view.point(end.project_onto_normalized(bearing)));
        pen.line(&shadows, 7.0, Ink::Wave);
        for (end, shadow) in ends.into_iter().zip(shadows) {
            pen.dashed(&[view.point(end), shadow], 1.5, Ink::Text);
            pen.disc(shadow, 7.5, Ink::Card);
            pen.disc(shadow, 5.5, Ink::Wave);
        }
        mic(pen, view, model, &handle, 0.075 * view.scale, Ink::Wave);
        scope(pen, strip, model);

        let (degrees, percent) = (bearing.x.abs().min(1.0).acos().to_degrees(), 100.0 * bearing.x.abs());
        let says = format!(
            "{}. The microphone is at {} degrees to the motion and picks up {} percent",
            model.state_in_words(true),
            format::number(degrees, 0),
            format::number(percent, 0),
        );
        Drawn {
            says: Some(says),
            ..Drawn::new(view, [format::amount(degrees, 0, "°"), format::amount(percent, 0, "%")])
        }
    }
}
