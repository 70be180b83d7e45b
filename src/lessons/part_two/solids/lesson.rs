use std::mem::take;
use std::sync::Arc;

use glam::{Vec2, Vec3, vec2};
use sproing_core::Patch;
use sproing_core::solids::Solid;
use sproing_core::solids::modal::ModalSolid;
use sproing_core::sources::Blueprint;
use sproing_core::sources::scene::PlacedSolid;

use super::own_model::{News, OwnModel};
use super::settings::{MATERIAL_NAMES, OWN_SHAPE, SHAPES, Settings};
use super::solid_picture::Spot;
use super::steps::{ControlId, STEPS};
use super::supply::{Supply, Thing};
use super::viewer::{Viewer, WHOLE};
use super::{drawing, wide_spectrum};
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Named, Panels,
    Pen, Reading, Rect, Spec, Step, Touch, when,
};
use crate::format;

/// The speed of time for a frame in slow motion.
const SLOW_SPEED: f64 = 0.25;
const UNKNOWN: &str = "–";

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

/// The chosen thing in its material and size.
struct Cast {
    modal: ModalSolid,
    /// Retuned to that one's lowest mode, if it is what is heard.
    springs: Option<Solid>,
}

#[derive(Default)]
pub struct SolidsLesson {
    settings: Settings,
    cast: Option<Cast>,
    viewer: Viewer,
    picked: Option<Picked>,
    knob_held_at: Option<Vec2>,
    /// Whether the reader has moved the mallet from where it sounds best.
    is_aimed: bool,
    /// Once the reader has changed something, each new solid is struck as it arrives.
    is_changed: bool,
    /// The strike waits for a frame, which gives the mallet its aim.
    is_strike_due: bool,
    /// Nothing is fetched until then.
    has_appeared: bool,
    /// The size that the reader's model has in its file, and which way up it stands.
    model_metres: Option<f64>,
    model_stance: usize,
    supply: Supply,
    own_model: OwnModel,
}

impl SolidsLesson {
    fn choose(&mut self, shape: usize) {
        self.settings.choose(shape, self.model_metres);
        self.viewer.stance = if shape == OWN_SHAPE { self.model_stance } else { 0 };
        self.viewer.aim = None;
        self.is_aimed = false;
    }

    /// Has the engine play the thing as the settings now have it, if all that is needed has arrived.
    fn recast(&mut self, context: &mut DiagramContext) {
        if self.has_appeared {
            self.supply.ask(self.settings.shape);
        }
        let thing = &self.supply.things[self.settings.shape];
        self.viewer.show(thing);
        self.cast = cast(thing, &self.settings);
        let (blueprint, model) = match &self.cast {
            None => return context.unload(),
            Some(Cast { modal, springs: None }) => (
                Blueprint::modal_solid(modal),
                Model::of_poses(modal.vibrations().drawn().len(), modal.note_hz()),
            ),
            Some(Cast { springs: Some(solid), .. }) => {
                let blueprint =
                    Blueprint::scene(vec![PlacedSolid { solid: solid.clone(), position: [0.0, 0.0, -1.0] }]);
                let model = Model::of_poses(blueprint.masses(), solid.pitch_hz());
                (blueprint, model)
            }
        };
        context.load_source(blueprint, model);
        self.is_strike_due = self.is_changed && self.viewer.step == WHOLE;
    }

    /// After the reader has changed what rings.
    fn start_afresh(&mut self, context: &mut DiagramContext) {
        self.viewer.set_step(WHOLE);
        self.is_changed = true;
        self.recast(context);
    }

    fn receive(&mut self, news: News, context: &mut DiagramContext) {
        let thing = &mut self.supply.things[OWN_SHAPE];
        match news {
            News::Lattice(lattice) => thing.lattice = Some(lattice),
            News::Modes { model, is_new } => {
                thing.vibrations = Some(Arc::new(model.vibrations));
                if !model.is_final {
                    thing.lattice = None;
                }
                self.settings.set_wall(model.wall);
                if is_new {
                    self.model_metres = model.metres;
                    self.model_stance = model.is_z_up.into();
                    self.choose(OWN_SHAPE);
                }
                self.start_afresh(context);
            }
        }
    }

    fn strike(&mut self, context: &DiagramContext) {
        self.picked = None;
        self.viewer.strike(self.settings.blow_speed(), context);
    }

