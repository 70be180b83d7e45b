mod drawing;
#[cfg(test)]
mod tests;

use glam::{Vec2, Vec3, vec2, vec3};
use sproing_core::Command;
use sproing_core::host::Cue;
use sproing_files::mesh::Size;
use sproing_jobs::{Job, Reply, Thing};

use super::rigs::{nearest, roved};
use crate::audio::bridge::Local;
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Scope, mallet_at};
use crate::diagram::{Ink, Pen, Rect, Track};
use crate::format;

/// In metres, across and down.
const ROOM: Vec2 = vec2(12.0, 9.0);
/// Each one's shape, material and pitch, row by row. They make a pentatonic scale.
const OBJECTS: [(usize, usize, f64); 12] = [
    (4, 0, 196.0),
    (0, 2, 329.63),
    (3, 1, 523.25),
    (1, 0, 220.0),
    (2, 2, 587.33),
    (3, 0, 261.63),
    (4, 0, 392.0),
    (0, 1, 293.66),
    (1, 3, 164.81),
    (4, 1, 440.0),
    (2, 1, 659.26),
    (3, 2, 329.63),
];
const SHAPES: [&str; 5] = ["bar", "plate", "cube", "bowl", "bell"];
const LISTENER: usize = 0;
const NOSE: usize = 1;
const MALLET: usize = 2;
const NOSE_PIXELS: f32 = 50.0;
const FALL_SECONDS: f32 = 0.55;

/// What is drawn of each of an object's levels: how many tetrahedra, and their springs from above.
type Plans = Vec<(usize, Vec<[Vec2; 2]>)>;

pub struct LevelOfDetail {
    listener: Vec2,
    facing: Vec2,
    has_detail: bool,
    is_raining: bool,
    /// Each one's object, and the seconds until it lands.
    balls: Vec<(usize, f32)>,
    luck: u32,
    chosen: usize,
    plans: Vec<(Vec<[Vec2; 3]>, Plans)>,
    /// A second copy of the scene, to time; and the share of real time that it takes with and without detail.
    twin: Option<Local>,
    costs: Option<[f64; 2]>,
    is_cost_stale: bool,
    room: Rect,
}

impl Default for LevelOfDetail {
    fn default() -> Self {
        let (balls, plans, twin, costs, room) = Default::default();
        Self {
            listener: vec2(3.0, 2.95),
            facing: vec2(0.96, 0.28),
            has_detail: true,
            is_raining: false,
            luck: 7,
            chosen: 3,
            is_cost_stale: true,
            balls,
            plans,
            twin,
            costs,
            room,
        }
    }
}

fn place(object: usize) -> Vec2 {
    vec2((object % 4) as f32, (object / 4) as f32) * 3.0 + vec2(1.5, 1.25)
}

fn level(point: Vec2) -> Vec3 {
    vec3(point.x, 0.0, point.y)
}

fn things() -> Vec<Thing> {
    let thing = |(object, &(shape, material, hz))| Thing {
        shape,
        material,
        size: Size::Hertz(hz),
        position: level(place(object)).into(),
    };
    OBJECTS.iter().enumerate().map(thing).collect()
}

/// From above and a little to one side, near a corner.
fn blow(object: usize, strength: f32) -> Command {
    let point = [0.5, if OBJECTS[object].0 == 4 { -0.4 } else { 0.5 }, 0.2];
    Command::Scene(Cue::Strike {
        object: object as u32,
        point,
        kick: (vec3(-0.5, -0.8, -0.2) * strength).into(),
    })
}

impl LevelOfDetail {
    fn listening(&self) -> Command {
        Command::Scene(Cue::Listen {
            position: level(self.listener).into(),
            facing: level(self.facing).into(),
        })
    }

    fn point(&self, metres: Vec2) -> Vec2 {
        self.room.corner + self.room.size * metres / ROOM
    }

