//! Undo and redo, by keeping whole drafts.

use super::draft::Draft;

const MOST_STEPS: usize = 500;
/// Masses and springs in all the remembered steps: about 100 MB.
const MOST_PARTS: usize = 1_000_000;

pub struct History {
    past: Vec<Draft>,
    pub now: Draft,
    future: Vec<Draft>,
    /// Whether the next change joins the last one, as the moves of one drag do.
    is_mid_gesture: bool,
}

impl History {
    pub fn new(now: Draft) -> Self {
        Self { past: Vec::new(), now, future: Vec::new(), is_mid_gesture: false }
    }

    pub fn record(&mut self, next: Draft, continues: bool) {
        let before = std::mem::replace(&mut self.now, next);
        if !(std::mem::replace(&mut self.is_mid_gesture, continues) && continues) {
            self.past.push(before);
        }
        self.future.clear();
        let size = |draft: &Draft| draft.patch.masses.len() + draft.patch.springs.len();
        while self.past.len() > MOST_STEPS || self.past.iter().map(size).sum::<usize>() > MOST_PARTS {
            self.past.remove(0);
        }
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

    pub fn step(&mut self, is_back: bool) {
        let (from, to) =
            if is_back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        to.extend(from.pop().map(|draft| std::mem::replace(&mut self.now, draft)));
        self.is_mid_gesture = false;
    }
}
