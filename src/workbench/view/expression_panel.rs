//! The panel of macros and routes.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::field_group::FieldGroup;
use crate::workbench::fields::route;
use crate::workbench::model::routing;
use crate::workbench::state::{Document, Editor, Sound};

#[component]
pub fn ExpressionPanel(
    document: &'static Document,
    editor: &'static Editor,
    sound: &'static Sound,
) -> AnyView {
    let draft = document.draft_signal();
    let descriptions =
        Memo::new(move |_| draft.read().patch.routes.iter().map(routing::describe).collect::<Vec<_>>());
    let wanted = RwSignal::new(0_usize);
    // Undoing, or opening another patch, may leave fewer routes.
    let index = Signal::derive(move || wanted.get().min(descriptions.read().len().saturating_sub(1)));

    let options = move || {
        let option = |(number, words): (usize, String)| {
            view! { <option value=number prop:selected=move || index.get() == number>{words}</option> }
        };
        descriptions.get().into_iter().enumerate().map(option).collect_view()
    };
    let unit =
        move || draft.read().patch.routes.get(index.get()).map(|route| routing::explain_amount(route.to));
    let add = move || {
        editor.edit(|draft| routing::add_route(draft.patch_mut()));
        wanted.set(usize::MAX);
    };
    let remove =
        move || _ = editor.edit(|draft| routing::remove_route(draft.patch_mut(), index.get_untracked()));
    let has_routes = Signal::derive(move || !descriptions.read().is_empty());
    let is_learning = RwSignal::new(false);
    let learn = move |number| {
        is_learning.set(false);
        editor.edit(|draft| routing::follow_controller(draft.patch_mut(), index.get_untracked(), number));
    };
    let toggle_learning = move || {
        is_learning.set(!is_learning.get_untracked() && has_routes.get_untracked());
        sound.learn_controller(if is_learning.get_untracked() { Some(Box::new(learn)) } else { None });
    };
    view! {
        <details class="panel">
            <summary><h2>"Expression"</h2></summary>
            <p class="aside">"A route lets the way that you play change the instrument, note by note."</p>
            <select
                aria-label="Route"
                hidden=move || !has_routes.get()
                on:change=move |event| wanted.set(event_target_value(&event).parse().unwrap_or(0))
            >
                {options}
            </select>
            <FieldGroup fields=route::ALL index document editor />
            <p class="aside" hidden=move || !has_routes.get()>{unit}</p>
            <div class="row">
                <Button label="Add a route" icon=Icon::Plus on_press=add />
                <Button label="Remove it" icon=Icon::Bin enabled=has_routes on_press=remove />
                <Button label="MIDI learn" icon=Icon::Record enabled=has_routes pressed=is_learning on_press=toggle_learning />
            </div>
            <p class="aside" role="status">
                {move || if is_learning.get() { "Move a knob or a wheel. If nothing happens, press Connect MIDI." } else { "" }}
            </p>
        </details>
    }
    .into_any()
}

/// A slider for each of the patch's macros.
#[component]
pub fn MacroSliders(document: &'static Document, editor: &'static Editor) -> AnyView {
    let draft = document.draft_signal();
    // The sliders are made again only when the names change, so that one is not replaced while it is dragged.
    let names = Memo::new(move |_| {
        draft.read().patch.macros.iter().map(|knob| knob.name.clone()).collect::<Vec<_>>()
    });
    let parts = StoredValue::new_local((document, editor));
    let slider = move |(index, name): (usize, String)| {
        let (document, editor) = parts.get_value();
        view! { <FieldGroup fields=&[route::MACRO_VALUE] index name document editor /> }
    };
    (move || names.get().into_iter().enumerate().map(slider).collect_view()).into_any()
}
