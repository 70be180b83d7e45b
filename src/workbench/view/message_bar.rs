//! What came of the last action, and the share link with its code for an iframe.

use leptos::prelude::*;
use web_sys::{FocusEvent, HtmlInputElement};

use super::button::{Button, Icon};
use crate::workbench::state::{Message, Messages};
use crate::workbench::web::page;

#[component]
pub fn MessageBar(messages: &'static Messages) -> AnyView {
    let message = messages.message();
    let link = messages.link();
    // Each kind has an element that is always there, since a screen reader follows only those.
    let status = move || match message.get() {
        Message::Status(text) => text,
        _ => String::new(),
    };
    let error = move || match message.get() {
        Message::Error(text) => text,
        _ => String::new(),
    };
    let kind = move || match message.get() {
        Message::None => "none",
        Message::Status(_) => "status",
        Message::Error(_) => "error",
    };
    let close = || {
        messages.clear();
        messages.hide_link();
        page::focus_board();
    };
    let select_link = |event: FocusEvent| event_target::<HtmlInputElement>(&event).select();
    view! {
        <div class="news" data-kind=kind>
            <p role="status">{status}</p>
            <p class="bad" role="alert">{error}</p>
            <div hidden=move || message.get() == Message::None>
                <Button label="Close" icon=Icon::Close class="terse" on_press=close />
            </div>
            <div class="link" hidden=move || link.read().is_empty()>
                <input
                    type="text"
                    readonly
                    aria-label="Share link"
                    prop:value=move || link.get()
                    on:focus=select_link
                />
                <input
                    type="text"
                    readonly
                    aria-label="Code for an iframe"
                    prop:value=move || iframe_code(&link.get())
                    on:focus=select_link
                />
            </div>
        </div>
    }
    .into_any()
}

/// Embeds what a share link opens, as an instrument to play.
fn iframe_code(link: &str) -> String {
    let address = link.replacen('#', "?embed#", 1);
    format!(
        r#"<iframe src="{address}" title="Sproing instrument" width="720" height="540" allow="autoplay; midi"></iframe>"#
    )
}
