use std::mem::take;

use glam::Vec2;
use sproing_core::builders::Soundboard;
use sproing_core::{Patch, Program};
use sproing_jobs::{Job, Reply};

use super::board_view::MapContent;
use super::cutaway::Cutaway;
use super::key::Key;
use super::maps::Map;
use super::model::{BuiltBoard, CENTIMETRES, Comparison};
use super::places::Places;
use super::steps::{ControlId, STEPS};
use super::whole_instrument;
use crate::diagram::{
    Control, Diagram, DiagramContext, Drawn, Gesture, Handle, HandleKind, Ink, Layer, Model, Named, Pen,
    Piano, Reading, Rect, Spec, Step, Unit,
};
use crate::format;
use crate::lessons::job_queue::{JobQueue, report_failure};

const MODES: usize = 12;
const SIZE_UNIT: Unit = Unit { symbol: "cm", spoken: "centimetres", decimals: 0 };
const THICKNESS_UNIT: Unit = Unit { symbol: "mm", spoken: "millimetres", decimals: 1 };

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HandleId {
    Key,
    Bridge,
}

pub struct ClavichordLesson {
    /// The board as the reader has set it, which the one that is built may not have caught up with.
    board: Soundboard,
    built: Option<BuiltBoard>,
    /// Whether a board is to be heard once it is built.
    auditions: bool,
    /// The mode that is shown, counted from 1.
    mode: usize,
    /// Shown in the mode's place.
    comparison: Option<Comparison>,
    key: Key,
    cutaway: Cutaway,
    cutaway_rect: Option<Rect>,
    maps: [Map; 2],
    /// Where a map was pressed, for the bridge to go to if that proves to be a tap.
    picked_at: Option<Vec2>,
    jobs: JobQueue,
}

impl Default for ClavichordLesson {
    fn default() -> Self {
        Self {
            board: Soundboard::USUAL,
            built: None,
            auditions: false,
            mode: 1,
            comparison: None,
            key: Key::default(),
            cutaway: Cutaway::default(),
            cutaway_rect: None,
            maps: Default::default(),
            picked_at: None,
            jobs: JobQueue::default(),
        }
    }
}

impl ClavichordLesson {
    /// Follows a change of size, thickness or rib.
    fn rebuild(&mut self) {
        self.auditions = true;
        if let Some(comparison) = &mut self.comparison {
            comparison.trials.clear();
        }
        self.jobs.ask(Job::Board(self.board));
    }

    /// Plays a compiled board, with its bridge where the reader now has it.
    fn load(&mut self, board: Soundboard, program: Program, context: &mut DiagramContext) {
        let board = Soundboard { bridge: self.board.bridge, ..board };
        let patch = board.patch();
        let built = BuiltBoard::new(board, &patch, program);
        let is_note_held =
            context.is_moving() && context.model().is_some_and(|model| model.snapshot.voices[0].held);
        context.load_compiled(patch, built.program.clone());
        self.built = Some(built);
        // A new engine strikes again whatever keys are down, so a note is played only if none is.
        if self.key.is_down() {
            self.key.prolong();
        } else if self.auditions && !is_note_held {
            self.key.audition(context);
        }
    }

    fn move_bridge(&mut self, place: [u8; 2], context: &mut DiagramContext) {
        self.board.bridge = place;
        self.auditions = true;
        self.reload(context);
    }

    fn reload(&mut self, context: &mut DiagramContext) {
        if let Some(built) = self.built.take() {
            self.load(built.board, built.program, context);
        }
    }

    /// The place for the bridge that is nearest to a point of the canvas.
    fn place_at(&self, at: Vec2) -> [u8; 2] {
        let [left, right] = self.maps;
        if right.holds(at) { right.place(at) } else { left.place(at) }
    }

    fn ring_mode(&self, context: &DiagramContext) {
        if let Some(built) = &self.built {
            let (_, lifts) = built.mode(self.mode);
            context.release(lifts.into_iter().map(|lift| [0.0, lift, 0.0]).collect());
        }
    }

    fn continue_comparison(&self) {
        // A board that is still on its way must not lose its place in the queue.
        let is_built = self.built.as_ref().is_some_and(|built| built.board.is_built_like(self.board));
        if is_built && let Some(row) = self.comparison.as_ref().and_then(Comparison::next_row) {
            self.jobs.ask(Job::Compare(self.board, row));
        }
    }

