use glam::{Vec2, Vec3, vec2};
use sproing_core::sources::Blueprint;
use sproing_core::{Command, Patch, compile};

use super::drawing::{self, Placed};
use super::hanging::Hanging;
use super::hurried;
use super::patches::{self, MAGNIFY, NET_COLUMNS, NET_ROWS, PITCH_HZ, PULL};
use super::steps::{ControlId, STEPS};
use crate::diagram::layers::Spectrum;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layers, Model, Named, Pen,
    Reading, Rect, Spec, Step, Touch,
};
use crate::format;
use crate::lessons::part_two::patches::free_masses;
use crate::lessons::part_two::picking::{cycle, nearest};

/// A tap cuts the spring that has one of these points of its length nearest.
const TAP_POINTS: [f32; 3] = [0.25, 0.5, 0.75];
/// The speed of time in a hanging scene in slow motion.
const SLOW_SPEED: f64 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Bead,
}

#[derive(Clone, Copy, PartialEq)]
enum Object {
    Chain,
    Net,
    TautChain,
}

impl Object {
    const ALL: [Self; 3] = [Self::Chain, Self::Net, Self::TautChain];
    const NAMES: [&str; 3] = ["Chain", "Net", "Taut chain"];
}

pub struct NetLesson {
    object: Object,
    /// How many beads a chain has.
    beads: usize,
    /// For the taut chain only its patch is used, since the engine moves that.
    hanging: Hanging,
    free_masses: Vec<usize>,
    /// Which of the free masses the handle is on.
    chosen: usize,
    placed: Placed,
}

impl Default for NetLesson {
    fn default() -> Self {
        Self::new(Object::Chain, 12)
    }
}

impl NetLesson {
    fn new(object: Object, beads: usize) -> Self {
        let (patch, chosen) = match object {
            Object::Chain => (patches::chain(beads), beads / 2),
            Object::Net => (patches::net(), NET_COLUMNS * NET_ROWS * 3 / 4),
            Object::TautChain => (patches::taut_chain(beads), beads / 6),
        };
        let free_masses = free_masses(&patch);
        Self { object, beads, hanging: Hanging::new(patch), free_masses, chosen, placed: Placed::default() }
    }

    fn is_taut(&self) -> bool {
        self.object == Object::TautChain
    }

    /// The mass that the handle is on.
    fn mass(&self) -> usize {
        self.free_masses[self.chosen]
    }

    /// In metres.
    fn bead_radius(&self) -> f32 {
        if self.object == Object::Net { 0.055 } else { (0.62 / (self.beads + 3) as f32).clamp(0.012, 0.085) }
    }

    fn rebuild(&mut self, object: Object, beads: usize, context: &mut DiagramContext) {
        let was_ringing = context.is_moving();
        let view = self.placed.view;
        *self = Self::new(object, beads);
        self.placed.view = view;
        context.unload();
        if self.is_taut() {
            context.load(self.hanging.patch.clone());
            if was_ringing {
                self.play_taut(Gesture::Tap, context);
            }
        }
    }

    fn play_taut(&self, gesture: Gesture, context: &DiagramContext) {
        let mass = self.mass() as u32;
        match gesture {
            Gesture::Drag(at) => {
                let height = self.placed.view.world(at).y.clamp(-PULL, PULL);
                context.send(Command::Hold { mass, displacement: (Vec3::Y * height / MAGNIFY).into() });
            }
            Gesture::Release => context.send(Command::LetGo { mass }),
            Gesture::Tap => context.release(patches::plucked_shape(self.beads, self.mass())),
            _ => {}
        }
    }

    fn play_hanging(&mut self, gesture: Gesture, context: &DiagramContext) {
        match gesture {
            Gesture::Drag(at) => {
                let hand = self.placed.view.world(at).clamp(vec2(-1.05, -1.25), vec2(1.05, 0.05));
                self.hanging.hold(self.mass(), hand.extend(0.0).as_dvec3());
            }
            Gesture::Release => self.hanging.let_go(),
            Gesture::Tap => self.hanging.flick(self.mass()),
            _ => {}
        }
        if self.object == Object::Net
            && matches!(gesture, Gesture::Release | Gesture::Tap)
            && let Ok(program) = compile(&hurried::copy_of(&self.hanging, self.mass()))
        {
            context.stop();
            context.play(Blueprint::patch(program, 1));
            context.send(Command::Strike { velocity: 1.0 });
        }
    }

    fn draw_hanging(&mut self, pen: &Pen, stage: Rect, seconds: f64) -> Drawn<HandleId> {
        let is_moving = self.hanging.advance(seconds);
        self.placed = drawing::hanging(pen, stage, &self.hanging, self.bead_radius());

        // The handle leaves a mass that has dropped out of sight.
        let is_seen = |mass: usize| self.placed.points[mass].y < stage.size.y - 8.0;
        if !is_seen(self.mass()) && self.hanging.bodies.held.is_none() {
            self.chosen = self.free_masses.iter().position(|&mass| is_seen(mass)).unwrap_or(self.chosen);
        }
        let state = if is_moving { "Swinging" } else { "At rest" };
        Drawn {
            handles: vec![(HandleId::Bead, self.placed.points[self.mass()].min(stage.size - 28.0))],
            announcement: format!("{state}, with {} springs", self.hanging.bodies.ties.len()),
            is_moving,
            ..Drawn::default()
        }
    }

