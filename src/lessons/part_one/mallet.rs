use glam::{Vec2, vec2};
use sproing_core::Mallet;

use super::patches::{BALL, SILENT_FULL_SCALE, ball_handle, ball_on_springs};
use crate::diagram::layers::{Apparatus, mallet, orbit, target};
use crate::diagram::single_patch::{ControlId, Part, PartHandle, PatchLesson, Picture, Reach, Setup, Steps};
use crate::diagram::{Ink, Layer, Layers, Model, Pen, Rect, Step, View};
use crate::format;

/// About the most that the mallet's force reaches.
const PEAK_NEWTONS: f32 = 11.0;
/// Where the task wants the ball to be sent.
const TARGET: Vec2 = vec2(0.26, 0.26);

const STEPS: Steps = &[
    Step::showing(&[]).with(&[ControlId::Strike]),
    Step::showing(&[Layer::Readouts]).with(&[ControlId::Strike]),
    Step::showing(&[Layer::Marks]).with(&[ControlId::Strike]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct OneMallet {
    strikes: u32,
    /// The nearest that the ball has come to the target since it was struck, unless it has been held since.
    miss: Option<f32>,
}

fn mallet_handle() -> PartHandle {
    PartHandle::new(Part::Mallet(0), "Mallet", Reach::circle(0.78))
        .with_hint("Aim me")
        .in_layers(&[Layer::Marks])
}

impl PatchLesson for OneMallet {
    fn setup(&self) -> Setup {
        // Three equal springs resist alike in every direction, so the mass goes the way it is pushed.
        let anchors = [90_f32, 210.0, 330.0].map(|degrees| 1.08 * Vec2::from_angle(degrees.to_radians()));
        let mut patch = ball_on_springs("Mallet", 1.0, 6.0, 0.12, &anchors);
        let mut head = Mallet::new("ball", [1.0, 0.0, 0.0]);
        head.hardness = 0.5;
        head.impulse = Some(1.85);
        patch.exciters.push(head.into());
        patch.damping = 0.3;
        patch.full_scale = SILENT_FULL_SCALE;
        Setup {
            steps: STEPS,
            handles: vec![
                mallet_handle(),
                PartHandle { hint: None, ..ball_handle(Reach::Disc(0.5), vec2(0.0, -0.4)) },
            ],
            has_strike_button: true,
            readouts: vec![("Mallet’s force", Ink::MalletText), ("Pushing towards", Ink::Text)],
            ..Setup::silent(
                "A ball held by three springs, and a mallet on a circle round it. The mallet pushes the ball away \
                 from itself without touching it.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let view = View::fit(stage, vec2(-1.06, -0.92), vec2(1.06, 1.18));
        let handle = mallet_handle();
        let force = model.snapshot.force_now;
        if layers.has(Layer::Marks) {
            orbit(pen, view, model, &handle);
        }
        pen.ring(view.point(model.rest[BALL].truncate()), 3.0, 1.5, Ink::Spring);
        if layers.has(Layer::Target) {
            target::ring(pen, view.point(TARGET), 0.17 * view.scale);
        }
        Apparatus::for_average(&model.patch, 0.14).draw(pen, view, model, 0);
        mallet(pen, view, model, &handle, 0.1 * view.scale, force / PEAK_NEWTONS);

        let distance = model.centre(0, BALL).truncate().distance(TARGET);
        let is_struck = std::mem::replace(&mut self.strikes, model.snapshot.strikes) < model.snapshot.strikes;
        self.miss = match self.miss {
            _ if model.snapshot.gripped => None,
            _ if is_struck => Some(distance),
            miss => miss.map(|miss| miss.min(distance)),
        };
        let push = -handle.part.bearing(model);
        let miss = 100.0 * self.miss.unwrap_or(f32::NAN);
        let numbers = [("miss", miss), ("force", force), ("right", push.x), ("up", push.y)];

        let hours = push.angle_to(Vec2::Y).to_degrees() / 30.0;
        let towards = format!("{} o’clock", (hours.round() as i32 + 11).rem_euclid(12) + 1);
        let announcement = format!("{}. The mallet pushes towards {towards}", model.state_in_words(false));
        Picture {
            numbers: numbers.into(),
            announcement: Some(announcement),
            ..Picture::new(view, [format::amount(force, 1, "N"), towards])
        }
    }
}
