use std::f64::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use sproing_core::{Command, Method, Patch};

use super::bars::{Bars, Basis};
use super::plate::{self, COLUMNS, ROWS};
use super::rigs::{free_masses, mallet_over, mic_over, nearest, reading, roved, string, transpose};
use crate::audio::bridge;
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Apparatus, Spectrum, mallet_at, scope};
use crate::diagram::{Ink, Model, Pen, Rect, Track, View};
use crate::format;

const PITCH_HZ: f64 = 220.0;
const BARS: usize = 12;
/// Each one's damping and internal friction. The slider has ten steps from one to the next.
const MATERIALS: [(&str, [f64; 2]); 3] =
    [("metal", [0.9, 4e-8]), ("glass", [6.0, 2e-9]), ("wood", [20.0, 2.5e-6])];
const MALLET_LIFT: Vec2 = vec2(0.0, -40.0);

pub struct ModalSynthesis {
    pub(super) is_plate: bool,
    pub(super) engine: Method,
    pub(super) material: usize,
    pub(super) strength: usize,
    /// The object in tune, the masses that can be struck, and which of them is next.
    object: Patch,
    spots: Vec<usize>,
    pub(super) spot: usize,
    basis: Basis,
    /// The share of real time that a note takes on springs and on modes: the least that has been measured.
    costs: Option<[f64; 2]>,
    points: Vec<Vec2>,
}

impl Default for ModalSynthesis {
    fn default() -> Self {
        let (spots, spot, basis, costs, points) = Default::default();
        let mut exhibit = Self {
            is_plate: false,
            engine: Method::Springs,
            material: 0,
            strength: 1,
            object: Patch::new(""),
            spots,
            spot,
            basis,
            costs,
            points,
        };
        exhibit.choose(false);
        exhibit
    }
}

impl ModalSynthesis {
    pub(super) fn choose(&mut self, is_plate: bool) {
        self.object = if is_plate { plate::plate(1e5) } else { string(23, 0.01, PITCH_HZ) };
        self.basis = Basis::of(&self.object, BARS);
        transpose(&mut self.object, PITCH_HZ / f64::from(self.basis.hz[0]));
        self.spots = free_masses(&self.object).into_iter().filter(|&mass| mass < ROWS * COLUMNS).collect();
        (self.is_plate, self.spot, self.costs) = (is_plate, if is_plate { 8 } else { 4 }, None);
    }

    /// How far a strike in the middle swings it, in metres.
    fn swing(&self) -> f64 {
        0.004 * (if self.is_plate { 40_f64 } else { 9.0 }).powf((self.strength - 1) as f64 / 9.0)
    }

    fn losses(&self) -> [f64; 2] {
        let (from, to) = (MATERIALS[self.material / 10].1, MATERIALS[self.material.div_ceil(10)].1);
        [0, 1].map(|kind| from[kind] * (to[kind] / from[kind]).powf((self.material % 10) as f64 / 10.0))
    }

    fn strike(&self, rig: &mut Rig) {
        rig.load(self.patch());
        // A note starts from rest, and at natural speed any key will do.
        rig.send(Command::NoteOn { channel: 0, note: 60, velocity: 1.0 });
    }

    fn measure_costs(&mut self) {
        let cost = |engine| {
            let mut patch = self.patch();
            (patch.engine, [patch.damping, patch.internal_friction]) = (engine, MATERIALS[0].1);
            bridge::compile(&patch).map_or(0.0, |program| bridge::cost(&program))
        };
        let ([springs, modes], before) =
            ([Method::Springs, Method::Modes].map(cost), self.costs.unwrap_or([f64::INFINITY; 2]));
        self.costs = Some([springs.min(before[0]), modes.min(before[1])]);
    }

    fn draw_object(&mut self, pen: &Pen, scene: Rect, model: &Model) {
        let loudness = model.tape.peak(Track::Left, 0.02).max(0.01);
        let magnify = ((0.13 / self.swing() as f32) * (0.3 / loudness).sqrt().clamp(0.8, 2.5)).max(1.0);
        let view = View::around(scene, if self.is_plate { plate::REACH } else { vec2(1.06, 0.3) })
            .magnified(magnify);
        let view = View { depth: plate::DEPTH, ..view };
        if self.is_plate {
            plate::draw(pen, view, model);
        } else {
            Apparatus::for_average(&model.patch, 0.026).draw(pen, view, model, 0);
        }
        self.points = self.spots.iter().map(|&mass| view.mass(model.rest[mass], Vec3::ZERO)).collect();
        let spot = self.points[self.spot];
        pen.dashed(&[spot + MALLET_LIFT, spot], 1.5, Ink::MalletText);
        pen.disc(spot, 3.5, Ink::MalletText);
        mallet_at(pen, spot + MALLET_LIFT, Vec2::Y, 10.0);
    }

