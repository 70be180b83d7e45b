//! Saves the patch to a file, or shares it as a link.

use sproing_core::{Patch, presets};
use sproing_files::patch;

use super::document::Document;
use super::library::Library;
use super::lifetime::for_page_lifetime;
use super::messages::Messages;
use crate::browser::dom;
use crate::workbench::model::wording::file_name;
use crate::workbench::web::{address, download};

/// Some apps cut a link that is longer.
const LONG_LINK_CHARACTERS: usize = 4000;

pub struct Exporter {
    messages: &'static Messages,
    document: &'static Document,
    library: &'static Library,
}

impl Exporter {
    pub fn start(
        messages: &'static Messages,
        document: &'static Document,
        library: &'static Library,
    ) -> &'static Self {
        // A link holds the patch as it was.
        document.on_patch_change(|| messages.hide_link());
        for_page_lifetime(Self { messages, document, library })
    }

    pub fn save_file(&self) {
        self.library.store_now();
        self.library.mark_saved();
        let patch = self.document.patch();
        let name = file_name(&patch.name, "json");
        download::save_json(&patch::write(&patch), &name);
        self.messages.show_status(format!("Saved {name}."));
    }

    /// Shows the link, and copies it if the browser allows.
    pub fn share(&self) {
        let patch = self.document.patch();
        let (fragment, contents) = if is_unedited_preset(&patch) {
            (address::for_preset(&patch.name), "It opens this preset.")
        } else {
            (address::for_patch(&patch), "It holds the whole instrument.")
        };
        let link = address::url_with(&fragment);
        let caution = if link.len() > LONG_LINK_CHARACTERS {
            " It is long, and some apps will cut it: a saved file is safer."
        } else {
            ""
        };
        let messages = self.messages;
        messages.show_link(&link);
        messages.show_status(format!("Copy this link. {contents}{caution}"));
        dom::copy(&link, move || {
            messages.show_status(format!("Link copied. {contents}{caution}"));
        });
    }
}

fn is_unedited_preset(patch: &Patch) -> bool {
    presets::named(&patch.name).as_ref() == Some(patch)
}
