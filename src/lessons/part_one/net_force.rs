use glam::{Vec2, vec2};

use super::framing::{Framing, draw_squares};
use super::patches::{BALL, SILENT_FULL_SCALE, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, arrow, target};
use crate::diagram::single_patch::{PatchLesson, Picture, Reach, Setup, Steps};
use crate::diagram::{Align, Demonstration, Ink, Layer, Layers, Model, Pen, Rect, Step, View, flip, when};
use crate::format;

const ARROW_METRES_PER_NEWTON: f32 = 0.105;
/// The net force that the task asks for, in newtons.
const TARGET: Vec2 = vec2(6.0, -5.0);

const STEPS: Steps = &[
    Step::showing(&[Layer::Forces]),
    Step::showing(&[Layer::Forces]).demonstrating(Demonstration::Hold(vec2(0.0, -4.0))),
    Step::showing(&[Layer::Forces, Layer::NetForce]).demonstrating(Demonstration::Hold(vec2(0.0, -4.0))),
    Step::showing(&[Layer::Forces, Layer::NetForce, Layer::Marks, Layer::Readouts])
        .demonstrating(Demonstration::Hold(vec2(2.0, -4.0))),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct NetForce {
    framing: Framing,
}

impl PatchLesson for NetForce {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("Net force", 1.0, 12.0, 0.5, &[Vec2::NEG_X, Vec2::X]);
        patch.damping = 0.4;
        patch.full_scale = SILENT_FULL_SCALE;
        Setup {
            steps: STEPS,
            handles: vec![ball_handle(Reach::either_way(vec2(0.55, 0.72)), vec2(0.3, -0.6))],
            slow_hz: Some(0.11),
            readouts: vec![
                ("Left spring", Ink::Force),
                ("Right spring", Ink::Force),
                ("Net force", Ink::NetText),
            ],
            ..Setup::silent(
                "A ball between two stretched springs. A thin arrow shows the pull of each, and a thick one \
                 their sum.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let view = View::around(stage, self.framing.reach(vec2(0.98, 0.72), model, BALL) + 0.16);
        draw_squares(pen, view, stage);
        Apparatus::for_average(&model.patch, 0.12).draw(pen, view, model, 0);

        let left = model.force(0, BALL);
        let right = model.force(1, BALL);
        let ball = view.point(model.centre(0, BALL).truncate());
        let span = |force: Vec2| flip(force) * ARROW_METRES_PER_NEWTON * view.scale;
        let net = span(left + right);
        if layers.has(Layer::Marks) && net.length() > 6.0 {
            pen.dashed(&[ball + span(left), ball + net, ball + span(right)], 1.5, Ink::Force.faded(0.8));
        }
        if layers.has(Layer::Target) {
            target::line(pen, &[ball, ball + span(TARGET)]);
            target::ring(pen, ball + span(TARGET), 0.09 * view.scale);
        }
        for force in [left, right] {
            arrow(pen, ball, span(force), 7.0, Ink::Force);
        }
        if layers.has(Layer::NetForce) {
            arrow(pen, ball, net, 11.0, Ink::Net);
            if net.length() > 40.0 {
                pen.text("net force", ball + net + vec2(16.0, -4.0), Align::Left, Ink::NetText);
            }
        }

        let numbers = [
            ("miss", when(model.snapshot.gripped, (left + right).distance(TARGET))),
            ("left-up", left.y),
            ("right-up", right.y),
            ("net-up", (left + right).y),
        ];
        let [left, right, net] = [left, right, left + right].map(|force| format::number(force.length(), 1));
        let announcement = model
            .snapshot
            .gripped
            .then(|| format!("The springs pull with {left} and {right} newtons. The net force is {net}"));
        Picture {
            announcement,
            ..Picture::new(view, [left, right, net].map(|newtons| format!("{newtons}\u{a0}N")))
                .with_numbers(&numbers)
        }
    }
}
