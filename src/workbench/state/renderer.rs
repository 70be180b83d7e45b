//! Renders the song on the open instrument to a WAV file, in a worker.

use std::cell::RefCell;

use leptos::prelude::*;
use sproing_jobs::{Job, Reply};

use super::compiler::Compiler;
use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use super::song::Song;
use crate::browser::dom;
use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::workbench::model::wording::{file_name, percent, sentence, without_extension};
use crate::workbench::web::download::WavDownload;

const SAMPLE_RATE_HZ: u32 = 48_000;

pub struct Renderer {
    messages: &'static Messages,
    document: &'static Document,
    compiler: &'static Compiler,
    song: &'static Song,
    /// It exists only during a render.
    worker: RefCell<Option<WorkerClient>>,
    percent_done: RwSignal<Option<u32>>,
}

impl Renderer {
    pub fn start(
        messages: &'static Messages,
        document: &'static Document,
        compiler: &'static Compiler,
        song: &'static Song,
    ) -> &'static Self {
        let worker = RefCell::default();
        for_page_lifetime(Self {
            messages,
            document,
            compiler,
            song,
            worker,
            percent_done: RwSignal::default(),
        })
    }

    /// `None` unless it is rendering.
    pub fn percent_done(&self) -> ReadSignal<Option<u32>> {
        self.percent_done.read_only()
    }

    pub fn is_rendering(&self) -> bool {
        self.worker.borrow().is_some()
    }

    /// Starts a render, or cancels the one in hand.
    pub fn toggle(&'static self) {
        if self.is_rendering() {
            self.end();
            self.messages.show_status("The render was cancelled.");
        } else if self.compiler.is_busy() {
            self.messages.show_error("The instrument is still being worked out. Try again in a moment.");
        } else {
            self.begin();
        }
    }

    fn begin(&'static self) {
        let (Some(file), Some(compiled)) = (&*self.song.file(), self.compiler.audible()) else {
            self.messages.show_error("The instrument cannot sound yet, so there is nothing to render.");
            return;
        };
        let name =
            format!("{} - {}", without_extension(&file.name), file_name(&self.document.patch().name, "wav"));
        let program = Box::new(compiled.program.clone());
        let job = Job::Render { program, score: file.score.clone(), rate: SAMPLE_RATE_HZ };
        self.percent_done.set(Some(0));
        self.messages.clear();
        self.worker.replace(Some(WorkerClient::new()));
        self.ask(&job, WavDownload::default(), name);
    }

    fn ask(&'static self, job: &Job, wav: WavDownload, name: String) {
        if let Some(worker) = &*self.worker.borrow() {
            worker.ask(job, move |reply| self.receive(reply, wav, name));
        }
    }

    fn receive(&'static self, reply: Outcome, wav: WavDownload, name: String) {
        match reply {
            Ok(Reply::Piece(bytes, share_done)) => {
                wav.push(&bytes);
                dom::show(self.percent_done, Some(percent(share_done)));
                self.ask(&Job::RenderMore, wav, name);
                return;
            }
            Ok(Reply::Wrapping(wrapping)) => {
                wav.finish(&wrapping, &name);
                self.messages.show_status(format!("Saved {name}."));
            }
            Err(cause) => self.messages.show_error(sentence(format!("the render stopped: {cause}"))),
            _ => {}
        }
        self.end();
    }

    fn end(&self) {
        self.worker.take();
        self.percent_done.set(None);
    }
}
