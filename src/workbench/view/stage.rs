//! The board, with the remarks and the view's buttons that lie over it.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::message_bar::MessageBar;
use crate::workbench::state::{Compiler, Document, Editor, Library, Messages, Toolbox, Viewport, ZOOM_STEP};

#[component]
pub fn Stage(
    document: &'static Document,
    toolbox: &'static Toolbox,
    compiler: &'static Compiler,
    viewport: &'static Viewport,
    library: &'static Library,
    editor: &'static Editor,
    messages: &'static Messages,
) -> AnyView {
    let draft = document.draft_signal();
    let tool = toolbox.tool_signal();
    let remark = compiler.remark();
    let mend = compiler.mend();
    let storage_warning = library.warning();
    view! {
        <div class="stage">
            <div
                class="board"
                role="application"
                tabindex="0"
                aria-label=move || format!("Board, with {}", draft.read().describe_contents())
                aria-describedby="board-keys"
                data-tool=move || tool.get().name()
            />
            <div class="notes">
                <p class="remark" role="status">{move || remark.get()}</p>
                <button type="button" class="button plain mend" hidden=move || mend.get().is_none() on:click=|_| editor.mend()>
                    {move || mend.get().map(|mend| mend.label())}
                </button>
                <p class="remark" role="alert">{move || storage_warning.get()}</p>
            </div>
            <ViewButtons toolbox viewport />
            <MessageBar messages />
        </div>
    }
    .into_any()
}

#[component]
fn ViewButtons(toolbox: &'static Toolbox, viewport: &'static Viewport) -> AnyView {
    let snaps = toolbox.snaps_signal();
    let is_3d = viewport.is_3d();
    view! {
        <div class="looks" role="group" aria-label="View">
            <Button label="Snap" icon=Icon::Grid class="tight" pressed=snaps on_press=|| toolbox.toggle_snapping() />
            <Button label="3D" icon=Icon::Cube class="tight" pressed=is_3d on_press=|| viewport.toggle_3d() />
            <Button label="Zoom out" icon=Icon::Minus class="terse" on_press=|| viewport.zoom(1.0 / ZOOM_STEP) />
            <Button label="Zoom in" icon=Icon::Plus class="terse" on_press=|| viewport.zoom(ZOOM_STEP) />
            <Button label="Fit" icon=Icon::Fit class="terse" on_press=|| viewport.fit() />
        </div>
    }
    .into_any()
}
