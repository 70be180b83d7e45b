//! Keeps the document's patch compiled, in a worker.
//!
//! A drag changes the patch faster than it can be compiled. So only one compilation runs at a time, and when it
//! ends, the next starts from the latest patch.

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Patch;
use sproing_core::mending::Mend;
use sproing_jobs::{Job, JobError, Reply};

use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::listeners::Listeners;
use crate::browser::dom;
use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::workbench::model::wording::sentence;
use crate::workbench::model::{Compiled, NoteMode, Part};

/// A compilation that is out of date and has taken this long is abandoned.
const PATIENCE_SECONDS: f64 = 0.5;
/// When to look again at a compilation that has not ended.
const CHECK_SECONDS: f64 = 1.2 * PATIENCE_SECONDS;

pub struct Compiler {
    document: &'static Document,
    worker: RefCell<Option<WorkerClient>>,
    /// When the compilation in hand began, in seconds.
    busy_since: Cell<Option<f64>>,
    /// Until one compilation has succeeded, a slow one may only be waiting for the worker to download.
    has_succeeded: Cell<bool>,
    /// Whether the compilation in hand is of a piece that has since been left.
    is_for_other_piece: Cell<bool>,
    /// Whether the latest failed for want of a worker, and so may succeed if it is tried again.
    has_lost_worker: Cell<bool>,
    compiled: RefCell<Option<Compiled>>,
    /// Why the patch is silent or will surprise, or else empty.
    remark: RwSignal<String>,
    mend: RwSignal<Option<Mend>>,
    note_mode: RwSignal<Option<NoteMode>>,
    faulty_part: Cell<Option<Part>>,
    is_off_balance: RwSignal<bool>,
    listeners: Listeners,
}

impl Compiler {
    pub fn start(document: &'static Document) -> &'static Self {
        let compiler = for_page_lifetime(Self {
            document,
            worker: RefCell::default(),
            busy_since: Cell::default(),
            has_succeeded: Cell::default(),
            is_for_other_piece: Cell::default(),
            has_lost_worker: Cell::default(),
            compiled: RefCell::default(),
            remark: RwSignal::default(),
            mend: RwSignal::default(),
            note_mode: RwSignal::default(),
            faulty_part: Cell::default(),
            is_off_balance: RwSignal::default(),
            listeners: Listeners::default(),
        });
        document.on_open(|| {
            compiler.set_compiled(None);
            compiler.is_for_other_piece.set(true);
        });
        document.on_patch_change(|| compiler.compile());
        compiler
    }

    /// The listener runs when a compilation ends, whether or not it succeeded.
    pub fn on_result(&self, listener: impl Fn() + 'static) {
        self.listeners.add(listener);
    }

    /// The latest compilation, unless it failed. It may be of a slightly older patch.
    pub fn compiled(&self) -> Option<Ref<'_, Compiled>> {
        Ref::filter_map(self.compiled.borrow(), Option::as_ref).ok()
    }

    /// The latest compilation, unless masses have come or gone since.
    pub fn compiled_for(&self, patch: &Patch) -> Option<Ref<'_, Compiled>> {
        self.compiled().filter(|compiled| compiled.rest_positions.len() == patch.masses.len())
    }

    /// The latest compilation, if a note on it makes a sound.
    pub fn audible(&self) -> Option<Ref<'_, Compiled>> {
        self.compiled().filter(|compiled| !compiled.is_silent)
    }

    pub fn is_busy(&self) -> bool {
        self.busy_since.get().is_some()
    }

    pub fn remark(&self) -> ReadSignal<String> {
        self.remark.read_only()
    }

    /// What would cure the remark.
    pub fn mend(&self) -> ReadSignal<Option<Mend>> {
        self.mend.read_only()
    }

    pub fn note_mode(&self) -> ReadSignal<Option<NoteMode>> {
        self.note_mode.read_only()
    }

    /// The part that kept the patch from compiling.
    pub fn faulty_part(&self) -> Option<Part> {
        self.faulty_part.get()
    }

    pub fn is_off_balance(&self) -> ReadSignal<bool> {
        self.is_off_balance.read_only()
    }

    /// Tries again, if the latest compilation failed because the worker did not load.
    pub fn retry_if_lost(&'static self) {
        if self.has_lost_worker.get() {
            self.compile();
        }
    }

    fn set_compiled(&self, compiled: Option<Compiled>) {
        dom::show(self.is_off_balance, compiled.as_ref().is_some_and(|compiled| compiled.is_off_balance));
        dom::show(self.note_mode, compiled.as_ref().map(|compiled| compiled.note_mode));
        dom::show(self.mend, None);
        self.compiled.replace(compiled);
    }

    fn compile(&'static self) {
        let now = dom::seconds_now();
        self.faulty_part.set(None);
        if let Some(since) = self.busy_since.get() {
            if now - since < PATIENCE_SECONDS || !self.has_succeeded.get() {
                return;
            }
            // Dropping the worker is the only way to stop it.
            self.worker.take();
        }
        self.busy_since.set(Some(now));
        self.is_for_other_piece.set(false);
        self.has_lost_worker.set(false);

        let patch = self.document.patch();
        let job = Job::Compile(Patch::clone(&patch));
        let sent = Rc::clone(&patch);
        let mut worker = self.worker.borrow_mut();
        worker.get_or_insert_with(WorkerClient::new).ask(&job, move |reply| self.receive(&sent, reply));
        dom::after(CHECK_SECONDS, move || {
            if self.busy_since.get() == Some(now) {
                self.handle_slow_compilation(&patch);
            }
        });
    }

    fn handle_slow_compilation(&'static self, patch: &Rc<Patch>) {
        if self.is_current(patch) {
            dom::show(self.mend, None);
            dom::show(self.remark, "Working out how this rings…".into());
        } else {
            self.compile();
        }
    }

    fn is_current(&self, patch: &Rc<Patch>) -> bool {
        Rc::ptr_eq(patch, &self.document.patch())
    }

    fn receive(&'static self, patch: &Rc<Patch>, reply: Outcome) {
        self.busy_since.set(None);
        let has_lost_worker = matches!(reply, Err(JobError::WorkerLost));
        self.has_lost_worker.set(has_lost_worker);
        if has_lost_worker {
            self.worker.take();
        }
        if self.is_for_other_piece.get() {
            return self.compile();
        }
        let remark = match reply {
            Ok(Reply::Compiled(program, remark)) => {
                self.has_succeeded.set(true);
                self.set_compiled(Some(Compiled::new(patch, *program, remark.as_ref())));
                dom::show(self.mend, remark.as_ref().and_then(|remark| remark.mend));
                remark.map_or_else(|| remark_on_channels(patch).into(), |remark| remark.words)
            }
            Err(cause) => {
                self.set_compiled(None);
                if self.is_current(patch) {
                    self.faulty_part.set(cause.part().and_then(|(list, index)| Part::in_list(list, index)));
                }
                // An empty board is a start, and not a mistake.
                if patch.masses.is_empty() { String::new() } else { sentence(cause) }
            }
            _ => String::new(),
        };
        dom::show(self.remark, remark);
        self.listeners.notify();
        if !self.is_current(patch) {
            self.compile();
        }
    }
}

fn remark_on_channels(patch: &Patch) -> &'static str {
    let is_heard = patch.mics.iter().any(|mic| mic.channel.is_none_or(|channel| channel < 2));
    if is_heard { "" } else { "This page plays channels 0 and 1. The others are only in a rendered WAV." }
}