    /// What the maps show, in words.
    fn verdict(&self, built: &BuiltBoard) -> String {
        let Some(comparison) = &self.comparison else {
            let (hz, _) = built.mode(self.mode);
            return format!("Mode {} is at {}", self.mode, format::hertz(hz));
        };
        let Some(trial) = comparison.at(self.board.bridge) else { return "Comparing".into() };
        let seconds = format::number(trial.sustain_seconds, 1);
        format!("{} decibels, ringing for {seconds} seconds", format::number(trial.level_db, 0))
    }
}

/// The note that is down, the depth of its key in millimetres, and its bend in cents.
fn key_state(model: &Model) -> Option<(u8, f32, f32)> {
    let voice = &model.snapshot.voices[0];
    let tangent = model.snapshot.clavichord.tangent;
    let note = voice.note.filter(|_| voice.ringing && tangent > 0.0)?;
    let cents = 1200.0 * (voice.pitch_hz / 440.0).log2() - 100.0 * (f32::from(note) - 69.0);
    Some((note, 3.0 * tangent, cents))
}

impl Diagram for ClavichordLesson {
    type ControlId = ControlId;
    type HandleId = HandleId;

    fn spec(&self) -> Spec {
        Spec {
            readouts: vec![("Note", Ink::Mass), ("Key depth", Ink::MalletText), ("Bend", Ink::Wave)],
            slow_hz: Some(0.7),
            piano: Some(Piano { senses_pressure: true, follows_reset: false, range: [36, 84] }),
            ..Spec::new(
                "A clavichord, and one note of it cut away: a key lifts a tangent against a string, which runs from felt \
                 to a bridge on the soundboard. Below is the board from above, with the bridge’s place on it.",
            )
        }
    }

