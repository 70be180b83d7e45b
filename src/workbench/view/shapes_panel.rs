//! The panel of generators.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::entry::{Entry, InputKind};
use crate::workbench::model::{UndoStep, shapes};
use crate::workbench::state::Editor;

#[component]
pub fn ShapesPanel(editor: &'static Editor) -> AnyView {
    let size = RwSignal::new("6".to_owned());
    let tension = RwSignal::new("50".to_owned());
    let set_size = move |typed: String, _: UndoStep| size.set(typed);
    let set_tension = move |typed: String, _: UndoStep| tension.set(typed);
    let is_joined = RwSignal::new("false".to_owned());
    let set_joined = move |typed: String, _: UndoStep| is_joined.set(typed);
    let button = |shape| {
        let add = move || {
            editor.add_shape(
                shape,
                &size.get_untracked(),
                &tension.get_untracked(),
                is_joined.get_untracked() == "true",
            )
        };
        view! { <Button label=shapes::name(shape) icon=Icon::Plus on_press=add /> }
    };
    view! {
        <div class="panel" role="group" aria-label="Add a shape">
            <h2>"Add a shape"</h2>
            <div class="entries">
                <Entry label="Size" kind=InputKind::Text value=size on_change=set_size />
                <Entry label="Tension" kind=InputKind::Text unit="%" value=tension on_change=set_tension />
                <Entry label="Join it to what is there" kind=InputKind::Switch value=is_joined on_change=set_joined />
            </div>
            <div class="row shapes">{shapes::ALL.into_iter().map(button).collect_view()}</div>
        </div>
    }
    .into_any()
}