    fn draw_taut(&mut self, pen: &Pen, stage: Rect, layers: Layers, model: &Model) -> Drawn<HandleId> {
        let spectrum = Spectrum::of(model, 935.0);
        self.placed = drawing::taut(pen, stage, layers, model, &spectrum, self.bead_radius());
        let announcement = if model.is_blurred(0) {
            let peaks = spectrum.peaks().into_iter().take(4);
            let ratios: Vec<String> =
                peaks.map(|peak| format::number(peak.hz / PITCH_HZ as f32, 1)).collect();
            format!("Ringing, with partials at {} times 110 hertz", ratios.join(", "))
        } else {
            model.state_in_words(false)
        };
        let peaks = spectrum.peaks();
        let times_first = |partial: usize| peaks.get(partial).map_or(f32::NAN, |peak| peak.hz / peaks[0].hz);
        Drawn {
            handles: vec![(HandleId::Bead, self.placed.points[self.mass()])],
            numbers: vec![("second", times_first(1)), ("fourth", times_first(3))],
            announcement,
            ..Drawn::default()
        }
    }
}

impl Diagram for NetLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            slow_hz: Some(0.3),
            touch: Touch::DragsWhatItPicks,
            ..Spec::new(
                "A chain or a net of beads and springs, hanging from hooks. Pulled taut, the chain is a string, \
                 with its wave and its spectrum below it.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let count = self.free_masses.len();
        let range = if self.object == Object::Net { count..=count } else { 1..=64 };
        let reading = Reading::count(count.to_string(), sproing_files::count(count, "mass"));
        vec![
            (ControlId::Object, Control::choice("Object", &Object::NAMES, self.object as usize)),
            (ControlId::Masses, Control::slider("Masses", Ink::Mass, count, range, reading)),
            if self.is_taut() {
                (ControlId::Strike, Control::button("Strike", "strike"))
            } else {
                (ControlId::Cut, Control::button("Cut", "scissors"))
            },
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![(HandleId::Bead, Handle::roving(HandleKind::Mass, "Bead").with_hint("Pull me"))]
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    /// The chain is first seen at rest.
    fn start(&mut self, _: &mut DiagramContext) {
        while self.hanging.advance(0.05) {}
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Object => self.rebuild(Object::ALL[position], self.beads, context),
            ControlId::Masses => self.rebuild(self.object, position, context),
            ControlId::Strike => context.send(Command::Strike { velocity: 1.0 }),
            ControlId::Cut => self.hanging.cut_beside(self.mass()),
        }
    }

    /// A new object is first seen at rest, and is not plucked.
    fn set_up(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        context.unload();
        self.set(control, position, context);
        if !self.is_taut() {
            self.start(context);
        }
    }

    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        vec![("cuts", self.hanging.cuts.iter().map(|&spring| spring as f32).collect())]
    }

    fn place(&mut self, _: &str, cuts: &[f32], _: &mut DiagramContext) {
        for &spring in cuts {
            if !self.is_taut() && (0.0..self.hanging.bodies.ties.len() as f32).contains(&spring) {
                self.hanging.cut(spring as usize);
            }
        }
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        if let Gesture::Rove(by) = gesture {
            self.chosen = cycle(self.chosen, by, self.free_masses.len());
        } else if self.is_taut() {
            self.play_taut(gesture, context);
        } else {
            self.play_hanging(gesture, context);
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        // Between the beads of a hanging scene are the springs to cut.
        let reach =
            if self.is_taut() { 40.0 } else { (1.5 * self.bead_radius() * self.placed.view.scale).max(12.0) };
        let points = self.free_masses.iter().filter_map(|&mass| self.placed.points.get(mass).copied());
        self.chosen = nearest(points, at, reach)?;
        Some(HandleId::Bead)
    }

    fn tap_background(&mut self, at: Vec2, _: &mut DiagramContext) {
        if self.is_taut() || self.placed.points.is_empty() {
            return;
        }
        let points = self.hanging.bodies.ties.iter().flat_map(|tie| {
            let [from, to] = tie.ends.map(|end| self.placed.points[end]);
            TAP_POINTS.map(|share| from.lerp(to, share))
        });
        if let Some(index) = nearest(points, at, 24.0) {
            self.hanging.cut(index / TAP_POINTS.len());
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        match context.model() {
            Some(model) => self.draw_taut(pen, stage, context.layers(), model),
            None if context.is_slow() => self.draw_hanging(pen, stage, seconds * SLOW_SPEED),
            None => self.draw_hanging(pen, stage, seconds),
        }
    }

    fn export(&self, _: &DiagramContext) -> Patch {
        self.hanging.patch.clone()
    }
}
