use std::mem::take;

use glam::{Vec2, vec2};
use sproing_core::Command;
use sproing_core::solids::placing;
use sproing_core::source::SceneCommand;
use sproing_jobs::scenes::BuiltScene;
use sproing_jobs::{Job, Reply};

use super::costs::Costs;
use super::drawing::{MALLET_FROM_OBJECT, RoomView};
use super::mesh_sketch::MeshSketch;
use super::model::{Listener, OBJECTS, ROOM, blow, in_3d, place, solid_specs};
use super::panes;
use super::rain::Rain;
use super::steps::{ControlId, STEPS};
use crate::audio::CostMeter;
use crate::diagram::layers::target;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Named, Panels,
    Pen, Rect, Spec, Step, when,
};
use crate::format;
use crate::lessons::job_queue::{JobQueue, report_failure};
use crate::lessons::part_two::picking::{cycle, nearest};

/// The bell behind the listener, which the task wants heard in full.
const TARGET: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Listener,
    Direction,
    Mallet,
}

pub struct LevelOfDetailLesson {
    listener: Listener,
    has_detail: bool,
    rain: Rain,
    /// The object that the mallet is over.
    chosen: usize,
    /// For each object, its mesh at each level of detail.
    meshes: Vec<Vec<MeshSketch>>,
    scene_to_time: Option<CostMeter>,
    costs: Option<Costs>,
    are_costs_stale: bool,
    room: RoomView,
    jobs: JobQueue,
}

impl Default for LevelOfDetailLesson {
    fn default() -> Self {
        Self {
            listener: Listener::default(),
            has_detail: true,
            rain: Rain::default(),
            chosen: 3,
            meshes: Vec::new(),
            scene_to_time: None,
            costs: None,
            are_costs_stale: true,
            room: RoomView::default(),
            jobs: JobQueue::default(),
        }
    }
}

impl LevelOfDetailLesson {
    fn strike(&mut self, object: usize, context: &DiagramContext) {
        self.chosen = object;
        context.send(blow(object, 1.3));
    }

    fn send_settings(&self, context: &DiagramContext) {
        context.send(self.listener.command());
        context.send(Command::Scene(SceneCommand::Detail(self.has_detail)));
    }

    fn receive(&mut self, built: BuiltScene, context: &mut DiagramContext) {
        self.meshes =
            built.lattices.iter().map(|levels| levels.iter().map(MeshSketch::of).collect()).collect();
        self.scene_to_time = Some(CostMeter::new(&built.blueprint));
        // The patch is that of the first object.
        let mut patch = built.patch;
        patch.name = "Bell".into();
        context.load_source(built.blueprint, Model::as_placed(patch, built.pitch_hz, 1));
        self.send_settings(context);
    }

    fn drag(&mut self, handle: HandleId, metres: Vec2) {
        let listener = &mut self.listener;
        match handle {
            HandleId::Listener => listener.position = metres.clamp(Vec2::splat(0.5), ROOM - 0.5),
            HandleId::Direction => {
                listener.facing = (metres - listener.position).normalize_or(listener.facing)
            }
            HandleId::Mallet => {
                self.chosen = nearest((0..OBJECTS.len()).map(place), metres + MALLET_FROM_OBJECT, f32::MAX)
                    .unwrap_or(0);
            }
        }
    }

    /// The level of each object's mesh. One that sleeps has the mesh that it would wake with.
    fn levels(&self, model: &Model) -> Vec<usize> {
        let Listener { position, facing } = self.listener;
        let level = |object: usize| match model.snapshot.scene.objects.get(object) {
            Some(state) if state.loudness > 0.0 => state.level,
            _ if self.has_detail => placing::regard(in_3d(place(object) - position), in_3d(facing), 2).1,
            _ => 0,
        };
        (0..OBJECTS.len()).map(level).collect()
    }

    /// Says what the mallet is over.
    fn caption(&self, levels: Option<&[usize]>) -> String {
        let name = OBJECTS[self.chosen].name();
        match levels {
            Some(levels) => {
                format!("{name}, as {} tetrahedra", self.meshes[self.chosen][levels[self.chosen]].tetrahedra)
            }
            None => name,
        }
    }

