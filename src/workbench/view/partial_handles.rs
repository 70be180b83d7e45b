//! Handles over the spectrum, one for each partial of a bead string.

use leptos::prelude::*;
use web_sys::{HtmlElement, KeyboardEvent, PointerEvent};

use crate::format;
use crate::workbench::drawing::Meters;
use crate::workbench::model::UndoStep;
use crate::workbench::state::Partials;

/// Higher ones lie too close together to be told apart.
const MOST_PARTIALS: usize = 8;
/// How far an arrow key moves a partial, and how far with Shift.
const KEY_CENTS: [f64; 2] = [25.0, 5.0];
/// A dragged partial settles on a whole multiple of the note that is within this share of it.
const SNAP_SHARE: f64 = 0.012;

#[component]
pub fn PartialHandles(partials: &'static Partials, meters: &'static Meters) -> AnyView {
    (1..MOST_PARTIALS)
        .map(|partial| view! { <PartialHandle partial partials meters /> })
        .collect_view()
        .into_any()
}

#[component]
fn PartialHandle(partial: usize, partials: &'static Partials, meters: &'static Meters) -> AnyView {
    let (ratios, ruler) = (partials.ratios(), meters.ruler());
    let ratio = move || ratios.read().get(partial).copied().unwrap_or(f64::NAN);
    let left = move || ruler.get().note + ruler.get().per_octave * ratio().log2();
    let words = move || format!("×{}", format::number(ratio(), 2));
    // Where the pointer came down, and the ratio then.
    let start = RwSignal::new(None::<(i32, f64)>);

    let take = move |event: PointerEvent| {
        _ = event_target::<HtmlElement>(&event).set_pointer_capture(event.pointer_id());
        start.set(Some((event.client_x(), untrack(ratio))));
    };
    let drag = move |event: PointerEvent| {
        let Some((x, from)) = start.get_untracked() else { return };
        let wanted = from * (f64::from(event.client_x() - x) / ruler.get_untracked().per_octave).exp2();
        let is_near_whole = (wanted / wanted.round() - 1.0).abs() < SNAP_SHARE;
        partials.retune(partial, if is_near_whole { wanted.round() } else { wanted }, UndoStep::Gesture);
    };
    let release = move |_: PointerEvent| {
        start.set(None);
        partials.end_drag();
    };
    let press = move |event: KeyboardEvent| {
        let sign = match event.key().as_str() {
            "ArrowRight" | "ArrowUp" => 1.0,
            "ArrowLeft" | "ArrowDown" => -1.0,
            _ => return,
        };
        event.prevent_default();
        let cents = sign * KEY_CENTS[usize::from(event.shift_key())];
        partials.retune(partial, untrack(ratio) * (cents / 1200.0).exp2(), UndoStep::Single);
    };
    let is_shown = move || (0.0..ruler.get().end).contains(&left());
    view! {
        <div
            class="partial"
            role="slider"
            tabindex="0"
            title="Drag to retune this partial"
            aria-label=format!("Partial {}", partial + 1)
            aria-valuemin="1"
            aria-valuemax="100"
            aria-valuenow=move || format::number(ratio(), 3)
            aria-valuetext=words
            data-ratio=words
            hidden=move || !is_shown()
            style=("left", move || format!("{}px", left().round() as i32))
            on:pointerdown=take
            on:pointermove=drag
            on:lostpointercapture=release
            on:keydown=press
        />
    }
    .into_any()
}
