use glam::{DVec3, Vec2};
use sproing_core::Patch;

use super::drawing;
use super::model::{Molecule, NAMES, PAIRS, SpringState};
use super::steps::{ControlId, STEPS};
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Named, Panels, Pen,
    Rect, Spec, Step, Touch, Unit, View, when,
};
use crate::lessons::part_two::picking::{cycle, nearest};

const LENGTHS: &str = "rest-lengths";
const STIFFNESSES: &str = "stiffnesses";
/// A tap chooses the spring that has one of these points of its length nearest.
const TAP_POINTS: [f32; 3] = [0.3, 0.5, 0.7];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Ball,
}

#[derive(Default)]
pub struct MoleculeLesson {
    molecule: Molecule,
    is_running: bool,
    /// The spring that the sliders set.
    spring: usize,
    /// The mass that the handle is on.
    mass: usize,
    view: View,
}

fn stiffness_at(position: f64) -> f64 {
    2.0 * position
}

fn length_at(position: f64) -> f64 {
    position / 20.0
}

impl MoleculeLesson {
    fn numbers(&self) -> Vec<Named<f32>> {
        let bodies = &self.molecule.bodies;
        let strains: Vec<f64> = self.molecule.strains().flatten().collect();
        let is_flat_and_whole = !self.molecule.is_3d() && strains.len() == PAIRS.len();
        let worst = strains.iter().fold(0.0, |most, strain| strain.abs().max(most));
        let tie = &bodies.ties[self.spring];
        let length = bodies.length(tie);
        vec![
            ("worst-strain", when(is_flat_and_whole, 100.0 * worst as f32)),
            ("length", length as f32),
            ("force", when(!self.molecule.has_gravity(), bodies.law.pull(tie, length) as f32)),
        ]
    }

    fn point(&self, mass: usize) -> Vec2 {
        drawing::point(&self.molecule, self.view, mass)
    }

    /// Holds the mass under a point, at the depth that it has, and within the picture.
    fn drag(&mut self, at: Vec2) {
        let camera = self.molecule.camera;
        let mut flat = self.view.world(at).clamp_length_max(1.6 * camera.reach as f32).as_dvec2();
        flat.y = flat.y.min(camera.reach).max(-camera.reach);
        let hand = camera.middle + camera.turn.inverse() * flat.extend(self.molecule.seen(self.mass).z);
        self.molecule.bodies.held = Some((self.mass, hand));
    }

    fn announcement(&self) -> String {
        let handle = format!("The handle is on {}", NAMES[self.mass]);
        let count =
            |state| self.molecule.strains().flatten().filter(|&it| SpringState::of(it) == state).count();
        if self.is_running {
            format!("Moving. {handle}")
        } else if self.molecule.has_gravity() {
            "At rest, in one heap".into()
        } else {
            let stretched = count(SpringState::Stretched);
            let squeezed = count(SpringState::Squeezed);
            format!("At rest, with {stretched} springs stretched and {squeezed} squeezed. {handle}")
        }
    }
}

