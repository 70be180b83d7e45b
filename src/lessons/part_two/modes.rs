use glam::{Vec2, Vec3, vec2};
use sproing_core::{Patch, presets};

use super::bars::{Bars, Basis};
use super::rigs::{free_masses, mallet_over, mic_over, nearest, roved, string, transpose};
use crate::diagram::exhibit::{Action, Control, Exhibit, Plan, Rig, Shown};
use crate::diagram::layers::{Apparatus, Figure, scope};
use crate::diagram::{Ink, Model, Pen, Rect, View};
use crate::format;

const MEMBRANE: usize = 1;
/// The membrane's beads across and back.
const GRID: (usize, usize) = (4, 3);
const PITCH_HZ: f64 = 165.0;
/// Heights here are as they are drawn, which is this many times larger than life.
const MAGNIFY: f32 = 14.0;
/// The height of a whole bar, and the most that any bead may have.
const FULL_BAR: f32 = 0.3;
const HIGHEST: f32 = 0.36;
const BEAD: usize = 0;

#[derive(Default)]
pub struct Modes {
    object: usize,
    basis: Basis,
    /// Of every mass, in the shape that it is let go from.
    heights: Vec<f32>,
    /// Whether it stands in that shape, or has been let go.
    is_posed: bool,
    /// The mode that the shape is, if it is just one.
    alone: Option<usize>,
    /// What the two handles are on.
    bead: usize,
    bar: usize,
    rest: Vec<Vec3>,
    beads: Vec<usize>,
    view: View,
    bars: Bars,
}

pub(super) fn object(choice: usize) -> Patch {
    let mut patch = match choice {
        MEMBRANE => presets::drum(),
        _ => string(if choice == 0 { 8 } else { 6 }, 0.9, PITCH_HZ),
    };
    if choice == MEMBRANE {
        transpose(&mut patch, PITCH_HZ / 261.6256);
    } else if choice != 0 {
        patch.masses[1..]
            .iter_mut()
            .zip([0.45, 1.1, 0.6, 1.5, 0.9, 3.0])
            .for_each(|(mass, grams)| mass.mass = Some(grams / 1000.0));
    }
    let first = free_masses(&patch)[0];
    (patch.exciters, patch.mics) =
        (vec![mallet_over(&patch, first, 0.8, None).into()], vec![mic_over(&patch, first)]);
    patch.name = ["String", "Membrane", "Unequal masses"][choice].into();
    (patch.damping, patch.internal_friction, patch.full_scale) =
        (0.8, 1e-8, Some(f64::from(HIGHEST / MAGNIFY) / 0.62));
    patch
}

/// Where a row of heights passes through zero, counted in beads from its first.
pub(super) fn crossings(heights: &[f32]) -> Vec<f32> {
    // A bead that is itself still counts once, with the side that it is nudged to.
    let pairs = heights.windows(2).map(|pair| [pair[0] + 1e-4, pair[1] + 1e-4]).enumerate();
    pairs.filter(|(_, [a, b])| a * b < 0.0).map(|(index, [a, b])| index as f32 + a / (a - b)).collect()
}

impl Modes {
    fn choose(&mut self, choice: usize, rig: &mut Rig) {
        let patch = object(choice);
        let (beads, rest) = (
            free_masses(&patch),
            patch.masses.iter().map(|mass| Vec3::from(mass.position.map(|part| part as f32))).collect(),
        );
        let basis = Basis::of(&patch, beads.len());
        let heights = (0..patch.masses.len())
            .map(|mass| FULL_BAR * (0.7 * basis.shapes[0][mass] + 0.4 * basis.shapes[2][mass]))
            .collect();
        *self = Self {
            object: choice,
            basis,
            heights,
            is_posed: true,
            bead: beads.len() / 2,
            bar: 1,
            rest,
            beads,
            ..Self::default()
        };
        rig.unload();
        rig.load(patch);
    }

    fn point(&self, mass: usize, height: f32) -> Vec2 {
        self.view.mass(self.rest[mass], Vec3::Y * height / MAGNIFY)
    }

    fn isolate(&mut self, mode: usize) {
        self.heights = self.basis.shapes[mode].iter().map(|height| height * FULL_BAR).collect();
        (self.alone, self.bar) = (Some(mode), mode);
    }

