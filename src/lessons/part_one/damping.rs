use glam::{Vec2, vec2};
use sproing_core::dsp::doubled;

use super::energy::{BAR_PIXELS, Energy};
use super::patches::hanging;
use crate::diagram::layers::{Plot, pane, scope, target};
use crate::diagram::single_patch::{ControlId, PatchLesson, Picture, Setup, Slider, Steps};
use crate::diagram::{Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Unit, when};
use crate::format;

const PLOT_SECONDS: f32 = 4.0;
/// How long the task wants it to ring.
const TARGET_SECONDS: f32 = 2.0;

const STEPS: Steps = &[
    Step::showing(&[Layer::Graph]),
    Step::showing(&[Layer::Energy, Layer::SlowMotion]),
    Step::showing(&[Layer::Graph, Layer::Energy]).with(&[ControlId::Slider(0)]),
    Step::showing(&[Layer::Graph]),
    Step::showing(&[Layer::Graph, Layer::Readouts]).with(&[ControlId::Slider(0)]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Damping {
    energy: Energy,
    /// The width of the swing at each moment since the ball was let go.
    outline: Vec<Vec2>,
}

impl PatchLesson for Damping {
    fn setup(&self) -> Setup {
        Setup {
            steps: STEPS,
            handles: vec![hanging::handle()],
            sliders: vec![Slider {
                label: "Damping",
                ink: Ink::Loss,
                value_at: |position| 1000_f64.ln() / 16.0 * doubled(position / 8.0),
                last: 52,
                start: 8,
                unit: Unit { decimals: 1, ..Unit::PER_SECOND },
                apply: |patch, rate| patch.damping = rate,
            }],
            readouts: vec![("Rings for", Ink::Wave), ("Energy lost", Ink::Loss)],
            ..Setup::sounding(
                "A ball on a spring, beside the outline of its dying swing and a bar that divides its energy \
                 between spring, motion and heat.",
                hanging::patch("Damping", 8.0),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        self.follow(model);
        let (upper, bar) = if layers.has(Layer::Energy) { stage.above(BAR_PIXELS) } else { (stage, stage) };
        let panels = Panels::beside(upper, 0.3, layers, &[Layer::Graph, Layer::Wave]);
        let view = hanging::stand(pen, panels.scene);
        hanging::LOOK.draw(pen, view, model, 0);
        if let Some(rect) = panels.of(Layer::Graph) {
            self.draw_outline(pen, rect, layers, model);
        }
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }
        let [.., lost] = self.energy.shares(model);
        if layers.has(Layer::Energy) {
            self.energy.draw(pen, bar, model);
        }

        let seconds = 1000_f32.ln() / model.patch.damping as f32;
        let numbers = [("rings-for", when(model.is_ringing(), seconds)), ("time", seconds)];
        let decimals = match seconds {
            ..1.0 => 2,
            ..100.0 => 1,
            _ => 0,
        };
        let seconds = format::number(seconds, decimals);
        let announcement = model
            .is_ringing()
            .then(|| format!("{}, for {seconds} seconds", format::ringing_at(model.heard_hz(0))));
        let readouts = [format!("{seconds}\u{a0}s"), format::amount(100.0 * lost, 0, "%")];
        Picture { announcement, ..Picture::new(view, readouts).with_numbers(&numbers) }
    }
}

impl Damping {
    fn follow(&mut self, model: &Model) {
        if self.energy.follow(model) {
            self.outline.clear();
        }
        let seconds = self.energy.seconds_since_release(model);
        let is_due = self.outline.last().is_none_or(|last| seconds > last.x + 0.005);
        if model.snapshot.is_moving() && seconds <= PLOT_SECONDS && is_due {
            self.outline.push(vec2(seconds, self.energy.amplitude(model)));
        }
    }

    /// What has happened is solid. What the present damping promises is dashed.
    fn draw_outline(&self, pen: &Pen, rect: Rect, layers: Layers, model: &Model) {
        let room = pane(pen, rect, "Amplitude", Ink::Wave);
        let plot = Plot::new(room, vec2(0.0, -hanging::PULL), vec2(PLOT_SECONDS, hanging::PULL));
        plot.axis(pen, 1.0, "s");
        plot.level(pen, 0.0);
        let from = match self.outline[..] {
            [.., latest] if model.snapshot.is_moving() => latest,
            [first, ..] => vec2(0.0, first.y),
            [] => vec2(0.0, 0.8 * hanging::PULL),
        };
        let first = self.outline.first().unwrap_or(&from).y;
        let upper_edge = plot.points(pen, ["Time (s)", "Amplitude (m)"], &self.outline);
        let lower_edge: Vec<Vec2> = self.outline.iter().map(|point| plot.at(point.x, -point.y)).collect();
        for (side, edge) in [(1.0, upper_edge), (-1.0, lower_edge)] {
            if layers.has(Layer::Target) {
                target::line(
                    pen,
                    &plot.curve(0.0, |time| side * first * 0.001_f32.powf(time / TARGET_SECONDS)),
                );
            }
            let promised =
                |time: f32| side * from.y * (-(model.patch.damping as f32) * (time - from.x)).exp();
            pen.dashed(&plot.curve(from.x, promised), 1.5, Ink::Wave.faded(0.75));
            plot.area(pen, &edge, 0.0, Ink::Wave);
        }
    }
}
