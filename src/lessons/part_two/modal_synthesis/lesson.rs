use glam::Vec2;
use sproing_core::sources::Blueprint;
use sproing_core::{Command, Method, Patch};

use super::drawing::{self, MALLET_LIFT};
use super::model::{ALL_MODES, Instrument, LAST_MATERIAL_STEP, Object, PITCH_HZ};
use super::steps::STEPS;
use crate::audio::CostMeter;
use crate::diagram::layers::{Spectrum, aside, scope};
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Panels, Pen,
    Reading, Rect, Spec, Step, Unit,
};
use crate::format;
use crate::lessons::part_two::bars::{Bars, numbers_where};
use crate::lessons::part_two::picking::{cycle, nearest};

const ENGINES: [Method; 2] = [Method::Springs, Method::Modes];
/// The bars span 50 dB, which is so many powers of ten.
const BAR_DECADES: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Object,
    Engine,
    Kept,
    Material,
    Strength,
    Strike,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Mallet,
}

#[derive(Default)]
pub struct ModalSynthesisLesson {
    instrument: Instrument,
    /// The share of real time that a note takes on each engine: the least that has been measured.
    costs: [Option<f64>; 2],
    /// Where on the canvas each spot is that can be struck.
    spot_points: Vec<Vec2>,
}

impl ModalSynthesisLesson {
    fn strike(&self, context: &mut DiagramContext) {
        context.load(self.instrument.patch());
        // A note starts from rest, and at natural speed any key will do.
        context.send(Command::NoteOn { channel: 0, note: 60, velocity: 1.0 });
    }

    fn measure_costs(&mut self) {
        /// The note rings for at least so many blocks.
        const RINGING_BLOCKS: usize = 600;
        const TRIES: usize = 12;
        for (least, engine) in self.costs.iter_mut().zip(ENGINES) {
            let Ok(program) = sproing_core::compile(&self.instrument.patch_to_time(engine)) else { continue };
            let note = Command::NoteOn { channel: 0, note: 60, velocity: 1.0 };
            let cost = CostMeter::new(&Blueprint::patch(program, 1)).measure(&[note], RINGING_BLOCKS, TRIES);
            *least = Some(least.map_or(cost, |least| least.min(cost)));
        }
    }

    /// The height of each mode's bar.
    fn levels(&self, model: &Model) -> Vec<f32> {
        let full_swing = self.instrument.swing_metres() as f32;
        let shares = self.instrument.object.basis.measure(model);
        shares.iter().map(|share| 1.0 + (share.abs() / full_swing).log10() / BAR_DECADES).collect()
    }
}

/// The pitch as it is measured from the sound.
fn heard_pitch_hz(model: &Model) -> Option<f32> {
    if !model.snapshot.is_moving() {
        return None;
    }
    // A hard strike also makes faint, low tones at the differences between its partials.
    let peaks = Spectrum::of(model, 320.0).peaks().into_iter().filter(|peak| peak.hz > 210.0);
    peaks.max_by(|a, b| a.decibels.total_cmp(&b.decibels)).map(|peak| peak.hz)
}