    /// Moves one bar, as far as there is room for the shape that results.
    fn set_bar(&mut self, value: f32) {
        let (shape, wanted) =
            (&self.basis.shapes[self.bar], value * FULL_BAR - self.basis.shares(&self.heights)[self.bar]);
        let room = |(height, part): (&f32, &f32)| {
            ((HIGHEST - height * (wanted * part).signum()) / part.abs()).max(0.0)
        };
        let change = self.heights.iter().zip(shape).map(room).fold(wanted.abs(), f32::min).copysign(wanted);
        self.heights.iter_mut().zip(shape).for_each(|(height, part)| *height += change * part);
    }

    fn play(&mut self, rig: &Rig) {
        self.is_posed = false;
        rig.release(self.heights.iter().map(|height| [0.0, height / MAGNIFY, 0.0]).collect());
    }

    /// The still points of a string, or the still lines of the membrane.
    fn draw_still(&self, pen: &Pen, mode: usize) -> usize {
        let (shape, place) =
            (&self.basis.shapes[mode], |position: Vec3| self.view.mass(position, Vec3::ZERO));
        let along = |masses: Vec<usize>| -> Vec<Vec3> {
            let between =
                |at: f32| self.rest[masses[at as usize]].lerp(self.rest[masses[at as usize + 1]], at.fract());
            crossings(&masses.iter().map(|&mass| shape[mass]).collect::<Vec<_>>())
                .into_iter()
                .map(between)
                .collect()
        };
        if self.object != MEMBRANE {
            let points = along(self.beads.clone());
            for point in points.iter().copied().map(place) {
                pen.dashed(&[point - vec2(0.0, 26.0), point + vec2(0.0, 26.0)], 1.5, Ink::Net);
                pen.disc(point, 4.5, Ink::Net);
            }
            return points.len();
        }
        let across = along(self.beads[..GRID.0].to_vec())
            .into_iter()
            .map(|at| [-0.8, 0.8].map(|z| place(at.with_z(z))));
        let back = along(self.beads.iter().copied().step_by(GRID.0).take(GRID.1).collect())
            .into_iter()
            .map(|at| [-1.0, 1.0].map(|x| place(at.with_x(x))));
        across.chain(back).inspect(|line| pen.line(line, 3.0, Ink::Net)).count()
    }

    fn draw_object(&self, pen: &Pen, model: &Model) {
        let (look, posed) = (
            Apparatus::for_average(&model.patch, 0.052),
            (0..self.rest.len()).map(|mass| self.point(mass, self.heights[mass])).collect::<Vec<_>>(),
        );
        if self.is_posed {
            let rest = (0..self.rest.len()).map(|mass| self.point(mass, 0.0)).collect();
            return look.paint(
                pen,
                &Figure {
                    patch: &model.patch,
                    ends: &model.ends,
                    scale: self.view.scale,
                    rest,
                    poses: vec![posed],
                },
            );
        }
        let outline: Vec<[Vec2; 2]> = model.ends.iter().map(|ends| ends.map(|end| posed[end])).collect();
        pen.lines(outline.iter().map(|line| &line[..]), 1.5, Ink::Wave.faded(0.45));
        look.draw(pen, self.view, model, 0);
        pen.ring(posed[self.beads[self.bead]], 8.0, 2.0, Ink::Wave);
    }

    pub(super) fn patch(&self) -> Patch {
        object(self.object)
    }
}

impl Exhibit for Modes {
    fn plan(&self) -> Plan {
        Plan {
            description: "A string or a membrane of beads, bent into a shape. Below it is a bar for each of its modes, showing \
                          how much of that mode the shape holds, and its wave.",
            handles: vec![("mass", "Bead"), ("mass", "Mode’s bar")],
            hint: Some("Shape me"),
            readouts: Vec::new(),
            slow_hz: Some(0.3),
        }
    }

    fn controls(&self) -> Vec<Control> {
        let reading = self.alone.map_or(["a mix".into(), "A mix of modes".into()], |mode| {
            [
                format!("{}: {}", mode + 1, format::hertz(self.basis.hz[mode])),
                format!("Mode {}, {} hertz", mode + 1, format::number(self.basis.hz[mode], 0)),
            ]
        });
        vec![
            Control::choice("Object", &["String", "Membrane", "Unequal masses"], self.object),
            Control::slider(
                "Mode",
                Ink::Wave,
                self.alone.map_or(0, |mode| mode + 1),
                (0, self.basis.hz.len()),
                reading,
            ),
            Control::button("Play", "play"),
        ]
    }

    fn export(&self, _: &Rig) -> Patch {
        self.patch()
    }

