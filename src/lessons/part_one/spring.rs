use glam::{Vec2, vec2};

use super::energy::{BAR_PIXELS, Energy};
use super::height_trace::HeightTrace;
use super::patches::{BALL, SILENT_FULL_SCALE, ball_on_springs, hanging};
use crate::diagram::layers::{Apparatus, arrow, target};
use crate::diagram::single_patch::{PatchLesson, Picture, Setup, Steps};
use crate::diagram::{Align, Demonstration, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, View, flip};
use crate::format;

const ARROW_METRES_PER_NEWTON: f32 = 0.055;

/// The height that the task wants the first crest to have.
const TARGET_METRES: f32 = 0.17;

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[Layer::Marks]),
    Step::showing(&[Layer::Marks, Layer::Forces, Layer::Readouts])
        .demonstrating(Demonstration::Hold(vec2(0.0, -3.0))),
    Step::showing(&[Layer::Marks, Layer::Forces, Layer::Energy]).demonstrating(Demonstration::Tap),
    Step::showing(&[Layer::Marks]),
    Step::showing(&[Layer::Graph]).demonstrating(Demonstration::Tap),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct OneSpring {
    energy: Energy,
    trace: HeightTrace,
}

impl PatchLesson for OneSpring {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("One spring", 1.0, 20.0, 1.0, &[Vec2::Y]);
        patch.damping = 0.55;
        patch.full_scale = SILENT_FULL_SCALE;
        Setup {
            steps: STEPS,
            handles: vec![hanging::handle()],
            readouts: vec![("Spring", Ink::Text), ("Length", Ink::Text), ("Force", Ink::Force)],
            ..Setup::silent(
                "A ball hangs from a coil spring. A dashed line marks the rest length, and an arrow shows the \
                 spring's force.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        if self.energy.follow(model) {
            self.trace.clear();
        }
        self.trace.follow(self.energy.seconds_since_release(model), model);
        let mut upper = stage;
        if layers.has(Layer::Energy) {
            let bar;
            (upper, bar) = stage.above(BAR_PIXELS);
            self.energy.draw(pen, bar, model);
        }
        let panels = Panels::beside(upper, 0.46, layers, &[Layer::Graph]);
        let view = hanging::stand(pen, panels.scene);
        let height = model.centre(0, BALL).y;
        let force = model.force(0, BALL);
        if layers.has(Layer::Marks) {
            draw_rest_length(pen, view, panels.scene);
        }
        if layers.has(Layer::Target) {
            target::line(pen, &[-0.25, 0.4].map(|x| view.point(vec2(x, TARGET_METRES))));
        }
        Apparatus::for_average(&model.patch, hanging::LOOK.radius).draw(pen, view, model, 0);
        if layers.has(Layer::Forces) {
            let tail = view.point(vec2(0.28, height));
            let span = flip(force) * ARROW_METRES_PER_NEWTON * view.scale;
            arrow(pen, tail, span, 8.0, Ink::Force);
            if span.length() > 24.0 && panels.scene.at(1.0, 0.0).x - tail.x > 50.0 {
                pen.text("force", tail + span / 2.0 + vec2(16.0, 0.0), Align::Left, Ink::Force);
            }
        }
        if let Some(rect) = panels.of(Layer::Graph) {
            self.trace.draw(pen, rect);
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
        let crest = self.trace.crests().first().map_or(f32::NAN, |crest| 100.0 * crest.y);
        let numbers = [("first-crest", crest), ("stretch", -height), ("force", -force.y)];
        Picture { announcement, ..Picture::new(view, readouts).with_numbers(&numbers) }
    }
}

fn draw_rest_length(pen: &Pen, view: View, scene: Rect) {
    let [top, foot] = [1.0, 0.0].map(|y| view.point(vec2(-0.26, y)));
    pen.dashed(&[foot.with_x(scene.corner.x), foot.with_x(scene.at(1.0, 0.0).x)], 1.5, Ink::Spring);
    pen.line(&[top + vec2(8.0, 0.0), top, foot, foot + vec2(8.0, 0.0)], 1.5, Ink::Spring);
    pen.turned(top.midpoint(foot) - vec2(12.0, 0.0), Vec2::NEG_Y, || {
        pen.text("rest length", Vec2::ZERO, Align::Centre, Ink::Spring);
    });
}
