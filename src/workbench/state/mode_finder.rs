//! Finds the patch's lowest modes in a worker, keeps them up to date, and plays any one of them alone.

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use sproing_core::Mode;
use sproing_core::Patch;
use sproing_jobs::{Job, Reply};

use super::document::Document;
use super::lifetime::for_page_lifetime;
use super::sound::{Sound, Speed};
use super::viewport::Viewport;
use crate::browser::dom;
use crate::browser::worker_client::{Outcome, WorkerClient};
use crate::workbench::model::modes::{is_heard, labels};
use crate::workbench::model::wording::{percent, sentence};
use crate::workbench::web::page;

const MODES_LISTED: usize = 64;
/// The search waits this long after a change, so that a drag does not start one for each of its moves.
const SETTLE_SECONDS: f64 = 0.3;
const UNHEARD: &str =
    "No microphone hears this one: each is at right angles to it, or at one of its still points.";

pub struct ModeFinder {
    document: &'static Document,
    sound: &'static Sound,
    viewport: &'static Viewport,
    is_on: RwSignal<bool>,
    /// It exists only during a search.
    worker: RefCell<Option<WorkerClient>>,
    /// Counts restarts, so that only the latest goes on to search.
    restarts: Cell<u32>,
    /// This is emptied as soon as the patch changes. The labels stay until there are new ones.
    modes: RefCell<Vec<Mode>>,
    labels: RwSignal<Vec<String>>,
    chosen: RwSignal<usize>,
    percent_done: RwSignal<Option<u32>>,
    remark: RwSignal<String>,
}

impl ModeFinder {
    pub fn start(
        document: &'static Document,
        sound: &'static Sound,
        viewport: &'static Viewport,
    ) -> &'static Self {
        let finder = for_page_lifetime(Self {
            document,
            sound,
            viewport,
            is_on: RwSignal::default(),
            worker: RefCell::default(),
            restarts: Cell::default(),
            modes: RefCell::default(),
            labels: RwSignal::default(),
            chosen: RwSignal::default(),
            percent_done: RwSignal::default(),
            remark: RwSignal::default(),
        });
        document.on_patch_change(|| finder.restart());
        finder
    }

    pub fn is_on(&self) -> ReadSignal<bool> {
        self.is_on.read_only()
    }

    pub fn labels(&self) -> ReadSignal<Vec<String>> {
        self.labels.read_only()
    }

    /// An index into the labels.
    pub fn chosen(&self) -> ReadSignal<usize> {
        self.chosen.read_only()
    }

    /// `None` unless it is searching.
    pub fn percent_done(&self) -> ReadSignal<Option<u32>> {
        self.percent_done.read_only()
    }

    /// Why there are no modes, or why the chosen one is silent.
    pub fn remark(&self) -> ReadSignal<String> {
        self.remark.read_only()
    }

    pub fn toggle(&'static self) {
        self.is_on.update(|is_on| *is_on = !*is_on);
        self.sound.set_speed(Speed::Normal);
        self.restart();
    }

    /// Chooses a mode, and plays it at the present speed.
    pub fn choose(&self, index: usize) {
        self.chosen.set(index);
        self.play_chosen(self.sound.speed());
    }

    pub fn play_chosen(&self, speed: Speed) {
        let modes = self.modes.borrow();
        let Some(mode) = modes.get(self.chosen.get_untracked()) else { return };
        if !self.sound.play_mode(mode, speed) {
            return;
        }
        let remark = if is_heard(&self.viewport.scene(), mode) { "" } else { UNHEARD };
        dom::show(self.remark, remark.into());
        if speed == Speed::Slow {
            page::scroll_to_board();
        }
    }

    fn restart(&'static self) {
        let restart = self.restarts.get() + 1;
        self.restarts.set(restart);
        self.worker.take();
        self.modes.take();
        if !self.is_on.get_untracked() {
            dom::show(self.percent_done, None);
            return;
        }
        dom::show(self.percent_done, Some(0));
        dom::after(SETTLE_SECONDS, move || {
            if self.restarts.get() == restart {
                self.worker.replace(Some(WorkerClient::new()));
                self.ask(&Job::Analyse(Patch::clone(&self.document.patch()), MODES_LISTED));
            }
        });
    }

    fn ask(&'static self, job: &Job) {
        if let Some(worker) = &*self.worker.borrow() {
            worker.ask(job, |reply| self.receive(reply));
        }
    }

    fn receive(&'static self, reply: Outcome) {
        match reply {
            Ok(Reply::Progress(share_done)) => {
                dom::show(self.percent_done, Some(percent(share_done)));
                self.ask(&Job::More);
            }
            Ok(Reply::Modes(modes)) => self.finish(modes, String::new()),
            Err(cause) => self.finish(Vec::new(), sentence(cause)),
            _ => {}
        }
    }

    fn finish(&self, modes: Vec<Mode>, remark: String) {
        let scene = self.viewport.scene();
        self.labels.set(labels(&scene, &modes));
        // The choice stays if that mode can be heard, and otherwise goes to the first that can.
        let previous = self.chosen.get_untracked();
        let chosen = if modes.get(previous).is_some_and(|mode| is_heard(&scene, mode)) {
            previous
        } else {
            modes.iter().position(|mode| is_heard(&scene, mode)).unwrap_or(0)
        };
        self.chosen.set(chosen);
        self.modes.replace(modes);
        self.remark.set(remark);
        self.percent_done.set(None);
        self.worker.take();
    }
}
