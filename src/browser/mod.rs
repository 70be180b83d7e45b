//! Thin wrappers round the browser. They know nothing of sound, diagrams or lessons.

pub mod dom;
pub mod files;
pub mod model_files;
pub mod worker_client;
