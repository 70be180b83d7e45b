//! What the workbench asks of the browser, beyond what the whole site does.

pub mod address;
pub mod download;
pub mod incoming;
mod open_error;
pub mod page;
pub mod storage;

pub use self::open_error::OpenError;
