//! A copy of what the engine plays, before the volume control.

use std::rc::Rc;

use wasm_bindgen::JsValue;

use super::Audio;

pub enum Tapped {
    /// The first news, with the sample rate.
    Started(f32),
    /// Stereo frames.
    Samples(Vec<f32>),
    /// The last news: the tap was closed, or the sound was lost.
    Ended,
}

pub(super) struct Tap {
    listener: Box<dyn Fn(Tapped)>,
    is_open: bool,
}

impl Audio {
    /// Starts as soon as sound is on.
    pub fn open_tap(self: &Rc<Self>, listener: impl Fn(Tapped) + 'static) {
        self.tap.replace(Some(Tap { listener: Box::new(listener), is_open: false }));
        self.expect_sound();
        self.follow_with_tap();
    }

    pub fn close_tap(&self) {
        if self.tap.borrow().as_ref().is_some_and(|tap| tap.is_open) {
            self.post(&false.into(), &JsValue::UNDEFINED);
        } else {
            self.tell_tap(Tapped::Ended);
        }
    }

    pub(super) fn follow_with_tap(&self) {
        let was_open =
            self.tap.borrow_mut().as_mut().map(|tap| std::mem::replace(&mut tap.is_open, self.is_live()));
        match (was_open, self.output().filter(|_| self.is_live())) {
            (Some(false), Some(output)) => {
                self.post(&true.into(), &JsValue::UNDEFINED);
                self.tell_tap(Tapped::Started(output.sample_rate()));
            }
            (Some(true), None) => {
                self.post(&false.into(), &JsValue::UNDEFINED);
                self.tell_tap(Tapped::Ended);
            }
            _ => {}
        }
    }

    pub(super) fn tell_tap(&self, news: Tapped) {
        if let Tapped::Ended = news {
            self.tap.take().into_iter().for_each(|tap| (tap.listener)(Tapped::Ended));
        } else if let Some(tap) = &*self.tap.borrow() {
            (tap.listener)(news);
        }
    }
}
