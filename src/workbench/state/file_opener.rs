//! Opens files that are picked or dropped: patches, MIDI files, and OBJ or STL models.

use std::cell::RefCell;

use js_sys::Uint8Array;
use sproing_files::mesh::{self, Size};
use sproing_files::{FileKind, check_size, patch};
use sproing_jobs::scenes::{OWN_SHAPE, SolidSpec};
use sproing_jobs::{Job, Reply};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use super::opener::Opener;
use super::song::Song;
use crate::browser::files;
use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::workbench::model::wording::{percent, without_extension};
use crate::workbench::web::OpenError;

/// An index into `mesh::MATERIALS`.
const BRONZE: usize = 0;

pub struct FileOpener {
    messages: &'static Messages,
    song: &'static Song,
    opener: &'static Opener,
    /// It exists only while a model is being filled with tetrahedra.
    model_worker: RefCell<Option<WorkerClient>>,
}

impl FileOpener {
    pub fn start(messages: &'static Messages, song: &'static Song, opener: &'static Opener) -> &'static Self {
        for_page_lifetime(Self { messages, song, opener, model_worker: RefCell::default() })
    }

    /// Opens them one after another, until one fails.
    pub fn open_all(&'static self, mut files: Vec<File>) {
        let kind_by_name = |file: &File| FileKind::of(&file.name(), &[], 0);
        if files.iter().any(|file| kind_by_name(file) == FileKind::Mesh) {
            files.retain(|file| kind_by_name(file) != FileKind::MeshColours);
        }
        spawn_local(async move {
            for file in files {
                if let Err(cause) = self.open(&file).await {
                    self.messages.show_file_error(&file.name(), cause);
                    return;
                }
            }
        });
    }

    /// A file's size is checked before the whole of it is read.
    async fn open(&'static self, file: &File) -> Result<(), OpenError> {
        let name = file.name();
        let size = file.size() as u64;
        let head =
            file.slice_with_i32_and_i32(0, FileKind::START_BYTES as i32).map_err(|_| files::Unreadable)?;
        let kind = FileKind::of(&name, &files::bytes(&head).await?.to_vec(), size);
        if kind == FileKind::Mesh {
            mesh::check_size(size).map_err(OpenError::unreadable)?;
            self.open_model(name, files::bytes(file).await?);
            return Ok(());
        }
        check_size(size).map_err(OpenError::unreadable)?;
        let bytes = files::bytes(file).await?.to_vec();
        if kind == FileKind::Midi {
            self.song.open(name, bytes);
        } else {
            self.opener.open_as_own(patch::read(&bytes).map_err(OpenError::unreadable)?.patch);
            self.messages.show_status(format!("Opened {name}."));
        }
        Ok(())
    }

    fn open_model(&'static self, name: String, bytes: Uint8Array) {
        let solid = SolidSpec { shape: OWN_SHAPE, material: BRONZE, size: Size::USUAL, position: [0.0; 3] };
        self.model_worker.replace(Some(WorkerClient::new()));
        self.show_filling(&name, 0.0);
        self.ask(&Job::ReadMesh(solid), Some(bytes), name);
    }

    fn show_filling(&self, name: &str, share_done: f32) {
        self.messages.show_status(format!("Filling {name} with tetrahedra: {}%", percent(share_done)));
    }

    fn ask(&'static self, job: &Job, bytes: Option<Uint8Array>, name: String) {
        if let Some(worker) = &*self.model_worker.borrow() {
            worker.ask_with(job, bytes, move |reply| self.receive(reply, name));
        }
    }

    fn receive(&'static self, reply: Outcome, name: String) {
        match reply {
            Ok(Reply::Progress(share_done)) => {
                self.show_filling(&name, share_done);
                self.ask(&Job::More, None, name);
                return;
            }
            Ok(Reply::Scene(built)) => {
                let mut patch = built.patch;
                patch.name = without_extension(&name).into();
                self.opener.open_as_own(patch);
                self.messages.show_status(built.sketches[0].describe(&name));
            }
            Err(cause) => self.messages.show_file_error(&name, cause),
            _ => {}
        }
        self.model_worker.take();
    }
}
