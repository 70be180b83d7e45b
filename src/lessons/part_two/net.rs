use glam::{DVec3, Vec2, Vec3, vec2};
use sproing_core::host::FreeBodies;
use sproing_core::{Command, Mass, Patch, Spring};

use super::rigs::{free_masses, mallet_over, mic_over, nearest, roved, string};
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Apparatus, Figure, Spectrum, scope};
use crate::diagram::{Ink, Model, Pen, Rect, View};
use crate::format;

pub(super) const CHAIN: usize = 0;
pub(super) const NET: usize = 1;
pub(super) const TAUT: usize = 2;
const NET_SIZE: (usize, usize) = (8, 5);
const PITCH_HZ: f64 = 110.0;
/// How many times larger than life the taut chain's motion is drawn, and the most that it is pulled, as drawn.
const MAGNIFY: f32 = 10.0;
const PULL: f32 = 0.3;
/// Whatever has fallen this far is out of sight, and stays there.
const FLOOR: f64 = -5.0;
const STILL: f64 = 0.004;

pub struct Net {
    scene: usize,
    masses: usize,
    /// For the hanging scenes. Cut springs are gone from both.
    patch: Patch,
    pub(super) tumble: FreeBodies,
    still_seconds: f64,
    /// The free mass that the handle is on, counted among them.
    chosen: usize,
    points: Vec<Vec2>,
    view: View,
}

impl Default for Net {
    fn default() -> Self {
        Self::new(CHAIN, 12)
    }
}

/// A slack kilogram of beads between two hooks.
fn chain(beads: usize) -> Patch {
    let mut patch = string(beads, 0.5, PITCH_HZ);
    for mass in &mut patch.masses {
        mass.position[1] = -0.75 * (1.0 - mass.position[0].powi(2));
        mass.mass = mass.mass.map(|_| 1.0 / beads as f64);
    }
    let links = (beads + 1) as f64;
    patch
        .springs
        .iter_mut()
        .for_each(|spring| (spring.stiffness, spring.rest_length) = (40.0 * links, Some(2.5 / links)));
    patch
}

/// A curtain, hung from a hook over each column.
fn curtain() -> Patch {
    let (mut patch, (columns, rows)) = (Patch::new("Net"), NET_SIZE);
    let id = |column: usize, row: usize| {
        format!("{} {}", if row == 0 { "hook" } else { "bead" }, row * columns + column + 1)
    };
    for (row, column) in (0..=rows).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (here, position) = (id(column, row), [0.26 * column as f64 - 0.91, -0.19 * row as f64, 0.0]);
        patch.masses.push(if row == 0 {
            Mass::anchor(&here, position)
        } else {
            Mass::free(&here, position, 0.025)
        });
        let neighbours =
            [(row > 0).then(|| id(column, row - 1)), (row > 0 && column > 0).then(|| id(column - 1, row))];
        patch.springs.extend(neighbours.iter().flatten().map(|other| Spring::new(other, &here, 22.0)));
    }
    patch
}

pub(super) fn taut(beads: usize) -> Patch {
    let mut patch = string(beads, 0.9, PITCH_HZ);
    let (end, near) = (beads.div_ceil(16), beads.div_ceil(10));
    // The pulse is as high as the impulse over twice the string's impedance.
    let impedance = 0.001 * (beads + 1) as f64 * 2.0 * PITCH_HZ;
    patch
        .exciters
        .push(mallet_over(&patch, near, 1.0, Some(f64::from(PULL / MAGNIFY) * 1.6 * impedance)).into());
    patch.mics.push(mic_over(&patch, end));
    (patch.damping, patch.internal_friction, patch.full_scale) =
        (1.3, 2e-8, Some(f64::from(PULL / MAGNIFY) * (1.6 + 0.8 / beads as f64)));
    patch
}

impl Net {
    pub(super) fn new(scene: usize, masses: usize) -> Self {
        let mut patch = match scene {
            CHAIN => chain(masses),
            NET => curtain(),
            _ => taut(masses),
        };
        if scene != TAUT {
            (patch.gravity, patch.damping, patch.internal_friction) = (Some([0.0, -9.81, 0.0]), 0.9, 0.0008);
        }
        let (tumble, beads) = (FreeBodies::new(&patch), free_masses(&patch).len());
        let chosen = [beads / 2, beads * 3 / 4, beads / 6][scene];
        Self {
            scene,
            masses,
            patch,
            tumble,
            still_seconds: 0.0,
            chosen,
            points: Vec::new(),
            view: View::default(),
        }
    }

