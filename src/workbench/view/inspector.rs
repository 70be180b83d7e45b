//! The panels that show and edit values: those of the selection, and those of the whole instrument.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::entry::{Entry, InputKind};
use crate::workbench::fields::{self, Control, Field, Reading};
use crate::workbench::model::UndoStep;
use crate::workbench::state::{Compiler, Document, Editor, Library, Opener};
use crate::workbench::web::storage;

#[component]
pub fn SelectionPanel(document: &'static Document, editor: &'static Editor) -> AnyView {
    let draft = document.draft_signal();
    let is_empty = move || draft.read().selection.is_empty();
    view! {
        <div class="panel selection" role="group" aria-label="Selection" hidden=is_empty>
            <h2>{move || draft.read().describe_selection()}</h2>
            <div class="row">
                <Button label="Duplicate" icon=Icon::Copy on_press=|| editor.duplicate_selection() />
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

/// Shows those of the fields that apply to the selection. It is hidden if none does.
#[component]
fn FieldGroup(
    #[prop(optional)] label: Option<&'static str>,
    fields: &'static [Field],
    document: &'static Document,
    editor: &'static Editor,
) -> AnyView {
    let draft = document.draft_signal();
    let readings: Vec<_> = fields.iter().map(|field| Memo::new(move |_| field.read(&draft.read()))).collect();
    let row = |(field, &reading)| view! { <FieldEntry field reading editor /> };
    let rows = fields.iter().zip(&readings).map(row).collect_view();
    let is_hidden = move || readings.iter().all(|reading| reading.read().is_none());
    view! {
        <div class="entries" role=label.and(Some("group")) aria-label=label hidden=is_hidden>{rows}</div>
    }
    .into_any()
}

#[component]
fn FieldEntry(field: &'static Field, reading: Memo<Option<Reading>>, editor: &'static Editor) -> AnyView {
    let kind = match field.control {
        Control::Number(_) | Control::Text => InputKind::Text,
        Control::Slider => InputKind::Slider,
        Control::Switch => InputKind::Switch,
    };
    // A memo tells the input only of a real change, so that no other edit wipes what is being typed.
    let value = Memo::new(move |_| match &*reading.read() {
        // A slider cannot be blank, so it shows the first of mixed values.
        Some(Reading { text, is_mixed }) if !is_mixed || kind == InputKind::Slider => text.clone(),
        _ => String::new(),
    });
    let placeholder = Signal::derive(move || match *reading.read() {
        Some(Reading { is_mixed: true, .. }) => "mixed".to_owned(),
        _ => field.control.blank_meaning().unwrap_or_default().to_owned(),
    });
    let on_change = |typed: String, step: UndoStep| editor.set_field(field, &typed, step);
    view! {
        <div hidden=move || reading.read().is_none()>
            <Entry label=field.label kind unit=field.control.unit() value placeholder on_change />
        </div>
    }
    .into_any()
}
