//! The page's end of a Web Worker that does one slow job at a time.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use sproing_host::wire;
use sproing_jobs::{Job, JobError, Reply};
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use super::dom;

/// What came of a job.
pub type Outcome = Result<Reply, JobError>;

/// What to call with the outcome of the job that is under way.
type Waiting = Rc<RefCell<Option<Box<dyn FnOnce(Outcome)>>>>;

/// Dropping it stops the job, and no reply comes. After [`JobError::WorkerLost`], make a new one.
pub struct WorkerClient {
    /// `None` if the browser would not start it.
    worker: Option<Worker>,
    waiting: Waiting,
}

impl WorkerClient {
    /// For any job but opening a model.
    pub fn new() -> Self {
        Self::of_module("jobs")
    }

    pub fn for_model() -> Self {
        Self::of_module("solver")
    }

    fn of_module(name: &str) -> Self {
        let waiting = Waiting::default();
        Self { worker: start(name, &waiting).ok(), waiting }
    }

    /// `then` is never called before this returns.
    pub fn ask(&self, job: &Job, then: impl FnOnce(Outcome) + 'static) {
        self.ask_with(job, None, then);
    }

    /// `file` goes along with the job, and is given away.
    pub fn ask_with(&self, job: &Job, file: Option<Uint8Array>, then: impl FnOnce(Outcome) + 'static) {
        self.waiting.replace(Some(Box::new(then)));
        if !self.post(job, file) {
            let waiting = Rc::clone(&self.waiting);
            dom::after(0.0, move || answer(&waiting, Err(JobError::WorkerLost)));
        }
    }

    /// Returns whether the job is on its way.
    fn post(&self, job: &Job, file: Option<Uint8Array>) -> bool {
        let Some(worker) = &self.worker else { return false };
        let parts = Array::new();
        let buffers = Array::new();
        for bytes in [Uint8Array::from(&wire::encode(job)[..])].into_iter().chain(file) {
            parts.push(&bytes);
            buffers.push(&bytes.buffer());
        }
        worker.post_message_with_transfer(&parts, &buffers).is_ok()
    }
}

impl Drop for WorkerClient {
    fn drop(&mut self) {
        self.waiting.take();
        if let Some(worker) = &self.worker {
            worker.terminate();
        }
    }
}

fn start(module: &str, waiting: &Waiting) -> Result<Worker, JsValue> {
    let worker = Worker::new(&dom::address("worker")?)?;
    worker.post_message(&dom::address(module)?.into())?;
    let waiting = Rc::clone(waiting);
    let on_event = dom::callback(move |event| answer(&waiting, read_outcome(&event)));
    worker.set_onmessage(Some(&on_event));
    worker.set_onerror(Some(&on_event));
    Ok(worker)
}

/// A worker whose module is missing or has trapped sends no data, and nor does an error event.
fn read_outcome(event: &JsValue) -> Outcome {
    let data = dom::property(event, "data").ok_or(JobError::WorkerLost)?;
    wire::decode(&data.unchecked_into::<Uint8Array>().to_vec())?
}

fn answer(waiting: &Waiting, outcome: Outcome) {
    if let Some(then) = waiting.take() {
        then(outcome);
    }
}
