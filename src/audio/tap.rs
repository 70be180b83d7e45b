//! A copy of what the engine plays, before the volume control.

use std::cell::{Cell, RefCell};

use super::output::Output;

/// What a tap's listener is told.
pub enum Tapped {
    /// This comes first, with the sample rate.
    Started(f32),
    /// Stereo frames.
    Samples(Vec<f32>),
    /// This comes last: the tap was closed, or the sound was lost.
    Ended,
}

type Listener = Box<dyn Fn(Tapped)>;

#[derive(Default)]
pub struct Tap {
    listener: RefCell<Option<Listener>>,
    /// Whether the worklet has been asked for samples. A listener waits until sound is on.
    is_flowing: Cell<bool>,
}

impl Tap {
    /// Replaces any listener. It hears nothing until [`Tap::follow`] finds the sound on.
    pub fn open(&self, listener: Listener) {
        self.listener.replace(Some(listener));
        self.is_flowing.set(false);
    }

    pub fn is_open(&self) -> bool {
        self.listener.borrow().is_some()
    }

    /// The worklet sends its last samples before it reports the end.
    pub fn close(&self, output: Option<&Output>) {
        match output {
            Some(output) if self.is_flowing.get() => output.set_recording(false),
            _ => self.tell(Tapped::Ended),
        }
    }

    /// Starts or ends with the sound.
    pub fn follow(&self, output: &Output, is_live: bool) {
        if self.listener.borrow().is_none() || self.is_flowing.get() == is_live {
            return;
        }
        self.is_flowing.set(is_live);
        output.set_recording(is_live);
        self.tell(if is_live { Tapped::Started(output.sample_rate()) } else { Tapped::Ended });
    }

    pub fn tell(&self, tapped: Tapped) {
        if let Tapped::Ended = tapped {
            self.is_flowing.set(false);
            if let Some(listener) = self.listener.take() {
                listener(Tapped::Ended);
            }
        } else if let Some(listener) = &*self.listener.borrow() {
            listener(tapped);
        }
    }
}
