//! The diagram component of part two. A [`Lesson`](super::Lesson) is one patch with fixed parts; an [`Exhibit`]
//! keeps its own state, swaps patches as it likes, and is told what the reader does.

mod handles;
mod job_queue;
mod keys;
mod markup;
mod plan;
mod rig;

use std::cell::RefCell;
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;
use sproing_files::mesh;
use sproing_jobs::Reply;
use web_sys::{File, HtmlElement};

use self::handles::Grip;
pub use self::plan::{Action, Control, Exhibit, NewExhibit, Plan, Shown};
pub use self::rig::Rig;
use super::{Announcer, Surface, export};
use crate::audio::Audio;
use crate::browser::dom;
use crate::browser::files;
use crate::input::Input;

const SLOW_MOTION: &str = "Slow motion";
const RESET: &str = "Reset";

struct Stand {
    new_exhibit: NewExhibit,
    plan: Plan,
    exhibit: RefCell<Box<dyn Exhibit>>,
    rig: RefCell<Rig>,
    surface: Rc<Surface>,
    announcer: Rc<Announcer>,
    controls: Vec<RwSignal<Control>>,
    readouts: Vec<RwSignal<String>>,
    grips: Vec<Grip>,
    is_used: RwSignal<bool>,
}

/// Fills `figure` with an exhibit. `slot` is a number that no other has.
pub fn mount(
    figure: &HtmlElement,
    id: &'static str,
    new_exhibit: NewExhibit,
    slot: u32,
    audio: &Rc<Audio>,
    input: &Rc<Input>,
) {
    let (Some(surface), exhibit) = (Surface::new(false), new_exhibit()) else { return };
    let plan = exhibit.plan();
    let stand = Rc::new(Stand {
        new_exhibit,
        rig: RefCell::new(Rig::new(audio, &surface, id, slot)),
        surface,
        announcer: Announcer::new(),
        controls: all_controls(&*exhibit, &plan, false).into_iter().map(RwSignal::new).collect(),
        readouts: plan.readouts.iter().map(|_| RwSignal::default()).collect(),
        grips: plan.handles.iter().map(|_| Grip::default()).collect(),
        exhibit: RefCell::new(exhibit),
        is_used: RwSignal::new(false),
        plan,
    });
    let has_piano = stand.exhibit.borrow().has_piano();
    dom::mount(
        figure.clone(),
        markup::view(&stand, id, has_piano.then(|| keys::views(&stand, input, figure))),
    );
    let canvas = &stand.surface.canvas;
    _ = canvas.set_attribute("role", "img");
    _ = canvas.set_attribute("aria-label", stand.plan.description);
    _ = dom::child(figure, ".stage").map(|stage| stage.prepend_with_node_1(canvas));
    handles::listen_to_canvas(&stand);

    let (moving, exported) = (Rc::clone(&stand), Rc::clone(&stand));
    export::connect(id, Rc::new(move || exported.exhibit.borrow().export(&exported.rig.borrow())));
    _ = stand.rig.borrow().job_queue.on_reply.set(dom::bind(&stand, |stand, reply| stand.receive(reply)));
    if stand.exhibit.borrow().model_job().is_some() {
        files::on_drop(&window(), dom::bind(&stand, Stand::open));
    }
    stand.surface.start(move |seconds| moving.frame(seconds));
    stand.act(Action::Start);
    dom::on_view(figure, dom::bind(&stand, |stand, share: f64| stand.set_in_view(share > 0.0)));
}

fn all_controls(exhibit: &dyn Exhibit, plan: &Plan, is_slow: bool) -> Vec<Control> {
    let slow = plan.slow_hz.map(|_| Control::switch(SLOW_MOTION, "slow", is_slow));
    exhibit.controls().into_iter().chain(slow).chain([Control::button(RESET, "reset")]).collect()
}

