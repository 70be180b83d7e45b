use glam::{Vec2, vec2};

use super::framing::{Framing, draw_squares};
use super::patches::{BALL, SILENT_FULL_SCALE, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, target};
use crate::diagram::single_patch::{Part, PartHandle, PatchLesson, Picture, Reach, Setup, Steps};
use crate::diagram::{Demonstration, Ink, Layer, Layers, Model, Pen, Rect, Step, View, when};

const ANCHORS: [Vec2; 2] = [vec2(-1.0, 0.0), vec2(1.0, 0.0)];
/// How far from the middle anything can be dragged.
const FIELD: Vec2 = vec2(1.06, 0.8);
const TRAIL_SECONDS: f32 = 7.0;
const FADES: u8 = 4;
const REST_LENGTH: f32 = 0.55;
/// Where the task wants the ball to rest.
const TARGET: Vec2 = vec2(0.0, 0.5);

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[Layer::Anchors]),
    Step::showing(&[Layer::Anchors, Layer::Trail]).demonstrating(Demonstration::Tap),
    Step::showing(&[Layer::Anchors, Layer::Trail]).demonstrating(Demonstration::Tap),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct TwoDimensions {
    /// When the mass was where.
    trail: Vec<(f32, Vec2)>,
    framing: Framing,
}

impl PatchLesson for TwoDimensions {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("Two dimensions", 1.0, 14.0, REST_LENGTH.into(), &ANCHORS);
        patch.damping = 0.22;
        patch.full_scale = SILENT_FULL_SCALE;
        let anchor = |index: usize, label, lift| {
            let reach = Reach::Box { low: -FIELD - ANCHORS[index - 1], high: FIELD - ANCHORS[index - 1] };
            PartHandle::new(Part::Anchor { index, tap: vec2(0.0, lift) }, label, reach)
                .in_layers(&[Layer::Anchors])
        };
        Setup {
            steps: STEPS,
            handles: vec![
                ball_handle(Reach::either_way(FIELD), vec2(0.6, -0.7)),
                anchor(1, "Left anchor", 0.55).with_hint("Move me"),
                anchor(2, "Right anchor", -0.55),
            ],
            ..Setup::silent(
                "A ball between two stretched springs, free to move in any direction. It leaves a fading trail. \
                 The anchors can be moved too.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let view = View::around(stage, self.framing.reach(FIELD, model, BALL) + 0.15);
        draw_squares(pen, view, stage);
        self.trail.retain(|(time, _)| model.snapshot.is_moving() && model.seconds - time < TRAIL_SECONDS);
        self.trail.push((model.seconds, model.centre(0, BALL).truncate()));

        // Ever shorter strokes on top of each other fade it towards its old end.
        let points: Vec<Vec2> = self.trail.iter().map(|&(_, place)| view.point(place)).collect();
        let fades = if layers.has(Layer::Trail) { FADES } else { 0 };
        for fade in 1..=fades {
            let age = TRAIL_SECONDS * (f32::from(fade) / f32::from(FADES)).powf(1.4);
            let start = self.trail.partition_point(|(time, _)| model.seconds - time > age);
            pen.line(&points[start..], 3.0, Ink::Wave.faded(0.3));
        }
        if layers.has(Layer::Target) {
            target::ring(pen, view.point(TARGET), 0.2 * view.scale);
        }
        Apparatus::for_average(&model.patch, 0.15).draw(pen, view, model, 0);

        // Two equal springs balance half way between their anchors, as long as they are taut.
        let [ball, left, right] =
            [BALL, 1, 2].map(|mass| (model.rest[mass] + model.centre(0, mass)).truncate());
        let is_taut = left.distance(right) > 2.0 * REST_LENGTH;
        Picture::new(view, []).with_numbers(&[
            ("miss", when(is_taut, 100.0 * left.midpoint(right).distance(TARGET))),
            ("length", ball.distance(left)),
            ("force", model.force(0, BALL).dot((left - ball).normalize_or_zero())),
        ])
    }
}
