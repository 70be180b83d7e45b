//! Undo and redo in one piece of work, by keeping whole drafts.

use super::draft::Draft;
use super::part::Selection;

const MAX_STEPS: usize = 500;
/// The masses and springs in all the remembered steps. This many take about 100 MB.
pub(super) const MAX_PARTS: usize = 1_000_000;

/// How much one Undo takes back.
#[derive(Clone, Copy, PartialEq)]
pub enum UndoStep {
    /// This change alone.
    Single,
    /// This change and the others of the same gesture, such as the moves of one drag.
    Gesture,
}

pub struct History {
    past: Vec<Draft>,
    current: Draft,
    future: Vec<Draft>,
    is_mid_gesture: bool,
}

impl History {
    pub fn new(current: Draft) -> Self {
        Self { past: Vec::new(), current, future: Vec::new(), is_mid_gesture: false }
    }

    pub fn current(&self) -> &Draft {
        &self.current
    }

    /// Selecting is not a step to undo.
    pub fn select(&mut self, selection: Selection) {
        self.current.selection = selection;
    }

    pub fn record(&mut self, next: Draft, step: UndoStep) {
        let previous = std::mem::replace(&mut self.current, next);
        let joins_last_step = self.is_mid_gesture && step == UndoStep::Gesture;
        if !joins_last_step {
            self.past.push(previous);
        }
        self.is_mid_gesture = step == UndoStep::Gesture;
        self.future.clear();
        while self.past.len() > MAX_STEPS || self.remembered_parts() > MAX_PARTS {
            self.past.remove(0);
        }
    }

    pub(super) fn remembered_parts(&self) -> usize {
        self.past
            .iter()
            .chain(&self.future)
            .map(|draft| draft.patch.masses.len() + draft.patch.springs.len())
            .sum()
    }

    pub fn end_gesture(&mut self) {
        self.is_mid_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            self.future.push(std::mem::replace(&mut self.current, earlier));
        }
        self.end_gesture();
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.current, later));
        }
        self.end_gesture();
    }
}
