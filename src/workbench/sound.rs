//! Keeps the engine playing the patch as it is edited.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::rc::Rc;

use glam::{DVec3, Vec3};
use leptos::prelude::*;
use sproing_core::host::{Remark, Snapshot};
use sproing_core::{Command, Patch, Program};
use sproing_jobs::{Job, Reply};

use super::draft::{Draft, Part};
use super::scene::Scene;
use super::{Bench, sentence};
use crate::audio::{Player, excites};
use crate::browser::dom;
use crate::browser::worker_client::{self, WorkerClient};
use crate::diagram::Tape;

const VOICES: usize = 16;
/// A compilation that is out of date and has taken this long is abandoned.
const PATIENCE_SECONDS: f64 = 0.5;
const SLOW_MOTION_HZ: f64 = 0.8;
/// How many times further than a full pull a mass may be drawn.
pub const OVERREACH: f64 = 1.5;

pub struct Compiled {
    pub program: Program,
    pub is_silent: bool,
    pub rest: Vec<DVec3>,
    /// Whether masses rest visibly away from where they were put.
    pub is_off_balance: bool,
    /// The displacement of a full pluck, and how large that is drawn, both in metres.
    pub pull: f64,
    pub shown_pull: f64,
}

#[derive(Default)]
pub struct Sound {
    helper: RefCell<Option<WorkerClient>>,
    /// When the compilation in hand began.
    busy_since: Cell<Option<f64>>,
    player: OnceCell<Rc<Player>>,
    compiled: RefCell<Option<Compiled>>,
    pub snapshot: RefCell<Snapshot>,
    pub tape: RefCell<Tape>,
    /// The frequency of the mode that is playing alone, if one is.
    pub lone_hz: Cell<Option<f32>>,
    /// The widest recent displacement.
    pub swing: Cell<f32>,
    /// Why the patch is silent or will surprise, and the part at fault.
    pub remark: RwSignal<String>,
    pub culprit: Cell<Option<Part>>,
    pub is_slow: RwSignal<bool>,
}

impl Compiled {
    fn new(draft: &Draft, program: Program, is_silent: bool) -> Self {
        let (scene, patch) = (Scene::of(&draft.patch), &draft.patch);
        let rest: Vec<DVec3> =
            program.rest_positions().map(|position| Vec3::from(position).as_dvec3()).collect();
        let loudest = patch.mics.iter().map(|mic| mic.gain.abs()).fold(1.0, f64::max);
        let pull = (0.7 * f64::from(program.full_scale()) / loudest).min(0.3 * scene.extent);
        // Masses that move along their springs must not be drawn passing through each other.
        let way = draft
            .likely_direction(scene.ends[0].into_iter().find(|&end| !patch.masses[end].fixed).unwrap_or(0));
        let is_lengthwise =
            (rest[scene.ends[0][0]] - rest[scene.ends[0][1]]).normalize_or_zero().dot(way).abs() > 0.9;
        let room = (0.11 * scene.extent).min(if is_lengthwise { 0.3 * scene.spacing } else { f64::INFINITY });
        Self {
            is_off_balance: rest
                .iter()
                .zip(&scene.positions)
                .any(|(rest, placed)| rest.distance(*placed) > 0.004 * scene.extent),
            shown_pull: room.max(pull),
            pull,
            rest,
            program,
            is_silent,
        }
    }
}

