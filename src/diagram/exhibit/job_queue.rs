//! An exhibit's slow jobs, done in a worker one after another. A job that is still waiting gives way to a newer one of
//! its kind.

use std::cell::{Cell, OnceCell, RefCell};
use std::mem::discriminant;
use std::rc::Rc;

use js_sys::Uint8Array;
use sproing_jobs::{Job, Reply};

use crate::browser::worker_client::{self, WorkerClient};

#[derive(Default)]
pub struct JobQueue {
    pub on_reply: OnceCell<Box<dyn Fn(Reply)>>,
    helper: RefCell<Option<WorkerClient>>,
    waiting: RefCell<Vec<(Job, Option<Uint8Array>)>>,
    is_busy: Cell<bool>,
}

impl JobQueue {
    /// `file` goes after the job.
    pub fn ask(self: &Rc<Self>, job: Job, file: Option<Uint8Array>) {
        self.waiting.borrow_mut().retain(|(other, _)| discriminant(other) != discriminant(&job));
        self.waiting.borrow_mut().push((job, file));
        self.start_next();
    }

    fn start_next(self: &Rc<Self>) {
        if !self.waiting.borrow().is_empty() && !self.is_busy.replace(true) {
            let (job, file) = self.waiting.borrow_mut().remove(0);
            self.send(&job, file);
        }
    }

    fn send(self: &Rc<Self>, job: &Job, file: Option<Uint8Array>) {
        let job_queue = Rc::clone(self);
        self.helper.borrow_mut().get_or_insert_with(WorkerClient::new).ask_with(job, file, move |reply| {
            match &reply {
                Reply::Progress(_) => job_queue.send(&Job::More, None),
                Reply::Failed(cause, _) if worker_client::is_lost(cause) => drop(job_queue.helper.take()),
                _ => {}
            }
            job_queue.is_busy.set(matches!(reply, Reply::Progress(_)));
            job_queue.start_next();
            job_queue.on_reply.get().into_iter().zip([reply]).for_each(|(action, reply)| action(reply));
        });
    }
}