    fn act(&mut self, action: Action, rig: &mut Rig) {
        match action {
            Action::Start => return self.choose(0, rig),
            Action::Set("Object", choice) => return self.choose(choice, rig),
            Action::Set("Mode", 0) => self.choose(self.object, rig),
            Action::Set("Mode", position) => self.isolate(position - 1),
            Action::Drag(handle, at) => {
                let mass = self.beads[self.bead];
                if handle == BEAD {
                    self.heights[mass] = ((self.point(mass, 0.0).y - at.y)
                        / (self.point(mass, 0.0).y - self.point(mass, 1.0).y))
                        .clamp(-HIGHEST, HIGHEST);
                } else {
                    self.set_bar(self.bars.at(at).1);
                    // One bar alone is still one mode.
                    self.alone = self.alone.filter(|&mode| mode == self.bar);
                }
                (self.is_posed, self.alone) = (true, self.alone.filter(|_| handle != BEAD));
                return rig.stop();
            }
            Action::Pluck(BEAD) => {
                let height = &mut self.heights[self.beads[self.bead]];
                (*height, self.alone) = (if *height > 0.0 { -FULL_BAR } else { FULL_BAR }, None);
            }
            Action::Pluck(_) => self.isolate(self.bar),
            Action::Rove(BEAD, by) => return self.bead = roved(self.bead, by, self.beads.len()),
            Action::Rove(_, by) => return self.bar = roved(self.bar, by, self.beads.len()),
            Action::Set(..) | Action::Drop(_) => {}
            Action::Appear { .. } | Action::Vanish | Action::Tap(_) | Action::Play(_) => return,
        }
        self.play(rig);
    }

    fn pick(&mut self, at: Vec2) -> Option<usize> {
        if let (Some(bar), _) = self.bars.at(at) {
            self.bar = bar;
            return Some(1);
        }
        // A bead may be taken where it is, or where the outline has it.
        let places = self.beads.iter().flat_map(|&mass| {
            [self.heights[mass], if self.is_posed { self.heights[mass] } else { 0.0 }]
                .map(|height| self.point(mass, height))
        });
        self.bead = nearest(places, at, 30.0)? / 2;
        Some(BEAD)
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, rig: &Rig, _: f64) -> Shown {
        let Some(model) = &rig.model else { return Shown::default() };
        let (upper, strip) = stage.above(if stage.is_wide() { 56.0 } else { 44.0 });
        let (scene, graph) = upper.above(0.38 * upper.size.y);
        self.view = match self.object {
            // Opened out, with lower swings, so that its rows do not hide each other.
            MEMBRANE => View { depth: 1.9, ..View::around(scene, vec2(1.46, 0.66)).magnified(0.5 * MAGNIFY) },
            _ => View::around(scene, vec2(1.08, 0.44)).magnified(MAGNIFY),
        };
        self.draw_object(pen, model);
        let still = self.alone.map(|mode| (mode, self.draw_still(pen, mode)));
        scope(pen, strip, model);

        let recipe: Vec<f32> =
            self.basis.shares(&self.heights).iter().map(|share| share / FULL_BAR).collect();
        self.bars = Bars::frame(pen, graph, recipe.len(), -1.0);
        self.bars.draw(pen, recipe.iter().copied(), if self.is_posed { 1.0 } else { 0.25 });
        if !self.is_posed {
            let now = self.basis.measure(model).into_iter().map(|share| share * MAGNIFY / FULL_BAR);
            self.bars.draw(
                pen,
                now.zip(&recipe)
                    .map(|(now, start)| if model.is_blurred(0) { now.copysign(*start) } else { now }),
                1.0,
            );
        }
        let knob = self.bars.tip(self.bar, recipe[self.bar]);
        pen.disc(knob, 8.0, Ink::Card);
        pen.ring(knob, 7.0, 2.5, Ink::Wave);

        let strong: Vec<String> = (1..)
            .zip(&recipe)
            .filter(|(_, share)| share.abs() > 0.15)
            .map(|(number, _): (u32, _)| number.to_string())
            .collect();
        let what = match still {
            Some((mode, count)) => format!(
                "Mode {} alone, with {}",
                mode + 1,
                sproing_files::count(
                    count,
                    if self.object == MEMBRANE { "still line" } else { "still point" }
                )
            ),
            None => format!("Mostly modes {}", strong.join(", ")),
        };
        let says = format!("{what}. The handles are on bead {} and bar {}", self.bead + 1, self.bar + 1);
        Shown {
            handles: vec![self.point(self.beads[self.bead], self.heights[self.beads[self.bead]]), knob],
            says,
            ..Shown::default()
        }
    }
}
