use std::mem::take;

use glam::Vec2;
use sproing_jobs::scenes::OWN_SHAPE;

use super::drawing;
use super::solid_picture::Spot;
use super::supply::{Delivery, Order, Supply};
use super::viewer::{Viewer, WHOLE};
use crate::diagram::layers::Spectrum;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Model, Pen, Reading, Rect,
    Spec, Unit,
};
use crate::format;
use crate::lessons::part_two::finishes::FINISHES;

/// Both are in the order by which jobs know them.
const SHAPES: &[&str] = &["Bar", "Plate", "Cube", "Bowl", "Bell", "Yours"];
const MATERIALS: &[&str] = &["Bronze", "Glass", "Wood", "Plastic"];
const SEMITONE: f64 = 1.059_463_094_359_295_3;
/// The speed of time for a frame in slow motion.
const SLOW_SPEED: f64 = 0.25;
const UNKNOWN: &str = "–";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    Shape,
    Material,
    Size,
    BuildUp,
    Strike,
    XRay,
    OpenModel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Mallet,
    /// It turns the view. A press anywhere but on the mallet takes it, and as a tap strikes there.
    Knob,
}

/// What was under the pointer when it took the knob.
#[derive(Clone, Copy)]
enum Picked {
    Solid(Spot),
    Background,
}

pub struct SolidsLesson {
    shape: usize,
    material: usize,
    /// In semitones down from half a metre.
    size: usize,
    viewer: Viewer,
    picked: Option<Picked>,
    knob_held_at: Option<Vec2>,
    /// Once the reader has changed something, each new solid is struck as it arrives.
    is_changed: bool,
    /// The strike waits for a frame, which gives the mallet its aim.
    is_strike_due: bool,
    supply: Supply,
}

impl Default for SolidsLesson {
    fn default() -> Self {
        Self {
            shape: 4,
            material: 0,
            size: 19,
            viewer: Viewer::default(),
            picked: None,
            knob_held_at: None,
            is_changed: false,
            is_strike_due: false,
            supply: Supply::default(),
        }
    }
}

impl SolidsLesson {
    fn metres(&self) -> f64 {
        0.5 * SEMITONE.powi(self.size as i32)
    }

    fn order(&self) -> Order {
        Order { shape: self.shape, material: self.material, metres: self.metres() }
    }

    fn ask_for_solid(&mut self, context: &mut DiagramContext) {
        if self.supply.can_fill(self.order()) {
            self.supply.ask(self.order());
        } else {
            self.viewer.solid = None;
            context.unload();
        }
    }

    fn receive(&mut self, delivery: Delivery, context: &mut DiagramContext) {
        if delivery.is_new_model {
            self.shape = OWN_SHAPE;
            self.viewer.set_step(WHOLE);
        }
        let mut built = delivery.scene;
        let sketch = built.sketches.remove(0);
        let shape = self.shape;
        self.viewer.set_solid(sketch, shape != OWN_SHAPE);
        let mut patch = built.patch;
        patch.name = SHAPES[shape].into();
        context.load_source(built.blueprint, Model::as_placed(patch, built.pitch_hz, 1));
        self.is_strike_due = self.is_changed && self.viewer.step == WHOLE;
    }

    fn strike(&mut self, context: &DiagramContext) {
        self.picked = None;
        self.viewer.strike(context);
    }

    fn tap_knob(&mut self, context: &DiagramContext) {
        match (self.picked.take(), &self.viewer.frame) {
            (Some(Picked::Background), None) => return,
            (Some(Picked::Solid(spot)), None) => self.viewer.aim = Some(spot),
            _ => {}
        }
        self.strike(context);
    }

    fn step_in_words(&self) -> String {
        match &self.viewer.frame {
            Some(frame) => frame.kind.name().into(),
            None if self.viewer.step == WHOLE => "whole".into(),
            None => sproing_files::count(self.viewer.cubes(), "cube"),
        }
    }

    /// Returns the readouts.
    fn draw_solid(&mut self, pen: &Pen, scene: Rect, strip: Rect, model: &Model) -> Vec<String> {
        self.viewer.draw_solid(pen, scene, model, FINISHES[self.material]);
        let hz = model.pitch_hz(0);
        Spectrum::of(model, (4.6 * hz).min(Spectrum::HIGHEST_HZ)).draw_against(pen, strip, hz);
        drawing::ruler(pen, scene, &self.viewer.camera, self.metres() as f32);
        let tetrahedra = (5 * self.viewer.cubes()).to_string();
        if self.viewer.step == WHOLE {
            vec![format::hertz(hz), tetrahedra, model.ends.len().to_string()]
        } else {
            vec![UNKNOWN.into(), tetrahedra, UNKNOWN.into()]
        }
    }
}

