//! Records what is played to a WAV file.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::Array;
use leptos::prelude::*;
use sproing_files::midi::MAX_SECONDS;
use sproing_files::wav::{Format, Stream, USUAL_BITS};

use super::Bench;
use super::saving::{blob, download};
use crate::audio::Tapped;
use crate::browser::dom;
use crate::format;

struct Take {
    stream: Stream,
    pieces: Array,
    format: Format,
    frames: u64,
}

#[derive(Default)]
pub struct Recorder {
    take: RefCell<Option<Take>>,
    /// Whole seconds so far, while it records.
    pub seconds: RwSignal<Option<u32>>,
}

impl Bench {
    pub fn toggle_recording(self: &Rc<Self>) {
        if self.recorder.seconds.get_untracked().is_some() {
            return self.audio.close_tap();
        }
        self.recorder.seconds.set(Some(0));
        self.tell("Recording starts once sound is on.".into());
        self.audio.open_tap(dom::bind(self, |bench, news| bench.record(news)));
    }

    fn record(&self, news: Tapped) {
        let mut take = self.recorder.take.borrow_mut();
        match (news, take.as_mut()) {
            (Tapped::Started(rate), _) => {
                let format = Format { channels: 2, rate: rate as u32, bits: USUAL_BITS };
                *take = Stream::new(format).ok().map(|stream| Take {
                    stream,
                    pieces: Array::new(),
                    format,
                    frames: 0,
                });
                self.tell("Recording. Press Record again to stop and save.".into());
            }
            (Tapped::Samples(samples), Some(take)) => {
                take.stream.piece(&samples).iter().for_each(|bytes| _ = take.pieces.push(&blob(bytes)));
                take.frames += samples.len() as u64 / 2;
                let seconds = take.frames / u64::from(take.format.rate);
                dom::show(self.recorder.seconds, Some(seconds as u32));
                if seconds as f64 >= MAX_SECONDS || take.format.check_length(take.frames + (1 << 20)).is_err()
                {
                    self.audio.close_tap();
                }
            }
            (Tapped::Samples(_), None) => {}
            (Tapped::Ended, _) => {
                self.recorder.seconds.set(None);
                let Some(Take { stream, pieces, format, frames }) =
                    take.take().filter(|take| take.frames > 0)
                else {
                    return self.complain("Nothing was recorded, because sound was not on.".into());
                };
                let (name, seconds) = (self.file_name("wav"), frames as f64 / f64::from(format.rate));
                pieces.unshift(&blob(&stream.header().unwrap_or_default()));
                download(&pieces, "audio/wav", &name);
                self.tell(format!("Saved {} of sound as {name}.", format::amount(seconds, 1, "s")));
            }
        }
    }
}
