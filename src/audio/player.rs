//! One diagram's engine, wherever it runs.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use js_sys::{Array, ArrayBuffer, Uint8Array};
use sproing_core::host::{Message, Snapshot};
use sproing_core::{Command, Program};

use super::bridge::Local;
use super::replay::{Replay, excites};
use super::{Audio, Trouble};
use crate::browser::dom;

enum Host {
    /// Nothing has moved yet, so no engine is needed.
    Nobody,
    Page(Box<Local>),
    Worklet(Remote),
}

struct Remote {
    /// Goes to the worklet as the request for a snapshot, and comes back filled. So there is at most one
    /// on its way, none when nobody asks, and no garbage on the audio thread.
    buffer: Option<ArrayBuffer>,
    arrived: Option<Snapshot>,
    /// Whether anything may have changed since the last request.
    moving: bool,
    voice_limit: usize,
}

struct State {
    program: Program,
    /// What plays in the program's place, if anything. The program then only says how many masses there are.
    blueprint: Option<Vec<u8>>,
    host: Host,
    replay: Replay,
}

pub struct Player {
    pub(super) slot: u32,
    voices: usize,
    sounding: bool,
    audio: Rc<Audio>,
    state: RefCell<State>,
    on_change: OnceCell<Box<dyn Fn()>>,
}

impl Player {
    pub fn new(audio: &Rc<Audio>, slot: u32, program: Program, voices: usize, sounding: bool) -> Rc<Self> {
        let state =
            RefCell::new(State { program, blueprint: None, host: Host::Nobody, replay: Replay::default() });
        let player = Rc::new(Self {
            slot,
            voices,
            sounding,
            audio: Rc::clone(audio),
            state,
            on_change: OnceCell::new(),
        });
        if sounding {
            audio.players.borrow_mut().push(Rc::clone(&player));
        }
        player
    }

    /// Sets what to call when there may be something new to draw.
    pub fn on_change(&self, action: impl Fn() + 'static) {
        _ = self.on_change.set(Box::new(action));
    }

    pub fn send(&self, command: Command) {
        if excites(&command) {
            self.make_ready();
        }
        let state = &mut *self.state.borrow_mut();
        state.replay.note(command, dom::seconds_now());
        self.apply(state, command);
    }

    /// Finds an engine for something that is about to move.
    fn make_ready(&self) {
        if self.sounding {
            self.audio.expect_sound();
        }
        let state = &mut *self.state.borrow_mut();
        let hosted = match state.host {
            Host::Nobody => false,
            Host::Page(_) => !self.wants_worklet(),
            Host::Worklet(_) => true,
        };
        if !hosted {
            state.replay.forget_gesture();
            self.rehost(state);
        }
    }

    /// Lets the first voice go from a shape, given as each mass's displacement.
    pub fn release(&self, shape: Vec<[f32; 3]>) {
        self.make_ready();
        let state = &mut *self.state.borrow_mut();
        state.replay.note_release(shape, dom::seconds_now());
        self.replay_release(state);
    }

    fn replay_release(&self, state: &mut State) {
        let Some(shape) = state.replay.release(dom::seconds_now()).map(<[_]>::to_vec) else { return };
        match &mut state.host {
            Host::Nobody => {}
            Host::Page(local) => local.send(&Message::Release { slot: 0, shape }),
            Host::Worklet(remote) => {
                remote.moving = true;
                self.post(&Message::Release { slot: self.slot, shape });
            }
        }
        self.changed();
    }

    /// Glides to a changed program. In the studio, one with other parts takes over the sound; elsewhere,
    /// [`Player::stop`] first.
    pub fn load(&self, program: Program) {
        let state = &mut *self.state.borrow_mut();
        let former_bytes = self.snapshot_bytes(&std::mem::replace(&mut state.program, program));
        match &mut state.host {
            Host::Nobody => {}
            Host::Page(local) => local.load(&state.program),
            Host::Worklet(remote) => {
                let bytes = self.snapshot_bytes(&state.program);
                if bytes != former_bytes {
                    (remote.buffer, remote.arrived) = (Some(ArrayBuffer::new(bytes)), None);
                }
                remote.moving = true;
                self.post_program(state);
            }
        }
        self.changed();
    }

    /// Stops, and from now on plays an encoded device.
    pub fn load_device(&self, program: Program, blueprint: Vec<u8>) {
        self.stop();
        let state = &mut *self.state.borrow_mut();
        (state.program, state.blueprint) = (program, Some(blueprint));
    }

    /// Plays a score in place of any other. Returns false, and asks for sound, if it is not on.
    pub fn play(&self, score: &sproing_core::host::Score) -> bool {
        self.audio.expect_sound();
        if self.wants_worklet() {
            let state = &mut *self.state.borrow_mut();
            self.vacate(state);
            state.replay.forget_gesture();
            self.rehost(state);
            self.post(&Message::Play { slot: self.slot, score: score.clone() });
        }
        self.wants_worklet()
    }

