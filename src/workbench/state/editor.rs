//! The commands that change the document. Every edit passes through here, to be checked and made undoable.

use glam::Vec2;
use leptos::prelude::GetUntracked;
use sproing_core::builders::{ReadyBody, Shape};
use sproing_core::{analysis, mending};

use super::compiler::Compiler;
use super::cursor::Cursor;
use super::document::Document;
use super::library::Library;
use super::messages::Messages;
use super::toolbox::Toolbox;
use super::viewport::Viewport;
use crate::workbench::fields::Field;
use crate::workbench::model::body::add_ready_body;
use crate::workbench::model::voicing::Knob;
use crate::workbench::model::{Draft, EditError, Origin, Part, Tool, UndoStep, all_parts, arranging, shapes};
use crate::workbench::web::{page, storage};

/// How far under its original a duplicate appears.
const DUPLICATE_GRID_STEPS: f64 = 2.0;

pub struct Editor {
    pub messages: &'static Messages,
    pub document: &'static Document,
    pub toolbox: &'static Toolbox,
    pub compiler: &'static Compiler,
    pub viewport: &'static Viewport,
    pub cursor: &'static Cursor,
    pub library: &'static Library,
}

impl Editor {
    /// Makes a change that is one step to undo, or else says why not. Returns whether it was made.
    pub fn try_edit(&self, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> bool {
        self.try_edit_as(UndoStep::Single, change)
    }

    /// The same, for a change that has no reason of its own to fail.
    pub fn edit(&self, change: impl FnOnce(&mut Draft)) -> bool {
        self.try_edit(|draft| {
            change(draft);
            Ok(())
        })
    }

    /// Makes an edit that selects what it adds, and announces that.
    pub fn add(&self, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> bool {
        let is_added = self.try_edit(change);
        if is_added {
            self.announce_selection("added");
        }
        is_added
    }

    fn try_edit_as(&self, step: UndoStep, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) -> bool {
        let mut draft = self.document.draft().clone();
        match change(&mut draft) {
            Ok(()) => self.commit(draft, step),
            Err(error) => {
                self.messages.show_error(error);
                false
            }
        }
    }

    /// Makes a changed draft the current one, or else says why not.
    pub fn commit(&self, mut draft: Draft, step: UndoStep) -> bool {
        // Whatever is saved or shared must open again.
        if let Err(error) = analysis::check(&draft.patch) {
            self.messages.show_error(EditError::from(error));
            return false;
        }
        self.messages.clear();
        let current = self.document.patch();
        if draft.patch == current {
            self.document.select(draft.selection);
            return true;
        }
        // The first edit of a preset or a link makes it the visitor's own.
        draft.origin = match self.document.origin() {
            Origin::Address(_) => Origin::Storage(storage::new_key()),
            stored @ Origin::Storage(_) => stored,
        };
        if all_parts(&draft.patch).count() < all_parts(&current).count() {
            self.cursor.cancel_gesture();
        }
        self.document.record(draft, step);
        true
    }

    pub fn undo(&self) {
        self.move_in_history(Document::undo);
    }

    pub fn redo(&self) {
        self.move_in_history(Document::redo);
    }

    fn move_in_history(&self, step: fn(&Document)) {
        self.cursor.cancel_gesture();
        self.library.store_now();
        self.messages.clear();
        let origin = self.document.origin();
        step(self.document);
        if self.document.origin() == origin {
            return;
        }
        // The piece is back at the preset or link that it began as, or has been removed again.
        if let Origin::Storage(key) = origin {
            self.library.remove(&key);
        }
        self.library.store_now();
        if !self.viewport.shows_whole_patch() {
            self.viewport.reset_view();
        }
    }

    pub fn choose_tool(&self, tool: Tool) {
        self.cursor.cancel_gesture();
        self.toolbox.set_tool(tool);
        self.messages.clear();
        self.viewport.rebuild_scene();
    }

    /// Whether a hand can set this mass ringing. If it is part of a body it cannot, and the visitor is told why.
    pub fn allows_pluck(&self, mass: usize) -> bool {
        let patch = self.document.patch();
        let is_in_body =
            patch.body.is_some() && !patch.exciters.is_empty() && !analysis::played_masses(&patch)[mass];
        if is_in_body {
            self.messages.show_status(
                "That is the body, which rings only through its bridge. Pull what is played instead.",
            );
        }
        !is_in_body
    }

    /// Selects one part, or nothing.
    pub fn select(&self, part: Option<Part>) {
        self.document.select(part.into_iter().collect());
        self.announce_selection("selected");
    }

    /// Adds a part to the selection, or takes it out if it is there.
    pub fn toggle_selected(&self, part: Option<Part>) {
        let mut selection = self.document.selection();
        if let Some(part) = part
            && !selection.remove(&part)
        {
            selection.insert(part);
        }
        self.document.select(selection);
        self.announce_selection("selected");
    }

    pub fn select_all(&self) {
        self.document.select(all_parts(&self.document.patch()).collect());
        self.announce_selection("selected");
    }

    pub fn delete_selection(&self) {
        self.announce_selection("deleted");
        self.edit(arranging::delete_selection);
    }

    pub fn duplicate_selection(&self) {
        let offset = DUPLICATE_GRID_STEPS * self.viewport.camera().grid_step(Vec2::Y);
        if self.edit(|draft| arranging::duplicate_selection(draft, offset)) {
            self.announce_selection("added");
        }
    }

    pub fn move_masses_to_rest(&self) {
        let compiled = self.compiler.compiled_for(&self.document.patch());
        let Some(rest_positions) = compiled.map(|compiled| compiled.rest_positions.clone()) else { return };
        self.edit(|draft| arranging::move_to_rest(draft, &rest_positions));
    }

    /// Takes the size and the tension as they were typed.
    pub fn add_shape(&self, shape: Shape, size: &str, tension: &str, is_joined: bool) {
        let is_added = self.try_edit(|draft| {
            let tension = shapes::parse_tension(shape, tension)?;
            let size = shapes::parse_size(shape, size)?;
            if is_joined {
                return shapes::join_shape(draft, shape, size, tension);
            }
            shapes::add_shape(draft, shape, size, tension);
            Ok(())
        });
        if is_added {
            self.choose_tool(Tool::Pluck);
            self.viewport.reset_view();
            page::scroll_to_board();
            let parts = self.document.draft().describe_selection();
            self.messages.announce(format!("{} added, {parts}", shapes::name(shape)));
        }
    }

    pub fn add_body(&self, body: ReadyBody) {
        if self.try_edit(|draft| add_ready_body(draft, body)) {
            self.viewport.reset_view();
            page::scroll_to_board();
            self.messages
                .show_status("The body is under the bridge, and its microphones have replaced yours.");
        }
    }

    /// Cures what the remark says.
    pub fn mend(&self) {
        let Some(mend) = self.compiler.mend().get_untracked() else { return };
        let before = self.document.patch();
        if self.edit(|draft| mending::mend(draft.patch_mut(), mend)) && self.document.patch() == before {
            self.messages.show_error("That could not be mended for you.");
        }
        if !self.viewport.shows_whole_patch() {
            self.viewport.fit();
        }
        page::focus_board();
    }

    pub fn turn_knob(&self, knob: Knob, position: usize, step: UndoStep) {
        let had_body = self.document.patch().body.is_some();
        let mode = self.compiler.note_mode().get_untracked();
        self.slide(step, |draft| knob.set(draft, mode, position));
        if !had_body && self.document.patch().body.is_some() {
            self.viewport.reset_view();
        }
    }

    /// A slider gives [`UndoStep::Gesture`] while it moves, and [`UndoStep::Single`] when it is let go.
    pub fn slide(&self, step: UndoStep, change: impl FnOnce(&mut Draft) -> Result<(), EditError>) {
        self.try_edit_as(step, change);
        if step == UndoStep::Single {
            self.document.end_gesture();
        }
    }

    /// `index` is that of a route or a macro. Without one, the field is the selection's or the whole patch's.
    pub fn set_field(&self, field: &Field, index: Option<usize>, typed: &str, step: UndoStep) {
        self.slide(step, |draft| match index {
            Some(index) => field.write_at(draft, index, typed),
            None => field.write(draft, typed),
        });
    }

    fn announce_selection(&self, what_happened: &str) {
        self.messages.announce(format!("{} {what_happened}", self.document.draft().describe_selection()));
    }
}
