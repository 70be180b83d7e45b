//! A button with an icon.

use leptos::prelude::*;

/// In the order of `www/icons/tools.svg`.
#[derive(Clone, Copy)]
pub enum Icon {
    Pluck,
    Select,
    Mass,
    Anchor,
    Spring,
    Contact,
    Mallet,
    Plectrum,
    Bow,
    Mic,
    Undo,
    Redo,
    Open,
    Save,
    Share,
    Record,
    Play,
    Plus,
    Minus,
    Fit,
    Cube,
    Grid,
    Copy,
    Bin,
    Slow,
    Close,
}

#[component]
pub fn Button(
    label: &'static str,
    icon: Icon,
    #[prop(into)] on_press: UnsyncCallback<()>,
    /// With `terse`, only the icon shows. With `tight`, that is so on a narrow screen.
    #[prop(optional)]
    class: &'static str,
    /// This makes it a toggle.
    #[prop(optional, into)]
    pressed: Option<Signal<bool>>,
    /// A button that is not enabled is only marked so. It keeps the focus, and can still be pressed.
    #[prop(into, default = true.into())]
    enabled: Signal<bool>,
) -> AnyView {
    view! {
        <button
            type="button"
            class=format!("button glyph {class}")
            title=label
            style=("--icon", (icon as usize).to_string())
            aria-pressed=move || pressed.map(|pressed| pressed.get().to_string())
            aria-disabled=move || (!enabled.get()).to_string()
            on:click=move |_| on_press.run(())
        >
            <span>{label}</span>
        </button>
    }
    .into_any()
}
