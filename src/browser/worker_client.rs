//! A Web Worker that does one slow job at a time.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use sproing_jobs::{Job, Reply};
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use crate::browser::dom;

const LOST: &str = "the engine did not load, or ran out of memory; check your connection and try again";

type Waiting = Rc<RefCell<Option<Box<dyn FnOnce(Reply)>>>>;

/// Dropping it stops the job, and no reply comes.
pub struct WorkerClient {
    worker: Option<Worker>,
    waiting: Waiting,
}

impl WorkerClient {
    pub fn new() -> Self {
        let waiting = Waiting::default();
        let start = || {
            let worker = Worker::new(&dom::address("worker")?)?;
            worker.post_message(&dom::address("engine")?.into())?;
            let waiting = Rc::clone(&waiting);
            // An error event has no data, so it too comes out as a failure.
            let on_event = dom::callback(move |event| {
                let bytes =
                    dom::property(&event, "data").map(|data| data.unchecked_into::<Uint8Array>().to_vec());
                let reply = bytes.and_then(|bytes| Reply::decode(&bytes)).unwrap_or_else(lost);
                answer(&waiting, reply);
            });
            worker.set_onmessage(Some(&on_event));
            worker.set_onerror(Some(&on_event));
            Ok::<_, JsValue>(worker)
        };
        Self { worker: start().ok(), waiting }
    }

    /// `then` is never called before this returns.
    pub fn ask(&self, job: &Job, then: impl FnOnce(Reply) + 'static) {
        self.ask_with(job, None, then);
    }

    /// `file` goes after the job, and is given away.
    pub fn ask_with(&self, job: &Job, file: Option<Uint8Array>, then: impl FnOnce(Reply) + 'static) {
        self.waiting.replace(Some(Box::new(then)));
        self.post(job, file);
    }

    fn post(&self, job: &Job, file: Option<Uint8Array>) {
        let (parts, buffers) = (Array::new(), Array::new());
        for bytes in [Uint8Array::from(&job.encode()[..])].into_iter().chain(file) {
            parts.push(&bytes);
            buffers.push(&bytes.buffer());
        }
        if self
            .worker
            .as_ref()
            .is_none_or(|worker| worker.post_message_with_transfer(&parts, &buffers).is_err())
        {
            let waiting = Rc::clone(&self.waiting);
            dom::after(0.0, move || answer(&waiting, lost()));
        }
    }
}

impl Drop for WorkerClient {
    fn drop(&mut self) {
        self.waiting.take();
        self.worker.iter().for_each(Worker::terminate);
    }
}

fn answer(waiting: &Waiting, reply: Reply) {
    if let Some(then) = waiting.take() {
        then(reply);
    }
}

fn lost() -> Reply {
    Reply::Failed(LOST.into(), None)
}

/// Whether the helper that gave this cause is of no more use.
pub fn is_lost(cause: &str) -> bool {
    cause == LOST
}
