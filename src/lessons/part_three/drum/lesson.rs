use glam::Vec2;
use sproing_core::{Command, Mode, Patch, Program, analysis};

use super::bar;
use super::model::{
    BAR, MARIMBA_DEPTH, MARIMBA_STROKES, OBJECTS, RINGS, Struck, USUAL_RINGS, bar_partials, shake,
};
use super::sand::{Sand, widest_pose};
use super::skin::Skin;
use super::steps::{ControlId, STEPS};
use crate::diagram::layers::{level_plot, target};
use crate::diagram::{
    Control, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Panels, Pen, Reading,
    Rect, Spec, Step, Unit,
};
use crate::format;
use crate::lessons::part_three::adapter::{InstrumentLesson, playable};
use crate::lessons::part_three::spectrum::{Spectrum, mark_multiples};
use crate::lessons::part_three::string::usual_swing;

const SAND_MODES: usize = 8;
/// Enough for those, most of which are pairs.
const MODES_KEPT: usize = 20;
/// The shaker swings its mass by this share of a usual swing.
const SHAKE: f32 = 0.12;
const MOST_STROKES: usize = 55;
const WANTED_RATIO: f32 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Mallet,
}

#[derive(Default)]
pub struct DrumLesson {
    struck: Struck,
    /// Counted from 0.
    mode: usize,
    has_sand: bool,
    /// Whether the engine has been told to shake the skin.
    is_shaking: bool,
    sand: Sand,
    /// Of the patch that the engine has.
    modes: Vec<Mode>,
    skin: Option<Skin>,
    mallet: Vec2,
    picked: Option<usize>,
    spectrum: Spectrum,
}

impl DrumLesson {
    /// What does not apply to the new object goes back to how it began, but for the carving.
    fn choose(&mut self, object: usize) {
        let ring = USUAL_RINGS.get(object).copied().unwrap_or(Struck::default().ring);
        self.struck = Struck { object, ring, has_tube: self.struck.has_tube && object == BAR, ..self.struck };
        self.has_sand = false;
        if object == BAR {
            self.mode = 0;
        }
    }

    fn stop_shaking(&mut self, context: &DiagramContext) {
        if std::mem::take(&mut self.is_shaking) {
            context.send(Command::Silence);
        }
    }

    fn draw_skin(&mut self, pen: &Pen, scene: Rect, model: &Model, seconds: f64) {
        let (skin, voice) = (Skin::within(scene), model.snapshot.newest);
        skin.draw_shell(pen, model.patch.bending > 0.0);
        let widest = widest_pose(model.poses(voice)).unwrap_or_default();
        let swing = widest.iter().fold(0.0, |most: f32, moved| most.max(moved[1].abs()));
        if self.has_sand {
            if model.is_blurred(voice) {
                self.sand.shake(widest, 0.3 * SHAKE * usual_swing(model), seconds as f32);
            }
            skin.draw_motion(pen, model.sharp_pose(voice), 2.2 * swing.max(0.3 * SHAKE * usual_swing(model)));
            skin.draw_sand(pen, &self.sand.grains);
        } else if model.snapshot.is_moving() {
            // The ear follows a fading note further than the eye could, so faint motion is tinted more strongly.
            skin.draw_motion(
                pen,
                model.sharp_pose(voice),
                0.5 * swing.max(1e-12).powf(0.85) * usual_swing(model).powf(0.15),
            );
        }
        self.mallet = skin.draw_mallet(pen, self.struck.ring, !self.has_sand);
        self.skin = Some(skin);
    }
}

