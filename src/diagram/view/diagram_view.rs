//! The go-between of a diagram and its markup. It passes the reader's actions one way, and after each one and
//! each frame it brings the markup's signals up to date.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use glam::Vec2;
use leptos::prelude::*;
use sproing_core::{Command, Patch};

use super::handle_state::HandleState;
use super::progress::Following;
use crate::audio::{Audio, LONGEST_FRAME_SECONDS, Player};
use crate::browser::dom;
use crate::diagram::announcer::Announcer;
use crate::diagram::canvas::Surface;
use crate::diagram::context::{DiagramContext, NewPlayer};
use crate::diagram::control::Control;
use crate::diagram::definition::{Named, Spec};
use crate::diagram::erased::AnyDiagram;
use crate::diagram::handle::Gesture;
use crate::diagram::step::Layer;
use crate::diagram::voice_heading::VoiceHeading;
use crate::input::Input;

/// How far a step forward takes whatever moves by other means than the engine.
const STEP_SECONDS: f64 = 0.05;

/// Whose a control is: the diagram's own, by its place in the diagram's list, or one that the page adds.
#[derive(Clone, Copy)]
pub enum ControlTarget {
    Diagram(usize),
    SlowMotion,
    Pause,
    StepForward,
    Reset,
}

pub struct DiagramView {
    pub lesson_id: &'static str,
    pub spec: Spec,
    pub surface: Rc<Surface>,
    pub announcer: Rc<Announcer>,
    pub input: Rc<Input>,
    /// Its number among the instruments that notes can play, if it has a piano.
    pub instrument: Option<usize>,

    pub controls: Vec<(ControlTarget, RwSignal<Control>)>,
    pub handles: Vec<HandleState>,
    pub readouts: Vec<RwSignal<String>>,
    pub voice_headings: Vec<RwSignal<VoiceHeading>>,
    pub notice: RwSignal<String>,
    /// Which keys work whatever has the keyboard's focus.
    pub key_help: RwSignal<String>,
    /// Whether the reader has used any handle, control or key.
    pub is_used: RwSignal<bool>,
    pub following: Following,
    /// Those of the latest frame.
    pub numbers: RefCell<Vec<Named<f32>>>,
    is_paused: Cell<bool>,
    /// Whether the next frame is to take a step forward.
    is_step_due: Cell<bool>,

    pub(super) diagram: RefCell<Box<dyn AnyDiagram>>,
    pub(super) context: RefCell<DiagramContext>,
}

impl DiagramView {
    /// `None` if the browser cannot make a canvas.
    pub fn new(
        lesson_id: &'static str,
        diagram: Box<dyn AnyDiagram>,
        slot: u32,
        audio: &Rc<Audio>,
        input: &Rc<Input>,
    ) -> Option<Rc<Self>> {
        let spec = diagram.spec();
        let surface = Surface::new(spec.voices > 1)?;
        surface.grows.set(true);
        let new_player = player_factory(audio, slot, &spec, &surface);
        Some(Rc::new_cyclic(|this: &Weak<Self>| {
            let wake = weak_callback(this, |this, ()| this.wake());
            let context =
                DiagramContext::new(lesson_id, spec.voices, Some(new_player), Rc::new(move || wake(())));
            let controls = all_controls(&*diagram, &spec, false, false);
            Self {
                lesson_id,
                surface,
                announcer: Announcer::new(),
                input: Rc::clone(input),
                instrument: spec.piano.map(|_| input.add_instrument(weak_callback(this, Self::play))),
                controls: controls
                    .into_iter()
                    .map(|(target, control)| (target, RwSignal::new(control)))
                    .collect(),
                handles: diagram.handles().into_iter().map(HandleState::new).collect(),
                readouts: spec.readouts.iter().map(|_| RwSignal::default()).collect(),
                voice_headings: (0..spec.voice_headings).map(|_| RwSignal::default()).collect(),
                notice: context.notice(),
                key_help: RwSignal::default(),
                is_used: RwSignal::new(false),
                following: Following::default(),
                numbers: RefCell::default(),
                is_paused: Cell::default(),
                is_step_due: Cell::default(),
                diagram: RefCell::new(diagram),
                context: RefCell::new(context),
                spec,
            }
        }))
    }

    /// Sets the diagram going, once its markup is in the page.
    pub fn start(self: &Rc<Self>) {
        let this = Rc::clone(self);
        self.surface.start(move |seconds| {
            let has_more = this.frame(seconds);
            this.tell_page("sproing-frame");
            has_more
        });
        self.update(|diagram, context| {
            diagram.mounted(context);
            diagram.start(context);
        });
    }

