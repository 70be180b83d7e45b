use glam::{Vec2, vec2};

use super::patches::{BALL, SILENT_FULL_SCALE, ball_on_springs, hanging};
use crate::diagram::layers::{Apparatus, arrow};
use crate::diagram::single_patch::{PatchLesson, Picture, Setup};
use crate::diagram::{Align, Ink, Model, Pen, Rect, flip};
use crate::format;

const ARROW_METRES_PER_NEWTON: f32 = 0.055;

#[derive(Default)]
pub struct OneSpring;

impl PatchLesson for OneSpring {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("One spring", 1.0, 20.0, 1.0, &[Vec2::Y]);
        patch.damping = 0.55;
        patch.full_scale = SILENT_FULL_SCALE;
        Setup {
            handles: vec![hanging::handle()],
            readouts: vec![("Spring", Ink::Text), ("Length", Ink::Text), ("Force", Ink::Force)],
            ..Setup::silent(
                "A ball hangs from a coil spring. A dashed line marks the rest length, and an arrow shows the \
                 spring's force.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Picture {
        let view = hanging::view(stage);
        let height = model.centre(0, BALL).y;
        let force = model.force(0, BALL);

        let top = view.point(vec2(-0.34, 1.0));
        let foot = view.point(vec2(-0.34, 0.0));
        pen.dashed(&[foot, view.point(vec2(0.55, 0.0))], 1.5, Ink::Spring);
        pen.line(&[top + vec2(8.0, 0.0), top, foot, foot + vec2(8.0, 0.0)], 1.5, Ink::Spring);
        pen.text("rest length", top.midpoint(foot) - vec2(10.0, 0.0), Align::Right, Ink::Quiet);

        Apparatus::for_average(&model.patch, 0.15).draw(pen, view, model, 0);
        let tail = view.point(vec2(0.27, height));
        let span = flip(force) * ARROW_METRES_PER_NEWTON * view.scale;
        arrow(pen, tail, span, 7.0, Ink::Force);
        if span.length() > 24.0 {
            pen.text("force", tail + span / 2.0 + vec2(16.0, 0.0), Align::Left, Ink::Force);
        }

        let (state, way) = match height {
            ..-0.005 => ("Stretched", " up"),
            0.005.. => ("Squashed", " down"),
            _ => ("Relaxed", ""),
        };
        let newtons = format::number(force.length(), 1);
        let readouts = [state.into(), format::amount(1.0 - height, 2, "m"), format!("{newtons}\u{a0}N{way}")];
        let announcement =
            model.snapshot.gripped.then(|| format!("{state}. The force is {newtons} newtons{way}"));
        Picture { announcement, ..Picture::new(view, readouts) }
    }
}
