use glam::{Vec2, vec2};
use sproing_core::{Command, Patch};

use super::drawing;
use super::model::{Bowed, POSITIONS};
use super::pad::{PRESSURE_STEP, Pad};
use super::steps::{ControlId, STEPS};
use super::verdict::Verdict;
use crate::diagram::layers::Scope;
use crate::diagram::{
    Control, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Panels, Pen, Rect, Spec,
    Step, Track, Unit, when,
};
use crate::lessons::part_three::adapter::{CHANNEL, InstrumentLesson, MIDDLE_C, playable};
use crate::lessons::part_three::hearing::Note;
use crate::lessons::part_three::string::{Span, played_bead, strings_of, usual_swing};
use crate::lessons::part_three::woodwork::{MARGIN, Woodwork};

/// A stroke is judged once it has had so many seconds at one place on the pad.
const SETTLING_SECONDS: f32 = 0.25;
/// The bow moves at the speed that carries its bead by two usual swings in a period.
const SWINGS_PER_PERIOD: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Pad,
}

#[derive(Default)]
pub struct BowLesson {
    bowed: Bowed,
    is_bowing: bool,
    /// Whether the engine has been told so.
    is_key_down: bool,
    pad: Pad,
    picked: Option<[f64; 2]>,
    /// What is being played, and the note's age when that began.
    trial: Option<(Bowed, f32)>,
}

impl BowLesson {
    fn move_bow(&mut self, [position, pressure]: [f64; 2]) {
        self.bowed = Bowed { position, pressure, has_violinist: false, ..self.bowed };
    }

    fn judge(&mut self, model: &Model) -> Option<Verdict> {
        let Some(note) = Note::newest(model).filter(|_| model.snapshot.voices[model.snapshot.newest].held)
        else {
            self.trial = None;
            return None;
        };
        let trial = self.trial.filter(|&(bowed, began)| bowed == self.bowed && began <= note.seconds);
        let &mut (_, began) = self.trial.insert(trial.unwrap_or((self.bowed, note.seconds)));
        let verdict = (note.seconds - began > SETTLING_SECONDS).then(|| Verdict::of(&note))?;
        self.pad.note(&self.bowed, verdict);
        Some(verdict)
    }

    fn draw_string(&self, pen: &Pen, scene: Rect, model: &Model, rings_corner: bool) {
        let (voice, bead) = (model.snapshot.newest, played_bead(&model.patch));
        let span = Span::across(scene, if self.bowed.has_body { MARGIN } else { 0.05 });
        let span = if self.bowed.has_body { Span { reach: 0.5 * span.reach, ..span } } else { span };
        if self.bowed.has_body {
            Woodwork::Violin.draw(pen, span, scene, 0.0);
        } else {
            span.draw_posts(pen);
        }
        // The middle of the string swings by the bow's travel in a period, over eight times the bow's place.
        let enlarged = 8.0 * bead.place / SWINGS_PER_PERIOD;
        let state = &model.snapshot.voices[voice];
        let periods = (state.clock_seconds * model.own_pitch_hz) as f32;
        let travel = if model.is_blurred(voice) {
            60.0 * model.seconds
        } else {
            periods * SWINGS_PER_PERIOD * enlarged * span.reach
        };
        let is_down = state.ringing && state.held;
        let under_bow = span.at(vec2(bead.place, 0.0));
        drawing::bow(pen, scene, under_bow.x, if is_down { travel } else { 0.0 }, is_down);

        let swing = usual_swing(model) / enlarged;
        let shape = span.draw(pen, model, voice, &strings_of(&model.patch)[0], swing);
        if let Some(is_sticking) = drawing::is_sticking(model, voice, bead.mass).filter(|_| is_down) {
            let at = span.at(vec2(bead.place, model.sharp_pose(voice)[bead.mass][1] / swing));
            drawing::contact(pen, at, under_bow + vec2(22.0, -1.25 * span.reach), is_sticking);
            span.ring_corners(pen, &shape, rings_corner.into());
        }
    }
}

