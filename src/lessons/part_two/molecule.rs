use glam::{DQuat, DVec3, Vec2, dvec3, vec2};
use sproing_core::host::{FreeBodies, Law};
use sproing_core::{Mass, Patch, Spring};

use super::rigs::{mallet_over, mic_over, nearest, reading, roved};
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Coil, Plot, pane};
use crate::diagram::{Align, Ink, Pen, Rect, View};
use crate::format;

const NAMES: [&str; 4] = ["A", "B", "C", "D"];
const PAIRS: [&str; 6] = ["AB", "AC", "AD", "BC", "BD", "CD"];
const STIFFNESS: f64 = 20.0;
const GRAVITY: Law = Law::InverseSquare { strength: 1.6, core: 0.2 };
const JUMBLE: [DVec3; 4] =
    [dvec3(-0.75, 0.45, 0.0), dvec3(0.2, 0.6, 0.0), dvec3(0.8, -0.55, 0.0), dvec3(-0.3, -0.25, 0.0)];
/// The way that A faces in the 3D view. It has unit length.
const APEX: DVec3 = dvec3(0.0, 0.1, 0.994_987_437_106_62);
/// In m/s. Slower than this, and nothing moves a pixel in a second.
const STILL: f64 = 0.003;
/// A spring within this share of its rest length counts as relaxed.
const RELAXED: f64 = 0.005;

pub struct Molecule {
    pub(super) tumble: FreeBodies,
    is_3d: bool,
    is_running: bool,
    spring: usize,
    mass: usize,
    shakes: u32,
    /// The picture eases after the masses: how far it has turned to show depth, its middle, and its half-width.
    turn: DQuat,
    middle: DVec3,
    reach: f64,
    view: View,
}

impl Default for Molecule {
    fn default() -> Self {
        let mut patch = Patch::new("Molecule");
        patch.masses =
            NAMES.iter().zip(JUMBLE).map(|(name, place)| Mass::free(name, place.into(), 1.0)).collect();
        patch.springs = PAIRS
            .iter()
            .map(|pair| Spring::new(&pair[..1], &pair[1..], STIFFNESS).with_rest_length(1.0))
            .collect();
        (patch.damping, patch.internal_friction) = (0.9, 0.004);
        let (is_3d, is_running, spring, mass, shakes, turn, middle, view) = Default::default();
        Self {
            tumble: FreeBodies::new(&patch),
            is_3d,
            is_running,
            spring,
            mass,
            shakes,
            turn,
            middle,
            reach: 0.85,
            view,
        }
    }
}

impl Molecule {
    pub(super) fn set(&mut self, label: &str, position: usize) {
        let tie = &mut self.tumble.ties[self.spring];
        match label {
            "Spring" => return self.spring = position,
            "Stiffness" => tie.stiffness = 2.0 * position as f64,
            "Rest length" => tie.rest_length = position as f64 / 20.0,
            "Shake" => self.shake(2.5),
            "3D" => {
                self.is_3d = position == 1;
                // Flat is a balance, like a pencil on its point, and takes a nudge to leave.
                self.shake(0.3);
            }
            _ => {
                self.tumble.law = if position == 1 { GRAVITY } else { Law::Spring };
                self.shake(0.6);
            }
        }
        self.is_running = true;
    }

    /// Opposite kicks, so that the whole stays where it is.
    fn shake(&mut self, speed: f64) {
        self.shakes += 1;
        for (mass, velocity) in self.tumble.velocities.iter_mut().enumerate() {
            let (angle, sign) = (
                2.4 * f64::from(self.shakes) + 1.9 * (mass / 2) as f64,
                if mass % 2 == 0 { 1.0 } else { -1.0 },
            );
            *velocity += speed * sign * dvec3(angle.cos(), angle.sin(), if self.is_3d { 1.0 } else { 0.0 });
        }
    }