    /// Fades out any sound and gives up the engine. Slow motion and the wheels are remembered.
    pub fn stop(&self) {
        let state = &mut *self.state.borrow_mut();
        state.replay.note(Command::Silence, dom::seconds_now());
        self.vacate(state);
    }

    /// The newest snapshot, if there is one, and whether to ask again next frame. `seconds` have passed.
    pub fn poll(&self, seconds: f64) -> (Option<Snapshot>, bool) {
        let state = &mut *self.state.borrow_mut();
        match &mut state.host {
            Host::Nobody => {
                let mut snapshot = Snapshot::at_rest(state.program.rest_positions().count(), self.voices);
                snapshot.slow_motion = state.replay.speed();
                (Some(snapshot), false)
            }
            Host::Page(local) => {
                let snapshot = local.advance(seconds);
                let moving = snapshot.is_moving();
                (Some(snapshot), moving)
            }
            Host::Worklet(remote) => {
                if let Some(buffer) = remote.buffer.take_if(|_| remote.moving) {
                    remote.moving = false;
                    self.audio.post(&Array::of2(&self.slot.into(), &buffer), &buffer);
                }
                (remote.arrived.take(), remote.buffer.is_none())
            }
        }
    }

    pub(super) fn deliver(&self, buffer: &ArrayBuffer, length: u32) {
        let state = &mut *self.state.borrow_mut();
        // One of another size was already on its way when the patch was swapped.
        let fits = buffer.byte_length() == self.snapshot_bytes(&state.program);
        if let (Host::Worklet(remote), true) = (&mut state.host, fits) {
            remote.arrived = Snapshot::decode(&Uint8Array::new(buffer).subarray(0, length).to_vec());
            remote.moving |= remote.arrived.as_ref().is_some_and(Snapshot::is_moving);
            remote.buffer = Some(buffer.clone());
            let limit = remote.arrived.as_ref().map_or(remote.voice_limit, |snapshot| snapshot.voice_limit);
            if std::mem::replace(&mut remote.voice_limit, limit) != limit {
                dom::show(self.audio.trouble, (limit < self.voices).then_some(Trouble::Overloaded(limit)));
            }
        }
    }

    /// Moves house when sound has come or gone.
    pub(super) fn follow_audio(&self) {
        let state = &mut *self.state.borrow_mut();
        // What began unheard stops too, or it would be seen ringing with the sound on and make none.
        self.vacate(state);
        if state.replay.has_motion(dom::seconds_now()) {
            self.rehost(state);
        }
    }

    fn vacate(&self, state: &mut State) {
        if let Host::Worklet(_) = std::mem::replace(&mut state.host, Host::Nobody) {
            self.post(&Message::Unload { slot: self.slot });
        }
        self.changed();
    }

    fn snapshot_bytes(&self, program: &Program) -> u32 {
        Snapshot::most_bytes(program.rest_positions().count(), self.voices) as u32
    }

    fn wants_worklet(&self) -> bool {
        self.sounding && self.audio.is_live()
    }

    fn rehost(&self, state: &mut State) {
        state.host = if self.wants_worklet() {
            self.post_program(state);
            let bytes = self.snapshot_bytes(&state.program);
            Host::Worklet(Remote {
                buffer: Some(ArrayBuffer::new(bytes)),
                arrived: None,
                moving: true,
                voice_limit: self.voices,
            })
        } else {
            let local = Local::new(&state.program, self.voices, self.sounding);
            state.blueprint.iter().for_each(|blueprint| local.load_device(blueprint));
            Host::Page(Box::new(local))
        };
        for command in state.replay.replay(dom::seconds_now()) {
            self.apply(state, command);
        }
        self.replay_release(state);
    }

    fn apply(&self, state: &mut State, command: Command) {
        match &mut state.host {
            Host::Nobody => {}
            Host::Page(local) => local.apply(command),
            Host::Worklet(remote) => {
                remote.moving = true;
                self.post(&Message::Command { slot: self.slot, command });
            }
        }
        self.changed();
    }

    fn post_program(&self, state: &State) {
        if let Some(blueprint) = state.blueprint.clone() {
            return self.post(&Message::Device { slot: self.slot, blueprint });
        }
        self.post(&Message::Load {
            slot: self.slot,
            program: Box::new(state.program.clone()),
            voices: self.voices,
        });
    }

    fn post(&self, message: &Message) {
        let bytes = Uint8Array::from(&message.encode()[..]);
        self.audio.post(&bytes, &bytes.buffer());
    }

    fn changed(&self) {
        self.on_change.get().into_iter().for_each(|action| action());
    }
}
