//! The panel that lists the patch's modes.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::gauge::ProgressBar;
use crate::workbench::state::{ModeFinder, Speed};
use crate::workbench::web::page;

#[component]
pub fn ModesPanel(finder: &'static ModeFinder) -> AnyView {
    let is_on = finder.is_on();
    let labels = finder.labels();
    let remark = finder.remark();
    let is_listed = Memo::new(move |_| is_on.get() && !labels.read().is_empty());
    Effect::new(move |_| {
        if is_listed.get() {
            page::reveal(".modes");
        }
    });
    view! {
        <div class="panel" role="group" aria-label="Modes">
            <div class="row spread">
                <h2>"Modes"</h2>
                <Button label="Find modes" icon=Icon::Spring pressed=is_on on_press=|| finder.toggle() />
            </div>
            <ProgressBar label="Finding modes" percent_done=finder.percent_done() />
            <div class="modes" hidden=move || !is_listed.get()>
                <ModeList finder />
                <div class="row">
                    <Button label="Hear" icon=Icon::Play on_press=|| finder.play_chosen(Speed::Normal) />
                    <Button label="Watch" icon=Icon::Slow on_press=|| finder.play_chosen(Speed::Slow) />
                </div>
            </div>
            <p class="aside" role="status">{move || if is_on.get() { remark.get() } else { String::new() }}</p>
        </div>
    }
    .into_any()
}

#[component]
fn ModeList(finder: &'static ModeFinder) -> AnyView {
    let labels = finder.labels();
    let chosen = finder.chosen();
    let option = move |(index, label): (usize, String)| {
        let is_chosen = index == chosen.get_untracked();
        view! { <option selected=is_chosen value=index.to_string()>{label}</option> }
    };
    // New options may lose the list's choice, so it is set again whenever they change.
    let value = move || {
        labels.track();
        chosen.get().to_string()
    };
    let on_change = |event| finder.choose(event_target_value(&event).parse().unwrap_or(0));
    view! {
        <select size="6" aria-label="Mode" data-leaves-letters="true" prop:value=value on:change=on_change>
            {move || labels.get().into_iter().enumerate().map(option).collect_view()}
        </select>
    }
    .into_any()
}
