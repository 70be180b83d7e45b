//! The reader's own 3D model, dropped on the page or picked, on its way through the solver.
//!
//! The latest request always wins. Each has a worker to itself, so giving it up stops the work at once.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;
use std::rc::Rc;

use js_sys::Uint8Array;
use leptos::prelude::window;
use sproing_core::excerpt::excerpt;
use sproing_core::solids::Solid;
use sproing_files::{FileKind, count};
use sproing_jobs::models::SolvedModel;
use sproing_jobs::{Job, Reply};
use web_sys::{File, HtmlElement};

use crate::browser::model_files::{ModelFiles, ReadError, kind_by_name};
use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::browser::{dom, files};
use crate::diagram::DiagramContext;

/// What the lesson should take in.
pub enum News {
    /// `is_new` is for the first that is heard of a file.
    Modes {
        model: Box<SolvedModel>,
        is_new: bool,
    },
    Lattice(Solid),
}

enum Event {
    Chosen(ModelFiles),
    Read(Box<Result<(Job, Uint8Array), ReadError>>),
    Replied(Outcome),
}

/// What the lesson shares with the page's listeners.
#[derive(Default)]
struct Inbox {
    event: Cell<Option<Event>>,
    /// Counts requests and cancellations, so that a slow read can tell that it is no longer wanted.
    request: Cell<u32>,
    waker: OnceCell<Rc<dyn Fn()>>,
}

impl Inbox {
    fn report(&self, event: Event) {
        self.event.set(Some(event));
        if let Some(wake) = self.waker.get() {
            wake();
        }
    }
}

struct Opening {
    files: ModelFiles,
    worker: Option<WorkerClient>,
    is_new: bool,
    has_sounded: bool,
}

/// A lesson keeps this through Reset, since it holds the picker and the listeners.
#[derive(Default)]
pub struct OwnModel {
    inbox: Rc<Inbox>,
    picker: Option<HtmlElement>,
    opening: Option<Opening>,
    /// The files of the model that is in use, from which it can be given another wall.
    in_use: Option<ModelFiles>,
}

impl OwnModel {
    /// Starts to take files. Each wakes the diagram, which should then call [`wake`](Self::wake).
    pub fn connect(&mut self, context: &DiagramContext) {
        let Some(stage) = context.stage() else { return };
        self.inbox.waker.get_or_init(|| context.waker());
        let take_files = || {
            let (stage, inbox) = (stage.clone(), Rc::clone(&self.inbox));
            move |files: Vec<File>| {
                // A model often comes with files of its colours.
                let Some(own) =
                    files.iter().find(|file| kind_by_name(file) == FileKind::Mesh).or(files.first())
                else {
                    return;
                };
                stage.scroll_into_view_with_bool(false);
                inbox.report(Event::Chosen(ModelFiles::new(own.clone(), &files)));
            }
        };
        files::on_drop(&window(), take_files());
        let picker = files::picker(Box::new(take_files()));
        leptos::mount::mount_to(stage.clone(), || picker).forget();
        self.picker = dom::child(&stage, "[type=file]");
    }

    pub fn open_picker(&self) {
        if let Some(picker) = &self.picker {
            picker.click();
        }
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Gives up whatever is on its way. Returns whether a rough first answer is left in use.
    pub fn cancel(&mut self) -> bool {
        self.inbox.request.update(|request| request + 1);
        self.opening.take().is_some_and(|opening| opening.has_sounded)
    }

    pub fn forget(&mut self) {
        self.cancel();
        self.in_use = None;
    }

    /// Solves the model in use again, with a wall of this share of its size.
    pub fn set_wall(&mut self, wall: f64, context: &mut DiagramContext) {
        if let Some(files) = self.in_use.clone() {
            self.open(files, Some(wall), context);
        }
    }

    fn open(&mut self, files: ModelFiles, wall: Option<f64>, context: &mut DiagramContext) {
        self.cancel();
        self.opening =
            Some(Opening { files: files.clone(), worker: None, is_new: wall.is_none(), has_sounded: false });
        self.show_progress(0.0, context);
        let inbox = Rc::clone(&self.inbox);
        let request = inbox.request.get();
        wasm_bindgen_futures::spawn_local(async move {
            let read = files.read(wall, false).await;
            if inbox.request.get() == request {
                inbox.report(Event::Read(read.into()));
            }
        });
    }

    /// Takes in news of the file and from the worker, and tells the reader how things stand.
    pub fn wake(&mut self, context: &mut DiagramContext) -> Option<News> {
        match self.inbox.event.take()? {
            Event::Chosen(files) => self.open(files, None, context),
            Event::Read(read) => match *read {
                Ok((job, bytes)) => self.ask(&job, Some(bytes)),
                Err(cause) => self.refuse(cause, context),
            },
            Event::Replied(Err(cause)) => self.refuse(cause, context),
            Event::Replied(Ok(reply)) => return self.receive(reply, context),
        }
        None
    }

    fn ask(&mut self, job: &Job, bytes: Option<Uint8Array>) {
        if let Some(opening) = &mut self.opening {
            let inbox = Rc::clone(&self.inbox);
            let worker = opening.worker.get_or_insert_with(WorkerClient::for_model);
            worker.ask_with(job, bytes, move |outcome| inbox.report(Event::Replied(outcome)));
        }
    }

    fn receive(&mut self, reply: Reply, context: &mut DiagramContext) -> Option<News> {
        let opening = self.opening.as_mut()?;
        let news = match reply {
            Reply::Model(model) => {
                let is_new = std::mem::take(&mut opening.is_new);
                opening.has_sounded = true;
                self.in_use = Some(opening.files.clone());
                if model.is_final {
                    context.show_notice(report(&opening.name(), &model));
                    self.opening = None;
                }
                Some(News::Modes { model, is_new })
            }
            Reply::Lattice(lattice) => Some(News::Lattice(lattice)),
            Reply::Progress(share_done) => {
                self.show_progress(share_done, context);
                None
            }
            _ => None,
        };
        self.ask(&Job::More, None);
        news
    }

    fn show_progress(&self, share_done: f32, context: &mut DiagramContext) {
        if let Some(opening) = &self.opening {
            let work = if opening.has_sounded { "Refining the sound of" } else { "Finding the modes of" };
            context.show_progress(format!("{work} {}: {}%", opening.name(), (100.0 * share_done) as u32));
        }
    }

    fn refuse(&mut self, cause: impl Display, context: &mut DiagramContext) {
        if let Some(opening) = self.opening.take() {
            let failure = if opening.has_sounded { "has only a rough sound" } else { "could not be opened" };
            context.show_notice(format!("{} {failure}: {cause}.", opening.name()));
        }
    }
}

impl Opening {
    fn name(&self) -> String {
        excerpt(&self.files.own.name())
    }
}

fn report(name: &str, model: &SolvedModel) -> String {
    let mut sentences = vec![format!("Found {} of {name}.", count(model.vibrations.modes.len(), "mode"))];
    if model.metres.is_none() {
        sentences.push("The file does not say how large it is, so set its Size.".into());
    }
    sentences.extend(model.notes.iter().cloned());
    sentences.join(" ")
}
