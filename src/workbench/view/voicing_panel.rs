//! The first panel: a musician's sliders, and the patch's macros.

use leptos::prelude::*;
use web_sys::Event;

use super::button::{Button, Icon};
use super::expression_panel::MacroSliders;
use crate::workbench::model::UndoStep;
use crate::workbench::model::voicing::Knob;
use crate::workbench::state::{Compiler, Document, Editor, Music, Song};

#[component]
pub fn VoicingPanel(
    document: &'static Document,
    compiler: &'static Compiler,
    editor: &'static Editor,
    song: &'static Song,
) -> AnyView {
    let slider = |knob| view! { <KnobSlider knob document compiler editor /> };
    view! {
        <div class="panel voicing" role="group" aria-label="Voicing">
            <div class="row spread">
                <h2>"Voicing"</h2>
                <Button label="Loop a phrase" icon=Icon::Play pressed=song.plays(Music::Loop) on_press=|| song.toggle(Music::Loop) />
            </div>
            <div class="entries">
                {Knob::ALL.into_iter().map(slider).collect_view()}
                <MacroSliders document editor />
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn KnobSlider(
    knob: Knob,
    document: &'static Document,
    compiler: &'static Compiler,
    editor: &'static Editor,
) -> AnyView {
    let (draft, mode) = (document.draft_signal(), compiler.note_mode());
    let setting = Memo::new(move |_| knob.read(&draft.read().patch, mode.get()));
    // A refused move leaves the setting as it was, so the slider needs another reason to go back to it.
    let let_go = Trigger::new();
    let step = move || {
        let_go.track();
        setting.get().map_or(0, |setting| setting.step)
    };
    let last_step = move || setting.get().map_or(1, |setting| setting.last_step);
    let words = move || setting.get().map_or("–".into(), |setting| setting.words);
    let turn = move |event: Event, undo_step| {
        editor.turn_knob(knob, event_target_value(&event).parse().unwrap_or(0), undo_step)
    };
    let (label, help) = knob.describe();
    view! {
        <label class="entry range" title=help>
            <span>{label}</span>
            <input
                type="range"
                aria-label=label
                aria-description=help
                aria-valuetext=words
                disabled=move || setting.read().is_none()
                // The end has to be set first, or the value would be cut short by the old one.
                node_ref=keep_at(step, last_step)
                style=("--filled", move || format!("{}%", 100 * step() / last_step()))
                on:input=move |event| turn(event, UndoStep::Gesture)
                on:change=move |event| {
                    turn(event, UndoStep::Single);
                    let_go.notify();
                }
            />
            <i aria-hidden="true">{words}</i>
        </label>
    }
    .into_any()
}

fn keep_at(
    step: impl Fn() -> usize + 'static,
    last_step: impl Fn() -> usize + 'static,
) -> NodeRef<leptos::html::Input> {
    let slider = NodeRef::<leptos::html::Input>::new();
    Effect::new(move |_| {
        if let Some(slider) = slider.get() {
            slider.set_max(&last_step().to_string());
            slider.set_value(&step().to_string());
        }
    });
    slider
}
