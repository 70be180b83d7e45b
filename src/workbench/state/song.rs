//! A MIDI file or a short phrase, played on the open instrument.

use std::cell::{Cell, Ref, RefCell};

use leptos::prelude::*;
use sproing_core::excerpt::excerpt;
use sproing_files::count;
use sproing_host::Score;
use sproing_jobs::{Job, Reply};

use super::compiler::Compiler;
use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use super::sound::Sound;
use crate::browser::dom;
use crate::browser::worker_client::WorkerClient;
use crate::workbench::model::phrases;
use crate::workbench::model::wording::minutes_and_seconds;

/// Play waits for sound to come on, and for the patch to compile, by trying again this often.
const MAX_RETRIES: u32 = 60;
const RETRY_SECONDS: f64 = 0.05;

pub struct MidiFile {
    pub name: String,
    pub score: Score,
}

/// What was last started.
#[derive(Clone, Copy, PartialEq)]
pub enum Music {
    File,
    Phrase,
    Loop,
}

pub struct Song {
    messages: &'static Messages,
    document: &'static Document,
    compiler: &'static Compiler,
    sound: &'static Sound,
    music: RwSignal<Music>,
    /// It exists only while a file is being read.
    worker: RefCell<Option<WorkerClient>>,
    file: RefCell<Option<MidiFile>>,
    /// Counts presses of Play, so that only the latest keeps trying.
    presses: Cell<u32>,
    title: RwSignal<Option<String>>,
    elapsed_seconds: RwSignal<Option<u32>>,
}

impl Song {
    pub fn start(
        messages: &'static Messages,
        document: &'static Document,
        compiler: &'static Compiler,
        sound: &'static Sound,
    ) -> &'static Self {
        let song = for_page_lifetime(Self {
            messages,
            document,
            compiler,
            sound,
            music: RwSignal::new(Music::File),
            worker: RefCell::default(),
            file: RefCell::default(),
            presses: Cell::default(),
            title: RwSignal::default(),
            elapsed_seconds: RwSignal::default(),
        });
        sound.on_snapshot(|| {
            dom::show(song.elapsed_seconds, sound.snapshot().score_seconds.map(|seconds| seconds as u32));
        });
        song
    }

    pub fn file(&self) -> Ref<'_, Option<MidiFile>> {
        self.file.borrow()
    }

    /// The file's name and length, once one is open.
    pub fn title(&self) -> ReadSignal<Option<String>> {
        self.title.read_only()
    }

    /// `None` unless it is playing.
    pub fn elapsed_seconds(&self) -> ReadSignal<Option<u32>> {
        self.elapsed_seconds.read_only()
    }

    pub fn is_playing(&self) -> bool {
        self.elapsed_seconds.get_untracked().is_some()
    }

    /// Reads a file in a worker, and then plays it.
    pub fn open(&'static self, name: String, bytes: Vec<u8>) {
        let worker = WorkerClient::new();
        worker.ask(&Job::ReadMidi(bytes), move |reply| {
            self.worker.take();
            match reply {
                Ok(Reply::Midi { score, warnings }) => self.load(MidiFile { name, score }, &warnings),
                Err(cause) => self.messages.show_file_error(&name, cause),
                _ => {}
            }
        });
        self.worker.replace(Some(worker));
    }

    fn load(&'static self, file: MidiFile, warnings: &[String]) {
        let notes = count(file.score.notes(), "note");
        let length = minutes_and_seconds(file.score.seconds.round() as u32);
        let title = format!("{}: {notes}, {length}", excerpt(&file.name));
        self.messages.show_status(format!("{title}. {}", warnings.join(" ")));
        self.title.set(Some(title));
        self.file.replace(Some(file));
        self.play(Music::File);
    }

    /// Whether this is what is playing.
    pub fn plays(&self, music: Music) -> Signal<bool> {
        let (started, seconds) = (self.music, self.elapsed_seconds);
        Signal::derive(move || started.get() == music && seconds.get().is_some())
    }

    pub fn toggle(&'static self, music: Music) {
        if self.plays(music).get_untracked() { self.stop() } else { self.play(music) }
    }

    fn stop(&self) {
        self.presses.update(|presses| presses + 1);
        self.elapsed_seconds.set(None);
        self.sound.stop();
    }

    pub fn play(&'static self, music: Music) {
        self.music.set(music);
        self.compiler.retry_if_lost();
        self.sound.prepare_for_score();
        self.presses.update(|presses| presses + 1);
        self.try_to_play(self.presses.get(), MAX_RETRIES);
    }

    fn try_to_play(&'static self, press: u32, retries_left: u32) {
        if self.presses.get() != press {
            return;
        }
        if !self.compiler.is_busy() {
            if self.compiler.audible().is_none() {
                self.messages
                    .show_error("The instrument cannot sound yet, so there is nothing to play that on.");
                return;
            }
            let has_started = match self.music.get_untracked() {
                Music::File => self.file().as_ref().is_some_and(|file| self.sound.play_score(&file.score)),
                music => self.sound.play_score(&phrases::score(&self.document.patch(), music == Music::Loop)),
            };
            if has_started {
                self.elapsed_seconds.set(Some(0));
                return;
            }
        }
        if retries_left > 0 {
            dom::after(RETRY_SECONDS, move || self.try_to_play(press, retries_left - 1));
        }
    }
}
