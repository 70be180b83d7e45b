//! Fields as rows of inputs.

use leptos::prelude::*;

use super::entry::{ChoiceEntry, Entry, InputKind};
use crate::workbench::fields::{Control, Field, Reading};
use crate::workbench::model::UndoStep;
use crate::workbench::state::{Document, Editor};

/// Shows those of the fields that apply. It is hidden if none does.
#[component]
pub fn FieldGroup(
    #[prop(optional)] label: Option<&'static str>,
    fields: &'static [Field],
    /// Which route or macro they are about. Without it they are the selection's, or the whole patch's.
    #[prop(optional, into)]
    index: Option<Signal<usize>>,
    /// Replaces the label of a lone field.
    #[prop(optional)]
    name: Option<String>,
    document: &'static Document,
    editor: &'static Editor,
) -> AnyView {
    let draft = document.draft_signal();
    let read = move |field: &Field| match index {
        Some(index) => field.read_at(&draft.read().patch, index.get()),
        None => field.read(&draft.read()),
    };
    let readings: Vec<_> = fields.iter().map(|field| Memo::new(move |_| read(field))).collect();
    let row = |(field, &reading): (&'static Field, _)| {
        let label = name.clone().unwrap_or_else(|| field.label.into());
        let on_change = move |typed: String, step: UndoStep| {
            editor.set_field(field, index.map(|index| index.get_untracked()), &typed, step);
        };
        view! { <FieldEntry label field reading on_change /> }
    };
    let rows = fields.iter().zip(&readings).map(row).collect_view();
    let is_hidden = move || readings.iter().all(|reading| reading.read().is_none());
    view! {
        <div class="entries" role=label.and(Some("group")) aria-label=label hidden=is_hidden>{rows}</div>
    }
    .into_any()
}

#[component]
fn FieldEntry(
    label: String,
    field: &'static Field,
    reading: Memo<Option<Reading>>,
    #[prop(into)] on_change: UnsyncCallback<(String, UndoStep)>,
) -> AnyView {
    // A memo tells the input only of a real change, so that no other edit wipes what is being typed.
    let value = Memo::new(move |_| match &*reading.read() {
        // A slider cannot be blank, so it shows the first of mixed values.
        Some(Reading { text, is_mixed }) if !is_mixed || field.control == Control::Slider => text.clone(),
        _ => String::new(),
    });
    let placeholder = Signal::derive(move || match *reading.read() {
        Some(Reading { is_mixed: true, .. }) => "mixed".to_owned(),
        _ => field.control.blank_meaning().unwrap_or_default().to_owned(),
    });
    let input = |kind| {
        view! { <Entry label kind unit=field.control.unit() help=field.help() value placeholder on_change /> }
            .into_any()
    };
    let entry = match field.control {
        Control::Number(_) | Control::Text => input(InputKind::Text),
        Control::Slider => input(InputKind::Slider),
        Control::Switch => input(InputKind::Switch),
        Control::Choice(options) => {
            view! { <ChoiceEntry label=field.label options value on_change /> }.into_any()
        }
    };
    view! { <div hidden=move || reading.read().is_none()>{entry}</div> }.into_any()
}
