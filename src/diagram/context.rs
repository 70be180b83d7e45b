//! What the page lends to a diagram: an engine, the latest state of its motion, and a place for notices.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::analysis::compile_plain;
use sproing_core::sources::Blueprint;
use sproing_core::{Command, Patch, PatchError, Program};
use sproing_host::Score;
use web_sys::HtmlElement;

use super::model::Model;
use super::step::Layers;
use crate::audio::{LONGEST_FRAME_SECONDS, Player};
use crate::browser::dom;

const COARSENED: &str = "This device cannot keep up, so it is using coarser meshes for now.";

/// A step forward is this share of a swing.
const STEP_SWINGS: f32 = 1.0 / 16.0;

/// Makes a diagram's player, when it first has something to play.
pub type NewPlayer = Box<dyn Fn(Blueprint) -> Rc<Player>>;

pub struct DiagramContext {
    lesson_id: &'static str,
    voices: usize,
    /// `None` where there is no browser. Patches are then compiled but not played.
    new_player: Option<NewPlayer>,
    player: OnceCell<Rc<Player>>,
    model: Option<Model>,
    /// How often the patch is to swing each second, while slow motion is on.
    slow_hz: Option<f64>,
    /// The pitch from which slow motion is reckoned, if not that of the present patch.
    pinned_pitch_hz: Option<f64>,
    notice: RwSignal<String>,
    /// Whether the notice tells of work that is still going on.
    is_notice_progress: bool,
    waker: Rc<dyn Fn()>,
    is_paused: bool,
    pub(super) layers: Layers,
    /// The view takes these two, and acts on them.
    pub(super) has_stopped: Cell<bool>,
    pub(super) wants_restart: bool,
}

impl DiagramContext {
    pub(super) fn new(
        lesson_id: &'static str,
        voices: usize,
        new_player: Option<NewPlayer>,
        waker: Rc<dyn Fn()>,
    ) -> Self {
        Self {
            lesson_id,
            voices,
            new_player,
            player: OnceCell::new(),
            model: None,
            slow_hz: None,
            pinned_pitch_hz: None,
            notice: RwSignal::default(),
            is_notice_progress: false,
            waker,
            is_paused: false,
            layers: Layers::ALL,
            has_stopped: Cell::new(false),
            wants_restart: false,
        }
    }

    #[cfg(test)]
    pub fn without_browser() -> Self {
        Self::new("", 1, None, Rc::new(|| {}))
    }

    /// `None` while the diagram has nothing for an engine to play.
    pub fn model(&self) -> Option<&Model> {
        self.model.as_ref()
    }

