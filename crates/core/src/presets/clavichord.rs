//! A soundboard to a builder's order: a layer of cubes, clamped all round. One flat layer of masses would not resist
//! bending.

use glam::{DVec3, dvec3};
use serde::{Deserialize, Serialize};

use crate::solids::lattice::{Cells, Lattice};
use crate::{Mic, Patch, Strings};

/// Spruce, with its grain averaged away.
const YOUNGS_MODULUS: f64 = 4e9;
const DENSITY: f64 = 430.0;
/// Cubes as flat as real wood would be slow to solve. These are this much thicker, and as much softer and lighter as
/// would give a solid plate the same weight and the same resistance to bending. One layer of cubes has all its
/// stiffness in its two faces, though, like a sandwich. That alone would raise the pitch by 68% over solid wood, and
/// so coarse a mesh takes 14% off again.
const THICKENED: f64 = 3.0;
const FULL_SCALE_METRES: f64 = 3.6e-6;
const DAMPING: f64 = 40.0;
const INTERNAL_FRICTION: f64 = 7e-6;
/// The board is the top one of this many layers of cubes. Only the rib reaches into the others.
const LAYERS: usize = 3;
/// The places on the board that the left and the right channel listen to.
const MIC_PLACES: [[u8; 2]; 2] = [[3, 4], [7, 2]];

/// A spruce soundboard under 49 strings. Aftertouch bends a note up.
pub fn clavichord() -> Patch {
    Soundboard::USUAL.patch()
}

/// The choices that make a clavichord's soundboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Soundboard {
    /// Its length. It is seven tenths as wide.
    pub centimetres: u8,
    /// Its thickness.
    pub tenths_of_a_millimetre: u8,
    /// A strip across its underside, twice as thick as itself.
    pub has_rib: bool,
    /// In cubes from its back left corner, and at least one from every edge.
    pub bridge: [u8; 2],
}

impl Soundboard {
    /// That of the Clavichord preset.
    pub const USUAL: Self =
        Self { centimetres: 36, tenths_of_a_millimetre: 30, has_rib: false, bridge: [2, 2] };
    /// How many cubes it has, along and across.
    pub const CUBES: [u8; 2] = [10, 7];
    /// The column of cubes that the rib is under.
    pub const RIB: u8 = 4;

    /// Whether the two differ at most in where the bridge is.
    pub fn is_built_like(self, other: Self) -> bool {
        Self { bridge: other.bridge, ..self } == other
    }

    /// The id of the mass at a place on its top.
    pub fn id([along, across]: [u8; 2]) -> String {
        format!("{along}.{LAYERS}.{across}")
    }

    /// The board with its strings and microphones, ready to compile.
    pub fn patch(self) -> Patch {
        let lattice = self.lattice();
        let mut patch =
            lattice.patch("Clavichord", 1.0, YOUNGS_MODULUS / THICKENED.powi(3), DENSITY / THICKENED);
        clamp_edges(&mut patch, &lattice);
        patch.damping = DAMPING;
        patch.internal_friction = INTERNAL_FRICTION;
        patch.full_scale = Some(FULL_SCALE_METRES);
        let strings = Strings::new(&Self::id(self.bridge), [0.0, 1.0, 0.0]);
        patch.exciters.push(Strings { bridge_gain: 0.24, ..strings }.into());
        for (channel, place) in (0..).zip(MIC_PLACES) {
            patch.mics.push(Mic { surface: true, gain: 0.6, ..self.mic(place, 0.3).on_channel(channel) });
        }
        // A surface microphone has no delays, so high modes cancel in it as they do not in air. A spot one keeps them. It
        // feeds both channels, or a single speaker would lose some partials.
        patch.mics.push(Mic { gain: 0.6, ..self.mic(MIC_PLACES[0], 0.12) });
        patch
    }

    fn length_metres(self) -> f64 {
        f64::from(self.centimetres) / 100.0
    }

    /// The size of one cube, in metres.
    fn cube(self) -> DVec3 {
        let side = self.length_metres() / f64::from(Self::CUBES[0]);
        let thickness = THICKENED * f64::from(self.tenths_of_a_millimetre) / 1e4;
        dvec3(side, thickness, side)
    }

    fn lattice(self) -> Lattice {
        let [along, across] = Self::CUBES.map(usize::from);
        let is_wood = |cell: usize| {
            let layer = cell / across % LAYERS;
            let column = cell / (LAYERS * across);
            layer == LAYERS - 1 || (self.has_rib && column == usize::from(Self::RIB))
        };
        let weights = (0..LAYERS * along * across).map(|cell| is_wood(cell).into()).collect();
        Lattice::new(&Cells { counts: [along, LAYERS, across], sides: self.cube(), weights, parts: 1 })
    }

    /// A microphone over a place on the top, at a height that is given as a share of the board's length.
    fn mic(self, place: [u8; 2], height: f64) -> Mic {
        let cube = self.cube();
        let from_middle = |axis: usize| f64::from(place[axis]) - f64::from(Self::CUBES[axis]) / 2.0;
        let top = LAYERS as f64 / 2.0 * cube.y;
        let position =
            [from_middle(0) * cube.x, top + height * self.length_metres(), from_middle(1) * cube.z];
        Mic::new(&Self::id(place), position)
    }
}

/// Fixes the masses round the rim, drops the springs that can then never move, and keeps only the faces on top.
fn clamp_edges(patch: &mut Patch, lattice: &Lattice) {
    let [along, across] = Soundboard::CUBES.map(usize::from);
    let is_on_rim = |mass: usize| {
        let [column, _, row] = lattice.places[mass];
        column.is_multiple_of(along) || row.is_multiple_of(across)
    };
    for (index, mass) in patch.masses.iter_mut().enumerate() {
        if is_on_rim(index) {
            mass.fixed = true;
            mass.mass = None;
        }
    }
    // The patch lists its springs and faces in the lattice's order.
    let mut can_move = lattice.springs.iter().map(|(ends, _)| !ends.iter().copied().all(is_on_rim));
    patch.springs.retain(|_| can_move.next() == Some(true));
    let mut is_on_top =
        lattice.faces.iter().map(|face| face.iter().all(|&mass| lattice.places[mass][1] == LAYERS));
    patch.faces.retain(|_| is_on_top.next() == Some(true));
}