    fn tap_knob(&mut self, context: &DiagramContext) {
        match (self.picked.take(), &self.viewer.frame) {
            (Some(Picked::Background), None) => return,
            (Some(Picked::Solid(spot)), None) => {
                self.viewer.aim = Some(spot);
                self.is_aimed = true;
            }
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

    fn numbers(&self, modal: &ModalSolid, model: &Model) -> Vec<Named<f32>> {
        let material = self.settings.material();
        let speed = (material.youngs_modulus / material.density).sqrt() as f32;
        let metres = self.settings.metres() as f32;
        let hz = modal.lowest_hz() as f32;
        vec![
            ("pitch", when(model.is_ringing(), hz)),
            ("shape-factor", hz * metres / speed),
            ("speed", speed),
            ("metres", metres),
            ("lowest", hz),
        ]
    }

    fn readouts(&self, modal: &ModalSolid) -> Vec<String> {
        let is_whole = self.viewer.step == WHOLE;
        let lattice = self.viewer.lattice();
        let hz = is_whole.then(|| format::hertz(modal.lowest_hz() as f32));
        let tetrahedra = lattice.map(|_| (5 * self.viewer.cubes()).to_string());
        let springs = lattice.filter(|_| is_whole).map(|lattice| lattice.springs.len().to_string());
        [hz, tetrahedra, springs].map(|value| value.unwrap_or_else(|| UNKNOWN.into())).into()
    }
}

fn cast(thing: &Thing, settings: &Settings) -> Option<Cast> {
    let (material, metres) = (settings.material(), settings.metres());
    let modal = ModalSolid::new(thing.vibrations.clone()?, material, metres, settings.blow_seconds()).ok()?;
    let springs = if settings.hears_springs {
        Some(thing.lattice.as_ref()?.retuned(material, metres, modal.lowest_hz()).ok()?)
    } else {
        None
    };
    Some(Cast { modal, springs })
}

impl Diagram for SolidsLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![("Lowest mode", Ink::Wave), ("Tetrahedra", Ink::Text), ("Springs", Ink::Spring)],
            slow_hz: Some(0.6),
            touch: Touch::DragsSideways,
            ..Spec::new(
                "A solid object in 3D, with a mallet. X-ray shows the tetrahedra of masses and springs that fill it. Below \
                 is its spectrum, with a tick at each of its true modes.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let settings = &self.settings;
        let step = Reading::new(self.step_in_words(), self.step_in_words());
        let methods = ["True modes", "Springs"];
        vec![
            (ControlId::Shape, Control::choice("Shape", &SHAPES, settings.shape)),
            (ControlId::Material, Control::choice("Material", &MATERIAL_NAMES, settings.material)),
            (ControlId::Method, Control::choice("Sound from", &methods, settings.hears_springs.into())),
            (ControlId::Size, settings.size_slider()),
            (ControlId::Wall, settings.wall_slider()),
            (ControlId::Blow, settings.blow_slider()),
            (ControlId::BuildUp, Control::slider("Build-up", Ink::Spring, self.viewer.step, 0..=WHOLE, step)),
            (ControlId::Strike, Control::button("Strike", "strike")),
            (ControlId::XRay, Control::switch("X-ray", "cube", self.viewer.is_x_ray)),
            (ControlId::StandUp, Control::button("Stand up", "upright")),
            if self.own_model.is_opening() {
                (ControlId::Cancel, Control::button("Cancel", "close"))
            } else {
                (ControlId::OpenModel, Control::button("Open model", "open"))
            },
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
        self.own_model.connect(context);
    }

    fn appear(&mut self, _may_move: bool) {
        self.has_appeared = true;
        self.supply.ask(self.settings.shape);
    }

    fn reset(&mut self) {
        self.own_model.forget();
        self.supply.things[OWN_SHAPE] = Thing::default();
        let (supply, own_model) = (take(&mut self.supply), take(&mut self.own_model));
        *self = Self { supply, own_model, has_appeared: self.has_appeared, ..Self::default() };
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.recast(context);
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Shape => {
                self.own_model.cancel();
                context.show_notice(String::new());
                self.choose(position);
            }
            ControlId::Material => self.settings.material = position,
            ControlId::Method => self.settings.hears_springs = position == 1,
            ControlId::Size => self.settings.set_size(position),
            ControlId::Wall => {
                self.settings.wall_step = Some(position);
                self.own_model.set_wall(self.settings.wall(), context);
            }
            ControlId::Blow => self.settings.blow = position,
            ControlId::BuildUp => {
                self.viewer.set_step(position);
                context.stop();
            }
            ControlId::Strike => self.strike(context),
            ControlId::XRay => self.viewer.is_x_ray = position == 1,
            ControlId::StandUp => {
                self.viewer.stand(self.viewer.stance + 1);
                if self.settings.shape == OWN_SHAPE {
                    self.model_stance = self.viewer.stance;
                }
            }
            ControlId::OpenModel => self.own_model.open_picker(),
            ControlId::Cancel => {
                let rest =
                    if self.own_model.cancel() { " What you hear is a rough first answer." } else { "" };
                context.show_notice(format!("Cancelled.{rest}"));
            }
        }
        if matches!(control, ControlId::Shape | ControlId::Material | ControlId::Method | ControlId::Size) {
            self.start_afresh(context);
        }
    }

    fn set_up(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        self.set(control, position, context);
        self.is_changed = false;
        self.is_strike_due = false;
    }

    fn enter(&mut self, control: ControlId, position: usize, value: f64, context: &mut DiagramContext) {
        if control == ControlId::Size {
            self.settings.set_centimetres(value);
            self.is_changed = false;
            self.recast(context);
        } else {
            self.set_up(control, position, context);
        }
    }

    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        let Viewer { orbit, stance, aim, .. } = self.viewer;
        let aim = aim.filter(|_| self.is_aimed).map(|aim| [aim.point.to_array(), aim.normal.to_array()]);
        vec![
            ("view", vec![orbit.x.to_degrees(), orbit.y.to_degrees()]),
            ("stance", vec![stance as f32]),
            ("mallet", aim.map_or(Vec::new(), |aim| aim.concat())),
        ]
    }

