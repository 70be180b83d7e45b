//! One diagram's engine, wherever it runs.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{ArrayBuffer, Uint8Array};
use sproing_core::Command;
use sproing_core::source::Snapshot;
use sproing_core::sources::Blueprint;
use sproing_host::{Message, Score, wire};

use super::page_engine::{PageEngine, SILENT_RATE, SOUNDING_RATE};
use super::replay::{Replay, excites};
use super::system::{Audio, Client};
use super::trouble::Trouble;
use crate::browser::dom;

/// Where the engine is.
enum Home {
    /// Nothing has moved yet, so no engine is needed.
    Nowhere,
    Page(Box<PageEngine>),
    Worklet(Box<Remote>),
}

/// What the page knows of an engine in the worklet.
struct Remote {
    /// Goes to the worklet as the request for a snapshot, and comes back filled. So there is at most one
    /// on its way, none when nobody asks, and no garbage on the audio thread.
    buffer: Option<ArrayBuffer>,
    arrived: Option<Snapshot>,
    /// Whether anything may have changed since the last request.
    is_moving: bool,
    voice_limit: Option<usize>,
}

struct State {
    blueprint: Blueprint,
    home: Home,
    replay: Replay,
    is_paused: bool,
}

pub struct Player {
    slot: u32,
    is_sounding: bool,
    audio: Rc<Audio>,
    state: RefCell<State>,
    on_change: OnceCell<Box<dyn Fn()>>,
}

impl Player {
    /// `slot` is a number that no other player has. Unless it `is_sounding`, it always runs on the page's thread.
    pub fn new(audio: &Rc<Audio>, slot: u32, blueprint: Blueprint, is_sounding: bool) -> Rc<Self> {
        let player = Rc::new(Self {
            slot,
            is_sounding,
            audio: Rc::clone(audio),
            state: RefCell::new(State {
                blueprint,
                home: Home::Nowhere,
                replay: Replay::default(),
                is_paused: false,
            }),
            on_change: OnceCell::new(),
        });
        if is_sounding {
            audio.add_client(slot, player.clone());
        }
        player
    }

    /// Sets what to call when there may be something new to draw.
    pub fn on_change(&self, action: impl Fn() + 'static) {
        _ = self.on_change.set(Box::new(action));
    }

    pub fn send(&self, command: Command) {
        if excites(&command) {
            self.prepare_to_move();
        }
        let state = &mut *self.state.borrow_mut();
        state.replay.remember(command, dom::seconds_now());
        self.tell_engine(state, Message::Command { slot: self.slot, command });
    }

    /// Lets the first voice go from a shape, given as each mass's displacement.
    pub fn release(&self, shape: Vec<[f32; 3]>) {
        self.prepare_to_move();
        let state = &mut *self.state.borrow_mut();
        state.replay.remember_release(shape.clone(), dom::seconds_now());
        self.tell_engine(state, Message::Release { slot: self.slot, shape });
    }

    /// Plays this from now on. What rings carries on into it, as [`Message::Load`] describes. To start from
    /// silence, [`Player::stop`] first.
    pub fn load(&self, blueprint: Blueprint) {
        let state = &mut *self.state.borrow_mut();
        if let Home::Worklet(remote) = &mut state.home
            && wire::snapshot_room(&blueprint) != wire::snapshot_room(&state.blueprint)
        {
            remote.buffer = Some(snapshot_buffer(&blueprint));
            remote.arrived = None;
        }
        state.blueprint = blueprint.clone();
        self.tell_engine(state, Message::Load { slot: self.slot, blueprint });
    }

    /// Plays a score in place of any other. Returns false, and asks for sound, if it is not on.
    pub fn play(&self, score: &Score) -> bool {
        self.audio.expect_sound();
        if !self.belongs_in_worklet() {
            return false;
        }
        let state = &mut *self.state.borrow_mut();
        self.drop_engine(state);
        state.replay.forget_gesture();
        self.make_engine(state);
        self.tell_engine(state, Message::Play { slot: self.slot, score: score.clone() });
        true
    }

    /// Fades out any sound and gives up the engine. Slow motion and the wheels are remembered.
    pub fn stop(&self) {
        let state = &mut *self.state.borrow_mut();
        state.replay.remember(Command::Silence, dom::seconds_now());
        self.drop_engine(state);
    }

    /// Stops its time, or lets it run again.
    pub fn pause(&self, is_paused: bool) {
        let state = &mut *self.state.borrow_mut();
        if std::mem::replace(&mut state.is_paused, is_paused) != is_paused {
            self.tell_engine(state, Message::Pause { slot: self.slot, is_paused });
        }
    }

    /// Moves on by so much while it is paused.
    pub fn step(&self, seconds: f32) {
        self.tell_engine(&mut self.state.borrow_mut(), Message::Step { slot: self.slot, seconds });
    }

    /// Makes sure that it has an engine, and is asked for news. Incoming sound can move it without the page's knowing.
    pub fn stay_alert(&self) {
        self.prepare_to_move();
        let state = &mut *self.state.borrow_mut();
        self.tell_engine(state, Message::Pause { slot: self.slot, is_paused: state.is_paused });
    }