    fn strike(&mut self, object: usize, rig: &Rig) {
        self.chosen = object;
        rig.send(blow(object, 1.3));
    }

    fn measure_costs(&mut self) {
        let (listening, before) = (self.listening(), self.costs);
        let Some(twin) = &mut self.twin else { return };
        let mut cost = |has_detail| {
            let setting = [listening, Command::Scene(Cue::Detail(has_detail))];
            twin.cost(
                &setting
                    .into_iter()
                    .chain((0..OBJECTS.len()).map(|object| blow(object, 1.0)))
                    .collect::<Vec<_>>(),
                100,
                if has_detail { 12 } else { 5 },
            )
        };
        // Without it the cost is the same wherever the listener stands.
        self.costs = Some([cost(true), cost(false).min(before.map_or(f64::INFINITY, |costs| costs[1]))]);
    }

    fn rain(&mut self, seconds: f32, rig: &Rig) {
        if self.is_raining
            && self
                .balls
                .last()
                .is_none_or(|ball| ball.1 < FALL_SECONDS - 0.14 - 0.05 * (self.luck >> 30) as f32)
        {
            self.luck = self.luck.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            self.balls.push(((self.luck >> 12) as usize % OBJECTS.len(), FALL_SECONDS));
        }
        self.balls.iter_mut().for_each(|ball| ball.1 -= seconds);
        while self.balls.first().is_some_and(|ball| ball.1 <= 0.0) {
            let (object, _) = self.balls.remove(0);
            self.strike(object, rig);
        }
    }
}

impl Exhibit for LevelOfDetail {
    fn plan(&self) -> Plan {
        Plan {
            description: "A room from above, with twelve objects and a listener with a cone of view. Each object shows its \
                          mesh, its rate and whether it sleeps. Below are what each ear hears, the samples of the object \
                          last struck, and the cost.",
            handles: vec![
                ("listener", "Listener"),
                ("listener", "Listener’s direction"),
                ("mallet", "Mallet"),
            ],
            hint: Some("Drag me"),
            readouts: vec![("Awake", Ink::Force), ("Tetrahedra", Ink::Text), ("Saving", Ink::Wave)],
            slow_hz: None,
        }
    }

    fn controls(&self) -> Vec<Control> {
        vec![
            Control::button("Strike all", "strike"),
            Control::switch("Drop balls", "planet", self.is_raining),
            Control::switch("Level of detail", "cube", self.has_detail),
        ]
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        let metres = |at: Vec2| (at - self.room.corner) / self.room.size * ROOM;
        match action {
            Action::Start => rig.ask(Job::Stage(things())),
            Action::Vanish => (self.is_raining, self.balls) = (false, Vec::new()),
            Action::Set("Drop balls", position) => self.is_raining = position == 1,
            Action::Set("Level of detail", position) => self.has_detail = position == 1,
            Action::Set(..) => {
                (1..=OBJECTS.len()).for_each(|turn| rig.send(blow((self.chosen + turn) % OBJECTS.len(), 0.9)))
            }
            Action::Drag(LISTENER, at) => self.listener = metres(at).clamp(Vec2::splat(0.5), ROOM - 0.5),
            Action::Drag(NOSE, at) => self.facing = (metres(at) - self.listener).normalize_or(self.facing),
            Action::Pluck(NOSE) => (self.facing, self.is_cost_stale) = (self.facing.perp(), true),
            Action::Drop(LISTENER | NOSE) => self.is_cost_stale = true,
            Action::Drag(_, at) => {
                self.chosen = nearest((0..OBJECTS.len()).map(place), metres(at) + 0.7, f32::MAX).unwrap_or(0)
            }
            Action::Rove(_, by) => self.chosen = roved(self.chosen, by, OBJECTS.len()),
            Action::Drop(_) | Action::Pluck(_) => self.strike(self.chosen, rig),
            _ => {}
        }
        rig.send(self.listening());
        if matches!(action, Action::Start | Action::Set("Level of detail", _)) {
            rig.send(Command::Scene(Cue::Detail(self.has_detail)));
        }
    }

