//! The panel that plays a microphone or a sound file into the instrument.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::entry::{Entry, InputKind};
use super::file_bar::show_file_picker;
use crate::workbench::model::UndoStep;
use crate::workbench::state::{Listening, SoundIn};

#[component]
pub fn SoundInPanel(sound_in: &'static SoundIn) -> AnyView {
    let listening = sound_in.listening();
    let (level, lifts_dampers) = (sound_in.level, sound_in.lifts_dampers);
    let has_microphone = Signal::derive(move || listening.get() == Listening::Microphone);
    let words = move || match listening.get() {
        Listening::Off => "Sing into the instrument, or play a sound file into it. Wear headphones.".into(),
        Listening::Asking => "Waiting for permission to use the microphone…".into(),
        Listening::Microphone => {
            "The microphone is on. It drives the mass that is struck, and any keys that you hold.".into()
        }
        Listening::File(name) => {
            format!("{name} drives the mass that is struck, and any keys that you hold.")
        }
    };
    let set_level = move |typed: String, _: UndoStep| level.set(typed.parse().unwrap_or(0));
    let set_dampers = move |typed: String, _: UndoStep| lifts_dampers.set(typed == "true");
    view! {
        <div class="panel" class:first=move || listening.get() != Listening::Off role="group" aria-label="Sound in">
            <h2>"Sound in"</h2>
            <div class="row">
                <Button label="Use microphone" icon=Icon::Mic pressed=has_microphone on_press=|| sound_in.toggle_microphone() />
                <div hidden=move || matches!(listening.get(), Listening::File(_))>
                    <Button label="Use a file" icon=Icon::Open on_press=show_file_picker />
                </div>
                <div hidden=move || !matches!(listening.get(), Listening::File(_))>
                    <Button label="Stop the file" icon=Icon::Close on_press=|| sound_in.stop() />
                </div>
            </div>
            <p class="aside">{words}</p>
            <div class="entries" hidden=move || listening.get() == Listening::Off>
                <Entry label="Input level" kind=InputKind::Slider value=Signal::derive(move || level.get().to_string()) on_change=set_level />
                <Entry
                    label="Lift an octave of dampers"
                    kind=InputKind::Switch
                    value=Signal::derive(move || lifts_dampers.get().to_string())
                    on_change=set_dampers
                />
            </div>
        </div>
    }
    .into_any()
}
