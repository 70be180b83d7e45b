//! The reader's own 3D model, dropped on the page or picked, on its way to the worker.

use std::cell::Cell;
use std::error::Error;
use std::rc::Rc;

use js_sys::Uint8Array;
use leptos::prelude::window;
use sproing_core::excerpt::excerpt;
use sproing_files::{FileKind, mesh};
use web_sys::{File, HtmlElement};

use crate::browser::{dom, files};
use crate::diagram::DiagramContext;

/// What has happened to the latest file.
pub enum FileEvent {
    /// Any earlier file is now forgotten.
    Chosen {
        name: String,
    },
    Read(Uint8Array),
    Unreadable(Box<dyn Error>),
}

/// What the lesson shares with the page's listeners.
#[derive(Default)]
struct Inbox {
    event: Cell<Option<FileEvent>>,
    /// Counts files and cancellations, so that a slow read can tell that it is no longer wanted.
    request: Cell<u32>,
}

impl Inbox {
    fn next_request(&self) -> u32 {
        self.request.update(|request| request + 1);
        self.request.get()
    }
}

/// A lesson keeps this through Reset, since it holds the picker and the listeners.
#[derive(Default)]
pub struct ModelFile {
    /// The name of the file that is being read or filled.
    name: Option<String>,
    inbox: Rc<Inbox>,
    picker: Option<HtmlElement>,
}

impl ModelFile {
    /// Starts to take files. Each wakes the diagram, which should then call [`take_event`](Self::take_event).
    pub fn connect(&mut self, context: &DiagramContext) {
        let Some(stage) = context.stage() else { return };
        let reader =
            Rc::new(Reader { stage: stage.clone(), inbox: Rc::clone(&self.inbox), wake: context.waker() });
        files::on_drop(&window(), dom::bind(&reader, Reader::open));
        let picker = files::picker(dom::bind(&reader, Reader::open));
        leptos::mount::mount_to(stage.clone(), || picker).forget();
        self.picker = dom::child(&stage, "[type=file]");
    }

    pub fn open_picker(&self) {
        if let Some(picker) = &self.picker {
            picker.click();
        }
    }

    pub fn take_event(&self) -> Option<FileEvent> {
        self.inbox.event.take()
    }

    pub fn begin(&mut self, name: String, context: &mut DiagramContext) {
        self.name = Some(name);
        self.show_progress(0.0, context);
    }

    pub fn is_opening(&self) -> bool {
        self.name.is_some()
    }

    pub fn show_progress(&self, share_done: f32, context: &mut DiagramContext) {
        if let Some(name) = &self.name {
            context
                .show_progress(format!("Filling {name} with tetrahedra: {}%", (100.0 * share_done) as u32));
        }
    }

    /// Has done with the file that was being opened, if one was, and returns its name.
    pub fn end(&mut self) -> Option<String> {
        self.inbox.next_request();
        self.name.take()
    }
}

struct Reader {
    stage: HtmlElement,
    inbox: Rc<Inbox>,
    wake: Rc<dyn Fn()>,
}

impl Reader {
    fn open(self: &Rc<Self>, files: Vec<File>) {
        // A model often comes with files of its colours.
        let is_model = |file: &&File| FileKind::of(&file.name(), &[], 0) == FileKind::Mesh;
        let Some(file) = files.iter().find(is_model).or(files.first()).cloned() else { return };
        self.stage.scroll_into_view_with_bool(false);
        let request = self.inbox.next_request();
        let reader = Rc::clone(self);
        wasm_bindgen_futures::spawn_local(async move {
            reader.report(request, FileEvent::Chosen { name: excerpt(&file.name()) });
            reader.report(request, read(&file).await);
        });
    }

    fn report(&self, request: u32, event: FileEvent) {
        if self.inbox.request.get() == request {
            self.inbox.event.set(Some(event));
            (self.wake)();
        }
    }
}

async fn read(file: &File) -> FileEvent {
    if let Err(error) = mesh::check_size(file.size() as u64) {
        return FileEvent::Unreadable(error.into());
    }
    match files::bytes(file).await {
        Ok(bytes) => FileEvent::Read(bytes),
        Err(error) => FileEvent::Unreadable(error.into()),
    }
}
