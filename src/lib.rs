//! The site's diagrams, workbench and sound. The prose is already in the page when this starts.
//!
//! Each binary in `src/bin` calls one entry point, and the linker leaves out what that one does not reach.

mod audio;
mod browser;
mod diagram;
mod format;
mod input;
mod lessons;
mod workbench;

use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::sources::Factory;

use crate::audio::{Audio, SoundControls};
use crate::browser::dom;
use crate::diagram::single_patch::SinglePatch;
use crate::input::Input;
use crate::lessons::opening;

pub fn start_lessons() {
    let (audio, input) = start(Factory::SPRINGS_ONLY);
    diagram::mount(opening::ID, &|| diagram::erase(opening::Harp::default()), 0, &audio, &input);
    for (slot, &(id, new_lesson)) in (1..).zip(lessons::part_one::ALL) {
        diagram::mount(id, &|| diagram::erase(SinglePatch::new(new_lesson)), slot, &audio, &input);
    }
}

pub fn start_things() {
    let (audio, input) = start(Factory::EVERY_SOURCE);
    for (slot, (id, new_diagram)) in (0..).zip(lessons::part_two::ALL) {
        diagram::mount(id, new_diagram, slot, &audio, &input);
    }
}

pub fn start_studio() {
    let (audio, input) = start(Factory::EVERY_SOURCE);
    if let Some(root) = dom::find("#workbench .bench") {
        workbench::mount(&root, &audio, &input);
    }
    if let Some(figure) = dom::find("#build .diagram") {
        workbench::mount_guide(&figure, &audio, &input);
    }
    // The workbench's sound has the first slot.
    for (slot, (id, new_diagram)) in (1..).zip(lessons::part_three::ALL) {
        diagram::mount(id, new_diagram, slot, &audio, &input);
    }
}

fn start(factory: Factory) -> (Rc<Audio>, Rc<Input>) {
    console_error_panic_hook::set_once();
    // Everything mounted here lives as long as the page, and so do its signals.
    let owner = Owner::new();
    owner.set();
    std::mem::forget(owner);

    let audio = Audio::start(factory);
    if let Some(bar) = dom::find(".sound") {
        dom::mount(bar, view! { <SoundControls audio=Rc::clone(&audio) /> }.into_any());
    }
    (audio, Input::start())
}