    fn place(&mut self, part: &str, numbers: &[f32], _: &mut DiagramContext) {
        match (part, numbers) {
            ("view", &[turn, tilt]) => {
                self.viewer.orbit = vec2((turn % 360.0).to_radians(), tilt.to_radians().clamp(-1.5, 1.5));
            }
            ("stance", &[stance]) => self.viewer.stand(stance as usize),
            ("mallet", [_, _, _, _, _, _]) => {
                let point = Vec3::from_slice(numbers).clamp(Vec3::splat(-0.5), Vec3::splat(0.5));
                self.viewer.aim =
                    Some(Spot { point, normal: Vec3::from_slice(&numbers[3..]).normalize_or(Vec3::Y) });
                self.is_aimed = true;
            }
            _ => {}
        }
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        match (handle, gesture) {
            (HandleId::Mallet, Gesture::Drag(at)) => {
                self.viewer.drag_mallet(at);
                self.is_aimed = true;
            }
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
        self.supply.wake(context);
        if let Some(news) = self.own_model.wake(context) {
            self.receive(news, context);
        }
        // A lattice that only adds to the picture must not cut the sound short.
        let thing = &self.supply.things[self.settings.shape];
        self.viewer.show(thing);
        if self.cast.is_none() && cast(thing, &self.settings).is_some() {
            self.recast(context);
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        let panels = Panels::under(stage, 0.25, context.layers(), &[Layer::Spectrum]);
        let scene = panels.scene;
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
        } else if let (Some(model), Some(Cast { modal, springs })) = (context.model(), &self.cast) {
            self.viewer.is_turning = self.knob_held_at.is_some();
            self.viewer.draw_solid(pen, scene, model, modal, springs.as_ref(), self.settings.material);
            if let Some(rect) = panels.of(Layer::Spectrum) {
                wide_spectrum::draw(pen, rect, model, modal, context.layers().has(Layer::Target));
            }
            drawing::ruler(pen, scene, &self.viewer.camera, self.settings.metres() as f32);
            drawn.readouts = self.readouts(modal);
            drawn.numbers = self.numbers(modal, model);
            drawn.announcement = model.state_in_words(true);
            if take(&mut self.is_strike_due) {
                self.strike(context);
            }
        } else if self.settings.shape == OWN_SHAPE {
            drawing::invitation(pen, scene);
            self.viewer.mallet = Vec2::ZERO;
        }

        let knob = scene.at(1.0, 1.0) - 30.0;
        drawing::knob(pen, knob);
        let knob_handle = self.knob_held_at.map_or(knob, |at| at.clamp(Vec2::ONE, knob));
        drawn.handles = vec![(HandleId::Mallet, self.viewer.mallet), (HandleId::Knob, knob_handle)];
        drawn
    }

    fn export(&self, _context: &DiagramContext) -> Patch {
        let name = SHAPES[self.settings.shape];
        match &self.cast {
            None => Patch::new(name),
            Some(Cast { springs: Some(solid), .. }) => solid.patch(name),
            Some(Cast { modal, .. }) => {
                let (point, direction) =
                    self.viewer.aim.map_or(modal.sweet_spot(), |aim| (aim.point, -aim.normal));
                modal.patch(name, point, direction)
            }
        }
    }
}
