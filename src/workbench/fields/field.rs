//! One value of the patch or of its selected parts, read and written as text.

use sproing_core::Patch;

use super::control::Control;
use super::value::Value;
use crate::workbench::model::{Draft, EditError, Part};

/// Reading a spring's length searches the masses, so a large selection is shown by a sample of this size.
const MAX_PARTS_READ: usize = 200;

/// What a field is a value of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    Patch,
    Mass,
    Spring,
    Exciter,
    Mic,
    /// A route or a macro. These cannot be selected on the board, so their fields are given an index.
    Listed,
}

pub struct Field {
    pub label: &'static str,
    pub control: Control,
    pub(super) subject: Subject,
    /// Reads the part with this index. It gives `None` if the field does not apply to that part.
    pub(super) get: fn(&Patch, usize) -> Option<Value>,
    /// Is called only for a part that the field applies to.
    pub(super) set: fn(&mut Patch, usize, &Value),
}

/// What a field shows for the selection.
#[derive(Debug, PartialEq)]
pub struct Reading {
    /// The first part's value, as it would be typed.
    pub text: String,
    /// Whether other parts have other values.
    pub is_mixed: bool,
}

impl Field {
    /// `None` if the field applies to nothing that is selected.
    pub fn read(&self, draft: &Draft) -> Option<Reading> {
        let targets = self.targets(draft);
        let stride = targets.len().div_ceil(MAX_PARTS_READ).max(1);
        let values = targets.into_iter().step_by(stride).filter_map(|index| (self.get)(&draft.patch, index));
        let mut texts = values.map(|value| self.control.format(&value));
        let text = texts.next()?;
        let is_mixed = texts.any(|other| other != text);
        Some(Reading { text, is_mixed })
    }

    /// Sets the value of every selected part that the field applies to.
    pub fn write(&self, draft: &mut Draft, typed: &str) -> Result<(), EditError> {
        let value = self.control.parse(self.label, typed)?;
        for index in self.targets(draft) {
            if (self.get)(&draft.patch, index).is_some() {
                (self.set)(draft.patch_mut(), index, &value);
            }
        }
        Ok(())
    }

    /// Reads the route or the macro with this index.
    pub fn read_at(&self, patch: &Patch, index: usize) -> Option<Reading> {
        (self.get)(patch, index).map(|value| Reading { text: self.control.format(&value), is_mixed: false })
    }

    pub fn write_at(&self, draft: &mut Draft, index: usize, typed: &str) -> Result<(), EditError> {
        let value = self.control.parse(self.label, typed)?;
        if (self.get)(&draft.patch, index).is_some() {
            (self.set)(draft.patch_mut(), index, &value);
        }
        Ok(())
    }

    /// The indices of the selected parts of this field's kind.
    fn targets(&self, draft: &Draft) -> Vec<usize> {
        if self.subject == Subject::Patch {
            return vec![0];
        }
        let index_of = |part: &Part| match (self.subject, *part) {
            (Subject::Mass, Part::Mass(index))
            | (Subject::Spring, Part::Spring(index))
            | (Subject::Exciter, Part::Exciter(index))
            | (Subject::Mic, Part::Mic(index)) => Some(index),
            _ => None,
        };
        let targets: Vec<usize> = draft.selection.iter().filter_map(index_of).collect();
        // Ids must differ, so several cannot be set at once.
        if self.control == Control::Text && targets.len() > 1 { Vec::new() } else { targets }
    }
}
