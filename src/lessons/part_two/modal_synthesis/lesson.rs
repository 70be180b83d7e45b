use glam::Vec2;
use sproing_core::sources::Blueprint;
use sproing_core::{Command, Method, Patch};

use super::drawing::{self, MALLET_LIFT};
use super::model::{ALL_MODES, Instrument, LAST_MATERIAL_STEP, Object, PITCH_HZ};
use super::steps::{ControlId, STEPS};
use crate::audio::CostMeter;
use crate::diagram::layers::{Spectrum, aside, scope, target};
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Named, Panels,
    Pen, Reading, Rect, Spec, Step, Unit, when,
};
use crate::format;
use crate::lessons::bars::{Bars, numbers_where};
use crate::lessons::part_two::picking::{cycle, nearest};

const ENGINES: [Method; 2] = [Method::Springs, Method::Modes];
/// The bars span 50 dB, which is so many powers of ten.
const BAR_DECADES: f32 = 2.5;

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
    /// The highest that the first and the third bar have stood since the last strike.
    highest_bars: [f32; 2],
}

impl ModalSynthesisLesson {
    fn strike(&mut self, context: &mut DiagramContext) {
        self.highest_bars = [0.0; 2];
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

    fn numbers(&self) -> Vec<Named<f32>> {
        let instrument = &self.instrument;
        let [first, third] = self.highest_bars;
        let has_third = instrument.engine == Method::Springs || instrument.kept_modes >= 3;
        let is_fair = !instrument.object.is_plate && has_third && first > 0.5;
        let [alpha, beta] = instrument.losses();
        vec![
            ("third", when(is_fair, 100.0 * third / first)),
            ("alpha", alpha as f32),
            ("beta", (1e9 * beta) as f32),
            ("decay", (1000_f64.ln() / instrument.ring_seconds()) as f32),
        ]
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
            ALL_MODES => Reading::count("all", "All modes"),
            count => Reading::count(count.to_string(), sproing_files::count(count, "mode")),
        };
        let percent_at = |position| 10.0 * position;
        let percent = percent_at(strength as f64);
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
            (
                ControlId::Strength,
                Control::quantity("Strength", Ink::MalletText, percent, Unit::PERCENT, 1..=10, &percent_at),
            ),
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
        self.highest_bars = [0.0; 2];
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

    fn set_up(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        if control == ControlId::Kept {
            self.instrument.kept_modes = position;
            self.highest_bars = [0.0; 2];
            context.stop();
            context.load(self.instrument.patch());
        } else {
            self.set(control, position, context);
        }
    }

    /// The place that the mallet is over, counted from 1.
    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        vec![("mallet", vec![self.instrument.object.spot as f32 + 1.0])]
    }

    fn place(&mut self, _: &str, numbers: &[f32], _: &mut DiagramContext) {
        let object = &mut self.instrument.object;
        if let [place] = numbers {
            object.spot = ((place - 1.0) as usize).min(object.spots.len() - 1);
        }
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
        // A note is told from the last one by its clock, and its first poses may still be that one's.
        if model.snapshot.voices[0].clock_seconds < 0.05 {
            self.highest_bars = [0.0; 2];
        } else if model.is_blurred(0) {
            let [first, third] = self.highest_bars;
            self.highest_bars = [first.max(levels[0]), third.max(levels[2])];
        }
        if let Some(rect) = panels.of(Layer::Bars) {
            let bars = Bars::frame(pen, rect, "Modes", levels.len(), 0.0);
            bars.draw(pen, &levels, 1.0);
            bars.offer(pen, "Level (dB)", &levels, |level| 20.0 * BAR_DECADES * (level.max(0.0) - 1.0));
            if context.layers().has(Layer::Target) {
                target::ring(pen, bars.tip(2, 0.0), 9.0);
            }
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
        Drawn { handles, readouts, numbers: self.numbers(), announcement, ..Drawn::default() }
    }

    fn export(&self, _: &DiagramContext) -> Patch {
        self.instrument.patch()
    }
}
