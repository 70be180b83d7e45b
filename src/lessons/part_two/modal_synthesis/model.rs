//! The object, its material, and how it is struck.

use std::f64::consts::TAU;

use sproing_core::{Method, Patch};

use super::plate::{COLUMNS, LAYER, plate};
use crate::lessons::part_two::basis::Basis;
use crate::lessons::part_two::patches::{free_masses, mallet_over, mic_over, string, transpose};

pub const PITCH_HZ: f64 = 220.0;
const MODES_SHOWN: usize = 12;
/// One past the modes that have bars, the slider keeps them all.
pub const ALL_MODES: usize = MODES_SHOWN + 1;

#[derive(Clone, Copy)]
struct Material {
    name: &'static str,
    damping: f64,
    internal_friction: f64,
}

const MATERIALS: [Material; 3] = [
    Material { name: "metal", damping: 0.9, internal_friction: 4e-8 },
    Material { name: "glass", damping: 6.0, internal_friction: 2e-9 },
    Material { name: "wood", damping: 20.0, internal_friction: 2.5e-6 },
];
/// The slider has so many steps from one material to the next.
const MATERIAL_STEPS: usize = 10;
pub const LAST_MATERIAL_STEP: usize = MATERIAL_STEPS * (MATERIALS.len() - 1);

pub struct Instrument {
    pub engine: Method,
    pub material_step: usize,
    /// From 1 to 10.
    pub strength: usize,
    /// How many the engine of modes keeps, up to [`ALL_MODES`].
    pub kept_modes: usize,
    pub object: Object,
}

/// A string or a plate, in tune.
pub struct Object {
    pub is_plate: bool,
    pub basis: Basis,
    /// The masses that can be struck, and which of them the mallet is over.
    pub spots: Vec<usize>,
    pub spot: usize,
    patch: Patch,
}

impl Object {
    pub fn new(is_plate: bool) -> Self {
        let mut patch = if is_plate { plate(1e5) } else { string(23, 0.01, PITCH_HZ) };
        let basis = Basis::of(&patch, MODES_SHOWN);
        transpose(&mut patch, PITCH_HZ / f64::from(basis.hz[0]));
        let spots = free_masses(&patch).into_iter().filter(|&mass| mass < LAYER).collect();
        Self { is_plate, basis, spots, spot: if is_plate { 8 } else { 4 }, patch }
    }

    /// The mass that moves with the lowest mode.
    fn moving_kilograms(&self) -> f64 {
        let masses = self.patch.masses.iter().zip(&self.basis.shapes[0]);
        masses.map(|(mass, height)| mass.mass.unwrap_or(0.0) * f64::from(height * height)).sum()
    }
}

impl Default for Instrument {
    fn default() -> Self {
        Self {
            engine: Method::Springs,
            material_step: 0,
            strength: 1,
            kept_modes: ALL_MODES,
            object: Object::new(false),
        }
    }
}

impl Instrument {
    /// How far a strike in the middle swings it.
    pub fn swing_metres(&self) -> f64 {
        let hardest_over_softest: f64 = if self.object.is_plate { 40.0 } else { 9.0 };
        0.004 * hardest_over_softest.powf((self.strength - 1) as f64 / 9.0)
    }

    /// A blend of two materials, with the name of the nearer.
    fn material(&self) -> Material {
        let from = MATERIALS[self.material_step / MATERIAL_STEPS];
        let to = MATERIALS[self.material_step.div_ceil(MATERIAL_STEPS)];
        let share = (self.material_step % MATERIAL_STEPS) as f64 / MATERIAL_STEPS as f64;
        let blend = |from: f64, to: f64| from * (to / from).powf(share);
        Material {
            name: if share < 0.5 { from.name } else { to.name },
            damping: blend(from.damping, to.damping),
            internal_friction: blend(from.internal_friction, to.internal_friction),
        }
    }

    pub fn material_name(&self) -> &'static str {
        self.material().name
    }

    /// The material's damping, and its internal friction.
    pub fn losses(&self) -> [f64; 2] {
        [self.material().damping, self.material().internal_friction]
    }

    /// The time in which the lowest mode falls by 60 dB.
    pub fn ring_seconds(&self) -> f64 {
        let Material { damping, internal_friction, .. } = self.material();
        1000_f64.ln() / (damping + internal_friction * (TAU * PITCH_HZ).powi(2) / 2.0)
    }

    pub fn patch(&self) -> Patch {
        let mut patch = self.patch_with(self.engine, self.material());
        patch.most_modes = (self.kept_modes < ALL_MODES).then_some(self.kept_modes as u32);
        patch
    }

    /// The patch by which an engine's cost is timed. It is of metal, which rings for long enough.
    pub fn patch_to_time(&self, engine: Method) -> Patch {
        self.patch_with(engine, MATERIALS[0])
    }

    fn patch_with(&self, engine: Method, material: Material) -> Patch {
        let object = &self.object;
        let mut patch = object.patch.clone();
        let spot = object.spots[object.spot];
        // Both layers of a plate are struck, so that it bends and is not squeezed.
        let struck = if object.is_plate { vec![spot, spot + LAYER] } else { vec![spot] };
        let impulse = self.swing_metres() * TAU * PITCH_HZ * object.moving_kilograms() / struck.len() as f64;
        patch.exciters =
            struck.into_iter().map(|mass| mallet_over(&patch, mass, 0.7, Some(impulse)).into()).collect();
        patch.mics = vec![mic_over(&patch, if object.is_plate { 4 * COLUMNS + 6 } else { 22 })];
        patch.damping = material.damping;
        patch.internal_friction = material.internal_friction;
        // A hard strike is many times the size of a soft one, and is turned down to spare the ears.
        let level = if object.is_plate { 0.24 } else { 0.42 };
        patch.full_scale = Some(self.swing_metres() / level / (0.85 + 0.045 * self.strength as f64));
        patch.engine = engine;
        patch.natural_speed = true;
        patch
    }
}
