//! The presets as pictures, each with a phrase to hear it by.

use leptos::html::Dialog;
use leptos::prelude::*;
use sproing_core::presets;

use super::button::{Button, Icon};
use crate::browser::dom;
use crate::workbench::state::{Library, Music, Opener};
use crate::workbench::web::address;

#[component]
pub fn Gallery(library: &'static Library, opener: &'static Opener) -> AnyView {
    let dialog = NodeRef::<Dialog>::new();
    let is_open = RwSignal::new(false);
    let open = move || {
        is_open.set(true);
        if let Some(dialog) = dialog.get_untracked() {
            _ = dialog.show_modal();
        }
    };
    let close = move || {
        if let Some(dialog) = dialog.get_untracked() {
            dialog.close();
        }
    };
    let parts = StoredValue::new_local((library, opener));
    // The pictures are fetched only once they are wanted.
    let cards = move || {
        let (library, opener) = parts.get_value();
        let card = |name| view! { <Card name library opener on_choose=close /> };
        is_open.get().then(|| presets::names().map(card).collect_view())
    };
    view! {
        <Button label="Gallery" icon=Icon::Grid on_press=open />
        <dialog class="gallery" aria-label="Gallery" node_ref=dialog>
            <div class="row spread">
                <h2>"Choose an instrument"</h2>
                <Button label="Close the gallery" icon=Icon::Close class="terse" on_press=close />
            </div>
            <ul>{cards}</ul>
        </dialog>
    }
    .into_any()
}

#[component]
fn Card(
    name: &'static str,
    library: &'static Library,
    opener: &'static Opener,
    #[prop(into)] on_choose: UnsyncCallback<()>,
) -> AnyView {
    let location = library.location();
    let is_chosen = move || *location.read() == address::for_preset(name);
    let title = name[..1].to_uppercase() + &name[1..].replace('-', " ");
    let picture = format!("{}#{name}", dom::address("presets").unwrap_or_default());
    let choose = move |_| {
        opener.open_location(&address::for_preset(name));
        on_choose.run(());
    };
    let hear = move |_| {
        opener.open_location(&address::for_preset(name));
        opener.song.play(Music::Phrase);
    };
    let hear_label = format!("Hear {title}");
    view! {
        <li>
            <button type="button" class="preset" aria-current=dom::flag(is_chosen) on:click=choose>
                <img src=picture alt="" width="144" height="96" />
                {title}
            </button>
            <button type="button" class="button" data-icon="play" aria-label=hear_label on:click=hear />
        </li>
    }
    .into_any()
}