    pub fn set(&self, target: ControlTarget, position: usize) {
        self.context.borrow().dismiss_notice();
        match target {
            ControlTarget::Diagram(control) => {
                self.note_setting(control);
                self.update(|diagram, context| diagram.set(control, position, context));
            }
            ControlTarget::SlowMotion => {
                let hz = if position == 1 { self.spec.slow_hz } else { None };
                self.update(|_, context| context.set_slow_motion(hz));
            }
            ControlTarget::Pause => {
                self.is_paused.set(position == 1);
                self.update(|_, _| {});
            }
            ControlTarget::StepForward => {
                self.is_step_due.set(true);
                self.update(|_, context| context.step());
            }
            ControlTarget::Reset => return self.reset(),
        }
        self.restart_if_wanted();
        self.note_use();
    }

    fn note_use(&self) {
        dom::show(self.is_used, true);
        self.tell_page("sproing-use");
    }

    /// Tells the scripts in `www/classroom`. They may call back at once, so nothing may be borrowed.
    fn tell_page(&self, event: &str) {
        if let Ok(event) = web_sys::Event::new(event) {
            _ = self.surface.canvas.dispatch_event(&event);
        }
    }

    fn reset(&self) {
        if self.spec.piano.is_some_and(|piano| piano.follows_reset) {
            self.input.reset_octave();
        }
        for handle in &self.handles {
            handle.let_go();
        }
        self.is_paused.set(false);
        self.update(|diagram, context| {
            context.wants_restart = false;
            context.show_notice(String::new());
            context.set_slow_motion(None);
            context.unload();
            diagram.reset();
            diagram.start(context);
            diagram.appear(false);
        });
        self.forget_settings();
        self.catch_up();
        self.enter_step();
        self.tell_page("sproing-reset");
    }

    pub fn gesture(&self, handle: usize, gesture: Gesture) {
        if gesture == Gesture::Tap {
            self.context.borrow().dismiss_notice();
        }
        if !matches!(gesture, Gesture::Release | Gesture::Rove(_)) {
            dom::show(self.handles[handle].is_used, true);
            self.note_gesture(handle);
        }
        self.update(|diagram, context| diagram.gesture(handle, gesture, context));
        self.restart_if_wanted();
        self.catch_up();
        if !matches!(gesture, Gesture::Rove(_)) {
            self.note_use();
        }
    }

    pub fn release(&self, handle: usize) {
        let was_held = self.handles[handle].is_held();
        self.handles[handle].let_go();
        if was_held {
            self.gesture(handle, Gesture::Release);
        }
    }

    pub fn pick(&self, at: Vec2) -> Option<usize> {
        self.diagram.borrow_mut().pick(at)
    }

    pub fn tap_background(&self, at: Vec2) {
        self.update(|diagram, context| diagram.tap_background(at, context));
        self.restart_if_wanted();
        self.tell_page("sproing-use");
    }

    pub fn play(&self, command: Command) {
        let is_note = matches!(command, Command::NoteOn { .. });
        if is_note {
            self.is_paused.set(false);
        }
        self.update(|diagram, context| diagram.play(command, context));
        if is_note {
            self.restart_if_wanted();
            self.note_use();
        }
    }

    fn restart_if_wanted(&self) {
        if std::mem::take(&mut self.context.borrow_mut().wants_restart) {
            self.context.borrow().dismiss_notice();
            self.update(|diagram, context| diagram.start(context));
        }
    }

    fn wake(&self) {
        self.update(|diagram, context| diagram.wake(context));
        // Even out of view, so that its picture is ready when the reader gets there.
        self.surface.request_frame();
    }

    pub fn export(&self) -> Patch {
        self.diagram.borrow().export(&self.context.borrow())
    }

    pub fn set_share_in_view(&self, share: f64) {
        if let Some(instrument) = self.instrument {
            self.input.set_share_in_view(instrument, share);
        }
        let is_in_view = share > 0.0;
        if self.surface.in_view.replace(is_in_view) == is_in_view {
            return;
        }
        _ = self.surface.canvas.toggle_attribute_with_force("data-away", !is_in_view);
        if is_in_view {
            self.update(|diagram, _| diagram.appear(!dom::prefers_reduced_motion()));
        } else {
            self.vanish();
        }
        self.surface.request_frame();
    }

    fn vanish(&self) {
        for handle in 0..self.handles.len() {
            self.release(handle);
        }
        // Its motion ends, so there is nothing left to hold still.
        if self.spec.is_sounding {
            self.is_paused.set(false);
        }
        self.update(|diagram, context| {
            if self.spec.is_sounding {
                context.stop();
            }
            diagram.vanish(context);
        });
    }