    fn receive(&mut self, reply: Reply, rig: &mut Rig) {
        let Reply::Staged(staged) = reply else { return };
        let flat = |point: Vec3| vec2(point.x, point.z);
        self.plans.clear();
        for sketch in &staged.sketches {
            let upward = sketch
                .skin
                .iter()
                .map(|corners| corners.map(flat))
                .filter(|&[a, b, c]| (b - a).perp_dot(c - a) < -1e-6);
            let mut levels = Plans::new();
            for lattice in &sketch.levels {
                let mut lines: Vec<[Vec2; 2]> = Vec::new();
                for (ends, _) in &lattice.springs {
                    let [from, to] = ends.map(|end| flat(lattice.positions[end].as_vec3()));
                    if from != to && !lines.contains(&[from, to]) && !lines.contains(&[to, from]) {
                        lines.push([from, to]);
                    }
                }
                levels.push((5 * lattice.cubes.len(), lines));
            }
            self.plans.push((upward.collect(), levels));
        }
        self.twin = Some(Local::of_device(&staged.stage));
        rig.load_scene(*staged, "Bell");
        rig.send(self.listening());
        rig.send(Command::Scene(Cue::Detail(self.has_detail)));
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        if at.distance(self.point(self.listener)) < 20.0 {
            return Some(LISTENER);
        }
        let nose =
            self.point(self.listener) + NOSE_PIXELS * (self.facing * self.room.size / ROOM).normalize();
        if at.distance(nose) < 13.0 {
            return Some(NOSE);
        }
        self.chosen = nearest((0..OBJECTS.len()).map(|object| self.point(place(object))), at, 52.0)?;
        Some(MALLET)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, seconds: f64) -> Shown {
        let (upper, lower) = stage.above(74.0);
        let (room, ears) = upper.above(48.0);
        self.room = room;
        pen.rounded(room, 10.0, Ink::Pane);
        let Some(model) = &rig.model else { return Shown::default() };
        // Not before it is in view, where time passes.
        if seconds > 0.0 && std::mem::take(&mut self.is_cost_stale) {
            self.measure_costs();
        }
        self.rain(seconds as f32, rig);
        self.draw_view(pen);
        self.draw_objects(pen, model);
        let mallet = self.point(place(self.chosen) - 0.75);
        mallet_at(pen, mallet, vec2(0.7, 0.7), 6.5);
        let [head, nose] = self.draw_listener(pen);
        let ((left, right), (inset, meter)) = (ears.beside(0.5), lower.beside(0.5));
        for (rect, title, track, ink) in
            [(left, "Left", Track::Left, Ink::Wave), (right, "Right", Track::Right, Ink::OtherWave)]
        {
            let scope = Scope { gain: 3.0, ..Scope::of(track, ink) };
            scope.titled(pen, rect, title, model);
        }
        self.draw_inset(pen, inset, model);
        self.draw_meter(pen, meter);

        let awake = || model.snapshot.objects.iter().zip(&self.plans).filter(|(it, _)| it.loudness > 0.0);
        let (count, stepped) =
            (awake().count(), awake().map(|(it, plans)| plans.1[it.level].0).sum::<usize>());
        let saving = self
            .costs
            .map_or(String::new(), |[with, without]| format!("{}×", format::number(without / with, 1)));
        let metres = format::number(self.listener.distance(place(self.chosen)), 0);
        Shown {
            handles: vec![head, nose, mallet],
            readouts: vec![
                format!("{count} of {}", OBJECTS.len()),
                format::number(stepped as f64, 0),
                saving,
            ],
            says: format!(
                "The mallet is over a {}, {metres} metres away. {count} objects are awake.",
                SHAPES[OBJECTS[self.chosen].0]
            ),
            is_moving: self.is_raining || !self.balls.is_empty(),
        }
    }
}