    /// What the lesson's present step shows.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    pub fn is_moving(&self) -> bool {
        self.model().is_some_and(|model| model.snapshot.is_moving())
    }

    /// Compiles a patch while the page waits, so it must be small, and have no bow or tuning. Whatever rings carries on into it.
    pub fn load(&mut self, patch: Patch) {
        match compile_plain(&patch) {
            Ok(program) => self.load_compiled(patch, program),
            Err(error) => {
                self.report(&error);
                self.unload();
            }
        }
    }

    pub fn load_compiled(&mut self, patch: Patch, program: Program) {
        let mut model = Model::new(patch, &program, self.voices);
        self.play(Blueprint::patch(program, self.voices));
        if let Some(old) = self.model.take()
            && old.rest.len() == model.rest.len()
        {
            model.snapshot = old.snapshot;
            model.tape = old.tape;
        }
        self.model = Some(model);
        self.send_speed();
    }

    /// Stops, and from now on plays another kind of source, such as a scene. `model` is what is drawn of it.
    pub fn load_source(&mut self, blueprint: Blueprint, model: Model) {
        self.stop();
        self.play(blueprint);
        self.model = Some(model);
        self.send_speed();
    }

    /// Changes values in the loaded patch, to which the engine then glides.
    pub fn edit(&mut self, change: &dyn Fn(&mut Patch)) {
        let Some(model) = &mut self.model else { return };
        match model.edit(change) {
            Ok(program) => self.play(Blueprint::patch(program, self.voices)),
            Err(error) => self.report(&error),
        }
    }

    /// A lesson's controls keep its patch playable, so this is a fault in the lesson and not for the reader.
    fn report(&self, error: &PatchError) {
        // Only a debug build names the cause, since the wording of every cause would add to the first page.
        let cause = if cfg!(debug_assertions) { error.to_string() } else { String::new() };
        leptos::logging::error!("The patch of {} cannot be played. {cause}", self.lesson_id);
    }

    pub fn unload(&mut self) {
        self.stop();
        self.model = None;
    }

    /// Ends all motion, and lets up any keys that are down.
    pub fn stop(&self) {
        self.has_stopped.set(true);
        if let Some(player) = self.player.get() {
            player.stop();
        }
    }

    pub fn send(&self, command: Command) {
        if let Some(player) = self.player.get() {
            player.send(command);
        }
    }

    /// Lets go from a shape, given as each mass's displacement.
    pub fn release(&self, shape: Vec<[f32; 3]>) {
        if let Some(player) = self.player.get() {
            player.release(shape);
        }
    }

    /// Plays a piece. Returns false if sound is not on yet, and then asks for it.
    pub fn perform(&self, score: &Score) -> bool {
        self.player.get().is_some_and(|player| player.play(score))
    }

    /// Has the engine play this from now on. The model stays as it is.
    pub fn play(&self, blueprint: Blueprint) {
        match (self.player.get(), &self.new_player) {
            (Some(player), _) => player.load(blueprint),
            (None, Some(new_player)) => {
                self.player.get_or_init(|| new_player(blueprint)).pause(self.is_paused)
            }
            (None, None) => {}
        }
    }

    pub fn is_slow(&self) -> bool {
        self.slow_hz.is_some()
    }

    /// Slows time until the patch swings so often each second. `None` is full speed.
    pub fn set_slow_motion(&mut self, hz: Option<f64>) {
        self.slow_hz = hz;
        self.send_speed();
    }

    /// From now on slow motion has the factor that suits the present patch, so that a stiffer spring still
    /// swings visibly faster.
    pub fn pin_slow_motion(&mut self) {
        self.pinned_pitch_hz = self.model().map(|model| model.own_pitch_hz);
    }

    pub(super) fn pause(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        if let Some(player) = self.player.get() {
            player.pause(is_paused);
        }
    }

    /// Moves a paused engine on.
    pub(super) fn step(&self) {
        if let (Some(player), Some(model)) = (self.player.get(), &self.model) {
            player.step(STEP_SWINGS / model.heard_hz(model.snapshot.newest));
        }
    }

    fn send_speed(&self) {
        let pitch_hz = self.pinned_pitch_hz.or(self.model().map(|model| model.own_pitch_hz));
        let speed = match (self.slow_hz, pitch_hz) {
            (Some(slow_hz), Some(pitch_hz)) => slow_hz / pitch_hz,
            _ => 1.0,
        };
        self.send(Command::SlowMotion { speed: speed as f32 });
    }

    /// Shows a message under the stage, until the reader next sets a control or taps a handle.
    pub fn show_notice(&mut self, message: String) {
        self.is_notice_progress = false;
        dom::show(self.notice, message);
    }

    /// Shows a message that stays until another replaces it.
    pub fn show_progress(&mut self, message: String) {
        self.is_notice_progress = true;
        dom::show(self.notice, message);
    }

    pub(super) fn dismiss_notice(&self) {
        if !self.is_notice_progress {
            dom::show(self.notice, String::new());
        }
    }

    pub(super) fn notice(&self) -> RwSignal<String> {
        self.notice
    }

    /// Has the page call the diagram's `start` again after the reader's next action, because something did not load.
    pub fn restart_on_next_action(&mut self) {
        self.wants_restart = true;
    }

    /// Calling this has the page call the diagram's `wake`. It is for callbacks, and must not be called from
    /// one of the diagram's own methods.
    pub fn waker(&self) -> Rc<dyn Fn()> {
        Rc::clone(&self.waker)
    }

    /// The element that holds the canvas and the handles.
    pub fn stage(&self) -> Option<HtmlElement> {
        dom::find(&format!("#{} .stage", self.lesson_id))
    }

    /// The diagram has seen what the last snapshot brought.
    pub(super) fn forget_news(&mut self) {
        if let Some(model) = &mut self.model {
            model.tape.forget_news();
        }
    }

    /// Brings the model up to date for a frame. Returns whether there will be more to draw.
    pub(super) fn poll(&mut self, seconds: f64) -> bool {
        let (Some(player), Some(model)) = (self.player.get(), &mut self.model) else { return false };
        let (snapshot, is_moving) = player.poll(seconds);
        if !self.is_paused {
            model.seconds += seconds.min(LONGEST_FRAME_SECONDS) as f32;
        }
        model.is_paused = self.is_paused;
        model.is_heard = player.is_heard();
        model.tape.forget_news();
        if let Some(snapshot) = snapshot
            && model.fits(&snapshot)
        {
            if snapshot.scene.is_coarsened != model.snapshot.scene.is_coarsened {
                let message = if snapshot.scene.is_coarsened { COARSENED } else { "" };
                dom::show(self.notice, message.into());
            }
            model.receive(snapshot);
        }
        is_moving
    }
}
