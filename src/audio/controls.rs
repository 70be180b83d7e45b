//! The Sound button, the volume, and the notice that explains a silence.

use std::rc::Rc;

use leptos::prelude::*;

use super::{Audio, Trouble};
use crate::browser::dom;

impl Trouble {
    fn explanation(self) -> String {
        String::from(match self {
            Self::Overloaded(voices) => {
                return format!(
                    "This device cannot keep up, so for now only {voices} of the voices can play."
                );
            }
            Self::Locked => "Your browser is waiting for a tap before it plays anything. Press Sound.",
            Self::Muted => "You have muted this page. Press Sound to hear it.",
            Self::TurnedDown => "This page’s volume is at zero. Its slider is beside Sound.",
            Self::Loading => "The sound engine is still loading…",
            Self::NoWorklet => {
                "The diagrams will move but cannot sound. Sound needs AudioWorklet, which browsers offer only \
                 over HTTPS or on localhost."
            }
            Self::NotLoaded => {
                "The sound engine did not load. Check your connection, then press Sound to try again."
            }
            Self::Crashed => {
                "The sound engine stopped. It will restart when you next play, with your settings kept."
            }
        })
    }
}

pub fn controls(audio: &Rc<Audio>) -> impl IntoView + use<> {
    let (live, trouble, settings) = (audio.live, audio.trouble, audio.settings);
    let on_volume =
        |audio: &Rc<Audio>, event| audio.set_volume(event_target_value(&event).parse().unwrap_or(0));
    view! {
        <input
            type="range"
            aria-label="Volume"
            min="0"
            max="100"
            step="5"
            aria-valuetext=dom::live(move || format!("{} percent", settings.volume.get()))
            prop:value=dom::live(move || settings.volume.get().to_string())
            style=("--filled", dom::live(move || format!("{}%", settings.volume.get())))
            on:input=dom::bind(audio, on_volume)
        />
        <button
            type="button"
            class="button"
            data-icon="speaker"
            data-wanted=dom::flag(move || trouble.get().is_some_and(|trouble| matches!(trouble, Trouble::Locked | Trouble::Muted | Trouble::NotLoaded)))
            aria-pressed=dom::flag(move || live.get() && !settings.muted.get())
            on:click=dom::bind(audio, |audio, _| audio.toggle())
        >
            "Sound"
        </button>
        <div class="notice" data-shown=dom::flag(move || trouble.get().is_some())>
            <p role="status">{dom::live(move || trouble.get().map(Trouble::explanation).unwrap_or_default())}</p>
            <button type="button" class="button" data-icon="close" aria-label="Dismiss" on:click=move |_| trouble.set(None) />
        </div>
    }
}
