//! The list of presets.

use super::{bars, bells, bowed, clavichord, piano, plucked, skins, toys};
use crate::patch::Patch;

type Builder = fn() -> Patch;

/// Programs may count on this order, so a new preset goes at the end.
const PRESETS: [(&str, Builder); 18] = [
    ("harp", plucked::harp),
    ("marimba", bars::marimba),
    ("bell", bells::bell),
    ("pipe", bells::pipe),
    ("drum", skins::drum),
    ("guitar", plucked::guitar),
    ("sitar", plucked::sitar),
    ("violin", bowed::violin),
    ("glass", bells::glass),
    ("bar", bars::bar),
    ("gong", skins::gong),
    ("rattle", skins::rattle),
    ("sproing", toys::sproing),
    ("clavichord", clavichord::clavichord),
    ("steel-guitar", plucked::steel_guitar),
    ("cello", bowed::cello),
    ("piano", piano::piano),
    ("vibraphone", bars::vibraphone),
];

/// Every preset.
pub fn all() -> Vec<Patch> {
    PRESETS.iter().map(|(_, build)| build()).collect()
}

/// The name of every preset, in lower case.
pub fn names() -> impl Iterator<Item = &'static str> {
    PRESETS.iter().map(|(name, _)| *name)
}

/// The preset with this name, in any case.
pub fn named(name: &str) -> Option<Patch> {
    PRESETS.iter().find(|(own_name, _)| own_name.eq_ignore_ascii_case(name)).map(|(_, build)| build())
}
