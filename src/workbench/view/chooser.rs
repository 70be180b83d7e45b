//! The list of things to open: the visitor's own pieces, and the presets.

use leptos::prelude::*;
use sproing_core::presets;
use web_sys::Event;

use crate::browser::dom;
use crate::workbench::state::{Choice, Library, Opener};
use crate::workbench::web::{address, page};

#[component]
pub fn Chooser(library: &'static Library, opener: &'static Opener) -> AnyView {
    let pieces = library.pieces();
    let location = library.location();
    let presets = preset_choices();
    let groups = move || {
        let pieces = pieces.get();
        let location = location.get();
        let is_listed = pieces.iter().chain(&presets).any(|choice| choice.location == location);
        let unlisted = if is_listed { Vec::new() } else { vec![unlisted_choice(&location)] };
        [("Open now", unlisted), ("Yours", pieces), ("Presets", presets.clone())]
            .into_iter()
            .filter(|(_, choices)| !choices.is_empty())
            .map(|(label, choices)| view! { <ChoiceGroup label choices chosen=location.clone() /> })
            .collect_view()
    };
    // New options may lose the list's choice, so it is set again whenever they change.
    let value = move || {
        pieces.track();
        location.get()
    };

    // Letters jump to an entry only for someone who has come by keyboard. After a pointer they go on playing.
    let is_using_pointer = RwSignal::new(false);
    let on_change = move |event: Event| {
        opener.open_location(&event_target_value(&event));
        if is_using_pointer.get_untracked() {
            page::focus_board();
        }
    };
    view! {
        <select
            aria-label="Instrument"
            data-leaves-letters=dom::flag(move || is_using_pointer.get())
            on:pointerdown=move |_| is_using_pointer.set(true)
            on:keydown=move |event| is_using_pointer.update(|is_using| *is_using &= event.default_prevented())
            on:blur=move |_| is_using_pointer.set(false)
            on:change=on_change
            prop:value=value
        >
            {groups}
        </select>
    }
    .into_any()
}

/// `chosen` is the location of what is open.
#[component]
fn ChoiceGroup(label: &'static str, choices: Vec<Choice>, chosen: String) -> AnyView {
    let option = |Choice { location, label }| {
        let is_chosen = location == chosen;
        view! { <option selected=is_chosen value=location>{label}</option> }
    };
    let options = choices.into_iter().map(option).collect_view();
    view! { <optgroup label=label>{options}</optgroup> }.into_any()
}

fn preset_choices() -> Vec<Choice> {
    let mut choices = Vec::new();
    for patch in presets::all() {
        choices.push(Choice { location: address::for_preset(&patch.name), label: patch.name });
    }
    choices.push(Choice { location: address::EMPTY.into(), label: "Start from nothing".into() });
    choices
}

/// Stands for what is open when that is neither stored nor a preset.
fn unlisted_choice(location: &str) -> Choice {
    let label = if address::is_link(location) { "From a link" } else { "Not stored" };
    Choice { location: location.into(), label: label.into() }
}
