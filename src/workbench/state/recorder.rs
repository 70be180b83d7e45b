//! Records what is played to a WAV file.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_files::midi::MAX_SECONDS;
use sproing_files::wav::{Format, Stream, USUAL_BITS};

use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use crate::audio::{Audio, Tapped};
use crate::browser::dom;
use crate::format;
use crate::workbench::model::wording::file_name;
use crate::workbench::web::download::WavDownload;

const CHANNELS: usize = 2;
/// A recording stops this far short of the longest WAV file, since more samples are already on their way.
const SPARE_FRAMES: u64 = 1 << 20;

struct Recording {
    format: Format,
    encoder: Stream,
    wav: WavDownload,
    frames: u64,
}

impl Recording {
    fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.format.rate)
    }

    fn is_full(&self) -> bool {
        self.seconds() >= MAX_SECONDS || self.format.check_length(self.frames + SPARE_FRAMES).is_err()
    }
}

pub struct Recorder {
    audio: Rc<Audio>,
    messages: &'static Messages,
    document: &'static Document,
    /// `None` until sound is on, even after Record is pressed.
    recording: RefCell<Option<Recording>>,
    elapsed_seconds: RwSignal<Option<u32>>,
}

impl Recorder {
    pub fn start(
        audio: &Rc<Audio>,
        messages: &'static Messages,
        document: &'static Document,
    ) -> &'static Self {
        for_page_lifetime(Self {
            audio: Rc::clone(audio),
            messages,
            document,
            recording: RefCell::default(),
            elapsed_seconds: RwSignal::default(),
        })
    }

    /// `None` unless it is recording.
    pub fn elapsed_seconds(&self) -> ReadSignal<Option<u32>> {
        self.elapsed_seconds.read_only()
    }

    pub fn is_recording(&self) -> bool {
        self.elapsed_seconds.get_untracked().is_some()
    }

    pub fn toggle(&'static self) {
        if self.is_recording() {
            self.audio.close_tap();
            return;
        }
        self.elapsed_seconds.set(Some(0));
        self.messages.show_status("Recording starts once sound is on.");
        self.audio.open_tap(|event| match event {
            Tapped::Started(rate) => self.begin(rate as u32),
            Tapped::Samples(samples) => self.append(&samples),
            Tapped::Ended => self.finish(),
        });
    }

    fn begin(&self, rate: u32) {
        let format = Format { channels: CHANNELS, rate, bits: USUAL_BITS };
        let encoder = Stream::new(format);
        self.recording.replace(Some(Recording { format, encoder, wav: WavDownload::default(), frames: 0 }));
        self.messages.show_status("Recording. Press Record again to stop and save.");
    }

    fn append(&self, samples: &[f32]) {
        let Some(recording) = &mut *self.recording.borrow_mut() else { return };
        recording.wav.push(&recording.encoder.piece(samples));
        recording.frames += (samples.len() / CHANNELS) as u64;
        dom::show(self.elapsed_seconds, Some(recording.seconds() as u32));
        if recording.is_full() {
            self.audio.close_tap();
        }
    }

    fn finish(&self) {
        self.elapsed_seconds.set(None);
        let Some(recording) = self.recording.take().filter(|recording| recording.frames > 0) else {
            self.messages.show_error("Nothing was recorded, because sound was not on.");
            return;
        };
        let name = file_name(&self.document.patch().name, "wav");
        let length = format::amount(recording.seconds(), 1, "s");
        recording.wav.finish(&recording.encoder.wrapping(), &name);
        self.messages.show_status(format!("Saved {length} of sound as {name}."));
    }
}
