use glam::{Vec2, Vec3, vec2};
use sproing_core::Mic;

use super::patches::{BALL, GRAM, ball_handle, ball_on_springs};
use super::swing_timer::{GENTLE_HZ, SwingTimer, semitones};
use crate::diagram::layers::{Apparatus, Plot, pane, scope, target};
use crate::diagram::single_patch::{PatchLesson, Picture, Reach, Setup, Steps};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, View};
use crate::format;

/// Just short of three semitones.
const PULL: f32 = 0.68;
const PLOT_SECONDS: f32 = 3.0;

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[Layer::Pitch]),
    Step::showing(&[Layer::Graph]),
    Step::showing(&[Layer::Graph, Layer::Pitch, Layer::Readouts]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Nonlinearity {
    swings: SwingTimer,
}

impl PatchLesson for Nonlinearity {
    fn setup(&self) -> Setup {
        let mut patch = ball_on_springs("Nonlinearity", GRAM, 3821.5108, 0.75, &[Vec2::NEG_X, Vec2::X]);
        patch.mics.push(Mic::new("ball", [0.0, 1.0, 0.0]));
        patch.damping = 0.7;
        patch.full_scale = Some(1.2);
        Setup {
            steps: STEPS,
            handles: vec![ball_handle(Reach::either_way(vec2(0.0, PULL)), vec2(0.0, 0.58))],
            readouts: vec![
                ("Started at", Ink::Text),
                ("Pitch now", Ink::Wave),
                ("Semitones high", Ink::Text),
            ],
            ..Setup::sounding(
                "A ball between two taut, level springs, to be pulled up or down. One graph shows its pitch over \
                 time; another shows the force on it curving away from a straight line.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        if model.snapshot.gripped {
            self.swings = SwingTimer::default();
        } else {
            self.swings.follow(&model.tape);
        }
        let panels = Panels::under(stage, 0.38, layers, &[Layer::Pitch, Layer::Graph]);
        let upper = Panels::beside(panels.scene, 0.66, layers, &[Layer::Wave]);
        let view = View::around(upper.scene, vec2(1.12, PULL + 0.14));
        Apparatus::for_average(&model.patch, 0.14).draw(pen, view, model, 0);
        if let Some(rect) = panels.of(Layer::Pitch) {
            self.draw_pitch(pen, rect, layers);
        }
        if let Some(rect) = panels.of(Layer::Graph) {
            draw_force(pen, rect, model);
        }
        if let Some(rect) = upper.of(Layer::Wave) {
            scope(pen, rect, model);
        }

        let first = self.swings.starting_hz().unwrap_or(GENTLE_HZ);
        let latest = self.swings.pitches.last().map_or(GENTLE_HZ, |pitch| pitch.y);
        let heard = |hz: f32| {
            if self.swings.pitches.is_empty() {
                "–".into()
            } else {
                format::hertz(hz * model.snapshot.slow_motion)
            }
        };
        let announcement = (model.is_blurred(0) && !self.swings.pitches.is_empty()).then(|| {
            format!(
                "Started {} semitones high, and sinking to 220 hertz",
                format::number(semitones(first), 1)
            )
        });
        let start = self.swings.starting_hz().map_or(f32::NAN, semitones);
        let height = widest_height(model);
        Picture {
            numbers: vec![("start", start), ("height", height), ("force", -pull_back(model, height))],
            announcement,
            ..Picture::new(view, [heard(first), heard(latest), format::number(semitones(latest), 2)])
        }
    }
}

impl Nonlinearity {
    fn draw_pitch(&self, pen: &Pen, rect: Rect, layers: Layers) {
        let room = pane(pen, rect, "Pitch over time", Ink::Wave).inset(24.0, 2.0, 0.0, 0.0);
        let plot = Plot::new(room, vec2(0.0, -0.2), vec2(PLOT_SECONDS, 3.1));
        plot.axis(pen, 1.0, "s");
        for (above, name) in [(0.0, "A"), (1.0, "A♯"), (2.0, "B"), (3.0, "C")] {
            plot.level(pen, above);
            if plot.rect.size.y > 45.0 || matches!(name, "A" | "C") {
                pen.text(name, plot.at(0.0, above) - vec2(24.0, 0.0), Align::Left, Ink::Quiet);
            }
        }
        if layers.has(Layer::Target) {
            target::line(pen, &[0.0, 0.2 * PLOT_SECONDS].map(|time| plot.at(time, 2.0)));
        }
        let shown =
            &self.swings.pitches[..self.swings.pitches.partition_point(|pitch| pitch.x < PLOT_SECONDS)];
        let points: Vec<Vec2> = shown.iter().map(|pitch| plot.at(pitch.x, semitones(pitch.y))).collect();
        let axes = ["Time (s)", "Pitch (Hz)"];
        pen.offer(axes, plot.rect, &mut shown.iter().zip(&points).map(|(&pitch, &point)| [pitch, point]));
        pen.line(&points, 2.5, Ink::Wave);
        if let Some(&latest) = points.last() {
            pen.disc(latest, 4.0, Ink::Wave);
        }
    }
}

/// The net force towards the middle, if the ball were at this height.
fn pull_back(model: &Model, height: f32) -> f32 {
    let raised = |mass| if mass == BALL { height * Vec3::Y } else { Vec3::ZERO };
    -(model.force_when(0, BALL, raised) + model.force_when(1, BALL, raised)).y
}

fn widest_height(model: &Model) -> f32 {
    model.displacements(0, BALL).map(|moved| moved.y.abs()).fold(0.0, f32::max)
}

fn draw_force(pen: &Pen, rect: Rect, model: &Model) {
    let pull_back = |height: f32| pull_back(model, height);
    let plot = Plot::new(
        pane(pen, rect, "Force against pull", Ink::NetText),
        Vec2::ZERO,
        vec2(PULL, pull_back(PULL)),
    );
    plot.mark(pen, 0.0, "0");
    plot.mark(pen, PULL, "full pull");
    plot.level(pen, 0.0);
    let straight = |height: f32| height * pull_back(0.01) / 0.01;
    pen.dashed(&plot.curve(0.0, straight), 1.5, Ink::Quiet);
    pen.text("straight", plot.at(PULL, 0.62 * straight(PULL)) + vec2(-3.0, 8.0), Align::Right, Ink::Quiet);
    pen.line(&plot.points(pen, ["Pull (m)", "Force (N)"], &plot.sample(0.0, &pull_back)), 2.5, Ink::Net);
    let height = widest_height(model);
    pen.disc(plot.at(height, pull_back(height)), 5.0, Ink::Mass);
}