    fn numbers(&self, model: &Model) -> Vec<Named<f32>> {
        let distance = self.listener.position.distance(place(self.chosen));
        let mut numbers = vec![("distance", distance), ("level", 1.0 / distance)];
        if let Some(state) = model.snapshot.scene.objects.get(TARGET) {
            let tetrahedra = |level: usize| self.meshes[TARGET][level].tetrahedra as f32;
            let percent = 100.0 * tetrahedra(state.level) / tetrahedra(0);
            numbers.push(("mesh", when(self.has_detail && state.loudness > 0.0, percent)));
        }
        numbers
    }

    /// The readouts and the announcement.
    fn report(&self, model: &Model) -> Drawn<HandleId> {
        let mut awake = 0;
        let mut tetrahedra = 0;
        for (state, meshes) in model.snapshot.scene.objects.iter().zip(&self.meshes) {
            if state.loudness > 0.0 {
                awake += 1;
                tetrahedra += meshes[state.level].tetrahedra;
            }
        }
        let saving = match self.costs {
            Some(costs) => format!("{}×", format::number(costs.without_detail / costs.with_detail, 1)),
            None => String::new(),
        };
        let shape = OBJECTS[self.chosen].shape.name();
        let metres = format::number(self.listener.position.distance(place(self.chosen)), 0);
        Drawn {
            readouts: vec![
                format!("{awake} of {}", OBJECTS.len()),
                format::number(tetrahedra as f64, 0),
                saving,
            ],
            numbers: self.numbers(model),
            announcement: format!(
                "The mallet is over a {shape}, {metres} metres away. {awake} objects are awake."
            ),
            ..Drawn::default()
        }
    }
}

