//! The markup of an exhibit: its choices, stage, readouts, sliders and buttons.

use std::rc::Rc;

use leptos::prelude::*;

use super::plan::Kind;
use super::{Action, Control, Stand, handles};
use crate::browser::dom;
use crate::browser::files;

/// `keys` are a piano and its toolbar.
pub fn view(stand: &Rc<Stand>, id: &'static str, keys: Option<[AnyView; 2]>) -> AnyView {
    let (mut choices, mut sliders, mut buttons) = (Vec::new(), Vec::new(), Vec::new());
    for &control in &stand.controls {
        match control.get_untracked().kind {
            Kind::Choice(options) => choices.push(choice(stand, id, control, options)),
            Kind::Slider(ink) => sliders.push(slider(stand, id, control, ink.name())),
            Kind::Switch(_) => buttons.push(button(stand, control, true)),
            Kind::Button(_) => buttons.push(button(stand, control, false)),
        }
    }
    let readout = |(&(label, ink), &value): (&(&'static str, crate::diagram::Ink), &RwSignal<String>)| {
        view! { <div><dt>{label}</dt><dd class=ink.name()>{dom::live(move || value.get())}</dd></div> }
            .into_any()
    };
    let readouts: Vec<AnyView> = stand.plan.readouts.iter().zip(&stand.readouts).map(readout).collect();
    let boxed =
        |class: &'static str, parts: Vec<AnyView>| view! { <div class=class>{parts}</div> }.into_any();
    let news = stand.rig.borrow().news;
    let mut on_stage: Vec<AnyView> =
        (0..stand.grips.len()).map(|handle| handles::view(stand, handle)).collect();
    on_stage.push(view! { <p class="word" role="status">{dom::live(move || news.get())}</p> }.into_any());
    if stand.exhibit.borrow().model_job().is_some() {
        on_stage.push(files::picker(dom::bind(stand, Stand::open)));
    }
    let mut parts = vec![boxed("choosers", choices), boxed("stage", on_stage)];
    if !readouts.is_empty() {
        parts.push(view! { <dl class="readouts">{readouts}</dl> }.into_any());
    }
    if let Some([piano, toolbar]) = keys {
        parts.extend([piano, boxed("buttons", vec![toolbar])]);
    }
    let spoken = stand.announcer.spoken;
    parts.extend([boxed("sliders", sliders), boxed("buttons", buttons)]);
    parts.push(view! { <p class="unseen" role="status">{dom::live(move || spoken.get())}</p> }.into_any());
    parts.into_any()
}

fn choice(
    stand: &Rc<Stand>,
    id: &str,
    control: RwSignal<Control>,
    options: &'static [&'static str],
) -> AnyView {
    let label = control.get_untracked().label;
    let option = |(index, &name): (usize, &&'static str)| {
        let is_chosen = dom::live(move || control.get().position == index);
        let choose = dom::bind(stand, move |stand, _| stand.act(Action::Set(label, index)));
        view! { <label><input type="radio" name=format!("{id} {label}") prop:checked=is_chosen on:change=choose />{name}</label> }.into_any()
    };
    let options: Vec<AnyView> = options.iter().enumerate().map(option).collect();
    view! { <div class="choices" role="radiogroup" aria-label=label>{options}</div> }.into_any()
}

fn slider(stand: &Rc<Stand>, id: &str, control: RwSignal<Control>, ink: &str) -> AnyView {
    let label = control.get_untracked().label;
    let id = format!("{id}-{}", label.replace(' ', "-"));
    let slide = move |stand: &Rc<Stand>, event| {
        stand.act(Action::Set(label, event_target_value(&event).parse().unwrap_or(0)))
    };
    let part = move |read: fn(Control) -> String| dom::live(move || read(control.get()));
    view! {
        <div class=format!("slider {ink}")>
            <label for=id.clone()>{label}</label>
            <input
                type="range"
                id=id
                min=part(|it| it.range.0.to_string())
                max=part(|it| it.range.1.to_string())
                disabled=dom::live(move || control.with(|it| it.range.0 == it.range.1))
                aria-valuetext=part(|it| it.spoken)
                prop:value=part(|it| it.position.to_string())
                style=("--filled", part(|it| format!("{}%", 100 * (it.position - it.range.0) / (it.range.1 - it.range.0).max(1))))
                on:input=dom::bind(stand, slide)
            />
            <span aria-hidden="true">{part(|it| it.shown)}</span>
        </div>
    }
    .into_any()
}

fn button(stand: &Rc<Stand>, control: RwSignal<Control>, stays_down: bool) -> AnyView {
    // Its label may change, as one action takes another's place.
    let press = move |stand: &Rc<Stand>, _| {
        let Control { label, position, .. } = control.get_untracked();
        stand.act(Action::Set(label, 1 - position));
    };
    let icon = move || {
        if let Kind::Switch(icon) | Kind::Button(icon) = control.get().kind {
            icon.to_owned()
        } else {
            String::new()
        }
    };
    view! {
        <button
            type="button"
            class="button"
            data-icon=dom::live(icon)
            aria-pressed=dom::live(move || stays_down.then(|| (control.get().position == 1).to_string()))
            on:click=dom::bind(stand, press)
        >
            {dom::live(move || control.get().label.to_owned())}
        </button>
    }
    .into_any()
}
