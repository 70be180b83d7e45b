//! The top row: choosing, undoing, opening, saving and sharing.

use leptos::prelude::*;

use super::button::{Button, Icon};
use super::chooser::Chooser;
use super::gallery::Gallery;
use crate::browser::{dom, files};
use crate::workbench::state::{Document, Editor, Exporter, FileOpener, Library, Opener};

#[component]
pub fn FileBar(
    document: &'static Document,
    library: &'static Library,
    editor: &'static Editor,
    exporter: &'static Exporter,
    opener: &'static Opener,
    file_opener: &'static FileOpener,
) -> AnyView {
    let can_undo = document.can_undo();
    let can_redo = document.can_redo();
    view! {
        <div class="files" role="group" aria-label="Files">
            <Chooser library opener />
            <Gallery library opener />
            <Button label="Undo" icon=Icon::Undo class="terse" enabled=can_undo on_press=|| editor.undo() />
            <Button label="Redo" icon=Icon::Redo class="terse last" enabled=can_redo on_press=|| editor.redo() />
            <Button label="Open" icon=Icon::Open on_press=show_file_picker />
            <Button label="Save" icon=Icon::Save on_press=|| exporter.save_file() />
            <Button label="Share" icon=Icon::Share on_press=|| exporter.share() />
            {files::picker(Box::new(|files| file_opener.open_all(files)))}
        </div>
    }
    .into_any()
}

pub fn show_file_picker() {
    if let Some(picker) = dom::find(".bench [type=file]") {
        picker.click();
    }
}
