//! The diagram component of part one. A [`Lesson`] says what is in it; this makes it move, sound and respond.

mod announcer;
mod controls;
pub mod exhibit;
mod export;
mod geometry;
mod handles;
pub mod layers;
mod lesson;
mod model;
mod paints;
mod panels;
mod pen;
mod reach;
mod surface;
mod tape;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::{Command, PatchError};
use web_sys::HtmlElement;

pub use self::announcer::Announcer;
pub use self::geometry::{Rect, View, flip};
use self::handles::Marker;
pub use self::lesson::{Drawn, Handle, Lesson, NewLesson, Part, Slider, Spec, Unit};
pub use self::model::Model;
use self::panels::Panel;
pub use self::pen::{Align, Ink, Pen};
pub use self::reach::Reach;
pub use self::surface::Surface;
pub use self::tape::Track;
pub use self::{model::BLUR_HZ, pen::Paint, tape::Tape};
use crate::audio::{Audio, Player};
use crate::browser::dom;
use crate::input::Input;

struct Diagram {
    spec: Spec,
    new_lesson: NewLesson,
    lesson: RefCell<Box<dyn Lesson>>,
    model: RefCell<Model>,
    view: Cell<View>,
    player: Rc<Player>,
    surface: Rc<Surface>,
    announcer: Rc<Announcer>,
    input: Rc<Input>,
    /// Its number among the diagrams that notes can play.
    instrument: OnceCell<usize>,
    choice: RwSignal<usize>,
    slow: RwSignal<bool>,
    positions: Vec<RwSignal<u8>>,
    readouts: Vec<RwSignal<String>>,
    markers: Vec<Marker>,
    panels: Vec<Panel>,
}

/// Fills `figure` with a lesson's diagram. `slot` is a number that no other diagram has.
pub fn mount(
    figure: HtmlElement,
    id: &'static str,
    new_lesson: NewLesson,
    slot: u32,
    audio: &Rc<Audio>,
    input: &Rc<Input>,
) {
    let lesson = new_lesson();
    let spec = lesson.spec();
    let model = match Model::new(&spec, 0) {
        Ok(model) => model,
        Err(error) => return figure.set_text_content(Some(&format!("This diagram cannot run: {error}."))),
    };
    let Some(surface) = Surface::new(spec.voices > 1) else { return };
    let diagram = Rc::new(Diagram {
        new_lesson,
        lesson: RefCell::new(lesson),
        view: Cell::new(View { scale: 1.0, ..View::default() }),
        player: Player::new(audio, slot, model.program.clone(), spec.voices, spec.sounding),
        model: RefCell::new(model),
        surface,
        announcer: Announcer::new(),
        input: Rc::clone(input),
        instrument: OnceCell::new(),
        choice: RwSignal::new(0),
        slow: RwSignal::new(false),
        positions: spec.sliders.iter().map(|slider| RwSignal::new(slider.start)).collect(),
        readouts: spec.readouts.iter().map(|_| RwSignal::new(String::new())).collect(),
        markers: spec.handles.iter().map(|_| Marker::new()).collect(),
        panels: (0..spec.voices).filter(|_| spec.piano).map(|_| Panel::new()).collect(),
        spec,
    });
    if diagram.spec.piano {
        let play = dom::bind(&diagram, |diagram, command| diagram.player.send(command));
        _ = diagram.instrument.set(input.add_instrument(play));
    }

    dom::mount(figure.clone(), controls::view(&diagram, id, &figure));
    let canvas = &diagram.surface.canvas;
    _ = canvas.set_attribute("role", "img");
    _ = canvas.set_attribute("data-away", "");
    _ = canvas.set_attribute("aria-label", diagram.spec.description);
    _ = dom::child(&figure, ".stage").map(|stage| stage.prepend_with_node_1(canvas));

    let exported = Rc::clone(&diagram);
    export::connect(id, Rc::new(move || exported.model.borrow().patch_as_set()));

    let moving = Rc::clone(&diagram);
    diagram.surface.start(move |seconds| moving.frame(seconds));
    diagram.player.on_change(dom::thunk(&diagram.surface, |surface| surface.refresh()));
    dom::on_view(&figure, dom::bind(&diagram, |diagram, share| diagram.set_share_in_view(share)));
}

