//! The tutorial's diagrams and sound. The prose is already in the page when this starts.

mod audio;
mod diagram;
mod dom;
mod input;
mod lessons;
mod words;

use leptos::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
    // Everything mounted here lives as long as the page, and so do its signals.
    let owner = Owner::new();
    owner.set();
    std::mem::forget(owner);

    let audio = audio::Audio::start();
    let input = input::Input::start();
    if let Some(bar) = dom::find(".sound") {
        dom::mount(bar, audio::controls(&audio).into_any());
    }
    for (slot, (id, lesson)) in (0..).zip(lessons::ALL) {
        if let Some(figure) = dom::find(&format!("#{id} .diagram")) {
            diagram::mount(figure, id, *lesson, slot, &audio, &input);
        }
    }
}
