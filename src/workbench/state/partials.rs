//! The partials of a bead string, which can be dragged in the spectrum.

use std::cell::RefCell;

use leptos::prelude::*;

use super::editor::Editor;
use super::lifetime::for_page_lifetime;
use crate::browser::dom;
use crate::workbench::model::{BeadString, Scene, UndoStep};

pub struct Partials {
    editor: &'static Editor,
    string: RefCell<Option<BeadString>>,
    /// Each partial over the lowest. There are none unless the patch is a bead string.
    ratios: RwSignal<Vec<f64>>,
}

impl Partials {
    pub fn start(editor: &'static Editor) -> &'static Self {
        let partials =
            for_page_lifetime(Self { editor, string: RefCell::default(), ratios: RwSignal::default() });
        editor.document.on_patch_change(|| {
            let string = BeadString::of(&Scene::new(&editor.document.patch()));
            dom::show(partials.ratios, string.as_ref().map(BeadString::ratios).unwrap_or_default());
            partials.string.replace(string);
        });
        partials
    }

    pub fn ratios(&self) -> ReadSignal<Vec<f64>> {
        self.ratios.read_only()
    }

    /// `partial` counts from 0, which is the note itself.
    pub fn retune(&self, partial: usize, ratio: f64, step: UndoStep) {
        let Some(string) = self.string.borrow().clone() else { return };
        self.editor.slide(step, |draft| {
            string.retune(draft.patch_mut(), partial, ratio);
            Ok(())
        });
    }

    pub fn end_drag(&self) {
        self.editor.document.end_gesture();
    }
}