    /// Returns whether anything is still moving.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        let before = (self.tumble.positions.clone(), self.turn, self.middle, self.reach);
        self.tumble.advance(seconds);
        let ease = 1.0 - (-5.0 * seconds).exp();
        if !self.is_3d {
            self.tumble.positions.iter_mut().for_each(|position| position.z *= 1.0 - 2.0 * ease.min(0.5));
            self.tumble.velocities.iter_mut().for_each(|velocity| velocity.z = 0.0);
        }
        if self.tumble.held.is_none() {
            // From a little beside one corner, no spring of a tetrahedron hides another.
            let corner = DQuat::from_rotation_arc(self.seen(0).normalize_or(APEX), APEX) * self.turn;
            self.turn = self.turn.lerp(if self.is_3d { corner } else { DQuat::IDENTITY }, 0.6 * ease);
            self.middle += (self.tumble.positions.iter().sum::<DVec3>() / 4.0 - self.middle) * ease;
            let widest = (0..4).map(|mass| self.seen(mass).y.abs() + 0.2).fold(0.85, f64::max);
            self.reach += (widest - self.reach) * ease;
        }
        let moved =
            before.0.iter().zip(&self.tumble.positions).map(|(a, b)| a.distance(*b)).fold(0.0, f64::max);
        let eased =
            (self.turn - before.1).length() + self.middle.distance(before.2) + (self.reach - before.3).abs();
        // At the end of a swing everything pauses, so look a little way ahead too.
        let mut ahead = self.tumble.clone();
        ahead.advance(0.1);
        moved.max(eased) > STILL * seconds
            || ahead.velocities.iter().any(|velocity| velocity.length() > STILL)
    }

    fn seen(&self, mass: usize) -> DVec3 {
        self.turn * (self.tumble.positions[mass] - self.middle)
    }

    fn point(&self, mass: usize) -> Vec2 {
        self.view.point(self.seen(mass).as_vec3().truncate())
    }

    /// How far each spring is from its rest length, as a share of it. `None` for one that exerts no force.
    pub(super) fn strains(&self) -> impl Iterator<Item = Option<f64>> + '_ {
        let is_sprung = self.tumble.law == Law::Spring;
        self.tumble.ties.iter().map(move |tie| {
            (is_sprung && tie.stiffness > 0.0).then(|| self.tumble.length(tie) / tie.rest_length - 1.0)
        })
    }

    fn draw_masses(&self, pen: &Pen) {
        let radius =
            |mass: usize| 0.115 * self.view.scale * (1.0 + 0.25 * self.seen(mass).z as f32).clamp(0.6, 1.4);
        let (middle, mut labels) = (self.view.point(Vec2::ZERO), Vec::new());
        for (index, (tie, strain)) in self.tumble.ties.iter().zip(self.strains()).enumerate() {
            let ends = tie.ends.map(|end| self.point(end));
            if index == self.spring {
                pen.line(&ends, 0.19 * self.view.scale, Ink::Wave.faded(0.13));
            }
            let Some(strain) = strain else {
                pen.dashed(&ends, 1.2, Ink::Spring.faded(0.7));
                continue;
            };
            let (ink, wire) = (
                ink_of(strain),
                (0.017 * self.view.scale * (tie.stiffness / STIFFNESS).powf(0.8) as f32).max(0.7),
            );
            Coil { turns: (9.0 * tie.rest_length) as usize, radius: 0.05 * self.view.scale, wire, ink }.draw(
                pen,
                ends,
                tie.ends.map(|end| radius(end) + 3.0),
                1.0,
            );
            // Outside the shape, or for a spring that crosses it, toward one end.
            let outward = ends[0].midpoint(ends[1]) - middle;
            let place = if outward.length() > 0.2 * self.view.scale {
                middle + outward + outward.normalize() * vec2(40.0, 26.0)
            } else {
                ends[0].lerp(ends[1], 0.72)
            };
            labels.extend((strain.abs() > RELAXED).then(|| {
                (
                    place,
                    format!(
                        "{}{}",
                        if strain > 0.0 { "+" } else { "" },
                        format::amount(100.0 * strain, 0, "%")
                    ),
                    ink,
                )
            }));
        }
        let mut order = [0, 1, 2, 3];
        (0..6).for_each(|step| {
            if self.seen(order[step % 3]).z > self.seen(order[step % 3 + 1]).z {
                order.swap(step % 3, step % 3 + 1)
            }
        });
        for mass in order {
            pen.ball(self.point(mass), radius(mass), 1.0);
            pen.text(NAMES[mass], self.point(mass) + 1.0, Align::Centre, Ink::Card);
        }
        for (place, label, ink) in labels {
            pen.rounded(Rect { corner: place - vec2(21.0, 9.5), size: vec2(42.0, 19.0) }, 9.5, Ink::Card);
            pen.text(&label, place, Align::Centre, ink);
        }
    }

    fn draw_laws(&self, pen: &Pen, rect: Rect) {
        let (tie, room) = (
            &self.tumble.ties[self.spring],
            pane(pen, rect, &format!("Force in {}", PAIRS[self.spring]), Ink::Quiet),
        );
        let plot = Plot::new(room.inset(34.0, 0.0, 0.0, 0.0), vec2(0.0, -20.0), vec2(2.0, 20.0));
        [(0.0, "0"), (1.0, "1 m apart"), (2.0, "2")]
            .into_iter()
            .for_each(|(x, label)| plot.mark(pen, x, label));
        plot.level(pen, 0.0);
        [(12.0, "pull"), (-12.0, "push")].into_iter().for_each(|(y, label)| {
            pen.text(label, plot.at(0.0, y) - vec2(5.0, 0.0), Align::Right, Ink::Quiet)
        });
        for (law, name, ink, across) in
            [(Law::Spring, "spring", Ink::Force, 62.0), (GRAVITY, "gravity", Ink::NetText, 10.0)]
        {
            let is_in_force = law == self.tumble.law;
            pen.line(
                &plot.curve(0.0, |x| law.pull(tie, x.into()) as f32),
                if is_in_force { 2.5 } else { 1.2 },
                ink.faded(if is_in_force { 1.0 } else { 0.6 }),
            );
            pen.text(name, rect.at(1.0, 0.0) + vec2(-across, 15.0), Align::Right, ink);
            if is_in_force {
                pen.disc(
                    plot.at(self.tumble.length(tie) as f32, law.pull(tie, self.tumble.length(tie)) as f32),
                    4.5,
                    ink,
                );
            }
        }
    }
}