    /// Whether its sound reaches the speakers.
    pub fn is_heard(&self) -> bool {
        self.is_sounding && self.audio.is_audible()
    }

    /// The newest snapshot, if there is one, and whether to ask again next frame. `seconds` have passed.
    pub fn poll(&self, seconds: f64) -> (Option<Snapshot>, bool) {
        let state = &mut *self.state.borrow_mut();
        match &mut state.home {
            Home::Nowhere => {
                let mut snapshot = Snapshot::at_rest(state.blueprint.masses(), state.blueprint.voices());
                snapshot.slow_motion = state.replay.speed();
                (Some(snapshot), false)
            }
            Home::Page(engine) => {
                engine.advance(seconds, dom::seconds_now);
                let snapshot = engine.snapshot(self.slot);
                let is_moving =
                    snapshot.as_ref().is_some_and(|snapshot| will_change(snapshot, state.is_paused));
                (snapshot, is_moving)
            }
            Home::Worklet(remote) => {
                if remote.is_moving
                    && let Some(buffer) = remote.buffer.take()
                {
                    remote.is_moving = false;
                    self.audio.request_snapshot(self.slot, &buffer);
                }
                let is_waiting = remote.buffer.is_none();
                (remote.arrived.take(), is_waiting)
            }
        }
    }

    /// Makes sure that there is an engine in the right place for something that is about to move.
    fn prepare_to_move(&self) {
        if self.is_sounding {
            self.audio.expect_sound();
        }
        let state = &mut *self.state.borrow_mut();
        let needs_engine = match state.home {
            Home::Nowhere => true,
            Home::Page(_) => self.belongs_in_worklet(),
            Home::Worklet(_) => false,
        };
        if needs_engine {
            state.replay.forget_gesture();
            self.make_engine(state);
        }
    }

    fn belongs_in_worklet(&self) -> bool {
        self.is_sounding && self.audio.is_live()
    }

    /// Starts a new engine, and tells it what it has missed.
    fn make_engine(&self, state: &mut State) {
        state.home = if self.belongs_in_worklet() {
            let buffer = Some(snapshot_buffer(&state.blueprint));
            Home::Worklet(Box::new(Remote { buffer, arrived: None, is_moving: true, voice_limit: None }))
        } else {
            let rate = if self.is_sounding { SOUNDING_RATE } else { SILENT_RATE };
            Home::Page(Box::new(PageEngine::new(rate, self.audio.factory)))
        };
        let slot = self.slot;
        let now = dom::seconds_now();
        self.tell_engine(state, Message::Load { slot, blueprint: state.blueprint.clone() });
        self.tell_engine(state, Message::Pause { slot, is_paused: state.is_paused });
        for command in state.replay.commands(now) {
            self.tell_engine(state, Message::Command { slot, command });
        }
        if let Some(shape) = state.replay.release(now) {
            let shape = shape.to_vec();
            self.tell_engine(state, Message::Release { slot, shape });
        }
    }

    fn drop_engine(&self, state: &mut State) {
        self.tell_engine(state, Message::Unload { slot: self.slot });
        state.home = Home::Nowhere;
    }

    fn tell_engine(&self, state: &mut State, message: Message) {
        match &mut state.home {
            Home::Nowhere => {}
            Home::Page(engine) => engine.handle(message),
            Home::Worklet(remote) => {
                remote.is_moving = true;
                self.audio.send(&message);
            }
        }
        if let Some(on_change) = self.on_change.get() {
            on_change();
        }
    }
}

impl Client for Player {
    fn receive_snapshot(&self, buffer: &ArrayBuffer, length: u32) {
        let state = &mut *self.state.borrow_mut();
        let Home::Worklet(remote) = &mut state.home else { return };
        // One of another size was already on its way when the blueprint was swapped.
        if buffer.byte_length() as usize != wire::snapshot_room(&state.blueprint) {
            return;
        }
        remote.buffer = Some(buffer.clone());
        // The bytes are empty if the slot was.
        remote.arrived = wire::decode(&Uint8Array::new(buffer).subarray(0, length).to_vec()).ok();
        let Some(snapshot) = &remote.arrived else { return };
        remote.is_moving |= will_change(snapshot, state.is_paused);
        if remote.voice_limit != snapshot.voice_limit {
            remote.voice_limit = snapshot.voice_limit;
            dom::show(self.audio.trouble, snapshot.voice_limit.map(Trouble::Overloaded));
        }
    }

    fn follow_sound(&self) {
        let state = &mut *self.state.borrow_mut();
        // What began unheard stops too, or it would be seen ringing with the sound on and make none.
        self.drop_engine(state);
        if state.replay.has_motion(dom::seconds_now()) {
            self.make_engine(state);
        }
    }
}

/// An engine runs on for a moment as it fades into a pause.
fn will_change(snapshot: &Snapshot, is_paused: bool) -> bool {
    snapshot.is_moving() && !(is_paused && snapshot.tape.is_empty())
}

fn snapshot_buffer(blueprint: &Blueprint) -> ArrayBuffer {
    ArrayBuffer::new(wire::snapshot_room(blueprint) as u32)
}
