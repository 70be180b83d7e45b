//! The reader's own 3D model, dropped on the page or picked, on its way to the worker.

use std::cell::Cell;
use std::error::Error;
use std::rc::Rc;

use js_sys::Uint8Array;
use leptos::prelude::window;
use sproing_files::{FileKind, mesh};
use web_sys::{File, HtmlElement};

use crate::browser::{dom, files};
use crate::diagram::DiagramContext;
use crate::lessons::part_two::job_queue::report_failure;

enum Progress {
    Chosen { name: String },
    Read(Uint8Array),
    Unreadable(Box<dyn Error>),
}

/// A lesson keeps this through Reset, since a file may be on its way.
#[derive(Default)]
pub struct ModelFile {
    /// The name of the file that is being read or filled.
    name: Option<String>,
    progress: Rc<Cell<Option<Progress>>>,
    picker: Option<HtmlElement>,
}

impl ModelFile {
    /// Starts to take files. Each wakes the diagram, which should then call [`take_bytes`](Self::take_bytes).
    pub fn connect(&mut self, context: &DiagramContext) {
        let Some(stage) = context.stage() else { return };
        let reader = Rc::new(Reader {
            stage: stage.clone(),
            progress: Rc::clone(&self.progress),
            wake: context.waker(),
        });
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

    /// Tells the reader how things stand, and returns the file's bytes if they have just been read.
    pub fn take_bytes(&mut self, context: &mut DiagramContext) -> Option<Uint8Array> {
        match self.progress.take()? {
            Progress::Chosen { name } => {
                self.name = Some(name);
                self.show_progress(0.0, context);
            }
            Progress::Unreadable(cause) => self.fail(&*cause, context),
            Progress::Read(bytes) => return Some(bytes),
        }
        None
    }

    pub fn show_progress(&self, share_done: f32, context: &mut DiagramContext) {
        if let Some(name) = &self.name {
            context
                .show_progress(format!("Filling {name} with tetrahedra: {}%", (100.0 * share_done) as u32));
        }
    }

    /// Reports a failure, which is laid to the file if one is being opened.
    pub fn fail(&mut self, cause: &dyn Error, context: &mut DiagramContext) {
        match self.name.take() {
            Some(name) => context.show_notice(format!("{name} could not be opened: {cause}.")),
            None => report_failure(cause, context),
        }
    }

    /// Returns the name of the file that was being opened, if one was.
    pub fn finish(&mut self) -> Option<String> {
        self.name.take()
    }
}

struct Reader {
    stage: HtmlElement,
    progress: Rc<Cell<Option<Progress>>>,
    wake: Rc<dyn Fn()>,
}

impl Reader {
    fn open(self: &Rc<Self>, files: Vec<File>) {
        // A model often comes with files of its colours.
        let is_model = |file: &&File| FileKind::of(&file.name(), &[], 0) == FileKind::Mesh;
        let Some(file) = files.iter().find(is_model).or(files.first()).cloned() else { return };
        self.stage.scroll_into_view_with_bool(false);
        let reader = Rc::clone(self);
        wasm_bindgen_futures::spawn_local(async move {
            reader.report(Progress::Chosen { name: file.name() });
            reader.report(read(&file).await);
        });
    }

    fn report(&self, progress: Progress) {
        self.progress.set(Some(progress));
        (self.wake)();
    }
}

async fn read(file: &File) -> Progress {
    if let Err(error) = mesh::check_size(file.size() as u64) {
        return Progress::Unreadable(error.into());
    }
    match files::bytes(file).await {
        Ok(bytes) => Progress::Read(bytes),
        Err(error) => Progress::Unreadable(error.into()),
    }
}
