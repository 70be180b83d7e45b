//! Part two, "From springs to things": one folder per lesson. The prose is in `www/lessons/part_two`.
//!
//! In each folder `lesson.rs` implements [`Diagram`], and the model and the drawing have files of their own.

mod air;
mod basis;
mod clavichord;
mod finishes;
mod level_of_detail;
mod modal_synthesis;
mod modes;
mod molecule;
mod net;
mod patches;
mod picking;
mod resonance;
mod solids;
#[cfg(test)]
mod test_support;
#[cfg(test)]
mod tests;

use crate::diagram::{AnyDiagram, Diagram, erase};

type NewDiagram = fn() -> Box<dyn AnyDiagram>;

/// Each lesson's id, which is its address and the name of its Markdown file.
pub const ALL: &[(&str, NewDiagram)] = &[
    ("molecule", new::<molecule::MoleculeLesson>),
    ("net", new::<net::NetLesson>),
    ("modes", new::<modes::ModesLesson>),
    ("resonance", new::<resonance::ResonanceLesson>),
    ("modal-synthesis", new::<modal_synthesis::ModalSynthesisLesson>),
    ("solids", new::<solids::SolidsLesson>),
    ("level-of-detail", new::<level_of_detail::LevelOfDetailLesson>),
    ("air", new::<air::AirLesson>),
    ("clavichord", new::<clavichord::ClavichordLesson>),
];

fn new<D: Diagram + Default>() -> Box<dyn AnyDiagram> {
    erase(D::default())
}
