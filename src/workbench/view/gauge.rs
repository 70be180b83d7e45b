//! Small indicators of how much, and how long.

use leptos::prelude::*;

use crate::workbench::model::wording::minutes_and_seconds;

/// A bar that fills. `role` is ARIA's `meter` or `progressbar`.
#[component]
pub fn Gauge(role: &'static str, label: &'static str, #[prop(into)] percent: Signal<u32>) -> AnyView {
    view! {
        <div
            class="gauge"
            role=role
            aria-label=label
            aria-valuenow=move || percent.get().min(100).to_string()
            style=("--filled", move || format!("{}%", percent.get()))
        />
    }
    .into_any()
}

/// It is hidden while `percent_done` is `None`.
#[component]
pub fn ProgressBar(label: &'static str, percent_done: ReadSignal<Option<u32>>) -> AnyView {
    let percent = Signal::derive(move || percent_done.get().unwrap_or(0));
    view! {
        <div hidden=move || percent_done.get().is_none()>
            <Gauge role="progressbar" label percent />
        </div>
    }
    .into_any()
}

/// It is empty while `seconds` is `None`.
#[component]
pub fn Clock(#[prop(into)] seconds: Signal<Option<u32>>) -> AnyView {
    let time = move || seconds.get().map(minutes_and_seconds).unwrap_or_default();
    view! { <p class="clock" role="timer">{time}</p> }.into_any()
}
