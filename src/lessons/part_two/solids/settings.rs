//! What the reader has chosen: the thing, its material and size, and how it is struck and heard.

use sproing_core::solids::Material;
use sproing_files::mesh::{MATERIALS, USUAL_WALL, material_named};
use sproing_shapes::{OBJECTS, Object};

use crate::diagram::{Control, Ink, Reading, Unit};

/// Each is in the catalogue, but for the last.
pub const SHAPES: [&str; 13] = [
    "Wine glass",
    "Mug",
    "Tuning fork",
    "Handbell",
    "Church bell",
    "Cymbal",
    "Marimba bar",
    "Bar",
    "Plate",
    "Cube",
    "Bowl",
    "Bell",
    "Yours",
];
pub const OWN_SHAPE: usize = SHAPES.len() - 1;
/// In the order of [`MATERIALS`].
pub const MATERIAL_NAMES: [&str; 7] = ["Bronze", "Glass", "Wood", "Plastic", "Steel", "Aluminium", "Ceramic"];
/// The size of a plain shape, and of a model whose file suggests none.
const PLAIN_METRES: f64 = 1.5;
pub const UNKNOWN_METRES: f64 = 0.2;
/// The steps of the Size slider, each of which is a semitone: how many there are below and above a built-in thing's own size.
const SIZE_STEPS: [usize; 2] = [19, 17];
/// A model may be given any size between these, since its own is only a guess.
const MODEL_METRES: [f64; 2] = [0.01, 10.0];
/// The Wall slider starts at a solid, and each two further steps double the thickness.
const USUAL_WALL_STEP: usize = 7;
const THICKEST_WALL_STEP: usize = 12;
const FIRM_BLOW: usize = 6;
const CENTIMETRES: Unit = Unit { symbol: "cm", spoken: "centimetres", decimals: 1 };
const MILLIMETRES: Unit = Unit { symbol: "mm", spoken: "millimetres", decimals: 1 };

pub struct Settings {
    pub shape: usize,
    pub material: usize,
    /// Whether the lattice is heard, and not the true modes.
    pub hears_springs: bool,
    pub blow: usize,
    /// The thing's own size, and the semitones by which the reader has made it larger.
    own_metres: f64,
    size_steps: f64,
    /// `None` until a model has been opened.
    pub wall_step: Option<usize>,
}

impl Default for Settings {
    fn default() -> Self {
        let mut settings = Self {
            shape: 0,
            material: 0,
            hears_springs: false,
            blow: FIRM_BLOW,
            own_metres: 1.0,
            size_steps: 0.0,
            wall_step: None,
        };
        settings.choose(0, None);
        settings
    }
}

/// A shape's place in the catalogue, unless it is the reader's own.
pub fn catalogue_number(shape: usize) -> Option<usize> {
    let name = SHAPES[shape].to_ascii_lowercase().replace(' ', "-");
    OBJECTS.iter().position(|object| object.name == name)
}

fn wall_at(step: usize) -> f64 {
    if step == 0 { 0.0 } else { USUAL_WALL * ((step as f64 - USUAL_WALL_STEP as f64) / 2.0).exp2() }
}

impl Settings {
    /// An everyday thing comes in its own material and size. `model_metres` is the size of the reader's model.
    pub fn choose(&mut self, shape: usize, model_metres: Option<f64>) {
        self.shape = shape;
        self.size_steps = 0.0;
        self.own_metres = match self.object() {
            Some(Object { mesh, real: Some(real), .. }) => {
                self.material = material_named(real.material).unwrap_or(0);
                mesh().size() / 1000.0
            }
            Some(_) => PLAIN_METRES,
            None => model_metres.unwrap_or(UNKNOWN_METRES),
        };
    }

    fn object(&self) -> Option<Object> {
        catalogue_number(self.shape).map(|number| OBJECTS[number])
    }

    pub fn blow_seconds(&self) -> Option<f64> {
        Some(self.object()?.real?.blow_seconds)
    }

    pub fn material(&self) -> Material {
        MATERIALS[self.material].1
    }

    pub fn metres(&self) -> f64 {
        (self.own_metres * (self.size_steps / 12.0).exp2()).clamp(0.01, 100.0)
    }

    fn size_range(&self) -> [usize; 2] {
        if self.shape != OWN_SHAPE {
            return SIZE_STEPS;
        }
        let [least, most] = MODEL_METRES;
        [self.own_metres / least, most / self.own_metres].map(|ratio| (12.0 * ratio.log2()) as usize)
    }

    pub fn set_size(&mut self, position: usize) {
        self.size_steps = position as f64 - self.size_range()[0] as f64;
    }

    pub fn set_centimetres(&mut self, centimetres: f64) {
        self.size_steps = 12.0 * (centimetres / 100.0 / self.own_metres).log2();
    }

    pub fn size_slider(&self) -> Control {
        let [below, above] = self.size_range();
        let size_at = |position: f64| 100.0 * self.own_metres * ((position - below as f64) / 12.0).exp2();
        Control::quantity("Size", Ink::Mass, 100.0 * self.metres(), CENTIMETRES, 0..=below + above, &size_at)
    }

    /// As a share of the size. It is 0 for a solid.
    pub fn wall(&self) -> f64 {
        wall_at(self.wall_step.unwrap_or(0))
    }

    pub fn set_wall(&mut self, share: f64) {
        let step = USUAL_WALL_STEP as f64 + 2.0 * (share / USUAL_WALL).log2();
        self.wall_step = Some(step.round() as usize);
    }

    /// It works only for the reader's own model.
    pub fn wall_slider(&self) -> Control {
        let millimetres_at = |step: f64| 1000.0 * wall_at(step as usize) * self.metres();
        let step = self.wall_step.filter(|_| self.shape == OWN_SHAPE);
        let steps = 0..=step.map_or(0, |_| THICKEST_WALL_STEP);
        let millimetres = millimetres_at(step.unwrap_or(0) as f64);
        let slider = Control::quantity("Wall", Ink::Mass, millimetres, MILLIMETRES, steps, &millimetres_at);
        if millimetres == 0.0 { slider.reading(Reading::new("solid", "solid")) } else { slider }
    }

    /// In metres a second, as a scene measures a kick.
    pub fn blow_speed(&self) -> f32 {
        10_f32.powf((self.blow as f32 - FIRM_BLOW as f32) / 10.0)
    }

    pub fn blow_slider(&self) -> Control {
        let word = ["gentle", "light", "firm", "hard"][self.blow / 3];
        Control::slider("Blow", Ink::Force, self.blow, 0..=10, Reading::new(word, word))
    }
}
