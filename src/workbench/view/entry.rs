//! A labelled input: a text box, a slider, a switch or a list.

use leptos::prelude::*;
use web_sys::Event;

use crate::workbench::model::UndoStep;

#[derive(Clone, Copy, PartialEq)]
pub enum InputKind {
    Text,
    /// From 0 to 100 percent.
    Slider,
    /// Its value is "true" or "false".
    Switch,
}

impl InputKind {
    fn html_type(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Slider => "range",
            Self::Switch => "checkbox",
        }
    }

    fn value_in(self, event: &Event) -> String {
        match self {
            Self::Text | Self::Slider => event_target_value(event),
            Self::Switch => event_target_checked(event).to_string(),
        }
    }
}

#[component]
pub fn Entry(
    #[prop(into)] label: String,
    kind: InputKind,
    #[prop(optional)] unit: &'static str,
    #[prop(into)] value: Signal<String>,
    #[prop(optional, into)] placeholder: Signal<String>,
    #[prop(optional_no_strip)] help: Option<&'static str>,
    /// This is given what was entered, and whether more of the same gesture may follow.
    #[prop(into)]
    on_change: UnsyncCallback<(String, UndoStep)>,
) -> AnyView {
    let is_slider = kind == InputKind::Slider;
    // A refused entry leaves the value as it was, so the input needs another reason to show that again.
    let entered = Trigger::new();
    let shown = move || {
        entered.track();
        value.get()
    };
    let on_slide = move |event: Event| {
        if is_slider {
            on_change.run((kind.value_in(&event), UndoStep::Gesture));
        }
    };
    let on_enter = move |event: Event| {
        on_change.run((kind.value_in(&event), UndoStep::Single));
        entered.notify();
    };
    let percentage = move || is_slider.then(|| format!("{}%", value.get()));
    let spoken_label = if unit.is_empty() { label.clone() } else { format!("{label} ({unit})") };

    view! {
        <label class=format!("entry {}", kind.html_type()) class:unitless=unit.is_empty()>
            <span>{label}</span>
            <input
                type=kind.html_type()
                role=(kind == InputKind::Switch).then_some("switch")
                aria-label=spoken_label
                autocomplete="off"
                spellcheck="false"
                aria-valuetext=move || is_slider.then(|| format!("{} percent", value.get()))
                placeholder=move || placeholder.get()
                prop:value=shown
                data-shown=move || value.get()
                prop:checked=move || shown() == "true"
                style=("--filled", move || percentage().unwrap_or_default())
                on:input=on_slide
                on:change=on_enter
            />
            <i aria-hidden="true">{move || percentage().unwrap_or_else(|| unit.to_owned())}</i>
            {help.map(|help| view! { <small>{help}</small> })}
        </label>
    }
    .into_any()
}

#[component]
pub fn ChoiceEntry(
    label: &'static str,
    options: &'static [&'static str],
    /// Empty if the selection has several values.
    #[prop(into)]
    value: Signal<String>,
    #[prop(into)] on_change: UnsyncCallback<(String, UndoStep)>,
) -> AnyView {
    let entered = Trigger::new();
    let shown = move || {
        entered.track();
        value.get()
    };
    let on_choose = move |event: Event| {
        on_change.run((event_target_value(&event), UndoStep::Single));
        entered.notify();
    };
    let option =
        |&name: &&'static str| view! { <option prop:selected=move || shown() == name>{name}</option> };
    view! {
        <label class="entry choice">
            <span>{label}</span>
            <select aria-label=label on:change=on_choose>
                <option hidden disabled prop:selected=move || shown().is_empty()>"mixed"</option>
                {options.iter().map(option).collect_view()}
            </select>
        </label>
    }
    .into_any()
}