impl Bench {
    pub fn compiled(&self) -> Option<Ref<'_, Compiled>> {
        Ref::filter_map(self.sound.compiled.borrow(), Option::as_ref).ok()
    }

    /// The latest compilation, unless masses have come or gone since.
    pub fn compiled_like(&self, scene: &Scene) -> Option<Ref<'_, Compiled>> {
        self.compiled().filter(|compiled| compiled.rest.len() == scene.positions.len())
    }

    /// For when the last compilation says nothing about the next patch.
    pub fn forget_compiled(&self) {
        self.sound.compiled.take();
    }

    pub fn is_compiling(&self) -> bool {
        self.sound.busy_since.get().is_some()
    }

    pub fn player(&self) -> Option<&Rc<Player>> {
        self.sound.player.get()
    }

    pub fn send(&self, command: Command) {
        self.sound.lone_hz.update(|hz| hz.filter(|_| !excites(&command)));
        if let Some(player) = self.player().filter(|_| self.compiled().is_some() || !excites(&command)) {
            player.send(command);
        }
    }

    /// Has the worker compile the present patch, as soon as it is free.
    pub fn compile(self: &Rc<Self>) {
        let (sound, now) = (&self.sound, dom::seconds_now());
        sound.culprit.set(None);
        match sound.busy_since.get() {
            Some(since) if now - since < PATIENCE_SECONDS || self.player().is_none() => return,
            Some(_) => drop(sound.helper.take()),
            None => {}
        }
        sound.busy_since.set(Some(now));
        let (bench, draft) = (Rc::clone(self), self.draft().clone());
        let job = Job::Compile((&*draft.patch).into());
        sound
            .helper
            .borrow_mut()
            .get_or_insert_with(WorkerClient::new)
            .ask(&job, move |reply| bench.take_up(&draft, reply));

        let (bench, patch) = (Rc::clone(self), Rc::clone(&self.draft().patch));
        dom::after(1.2 * PATIENCE_SECONDS, move || {
            if bench.sound.busy_since.get() != Some(now) {
            } else if bench.is_present(&patch) {
                dom::show(bench.sound.remark, "Working out how this rings…".into());
            } else {
                bench.compile();
            }
        });
    }

    fn is_present(&self, patch: &Rc<Patch>) -> bool {
        Rc::ptr_eq(patch, &self.draft().patch)
    }

    fn take_up(self: &Rc<Self>, draft: &Draft, reply: Reply) {
        let (sound, is_present) = (&self.sound, self.is_present(&draft.patch));
        sound.busy_since.set(None);
        let remark = match reply {
            Reply::Compiled(program, remark) => {
                self.load(&program);
                sound.compiled.replace(Some(Compiled::new(
                    draft,
                    *program,
                    remark.as_ref().is_some_and(|it| it.is_silent),
                )));
                remark.map_or_else(|| unheard(&draft.patch), |Remark { words, .. }| words)
            }
            Reply::Failed(cause, part) => {
                if worker_client::is_lost(&cause) {
                    sound.helper.take();
                }
                // What is sounding carries on, since half-finished edits pass through such states.
                sound.compiled.take();
                sound.culprit.set(part.filter(|_| is_present).map(|(list, index)| match list.as_str() {
                    "masses" => Part::Mass(index),
                    "springs" => Part::Spring(index),
                    "exciters" => Part::Exciter(index),
                    _ => Part::Mic(index),
                }));
                if draft.patch.masses.is_empty() { String::new() } else { sentence(&cause) }
            }
            _ => String::new(),
        };
        dom::show(sound.remark, remark);
        self.stage();
        self.inspect();
        if !is_present {
            self.compile();
        }
    }

    fn load(self: &Rc<Self>, program: &Program) {
        let player = self.sound.player.get_or_init(|| {
            let player = Player::new(&self.audio, 0, program.clone(), VOICES, true);
            player.on_change(dom::thunk(&self.board, |board| board.refresh()));
            player
        });
        player.load(program.clone());
    }

    pub fn set_slow_motion(&self, is_slow: bool) {
        dom::show(self.sound.is_slow, is_slow);
        let speed =
            self.compiled().filter(|_| is_slow).map_or(1.0, |it| SLOW_MOTION_HZ / it.program.pitch_hz());
        self.send(Command::SlowMotion { speed: speed as f32 });
    }

    /// Returns whether there will be more to draw.
    pub fn frame(self: &Rc<Self>, seconds: f64) -> bool {
        let (snapshot, moving) = self.player().map_or((None, false), |player| player.poll(seconds));
        if let Some(snapshot) = snapshot {
            self.sound.tape.borrow_mut().record(&snapshot);
            let voice = &snapshot.voices[snapshot.newest];
            let widest = voice.poses.iter().map(|&moved| Vec3::from(moved).length()).fold(0.0, f32::max);
            // It must outlast a swing, or the drawing would breathe with each one.
            let fading = (voice.pitch_hz * snapshot.slow_motion / 8.0).min(4.0) * seconds.min(0.1) as f32;
            self.sound
                .swing
                .update(|swing| widest.max(if voice.ringing { swing * (1.0 - fading) } else { 0.0 }));
            self.follow_song(snapshot.score_seconds);
            self.sound.snapshot.replace(snapshot);
        }
        self.paint_board();
        self.meters.surface.request_frame();
        moving
    }
}

fn unheard(patch: &Patch) -> String {
    let is_heard = patch.mics.iter().any(|mic| mic.channel.is_none_or(|channel| channel < 2));
    String::from(if is_heard {
        ""
    } else {
        "This page plays channels 0 and 1. The others are only in a rendered WAV."
    })
}
