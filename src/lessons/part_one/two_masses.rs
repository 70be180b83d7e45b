use glam::vec2;
use sproing_core::dsp::doubled;
use sproing_core::{Mass, Mic, Patch, Spring};

use super::patches::{A3_STIFFNESS, GRAM, hanging};
use crate::diagram::layers::{Apparatus, Spectrum, scope, target};
use crate::diagram::single_patch::{Part, PartHandle, PatchLesson, Picture, Reach, Setup, Slider, Steps};
use crate::diagram::{Align, Ink, Layer, Layers, Model, Panels, Pen, Rect, Step, Unit, View};
use crate::format;

const LOOK: Apparatus = Apparatus { radius: 0.22, ..hanging::LOOK };

const STEPS: Steps = &[
    Step::showing(&[]),
    Step::showing(&[]),
    Step::showing(&[Layer::SlowMotion]),
    Step::showing(&[Layer::Wave]),
    Step::showing(&[Layer::Wave, Layer::Spectrum]),
    Step::EVERYTHING,
];

#[derive(Default)]
pub struct TwoMasses;

impl PatchLesson for TwoMasses {
    fn setup(&self) -> Setup {
        let mut patch = Patch::new("Two masses");
        patch.masses = vec![
            Mass::anchor("left", [-1.5, 0.0, 0.0]),
            Mass::free("first", [-0.5, 0.0, 0.0], GRAM),
            Mass::free("second", [0.5, 0.0, 0.0], GRAM),
            Mass::anchor("right", [1.5, 0.0, 0.0]),
        ];
        patch.springs =
            patch.masses.windows(2).map(|pair| Spring::new(&pair[0].id, &pair[1].id, A3_STIFFNESS)).collect();
        patch.mics.push(Mic::new("first", [0.0; 3]));
        patch.damping = 1.1;
        patch.full_scale = Some(0.72);

        let first = Slider {
            label: "Mass 1",
            ink: Ink::Mass,
            value_at: |position| doubled((position - 12.0) / 12.0),
            last: 30,
            start: 12,
            unit: Unit::GRAMS,
            apply: |patch, grams| patch.masses[1].mass = Some(grams * GRAM),
        };
        let second = Slider {
            label: "Mass 2",
            apply: |patch, grams| patch.masses[2].mass = Some(grams * GRAM),
            ..first
        };
        let handle = |index, label, tap| {
            PartHandle::new(
                Part::Mass { index, tap: vec2(tap, 0.0) },
                label,
                Reach::either_way(vec2(0.45, 0.0)),
            )
        };
        Setup {
            steps: STEPS,
            handles: vec![handle(1, "Left ball", -0.38).with_hint("Pull me"), handle(2, "Right ball", 0.38)],
            sliders: vec![first, second],
            slow_hz: Some(0.6),
            ..Setup::sounding(
                "Two balls in a row, joined to each other and to two anchors by three springs. Below them are \
                 the wave of the first ball and its spectrum.",
                patch,
            )
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Picture {
        let panels = Panels::under(stage, 0.48, layers, &[Layer::Wave, Layer::Spectrum]);
        let view = View::fit(panels.scene, vec2(-1.62, -0.34), vec2(1.62, 0.46));
        LOOK.draw(pen, view, model, 0);
        for (mass, label) in [(1, "1"), (2, "2")] {
            let above = view.mass(model.rest[mass], model.sharp_pose(0)[mass].into())
                - vec2(0.0, LOOK.radius_of(view, model, mass) + 14.0);
            pen.text(label, above, Align::Centre, Ink::Mass);
        }
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }
        let spectrum = Spectrum::of(model, 700.0);
        let peaks = spectrum.peaks();
        if let Some(rect) = panels.of(Layer::Spectrum) {
            let plot = spectrum.draw(pen, rect, 200.0, true);
            if layers.has(Layer::Target) {
                target::mark(pen, &plot, 2.0 * model.own_pitch_hz as f32);
            }
        }

        let ratio = if let [lower, upper] = peaks[..] { upper.hz / lower.hz } else { f32::NAN };
        let kilograms = |mass: usize| model.patch.masses[mass].mass.unwrap_or(0.0) as f32;
        let numbers =
            [("ratio", ratio), ("first-kilograms", kilograms(1)), ("second-kilograms", kilograms(2))];
        let peaks: Vec<String> = peaks.iter().map(|peak| format::number(peak.hz, 0)).collect();
        let announcement = (model.is_blurred(0) && !peaks.is_empty())
            .then(|| format!("Ringing at {} hertz", peaks.join(" and ")));
        Picture { announcement, ..Picture::new(view, []).with_numbers(&numbers) }
    }
}
