//! The engine and the jobs, run on the page's own thread.

use std::cell::RefCell;

use sproing_core::host::{Message, Rack, Snapshot};
use sproing_core::{Command, Mode, Patch, Program};
use sproing_jobs::{Job, Reply, Worker};

use crate::browser::dom;

const RATE: f64 = 48_000.0;
const BLOCK_FRAMES: f64 = 128.0;
/// After a longer gap, such as a hidden tab, the world carries on from where it was.
const LONGEST_FRAME_SECONDS: f64 = 0.1;
/// A patch that needs more of each frame than this runs slow, so that the page stays responsive.
const BUDGET_SECONDS: f64 = 0.01;

thread_local! {
    static JOBS: RefCell<Worker> = RefCell::default();
}

/// Does a job while the page waits. Also returns the bytes that follow the reply.
pub fn work_with_tail(job: &Job) -> (Option<Reply>, Vec<u8>) {
    let bytes = JOBS.with_borrow_mut(|worker| worker.answer(&job.encode()));
    Reply::decode_with_tail(&bytes).map_or((None, Vec::new()), |(reply, tail)| (Some(reply), tail.into()))
}

/// For small patches only, since the page waits.
pub fn compile(patch: &Patch) -> Option<Program> {
    sproing_core::compile(patch).ok()
}

/// Likewise.
pub fn modes(patch: &Patch, count: usize) -> Vec<Mode> {
    sproing_core::modes(patch, count).unwrap_or_default()
}

/// The share of real time that one ringing note takes on this device.
pub fn cost(program: &Program) -> f64 {
    Local::new(program, 1, true).cost(&[Command::NoteOn { channel: 0, note: 60, velocity: 1.0 }], 600, 12)
}

/// An engine that is seen and not heard, for while sound is locked or missing.
pub struct Local {
    rack: RefCell<Rack>,
    masses: usize,
    voices: usize,
    frames_owed: f64,
}

impl Local {
    pub fn new(program: &Program, voices: usize, _sounding: bool) -> Self {
        let mut local = Self::empty(voices);
        local.load(program);
        local
    }

    pub fn of_device(blueprint: &[u8]) -> Self {
        let local = Self::empty(1);
        local.load_device(blueprint);
        local
    }

    fn empty(voices: usize) -> Self {
        Self { rack: Rack::new(RATE).into(), masses: 0, voices, frames_owed: 0.0 }
    }

    fn render(&self) {
        self.rack.borrow_mut().render(&mut [0.0; 2 * BLOCK_FRAMES as usize]);
    }

    pub fn load_device(&self, blueprint: &[u8]) {
        self.send(&Message::Device { slot: 0, blueprint: blueprint.into() });
    }

    /// The share of real time that it takes after some commands, which keep it ringing for `lasting` blocks. It is
    /// the best of several short tries, since any one may be interrupted.
    pub fn cost(&mut self, commands: &[Command], lasting: i32, tries: usize) -> f64 {
        /// A few ticks of the coarsest browser clock.
        const TRY_SECONDS: f64 = 0.004;
        let mut blocks_left = 0;
        let mut try_once = || {
            if blocks_left <= 0 {
                commands.iter().for_each(|&command| self.apply(command));
                // Past any change of mesh.
                (0..14).for_each(|_| self.render());
                blocks_left = lasting;
            }
            let (start, mut blocks) = (dom::seconds_now(), 0);
            while blocks < lasting && dom::seconds_now() - start < TRY_SECONDS {
                (0..2).for_each(|_| self.render());
                blocks += 2;
            }
            blocks_left -= blocks;
            (dom::seconds_now() - start) * RATE / (f64::from(blocks) * BLOCK_FRAMES)
        };
        (0..tries).map(|_| try_once()).fold(f64::INFINITY, f64::min)
    }

    pub fn send(&self, message: &Message) {
        self.rack.borrow_mut().receive(&message.encode());
    }

    pub fn apply(&mut self, command: Command) {
        self.send(&Message::Command { slot: 0, command });
    }

    pub fn load(&mut self, program: &Program) {
        self.masses = program.rest_positions().count();
        self.send(&Message::Load { slot: 0, program: Box::new(program.clone()), voices: self.voices });
    }

    pub fn advance(&mut self, seconds: f64) -> Snapshot {
        let start = dom::seconds_now();
        self.frames_owed = self.frames_owed % BLOCK_FRAMES + seconds.clamp(0.0, LONGEST_FRAME_SECONDS) * RATE;
        while self.frames_owed >= BLOCK_FRAMES && dom::seconds_now() - start < BUDGET_SECONDS {
            self.render();
            self.frames_owed -= BLOCK_FRAMES;
        }
        let mut bytes = vec![0; Snapshot::most_bytes(self.masses, self.voices)];
        let length = self.rack.get_mut().snapshot(0, &mut bytes);
        bytes.truncate(length);
        Snapshot::decode(&bytes).unwrap_or_else(|| Snapshot::at_rest(self.masses, self.voices))
    }
}
