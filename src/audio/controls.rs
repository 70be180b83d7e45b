//! The Sound button, the volume, and the notice that explains a silence.

use std::rc::Rc;

use leptos::prelude::*;

use super::system::Audio;
use super::trouble::Trouble;

#[component]
pub fn SoundControls(audio: Rc<Audio>) -> impl IntoView {
    let Audio { live, trouble, settings, .. } = *audio;
    let volume = settings.volume;
    let on_input = {
        let audio = Rc::clone(&audio);
        move |event| audio.set_volume(event_target_value(&event).parse().unwrap_or(0))
    };
    let is_wanted = move || trouble.get().is_some_and(Trouble::needs_sound_button);
    let is_on = move || live.get() && !settings.muted.get();
    view! {
        <input
            type="range"
            aria-label="Volume"
            min="0"
            max="100"
            step="5"
            aria-valuetext=move || format!("{} percent", volume.get())
            prop:value=move || volume.get().to_string()
            style=("--filled", move || format!("{}%", volume.get()))
            on:input=on_input
        />
        <button
            type="button"
            class="button"
            data-icon="speaker"
            data-wanted=move || is_wanted().to_string()
            aria-pressed=move || is_on().to_string()
            on:click=move |_| audio.toggle()
        >
            "Sound"
        </button>
        <div class="notice" data-shown=move || trouble.get().is_some().to_string()>
            <p role="status">{move || trouble.get().map(Trouble::explanation).unwrap_or_default()}</p>
            <button type="button" class="button" data-icon="close" aria-label="Dismiss" on:click=move |_| trouble.set(None) />
        </div>
    }
}
