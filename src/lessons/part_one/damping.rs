use glam::{Vec2, vec2};

use super::patches::{A3_STIFFNESS, BALL, hanging};
use crate::diagram::layers::{Plot, pane, scope};
use crate::diagram::single_patch::{ControlId, PatchLesson, Picture, Setup, Slider, Steps};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Unit};
use crate::format;

const PLOT_SECONDS: f32 = 4.0;

const STEPS: Steps = &[
    Step::showing(&[Layer::Graph]),
    Step::showing(&[Layer::Energy, Layer::SlowMotion]),
    Step::showing(&[Layer::Graph, Layer::Energy]).with(&[ControlId::Slider(0)]),
    Step::showing(&[Layer::Graph, Layer::Readouts]).with(&[ControlId::Slider(0)]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct Damping {
    /// The energy that the latest pull put in.
    given: f32,
    /// The voice's clock when it was let go.
    released: f64,
    /// The width of the swing at each moment since.
    outline: Vec<Vec2>,
    last_energy: f32,
}

impl PatchLesson for Damping {
    fn setup(&self) -> Setup {
        Setup {
            steps: STEPS,
            handles: vec![hanging::handle()],
            sliders: vec![Slider {
                label: "Damping",
                ink: Ink::Loss,
                value_at: |position| 1000_f64.ln() / 16.0 * (position / 8.0).exp2(),
                last: 52,
                start: 8,
                unit: Unit { decimals: 1, ..Unit::PER_SECOND },
                apply: |patch, rate| patch.damping = rate,
            }],
            readouts: vec![("Rings for", Ink::Wave), ("Energy lost", Ink::Loss)],
            ..Setup::sounding(
                "A ball on a spring, beside the outline of its dying swing and a bar that divides its energy \
                 between spring, motion and loss.",
                hanging::patch("Damping", 8.0),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        self.follow(model);
        let (upper, bar) = if layers.has(Layer::Energy) { stage.above(48.0) } else { (stage, stage) };
        let panels = Panels::beside(upper, 0.3, layers, &[Layer::Graph, Layer::Wave]);
        let view = hanging::stand(pen, panels.scene);
        hanging::LOOK.draw(pen, view, model, 0);
        if let Some(rect) = panels.of(Layer::Graph) {
            self.draw_outline(pen, rect, model);
        }
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }
        let shares @ [.., lost] = self.energy_shares(model);
        if layers.has(Layer::Energy) {
            draw_energy(pen, bar, shares);
        }

        let seconds = 1000_f32.ln() / model.patch.damping as f32;
        let decimals = match seconds {
            ..1.0 => 2,
            ..100.0 => 1,
            _ => 0,
        };
        let seconds = format::number(seconds, decimals);
        let is_ringing = model.snapshot.is_moving() && !model.snapshot.gripped;
        let announcement =
            is_ringing.then(|| format!("{}, for {seconds} seconds", format::ringing_at(model.heard_hz(0))));
        let readouts = [format!("{seconds}\u{a0}s"), format::amount(100.0 * lost, 0, "%")];
        Picture { announcement, ..Picture::new(view, readouts) }
    }
}

impl Damping {
    fn follow(&mut self, model: &Model) {
        let voice = &model.snapshot.voices[0];
        // A flick can come and go between two frames, and then shows only as a jump in energy.
        if model.snapshot.gripped || voice.energy > 1.5 * self.last_energy {
            self.given = voice.energy;
            self.released = voice.clock_seconds;
            self.outline.clear();
        }
        self.last_energy = voice.energy;
        self.given = self.given.max(voice.energy);
        let seconds = (voice.clock_seconds - self.released) as f32;
        let amplitude = (2.0 * voice.energy / A3_STIFFNESS as f32).sqrt();
        let is_due = self.outline.last().is_none_or(|last| seconds > last.x + 0.005);
        if voice.ringing && seconds <= PLOT_SECONDS && is_due {
            self.outline.push(vec2(seconds, amplitude));
        }
    }

    /// What has happened is solid. What the present damping promises is dashed.
    fn draw_outline(&self, pen: &Pen, rect: Rect, model: &Model) {
        let room = pane(pen, rect, "Amplitude", Ink::Wave);
        let plot = Plot::new(room, vec2(0.0, -hanging::PULL), vec2(PLOT_SECONDS, hanging::PULL));
        plot.axis(pen, 1.0, "s");
        plot.level(pen, 0.0);
        let from = match self.outline[..] {
            [.., latest] if model.snapshot.is_moving() => latest,
            [first, ..] => vec2(0.0, first.y),
            [] => vec2(0.0, 0.8 * hanging::PULL),
        };
        for side in [1.0, -1.0] {
            let promised =
                |time: f32| side * from.y * (-(model.patch.damping as f32) * (time - from.x)).exp();
            pen.dashed(&plot.curve(from.x, promised), 1.5, Ink::Wave.faded(0.75));
            let measured: Vec<Vec2> =
                self.outline.iter().map(|point| plot.at(point.x, side * point.y)).collect();
            plot.area(pen, &measured, 0.0, Ink::Wave);
        }
    }

    /// In the spring, in the motion, and lost.
    fn energy_shares(&self, model: &Model) -> [f32; 3] {
        let swings = model.displacements(0, BALL);
        let stored = swings.clone().map(|moved| A3_STIFFNESS as f32 * moved.y * moved.y / 2.0).sum::<f32>();
        let total = model.snapshot.voices[0].energy;
        let given = self.given.max(f32::MIN_POSITIVE);
        let stored = (stored / swings.count() as f32).min(total);
        [stored / given, (total - stored) / given, (self.given - total) / given]
    }
}

fn draw_energy(pen: &Pen, rect: Rect, shares: [f32; 3]) {
    let bar = pane(pen, rect, "Energy", Ink::Quiet).inset(0.0, 4.0, 0.0, 2.0);
    pen.rounded(bar, 4.0, Ink::Rule.faded(0.6));
    let mut corner = bar.corner;
    let parts =
        [("in spring", Ink::Force, 228.0), ("in motion", Ink::Mass, 142.0), ("lost", Ink::Loss, 52.0)];
    for (share, (label, ink, from_right)) in shares.into_iter().zip(parts) {
        pen.rounded(Rect { corner, size: bar.size * vec2(share, 1.0) }, 4.0, ink);
        corner.x += share * bar.size.x;
        let key = rect.at(1.0, 0.0) + vec2(8.0 - from_right, 12.0);
        pen.disc(key, 4.5, ink);
        pen.text(label, key + vec2(9.0, 0.0), Align::Left, ink);
    }
}
