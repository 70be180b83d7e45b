//! The two WebAssembly modules that `www/worker.js` can drive. Neither has imports.
//!
//! `jobs` is [`sproing_jobs`]. `solver` is a [`ModelWorker`], which has the readers of models and the finite elements, and
//! is fetched only when a visitor opens a model. A job and its reply pass through one buffer, whose address the script
//! asks for.
// `no_mangle` counts as unsafe because symbols could collide. Each module is linked with nothing else.
#![allow(unsafe_code)]

mod models;

use std::cell::RefCell;

pub use self::models::ModelWorker;

thread_local! {
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
}

sproing_host::export_last_panic!();

/// The address of exactly `length` bytes: a job to write, or a reply to read. Memory may grow.
#[unsafe(no_mangle)]
pub extern "C" fn bytes(length: usize) -> *mut u8 {
    BYTES.with_borrow_mut(|bytes| {
        bytes.resize(length, 0);
        bytes.as_mut_ptr()
    })
}

/// Has the job in the bytes answered, puts the reply in their place, and returns its length.
pub fn exchange(answer: impl FnOnce(&[u8]) -> Vec<u8>) -> usize {
    let reply = answer(&BYTES.take());
    let length = reply.len();
    BYTES.set(reply);
    length
}
