//! Serves whoever works a diagram by keyboard: brings all of it into view, and shows which keys do what.

use leptos::prelude::*;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent, ScrollIntoViewOptions, ScrollLogicalPosition};

use crate::browser::dom;

/// `help` is given the `data-keys` of whatever has the keyboard's focus, and is otherwise empty.
pub fn listen(figure: &HtmlElement, help: RwSignal<String>) {
    let figure_to_show = figure.clone();
    dom::listen(figure, "focusin", move |event: Event| {
        if dom::aimed_within(&event, ":focus-visible").is_some() {
            assist(&figure_to_show, help, &event);
        }
    });
    // A click gives the focus too, and the keyboard may take over from there.
    let figure_to_show = figure.clone();
    dom::listen(figure, "keydown", move |event: KeyboardEvent| {
        if dom::aimed_within(&event, "[data-keys]").is_some() && event.key().starts_with("Arrow") {
            assist(&figure_to_show, help, &event);
        }
    });
    for name in ["focusout", "pointerdown"] {
        dom::listen(figure, name, move |_: Event| dom::show(help, String::new()));
    }
}

fn assist(figure: &HtmlElement, help: RwSignal<String>, event: &Event) {
    let keys = dom::aimed_within(event, "[data-keys]").and_then(|owner| owner.get_attribute("data-keys"));
    dom::show(help, keys.unwrap_or_default());
    bring_into_view(figure);
    // In a window too short for the figure, what is being worked comes first. A handle may go anywhere on its stage.
    if let Some(focused) = dom::aimed_within(event, ".stage").or_else(|| dom::aimed_within(event, ":focus")) {
        bring_into_view(&focused);
    }
}

fn bring_into_view(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}
