//! A model's file, and the second one in which a glTF may keep its geometry.

use js_sys::{Array, Uint8Array};
use sproing_files::{FileKind, TooLarge, mesh};
use sproing_jobs::Job;
use sproing_jobs::models::ModelOrder;
use web_sys::{Blob, File};

use super::files::{self, Unreadable};

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

#[derive(Clone)]
pub struct ModelFiles {
    pub own: File,
    companion: Option<File>,
}

pub fn kind_by_name(file: &File) -> FileKind {
    FileKind::of(&file.name(), &[], 0)
}

impl ModelFiles {
    /// `others` are the files that came with it.
    pub fn new(own: File, others: &[File]) -> Self {
        let is_gltf = own.name().to_ascii_lowercase().ends_with(".gltf");
        let companion =
            others.iter().find(|file| is_gltf && kind_by_name(file) == FileKind::MeshCompanion).cloned();
        Self { own, companion }
    }

    /// The job that opens the model, and the bytes that go with it. Their size is checked before they are read.
    pub async fn read(&self, wall: Option<f64>, wants_patch: bool) -> Result<(Job, Uint8Array), ReadError> {
        let parts: Array = [&self.own].into_iter().chain(&self.companion).collect();
        let whole = Blob::new_with_blob_sequence(&parts).map_err(|_| Unreadable)?;
        mesh::check_size(whole.size() as u64)?;
        let companion_bytes = self.companion.as_ref().map(|file| file.size() as usize);
        Ok((Job::OpenModel(ModelOrder { companion_bytes, wall, wants_patch }), files::bytes(&whole).await?))
    }
}
