//! The things that a rack can play.

use super::Snapshot;
use super::rack::CHANNELS;
use crate::{Command, Engine};

pub(crate) trait Device {
    fn apply(&mut self, command: Command);

    /// Adds its next frames.
    fn mix(&mut self, frames: &mut [[f32; CHANNELS]]);

    fn is_ringing(&self) -> bool;

    fn report_load(&mut self, _share: f32) {}

    fn snapshot(&mut self, snapshot: &mut Snapshot);

    fn engine(&mut self) -> Option<&mut Engine> {
        None
    }
}

impl Device for Engine {
    fn apply(&mut self, command: Command) {
        self.apply(command);
    }

    fn mix(&mut self, frames: &mut [[f32; CHANNELS]]) {
        self.mix(frames.as_flattened_mut(), CHANNELS);
    }

    fn is_ringing(&self) -> bool {
        self.is_ringing()
    }

    fn report_load(&mut self, share: f32) {
        self.report_load(share);
    }

    fn snapshot(&mut self, snapshot: &mut Snapshot) {
        self.snapshot(snapshot);
    }

    fn engine(&mut self) -> Option<&mut Engine> {
        Some(self)
    }
}

/// A device that is no engine. The page gets it encoded and passes it on unread, which spares it the code for that.
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) enum Blueprint {
    Stage(Vec<(crate::solids::Solid, [f32; 3])>),
    /// Samples, and their rate.
    Reel(Vec<f32>, f64),
}

impl Blueprint {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).unwrap_or_default()
    }

    pub fn build(bytes: &[u8], sample_rate: f64) -> Option<(Box<dyn Device>, Snapshot)> {
        match postcard::from_bytes(bytes).ok()? {
            Self::Reel(samples, rate) => {
                Some((Box::new(super::Reel::new(samples, rate / sample_rate)), Snapshot::with_room(0, 1)))
            }
            Self::Stage(things) => super::Stage::new(&things, sample_rate)
                .map(|(stage, snapshot)| (Box::new(stage) as _, snapshot)),
        }
    }
}
