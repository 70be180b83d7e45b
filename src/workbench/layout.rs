//! Puts the workbench on the page, and starts it.

use std::rc::Rc;

use leptos::prelude::*;
use web_sys::HtmlElement;

use super::assembly::{Assembly, assemble};
use super::controls::window_events;
use super::view::{
    AcousticsPanel, ExpressionPanel, FileBar, InstrumentPanel, KeysPanel, ModesPanel, PartialHandles,
    PhysicsPanel, Readouts, SelectionPanel, ShapesPanel, SongPanel, SoundInPanel, Stage, ToolBar, Transport,
    TuningPanel, VoicingPanel,
};
use crate::audio::Audio;
use crate::browser::dom;
use crate::input::{self, ALL_KEYS, Input};

pub fn mount(root: &HtmlElement, audio: &Rc<Audio>, input: &Rc<Input>) {
    let Some(parts) = assemble(audio) else { return };
    dom::mount(root.clone(), page(&parts));
    mount_canvases(root, &parts);
    mount_piano(root, input, &parts);
    parts.shortcuts.listen(&window());
    window_events::protect_work(parts.library, parts.recorder, parts.renderer);
    window_events::follow_other_tabs(parts.opener);
    window_events::open_links_and_files(parts.opener, parts.file_opener);
    parts.opener.open_first_piece();
}

fn page(parts: &Assembly) -> AnyView {
    let Assembly { messages, document, toolbox, compiler, viewport, library, editor, opener, .. } = *parts;
    let announcement = messages.announcement();
    view! {
        <FileBar document library editor exporter=parts.exporter opener file_opener=parts.file_opener />
        <div class="desk">
            <ToolBar toolbox editor />
            <Stage document toolbox compiler viewport library editor messages />
            <div class="meters">
                <PartialHandles partials=parts.partials meters=parts.meters />
                <Readouts meters=parts.meters />
            </div>
            <div class="keys" />
        </div>
        <div class="panels">
            <SelectionPanel document editor />
            <VoicingPanel document compiler editor song=parts.song />
            <ShapesPanel editor />
            <InstrumentPanel document compiler library editor opener />
            <PhysicsPanel document editor />
            <KeysPanel document editor />
            <AcousticsPanel document editor />
            <ExpressionPanel document editor sound=parts.sound />
            <TuningPanel document editor />
            <SoundInPanel sound_in=parts.sound_in />
            <ModesPanel finder=parts.mode_finder />
            <SongPanel song=parts.song renderer=parts.renderer />
        </div>
        <p class="unseen" role="status">{move || announcement.get()}</p>
    }
    .into_any()
}

/// Each canvas belongs to the surface that paints it, and is put into the markup afterwards.
pub(super) fn mount_canvases(root: &HtmlElement, parts: &Assembly) {
    if let Some(board) = dom::child(root, ".board") {
        _ = board.prepend_with_node_1(&parts.viewport.surface().canvas);
        parts.pointer.listen(&board);
        parts.board.start_painting();
    }
    if let Some(meters) = dom::child(root, ".meters") {
        let canvas = parts.meters.canvas();
        _ = canvas.set_attribute("role", "img");
        _ = canvas.set_attribute("aria-label", "The wave and the spectrum of what is playing");
        _ = meters.prepend_with_node_1(canvas);
        parts.meters.start_painting();
    }
}

/// The piano measures its box to choose how many keys to have, so that box must be on the page first.
fn mount_piano(root: &HtmlElement, input: &Rc<Input>, parts: &Assembly) {
    let Some(keys) = dom::child(root, ".keys") else { return };
    let Assembly { sound, recorder, compiler, .. } = *parts;
    let instrument = input.add_instrument(|command| sound.send(command));
    sound.on_stop(dom::thunk(input, move |input| input.end_notes(instrument)));
    input.set_share_in_view(instrument, 1.0);
    let range = RwSignal::new(ALL_KEYS);
    compiler.on_result(move || {
        dom::show(range, compiler.compiled().map_or(ALL_KEYS, |compiled| compiled.keys_in_range()))
    });
    let piano = input::piano(input, instrument, &keys, range).into_any();
    let contents = view! {
        {piano}
        <Transport input=Rc::clone(input) sound recorder />
    };
    dom::mount(keys, contents.into_any());
}
