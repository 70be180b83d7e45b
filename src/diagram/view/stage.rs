//! The elements that lie over and under the canvas: voices' panels and handles.

use std::rc::Rc;

use glam::Vec2;
use leptos::prelude::*;

use super::diagram_view::DiagramView;
use super::gestures;
use super::handle_state::HandleState;
use crate::browser::dom;
use crate::diagram::canvas::Rect;
use crate::diagram::voice_heading::VoiceHeading;
use crate::format;

/// No hint reaches further than this from the middle of its handle.
const HINT_REACH_PIXELS: f32 = 60.0;

/// The canvas itself is put in when the diagram is mounted.
#[component]
pub fn Stage(diagram: Rc<DiagramView>) -> impl IntoView {
    let mut children = Vec::new();
    for (voice, &heading) in diagram.voice_headings.iter().enumerate() {
        children.push(view! { <VoicePanel voice heading /> }.into_any());
    }
    for index in 0..diagram.handles.len() {
        children.push(view! { <HandleElement diagram=Rc::clone(&diagram) index /> }.into_any());
    }
    let class = if diagram.voice_headings.is_empty() { "stage" } else { "stage with-voices" };
    view! { <div class=class>{children}</div> }
}

/// Text that a screen reader speaks when it changes.
#[component]
pub fn Status(class: &'static str, text: RwSignal<String>) -> impl IntoView {
    view! { <p class=class role="status">{move || text.get()}</p> }
}

#[component]
fn HandleElement(diagram: Rc<DiagramView>, index: usize) -> impl IntoView {
    let HandleState { handle, shown_at, held_at, .. } = diagram.handles[index];
    let layers = diagram.following.layers;
    let is_left_out =
        move || !handle.layers.is_empty() && !handle.layers.iter().any(|&it| layers.get().has(it));
    view! {
        <div
            class="handle"
            role="button"
            tabindex="0"
            hidden=is_left_out
            data-handle=handle.kind.name()
            data-placed=dom::flag(move || shown_at.get() != Vec2::ZERO)
            data-hint=hint(&diagram, index)
            data-held=dom::flag(move || held_at.get().is_some())
            data-keys=handle.keys()
            aria-label=handle.label
            aria-describedby=handle.help_id()
            style:translate=move || dom::pixels(shown_at.get().to_array())
            style=("--from-left", move || dom::pixels([shown_at.get().x.min(HINT_REACH_PIXELS)]))
            on:pointerdown=dom::bind(&diagram, move |diagram, event| gestures::press_handle(diagram, index, &event))
            on:keydown=dom::bind(&diagram, move |diagram, event| gestures::key_down(diagram, index, &event))
            on:blur=dom::bind(&diagram, move |diagram, _| gestures::lost_focus(diagram, index))
            on:click=dom::bind(&diagram, move |diagram, event| gestures::clicked(diagram, index, &event))
            on:contextmenu=|event| event.prevent_default()
        />
    }
}

/// A handle's hint while it is due. Hints show one at a time, in the order of the handles. A fixed handle's
/// goes when that handle is used, and a roving handle's when anything in the diagram is.
fn hint(diagram: &DiagramView, index: usize) -> impl Fn() -> Option<String> + Send + use<> {
    let state = &diagram.handles[index];
    let hint = state.handle.hint;
    let is_done = if state.is_roving() { diagram.is_used } else { state.is_used };
    let earlier = diagram.handles[..index].iter().filter(|other| other.handle.hint.is_some());
    let earlier_are_used: Vec<RwSignal<bool>> = earlier.map(|other| other.is_used).collect();
    move || {
        let is_due = !is_done.get() && earlier_are_used.iter().all(|is_used| is_used.get());
        if is_due { hint.map(String::from) } else { None }
    }
}

#[component]
fn VoicePanel(voice: usize, heading: RwSignal<VoiceHeading>) -> impl IntoView {
    let state = move || match heading.get() {
        VoiceHeading { recent_steal: Some(_), .. } => "stolen",
        VoiceHeading { is_ringing: true, .. } => "ringing",
        _ => "free",
    };
    let title = move || match heading.get().note {
        Some(note) => format::note_name(note),
        None => format!("Voice {}", voice + 1),
    };
    let remark = move || match heading.get().recent_steal.and_then(|steal| steal.from_note) {
        Some(note) => format!("taken from {}", format::note_name(note)),
        None => String::new(),
    };
    view! {
        <div
            class="voice"
            data-placed=dom::flag(move || heading.get().rect != Rect::default())
            data-voice=voice.to_string()
            data-note=move || heading.get().note.map(|note| note.to_string())
            data-state=move || state().to_owned()
            data-held=dom::flag(move || heading.get().is_held)
            style:translate=move || dom::pixels(heading.get().rect.corner.to_array())
            style:width=move || dom::pixels([heading.get().rect.size.x])
            style:height=move || dom::pixels([heading.get().rect.size.y])
        >
            <b>{title}</b>
            <span>{remark}</span>
        </div>
    }
}