impl Stand {
    fn act(&self, action: Action) {
        let mut rig = self.rig.borrow_mut();
        if matches!(action, Action::Set(..) | Action::Pluck(_)) && rig.file_name.is_none() {
            rig.say(String::new());
        }
        match action {
            Action::Set(SLOW_MOTION, position) => {
                rig.slow_to(self.plan.slow_hz.filter(|_| position == 1));
            }
            Action::Set(RESET, _) => {
                self.grips.iter().for_each(Grip::forget);
                rig.slow_to(None);
                rig.unload();
                self.exhibit.replace((self.new_exhibit)());
                [Action::Start, Action::Appear { may_move: false }]
                    .into_iter()
                    .for_each(|it| self.exhibit.borrow_mut().act(it, &mut rig));
            }
            _ => self.exhibit.borrow_mut().act(action, &mut rig),
        }
        drop(rig);
        if matches!(action, Action::Set(..) | Action::Play(Command::NoteOn { .. })) {
            dom::show(self.is_used, true);
        }
        self.show_controls();
        self.surface.refresh();
    }

    fn open(self: &Rc<Self>, files: Vec<File>) {
        // A model often comes with files of its colours.
        let is_model = |file: &&File| mesh::is_mesh(&file.name(), &[], 0);
        let Some(file) = files.iter().find(is_model).or(files.first()).cloned() else { return };
        self.surface.canvas.scroll_into_view_with_bool(false);
        let stand = Rc::clone(self);
        wasm_bindgen_futures::spawn_local(async move {
            stand.rig.borrow_mut().file_name = Some(file.name());
            stand.receive(Reply::Progress(0.0));
            let bytes =
                async { files::bytes(mesh::check_size(file.size() as u64).map(|()| &file)?).await }.await;
            let job = stand.exhibit.borrow().model_job();
            match bytes {
                Ok(bytes) => {
                    job.into_iter().for_each(|job| stand.rig.borrow().job_queue.ask(job, Some(bytes.clone())))
                }
                Err(cause) => stand.receive(Reply::Failed(cause, None)),
            }
        });
    }

    fn receive(&self, reply: Reply) {
        let mut rig = self.rig.borrow_mut();
        let name = rig.file_name.clone();
        match (reply, name) {
            (Reply::Progress(done), Some(name)) => {
                rig.say(format!("Filling {name} with tetrahedra: {}%", (100.0 * done) as u32))
            }
            (Reply::Failed(cause, _), name) => {
                rig.file_name = None;
                rig.say(format!(
                    "{}: {cause}.",
                    name.map_or("That did not work".into(), |name| name + " could not be opened")
                ));
            }
            (reply, _) => self.exhibit.borrow_mut().receive(reply, &mut rig),
        }
        drop(rig);
        self.show_controls();
        self.surface.request_frame();
    }

    fn show_controls(&self) {
        let controls = all_controls(&**self.exhibit.borrow(), &self.plan, self.rig.borrow().is_slow());
        self.controls.iter().zip(controls).for_each(|(shown, control)| dom::show(*shown, control));
    }

    fn set_in_view(&self, is_in_view: bool) {
        if self.surface.in_view.replace(is_in_view) == is_in_view {
            return;
        }
        if is_in_view {
            let is_reduced = window()
                .match_media("(prefers-reduced-motion: reduce)")
                .ok()
                .flatten()
                .is_some_and(|query| query.matches());
            self.act(Action::Appear { may_move: !is_reduced });
        } else {
            (0..self.grips.len()).for_each(|handle| self.let_go(handle));
            self.rig.borrow().stop();
            self.act(Action::Vanish);
        }
        self.surface.request_frame();
    }

    /// Returns whether there will be more to draw.
    fn frame(&self, seconds: f64) -> bool {
        let is_ringing = self.rig.borrow_mut().poll(seconds);
        let seconds = if self.surface.in_view.get() { seconds.min(0.1) } else { 0.0 };
        let painted = self
            .surface
            .paint(|pen, stage| self.exhibit.borrow_mut().draw(pen, stage, &self.rig.borrow(), seconds));
        let Some(shown) = painted else { return is_ringing };
        self.grips.iter().zip(shown.handles).for_each(|(grip, point)| dom::show(grip.point, point.round()));
        self.readouts.iter().zip(shown.readouts).for_each(|(readout, value)| dom::show(*readout, value));
        self.announcer.offer(shown.says);
        self.show_controls();
        is_ringing || shown.is_moving
    }
}
