//! The markup of choices, sliders and buttons. Each calls `on_set` with the position that the reader gives it.

use std::rc::Rc;

use leptos::prelude::*;

use crate::browser::dom;
use crate::diagram::canvas::Ink;
use crate::diagram::control::{Control, ControlKind, Scale};

fn is_left_out(control: RwSignal<Control>) -> impl Fn() -> bool + Send {
    move || !control.read().is_shown
}

/// `group` is a name that no other choice in the page has.
#[component]
pub fn Choice(
    group: String,
    control: RwSignal<Control>,
    options: Vec<String>,
    on_set: Rc<dyn Fn(usize)>,
) -> impl IntoView {
    let mut radios = Vec::new();
    for (position, option) in options.into_iter().enumerate() {
        let on_set = Rc::clone(&on_set);
        let is_chosen = move || control.read().position == position;
        let radio = view! {
            <label data-chosen=dom::flag(is_chosen)>
                <input
                    type="radio"
                    name=group.clone()
                    prop:checked=is_chosen
                    on:change=move |_| on_set(position)
                />
                {option}
            </label>
        };
        radios.push(radio.into_any());
    }
    view! {
        <div class="choices" role="radiogroup" aria-label=control.get_untracked().label hidden=is_left_out(control)>
            {radios}
        </div>
    }
}

#[component]
pub fn Slider(id: String, control: RwSignal<Control>, ink: Ink, on_set: Rc<dyn Fn(usize)>) -> impl IntoView {
    let text = move |read: fn(&Scale, usize) -> String| {
        move || {
            control.with(|control| match &control.kind {
                ControlKind::Slider(scale) => read(scale, control.position),
                _ => String::new(),
            })
        }
    };
    let is_disabled = move || matches!(&control.read().kind, ControlKind::Slider(scale) if scale.range.start() == scale.range.end());
    view! {
        <div class=format!("slider {}", ink.name()) data-disabled=dom::flag(is_disabled) hidden=is_left_out(control)>
            <label for=id.clone()>{control.get_untracked().label}</label>
            <input
                type="range"
                id=id
                min=text(|scale, _| scale.range.start().to_string())
                max=text(|scale, _| scale.range.end().to_string())
                disabled=is_disabled
                aria-valuetext=text(|scale, _| scale.reading.spoken.clone())
                prop:value=text(|_, position| position.to_string())
                style=("--filled", text(filled_share))
                on:input=move |event| on_set(event_target_value(&event).parse().unwrap_or(0))
            />
            <span aria-hidden="true">{text(|scale, _| scale.reading.shown.clone())}</span>
        </div>
    }
}

/// How much of a slider's track is coloured, as a CSS percentage.
fn filled_share(scale: &Scale, position: usize) -> String {
    let first = scale.range.start();
    let steps = (scale.range.end() - first).max(1);
    format!("{}%", 100 * (position - first) / steps)
}

/// A plain button or a switch. Its label and icon may change, as one action takes another's place.
#[component]
pub fn Button(control: RwSignal<Control>, on_set: Rc<dyn Fn(usize)>) -> impl IntoView {
    let icon = move || match control.read().kind {
        ControlKind::Switch { icon } | ControlKind::Button { icon } => icon.to_owned(),
        _ => String::new(),
    };
    let pressed = move || {
        let control = control.read();
        matches!(control.kind, ControlKind::Switch { .. }).then(|| (control.position == 1).to_string())
    };
    view! {
        <button
            type="button"
            class="button"
            data-icon=icon
            aria-pressed=pressed
            hidden=is_left_out(control)
            on:click=move |_| on_set(1 - control.get_untracked().position)
        >
            {move || control.read().label.to_owned()}
        </button>
    }
}
