//! The panels that show and edit values: those of the selection, and those of the whole instrument.

use leptos::prelude::*;
use sproing_core::builders::ReadyBody;

use super::button::{Button, Icon};
use super::field_group::FieldGroup;
use crate::workbench::fields;
use crate::workbench::state::{Compiler, Document, Editor, Library, Opener};
use crate::workbench::web::storage;

#[component]
pub fn SelectionPanel(document: &'static Document, editor: &'static Editor) -> AnyView {
    let draft = document.draft_signal();
    let is_empty = move || draft.read().selection.is_empty();
    view! {
        <div class="panel selection" role="group" aria-label="Selection" hidden=is_empty>
            <div class="row heading-row">
                <h2>{move || draft.read().describe_selection()}</h2>
                <Button label="Duplicate" icon=Icon::Copy class="terse" on_press=|| editor.duplicate_selection() />
                <Button label="Delete" icon=Icon::Bin on_press=|| editor.delete_selection() />
            </div>
            <FieldGroup label="Masses" fields=fields::mass::ALL document editor />
            <FieldGroup label="Springs" fields=fields::spring::ALL document editor />
            <FieldGroup label="Exciters" fields=fields::exciter::ALL document editor />
            <FieldGroup label="Microphones" fields=fields::mic::ALL document editor />
        </div>
    }
    .into_any()
}

#[component]
pub fn InstrumentPanel(
    document: &'static Document,
    compiler: &'static Compiler,
    library: &'static Library,
    editor: &'static Editor,
    opener: &'static Opener,
) -> AnyView {
    let draft = document.draft_signal();
    let is_off_balance = compiler.is_off_balance();
    let location = library.location();
    view! {
        <div class="panel" role="group" aria-label="Instrument">
            <h2>"Instrument"</h2>
            <FieldGroup fields=fields::instrument::ALL document editor />
            <p class="aside">{move || draft.read().describe_contents()}</p>
            <div hidden=move || !is_off_balance.get()>
                <p class="aside">
                    "The springs pull some masses away from where you put them. The pale shape is where they rest."
                </p>
                <Button label="Move them there" icon=Icon::Fit on_press=|| editor.move_masses_to_rest() />
            </div>
            <div hidden=move || !storage::is_key(&location.read())>
                <Button label="Remove from this browser" icon=Icon::Bin on_press=|| opener.remove_current() />
            </div>
        </div>
    }
    .into_any()
}

#[component]
pub fn PhysicsPanel(document: &'static Document, editor: &'static Editor) -> AnyView {
    view! {
        <details class="panel">
            <summary><h2>"Physics"</h2></summary>
            <FieldGroup fields=fields::instrument::PHYSICS document editor />
        </details>
    }
    .into_any()
}

#[component]
pub fn KeysPanel(document: &'static Document, editor: &'static Editor) -> AnyView {
    view! {
        <details class="panel">
            <summary><h2>"Note and release"</h2></summary>
            <FieldGroup fields=fields::instrument::KEYS document editor />
        </details>
    }
    .into_any()
}

#[component]
pub fn AcousticsPanel(document: &'static Document, editor: &'static Editor) -> AnyView {
    let draft = document.draft_signal();
    let button =
        |(body, label)| view! { <Button label icon=Icon::Plus on_press=move || editor.add_body(body) /> };
    view! {
        <details class="panel">
            <summary><h2>"Room and body"</h2></summary>
            <FieldGroup fields=fields::acoustics::ROOM document editor />
            <p class="aside">"A body rings at its own pitch under every note. Add one, or swap the one that is there:"</p>
            <div class="row bodies" role="group" aria-label="Add a body">{ReadyBody::ALL.into_iter().map(button).collect_view()}</div>
            <FieldGroup fields=fields::acoustics::BODY document editor />
            <p class="aside" hidden=move || draft.read().patch.body.is_some()>
                "Or build one apart from the strings, give it a microphone, select one of its masses and switch on \
                 “A body, under the bridge”."
            </p>
        </details>
    }
    .into_any()
}
