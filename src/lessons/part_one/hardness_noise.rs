use glam::{Vec2, vec2};
use sproing_core::source::Snapshot;
use sproing_core::{Exciter, Mallet, Patch};

use super::patches::little_string;
use crate::diagram::layers::{Apparatus, Plot, Scope, Spectrum, mallet, mic, orbit, pane};
use crate::diagram::single_patch::{
    ControlId, Part, PartHandle, PatchLesson, Picture, Reach, Setup, Slider, Steps,
};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Track, Unit, View};
use crate::format;

/// The part of the engine's hardness that the slider covers. Beyond it the graph's tallest push would
/// dwarf its softest.
const HARDNESS: [f64; 2] = [0.22, 0.8];
const TOP_NEWTONS: f32 = 145.0;
const ABOVE: Reach = Reach::Arc { radius: 0.42, spread: 0.8 };

const STEPS: Steps = &[
    Step::showing(&[]).with(&[ControlId::Strike]),
    Step::showing(&[Layer::Graph]).with(&[ControlId::Slider(0), ControlId::Strike]),
    Step::showing(&[Layer::Graph, Layer::Spectrum]).with(&[ControlId::Slider(0), ControlId::Strike]),
    Step::showing(&[Layer::Graph, Layer::Spectrum]).with(&[
        ControlId::Slider(0),
        ControlId::Slider(1),
        ControlId::Strike,
    ]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct HardnessNoise {
    strikes: u32,
    /// The force of the latest strike, and of the one before it.
    latest_push: Vec<f32>,
    push_before: Vec<f32>,
    /// The most that the spectrum has shown since the latest strike.
    most_peaks: usize,
}

fn handles() -> [PartHandle; 2] {
    [PartHandle::new(Part::Mallet(0), "Mallet", ABOVE), PartHandle::new(Part::Mic(0), "Microphone", ABOVE)]
}

fn adjust(patch: &mut Patch, change: impl FnOnce(&mut Mallet)) {
    if let Exciter::Mallet(mallet) = &mut patch.exciters[0] {
        change(mallet);
    }
}

impl PatchLesson for HardnessNoise {
    fn setup(&self) -> Setup {
        let hardness = Slider {
            label: "Hardness",
            ink: Ink::Mallet,
            value_at: |position| 5.0 * position,
            last: 20,
            start: 8,
            unit: Unit::PERCENT,
            apply: |patch, percent| {
                adjust(patch, |mallet| {
                    mallet.hardness = HARDNESS[0] + (HARDNESS[1] - HARDNESS[0]) * percent / 100.0
                });
            },
        };
        let noise = Slider {
            label: "Noise",
            start: 0,
            apply: |patch, percent| adjust(patch, |mallet| mallet.noise = percent / 100.0),
            ..hardness
        };
        Setup {
            steps: STEPS,
            handles: handles().into(),
            sliders: vec![hardness, noise],
            has_strike_button: true,
            slow_hz: Some(0.5),
            readouts: vec![("Strongest force", Ink::MalletText), ("Whole push", Ink::Text)],
            ..Setup::sounding(
                "A string of six beads, with a mallet over one end and a microphone over the other. Graphs show \
                 the mallet's force, the spectrum and the wave.",
                little_string("Hardness and noise", 220.0),
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let snapshot = &model.snapshot;
        if snapshot.is_moving() {
            if self.strikes != snapshot.strikes {
                self.strikes = snapshot.strikes;
                self.most_peaks = 0;
                self.push_before = std::mem::take(&mut self.latest_push);
            }
            self.latest_push.clone_from(&snapshot.force);
        }

        let panels = Panels::under(stage, 0.4, layers, &[Layer::Wave, Layer::Graph, Layer::Spectrum]);
        let view = View::fit(panels.scene, vec2(-1.08, -0.25), vec2(1.08, 0.6)).magnified(40.0);
        let [mallet_handle, mic_handle] = handles();
        orbit(pen, view, model, &mallet_handle);
        orbit(pen, view, model, &mic_handle);
        Apparatus::for_average(&model.patch, 0.052).draw(pen, view, model, 0);
        let effort = if model.is_blurred(0) { 0.0 } else { (snapshot.force_now / 60.0).clamp(-0.6, 0.6) };
        mallet(pen, view, model, &mallet_handle, 0.055 * view.scale, effort);
        mic(pen, view, model, &mic_handle, 0.052 * view.scale, Ink::Wave);

        let milliseconds = 1000.0 * Snapshot::FORCE_PERIODS / model.own_pitch_hz as f32;
        if let Some(rect) = panels.of(Layer::Graph) {
            self.draw_force(pen, rect, milliseconds);
        }
        if let Some(rect) = panels.of(Layer::Spectrum) {
            let spectrum = Spectrum::of(model, 1500.0);
            spectrum.draw(pen, rect, 500.0, false);
            self.most_peaks = self.most_peaks.max(spectrum.peaks().len());
        }
        if let Some(rect) = panels.of(Layer::Wave) {
            Scope { gain: 1.6, ..Scope::of(Track::Left, Ink::Wave) }.titled(pen, rect, "Wave", model);
        }

        let push = &self.latest_push;
        let strongest = push.iter().copied().fold(0.0, f32::max);
        let whole = push.iter().sum::<f32>() * milliseconds / push.len().max(1) as f32;
        let announcement = snapshot.is_moving().then(|| {
            format!(
                "{}. The push reached {} newtons",
                model.state_in_words(true),
                format::number(strongest, 0)
            )
        });
        Picture {
            // A raised cosine peaks at twice its mean.
            numbers: vec![
                ("peaks", self.most_peaks as f32),
                ("impulse", whole),
                ("strongest", strongest),
                ("time", 2.0 * whole / strongest),
            ],
            announcement,
            ..Picture::new(view, [format::amount(strongest, 0, "N"), format::amount(whole, 1, "N·ms")])
        }
    }
}

impl HardnessNoise {
    fn draw_force(&self, pen: &Pen, rect: Rect, milliseconds: f32) {
        let room = pane(pen, rect, "Mallet’s force", Ink::MalletText);
        let plot = Plot::new(room, vec2(0.0, -0.2 * TOP_NEWTONS), vec2(milliseconds, TOP_NEWTONS));
        plot.axis(pen, 2.0, "ms");
        plot.level(pen, 0.0);
        let graph = |push: &[f32], name| {
            let time = |bin: usize| (bin as f32 + 0.5) * milliseconds / push.len() as f32;
            let values: Vec<Vec2> =
                push.iter().enumerate().map(|(bin, &newtons)| vec2(time(bin), newtons)).collect();
            plot.points(pen, ["Time since the strike (ms)", name], &values)
        };
        let latest = graph(&self.latest_push, "Force (N)");
        let before = graph(&self.push_before, "Force of the strike before (N)");
        pen.dashed(&before, 1.2, Ink::Quiet);
        plot.area(pen, &latest, 0.0, Ink::Mallet);
        pen.line(&latest, 1.2, Ink::MalletText);
        if latest.is_empty() {
            pen.text("Press Strike", plot.rect.at(0.5, 0.4), Align::Centre, Ink::Quiet);
        }
    }
}
