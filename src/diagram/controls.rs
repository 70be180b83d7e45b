//! The markup of a diagram: its stage, readouts, sliders, piano and buttons.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlElement;

use super::{Diagram, handles};
use crate::browser::dom;
use crate::input;

pub fn view(diagram: &Rc<Diagram>, id: &'static str, figure: &HtmlElement) -> AnyView {
    let (spec, spoken) = (&diagram.spec, diagram.announcer.spoken);
    let readout = |(&(label, ink), &value): (&(&'static str, super::Ink), &RwSignal<String>)| {
        view! { <div><dt>{label}</dt><dd class=ink.name()>{dom::live(move || value.get())}</dd></div> }
            .into_any()
    };
    let mut parts = Vec::new();
    if spec.patches.len() > 1 {
        let choices: Vec<_> = (0..spec.patches.len()).map(|index| choice(diagram, id, index)).collect();
        parts.push(
            view! { <div class="choices" role="radiogroup" aria-label="Instrument">{choices}</div> }
                .into_any(),
        );
    }
    let panels = diagram.panels.iter().enumerate().map(|(index, panel)| panel.view(index).into_any());
    let handles = (0..spec.handles.len()).map(|index| handles::view(diagram, index).into_any());
    parts.push(view! { <div class="stage">{panels.chain(handles).collect::<Vec<_>>()}</div> }.into_any());
    if !spec.readouts.is_empty() {
        let readouts: Vec<_> = spec.readouts.iter().zip(&diagram.readouts).map(readout).collect();
        parts.push(view! { <dl class="readouts">{readouts}</dl> }.into_any());
    }
    if !spec.sliders.is_empty() {
        let sliders: Vec<_> = (0..spec.sliders.len()).map(|index| slider(diagram, id, index)).collect();
        parts.push(view! { <div class="sliders">{sliders}</div> }.into_any());
    }

    let mut buttons = Vec::new();
    if let Some(&instrument) = diagram.instrument.get() {
        parts.push(input::piano(&diagram.input, instrument, figure).into_any());
        buttons.push(input::toolbar(&diagram.input).into_any());
    }
    if spec.strike {
        buttons.push(button(diagram, "Strike", "strike", None, Diagram::strike));
    }
    if spec.slow_hz.is_some() {
        buttons.push(button(diagram, "Slow motion", "slow", Some(diagram.slow), Diagram::toggle_slow_motion));
    }
    buttons.push(button(diagram, "Reset", "reset", None, Diagram::reset));
    parts.push(view! { <div class="buttons">{buttons}</div> }.into_any());
    parts.push(view! { <p class="unseen" role="status">{dom::live(move || spoken.get())}</p> }.into_any());
    parts.into_any()
}

fn button(
    diagram: &Rc<Diagram>,
    label: &'static str,
    icon: &'static str,
    pressed: Option<RwSignal<bool>>,
    action: fn(&Diagram),
) -> AnyView {
    view! {
        <button
            type="button"
            class="button"
            data-icon=icon
            aria-pressed=dom::live(move || pressed.map(|pressed| pressed.get().to_string()))
            on:click=dom::bind(diagram, move |diagram, _| action(diagram))
        >
            {label}
        </button>
    }
    .into_any()
}

fn slider(diagram: &Rc<Diagram>, id: &str, index: usize) -> AnyView {
    let (slider, position, id) =
        (diagram.spec.sliders[index], diagram.positions[index], format!("{id}-slider-{index}"));
    let slide = move |diagram: &Rc<Diagram>, event| {
        diagram.slide(index, event_target_value(&event).parse().unwrap_or(0))
    };
    view! {
        <div class=format!("slider {}", slider.ink.name())>
            <label for=id.clone()>{slider.label}</label>
            <input
                type="range"
                id=id
                min="0"
                max=slider.last.to_string()
                aria-valuetext=dom::live(move || slider.spoken(position.get()))
                prop:value=dom::live(move || position.get().to_string())
                style=("--filled", dom::live(move || format!("{}%", 100 * u32::from(position.get()) / u32::from(slider.last))))
                on:input=dom::bind(diagram, slide)
            />
            <span aria-hidden="true">{dom::live(move || slider.shown(position.get()))}</span>
        </div>
    }
    .into_any()
}

fn choice(diagram: &Rc<Diagram>, id: &'static str, index: usize) -> AnyView {
    let chosen = diagram.choice;
    view! {
        <label>
            <input
                type="radio"
                name=id
                prop:checked=dom::live(move || chosen.get() == index)
                on:change=dom::bind(diagram, move |diagram, _| diagram.choose(index))
            />
            {diagram.spec.patches[index].name.clone()}
        </label>
    }
    .into_any()
}
