//! Plays the latest compiled patch, and keeps what the engine reports of its motion.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::source::Snapshot;
use sproing_core::sources::Blueprint;
use sproing_core::{Command, Mode};
use sproing_host::Score;

use super::compiler::Compiler;
use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::listeners::Listeners;
use crate::audio::{Audio, LONGEST_FRAME_SECONDS, Player, excites};
use crate::browser::dom;
use crate::diagram::Tape;
use crate::workbench::model::modes::widest;

const VOICES: usize = 16;
/// The pitch to which slow motion brings the patch, and a single mode.
const SLOW_PATCH_HZ: f64 = 0.8;
const SLOW_MODE_HZ: f64 = 0.7;
/// A mode is let go from this share of a full pluck.
const MODE_PULL_SHARE: f32 = 0.6;
/// The remembered swing fades over this many periods. With fewer, the drawing would breathe with each one.
const SWING_MEMORY_PERIODS: f32 = 8.0;
const MAX_SWING_FADE_PER_SECOND: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    Normal,
    Slow,
}

type Learner = Box<dyn FnOnce(u8)>;

pub struct Sound {
    audio: Rc<Audio>,
    document: &'static Document,
    compiler: &'static Compiler,
    /// Whether the engine still has the program of a piece that has been left.
    is_of_other_piece: Cell<bool>,
    /// It is made when the first patch has compiled.
    player: OnceCell<Rc<Player>>,
    speed: RwSignal<Speed>,
    snapshot: RefCell<Snapshot>,
    tape: RefCell<Tape>,
    single_mode_hz: Cell<Option<f32>>,
    swing_metres: Cell<f32>,
    activity_listeners: Listeners,
    snapshot_listeners: Listeners,
    stop_listeners: Listeners,
    /// What is waiting to hear of the next MIDI controller that moves.
    learner: Cell<Option<Learner>>,
}

