//! The inner loops. [`Reference`] defines a step, and tests hold each fast kernel to it.
//!
//! | Kernel | A SIMD vector holds | For |
//! |---|---|---|
//! | [`Solo`] | four springs of one voice | any patch |
//! | [`Lanes`] | one spring of four voices | any patch, when enough voices ring |
//! | [`Folded`] | one spring from each quarter of one voice | nets, strings and other regular patches |
//! | [`Chain`] | four masses of one voice | masses in a row that move along it |
//! | [`Bank`] | four modes of one voice | patches that ask for modes. Tests hold it to closed forms instead. |
//!
//! The first two do the same operations in the same order, so a voice can move between them unheard.

mod bank;
mod chain;
mod contact;
mod folded;
mod interface;
mod lanes;
mod own_losses;
mod reference;
mod solo;
#[cfg(test)]
mod tests;

pub use self::bank::{Bank, Stringing};
pub use self::chain::Chain;
pub use self::contact::press_contacts;
pub use self::folded::{Borrower, Folded};
pub use self::interface::{Energy, Kernel};
pub use self::lanes::Lanes;
pub use self::own_losses::apply_own_losses;
pub use self::reference::Reference;
pub use self::solo::Solo;