impl Diagram {
    /// Returns whether there will be more to draw.
    fn frame(&self, seconds: f64) -> bool {
        let (snapshot, moving) = self.player.poll(seconds);
        let model = &mut *self.model.borrow_mut();
        model.tape.fresh = 0;
        snapshot.into_iter().for_each(|snapshot| model.receive(snapshot));
        model.seconds += seconds.min(0.1) as f32;
        let Some(drawn) = self.surface.paint(|pen, stage| self.lesson.borrow_mut().draw(pen, stage, model))
        else {
            return moving;
        };

        self.view.set(drawn.view);
        for (handle, marker) in self.spec.handles.iter().zip(&self.markers) {
            let rest = model.rest[model.mass_of(handle.part)].truncate();
            let point = drawn.view.point(rest + model.offset(handle, self.spec.magnify)).round();
            dom::show(marker.point, point);
        }
        for ((panel, rect), voice) in self.panels.iter().zip(drawn.panels).zip(&model.snapshot.voices) {
            panel.follow(rect, voice, model.seconds);
        }
        self.readouts.iter().zip(drawn.readouts).for_each(|(shown, value)| dom::show(*shown, value));
        self.announcer.offer(drawn.says.unwrap_or_else(|| model.state_in_words(self.spec.sounding)));
        moving
    }

    /// Out of view, a silent diagram pauses and a sounding one stops.
    fn set_share_in_view(&self, share: f64) {
        if let Some(&instrument) = self.instrument.get() {
            self.input.set_share_in_view(instrument, share);
        }
        if self.surface.in_view.replace(share > 0.0) == (share > 0.0) {
            return;
        }
        _ = self.surface.canvas.toggle_attribute_with_force("data-away", share == 0.0);
        if share == 0.0 {
            self.spec
                .handles
                .iter()
                .zip(&self.markers)
                .for_each(|(handle, marker)| self.let_go(*handle, *marker));
            if self.spec.sounding {
                self.player.stop();
            }
        }
        self.surface.request_frame();
    }

    fn let_go(&self, handle: Handle, marker: Marker) {
        let was_held = marker.held_at.get_untracked().is_some();
        dom::show(marker.held_at, None);
        if let (true, Part::Mass { index, .. } | Part::Anchor { index, .. }) = (was_held, handle.part) {
            self.player.send(Command::LetGo { mass: index as u32 });
        }
    }

    fn edit(&self, change: impl FnOnce(&mut Model) -> Result<(), PatchError>) {
        let model = &mut *self.model.borrow_mut();
        match change(model) {
            Ok(()) => self.player.load(model.program.clone()),
            Err(error) => self.announcer.offer(error.to_string()),
        }
    }

    fn slide(&self, index: usize, position: u8) {
        let slider = self.spec.sliders[index];
        self.positions[index].set(position);
        self.edit(|model| model.edit(|patch| (slider.apply)(patch, slider.value(position))));
    }

    fn choose(&self, choice: usize) {
        self.player.stop();
        self.choice.set(choice);
        self.panels.iter().for_each(|panel| panel.clear());
        self.edit(|model| Model::new(&self.spec, choice).map(|fresh| *model = fresh));
    }

    fn strike(&self) {
        self.player.send(Command::Strike { velocity: 1.0 });
    }

    fn toggle_slow_motion(&self) {
        self.set_slow_motion(!self.slow.get_untracked());
    }

    /// The factor is fixed by the patch as it starts, so a stiffer spring still swings visibly faster.
    fn set_slow_motion(&self, slow: bool) {
        self.slow.set(slow);
        let slowed = self.spec.slow_hz.filter(|_| slow).zip(Model::new(&self.spec, 0).ok());
        let speed = slowed.map_or(1.0, |(hz, model)| hz / model.pitch_hz(0));
        self.player.send(Command::SlowMotion { speed });
    }

    fn reset(&self) {
        self.instrument.get().into_iter().for_each(|&instrument| self.input.reset(instrument));
        self.markers.iter().for_each(|marker| marker.held_at.set(None));
        self.spec
            .sliders
            .iter()
            .zip(&self.positions)
            .for_each(|(slider, position)| position.set(slider.start));
        self.lesson.replace((self.new_lesson)());
        self.choose(0);
        self.set_slow_motion(false);
    }
}
