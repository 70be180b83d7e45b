//! The engines of a whole page behind one stereo output, driven by bytes.

use serde::{Deserialize, Serialize};

use super::device::Device;
use super::{Sequencer, Snapshot};
use crate::engine::Limiter;
use crate::{Command, Engine, FULL, Program};

pub(super) const CHANNELS: usize = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Message {
    /// Fills a slot. An engine that is there and wired alike glides to the program; another hands over
    /// its motion and fades out.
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
    /// Lets the first voice go from a shape, given as each mass's displacement.
    Release {
        slot: u32,
        shape: Vec<[f32; 3]>,
    },
    /// Starts a score, in place of any other.
    Play {
        slot: u32,
        score: super::Score,
    },
    /// Fills a slot with an encoded device of another kind. Whatever is there fades out.
    Device {
        slot: u32,
        blueprint: Vec<u8>,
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
    device: Box<dyn Device>,
    snapshot: Snapshot,
    sequencer: Option<Sequencer>,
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
                self.find(slot).into_iter().for_each(|mounted| mounted.device.apply(command));
            }
            Message::Unload { slot } => self.retire(slot),
            Message::Load { slot, program, voices } => self.load(slot, &program, voices),
            Message::Release { slot, shape } => self
                .find(slot)
                .and_then(|it| it.device.engine())
                .into_iter()
                .for_each(|it| it.release_from(&shape)),
            Message::Play { slot, score } => {
                let sequencer = Some(Sequencer::new(score, self.sample_rate));
                if let Some(mounted) = self.find(slot) {
                    mounted.sequencer = sequencer;
                }
            }
            Message::Device { slot, blueprint } => {
                let Some((device, snapshot)) = super::device::Blueprint::build(&blueprint, self.sample_rate)
                else {
                    return false;
                };
                self.mount(slot, device, snapshot, None);
            }
        }
        true
    }

    fn load(&mut self, slot: u32, program: &Program, voices: usize) {
        let alike = self.find(slot).filter(|old| old.snapshot.voices.len() == voices);
        if alike.and_then(|old| old.device.engine()).is_some_and(|old| old.retune(program)) {
            return;
        }
        let (mut engine, mut sequencer) = (Engine::new(program, self.sample_rate, voices), None);
        if let Some(old) = self.find(slot).filter(|_| FULL) {
            old.device.engine().into_iter().for_each(|old| engine.take_over(old));
            sequencer = old.sequencer.take();
        }
        let snapshot = engine.blank_snapshot();
        self.mount(slot, Box::new(engine), snapshot, sequencer);
    }

    fn mount(
        &mut self,
        slot: u32,
        device: Box<dyn Device>,
        snapshot: Snapshot,
        sequencer: Option<Sequencer>,
    ) {
        self.retire(slot);
        self.mounted.push(Mounted { slot: Some(slot), device, snapshot, sequencer });
    }

    /// Fills `interleaved` with the next stereo frames of all engines.
    pub fn render(&mut self, interleaved: &mut [f32]) {
        interleaved.fill(0.0);
        let mut sounding = !self.limiter.is_idle();
        for mounted in &mut self.mounted {
            sounding |= mounted.mix(interleaved);
        }
        if sounding {
            self.limiter.process(interleaved);
        }
    }

    /// Takes in the share of real time that rendering took over the last few blocks.
    pub fn report_load(&mut self, share: f32) {
        self.mounted.iter_mut().for_each(|mounted| mounted.device.report_load(share));
    }

    /// Encodes a slot's snapshot into `bytes` and returns its length, or 0 if the slot is empty.
    pub fn snapshot(&mut self, slot: u32, bytes: &mut [u8]) -> usize {
        let Some(Mounted { device, snapshot, sequencer, .. }) = self.find(slot) else { return 0 };
        device.snapshot(snapshot);
        snapshot.score_seconds =
            sequencer.as_ref().filter(|it| FULL && !it.is_over()).map(|it| it.seconds() as f32);
        postcard::to_slice(snapshot, bytes).map_or(0, |written| written.len())
    }

    fn find(&mut self, slot: u32) -> Option<&mut Mounted> {
        self.mounted.iter_mut().find(|mounted| mounted.slot == Some(slot))
    }

    fn retire(&mut self, slot: u32) {
        if let Some(mounted) = self.find(slot) {
            (mounted.slot, mounted.sequencer) = (None, None);
            mounted.device.apply(Command::Silence);
        }
        self.mounted.retain(|mounted| mounted.slot.is_some() || mounted.device.is_ringing());
    }
}

impl Mounted {
    fn mix(&mut self, mut interleaved: &mut [f32]) -> bool {
        let mut sounding = false;
        while !interleaved.is_empty() {
            let mut frames = interleaved.len() / CHANNELS;
            if let Some((sequencer, engine)) =
                self.sequencer.as_mut().filter(|_| FULL).zip(self.device.engine())
            {
                frames = sequencer.advance(engine, frames);
            }
            let (now, later) = interleaved.split_at_mut(frames * CHANNELS);
            sounding |= self.device.is_ringing();
            self.device.mix(now.as_chunks_mut().0);
            interleaved = later;
        }
        sounding
    }
}
