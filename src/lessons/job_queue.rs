//! A lesson's slow jobs, done in a worker one after another. A job that is still waiting gives way to a newer
//! one of its kind.
//!
//! A lesson keeps its queue through Reset, so that the worker need not start again.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::VecDeque;
use std::mem::discriminant;
use std::rc::Rc;

use sproing_jobs::{Job, JobError, Reply};

use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::diagram::DiagramContext;

#[derive(Clone, Default)]
pub struct JobQueue(Rc<State>);

#[derive(Default)]
struct State {
    worker: RefCell<Option<WorkerClient>>,
    waiting: RefCell<VecDeque<Job>>,
    is_busy: Cell<bool>,
    /// Whether the job that the worker is doing is no longer wanted.
    is_cancelled: Cell<bool>,
    reply: Cell<Option<Outcome>>,
    waker: OnceCell<Rc<dyn Fn()>>,
}

impl JobQueue {
    /// From now on each reply wakes the diagram, which should then take it.
    pub fn connect(&self, context: &DiagramContext) {
        self.0.waker.get_or_init(|| context.waker());
    }

    pub fn ask(&self, job: Job) {
        self.0.waiting.borrow_mut().retain(|other| discriminant(other) != discriminant(&job));
        self.0.waiting.borrow_mut().push_back(job);
        self.start_next();
    }

    /// Gives up every job that has been asked for, and returns whether there were any. The worker stops at its next step.
    pub fn cancel(&self) -> bool {
        self.0.waiting.borrow_mut().clear();
        self.0.reply.take();
        self.0.is_cancelled.set(self.0.is_busy.get());
        self.0.is_busy.get()
    }

    pub fn take_reply(&self) -> Option<Outcome> {
        self.0.reply.take()
    }

    fn start_next(&self) {
        if self.0.is_busy.get() {
            return;
        }
        let next = self.0.waiting.borrow_mut().pop_front();
        if let Some(job) = next {
            self.send(&job);
        }
    }

    fn send(&self, job: &Job) {
        self.0.is_busy.set(true);
        let queue = self.clone();
        let mut worker = self.0.worker.borrow_mut();
        worker.get_or_insert_with(WorkerClient::new).ask(job, move |reply| queue.receive(reply));
    }

    fn receive(&self, reply: Outcome) {
        self.0.is_busy.set(false);
        let is_cancelled = self.0.is_cancelled.take();
        match &reply {
            Ok(Reply::Progress(_)) if !is_cancelled => self.send(&Job::More),
            Err(JobError::WorkerLost) => drop(self.0.worker.take()),
            _ => {}
        }
        self.start_next();
        if is_cancelled {
            return;
        }
        self.0.reply.set(Some(reply));
        if let Some(wake) = self.0.waker.get() {
            wake();
        }
    }
}

/// If the worker was lost, the reader's next action starts the diagram again.
pub fn report_failure(cause: &JobError, context: &mut DiagramContext) {
    if *cause == JobError::WorkerLost {
        context.restart_on_next_action();
    }
    context.show_notice(format!("That did not work: {cause}."));
}
