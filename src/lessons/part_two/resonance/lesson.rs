use glam::Vec2;

use super::drawing;
use super::model::{DRIVEN, HIGHEST_STEP, HZ_PER_STEP, LOWEST_STEP, MIDDLE, Resonance, decay_rate_at};
use super::steps::{ControlId, STEPS};
use crate::diagram::layers::scope;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, Ink, Layer, Panels, Pen, Rect, Spec, Step,
    Unit, when,
};
use crate::format;

const HERTZ: Unit = Unit { symbol: "Hz", spoken: "hertz", decimals: 0 };

/// There is nothing to drag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {}

#[derive(Default)]
pub struct ResonanceLesson {
    resonance: Resonance,
}

impl Diagram for ResonanceLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![("Measured", Ink::Wave), ("Predicted", Ink::Spring)],
            slow_hz: Some(0.8),
            ..Spec::new(
                "Three beads on a taut string. The first is pushed up and down. A graph of its swing against the \
                 frequency of the push has three peaks, and measured points appear on it.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let resonance = &self.resonance;
        let steps = LOWEST_STEP..=HIGHEST_STEP;
        let hz_at = |position| f64::from(HZ_PER_STEP) * position;
        let frequency =
            Control::quantity("Frequency", Ink::MalletText, resonance.hz.into(), HERTZ, steps, &hz_at);
        let damping = Control::quantity(
            "Damping",
            Ink::Loss,
            resonance.decay_rate,
            Unit::PER_SECOND,
            0..=10,
            &decay_rate_at,
        );
        vec![
            (ControlId::Frequency, frequency),
            (ControlId::Damping, damping),
            (ControlId::Push, Control::switch("Push", "shake", resonance.is_driven).left_out_of_links()),
            (ControlId::Sweep, Control::switch("Sweep", "play", resonance.is_sweeping).left_out_of_links()),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        Vec::new()
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn start(&mut self, context: &mut DiagramContext) {
        context.load(self.resonance.patch());
    }

    fn vanish(&mut self, _: &mut DiagramContext) {
        self.resonance.is_driven = false;
        self.resonance.is_sweeping = false;
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        let resonance = &mut self.resonance;
        match control {
            ControlId::Frequency => {
                resonance.is_sweeping = false;
                context.send(resonance.drive(HZ_PER_STEP * position as f32, true));
            }
            ControlId::Damping => self.enter(control, position, decay_rate_at(position as f64), context),
            ControlId::Sweep if position == 1 => {
                resonance.is_sweeping = true;
                // In slow motion it would take half an hour.
                context.set_slow_motion(None);
                context.send(resonance.drive(HZ_PER_STEP * LOWEST_STEP as f32, true));
            }
            ControlId::Push | ControlId::Sweep => {
                context.send(resonance.drive(resonance.hz, position == 1));
            }
        }
    }

    fn enter(&mut self, control: ControlId, _: usize, value: f64, context: &mut DiagramContext) {
        let resonance = &mut self.resonance;
        if control == ControlId::Frequency {
            resonance.is_sweeping = false;
            context.send(resonance.drive(value as f32, resonance.is_driven));
        } else {
            resonance.set_damping(value);
            context.load(resonance.patch());
        }
    }

    fn gesture(&mut self, handle: HandleId, _: Gesture, _: &mut DiagramContext) {
        match handle {}
    }

    fn tap_background(&mut self, _: Vec2, context: &mut DiagramContext) {
        let resonance = &mut self.resonance;
        context.send(resonance.drive(resonance.hz, !resonance.is_driven));
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, _: f64) -> Drawn<HandleId> {
        let Some(model) = context.model() else { return Drawn::default() };
        let resonance = &mut self.resonance;
        let swing = resonance.swing(model);
        if let Some(command) = resonance.measure(swing, model.snapshot.voices[0].clock_seconds) {
            context.send(command);
        }

        let layers = context.layers();
        let panels = Panels::under(stage, 0.55, layers, &[Layer::Graph]);
        let upper = Panels::beside(panels.scene, 0.62, layers, &[Layer::Wave]);
        drawing::string(pen, upper.scene, model, resonance.is_driven, layers.has(Layer::Target));
        if let Some(rect) = panels.of(Layer::Graph) {
            drawing::response(pen, rect, resonance, swing);
        }
        if let Some(rect) = upper.of(Layer::Wave) {
            scope(pen, rect, model);
        }

        let announcement = if resonance.is_sweeping {
            "Sweeping".into()
        } else if resonance.is_driven {
            let millimetres = format::number(1000.0 * swing, 1);
            format!("Swinging {millimetres} millimetres at {} hertz", format::number(resonance.hz, 0))
        } else {
            model.state_in_words(false)
        };
        let swings = [swing, resonance.predicted(resonance.hz)];
        let readouts = swings.map(|metres| format::amount(1000.0 * metres, 1, "mm")).into();
        let widest = |mass| model.displacements(0, mass).fold(0.0, |most, moved| moved.y.abs().max(most));
        let is_steady = resonance.is_settled() && !resonance.is_sweeping && model.is_blurred(0);
        let numbers = vec![
            ("middle", when(is_steady, 100.0 * widest(MIDDLE) / widest(DRIVEN))),
            ("predicted", 1000.0 * swings[1]),
        ];
        Drawn { readouts, numbers, announcement, ..Drawn::default() }
    }
}
