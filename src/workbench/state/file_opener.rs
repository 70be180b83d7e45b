//! Opens files that are picked or dropped: patches, MIDI files, models, tunings and sounds.
//!
//! The latest request wins. A file that is still being read or filled is given up when anything else is opened in its place.

use std::cell::{Cell, RefCell};

use js_sys::Uint8Array;
use sproing_core::Tuning;
use sproing_core::excerpt::excerpt;
use sproing_files::scala::{self, ScalaError};
use sproing_files::{FileKind, check_size, patch};
use sproing_jobs::models::FilledModel;
use sproing_jobs::{Job, Reply};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;

use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use super::opener::Opener;
use super::song::Song;
use super::sound_in::SoundIn;
use crate::browser::files;
use crate::browser::model_files::{ModelFiles, kind_by_name};
use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::workbench::model::wording::{percent, without_extension};
use crate::workbench::web::OpenError;
use crate::workbench::web::incoming::{MAX_FILE_BYTES, SoundFileError, Source};

pub struct FileOpener {
    messages: &'static Messages,
    song: &'static Song,
    opener: &'static Opener,
    sound_in: &'static SoundIn,
    /// It exists only while a model is being filled with tetrahedra.
    model_worker: RefCell<Option<WorkerClient>>,
    /// These count the requests for a piece and for a song, so that a slow read can tell that it has been overtaken.
    piece_requests: Cell<u32>,
    song_requests: Cell<u32>,
}

impl FileOpener {
    pub fn start(
        messages: &'static Messages,
        document: &'static Document,
        song: &'static Song,
        opener: &'static Opener,
        sound_in: &'static SoundIn,
    ) -> &'static Self {
        let file_opener = for_page_lifetime(Self {
            messages,
            song,
            opener,
            sound_in,
            model_worker: RefCell::default(),
            piece_requests: Cell::default(),
            song_requests: Cell::default(),
        });
        document.on_open(|| file_opener.give_up_piece());
        file_opener
    }

    fn give_up_piece(&self) {
        self.piece_requests.update(|requests| requests + 1);
        self.model_worker.take();
    }

    /// Opens them one after another, until one fails.
    pub fn open_all(&'static self, mut files: Vec<File>) {
        let all = files.clone();
        if files.iter().any(|file| kind_by_name(file) == FileKind::Mesh) {
            files.retain(|file| {
                !matches!(kind_by_name(file), FileKind::MeshColours | FileKind::MeshCompanion)
            });
        }
        spawn_local(async move {
            for file in files {
                if let Err(cause) = self.open(&file, &all).await {
                    self.messages.show_file_error(&file.name(), cause);
                    return;
                }
            }
        });
    }

    /// A file's size is checked before the whole of it is read.
    async fn open(&'static self, file: &File, others: &[File]) -> Result<(), OpenError> {
        let name = file.name();
        let size = file.size() as u64;
        let head =
            file.slice_with_i32_and_i32(0, FileKind::START_BYTES as i32).map_err(|_| files::Unreadable)?;
        let kind = FileKind::of(&name, &files::bytes(&head).await?.to_vec(), size);
        match kind {
            FileKind::Scale => return self.open_tuning(file, scala::read_scale).await,
            FileKind::KeyboardMap => return self.open_tuning(file, scala::read_keyboard).await,
            FileKind::Sound => return self.open_sound(file).await,
            _ => {}
        }
        let requests = if kind == FileKind::Midi {
            self.song_requests.update(|requests| requests + 1);
            &self.song_requests
        } else {
            self.give_up_piece();
            &self.piece_requests
        };
        let request = requests.get();
        if kind == FileKind::Mesh {
            let (job, bytes) = ModelFiles::new(file.clone(), others)
                .read(None, true)
                .await
                .map_err(OpenError::unreadable)?;
            if requests.get() == request {
                self.open_model(name, &job, bytes);
            }
            return Ok(());
        }
        check_size(size).map_err(OpenError::unreadable)?;
        let bytes = files::bytes(file).await?;
        if requests.get() != request {
            return Ok(());
        }
        match kind {
            FileKind::Midi => self.song.open(name, bytes.to_vec()),
            _ => {
                self.opener.open_as_own(patch::read(&bytes.to_vec()).map_err(OpenError::unreadable)?.patch);
                self.messages.show_status(format!("Opened {}.", excerpt(&name)));
            }
        }
        Ok(())
    }

    async fn open_tuning(
        &self,
        file: &File,
        read: fn(&[u8], &mut Tuning) -> Result<(), ScalaError>,
    ) -> Result<(), OpenError> {
        // One byte past the limit is enough for the reader to refuse it.
        let start =
            file.slice_with_i32_and_i32(0, scala::MAX_BYTES as i32 + 1).map_err(|_| files::Unreadable)?;
        let bytes = files::bytes(&start).await?.to_vec();
        let mut tuning = self.opener.document.patch().tuning.clone().unwrap_or_default();
        read(&bytes, &mut tuning).map_err(OpenError::unreadable)?;
        if self.opener.editor.edit(|draft| draft.patch_mut().tuning = Some(tuning)) {
            self.messages.show_status(format!("The keys are now tuned by {}.", excerpt(&file.name())));
        }
        Ok(())
    }

    async fn open_sound(&self, file: &File) -> Result<(), OpenError> {
        if file.size() > MAX_FILE_BYTES {
            return Err(OpenError::unreadable(SoundFileError::TooLarge));
        }
        let source = Source::file(&files::bytes(file).await?).await.map_err(OpenError::unreadable)?;
        self.sound_in.play_file(&file.name(), source);
        Ok(())
    }

    fn open_model(&'static self, name: String, job: &Job, bytes: Uint8Array) {
        self.model_worker.replace(Some(WorkerClient::for_model()));
        self.show_filling(&name, 0.0);
        self.ask(job, Some(bytes), name);
    }

    fn show_filling(&self, name: &str, share_done: f32) {
        self.messages.show_status(format!(
            "Filling {} with tetrahedra: {}%",
            excerpt(name),
            percent(share_done)
        ));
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
            Ok(Reply::Filled(model)) => {
                let FilledModel { mut patch, notes } = *model;
                patch.name = without_extension(&name).into();
                self.opener.open_as_own(patch);
                self.messages.show_status(format!(
                    "Filled {} with springs. {}",
                    excerpt(&name),
                    notes.join(" ")
                ));
            }
            Err(cause) => self.messages.show_file_error(&name, cause),
            _ => {}
        }
        self.model_worker.take();
    }
}
