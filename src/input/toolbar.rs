//! The row of controls under a piano.

use std::rc::Rc;

use leptos::prelude::*;

use super::devices::Input;
use super::keyboard::{OCTAVE_DOWN, OCTAVE_UP};
use super::router::{HIGHEST_OCTAVE, LOWEST_OCTAVE};
use crate::browser::dom;

pub fn toolbar(input: &Rc<Input>) -> impl IntoView + use<> {
    let octave = input.router.octave;
    let keyboard = input.keyboard;
    let status = input.midi.status;
    let shift = |label: &'static str, icon: &'static str, key: usize, by: i8, last: i8| {
        view! {
            <button
                type="button"
                class="button"
                data-icon=icon
                data-letter=move || keyboard.label(key)
                aria-label=label
                aria-disabled=dom::flag(move || octave.get() == last)
                on:click=dom::bind(input, move |input, _| input.router.shift_octave(by))
            />
        }
    };
    view! {
        <div class="toolbar">
            <div class="octaves">
                {shift("Octave down", "left", OCTAVE_DOWN, -1, LOWEST_OCTAVE)}
                <span aria-hidden="true">"Octave"</span>
                {shift("Octave up", "right", OCTAVE_UP, 1, HIGHEST_OCTAVE)}
            </div>
            <button
                type="button"
                class="button letter-keys"
                data-icon="keys"
                aria-pressed=dom::flag(move || keyboard.enabled.get())
                on:click=move |_| keyboard.enabled.update(|enabled| *enabled = !*enabled)
            >
                "Letter keys"
            </button>
            <button type="button" class="button" data-icon="plug" on:click=dom::bind(input, |input, _| input.midi.connect())>
                "Connect MIDI"
            </button>
            <p class="midi-status" role="status">{move || status.get()}</p>
        </div>
    }
}
