//! The last lesson's figure: the workbench's own editor, with only as much of it showing as each step needs.
//!
//! `www/steps.js` says which step is in view, and `www/classroom/editor.js` judges the task by the list of stages.

use std::rc::Rc;

use leptos::prelude::*;
use sproing_core::builders::ReadyBody;
use web_sys::{Event, HtmlElement};

use super::assembly::{Assembly, assemble};
use super::controls::window_events;
use super::fields::instrument::NAME;
use super::layout::mount_canvases;
use super::model::Tool;
use super::model::stages::stages;
use super::view::{Button, FieldGroup, Icon, Stage, ToolBar};
use super::web::address;
use crate::audio::Audio;
use crate::browser::dom;
use crate::input::{self, ALL_KEYS, Input};

/// The tool that each step begins with. Later steps have Pluck.
const TOOLS: [Tool; 4] = [Tool::Anchor, Tool::Mass, Tool::Plectrum, Tool::Mic];
/// The steps, from 0, at which the keys come in, the bodies are offered, and the name is asked for.
const KEYS_STEP: usize = 3;
const BODY_STEP: usize = 4;
const NAME_STEP: usize = 5;
const LAST_STEP: usize = 6;

pub fn mount_guide(figure: &HtmlElement, audio: &Rc<Audio>, input: &Rc<Input>) {
    let Some(parts) = assemble(audio) else { return };
    let step = RwSignal::new(0);
    let stepper = dom::child(figure, ".stepper");
    dom::mount(figure.clone(), card(&parts, step.read_only()));
    if let (Some(footer), Some(stepper)) = (dom::child(figure, ".footer"), stepper) {
        _ = footer.prepend_with_node_1(&stepper);
    }
    mount_canvases(figure, &parts);
    let canvas = &parts.viewport.surface().canvas;
    _ = canvas.set_attribute("role", "img");
    _ = canvas.set_attribute("aria-label", "The instrument that you are building");
    mount_piano(figure, input, &parts);
    parts.shortcuts.listen(figure);
    window_events::protect_work(parts.library, parts.recorder, parts.renderer);
    window_events::follow_other_tabs(parts.opener);
    parts.opener.open_location(address::EMPTY);

    let (observed, editor) = (figure.clone(), parts.editor);
    let follow = move || {
        let shows_all = observed.has_attribute("data-all") || observed.has_attribute("data-alone");
        let at = observed.get_attribute("data-at").and_then(|at| at.parse().ok()).unwrap_or(0);
        let at = if shows_all { LAST_STEP } else { at };
        if step.get_untracked() != at {
            step.set(at);
            let later = if editor.document.patch().masses.is_empty() { Tool::Anchor } else { Tool::Pluck };
            editor.choose_tool(TOOLS.get(at).copied().unwrap_or(later));
        }
    };
    follow();
    dom::listen(figure, "sproing-step", move |_: Event| follow());
}

fn card(parts: &Assembly, step: ReadSignal<usize>) -> AnyView {
    let Assembly {
        messages, document, toolbox, compiler, viewport, library, editor, exporter, opener, ..
    } = *parts;
    let (draft, can_undo, announcement) =
        (document.draft_signal(), document.can_undo(), messages.announcement());
    let is_shared = RwSignal::new(false);
    let ticks = move || stages(&draft.read().patch).into_iter().chain([("Link", is_shared.get())]);
    let tick = |(name, is_done): (&'static str, bool)| {
        view! { <li data-ticked=is_done>{name}<span class="unseen">{if is_done { ", done" } else { ", to do" }}</span></li> }
    };
    let body =
        |(body, label)| view! { <Button label icon=Icon::Plus on_press=move || editor.add_body(body) /> };
    let bodies =
        ReadyBody::ALL.into_iter().filter(|(body, _)| !matches!(body, ReadyBody::Cello | ReadyBody::Piano));
    let share = move || {
        is_shared.set(true);
        exporter.share();
    };
    let start_again = move || {
        is_shared.set(false);
        opener.open_location(address::EMPTY);
    };
    view! {
        <div class="bench guide" class:crowded={move || step.get() >= BODY_STEP}>
            <ol class="stages" aria-label="Stages">{move || ticks().map(tick).collect_view()}</ol>
            <ToolBar toolbox editor />
            <Stage document toolbox compiler viewport library editor messages />
            <div class="row bodies" role="group" aria-label="Add a body" hidden=move || ![BODY_STEP, LAST_STEP].contains(&step.get())>
                {bodies.map(body).collect_view()}
            </div>
            <div class="row naming" hidden={move || step.get() < NAME_STEP}>
                <FieldGroup fields=&[NAME] document editor />
                <Button label="Share" icon=Icon::Share on_press=share />
            </div>
            <div class="keys" hidden={move || step.get() < KEYS_STEP} />
            <p class="unseen" role="status">{move || announcement.get()}</p>
        </div>
        <div class="buttons">
            <Button label="Undo" icon=Icon::Undo enabled=can_undo on_press=|| editor.undo() />
            <div class="footer">
                <button type="button" class="button" data-icon="reset" on:click=move |_| start_again()>"Start again"</button>
            </div>
        </div>
    }
    .into_any()
}

/// The keys play it only while it is in view, as they do any lesson.
fn mount_piano(figure: &HtmlElement, input: &Rc<Input>, parts: &Assembly) {
    let Some(keys) = dom::child(figure, ".keys") else { return };
    let sound = parts.sound;
    let instrument = input.add_instrument(|command| sound.send(command));
    sound.on_stop(dom::thunk(input, move |input| input.end_notes(instrument)));
    dom::mount(keys, input::piano(input, instrument, figure, RwSignal::new(ALL_KEYS)).into_any());
    let follow = move |input: &Rc<Input>, share: f64| {
        input.set_share_in_view(instrument, share);
        if share == 0.0 {
            sound.stop();
        }
    };
    dom::on_view(figure, dom::bind(input, follow));
}