impl Diagram for SolidsLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![("Lowest mode", Ink::Wave), ("Tetrahedra", Ink::Text), ("Springs", Ink::Spring)],
            slow_hz: Some(0.6),
            ..Spec::new(
                "A solid object in 3D, with a mallet and a microphone. X-ray shows the tetrahedra of masses and \
                 springs that fill it. Below is its spectrum.",
            )
        }
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let metres = Unit::METRES.reading(self.metres());
        let step = Reading::new(self.step_in_words(), self.step_in_words());
        vec![
            (ControlId::Shape, Control::choice("Shape", SHAPES, self.shape)),
            (ControlId::Material, Control::choice("Material", MATERIALS, self.material)),
            (ControlId::Size, Control::slider("Size", Ink::Mass, self.size, 0..=36, metres)),
            (ControlId::BuildUp, Control::slider("Build-up", Ink::Spring, self.viewer.step, 0..=WHOLE, step)),
            (ControlId::Strike, Control::button("Strike", "strike")),
            (ControlId::XRay, Control::switch("X-ray", "cube", self.viewer.is_x_ray)),
            (ControlId::OpenModel, Control::button("Open model", "open")),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![
            (HandleId::Mallet, Handle::roving(HandleKind::Mallet, "Mallet").with_hint("Tap anywhere")),
            (HandleId::Knob, Handle::roving(HandleKind::Listener, "Turn the view")),
        ]
    }

    fn mounted(&mut self, context: &mut DiagramContext) {
        self.supply.connect(context);
    }

    fn reset(&mut self) {
        self.supply.reset();
        *self = Self { supply: take(&mut self.supply), ..Self::default() };
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.ask_for_solid(context);
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Shape => {
                self.shape = position;
                self.supply.cancel();
                context.show_notice(String::new());
            }
            ControlId::Material => self.material = position,
            ControlId::Size => self.size = position,
            ControlId::BuildUp => {
                self.viewer.set_step(position);
                context.stop();
            }
            ControlId::Strike => self.strike(context),
            ControlId::XRay => self.viewer.is_x_ray = position == 1,
            ControlId::OpenModel => self.supply.open_picker(),
        }
        let has_solid = self.supply.can_fill(self.order());
        if control == ControlId::Shape
            || (has_solid && matches!(control, ControlId::Material | ControlId::Size))
        {
            self.viewer.set_step(WHOLE);
            self.is_changed |= has_solid;
            self.ask_for_solid(context);
        }
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        match (handle, gesture) {
            (HandleId::Mallet, Gesture::Drag(at)) => self.viewer.drag_mallet(at),
            (HandleId::Mallet, Gesture::Release | Gesture::Tap) => self.strike(context),
            (HandleId::Knob, Gesture::Drag(at)) => {
                let from = self.knob_held_at.replace(at).unwrap_or(at);
                self.picked = None;
                self.viewer.turn_by(at - from);
            }
            (HandleId::Knob, Gesture::Release) => self.knob_held_at = None,
            (HandleId::Knob, Gesture::Tap) => self.tap_knob(context),
            _ => {}
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        if at.distance(self.viewer.mallet) < 18.0 {
            self.picked = None;
            return Some(HandleId::Mallet);
        }
        self.picked = Some(self.viewer.spot_at(at).map_or(Picked::Background, Picked::Solid));
        Some(HandleId::Knob)
    }

    fn wake(&mut self, context: &mut DiagramContext) {
        if let Some(delivery) = self.supply.wake(self.order(), context) {
            self.receive(delivery, context);
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        let (scene, strip) = stage.above(if stage.is_wide() { 104.0 } else { 88.0 });
        self.viewer.begin_frame(pen, scene);
        let mut drawn = Drawn {
            readouts: vec![UNKNOWN.into(); 3],
            announcement: "No model yet".into(),
            ..Drawn::default()
        };
        if let Some(frame) = &mut self.viewer.frame {
            drawn.is_moving = frame.advance(if context.is_slow() { seconds * SLOW_SPEED } else { seconds });
            self.viewer.mallet = drawing::frame(pen, &self.viewer.camera, frame);
            drawn.readouts[1] = frame.kind.tetrahedra().to_string();
            drawn.readouts[2] = frame.bodies.ties.len().to_string();
            let state = if frame.has_fallen() { "has folded flat" } else { "stands" };
            drawn.announcement = format!("The {} {state}", frame.kind.name());
        } else if let (Some(model), Some(_)) = (context.model(), &self.viewer.solid) {
            drawn.readouts = self.draw_solid(pen, scene, strip, model);
            drawn.announcement = model.state_in_words(true);
            if take(&mut self.is_strike_due) {
                self.viewer.strike(context);
            }
        } else if self.shape == OWN_SHAPE {
            drawing::invitation(pen, scene);
            self.viewer.mallet = Vec2::ZERO;
        }

        let knob = scene.at(1.0, 1.0) - 30.0;
        drawing::knob(pen, knob);
        let knob_handle = self.knob_held_at.map_or(knob, |at| at.clamp(Vec2::ONE, knob));
        drawn.handles = vec![(HandleId::Mallet, self.viewer.mallet), (HandleId::Knob, knob_handle)];
        drawn
    }
}