impl Sound {
    pub fn start(
        audio: &Rc<Audio>,
        document: &'static Document,
        compiler: &'static Compiler,
    ) -> &'static Self {
        let sound = for_page_lifetime(Self {
            audio: Rc::clone(audio),
            document,
            compiler,
            is_of_other_piece: Cell::default(),
            player: OnceCell::new(),
            speed: RwSignal::new(Speed::Normal),
            snapshot: RefCell::default(),
            tape: RefCell::default(),
            single_mode_hz: Cell::default(),
            swing_metres: Cell::default(),
            activity_listeners: Listeners::default(),
            snapshot_listeners: Listeners::default(),
            stop_listeners: Listeners::default(),
            learner: Cell::default(),
        });
        document.on_open(|| sound.is_of_other_piece.set(true));
        compiler.on_result(|| sound.load_program());
        sound
    }

    /// The listener runs when it may be worth calling [`Sound::poll`] again.
    pub fn on_activity(&self, listener: impl Fn() + 'static) {
        self.activity_listeners.add(listener);
    }

    pub fn on_snapshot(&self, listener: impl Fn() + 'static) {
        self.snapshot_listeners.add(listener);
    }

    /// The listener runs when every note has been cut off.
    pub fn on_stop(&self, listener: impl Fn() + 'static) {
        self.stop_listeners.add(listener);
    }

    pub fn snapshot(&self) -> Ref<'_, Snapshot> {
        self.snapshot.borrow()
    }

    pub fn tape(&self) -> Ref<'_, Tape> {
        self.tape.borrow()
    }

    /// The frequency of the mode that is playing alone, if one is.
    pub fn single_mode_hz(&self) -> Option<f32> {
        self.single_mode_hz.get()
    }

    /// The widest recent displacement of any mass.
    pub fn swing_metres(&self) -> f32 {
        self.swing_metres.get()
    }

    pub fn speed(&self) -> Speed {
        self.speed.get_untracked()
    }

    pub fn speed_signal(&self) -> ReadSignal<Speed> {
        self.speed.read_only()
    }

    pub fn set_speed(&self, speed: Speed) {
        dom::show(self.speed, speed);
        let factor = match (speed, self.compiler.compiled()) {
            (Speed::Slow, Some(compiled)) => SLOW_PATCH_HZ / compiled.program.pitch_hz(),
            _ => 1.0,
        };
        self.send(Command::SlowMotion { speed: factor as f32 });
    }

    /// While the patch does not compile, nothing new is set moving.
    pub fn send(&self, command: Command) {
        if let Command::Controller { number, offset, .. } = command
            && offset != 0.0
            && let Some(learner) = self.learner.take()
        {
            learner(number);
        }
        if excites(&command) {
            self.single_mode_hz.set(None);
            if self.compiler.compiled().is_none() {
                self.compiler.retry_if_lost();
                return;
            }
        }
        if let Some(player) = self.player.get() {
            player.send(command);
        }
    }

    /// The learner is given the number of the next MIDI controller that moves. `None` stops the wait.
    pub fn learn_controller(&self, learner: Option<Learner>) {
        self.learner.set(learner);
    }

    /// Keeps the engine ready for incoming sound, and its motion on the board.
    pub fn stay_alert(&self) {
        if let Some(player) = self.player.get().filter(|_| self.compiler.compiled().is_some()) {
            player.stay_alert();
        }
    }

    pub fn stop(&self) {
        self.stop_listeners.notify();
        if let Some(player) = self.player.get() {
            player.stop();
        }
    }

    /// Lets the instrument go from the shape of one mode. Returns whether it could.
    pub fn play_mode(&self, mode: &Mode, speed: Speed) -> bool {
        let (Some(compiled), Some(player)) = (self.compiler.compiled(), self.player.get()) else {
            return false;
        };
        dom::show(self.speed, speed);
        self.single_mode_hz.set(Some(mode.hz as f32));
        let factor = match speed {
            Speed::Normal => 1.0,
            Speed::Slow => SLOW_MODE_HZ / mode.hz,
        };
        // A fresh engine starts at the new speed, where a ringing one would glide to it.
        self.stop();
        player.send(Command::SlowMotion { speed: factor as f32 });
        let scale = MODE_PULL_SHARE * compiled.pull_metres as f32 / widest(&mode.shape);
        player.release(mode.shape.iter().map(|displacement| displacement.map(|axis| axis * scale)).collect());
        true
    }

    /// Ends all notes, and leaves slow motion and any single mode, as a score needs.
    pub fn prepare_for_score(&self) {
        self.stop();
        self.set_speed(Speed::Normal);
        self.single_mode_hz.set(None);
    }

    /// Returns false if sound is not on yet.
    pub fn play_score(&self, score: &Score) -> bool {
        self.player.get().is_some_and(|player| player.play(score))
    }

    /// Takes in the engine's news of the last `seconds`. Returns whether anything is still moving.
    pub fn poll(&self, seconds: f64) -> bool {
        let Some(player) = self.player.get() else { return false };
        let (snapshot, is_moving) = player.poll(seconds);
        if let Some(snapshot) = snapshot {
            self.tape.borrow_mut().record(&snapshot);
            self.follow_swing(&snapshot, seconds);
            self.snapshot.replace(snapshot);
            self.snapshot_listeners.notify();
        }
        is_moving
    }

    fn follow_swing(&self, snapshot: &Snapshot, seconds: f64) {
        let voice = &snapshot.voices[snapshot.newest];
        let shown_hz = voice.pitch_hz * snapshot.slow_motion;
        let fade_per_second = (shown_hz / SWING_MEMORY_PERIODS).min(MAX_SWING_FADE_PER_SECOND);
        let fade = fade_per_second * seconds.min(LONGEST_FRAME_SECONDS) as f32;
        let remembered = if voice.ringing { self.swing_metres.get() * (1.0 - fade) } else { 0.0 };
        self.swing_metres.set(widest(&voice.poses).max(remembered));
    }

    /// After a failed compilation what is sounding carries on, since half-finished edits pass through such states.
    /// It stops if it is no longer on the board at all.
    fn load_program(&'static self) {
        let is_of_other_piece = self.is_of_other_piece.take();
        let Some(compiled) = self.compiler.compiled() else {
            if is_of_other_piece || self.document.patch().springs.is_empty() {
                self.stop();
            }
            return;
        };
        let blueprint = Blueprint::patch(compiled.program.clone(), VOICES);
        let player = self.player.get_or_init(|| {
            let player = Player::new(&self.audio, 0, blueprint.clone(), true);
            player.on_change(|| self.activity_listeners.notify());
            player
        });
        player.load(blueprint);
    }
}
