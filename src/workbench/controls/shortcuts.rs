//! Hears every key, handles the shortcuts that work wherever the focus is, and passes the rest to the board.
//! The letters play notes, so no shortcut is a bare letter.

use wasm_bindgen::JsCast;
use web_sys::{EventTarget, HtmlInputElement, KeyboardEvent};

use super::board_keys::BoardKeys;
use crate::browser::dom;
use crate::workbench::state::{Document, Editor, Exporter};
use crate::workbench::web::page;

pub struct Shortcuts {
    pub document: &'static Document,
    pub editor: &'static Editor,
    pub exporter: &'static Exporter,
    pub board_keys: &'static BoardKeys,
}

impl Shortcuts {
    /// They work wherever the focus is `within` this.
    pub fn listen(&'static self, within: &EventTarget) {
        dom::listen(within, "keydown", |event: KeyboardEvent| {
            if self.handle(&event) {
                event.prevent_default();
            }
        });
    }

    /// Returns whether the key meant anything.
    fn handle(&self, event: &KeyboardEvent) -> bool {
        let key = text_property(event, "key");
        let code = text_property(event, "code");
        if let Some(field) = dom::aimed_within(event, "input[type=text]") {
            return self.handle_in_field(event, &key, &field.unchecked_into());
        }
        // On a layout with no Latin letters, a shortcut goes by the key's position.
        let name = if key.is_ascii() { key.clone() } else { code.replace("Key", "") };
        if self.handle_shortcut(event, &name.to_ascii_lowercase()) {
            return true;
        }
        dom::aimed_within(event, ".board").is_some() && self.board_keys.handle(event, &key, &code)
    }

    fn handle_shortcut(&self, event: &KeyboardEvent, name: &str) -> bool {
        if event.alt_key() {
            return false;
        }
        let has_selection = !self.document.draft().selection.is_empty();
        match (name, has_ctrl_or_cmd(event)) {
            ("z", true) if event.shift_key() => self.editor.redo(),
            ("z", true) => self.editor.undo(),
            ("y", true) => self.editor.redo(),
            ("s", true) => self.exporter.save_file(),
            ("a", true) => self.editor.select_all(),
            ("d", true) if has_selection => self.editor.duplicate_selection(),
            ("delete" | "backspace", false) if has_selection => self.editor.delete_selection(),
            _ => return false,
        }
        true
    }

    /// Enter keeps what was typed and Escape drops it. Both give the letters back to the piano.
    fn handle_in_field(&self, event: &KeyboardEvent, key: &str, field: &HtmlInputElement) -> bool {
        if event.is_composing() {
            return false;
        }
        match key {
            "Enter" => page::focus_board(),
            "Escape" => {
                if let Some(shown) = field.get_attribute("data-shown") {
                    field.set_value(&shown);
                }
                page::focus_board();
            }
            "s" if has_ctrl_or_cmd(event) => {
                page::focus_board();
                return self.handle_shortcut(event, key);
            }
            _ => return false,
        }
        true
    }
}

fn has_ctrl_or_cmd(event: &KeyboardEvent) -> bool {
    event.ctrl_key() || event.meta_key()
}

/// A browser's autofill sends key events that have no `key` or `code`.
fn text_property(event: &KeyboardEvent, name: &str) -> String {
    dom::property(event, name).and_then(|value| value.as_string()).unwrap_or_default()
}