impl InstrumentLesson for DrumLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;
    const STEPS: &'static [Step<ControlId>] = STEPS;

    fn spec() -> Spec {
        Spec {
            readouts: vec![("Note", Ink::Wave), ("Next partial", Ink::Wave)],
            ..playable(
                "A round drum skin with sand on it, or a wooden bar with an arch carved under it, and its spectrum.",
            )
        }
    }

    fn handles() -> Vec<(HandleId, Handle)> {
        vec![(HandleId::Mallet, Handle::roving(HandleKind::Mallet, "Mallet"))]
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Struck { object, ring, depth, has_tube } = self.struck;
        // A slider that does not apply has only the position that it is in.
        let of_skin = |now: usize, last: usize| if object == BAR { now..=now } else { 1..=last };
        let ring_percent = |ring: f64| 100.0 * ring / (RINGS + 1) as f64;
        let depth_percent = |strokes: f64| 100.0 * MARIMBA_DEPTH * strokes / MARIMBA_STROKES;
        let strokes = (depth / MARIMBA_DEPTH * MARIMBA_STROKES).round() as usize;
        let carvable = if object == BAR { 0..=MOST_STROKES } else { strokes..=strokes };
        let mode = self.mode + 1;
        vec![
            (ControlId::Object, Control::choice("Object", &OBJECTS, object)),
            (
                ControlId::Place,
                Control::quantity(
                    "Way out",
                    Ink::MalletText,
                    ring_percent(ring as f64),
                    Unit::PERCENT,
                    of_skin(ring, RINGS),
                    &ring_percent,
                ),
            ),
            (
                ControlId::Mode,
                Control::slider(
                    "Mode",
                    Ink::Wave,
                    mode,
                    of_skin(mode, SAND_MODES),
                    Reading::count(mode.to_string(), format!("Mode {mode}")),
                ),
            ),
            (
                ControlId::Carve,
                Control::quantity("Carve", Ink::Loss, 100.0 * depth, Unit::PERCENT, carvable, &depth_percent),
            ),
            (ControlId::Strike, Control::button("Strike", "strike")),
            (ControlId::Sand, Control::switch("Sand", "shake", self.has_sand).left_out_of_links()),
            (ControlId::Tube, Control::switch("Tube", "plus", has_tube)),
        ]
    }

    fn patch(&self) -> Patch {
        self.struck.patch()
    }

    fn change(&mut self, control: ControlId, value: f64) {
        match control {
            ControlId::Object => self.choose(value as usize),
            ControlId::Place => self.struck.ring = (value / 100.0 * (RINGS + 1) as f64).round() as usize,
            ControlId::Mode => self.mode = value.round() as usize - 1,
            ControlId::Carve => self.struck.depth = value / 100.0,
            ControlId::Sand => {
                if value > 0.0 && self.struck.object == BAR {
                    self.choose(0);
                }
                self.has_sand = value > 0.0;
            }
            ControlId::Tube => {
                self.struck.has_tube = value > 0.0;
                self.choose(BAR);
            }
            ControlId::Strike => {}
        }
    }

    fn sound(&mut self, control: ControlId, context: &DiagramContext) {
        self.stop_shaking(context);
        self.has_sand = control == ControlId::Mode || (control == ControlId::Sand && self.has_sand);
        let Some(model) = context.model() else { return };
        if self.has_sand {
            self.sand.sprinkle();
            self.is_shaking = true;
            context.send(Command::Silence);
            if let Some(command) =
                shake(&self.modes, self.mode, SHAKE * usual_swing(model), model.own_pitch_hz)
            {
                context.send(command);
            }
        } else if control != ControlId::Sand {
            context.send(Command::Silence);
            context.send(Command::Strike { velocity: 0.9 });
        }
    }

    fn loaded(&mut self, program: &Program, _: &DiagramContext) {
        self.modes = analysis::bank_modes(program, MODES_KEPT);
        self.spectrum = Spectrum::default();
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, _: &DiagramContext) -> Option<ControlId> {
        let (ring, picked) = (&mut self.struck.ring, self.picked.take());
        match (gesture, self.skin) {
            (Gesture::Drag(at), Some(skin)) => *ring = skin.ring_under(at),
            (Gesture::Rove(by), Some(_)) => *ring = ring.saturating_add_signed(by).clamp(1, RINGS),
            (Gesture::Tap, _) => *ring = picked.unwrap_or(*ring),
            _ => {}
        }
        matches!(gesture, Gesture::Tap | Gesture::Release).then_some(ControlId::Strike)
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        self.picked = self.skin.filter(|skin| skin.holds(at)).map(|skin| skin.ring_under(at));
        (at.distance(self.mallet) < 36.0).then_some(HandleId::Mallet)
    }

    /// Only the mallet can be dragged, so that a finger on the large skin still scrolls the page.
    fn tap_background(&mut self, context: &DiagramContext) -> Option<ControlId> {
        self.gesture(HandleId::Mallet, Gesture::Tap, context)
    }

    fn vanish(&mut self) {
        self.has_sand = false;
        self.is_shaking = false;
    }

    fn play(&mut self, command: Command, context: &DiagramContext) {
        if matches!(command, Command::NoteOn { .. }) {
            self.has_sand = false;
            self.stop_shaking(context);
        }
        context.send(command);
    }

    fn draw(
        &mut self,
        pen: &Pen,
        stage: Rect,
        model: &Model,
        context: &DiagramContext,
        seconds: f64,
    ) -> Drawn<HandleId> {
        if !self.has_sand {
            self.stop_shaking(context);
        }
        let layers = context.layers();
        let partials = bar_partials(&model.patch, &self.modes);
        let panels = match partials {
            Some(_) => Panels::under(stage, 0.45, layers, &[Layer::Spectrum]),
            None if stage.size.x > 1.3 * stage.size.y => {
                Panels::beside(stage, 0.44, layers, &[Layer::Spectrum])
            }
            None => Panels::under(stage, 0.38, layers, &[Layer::Spectrum]),
        };
        if partials.is_some() {
            self.skin = None;
            self.mallet = bar::draw(pen, panels.scene, model);
        } else {
            self.draw_skin(pen, panels.scene, model, seconds);
        }

        self.spectrum.listen(model);
        let hz = self.spectrum.hz.unwrap_or(model.own_pitch_hz as f32);
        if let Some(rect) = panels.of(Layer::Spectrum) {
            let (most, step) = if partials.is_some() { (4.8, 1.0) } else { (3.3, 0.5) };
            let plot = level_plot(pen, rect, [0.0, most], -8.0);
            mark_multiples(pen, &plot, step);
            if partials.is_some() && layers.has(Layer::Target) {
                target::mark(pen, &plot, WANTED_RATIO);
            }
            self.spectrum.draw(pen, &plot, &|other| other / hz);
        }

        let next_on_skin =
            self.modes.iter().map(|mode| (mode.hz / model.own_pitch_hz) as f32).find(|&ratio| ratio > 1.01);
        let ratio = partials.map(|[first, second]| second / first);
        let [first, second] = partials.unwrap_or([f32::NAN; 2]);
        Drawn {
            handles: vec![(HandleId::Mallet, self.mallet)],
            readouts: vec![
                format::hertz(hz),
                format!("×{}", format::number(ratio.or(next_on_skin).unwrap_or(1.0), 2)),
            ],
            numbers: vec![("ratio", second / first), ("first", first), ("second", second)],
            announcement: if self.has_sand {
                format!("Sand shows mode {}", self.mode + 1)
            } else {
                model.state_in_words(true)
            },
            ..Drawn::default()
        }
    }
}