fn ink_of(strain: f64) -> Ink {
    if strain > RELAXED {
        Ink::Force
    } else if strain < -RELAXED {
        Ink::OtherWave
    } else {
        Ink::Spring
    }
}

impl Exhibit for Molecule {
    fn plan(&self) -> Plan {
        Plan {
            description: "Four balls, A to D, with a spring between every pair. Each spring shows how far it is stretched or \
                          squeezed. A graph compares a spring's force with gravity's at each distance.",
            handles: vec![("mass", "Ball")],
            hint: Some("Pull me"),
            readouts: Vec::new(),
            slow_hz: None,
        }
    }

    fn controls(&self) -> Vec<Control> {
        let tie = self.tumble.ties[self.spring];
        vec![
            Control::choice("Spring", &PAIRS, self.spring),
            Control::slider(
                "Stiffness",
                Ink::Spring,
                (tie.stiffness / 2.0) as usize,
                (0, 20),
                reading(tie.stiffness, 0, "N/m", "newtons per metre"),
            ),
            Control::slider(
                "Rest length",
                Ink::Spring,
                (20.0 * tie.rest_length).round() as usize,
                (10, 30),
                reading(tie.rest_length, 2, "m", "metres"),
            ),
            Control::button("Shake", "shake"),
            Control::switch("3D", "cube", self.is_3d),
            Control::switch("Gravity", "planet", self.tumble.law != Law::Spring),
        ]
    }

    fn export(&self, _: &Rig) -> Patch {
        let mut patch = Patch::new("Molecule");
        patch.masses = NAMES
            .iter()
            .zip(&self.tumble.positions)
            .map(|(name, place)| Mass::free(name, place.to_array(), 1.0))
            .collect();
        let spring = |(pair, tie): (&&str, &sproing_core::host::Tie)| {
            Spring::new(&pair[..1], &pair[1..], tie.stiffness).with_rest_length(tie.rest_length)
        };
        (patch.springs, patch.damping) = (PAIRS.iter().zip(&self.tumble.ties).map(spring).collect(), 0.01);
        (patch.exciters, patch.mics) =
            (vec![mallet_over(&patch, 0, 0.5, None).into()], vec![mic_over(&patch, 1)]);
        patch
    }

    fn act(&mut self, action: Action, _: &mut Rig) {
        match action {
            Action::Appear { may_move } => self.is_running |= may_move,
            Action::Set(label, position) => self.set(label, position),
            Action::Drag(_, at) => {
                let flat = self.view.world(at).clamp_length_max(1.6 * self.reach as f32).as_dvec2();
                let flat = flat.with_y(flat.y.min(self.reach).max(-self.reach));
                let hand = self.middle + self.turn.inverse() * flat.extend(self.seen(self.mass).z);
                (self.tumble.held, self.is_running) = (Some((self.mass, hand)), true);
            }
            Action::Drop(_) => self
                .tumble
                .held
                .take()
                .into_iter()
                .for_each(|(mass, _)| self.tumble.velocities[mass] = DVec3::ZERO),
            Action::Pluck(_) => {
                self.tumble.velocities[self.mass] +=
                    3.0 * (self.tumble.positions[self.mass] - self.middle).normalize_or(DVec3::X);
                self.is_running = true;
            }
            Action::Rove(_, by) => self.mass = roved(self.mass, by, 4),
            Action::Tap(at) => {
                let along = self.tumble.ties.iter().flat_map(|tie| {
                    [0.3, 0.5, 0.7].map(|share| self.point(tie.ends[0]).lerp(self.point(tie.ends[1]), share))
                });
                self.spring = nearest(along, at, 30.0).map_or(self.spring, |index| index / 3);
            }
            Action::Start | Action::Vanish | Action::Play(_) => {}
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        self.mass = nearest((0..4).map(|mass| self.point(mass)), at, 28.0)?;
        Some(0)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, _: &Rig, seconds: f64) -> Shown {
        if self.is_running && seconds > 0.0 {
            self.is_running = self.advance(seconds);
        }
        let (scene, graph) = stage.above(if stage.is_wide() { 124.0 } else { 104.0 });
        self.view = View::around(scene, Vec2::splat(self.reach as f32));
        self.draw_masses(pen);
        self.draw_laws(pen, graph);

        let count = |ink: Ink| self.strains().flatten().filter(|&strain| ink_of(strain) == ink).count();
        let says = match (self.is_running, self.tumble.law) {
            (true, _) => format!("Moving. The handle is on {}", NAMES[self.mass]),
            (_, Law::Spring) => format!(
                "At rest, with {} springs stretched and {} squeezed. The handle is on {}",
                count(Ink::Force),
                count(Ink::OtherWave),
                NAMES[self.mass]
            ),
            _ => "At rest, in one heap".into(),
        };
        Shown { handles: vec![self.point(self.mass)], says, is_moving: self.is_running, ..Shown::default() }
    }
}
