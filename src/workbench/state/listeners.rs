//! Lets a part announce a change without knowing who follows it.

use std::cell::RefCell;

/// Unlike effects, which wait for the next tick, listeners run at once. So the code that made a change can rely
/// on the other parts having followed it.
#[derive(Default)]
pub struct Listeners(RefCell<Vec<Box<dyn Fn()>>>);

impl Listeners {
    pub fn add(&self, listener: impl Fn() + 'static) {
        self.0.borrow_mut().push(Box::new(listener));
    }

    pub fn notify(&self) {
        for listener in self.0.borrow().iter() {
            listener();
        }
    }
}
