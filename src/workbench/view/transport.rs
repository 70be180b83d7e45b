//! The buttons under the piano.

use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::Command;

use super::button::{Button, Icon};
use super::gauge::Clock;
use crate::input::{self, Input};
use crate::workbench::state::{Recorder, Sound, Speed};

#[component]
pub fn Transport(input: Rc<Input>, sound: &'static Sound, recorder: &'static Recorder) -> AnyView {
    let speed = sound.speed_signal();
    let seconds = recorder.elapsed_seconds();
    let is_slow = Signal::derive(move || speed.get() == Speed::Slow);
    let is_recording = Signal::derive(move || seconds.get().is_some());
    let strike = || sound.send(Command::Strike { velocity: 1.0 });
    let toggle_speed = || match sound.speed() {
        Speed::Normal => sound.set_speed(Speed::Slow),
        Speed::Slow => sound.set_speed(Speed::Normal),
    };
    let toggle_recording = || recorder.toggle();
    view! {
        <div class="buttons">
            {input::toolbar(&input).into_any()}
            <Button label="Strike" icon=Icon::Mallet class="strike" on_press=strike />
            <Button label="Slow motion" icon=Icon::Slow pressed=is_slow on_press=toggle_speed />
            <Button label="Record" icon=Icon::Record class="record" pressed=is_recording on_press=toggle_recording />
            <Clock seconds />
        </div>
    }
    .into_any()
}