    fn steps(&self) -> &'static [Step<ControlId>] {
        STEPS
    }

    fn controls(&self) -> Vec<(ControlId, Control)> {
        let Soundboard { centimetres, tenths_of_a_millimetre: tenths, has_rib, .. } = self.board;
        let size =
            Control::quantity("Size", Ink::Loss, centimetres.into(), SIZE_UNIT, CENTIMETRES, &|position| {
                position
            });
        let millimetres_at = |tenths: f64| tenths / 10.0;
        let millimetres = millimetres_at(tenths.into());
        let thickness =
            Control::quantity("Thickness", Ink::Loss, millimetres, THICKNESS_UNIT, 20..=60, &millimetres_at);
        let mode = Reading::count(self.mode.to_string(), format!("mode {}", self.mode));
        vec![
            (ControlId::Size, size),
            (ControlId::Thickness, thickness),
            (ControlId::Mode, Control::slider("Mode", Ink::Wave, self.mode, 1..=MODES, mode)),
            (
                ControlId::Compare,
                Control::switch("Compare bridge positions", "grid", self.comparison.is_some()),
            ),
            (ControlId::Rib, Control::switch("Rib", "plus", has_rib)),
            (ControlId::Share, Control::button("Share", "link")),
        ]
    }

    fn handles(&self) -> Vec<(HandleId, Handle)> {
        vec![
            (
                HandleId::Key,
                Handle::roving(HandleKind::Mallet, "Key")
                    .with_hint("Press me down")
                    .in_layers(&[Layer::Cutaway]),
            ),
            (HandleId::Bridge, Handle::roving(HandleKind::Anchor, "Bridge").in_layers(&[Layer::Graph])),
        ]
    }

    fn mounted(&mut self, context: &mut DiagramContext) {
        self.jobs.connect(context);
    }

    fn reset(&mut self) {
        self.jobs.cancel();
        *self = Self { jobs: take(&mut self.jobs), ..Self::default() };
    }

    fn start(&mut self, _: &mut DiagramContext) {
        self.jobs.ask(Job::Board(self.board));
    }

    fn appear(&mut self, _: bool) {
        self.picked_at = None;
    }

    fn vanish(&mut self, context: &mut DiagramContext) {
        self.key.lift(context);
    }

    fn set(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        match control {
            ControlId::Size => self.board.centimetres = position as u8,
            ControlId::Thickness => self.board.tenths_of_a_millimetre = position as u8,
            ControlId::Rib => self.board.has_rib = position == 1,
            ControlId::Mode => {
                self.mode = position;
                self.comparison = None;
                self.ring_mode(context);
            }
            ControlId::Compare => {
                self.comparison = (position == 1).then(Comparison::default);
                self.continue_comparison();
            }
            ControlId::Share => {}
        }
        if matches!(control, ControlId::Size | ControlId::Thickness | ControlId::Rib) {
            self.rebuild();
        }
    }

    fn set_up(&mut self, control: ControlId, position: usize, context: &mut DiagramContext) {
        if control == ControlId::Mode {
            self.mode = position;
            self.comparison = None;
        } else {
            self.set(control, position, context);
        }
        self.auditions = false;
    }

    /// The bridge's place.
    fn parts(&self, _: &DiagramContext) -> Vec<Named<Vec<f32>>> {
        let [along, across] = self.board.bridge;
        vec![("along", vec![along.into()]), ("across", vec![across.into()])]
    }

    fn place(&mut self, part: &str, numbers: &[f32], context: &mut DiagramContext) {
        let axis = usize::from(part == "across");
        if let [cubes] = *numbers {
            self.board.bridge[axis] = (cubes.round() as u8).clamp(1, Soundboard::CUBES[axis] - 1);
            self.auditions = false;
            self.reload(context);
        }
    }

    fn gesture(&mut self, handle: HandleId, gesture: Gesture, context: &mut DiagramContext) {
        match (handle, gesture) {
            (HandleId::Key, Gesture::Drag(at)) => {
                self.key.drag(at.y, self.cutaway.key_depth_pixels(), context)
            }
            (HandleId::Key, Gesture::Release) => self.key.end_drag(context),
            (HandleId::Key, Gesture::Tap) => self.key.tap(context),
            (HandleId::Bridge, Gesture::Drag(at)) => {
                let place = self.place_at(at);
                if place != self.board.bridge {
                    self.move_bridge(place, context);
                }
            }
            (HandleId::Bridge, Gesture::Tap) => {
                let place = self.picked_at.take().map_or(self.board.bridge, |at| self.place_at(at));
                self.move_bridge(place, context);
            }
            _ => self.picked_at = None,
        }
    }

    fn pick(&mut self, at: Vec2) -> Option<HandleId> {
        let is_on_map = self.maps.iter().any(|map| map.holds(at));
        self.picked_at = is_on_map.then_some(at);
        let is_on_cutaway = self.cutaway_rect.is_some_and(|rect| rect.holds(at));
        if is_on_map { Some(HandleId::Bridge) } else { is_on_cutaway.then_some(HandleId::Key) }
    }

    fn wake(&mut self, context: &mut DiagramContext) {
        match self.jobs.take_reply() {
            Some(Ok(Reply::Board(board, program))) => {
                self.load(board, *program, context);
                self.continue_comparison();
            }
            // A row of an earlier board or comparison is of no use.
            Some(Ok(Reply::Compared(board, row, trials))) => {
                if let Some(comparison) = &mut self.comparison
                    && board.is_built_like(self.board)
                    && comparison.next_row() == Some(row)
                {
                    comparison.trials.extend(trials);
                    self.continue_comparison();
                }
            }
            Some(Err(cause)) => report_failure(&cause, context),
            _ => {}
        }
    }

    fn draw(&mut self, pen: &Pen, stage: Rect, context: &DiagramContext, seconds: f64) -> Drawn<HandleId> {
        let (Some(model), Some(built)) = (context.model(), &self.built) else { return Drawn::default() };
        self.key.advance(seconds, context);
        let Places { whole, cutaway, maps } = Places::of(stage, context.layers());
        self.cutaway.follow(model, built);
        if let Some(rect) = whole {
            whole_instrument::draw(pen, rect, model, &self.cutaway.string);
        }
        self.cutaway_rect = cutaway;
        let key = cutaway.map_or(Vec2::ZERO, |rect| self.cutaway.draw(pen, rect, model, built));
        let contents = match &self.comparison {
            Some(comparison) => MapContent::comparison(comparison, self.board.bridge),
            None => {
                [MapContent::mode(built, self.mode), MapContent::motion(model, built, self.cutaway.widest)]
            }
        };
        let panes = maps.map(|rect| rect.grid(2, 1));
        self.maps = panes
            .map(|panes| [0, 1].map(|side| contents[side].draw(pen, panes[side], self.board)))
            .unwrap_or_default();

        let [along, across] = built.board.bridge;
        let mut readouts = vec!["–".into(); 3];
        let mut numbers = vec![("lowest", built.mode(1).0)];
        if let Some((note, depth, cents)) = key_state(model) {
            readouts = vec![
                format::note_name(note),
                format::amount(depth, 1, "mm"),
                format::amount(cents, 0, "cents"),
            ];
            numbers.extend([("depth", depth), ("bend", cents)]);
        }
        Drawn {
            handles: vec![(HandleId::Key, key), (HandleId::Bridge, self.maps[0].point(self.board.bridge))],
            readouts,
            numbers,
            announcement: format!(
                "The bridge is {along} along and {across} across. {}.",
                self.verdict(built)
            ),
            is_moving: self.key.is_down(),
            ..Drawn::default()
        }
    }

    fn export(&self, _: &DiagramContext) -> Patch {
        self.board.patch()
    }
}