impl Diagram for LevelOfDetailLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![("Awake", Ink::Force), ("Tetrahedra", Ink::Text), ("Saving", Ink::Wave)],
            ..Spec::new(
                "A room of twelve bells, bowls, bars, plates and blocks, with a listener who has a cone of view. Each object \
                 can show its mesh. Below are what each ear hears, the samples of the object last struck, and the cost.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        vec![
            (ControlId::StrikeAll, Control::button("Strike all", "strike")),
            (
                ControlId::DropBalls,
                Control::switch("Drop balls", "planet", self.rain.is_on).left_out_of_links(),
            ),
            (ControlId::LevelOfDetail, Control::switch("Level of detail", "cube", self.has_detail)),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![
            (
                HandleId::Listener,
                Handle::roving(HandleKind::Listener, "Listener")
                    .with_hint("Drag me")
                    .in_layers(&[Layer::Listener]),
            ),
            (
                HandleId::Direction,
                Handle::roving(HandleKind::Listener, "Listener’s direction").in_layers(&[Layer::Listener]),
            ),
            (HandleId::Mallet, Handle::roving(HandleKind::Mallet, "Mallet")),
        ]
    }

    fn mounted(&mut self, context: &mut DiagramContext) {
        self.jobs.connect(context);
    }

    fn reset(&mut self) {
        self.jobs.cancel();
        *self = Self { jobs: take(&mut self.jobs), ..Self::default() };
    }

    fn start(&mut self, context: &mut DiagramContext) {
        self.jobs.ask(Job::BuildScene(solid_specs()));
        self.send_settings(context);
    }

    fn wake(&mut self, context: &mut DiagramContext) {
        match self.jobs.take_reply() {
            Some(Ok(Reply::Scene(built))) => self.receive(*built, context),
            Some(Err(cause)) => report_failure(&cause, context),
            _ => {}
        }
    }

    fn vanish(&mut self, _: &mut DiagramContext) {
        self.rain.is_on = false;
        self.rain.balls.clear();
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            // The chosen object comes last, so that its samples are the ones shown.
            ControlId::StrikeAll => {
                for turn in 1..=OBJECTS.len() {
                    context.send(blow((self.chosen + turn) % OBJECTS.len(), 0.9));
                }
            }
            ControlId::DropBalls => self.rain.is_on = position == 1,
            ControlId::LevelOfDetail => {
                self.has_detail = position == 1;
                self.send_settings(context);
            }
        }
    }

    /// The listener's place in metres and the way it faces in degrees, and the object under the mallet, from 1.
    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        let Listener { position, facing } = self.listener;
        vec![
            ("listener", position.to_array().into()),
            ("facing", vec![facing.to_angle().to_degrees()]),
            ("mallet", vec![self.chosen as f32 + 1.0]),
        ]
    }

    fn place(&mut self, part: &str, numbers: &[f32], context: &mut DiagramContext) {
        match (part, numbers) {
            ("listener", &[x, y]) => self.drag(HandleId::Listener, vec2(x, y)),
            ("facing", &[degrees]) => self.listener.facing = Vec2::from_angle(degrees.to_radians()),
            ("mallet", &[object]) => self.chosen = ((object - 1.0) as usize).min(OBJECTS.len() - 1),
            _ => {}
        }
        self.are_costs_stale = true;
        self.send_settings(context);
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        match (handle, gesture) {
            (_, Gesture::Drag(at)) => self.drag(handle, self.room.metres(at)),
            (_, Gesture::Rove(by)) => self.chosen = cycle(self.chosen, by, OBJECTS.len()),
            (HandleId::Listener | HandleId::Direction, Gesture::Release) => self.are_costs_stale = true,
            (HandleId::Direction, Gesture::Tap) => {
                self.listener.facing = self.listener.facing.perp();
                self.are_costs_stale = true;
            }
            (_, Gesture::Release | Gesture::Tap) => self.strike(self.chosen, context),
            _ => {}
        }
        context.send(self.listener.command());
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        if at.distance(self.room.point(self.listener.position)) < 20.0 {
            return Some(HandleId::Listener);
        }
        if at.distance(self.room.nose(self.listener)) < 13.0 {
            return Some(HandleId::Direction);
        }
        self.chosen = nearest((0..OBJECTS.len()).map(|object| self.room.middle_of(object)), at, 52.0)?;
        Some(HandleId::Mallet)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        let layers = context.layers();
        // A small stage has room for only two panels.
        let wanted = [Layer::Wave, Layer::Graph, Layer::Cost];
        let is_crowded = stage.size.y < 380.0 && wanted.iter().all(|&layer| layers.has(layer));
        let panels = Panels::under(stage, 0.2, layers, &wanted[is_crowded.into()..]);
        let room = RoomView(panels.scene);
        self.room = room;
        room.draw_walls(pen);
        let Some(model) = context.model() else { return Drawn::default() };

        // Timing holds up the page, so it waits until the diagram is in view.
        let is_in_view = seconds > 0.0;
        if is_in_view
            && take(&mut self.are_costs_stale)
            && let Some(scene) = &mut self.scene_to_time
        {
            self.costs = Some(Costs::measure(scene, self.listener, self.costs));
        }
        for object in self.rain.advance(seconds as f32) {
            self.strike(object, context);
        }

        if layers.has(Layer::Marks) {
            room.draw_zones(pen, self.listener);
        }
        let levels = layers.has(Layer::Mesh).then(|| self.levels(model));
        if layers.has(Layer::Target) {
            target::ring(pen, room.middle_of(TARGET), 0.15 * room.0.size.min_element());
        }
        room.draw_objects(pen, &self.meshes, model, levels.as_deref());
        for ball in &self.rain.balls {
            room.draw_ball(pen, ball);
        }
        let mallet = room.draw_mallet(pen, self.chosen);
        if layers.has(Layer::Listener) {
            room.draw_listener(pen, self.listener);
        }
        room.draw_caption(pen, &self.caption(levels.as_deref()));
        if let Some(rect) = panels.of(Layer::Wave) {
            panes::ears(pen, rect, model);
        }
        if let Some(rect) = panels.of(Layer::Graph) {
            panes::samples(pen, rect, model, self.chosen);
        }
        if let Some(rect) = panels.of(Layer::Cost) {
            panes::costs(pen, rect, self.costs);
        }

        Drawn {
            handles: vec![
                (HandleId::Listener, room.point(self.listener.position)),
                (HandleId::Direction, room.nose(self.listener)),
                (HandleId::Mallet, mallet),
            ],
            is_moving: self.rain.is_on || !self.rain.balls.is_empty(),
            ..self.report(model)
        }
    }
}
