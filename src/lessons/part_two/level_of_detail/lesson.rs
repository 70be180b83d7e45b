use std::mem::take;

use glam::{Vec2, vec2};
use sproing_core::Command;
use sproing_core::source::SceneCommand;
use sproing_jobs::scenes::BuiltScene;
use sproing_jobs::{Job, Reply};

use super::costs::Costs;
use super::drawing::RoomView;
use super::floor_plan::FloorPlan;
use super::model::{Listener, OBJECTS, ROOM, blow, place, solid_specs};
use super::panes;
use super::rain::Rain;
use crate::audio::CostMeter;
use crate::diagram::layers::mallet_at;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Model, Pen, Rect, Spec,
};
use crate::format;
use crate::lessons::part_two::job_queue::{JobQueue, report_failure};
use crate::lessons::part_two::picking::{cycle, nearest};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlId {
    StrikeAll,
    DropBalls,
    LevelOfDetail,
}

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
    plans: Vec<FloorPlan>,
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
            plans: Vec::new(),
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
        self.plans = OBJECTS
            .iter()
            .zip(&built.lattices)
            .map(|(object, it)| FloorPlan::of(&object.shape.surface(), it))
            .collect();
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
            // The mallet stands above and to the left of its object.
            HandleId::Mallet => {
                self.chosen = nearest((0..OBJECTS.len()).map(place), metres + 0.7, f32::MAX).unwrap_or(0);
            }
        }
    }

    /// The readouts and the announcement.
    fn report(&self, model: &Model) -> Drawn<HandleId> {
        let mut awake = 0;
        let mut tetrahedra = 0;
        for (state, plan) in model.snapshot.scene.objects.iter().zip(&self.plans) {
            if state.loudness > 0.0 {
                awake += 1;
                tetrahedra += plan.meshes[state.level].tetrahedra;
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
                "A room from above, with twelve objects and a listener with a cone of view. Each object shows its \
                 mesh, its rate and whether it sleeps. Below are what each ear hears, the samples of the object \
                 last struck, and the cost.",
            )
        }
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        vec![
            (ControlId::StrikeAll, Control::button("Strike all", "strike")),
            (ControlId::DropBalls, Control::switch("Drop balls", "planet", self.rain.is_on)),
            (ControlId::LevelOfDetail, Control::switch("Level of detail", "cube", self.has_detail)),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![
            (HandleId::Listener, Handle::roving(HandleKind::Listener, "Listener").with_hint("Drag me")),
            (HandleId::Direction, Handle::roving(HandleKind::Listener, "Listener’s direction")),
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
        self.chosen = nearest((0..OBJECTS.len()).map(|object| self.room.point(place(object))), at, 52.0)?;
        Some(HandleId::Mallet)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        let (upper, lower) = stage.above(74.0);
        let (floor, ears) = upper.above(48.0);
        let (samples, costs) = lower.beside(0.5);
        let room = RoomView(floor);
        self.room = room;
        pen.rounded(floor, 10.0, Ink::Pane);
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

        room.draw_zones(pen, self.listener);
        room.draw_objects(pen, &self.plans, model, self.listener, self.has_detail);
        for ball in &self.rain.balls {
            room.draw_ball(pen, ball);
        }
        let mallet = room.point(place(self.chosen) - 0.75);
        mallet_at(pen, mallet, vec2(0.7, 0.7), 6.5);
        room.draw_listener(pen, self.listener);
        panes::ears(pen, ears, model);
        panes::samples(pen, samples, model, self.chosen);
        panes::costs(pen, costs, self.costs);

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