    pub(super) fn patch(&self) -> Patch {
        let (mut patch, mass) = (self.object.clone(), self.spots[self.spot]);
        // The mass that moves with the lowest mode.
        let kilograms: f64 = patch
            .masses
            .iter()
            .zip(&self.basis.shapes[0])
            .map(|(it, height)| it.mass.unwrap_or(0.0) * f64::from(height * height))
            .sum();
        let struck = if self.is_plate { vec![mass, mass + ROWS * COLUMNS] } else { vec![mass] };
        let impulse = self.swing() * TAU * PITCH_HZ * kilograms / struck.len() as f64;
        patch.exciters =
            struck.into_iter().map(|mass| mallet_over(&patch, mass, 0.7, Some(impulse)).into()).collect();
        patch.mics = vec![mic_over(&patch, if self.is_plate { 4 * COLUMNS + 6 } else { 22 })];
        [patch.damping, patch.internal_friction] = self.losses();
        // A hard strike is many times the size of a soft one, and is turned down to spare the ears.
        patch.full_scale = Some(
            self.swing() / (if self.is_plate { 0.24 } else { 0.42 }) / (0.85 + 0.045 * self.strength as f64),
        );
        (patch.engine, patch.natural_speed) = (self.engine, true);
        patch
    }
}

impl Exhibit for ModalSynthesis {
    fn plan(&self) -> Plan {
        Plan {
            description: "A string or a plate with a mallet over it. Bars show which of its first twelve modes are ringing, \
                          beside its wave.",
            handles: vec![("mallet", "Mallet")],
            hint: None,
            readouts: vec![
                ("Pitch", Ink::Wave),
                ("Cost of springs", Ink::Spring),
                ("Cost of modes", Ink::Wave),
            ],
            slow_hz: Some(0.5),
        }
    }

    fn controls(&self) -> Vec<Control> {
        let (name, [damping, friction]) = (MATERIALS[(self.material + 5) / 10].0, self.losses());
        let seconds =
            format::number(1000_f64.ln() / (damping + friction * (TAU * PITCH_HZ).powi(2) / 2.0), 1);
        vec![
            Control::choice("Object", &["String", "Plate"], self.is_plate.into()),
            Control::choice("Engine", &["Springs", "Modes"], (self.engine == Method::Modes).into()),
            Control::slider(
                "Material",
                Ink::Loss,
                self.material,
                (0, 20),
                [name.into(), format!("{name}, ringing for {seconds} seconds")],
            ),
            Control::slider(
                "Strength",
                Ink::MalletText,
                self.strength,
                (1, 10),
                reading(10.0 * self.strength as f64, 0, "%", "percent"),
            ),
            Control::button("Strike", "strike"),
        ]
    }

    fn export(&self, _: &Rig) -> Patch {
        self.patch()
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        match action {
            Action::Appear { .. } => return self.measure_costs(),
            Action::Set("Object", choice) => {
                self.choose(choice == 1);
                self.measure_costs();
                rig.unload();
            }
            Action::Set("Engine", choice) => {
                self.engine = if choice == 1 { Method::Modes } else { Method::Springs }
            }
            Action::Set("Material", position) => self.material = position,
            Action::Set("Strength", position) => {
                self.strength = position;
                rig.stop();
            }
            Action::Drag(_, at) => {
                return self.spot =
                    nearest(self.points.iter().copied(), at - MALLET_LIFT, f32::MAX).unwrap_or(0);
            }
            Action::Rove(_, by) => return self.spot = roved(self.spot, by, self.spots.len()),
            Action::Set(..) | Action::Drop(_) | Action::Pluck(_) => return self.strike(rig),
            Action::Vanish | Action::Tap(_) | Action::Play(_) => return,
            Action::Start => {}
        }
        rig.load(self.patch());
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        if self.points.get(self.spot).is_some_and(|spot| at.distance(spot + MALLET_LIFT) > 16.0) {
            self.spot = nearest(self.points.iter().copied(), at, 60.0)?;
        }
        Some(0)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, _: f64) -> Shown {
        let Some(model) = &rig.model else { return Shown::default() };
        let (scene, lower) = stage.above(if stage.is_wide() { 128.0 } else { 104.0 });
        let (graph, strip) = lower.beside(0.62);
        self.draw_object(pen, scene.inset(0.0, 14.0, 0.0, 0.0), model);
        scope(pen, strip, model);
        // The bars span 50 dB.
        let levels: Vec<f32> = self
            .basis
            .measure(model)
            .iter()
            .map(|share| 1.0 + (share.abs() / self.swing() as f32).log10() / 2.5)
            .collect();
        Bars::frame(pen, graph, levels.len(), 0.0).draw(pen, levels.iter().copied(), 1.0);

        // A hard strike also makes faint tones at the differences between its partials.
        let peaks = Spectrum::of(model, 320.0)
            .peaks()
            .into_iter()
            .filter(|peak| peak.x > 210.0 && model.snapshot.is_moving());
        let pitch = peaks.max_by(|a, b| a.y.total_cmp(&b.y)).map(|peak| peak.x);
        let ringing: Vec<String> = (1..)
            .zip(&levels)
            .take(6)
            .filter(|(_, level)| **level > 0.0)
            .map(|(number, _): (u32, _)| number.to_string())
            .collect();
        let says = match model.snapshot.is_moving() {
            true => format!("Of the first six modes, these ring: {}", ringing.join(", ")),
            false => format!("At rest, with the mallet over place {} of {}", self.spot + 1, self.spots.len()),
        };
        let costs = [0, 1].map(|engine| {
            self.costs.map_or(String::new(), |costs| format::amount(100.0 * costs[engine], 1, "%"))
        });
        let readouts = [format::hertz(pitch.unwrap_or(PITCH_HZ as f32))].into_iter().chain(costs).collect();
        Shown { handles: vec![self.points[self.spot] + MALLET_LIFT], readouts, says, ..Shown::default() }
    }
}