    /// Lets `change` work on the diagram, and then shows the result.
    pub(super) fn update(&self, change: impl FnOnce(&mut dyn AnyDiagram, &mut DiagramContext)) {
        change(&mut **self.diagram.borrow_mut(), &mut self.context.borrow_mut());
        self.context.borrow_mut().pause(self.stands_still());
        let has_stopped = self.context.borrow().has_stopped.take();
        if has_stopped && let Some(instrument) = self.instrument {
            self.input.end_notes(instrument);
        }
        self.show_controls();
        self.surface.refresh();
    }

    /// Even during a pause, time runs while the reader holds something, or it could not follow the hand.
    fn stands_still(&self) -> bool {
        self.is_paused.get() && !self.handles.iter().any(HandleState::is_held)
    }

    fn show_controls(&self) {
        let is_slow = self.context.borrow().is_slow();
        let controls = all_controls(&**self.diagram.borrow(), &self.spec, is_slow, self.is_paused.get());
        let step = self.shown_step();
        for (&(_, signal), (target, control)) in self.controls.iter().zip(controls) {
            let is_shown = match target {
                ControlTarget::Diagram(index) => step.shows_control[index],
                ControlTarget::SlowMotion => is_slow || step.layers.has(Layer::SlowMotion),
                ControlTarget::StepForward => self.is_paused.get(),
                ControlTarget::Pause | ControlTarget::Reset => true,
            };
            dom::show(signal, Control { is_shown, ..control });
        }
    }

    /// Returns whether there will be more to draw.
    fn frame(&self, seconds: f64) -> bool {
        let is_ringing = self.context.borrow_mut().poll(seconds);
        let is_running = self.surface.in_view.get() && !self.stands_still();
        let step_seconds = if self.is_step_due.take() { STEP_SECONDS } else { 0.0 };
        let seconds = if is_running { seconds.min(LONGEST_FRAME_SECONDS) } else { step_seconds };
        let is_moving = self.paint(seconds);
        is_ringing || (is_running && is_moving)
    }

    /// Paints the latest frame again.
    pub(super) fn repaint(&self) {
        self.context.borrow_mut().forget_news();
        self.paint(0.0);
    }

    /// Returns whether the diagram moves by other means than the engine.
    fn paint(&self, seconds: f64) -> bool {
        let drawn = self
            .surface
            .paint(|pen, stage| self.diagram.borrow_mut().draw(pen, stage, &self.context.borrow(), seconds));
        let Some(drawn) = drawn else { return false };

        let zoom = self.surface.zoom();
        for (handle, point) in drawn.handles {
            self.handles[handle].move_to(point, zoom);
        }
        for (&signal, value) in self.readouts.iter().zip(drawn.readouts) {
            dom::show(signal, value);
        }
        for (&signal, mut heading) in self.voice_headings.iter().zip(drawn.voice_headings) {
            heading.rect.corner *= zoom;
            heading.rect.size *= zoom;
            dom::show(signal, heading);
        }
        self.numbers.replace(drawn.numbers);
        self.announcer.offer(drawn.announcement);
        self.show_controls();
        drawn.is_moving
    }
}

/// The diagram's own controls, and then those that the page adds.
fn all_controls(
    diagram: &dyn AnyDiagram,
    spec: &Spec,
    is_slow: bool,
    is_paused: bool,
) -> Vec<(ControlTarget, Control)> {
    let mut controls: Vec<_> = (0..).map(ControlTarget::Diagram).zip(diagram.controls()).collect();
    if spec.slow_hz.is_some() {
        controls.push((ControlTarget::SlowMotion, Control::switch("Slow motion", "slow", is_slow)));
    }
    controls.push((ControlTarget::StepForward, Control::button("Step forward", "step")));
    controls.push((ControlTarget::Pause, Control::switch("Pause", "pause", is_paused).left_out_of_links()));
    controls.push((ControlTarget::Reset, Control::button("Reset", "reset")));
    controls
}

fn player_factory(audio: &Rc<Audio>, slot: u32, spec: &Spec, surface: &Rc<Surface>) -> NewPlayer {
    let audio = Rc::clone(audio);
    let surface = Rc::clone(surface);
    let is_sounding = spec.is_sounding;
    Box::new(move |blueprint| {
        let player = Player::new(&audio, slot, blueprint, is_sounding);
        player.on_change(dom::thunk(&surface, |surface| surface.refresh()));
        player
    })
}

/// A callback into a view that is still being made.
fn weak_callback<T>(view: &Weak<DiagramView>, method: fn(&DiagramView, T)) -> impl Fn(T) + use<T> {
    let view = Weak::clone(view);
    move |argument| {
        if let Some(view) = view.upgrade() {
            method(&view, argument);
        }
    }
}
