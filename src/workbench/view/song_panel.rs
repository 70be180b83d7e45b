//! The panel that plays and renders a MIDI file.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::gauge::{Clock, ProgressBar};
use crate::workbench::state::{Music, Renderer, Song};

const NO_SONG: &str = "Open or drop a MIDI file to hear it on this instrument.";

#[component]
pub fn SongPanel(song: &'static Song, renderer: &'static Renderer) -> AnyView {
    let title = song.title();
    let seconds = song.elapsed_seconds();
    let percent_done = renderer.percent_done();
    let is_playing = song.plays(Music::File);
    let seconds = Memo::new(move |_| seconds.get().filter(|_| is_playing.get()));
    view! {
        <div class="panel song" class:first=move || title.read().is_some() role="group" aria-label="Song">
            <h2>"Song"</h2>
            <p class="aside">{move || title.get().unwrap_or_else(|| NO_SONG.into())}</p>
            <div class="row" hidden=move || title.read().is_none()>
                <button type="button" class="button" data-icon=move || if is_playing.get() { "stop" } else { "play" } on:click=|_| song.toggle(Music::File)>
                    {move || if is_playing.get() { "Stop" } else { "Play" }}
                </button>
                <div hidden=move || percent_done.get().is_some()>
                    <Button label="Render WAV" icon=Icon::Save on_press=|| renderer.toggle() />
                </div>
                <div hidden=move || percent_done.get().is_none()>
                    <Button label="Cancel" icon=Icon::Close on_press=|| renderer.toggle() />
                </div>
                <Clock seconds />
            </div>
            <ProgressBar label="Render" percent_done />
        </div>
    }
    .into_any()
}
