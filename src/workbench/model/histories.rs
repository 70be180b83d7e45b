//! The histories of the pieces that the visitor has left, kept for when they come back to one.

use super::draft::{Draft, Origin};
use super::history::{History, MAX_PARTS};

#[derive(Default)]
pub struct Histories {
    /// The one that was left longest ago comes first.
    left: Vec<History>,
}

impl Histories {
    pub fn put_away(&mut self, history: History) {
        let origin = &history.current().origin;
        self.left.retain(|other| other.current().origin != *origin);
        // A preset or an empty board has a past only if a piece was removed to get there. That piece is gone now.
        let ends_in_removal = matches!(origin, Origin::Address(_)) && history.can_undo();
        if !ends_in_removal && (history.can_undo() || history.can_redo()) {
            self.left.push(history);
        }
        while self.left.iter().map(History::remembered_parts).sum::<usize>() > MAX_PARTS {
            self.left.remove(0);
        }
    }

    /// The history that ended in this very draft, or else a new one. Another tab may have changed a piece since.
    pub fn take_for(&mut self, draft: Draft) -> History {
        let ends_in_it = |history: &History| {
            history.current().origin == draft.origin && history.current().patch == draft.patch
        };
        match self.left.iter().position(ends_in_it) {
            Some(index) => self.left.remove(index),
            None => History::new(draft),
        }
    }
}
