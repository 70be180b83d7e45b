//! The objects that need no file.

use crate::mesh::Mesh;
use crate::{everyday, plain};

/// A built-in object.
#[derive(Clone, Copy, Debug)]
pub struct Object {
    /// What the command calls it.
    pub name: &'static str,
    /// Makes its surface.
    pub mesh: fn() -> Mesh,
    /// How many of its modes are worth finding. They reach the top of hearing, or are as many as can be played.
    pub modes: usize,
    /// What it is in real life. A plain shape has no size or material of its own.
    pub real: Option<Real>,
}

/// An everyday thing, whose mesh is in millimetres.
#[derive(Clone, Copy, Debug)]
pub struct Real {
    /// The name of what it is made of.
    pub material: &'static str,
    /// How long a firm blow of its usual beater lasts. Rubber stays far longer than a spoon.
    pub blow_seconds: f64,
}

/// The plain shapes, and then the everyday things.
pub const OBJECTS: [Object; 12] = [
    Object { name: "bar", mesh: plain::bar, modes: 64, real: None },
    Object { name: "plate", mesh: plain::plate, modes: 64, real: None },
    Object { name: "cube", mesh: plain::cube, modes: 64, real: None },
    Object { name: "bowl", mesh: plain::bowl, modes: 64, real: None },
    Object { name: "bell", mesh: plain::bell, modes: 64, real: None },
    real("tuning-fork", everyday::tuning_fork, 24, "steel", 0.9e-3),
    real("wine-glass", everyday::wine_glass, 112, "glass", 0.16e-3),
    real("mug", everyday::mug, 64, "ceramic", 0.12e-3),
    real("handbell", everyday::handbell, 96, "bronze", 0.3e-3),
    real("church-bell", everyday::church_bell, 256, "bronze", 0.5e-3),
    real("cymbal", everyday::cymbal, 256, "bronze", 0.1e-3),
    real("marimba-bar", everyday::marimba_bar, 48, "wood", 1.1e-3),
];

const fn real(
    name: &'static str,
    mesh: fn() -> Mesh,
    modes: usize,
    material: &'static str,
    blow_seconds: f64,
) -> Object {
    Object { name, mesh, modes, real: Some(Real { material, blow_seconds }) }
}

impl Object {
    /// The object of this name, in any case. `fork` and `glass` will do for the tuning fork and the wine glass.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        OBJECTS.into_iter().find(|object| object.name == name || object.name.ends_with(&format!("-{name}")))
    }
}
