//! The modes panel: lists the patch's modes, and lets the instrument go from the shape of any one.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use glam::{DVec3, Vec3};
use leptos::prelude::*;
use sproing_core::{Command, Mode};
use sproing_jobs::{Job, Reply};

use super::widgets::{Icon, button, gauge, group, group_if, heading, text};
use super::{Bench, Scene, sentence};
use crate::browser::dom;
use crate::browser::worker_client::WorkerClient;
use crate::format;

const LISTED: usize = 64;
/// So that a drag does not start an analysis for each of its moves.
const SETTLE_SECONDS: f64 = 0.3;
const WATCHING_HZ: f64 = 0.7;

#[derive(Default)]
pub struct Modes {
    is_open: RwSignal<bool>,
    helper: RefCell<Option<WorkerClient>>,
    /// Counts changes of the patch.
    changes: Cell<u32>,
    found: RefCell<Vec<Mode>>,
    labels: RwSignal<Vec<String>>,
    chosen: RwSignal<usize>,
    /// Percent, while it works.
    progress: RwSignal<Option<u32>>,
    remark: RwSignal<String>,
}

impl Bench {
    pub fn follow_with_modes(self: &Rc<Self>) {
        let modes = &self.modes;
        modes.changes.update(|changes| changes + 1);
        modes.helper.take();
        modes.found.take();
        dom::show(modes.progress, modes.is_open.get_untracked().then_some(0));
        let change = modes.changes.get();
        if modes.is_open.get_untracked() {
            dom::after(
                SETTLE_SECONDS,
                dom::thunk(self, move |bench| {
                    if bench.modes.changes.get() == change {
                        bench.modes.helper.replace(Some(WorkerClient::new()));
                        bench.analyse(&Job::Analyse((&*bench.draft().patch).into(), LISTED));
                    }
                }),
            );
        }
    }

    fn analyse(self: &Rc<Self>, job: &Job) {
        let bench = Rc::clone(self);
        let then = move |reply| {
            let (found, remark) = match reply {
                Reply::Progress(done) => {
                    dom::show(bench.modes.progress, Some((100.0 * done) as u32));
                    return bench.analyse(&Job::More);
                }
                Reply::Modes(found) => (found, String::new()),
                Reply::Failed(cause, _) => (Vec::new(), sentence(&cause)),
                _ => return,
            };
            let scene = bench.scene.borrow();
            let label = |(number, mode): (usize, &Mode)| {
                let ring = if mode.t60 < 1e4 {
                    format::amount(mode.t60, if mode.t60 < 10.0 { 2 } else { 0 }, "s")
                } else {
                    "for ever".into()
                };
                let unheard = if is_heard(&scene, mode) { "" } else { ", unheard" };
                format!(
                    "{number}: {}, ×{}, {ring}{unheard}",
                    format::hertz(mode.hz as f32),
                    format::number(mode.hz / found[0].hz, 2)
                )
            };
            let modes = &bench.modes;
            modes.labels.set((1..).zip(&found).map(label).collect());
            let is_good = |index: &usize| found.get(*index).is_some_and(|mode| is_heard(&scene, mode));
            modes.chosen.update(|chosen| {
                *chosen = [*chosen].into_iter().chain(0..found.len()).find(is_good).unwrap_or(0)
            });
            modes.found.replace(found);
            modes.remark.set(remark);
            modes.progress.set(None);
            modes.helper.take();
        };
        if let Some(helper) = &*self.modes.helper.borrow() {
            helper.ask(job, then);
        }
    }

    fn play_mode(&self, is_slow: bool) {
        let found = self.modes.found.borrow();
        let (Some(mode), Some(compiled), Some(player)) =
            (found.get(self.modes.chosen.get_untracked()), self.compiled(), self.player())
        else {
            return;
        };
        let scale = 0.6 * compiled.pull as f32 / widest(mode);
        dom::show(self.sound.is_slow, is_slow);
        // A fresh engine starts at the new speed, where a ringing one would glide to it.
        player.stop();
        self.sound.lone_hz.set(Some(mode.hz as f32));
        player
            .send(Command::SlowMotion { speed: if is_slow { (WATCHING_HZ / mode.hz) as f32 } else { 1.0 } });
        player.release(mode.shape.iter().map(|moved| moved.map(|part| part * scale)).collect());

        let remark =
            "No microphone hears this one: each is at right angles to it, or at one of its still points.";
        dom::show(self.modes.remark, if is_heard(&self.scene.borrow(), mode) { "" } else { remark }.into());
        if is_slow {
            dom::find(".files").into_iter().for_each(|top| top.scroll_into_view());
        }
    }
}

fn widest(mode: &Mode) -> f32 {
    mode.shape.iter().map(|&moved| Vec3::from(moved).length()).fold(0.0, f32::max)
}

fn is_heard(scene: &Scene, mode: &Mode) -> bool {
    scene.patch.mics.iter().zip(&scene.heard).any(|(mic, &mass)| {
        let way = (DVec3::from(mic.position) - scene.positions[mass]).normalize_or_zero().as_vec3();
        mic.surface || way.dot(mode.shape[mass].into()).abs() > 0.003 * widest(mode)
    })
}

pub fn panel(bench: &Rc<Bench>) -> AnyView {
    let Modes { is_open, labels, chosen, progress, remark, .. } = bench.modes;
    let toggle = move |bench: &Rc<Bench>| {
        is_open.update(|is_open| *is_open = !*is_open);
        bench.set_slow_motion(false);
        bench.follow_with_modes();
    };
    let options = move || {
        let option = |(index, label): (usize, String)| {
            view! { <option selected={index == chosen.get_untracked()} value=index.to_string()>{label}</option> }.into_any()
        };
        labels.get().into_iter().enumerate().map(option).collect::<Vec<_>>()
    };
    let choose = move |bench: &Rc<Bench>, event| {
        chosen.set(event_target_value(&event).parse().unwrap_or(0));
        bench.play_mode(bench.sound.is_slow.get_untracked());
    };
    let actions = vec![
        button(bench, "Hear", Icon::Play, |bench| bench.play_mode(false)).done(),
        button(bench, "Watch", Icon::Slow, |bench| bench.play_mode(true)).done(),
    ];
    let list = vec![
        view! { <select size="6" aria-label="Mode" prop:value=dom::live(move || labels.with(|_| chosen.get().to_string())) on:change=dom::bind(bench, choose)>{options}</select> }
            .into_any(),
        group("row", "", actions),
    ];
    let parts = vec![
        group(
            "row spread",
            "",
            vec![
                heading(dom::live(|| "Modes".into())),
                button(bench, "Find modes", Icon::Spring, toggle).pressed(move || is_open.get()).done(),
            ],
        ),
        group_if(
            move || progress.get().is_some(),
            "",
            "",
            vec![gauge("progressbar", "Finding modes", move || progress.get().unwrap_or(0))],
        ),
        group_if(move || is_open.get() && !labels.get().is_empty(), "modes", "", list),
        text("aside", "status", move || if is_open.get() { remark.get() } else { String::new() }),
    ];
    group("panel", "Modes", parts)
}