impl Diagram for ModalSynthesisLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![
                ("Pitch", Ink::Wave),
                ("Cost of springs", Ink::Spring),
                ("Cost of modes", Ink::Wave),
            ],
            slow_hz: Some(0.5),
            ..Spec::new(
                "A string or a plate with a mallet over it. Bars show which of its first twelve modes are \
                 ringing, beside its wave.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Instrument { engine, material_step, strength, kept_modes, ref object } = self.instrument;
        let name = self.instrument.material_name();
        let seconds = format::number(self.instrument.ring_seconds(), 1);
        let material = Reading::new(name, format!("{name}, ringing for {seconds} seconds"));
        let kept = match kept_modes {
            ALL_MODES => Reading::new("all", "All modes"),
            count => Reading::new(count.to_string(), sproing_files::count(count, "mode")),
        };
        let percent = Unit::PERCENT.reading(10.0 * strength as f64);
        vec![
            (ControlId::Object, Control::choice("Object", &["String", "Plate"], object.is_plate.into())),
            (
                ControlId::Engine,
                Control::choice("Engine", &["Springs", "Modes"], (engine == Method::Modes).into()),
            ),
            (ControlId::Kept, Control::slider("Modes kept", Ink::Wave, kept_modes, 1..=ALL_MODES, kept)),
            (
                ControlId::Material,
                Control::slider("Material", Ink::Loss, material_step, 0..=LAST_MATERIAL_STEP, material),
            ),
            (ControlId::Strength, Control::slider("Strength", Ink::MalletText, strength, 1..=10, percent)),
            (ControlId::Strike, Control::button("Strike", "strike")),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![(HandleId::Mallet, Handle::roving(HandleKind::Mallet, "Mallet"))]
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        context.load(self.instrument.patch());
    }

    fn appear(&mut self, _: bool) {
        self.measure_costs();
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Object => {
                self.instrument.object = Object::new(position == 1);
                self.costs = [None; 2];
                self.measure_costs();
                context.unload();
            }
            ControlId::Engine => self.instrument.engine = ENGINES[position],
            // Only a sum of modes has any to leave out. A note with other modes cannot carry on into it.
            ControlId::Kept => {
                self.instrument.kept_modes = position;
                self.instrument.engine = Method::Modes;
                context.stop();
                self.strike(context);
                return;
            }
            ControlId::Material => self.instrument.material_step = position,
            ControlId::Strength => {
                self.instrument.strength = position;
                context.stop();
            }
            ControlId::Strike => {
                self.strike(context);
                return;
            }
        }
        context.load(self.instrument.patch());
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        let object = &mut self.instrument.object;
        match gesture {
            Gesture::Drag(at) => {
                object.spot =
                    nearest(self.spot_points.iter().copied(), at - MALLET_LIFT, f32::MAX).unwrap_or(0);
            }
            Gesture::Rove(by) => object.spot = cycle(object.spot, by, object.spots.len()),
            Gesture::Release | Gesture::Tap => self.strike(context),
            _ => {}
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        let object = &mut self.instrument.object;
        let misses_mallet =
            self.spot_points.get(object.spot).is_some_and(|spot| at.distance(spot + MALLET_LIFT) > 16.0);
        if misses_mallet {
            object.spot = nearest(self.spot_points.iter().copied(), at, 60.0)?;
        }
        Some(HandleId::Mallet)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, _: f64) -> Drawn<HandleId> {
        let Some(model) = context.model() else { return Drawn::default() };
        let panels = Panels::under(stage, 0.34, context.layers(), &[Layer::Bars, Layer::Wave]);
        self.spot_points =
            drawing::instrument(pen, panels.scene.inset(0.0, 20.0, 0.0, 0.0), &self.instrument, model);
        if let Some(rect) = panels.of(Layer::Wave) {
            scope(pen, rect, model);
        }
        let levels = self.levels(model);
        if let Some(rect) = panels.of(Layer::Bars) {
            let bars = Bars::frame(pen, rect, levels.len(), 0.0);
            bars.draw(pen, &levels, 1.0);
            aside(pen, rect, "50 dB high", Ink::Quiet);
        }

        let Object { spot, ref spots, .. } = self.instrument.object;
        let announcement = if model.snapshot.is_moving() {
            format!(
                "Of the first six modes, these ring: {}",
                numbers_where(&levels[..6], |level| level > 0.0)
            )
        } else {
            format!("At rest, with the mallet over place {} of {}", spot + 1, spots.len())
        };
        let mut readouts = vec![format::hertz(heard_pitch_hz(model).unwrap_or(PITCH_HZ as f32))];
        for cost in self.costs {
            readouts.push(cost.map_or(String::new(), |cost| format::amount(100.0 * cost, 1, "%")));
        }
        let handles = vec![(HandleId::Mallet, self.spot_points[spot] + MALLET_LIFT)];
        Drawn { handles, readouts, announcement, ..Drawn::default() }
    }

    fn export(&self, _: &DiagramContext) -> Patch {
        self.instrument.patch()
    }
}
