use glam::Vec2;

use super::drawing;
use super::model::{HIGHEST_STEP, LOWEST_STEP, Resonance};
use super::steps::STEPS;
use crate::diagram::layers::scope;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, Ink, Layer, Panels, Pen, Rect, Spec, Step, Unit,
};
use crate::format;

const HERTZ: Unit = Unit { symbol: "Hz", spoken: "hertz", decimals: 0 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Frequency,
    Damping,
    Push,
    Sweep,
}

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
        let frequency = Control::slider(
            "Frequency",
            Ink::MalletText,
            resonance.frequency_step,
            LOWEST_STEP..=HIGHEST_STEP,
            HERTZ.reading(resonance.hz().into()),
        );
        let decay_rate = Unit::PER_SECOND.reading(resonance.decay_rate());
        vec![
            (ControlId::Frequency, frequency),
            (
                ControlId::Damping,
                Control::slider("Damping", Ink::Loss, resonance.damping_step, 0..=10, decay_rate),
            ),
            (ControlId::Push, Control::switch("Push", "shake", resonance.is_driven)),
            (ControlId::Sweep, Control::switch("Sweep", "play", resonance.is_sweeping)),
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
                context.send(resonance.drive(position, true));
            }
            ControlId::Damping => {
                resonance.set_damping(position);
                context.load(resonance.patch());
            }
            ControlId::Sweep if position == 1 => {
                resonance.is_sweeping = true;
                // In slow motion it would take half an hour.
                context.set_slow_motion(None);
                context.send(resonance.drive(LOWEST_STEP, true));
            }
            ControlId::Push | ControlId::Sweep => {
                context.send(resonance.drive(resonance.frequency_step, position == 1));
            }
        }
    }

    fn gesture(&mut self, handle: HandleId, _: Gesture, _: &mut DiagramContext) {
        match handle {}
    }

    fn tap_background(&mut self, _: Vec2, context: &mut DiagramContext) {
        let resonance = &mut self.resonance;
        context.send(resonance.drive(resonance.frequency_step, !resonance.is_driven));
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
        drawing::string(pen, upper.scene, model, resonance.is_driven);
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
            format!("Swinging {millimetres} millimetres at {} hertz", format::number(resonance.hz(), 0))
        } else {
            model.state_in_words(false)
        };
        let swings = [swing, resonance.predicted(resonance.hz())];
        let readouts = swings.map(|metres| format::amount(1000.0 * metres, 1, "mm")).into();
        Drawn { readouts, announcement, ..Drawn::default() }
    }
}