    fn mass(&self) -> usize {
        free_masses(&self.patch)[self.chosen]
    }

    fn change(&mut self, scene: usize, masses: usize, rig: &mut Rig) {
        let was_ringing = rig.model.as_ref().is_some_and(|model| model.snapshot.is_moving());
        *self = Self { view: self.view, ..Self::new(scene, masses) };
        rig.unload();
        if scene == TAUT {
            rig.load(self.patch.clone());
            if was_ringing {
                self.act(Action::Pluck(0), rig);
            }
        }
    }

    pub(super) fn cut(&mut self, spring: usize) {
        self.patch.springs.remove(spring);
        self.tumble.ties.remove(spring);
        self.still_seconds = 0.0;
    }

    /// Returns whether anything is still moving.
    pub(super) fn advance(&mut self, seconds: f64) -> bool {
        if self.still_seconds < 0.5 && seconds > 0.0 {
            let tumble = &mut self.tumble;
            tumble.advance(seconds);
            for mass in (0..tumble.positions.len()).filter(|&mass| tumble.positions[mass].y < FLOOR) {
                (tumble.inverse_masses[mass], tumble.velocities[mass]) = (0.0, DVec3::ZERO);
            }
            let is_still = tumble.velocities.iter().all(|velocity| velocity.length() < STILL);
            self.still_seconds = if is_still { self.still_seconds + seconds } else { 0.0 };
        }
        self.still_seconds < 0.5
    }

    fn look(&self, patch: &Patch) -> Apparatus {
        Apparatus::for_average(
            patch,
            if self.scene == NET { 0.045 } else { (0.62 / (self.masses + 3) as f32).clamp(0.014, 0.085) },
        )
    }

    fn draw_hanging(&mut self, pen: &Pen, stage: Rect, seconds: f64) -> Shown {
        let is_moving = self.advance(seconds);
        self.view = View::fit(stage, vec2(-1.15, -1.62), vec2(1.15, 0.2));
        let place = |position: DVec3| self.view.point(position.as_vec3().truncate());
        self.points = self.tumble.positions.iter().copied().map(place).collect();
        let ends: Vec<[usize; 2]> = self.tumble.ties.iter().map(|tie| tie.ends).collect();
        let rest = self.patch.masses.iter().map(|mass| place(mass.position.into())).collect();
        self.look(&self.patch).paint(
            pen,
            &Figure {
                patch: &self.patch,
                ends: &ends,
                scale: self.view.scale,
                rest,
                poses: vec![self.points.clone()],
            },
        );
        // The handle leaves a mass that has dropped out of sight.
        let free = free_masses(&self.patch);
        let is_seen = |mass: usize| self.points[mass].y < stage.size.y - 8.0;
        if !is_seen(self.mass()) && self.tumble.held.is_none() {
            self.chosen = free.iter().position(|&mass| is_seen(mass)).unwrap_or(self.chosen);
        }
        let says = format!("{}, with {} springs", if is_moving { "Swinging" } else { "At rest" }, ends.len());
        Shown {
            handles: vec![self.points[self.mass()].min(stage.size - 28.0)],
            says,
            is_moving,
            ..Shown::default()
        }
    }

    fn draw_taut(&mut self, pen: &Pen, stage: Rect, model: &Model) -> Shown {
        let (upper, graph) = stage.above(0.36 * stage.size.y);
        let (scene, strip) = upper.above(if stage.is_wide() { 64.0 } else { 48.0 });
        self.view = View::around(scene, vec2(1.08, 0.38)).magnified(MAGNIFY);
        self.look(&model.patch).draw(pen, self.view, model, 0);
        self.points = (0..model.rest.len())
            .map(|mass| self.view.mass(model.rest[mass], model.centre(0, mass)))
            .collect();
        scope(pen, strip, model);
        let spectrum = Spectrum::of(model, 935.0);
        spectrum.draw_against(pen, graph, PITCH_HZ as f32);
        let peaks: Vec<String> =
            spectrum.peaks().iter().take(4).map(|peak| format::number(peak.x / PITCH_HZ as f32, 1)).collect();
        let says = if model.is_blurred(0) {
            format!("Ringing, with partials at {} times 110 hertz", peaks.join(", "))
        } else {
            model.state_in_words(false)
        };
        Shown { handles: vec![self.points[self.mass()]], says, ..Shown::default() }
    }
}

