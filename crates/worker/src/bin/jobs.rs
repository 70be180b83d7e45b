//! The module that does every slow job but opening a model.
#![allow(unsafe_code)]

use std::cell::RefCell;

use sproing_jobs::Worker;

thread_local! {
    static WORKER: RefCell<Worker> = RefCell::default();
}

/// Does the job in the bytes, and returns the length of the reply. Memory may grow.
#[unsafe(no_mangle)]
pub extern "C" fn work() -> usize {
    sproing_worker::exchange(|job| WORKER.with_borrow_mut(|worker| worker.answer(job)))
}

fn main() {}
