//! Part two, "From springs to things": one module per lesson. The prose is in `www/lessons/part_two`.

mod air;
mod bars;
mod clavichord;
mod frames;
mod level_of_detail;
mod modal_synthesis;
mod modes;
mod molecule;
mod net;
mod plate;
mod resonance;
mod rigs;
mod sculpture;
mod solids;
#[cfg(test)]
mod tests;

use crate::diagram::exhibit::{Exhibit, NewExhibit};

/// Each lesson's id, which is its address and the name of its Markdown file.
pub const ALL: &[(&str, NewExhibit)] = &[
    ("molecule", new::<molecule::Molecule>),
    ("net", new::<net::Net>),
    ("modes", new::<modes::Modes>),
    ("resonance", new::<resonance::Resonance>),
    ("modal-synthesis", new::<modal_synthesis::ModalSynthesis>),
    ("solids", new::<solids::Solids>),
    ("level-of-detail", new::<level_of_detail::LevelOfDetail>),
    ("air", new::<air::Air>),
    ("clavichord", new::<clavichord::Clavichord>),
];

fn new<E: Exhibit + Default + 'static>() -> Box<dyn Exhibit> {
    Box::new(E::default())
}
