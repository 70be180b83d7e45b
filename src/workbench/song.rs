//! A MIDI file: played on the present instrument, or rendered to a WAV file in a worker.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use js_sys::Array;
use leptos::prelude::*;
use sproing_core::host::Score;
use sproing_files::count;
use sproing_jobs::{Job, Reply};

use super::saving::{blob, download};
use super::{Bench, sentence};
use crate::browser::dom;
use crate::browser::worker_client::WorkerClient;

const RENDER_RATE: u32 = 48_000;
/// How long Play waits for sound to come on, and for a patch to compile, in tries of `RETRY_SECONDS`.
const TRIES: u32 = 60;
const RETRY_SECONDS: f64 = 0.05;

#[derive(Default)]
pub struct Song {
    score: RefCell<Option<(String, Score)>>,
    reader: RefCell<Option<WorkerClient>>,
    renderer: RefCell<Option<WorkerClient>>,
    /// Counts presses of Play, so that only the latest keeps trying.
    presses: Cell<u32>,
    /// Its name and length, once one is open.
    pub title: RwSignal<String>,
    /// Whole seconds, while it plays.
    pub played: RwSignal<Option<u32>>,
    /// Percent, while it renders.
    pub rendered: RwSignal<Option<u32>>,
}

impl Song {
    pub fn position(&self) -> Option<u32> {
        self.played.get_untracked()
    }
}

pub fn clock(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Bench {
    pub fn read_song(self: &Rc<Self>, name: String, bytes: Vec<u8>) {
        let bench = Rc::clone(self);
        self.song.reader.borrow_mut().insert(WorkerClient::new()).ask(&Job::ReadMidi(bytes), move |reply| {
            bench.song.reader.take();
            match reply {
                Reply::Midi { score, warnings } => {
                    let title = format!(
                        "{name}: {}, {}",
                        count(score.notes(), "note"),
                        clock(score.seconds.round() as u32)
                    );
                    bench.tell(format!("{title}. {}", warnings.join(" ")));
                    bench.song.title.set(title);
                    bench.song.score.replace(Some((name, score)));
                    bench.play_song();
                }
                Reply::Failed(cause, _) => bench.refuse_file(&name, &cause),
                _ => {}
            }
        });
    }

    pub fn toggle_song(self: &Rc<Self>) {
        if self.song.position().is_none() {
            return self.play_song();
        }
        self.song.presses.update(|presses| presses + 1);
        self.song.played.set(None);
        self.player().into_iter().for_each(|player| player.stop());
    }

    fn play_song(self: &Rc<Self>) {
        self.set_slow_motion(false);
        self.sound.lone_hz.set(None);
        self.song.presses.update(|presses| presses + 1);
        self.try_song(self.song.presses.get(), TRIES);
    }

    fn try_song(self: &Rc<Self>, press: u32, tries: u32) {
        let song = self.song.score.borrow();
        let Some((_, score)) = song.as_ref().filter(|_| self.song.presses.get() == press) else { return };
        if !self.is_compiling() && self.compiled().is_none_or(|it| it.is_silent) {
            self.complain("The instrument cannot sound yet, so there is nothing to play the file on.".into());
        } else if !self.is_compiling() && self.player().is_some_and(|player| player.play(score)) {
            self.song.played.set(Some(0));
        } else if tries > 0 {
            dom::after(RETRY_SECONDS, dom::thunk(self, move |bench| bench.try_song(press, tries - 1)));
        }
    }

    pub fn follow_song(&self, seconds: Option<f32>) {
        dom::show(self.song.played, seconds.map(|seconds| seconds as u32));
    }

    pub fn toggle_render(self: &Rc<Self>) {
        if self.song.renderer.take().is_some() {
            self.song.rendered.set(None);
            return self.tell("The render was cancelled.".into());
        }
        if self.is_compiling() {
            return self.complain("The instrument is still being worked out. Try again in a moment.".into());
        }
        let (Some((name, score)), Some(program)) = (
            self.song.score.borrow().clone(),
            self.compiled().filter(|it| !it.is_silent).map(|it| Box::new(it.program.clone())),
        ) else {
            return self.complain("The instrument cannot sound yet, so there is nothing to render.".into());
        };
        let name =
            format!("{} - {}", name.rsplit_once('.').map_or(&*name, |(stem, _)| stem), self.file_name("wav"));
        self.song.rendered.set(Some(0));
        self.tell(String::new());
        self.song.renderer.replace(Some(WorkerClient::new()));
        self.render_on(&Job::Render { program, score, rate: RENDER_RATE }, Array::new(), name);
    }

    fn render_on(self: &Rc<Self>, job: &Job, pieces: Array, name: String) {
        let bench = Rc::clone(self);
        let then = move |reply| {
            match reply {
                Reply::Piece(bytes, done) => {
                    pieces.push(&blob(&bytes));
                    dom::show(bench.song.rendered, Some((100.0 * done) as u32));
                    return bench.render_on(&Job::RenderMore, pieces, name);
                }
                Reply::Header(bytes) => {
                    pieces.unshift(&blob(&bytes));
                    download(&pieces, "audio/wav", &name);
                    bench.tell(format!("Saved {name}."));
                }
                Reply::Failed(cause, _) => bench.complain(sentence(&format!("the render stopped: {cause}"))),
                _ => {}
            }
            bench.song.renderer.take();
            bench.song.rendered.set(None);
        };
        if let Some(helper) = &*self.song.renderer.borrow() {
            helper.ask(job, then);
        }
    }
}
