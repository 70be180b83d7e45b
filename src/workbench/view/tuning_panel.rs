//! The panel of concert pitch and scales.

use leptos::prelude::*;
use sproing_core::Tuning;
use sproing_core::excerpt::excerpt;
use sproing_files::count;

use super::button::{Button, Icon};
use super::field_group::FieldGroup;
use super::file_bar::show_file_picker;
use crate::workbench::fields;
use crate::workbench::state::{Document, Editor};

#[component]
pub fn TuningPanel(document: &'static Document, editor: &'static Editor) -> AnyView {
    let draft = document.draft_signal();
    let has_tuning = Signal::derive(move || draft.read().patch.tuning.is_some());
    let reset = move || _ = editor.edit(|draft| draft.patch_mut().tuning = None);
    view! {
        <details class="panel">
            <summary><h2>"Tuning"</h2></summary>
            <FieldGroup fields=fields::instrument::TUNING document editor />
            <p class="aside">{move || describe(&draft.read().patch.tuning.clone().unwrap_or_default())}</p>
            <div class="row">
                <Button label="Open .scl or .kbm" icon=Icon::Open on_press=show_file_picker />
                <Button label="Usual tuning" icon=Icon::Undo enabled=has_tuning on_press=reset />
            </div>
        </details>
    }
    .into_any()
}

fn describe(tuning: &Tuning) -> String {
    let scale = if tuning.scale.is_empty() {
        "Equal temperament".into()
    } else {
        format!("“{}”, a scale of {}", excerpt(&tuning.name), count(tuning.scale.len(), "note"))
    };
    if tuning.keys.is_empty() { format!("{scale}.") } else { format!("{scale}, laid out by a keyboard map.") }
}
