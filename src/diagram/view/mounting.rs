//! Puts a diagram into its lesson's figure.

use std::rc::Rc;

use leptos::prelude::*;

use super::card::Card;
use super::diagram_view::DiagramView;
use super::{export, focus, following, gestures, key_pressure, port};
use crate::audio::Audio;
use crate::browser::dom;
use crate::diagram::erased::AnyDiagram;
use crate::input::Input;

/// Does nothing if the page has no such lesson. `slot` is a number that no other diagram in the page has.
pub fn mount(
    lesson_id: &'static str,
    new_diagram: &dyn Fn() -> Box<dyn AnyDiagram>,
    slot: u32,
    audio: &Rc<Audio>,
    input: &Rc<Input>,
) {
    let Some(figure) = dom::find(&format!("#{lesson_id} .diagram")) else { return };
    let Some(diagram) = DiagramView::new(lesson_id, new_diagram(), slot, audio, input) else { return };

    // These buttons are in the page already, and keep their listeners.
    let stepper = dom::child(&figure, ".stepper");
    let more = dom::child(&figure, ".more");
    dom::mount(
        figure.clone(),
        view! { <Card diagram=Rc::clone(&diagram) figure=figure.clone() /> }.into_any(),
    );
    let canvas = &diagram.surface.canvas;
    _ = canvas.set_attribute("role", "img");
    _ = canvas.set_attribute("data-away", "");
    _ = canvas.set_attribute("aria-label", diagram.spec.description);
    if let Some(stage) = dom::child(&figure, ".stage") {
        _ = stage.prepend_with_node_1(canvas);
    }
    if let Some(tools) = dom::child(&figure, ".footer") {
        if let Some(stepper) = stepper {
            _ = tools.prepend_with_node_1(&stepper);
        }
        if let Some(more) = more {
            _ = tools.append_child(&more);
        }
    }

    gestures::listen(&diagram);
    focus::listen(&figure, diagram.key_help);
    export::connect(&diagram);
    if diagram.spec.piano.is_some_and(|piano| piano.senses_pressure) {
        key_pressure::listen(&diagram, &figure);
    }
    diagram.start();
    following::listen(&diagram, &figure);
    port::attach(&diagram, &figure);
    dom::on_view(&figure, dom::bind(&diagram, |diagram, share| diagram.set_share_in_view(share)));
}