impl Diagram for MoleculeLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            touch: Touch::DragsWhatItPicks,
            ..Spec::new(
                "Four balls, A to D, with a spring between every pair. Each spring shows how far it is stretched or \
             squeezed. A graph compares a spring's force with gravity's at each distance.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let tie = self.molecule.bodies.ties[self.spring];
        let stiffness = Control::quantity(
            "Stiffness",
            Ink::Spring,
            tie.stiffness,
            Unit::NEWTONS_PER_METRE,
            0..=20,
            &stiffness_at,
        );
        let rest_length =
            Control::quantity("Rest length", Ink::Spring, tie.rest_length, Unit::METRES, 10..=30, &length_at);
        vec![
            (ControlId::Spring, Control::choice("Spring", &PAIRS, self.spring)),
            (ControlId::Stiffness, stiffness),
            (ControlId::RestLength, rest_length),
            (ControlId::Shake, Control::button("Shake", "shake")),
            (ControlId::ThreeD, Control::switch("3D", "cube", self.molecule.is_3d())),
            (ControlId::Gravity, Control::switch("Gravity", "planet", self.molecule.has_gravity())),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![(HandleId::Ball, Handle::roving(HandleKind::Mass, "Ball").with_hint("Pull me"))]
    }

    fn reset(&mut self) {
        *self = Self::default();
    }

    fn appear(&mut self, may_move: bool) {
        self.is_running |= may_move;
    }

    fn set(&mut self, control: ControlId, position: usize, _: &mut DiagramContext) {
        let tie = &mut self.molecule.bodies.ties[self.spring];
        match control {
            ControlId::Spring => self.spring = position,
            ControlId::Stiffness => tie.stiffness = stiffness_at(position as f64),
            ControlId::RestLength => tie.rest_length = length_at(position as f64),
            ControlId::Shake => self.molecule.shake(2.5),
            ControlId::ThreeD => self.molecule.set_3d(position == 1),
            ControlId::Gravity => self.molecule.set_gravity(position == 1),
        }
        self.is_running |= control != ControlId::Spring;
    }

    fn enter(&mut self, control: ControlId, _: usize, value: f64, _: &mut DiagramContext) {
        let tie = &mut self.molecule.bodies.ties[self.spring];
        if control == ControlId::Stiffness {
            tie.stiffness = value;
        } else {
            tie.rest_length = value;
        }
        self.is_running = true;
    }

    /// The sliders show only one spring, so a link also lists all six.
    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        let ties = &self.molecule.bodies.ties;
        vec![
            (STIFFNESSES, ties.iter().map(|tie| tie.stiffness as f32).collect()),
            (LENGTHS, ties.iter().map(|tie| tie.rest_length as f32).collect()),
        ]
    }

    fn place(&mut self, part: &str, numbers: &[f32], _: &mut DiagramContext) {
        for (tie, &number) in self.molecule.bodies.ties.iter_mut().zip(numbers) {
            if part == STIFFNESSES {
                tie.stiffness = f64::from(number).clamp(0.0, 40.0);
            } else {
                tie.rest_length = f64::from(number).clamp(0.5, 1.5);
            }
        }
        self.is_running = true;
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, _: &mut DiagramContext) {
        match gesture {
            Gesture::Drag(at) => {
                self.drag(at);
                self.is_running = true;
            }
            Gesture::Release => {
                if let Some((mass, _)) = self.molecule.bodies.held.take() {
                    self.molecule.bodies.velocities[mass] = DVec3::ZERO;
                }
            }
            Gesture::Tap => {
                self.molecule.kick_outwards(self.mass);
                self.is_running = true;
            }
            Gesture::Rove(by) => self.mass = cycle(self.mass, by, NAMES.len()),
            _ => {}
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        self.mass = nearest((0..NAMES.len()).map(|mass| self.point(mass)), at, 28.0)?;
        Some(HandleId::Ball)
    }

    fn tap_background(&mut self, at: Vec2, _: &mut DiagramContext) {
        let points = self.molecule.bodies.ties.iter().flat_map(|tie| {
            let [from, to] = tie.ends.map(|end| self.point(end));
            TAP_POINTS.map(|share| from.lerp(to, share))
        });
        if let Some(index) = nearest(points, at, 30.0) {
            self.spring = index / TAP_POINTS.len();
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        if self.is_running && seconds > 0.0 {
            self.is_running = self.molecule.advance(seconds);
        }
        let layers = context.layers();
        let panels = Panels::under(stage, 0.3, layers, &[Layer::Graph]);
        self.view = View::around(panels.scene, Vec2::splat(self.molecule.camera.reach as f32));
        let graph = panels.of(Layer::Graph);
        drawing::molecule(
            pen,
            self.view,
            &self.molecule,
            graph.map(|_| self.spring),
            layers.has(Layer::Marks),
        );
        if let Some(rect) = graph {
            drawing::laws(pen, rect, &self.molecule, self.spring);
        }
        Drawn {
            handles: vec![(HandleId::Ball, self.point(self.mass))],
            numbers: self.numbers(),
            announcement: self.announcement(),
            is_moving: self.is_running,
            ..Drawn::default()
        }
    }

    fn export(&self, _: &DiagramContext) -> Patch {
        self.molecule.patch()
    }
}
