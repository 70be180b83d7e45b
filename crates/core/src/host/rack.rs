//! The engines of a whole page behind one stereo output, driven by bytes.

use serde::{Deserialize, Serialize};

use super::Snapshot;
use crate::engine::Limiter;
use crate::{Command, Engine, Program};

const CHANNELS: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// Fills a slot. An engine that is there and wired alike glides to the program; another fades out.
    Load {
        slot: u32,
        program: Box<Program>,
        voices: usize,
    },
    Command {
        slot: u32,
        command: Command,
    },
    Unload {
        slot: u32,
    },
}

impl Message {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }
}

struct Mounted {
    /// `None` once it is only fading out.
    slot: Option<u32>,
    engine: Engine,
    snapshot: Snapshot,
}

pub struct Rack {
    sample_rate: f64,
    mounted: Vec<Mounted>,
    limiter: Limiter,
}

impl Rack {
    pub fn new(sample_rate: f64) -> Self {
        Self { sample_rate, mounted: Vec::new(), limiter: Limiter::new(sample_rate, CHANNELS) }
    }

    /// Acts on an encoded [`Message`], and returns whether it was one. Only loading allocates.
    pub fn receive(&mut self, bytes: &[u8]) -> bool {
        let Ok(message) = postcard::from_bytes(bytes) else { return false };
        match message {
            Message::Command { slot, command } => {
                self.find(slot).into_iter().for_each(|mounted| mounted.engine.apply(command));
            }
            Message::Unload { slot } => self.retire(slot),
            Message::Load { slot, program, voices } => {
                let fits =
                    |old: &mut Mounted| old.snapshot.voices.len() == voices && old.engine.retune(&program);
                if !self.find(slot).is_some_and(fits) {
                    self.retire(slot);
                    let engine = Engine::new(&program, self.sample_rate, voices);
                    self.mounted.push(Mounted {
                        slot: Some(slot),
                        snapshot: engine.blank_snapshot(),
                        engine,
                    });
                }
            }
        }
        true
    }

    /// Fills `interleaved` with the next stereo frames of all engines.
    pub fn render(&mut self, interleaved: &mut [f32]) {
        interleaved.fill(0.0);
        let mut sounding = !self.limiter.is_idle();
        for mounted in &mut self.mounted {
            sounding |= mounted.engine.mix(interleaved, CHANNELS);
        }
        if sounding {
            self.limiter.process(interleaved);
        }
    }

    /// Takes in the share of real time that rendering took over the last few blocks.
    pub fn report_load(&mut self, share: f32) {
        self.mounted.iter_mut().for_each(|mounted| mounted.engine.report_load(share));
    }

    /// Encodes a slot's snapshot into `bytes` and returns its length, or 0 if the slot is empty.
    pub fn snapshot(&mut self, slot: u32, bytes: &mut [u8]) -> usize {
        let Some(Mounted { engine, snapshot, .. }) = self.find(slot) else { return 0 };
        engine.snapshot(snapshot);
        postcard::to_slice(snapshot, bytes).map_or(0, |written| written.len())
    }

    fn find(&mut self, slot: u32) -> Option<&mut Mounted> {
        self.mounted.iter_mut().find(|mounted| mounted.slot == Some(slot))
    }

    fn retire(&mut self, slot: u32) {
        if let Some(mounted) = self.find(slot) {
            mounted.slot = None;
            mounted.engine.apply(Command::Silence);
        }
        self.mounted.retain(|mounted| mounted.slot.is_some() || mounted.engine.is_ringing());
    }
}
