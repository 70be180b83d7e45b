//! [`sproing_jobs`] as a WebAssembly module with no imports, for `www/worker.js` to drive.
//!
//! A job and its reply pass through one buffer, whose address the script asks for.
// `no_mangle` counts as unsafe because symbols could collide. This module is linked with nothing else.
#![allow(unsafe_code)]

use std::cell::RefCell;

use sproing_jobs::Worker;

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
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

/// Does the job in the bytes, puts the reply in their place, and returns its length. Memory may grow.
#[unsafe(no_mangle)]
pub extern "C" fn work() -> usize {
    let reply = WORKER.with_borrow_mut(|worker| worker.answer(&BYTES.take()));
    let length = reply.len();
    BYTES.set(reply);
    length
}
