use glam::{Vec2, vec2};
use sproing_core::Mic;

use super::patches::{A3_STIFFNESS, BALL, GRAM, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, mic, orbit, scope};
use crate::diagram::single_patch::{Part, PartHandle, PatchLesson, Picture, Reach, Setup, Steps};
use crate::diagram::{Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, View, when};
use crate::format;

const ORBIT: f32 = 1.0;

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[Layer::Microphone]),
    Step::showing(&[Layer::Microphone]),
    Step::showing(&[Layer::Microphone, Layer::Wave]),
    Step::showing(&[Layer::Microphone, Layer::Wave, Layer::Readouts]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Microphone;

fn mic_handle() -> PartHandle {
    PartHandle::new(Part::Mic(0), "Microphone", Reach::circle(ORBIT))
        .with_hint("Move me")
        .in_layers(&[Layer::Microphone])
}

impl PatchLesson for Microphone {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("Microphone", GRAM, A3_STIFFNESS, 1.0, &[vec2(-0.78, 0.0)]);
        patch.mics.push(Mic::new("ball", [1.0, 1.0, 0.0]));
        patch.damping = 0.5;
        patch.full_scale = Some(0.62);
        Setup {
            steps: STEPS,
            handles: vec![ball_handle(Reach::either_way(vec2(0.4, 0.0)), vec2(0.36, 0.0)), mic_handle()],
            readouts: vec![("Angle to the motion", Ink::Text), ("Motion picked up", Ink::Wave)],
            ..Setup::sounding(
                "A ball that swings left and right, and a microphone on a circle round it. The ball's shadow on \
                 the line between them is the wave.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let panels = Panels::by_square(stage, layers, &[Layer::Wave]);
        let handle = mic_handle();
        let bearing = handle.part.bearing(model);
        let reach = if layers.has(Layer::Microphone) { Vec2::splat(1.2 * ORBIT) } else { vec2(0.9, 0.3) };
        let view = View::around(panels.scene, reach);
        Apparatus::for_average(&model.patch, 0.14).draw(pen, view, model, 0);
        if layers.has(Layer::Microphone) {
            orbit(pen, view, model, &handle);
            draw_shadow(pen, view, model, bearing);
            mic(pen, view, model, &handle, 0.09 * view.scale, Ink::Wave);
        }
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }

        let degrees = bearing.x.abs().min(1.0).acos().to_degrees();
        let percent = 100.0 * bearing.x.abs();
        let announcement = format!(
            "{}. The microphone is at {} degrees to the motion and picks up {} percent",
            model.state_in_words(true),
            format::number(degrees, 0),
            format::number(percent, 0),
        );
        let numbers = [
            ("picked-up", when(model.is_ringing(), percent)),
            ("angle", degrees),
            ("share", percent / 100.0),
        ];
        Picture {
            numbers: numbers.into(),
            announcement: Some(announcement),
            ..Picture::new(view, [format::amount(degrees, 0, "°"), format::amount(percent, 0, "%")])
        }
    }
}

/// The line that the microphone listens along, and the shadow on it of the ball and of its whole swing.
fn draw_shadow(pen: &Pen, view: View, model: &Model, bearing: Vec2) {
    pen.line(&[view.point(-0.62 * bearing), view.point(ORBIT * bearing)], 1.5, Ink::Wave);
    let shadow = |x: f32| view.point(vec2(x, 0.0).project_onto_normalized(bearing));
    let swing = model.displacements(0, BALL).map(|moved| moved.x);
    let ends = [swing.clone().fold(f32::MAX, f32::min), swing.fold(f32::MIN, f32::max)];
    pen.line(&ends.map(shadow), 7.0, Ink::Wave);
    let [x, ..] = model.sharp_pose(0)[BALL];
    pen.dashed(&[view.point(vec2(x, 0.0)), shadow(x)], 1.5, Ink::Text);
    pen.disc(shadow(x), 7.5, Ink::Card);
    pen.disc(shadow(x), 5.5, Ink::Wave);
}
