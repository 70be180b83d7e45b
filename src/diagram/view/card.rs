//! The rows of a diagram's card, from top to bottom.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlElement;

use super::controls::{Button, Choice, Slider};
use super::diagram_view::{ControlTarget, DiagramView};
use super::stage::{Stage, Status};
use crate::browser::dom;
use crate::diagram::canvas::Ink;
use crate::diagram::control::ControlKind;
use crate::diagram::step::Layer;
use crate::input;

/// `figure` is the element that the card will fill.
#[component]
pub fn Card(diagram: Rc<DiagramView>, figure: HtmlElement) -> impl IntoView {
    let ControlRows { choices, sliders, mut buttons, tools } = ControlRows::of(&diagram);
    let layers = diagram.following.layers;
    let layer = |layer: Layer, content: AnyView| {
        view! { <div class="layer" hidden=move || !layers.get().has(layer)>{content}</div> }.into_any()
    };

    let mut rows = vec![
        row("choosers", choices),
        view! { <Stage diagram=Rc::clone(&diagram) /> }.into_any(),
        view! { <Status class="word" text=diagram.notice /> }.into_any(),
    ];
    if !diagram.readouts.is_empty() {
        rows.push(layer(Layer::Readouts, view! { <Readouts diagram=Rc::clone(&diagram) /> }.into_any()));
    }
    if let (Some(instrument), Some(piano)) = (diagram.instrument, diagram.spec.piano) {
        let piano = input::piano(&diagram.input, instrument, &figure, RwSignal::new(piano.range));
        rows.push(layer(Layer::Piano, piano.into_any()));
        buttons.push(layer(Layer::Toolbar, input::toolbar(&diagram.input).into_any()));
    }
    rows.push(row("sliders", sliders));
    buttons.push(row("footer", tools));
    rows.push(row("buttons", buttons));
    let key_help = diagram.key_help;
    rows.push(view! { <p class="key-help" aria-hidden="true">{move || key_help.get()}</p> }.into_any());
    rows.push(view! { <Status class="unseen" text=diagram.announcer.spoken /> }.into_any());
    rows
}

fn row(class: &'static str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class>{children}</div> }.into_any()
}

/// The markup of the controls, sorted by the row that each belongs in.
#[derive(Default)]
struct ControlRows {
    choices: Vec<AnyView>,
    sliders: Vec<AnyView>,
    buttons: Vec<AnyView>,
    /// The buttons that every diagram has at every step.
    tools: Vec<AnyView>,
}

impl ControlRows {
    fn of(diagram: &Rc<DiagramView>) -> Self {
        let mut rows = Self::default();
        for &(target, control) in &diagram.controls {
            let on_set: Rc<dyn Fn(usize)> =
                dom::bind(diagram, move |diagram, position| diagram.set(target, position)).into();
            match control.get_untracked().kind {
                ControlKind::Choice { options } => {
                    let group = format!("{}-{}", diagram.lesson_id, control.get_untracked().label);
                    rows.choices.push(view! { <Choice group control options on_set /> }.into_any());
                }
                ControlKind::Slider(scale) => {
                    let id = format!("{}-slider-{}", diagram.lesson_id, rows.sliders.len());
                    rows.sliders.push(view! { <Slider id control ink=scale.ink on_set /> }.into_any());
                }
                ControlKind::Switch { .. } | ControlKind::Button { .. } => {
                    let row = match target {
                        ControlTarget::Diagram(_) | ControlTarget::SlowMotion => &mut rows.buttons,
                        _ => &mut rows.tools,
                    };
                    row.push(view! { <Button control on_set /> }.into_any());
                }
            }
        }
        rows
    }
}

#[component]
fn Readouts(diagram: Rc<DiagramView>) -> impl IntoView {
    let mut readouts = Vec::new();
    for (&(label, ink), &value) in diagram.spec.readouts.iter().zip(&diagram.readouts) {
        readouts.push(view! { <Readout label ink value /> }.into_any());
    }
    view! { <dl class="readouts">{readouts}</dl> }
}

#[component]
fn Readout(label: &'static str, ink: Ink, value: RwSignal<String>) -> impl IntoView {
    view! {
        <div>
            <dt>{label}</dt>
            <dd class=ink.name()>{move || value.get()}</dd>
        </div>
    }
}