impl InstrumentLesson for BowLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;
    const STEPS: &'static [Step<ControlId>] = STEPS;

    fn spec() -> Spec {
        Spec {
            slow_hz: Some(0.35),
            ..playable(
                "A bow across a string, with the wave that it makes, and a pad of the bow’s pressure against its position.",
            )
        }
    }

    fn handles() -> Vec<(HandleId, Handle)> {
        vec![(
            HandleId::Pad,
            Handle::roving(HandleKind::Mallet, "Bow on the pad")
                .with_hint("Move me")
                .in_layers(&[Layer::Graph]),
        )]
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Bowed { position, pressure, has_body, has_vibrato, has_violinist } = self.bowed;
        vec![
            (
                ControlId::Position,
                Control::quantity(
                    "Position",
                    Ink::MalletText,
                    position,
                    Unit::PERCENT,
                    POSITIONS,
                    &|position| position,
                ),
            ),
            (
                ControlId::Pressure,
                Control::quantity(
                    "Pressure",
                    Ink::MalletText,
                    pressure,
                    Unit::PERCENT,
                    0..=20,
                    &|position| PRESSURE_STEP * position,
                ),
            ),
            (ControlId::Bow, Control::switch("Bow", "play", self.is_bowing).left_out_of_links()),
            (ControlId::Body, Control::switch("Body", "plus", has_body)),
            (ControlId::Vibrato, Control::switch("Vibrato", "plus", has_vibrato)),
            (ControlId::Violinist, Control::switch("Violinist", "plus", has_violinist)),
        ]
    }

    fn patch(&self) -> Patch {
        self.bowed.patch()
    }

    fn change(&mut self, control: ControlId, value: f64) {
        let is_on = value > 0.0;
        match control {
            ControlId::Position => self.move_bow([value, self.bowed.pressure]),
            ControlId::Pressure => self.move_bow([self.bowed.position, value]),
            ControlId::Bow => self.is_bowing = is_on,
            ControlId::Body => self.bowed.has_body = is_on,
            ControlId::Vibrato => self.bowed.has_vibrato = is_on,
            ControlId::Violinist if is_on => {
                self.move_bow([Bowed::VIOLIN.position, Bowed::VIOLIN.pressure]);
                self.bowed.has_violinist = true;
            }
            ControlId::Violinist => self.bowed.has_violinist = false,
        }
    }

    fn sound(&mut self, control: ControlId, context: &DiagramContext) {
        self.is_bowing |= matches!(control, ControlId::Position | ControlId::Pressure);
        let (channel, note) = (CHANNEL, MIDDLE_C);
        match (self.is_bowing, std::mem::replace(&mut self.is_key_down, self.is_bowing)) {
            (true, false) => context.send(Command::NoteOn { channel, note, velocity: 1.0 }),
            (false, true) => context.send(Command::NoteOff { channel, note }),
            _ => {}
        }
    }

    fn gesture(&mut self, _: HandleId, gesture: Gesture, _: &DiagramContext) -> Option<ControlId> {
        let Bowed { position, pressure, .. } = self.bowed;
        let place = match gesture {
            Gesture::Drag(at) => self.pad.under(at)?,
            Gesture::Rove(by) => {
                [(position + by as f64).clamp(*POSITIONS.start() as f64, *POSITIONS.end() as f64), pressure]
            }
            Gesture::Tap => {
                // A tap is a new stroke, which forgets how the last one went.
                self.is_key_down = false;
                self.picked.unwrap_or([position, pressure])
            }
            _ => return None,
        };
        self.picked = None;
        self.move_bow(place);
        Some(ControlId::Pressure)
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        self.picked = self.pad.under(at).filter(|_| self.pad.holds(at));
        self.picked.map(|_| HandleId::Pad)
    }

    fn vanish(&mut self) {
        self.is_bowing = false;
        self.is_key_down = false;
    }

    /// A key takes the bow over.
    fn play(&mut self, command: Command, context: &DiagramContext) {
        if matches!(command, Command::NoteOn { .. }) {
            self.is_bowing = false;
            self.sound(ControlId::Bow, context);
        }
        context.send(command);
    }

    fn draw(
        &mut self,
        pen: &Pen,
        stage: Rect,
        model: &Model,
        context: &DiagramContext,
        _: f64,
    ) -> Drawn<HandleId> {
        let layers = context.layers();
        let verdict = self.judge(model);
        // The pad needs height, so with it the wave goes under the string.
        let beside = Panels::beside(stage, 0.5, layers, &[Layer::Graph]);
        let panels = Panels::under(beside.scene, 0.42, layers, &[Layer::Wave]);
        self.draw_string(pen, panels.scene, model, layers.has(Layer::Marks));
        if let Some(rect) = panels.of(Layer::Wave) {
            Scope::of(Track::Voice(model.snapshot.newest), Ink::Wave).titled(
                pen,
                rect,
                "Pull on the bridge",
                model,
            );
        }
        let mut handles = Vec::new();
        match beside.of(Layer::Graph) {
            Some(rect) => handles.push((
                HandleId::Pad,
                self.pad.draw(pen, rect, &self.bowed, verdict, layers.has(Layer::Target)),
            )),
            None => self.pad.hide(),
        }
        let place = played_bead(&model.patch).place;
        Drawn {
            handles,
            numbers: vec![
                ("tone", when(verdict == Some(Verdict::Tone), self.bowed.position as f32)),
                ("place", place),
                ("sticking", 100.0 * (1.0 - place)),
            ],
            announcement: verdict
                .map_or_else(|| model.state_in_words(false), |verdict| verdict.name().into()),
            ..Drawn::default()
        }
    }
}
