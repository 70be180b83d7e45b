use glam::{Vec2, vec2};
use sproing_core::Mic;

use super::patches::{A3_STIFFNESS, BALL, GRAM, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, mic, orbit, scope};
use crate::diagram::single_patch::{Part, PartHandle, PatchLesson, Picture, Reach, Setup};
use crate::diagram::{Ink, Model, Pen, Rect, View};
use crate::format;

const ORBIT: f32 = 1.0;

#[derive(Default)]
pub struct Microphone;

fn mic_handle() -> PartHandle {
    PartHandle::new(Part::Mic(0), "Microphone", Reach::circle(ORBIT)).with_hint("Move me")
}

impl PatchLesson for Microphone {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("Microphone", GRAM, A3_STIFFNESS, 1.0, &[vec2(-0.78, 0.0)]);
        patch.mics.push(Mic::new("ball", [1.0, 1.0, 0.0]));
        patch.damping = 0.5;
        patch.full_scale = Some(0.62);
        Setup {
            handles: vec![ball_handle(Reach::either_way(vec2(0.4, 0.0)), vec2(0.36, 0.0)), mic_handle()],
            readouts: vec![("Angle to the motion", Ink::Text), ("Motion picked up", Ink::Wave)],
            ..Setup::sounding(
                "A ball that swings left and right, and a microphone on a circle round it. The ball's shadow on \
                 the line between them is the wave.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Picture {
        let (scene, strip) = stage.above(if stage.is_wide() { 76.0 } else { 56.0 });
        let view = View::around(scene, Vec2::splat(1.2 * ORBIT));
        let handle = mic_handle();
        let bearing = handle.part.bearing(model);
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

        let degrees = bearing.x.abs().min(1.0).acos().to_degrees();
        let percent = 100.0 * bearing.x.abs();
        let announcement = format!(
            "{}. The microphone is at {} degrees to the motion and picks up {} percent",
            model.state_in_words(true),
            format::number(degrees, 0),
            format::number(percent, 0),
        );
        Picture {
            announcement: Some(announcement),
            ..Picture::new(view, [format::amount(degrees, 0, "°"), format::amount(percent, 0, "%")])
        }
    }
}