impl Exhibit for Net {
    fn plan(&self) -> Plan {
        Plan {
            description: "A chain or a net of beads and springs, hanging from hooks. Pulled taut, the chain is a string, with \
                          its wave and its spectrum below it.",
            handles: vec![("mass", "Bead")],
            hint: Some("Pull me"),
            readouts: Vec::new(),
            slow_hz: Some(0.3),
        }
    }

    fn controls(&self) -> Vec<Control> {
        let (count, range) =
            if self.scene == NET { (NET_SIZE.0 * NET_SIZE.1, (40, 40)) } else { (self.masses, (1, 64)) };
        vec![
            Control::choice("Object", &["Chain", "Net", "Taut chain"], self.scene),
            Control::slider(
                "Masses",
                Ink::Mass,
                count,
                range,
                [count.to_string(), sproing_files::count(count, "mass")],
            ),
            if self.scene == TAUT {
                Control::button("Strike", "strike")
            } else {
                Control::button("Cut", "scissors")
            },
        ]
    }

    fn export(&self, _: &Rig) -> Patch {
        self.patch.clone()
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        let mass = self.mass();
        let hold = |height: f32| {
            rig.send(Command::Hold { mass: mass as u32, displacement: (Vec3::Y * height / MAGNIFY).into() })
        };
        match (action, self.scene == TAUT) {
            // It is first seen at rest.
            (Action::Start, _) => while self.advance(0.05) {},
            (Action::Set("Object", scene), _) => self.change(scene, self.masses, rig),
            (Action::Set("Masses", masses), _) => self.change(self.scene, masses, rig),
            (Action::Rove(_, by), _) => self.chosen = roved(self.chosen, by, free_masses(&self.patch).len()),

            (Action::Set(..), true) => rig.send(Command::Strike { velocity: 1.0 }),
            (Action::Drag(_, at), true) => hold(self.view.world(at).y.clamp(-PULL, PULL)),
            (Action::Drop(_), true) => rig.send(Command::LetGo { mass: mass as u32 }),
            (Action::Pluck(_), true) => {
                // The shape that a steady pull gives: two straight lines.
                let (at, end) = (mass as f32, (self.masses + 1) as f32);
                let height = |bead: f32| (bead / at).min((end - bead) / (end - at)) * PULL / MAGNIFY;
                rig.release((0..self.masses + 2).map(|bead| [0.0, height(bead as f32), 0.0]).collect());
            }

            (Action::Set(..), false) => self
                .tumble
                .ties
                .iter()
                .position(|tie| tie.ends.contains(&mass))
                .into_iter()
                .for_each(|tie| self.cut(tie)),
            // Not before a changed scene has been drawn.
            (Action::Tap(at), false) if !self.points.is_empty() => {
                let along = self.tumble.ties.iter().flat_map(|tie| {
                    [0.25, 0.5, 0.75]
                        .map(|share| self.points[tie.ends[0]].lerp(self.points[tie.ends[1]], share))
                });
                nearest(along, at, 24.0).into_iter().for_each(|index| self.cut(index / 3));
            }
            (Action::Drag(_, at), false) => {
                let hand = self.view.world(at).clamp(vec2(-1.15, -1.55), vec2(1.15, 0.15));
                (self.tumble.held, self.still_seconds) = (Some((mass, hand.extend(0.0).as_dvec3())), 0.0);
            }
            (Action::Drop(_), false) => self
                .tumble
                .held
                .take()
                .into_iter()
                .for_each(|(mass, _)| self.tumble.velocities[mass] = DVec3::ZERO),
            (Action::Pluck(_), false) => {
                self.tumble.velocities[mass] +=
                    DVec3::new(2.0, 4.0, 0.0) * f64::from(self.tumble.inverse_masses[mass] > 0.0);
                self.still_seconds = 0.0;
            }
            _ => {}
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        // Between the beads of a hanging scene are the springs to cut.
        let reach = if self.scene == TAUT {
            40.0
        } else {
            (1.5 * self.look(&self.patch).radius * self.view.scale).max(12.0)
        };
        self.chosen = nearest(
            free_masses(&self.patch).into_iter().filter_map(|mass| self.points.get(mass).copied()),
            at,
            reach,
        )?;
        Some(0)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, seconds: f64) -> Shown {
        match &rig.model {
            Some(model) => self.draw_taut(pen, stage, model),
            None => self.draw_hanging(pen, stage, seconds * if rig.is_slow() { 0.2 } else { 1.0 }),
        }
    }
}
